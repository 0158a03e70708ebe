"""ikyd: work out a secret rule from clues, and see which hypotheses remain and why the others fell.

The names in `__all__` are the public interface. Nothing else is.
"""

from __future__ import annotations

import os as _os
import typing as _typing

from ikyd.common import display as _display
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings as _Settings
from ikyd.files import decks as _decks

if _typing.TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    import pandas as pd

    from ikyd.games.trials import Strategy, Trials
    from ikyd.inference.hypotheses import Hypotheses
    from ikyd.inference.spaces import GivenRule, GivenRules
    from ikyd.rules.deck import Deck
    from ikyd.rules.rule import Rule
    from ikyd.teaching.exercises.exercise import Exercise
    from ikyd.widgets.window import GameWindow, Window

__all__ = [
    "IkydError",
    "compare",
    "conjunctions",
    "exercises",
    "explore",
    "formulas",
    "home",
    "hypotheses",
    "lesson",
    "load_deck",
    "make",
    "play",
    "results",
]

# The widgets and the drawing layer are imported on first use, so that a plain script needs neither.


def load_deck(source: str | _os.PathLike[str] | pd.DataFrame, **options: _typing.Any) -> Deck:
    """A deck from a built-in name, a DataFrame, or the path of a table: CSV, TSV, xlsx or a list of words.

    A guess that could be wrong is raised as a warning. These options settle how a table is read:
    sheet, encoding: their names.
    separator: "comma", "semicolon", "tab", "bar", "dash", "spaces" or "none".
    header: the number of the row that names the columns, or 0 if none does.
    transpose: True if each column is a card.
    name_column: its title, or "" to number the cards.
    decimal: "point" or "comma".
    columns: for any title, "text", "number", "yes/no", "ticks", "picture" or "skip".
    all_rows: True to keep the rows that look like titles, totals or notes.
    pictures: False to look for none by the cards' names.
    """
    return _decks.load_deck(source, _Settings.from_environment().data, options)


def hypotheses(deck: Deck, rules: GivenRules | None = None) -> Hypotheses:
    """The rules to reason about: the deck's rule cards, a list of rules, or a dict from rule to weight."""
    from ikyd.inference.hypotheses import Hypotheses
    from ikyd.inference.spaces import listed_space

    return Hypotheses.of(listed_space(deck, rules))


def conjunctions(deck: Deck, columns: Iterable[str] | None = None) -> Hypotheses:
    """Every AND of the values in the deck's columns, or in just these, with "any card" and "no card"."""
    from ikyd.files.limits import limits, progress_shown
    from ikyd.inference.hypotheses import Hypotheses
    from ikyd.inference.space_builders import conjunction_space
    from ikyd.inference.spaces import checked_deck

    with progress_shown() as progress:
        room = limits(_Settings.from_environment())
        return Hypotheses.of(conjunction_space(checked_deck(deck), columns, room, progress))


def formulas(deck: Deck, tests: Iterable[GivenRule] | None = None, max_tests: int = 3) -> Hypotheses:
    """Every meaning that and, or and not can make from up to `max_tests` tests, in its shortest wording.

    Without `tests`, it takes simple ones from the deck's columns.
    """
    from ikyd.files.limits import limits, progress_shown
    from ikyd.inference.hypotheses import Hypotheses
    from ikyd.inference.space_builders import formula_space
    from ikyd.inference.spaces import checked_deck, listed_rules
    from ikyd.rules.simple_tests import simple_tests

    deck = checked_deck(deck)
    rules = simple_tests(deck) if tests is None else listed_rules(deck, tests)
    with progress_shown() as progress:
        return Hypotheses.of(formula_space(rules, max_tests, limits(_Settings.from_environment()), progress))


def compare(
    start: Hypotheses,
    strategies: Strategy | str | Iterable[Strategy | str] | Mapping[str, Strategy | str],
    *,
    games: int = 100,
    seed: int | str = 0,
) -> Trials:
    """Has each strategy find the same secrets, drawn from `start`. It displays as a plot, and has `to_frame`.

    A strategy is "random", "positive", "information", or a function of the hypotheses and the untried
    cards that returns the card to test next.
    """
    from ikyd.games.trials import run_trials

    return run_trials(start, strategies, games, seed)


def explore(start: Hypotheses | Deck | str | _os.PathLike[str] | None = None) -> Window:
    """The explorer as a widget, on some hypotheses or a deck: mark cards yes or no, and see what is left."""
    from ikyd.screens import launch
    from ikyd.widgets.window import Window

    return Window(launch.explorer(start, _Settings.from_environment()))


def lesson(source: str | _os.PathLike[str], *, whole_class: bool = False) -> Window:
    """A lesson as a widget, from a built-in lesson's name or a path. `whole_class` suits a projector."""
    from ikyd.files.lessons import load_lesson
    from ikyd.screens import launch
    from ikyd.widgets.window import Window

    settings = _Settings.from_environment()
    return Window(launch.lesson(load_lesson(source, settings.data), settings, whole_class=whole_class))


def exercises(lesson: str, seed: int | str = 0) -> tuple[Exercise, ...]:
    """The exercises of a lesson for ages 16+. Each displays its task, has its data in `given`, and can
    `check`."""
    from ikyd.files.paths import BUILT_IN
    from ikyd.teaching.exercises.catalog import exercises_of

    # Never the user's own copy of a deck, so that a student and a marker get the same tasks.
    return exercises_of(lesson, seed, lambda name: load_deck(BUILT_IN / "decks" / f"{name}.deck.toml"))


def play(
    game: str,
    *,
    seed: int | str | None = None,
    players: int | Sequence[str] | None = None,
    keeper: str = "computer",
    difficulty: int | str | None = None,
    secret: str | Rule | Sequence[str | Rule] | None = None,
    rings: int | Sequence[str] | None = None,
    coop: bool = False,
    close_calls: bool = False,
    deck: Deck | str | _os.PathLike[str] | None = None,
    panel: str | None = None,
    whole_class: bool = False,
) -> GameWindow:
    """A game as a widget. "line" is I Know…You Don't, and "rings" is Things in Rings.

    seed: the same one repeats a game.
    players: a number of people, or for each seat "person", "random", "cautious" or "reasoner".
    keeper: "computer", "person", or "table" for a companion to a game with real cards.
    difficulty: a rule card's mark, or "any". By default the easiest.
    secret: a rule, or for Things in Rings one for each ring.
    rings: 1, 2 or 3, or a list of "attribute", "word" and "context". By default 2.
    panel: how much of the rules still possible is shown at first: "off", "count" or "list".
    """
    given = dict(locals())
    from ikyd.screens import launch
    from ikyd.widgets.window import GameWindow

    return GameWindow(*launch.game(given, _Settings.from_environment()))


def home() -> Window:
    """The classroom's home page as a widget: every activity on offer."""
    from ikyd.screens import launch
    from ikyd.widgets.window import Window

    return Window(launch.home(_Settings.from_environment()))


def make() -> Window:
    """The maker as a widget: upload or paste a table, and get a deck, rule cards and a lesson."""
    from ikyd.files.library import Library
    from ikyd.screens.maker.screen import MakerScreen
    from ikyd.widgets.window import TeacherWindow

    return TeacherWindow(MakerScreen(Library(_Settings.from_environment().data)))


def results(data: str | _os.PathLike[str] | None = None, *, class_name: str | None = None) -> pd.DataFrame:
    """A row for each step that a student answered, and for each game, in every class or in one.

    data: the folder that was given to `ikyd serve --data`, if one was.
    """
    from pathlib import Path

    from ikyd.classroom.results import results_frame
    from ikyd.common.settings import usual_folder
    from ikyd.screens.registry import GAMES

    return results_frame(usual_folder() if data is None else Path(data).expanduser(), class_name, GAMES)


def _draw(value: _display.Displayable) -> str:
    from ikyd.drawing.notebook import as_html

    return as_html(value)


_display.Displayable.draw = _draw
