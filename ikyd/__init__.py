"""With ikyd you work out a secret rule from clues, and see which hypotheses remain and why the others fell.

The names in `__all__` are the public interface. Nothing else is.
"""

from __future__ import annotations

import os as _os
import pathlib as _pathlib
import typing as _typing
from importlib import import_module as _import

from ikyd.common import display as _display
from ikyd.common.errors import IkydError
from ikyd.common.errors import suggesting as _suggesting
from ikyd.common.settings import Settings as _Settings
from ikyd.common.settings import usual_folder as _usual_folder
from ikyd.languages import choose_language as _choose_language

if _typing.TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    import pandas as pd

    from ikyd import steps
    from ikyd.authoring.lesson import Lesson
    from ikyd.games.bots import PlayerView
    from ikyd.games.notebook_game import Game
    from ikyd.games.tournament import Tournament
    from ikyd.games.trials import Strategy, Trials
    from ikyd.inference.deduction.grids.explaining.steps import GridWalk
    from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
    from ikyd.inference.deduction.logic.argument import Argument
    from ikyd.inference.deduction.logic.truth_table import TruthTable
    from ikyd.inference.deduction.suspects import Suspects
    from ikyd.inference.induction.hypotheses import Hypotheses
    from ikyd.inference.induction.spaces import GivenRules
    from ikyd.inference.remaining import Remaining
    from ikyd.rules.deck import Deck
    from ikyd.rules.grids.grid import LogicGrid
    from ikyd.rules.rule import GivenRule, Rule
    from ikyd.teaching.exercises.exercise import Exercise
    from ikyd.teaching.pasting.pasted_puzzle import PastedPuzzle
    from ikyd.widgets.activities import GameWindow, LessonWindow, StepWindow
    from ikyd.widgets.window import Window

    _Player = str | Callable[[PlayerView], object]
    _Path = str | _os.PathLike[str]

__all__ = [
    "IkydError",
    "Lesson",
    "argument",
    "combinations",
    "compare",
    "conjunctions",
    "exercises",
    "explore",
    "formulas",
    "gradebook",
    "grid",
    "habits",
    "home",
    "hypotheses",
    "lesson",
    "load_deck",
    "load_lesson",
    "make",
    "new_game",
    "play",
    "problem_set",
    "read_answers",
    "read_puzzle",
    "results",
    "stepper",
    "steps",
    "suspects",
    "tournament",
    "truth_table",
]

# The widgets and the drawing layer are imported on first use, so that a plain script needs neither.


if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "steps":
            return _import("ikyd.steps")
        if name == "Lesson":
            return _import("ikyd.authoring.lesson").Lesson
        raise AttributeError(f"module 'ikyd' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


def load_deck(source: str | _os.PathLike[str] | pd.DataFrame, **options: _typing.Any) -> Deck:
    """Reads a deck from a built-in name, a DataFrame, or a table's path: CSV, xlsx, xls, ods or a word list.

    It takes a name, and a deck file's settings, which go on top of any that the deck has:
    noun: what sentences call a card. credit: who made its pictures.
    look: what a card shows, as in {"caption": "{name}, with {legs} legs", "color": "color"}.
    columns: for any title, its wording, as in {"cake": {"yes": "has cake"}}, or else its kind.
    rules: its rule cards, as texts or as in {"rule": "cake", "title": "Cake day"}.
    photos: a picture's path for any card.

    A guess that could be wrong is raised as a warning. These options settle how a table is read:
    sheet, encoding: their names.
    separator: "comma", "semicolon", "tab", "bar", "dash", "spaces", "none", or the very text between cells.
    cells: the part of the sheet that has the table, such as "A1:D8", or "all".
    header: the number of the row that names the columns, or 0 if none does.
    transpose: True if each column is a card.
    name_column: its title, or "" to number the cards.
    decimal: "point" or "comma".
    columns: for any title, "text", "number", "yes/no", "ticks", "picture" or "skip".
    all_rows: True to keep the rows that look like titles, totals or notes.
    pictures: False to look for none by the cards' names.
    hidden: True to keep a workbook's hidden rows and columns, or a list of some, such as ["C", 14].
    """
    from ikyd.authoring.python_decks import given_deck

    return given_deck(source, _Settings.from_environment().data, options)


def hypotheses(deck: Deck, rules: GivenRules | None = None) -> Hypotheses:
    """Returns the rules to reason about: the deck's rule cards, or else those that you give.

    rules: a list of rules, a dict from rule to weight, or a dict from title to rule.
    """
    from ikyd.inference.induction.hypotheses import Hypotheses
    from ikyd.inference.induction.spaces import listed_space

    return Hypotheses.of(listed_space(deck, rules))


def conjunctions(
    deck: Deck, columns: Iterable[str] | None = None, *, every_combination: bool = False
) -> Hypotheses:
    """Returns every AND of the values in the deck's columns, or in just these, with "any card" and "no card".

    Rules that agree on every card count as one, with a warning.
    every_combination: True keeps them apart, as a textbook does whose table has only the training rows.
    """
    from ikyd.inference.induction.generated.builders import chosen_columns, conjunction_space, warn_if_merged
    from ikyd.inference.induction.generated.limits import limits, progress_shown
    from ikyd.inference.induction.hypotheses import Hypotheses
    from ikyd.inference.induction.spaces import checked_deck

    chosen = chosen_columns(checked_deck(deck), columns)
    room = limits(_Settings.from_environment())
    with progress_shown() as progress:
        space = conjunction_space(deck, chosen, room, progress, is_of_every_combination=every_combination)
    warn_if_merged(space, chosen)
    return Hypotheses.of(space)


def formulas(deck: Deck, tests: Iterable[GivenRule] | None = None, max_tests: int = 3) -> Hypotheses:
    """Returns every meaning that and, or and not can make from up to `max_tests` tests.

    Each meaning has its shortest wording. Without `tests`, it takes simple ones from the deck's columns.
    """
    from ikyd.inference.induction.generated.builders import formula_space
    from ikyd.inference.induction.generated.limits import limits, progress_shown
    from ikyd.inference.induction.hypotheses import Hypotheses
    from ikyd.inference.induction.spaces import checked_deck, listed_rules
    from ikyd.rules.simple_tests import simple_tests

    deck = checked_deck(deck)
    rules = simple_tests(deck) if tests is None else listed_rules(deck, tests)
    with progress_shown() as progress:
        return Hypotheses.of(formula_space(rules, max_tests, limits(_Settings.from_environment()), progress))


@_suggesting
def combinations(
    columns: Mapping[str, Iterable[object]],
    distinct: Iterable[Iterable[str]] | None = None,
    *,
    verb: str = "",
    pictures: Mapping[str, str] | None = None,
) -> Deck:
    """Returns a deck of possible worlds: one for every way of giving each column one of its values.

    distinct: groups of columns in which no value may come twice, such as [["ann", "bo", "cy"]].
    verb: what sentences put between a column and its value, such as "has the".
    pictures: an emoji for any value.
    """
    from ikyd.authoring.python_worlds import given_worlds

    return given_worlds(columns, distinct, verb, pictures)


@_suggesting
def grid(
    categories: Mapping[str, Iterable[object]],
    ordered: Iterable[str] = (),
    *,
    amounts: Mapping[str, Iterable[float]] | None = None,
    units: Mapping[str, str] | None = None,
    pictures: Mapping[str, str] | None = None,
    noun: str = "",
    wording: Mapping[str, str | Mapping[str, str]] | None = None,
) -> LogicGrid:
    """Returns a logic grid, in which each item goes with one of every other category.

    categories: each category's items. The first category heads the rows.
    ordered: the categories of words whose listed order counts. Numbers are always ordered.
    amounts: for a category of words, the number that each stands for.
    units: what a category's numbers count, such as "years".
    pictures: an emoji for any item.
    noun: what sentences call one row, such as "child" or "dog".
    wording: your own words for any category, as in {"instrument": "plays the {}"}. An ordered one can have
        {"says": "sits in seat {}", "more": "sits behind", "less": "sits ahead of", "beside": "sits next to"}.
    """
    from ikyd.authoring.python_worlds import given_grid

    return given_grid(
        categories, ordered, amounts, units=units, pictures=pictures, noun=noun, wording=wording
    )


def read_puzzle(text: str) -> PastedPuzzle:
    """Reads a logic-grid puzzle: lines such as "pets: cat, dog, fish", and then its clues in English.

    Its `suspects` have been told every clue that was read. Its `doubts` are sentences, and there are none if
    all is sure. `to_frame` shows each clue beside our reading, and `corrected` gives a clue another rule.
    """
    from ikyd.teaching.pasting import pasted_puzzle

    return pasted_puzzle.read_puzzle(text)


@_typing.overload
def suspects(deck: Deck, sees: Mapping[str, Iterable[str]] | None = None) -> Suspects: ...
@_typing.overload
def suspects(deck: LogicGrid) -> GridSuspects: ...
def suspects(
    deck: Deck | LogicGrid, sees: Mapping[str, Iterable[str]] | None = None
) -> Suspects | GridSuspects:
    """Returns a deck's cards, or a grid's worlds, as suspects. Each statement `told` removes some.

    sees: the columns that each person sees of the secret, as in {"Ann": ["color"], "Bo": ["number"]}.
        A clue can then say "Ann knows", "Ann knows that …" or "Ann knows whether …".
    """
    from ikyd.common.translation import _
    from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
    from ikyd.inference.deduction.suspects import Suspects
    from ikyd.inference.induction.spaces import checked_deck
    from ikyd.rules.grids.grid import LogicGrid

    if isinstance(deck, LogicGrid):
        if sees is not None:
            raise IkydError(_("A logic grid can’t have “sees”. Use a deck, or ikyd.combinations."))
        return GridSuspects(deck)
    start = Suspects.of(checked_deck(deck, "Suspects"))
    return start if sees is None else start.seen_by(sees)


def truth_table(*formulas: str, key: Mapping[str, str] | None = None, parts: bool = False) -> TruthTable:
    """Returns a truth table, with a column for each letter and then for each formula, such as "p → q".

    It displays as a table, and has `to_frame`. It can have up to 20 letters.

    key: the English for any letter, as in {"p": "It rains"}.
    parts: True adds a column for each part of a formula.
    """
    from ikyd.authoring.python_arguments import given_table

    return given_table(formulas, key, parts)


@_suggesting
def argument(
    premises: Iterable[str | Mapping[str, str]],
    conclusion: str | Mapping[str, str],
    *,
    formulas: Iterable[str] = (),
    key: Mapping[str, str] | None = None,
    parts: bool = False,
    existential_import: bool = False,
) -> Argument:
    """Returns an argument, which displays with its verdict, and has `is_valid` and `counterexamples`.

    Its sentences are formulas of letters, such as "p → q", or else are like "all M are P".
    Any may have your own English, as in {"rule": "p → q", "text": "Rain wets the street."}.

    formulas: more to show, each in a column of its own.
    key: the English for any letter, as in {"p": "It rains"}.
    parts: True adds a column for each part of a formula.
    existential_import: True takes each term of all, some and none to have members.
    """
    from ikyd.authoring.python_arguments import given_argument

    return given_argument(premises, conclusion, key, parts, existential_import, formulas)


def problem_set(
    problems: Iterable[object],
    *,
    title: str | None = None,
    ask: str | Sequence[str] = "valid",
    **settings: _typing.Any,
) -> Lesson:
    """Returns a lesson of problems in logic, of which each student gets a version of their own.

    problems: arguments, truth tables and steps from `ikyd.steps`. Each student gets one from a list within
        the list, and 2 from {"take": 2, "from": [a, b, c]}.
    ask: what to ask of each argument: "valid" or "counterexample". With "fill-table" or "shade", alone or in
        a list with one of those, the student first fills in its table or shades its rings.
    settings: those of `ikyd.Lesson`, such as idea, guide and credit.
    """
    from ikyd.authoring.lesson import Lesson
    from ikyd.authoring.python_sets import written_set

    return Lesson._of(written_set(problems, ask, title, settings))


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


def explore(start: Hypotheses | Deck | str | _os.PathLike[str] | None = None) -> StepWindow:
    """Opens the explorer widget on some hypotheses or a deck. Mark cards yes or no, and see what is left."""
    from ikyd.screens import launch
    from ikyd.widgets.activities import StepWindow

    return StepWindow(launch.explorer(start, _Settings.from_environment()))


def stepper(
    hypotheses: Remaining | GridWalk, *, predict: bool = False, belief: bool | str = False, title: str = ""
) -> StepWindow:
    """Returns a widget that walks the clues of hypotheses or suspects, or the steps of `explain()`.

    It walks an argument's premises to its verdict, and a truth table column by column.
    Its `step` can be set, linked and observed.

    predict: True asks what each clue will be, or what each premise will do, before it is shown.
    belief: True or "weak" adds the likeliest rules. With "strong", each yes was drawn from the secret.
    title: what a class's results call its predictions.
    """
    from ikyd.screens import launch
    from ikyd.widgets.activities import StepWindow

    settings = _Settings.from_environment()
    screen = launch.stepper(hypotheses, settings, predict=predict, belief=belief, title=title)
    return StepWindow(screen, has_work=predict)


def load_lesson(source: _Path) -> Lesson:
    """Reads a lesson from a built-in lesson's name or a path."""
    from ikyd.authoring.lesson import Lesson
    from ikyd.teaching.lessons import loading

    return Lesson._of(loading.load_lesson(source, _Settings.from_environment().data))


def lesson(source: Lesson | _Path, *, whole_class: bool = False) -> LessonWindow:
    """Opens a lesson as a widget, from a Lesson, a built-in name or a path. `whole_class` suits a projector.

    Its `step`, `hypotheses` and `answers` can be observed, and `hand_in` saves the answers to a file.
    """
    from ikyd.authoring.lesson import Lesson
    from ikyd.screens import launch
    from ikyd.widgets.activities import LessonWindow

    shown = source if isinstance(source, Lesson) else load_lesson(source)
    return LessonWindow(launch.lesson(shown._lesson, _Settings.from_environment(), whole_class=whole_class))


def read_answers(files: _Path | Iterable[_Path], lesson: Lesson | _Path | None = None) -> pd.DataFrame:
    """Marks the answers in a handed-in file, a folder, a zip or a list, against your copy of the lesson.

    lesson: needed unless it is built in, or among your own lessons.
    """
    from ikyd.authoring.lesson import Lesson
    from ikyd.classroom.homework import answer_tables
    from ikyd.screens.registry import KINDS
    from ikyd.teaching.library import Library

    if lesson is None:
        setup = None
    elif isinstance(lesson, Lesson):
        setup = lesson._lesson
    else:
        setup = load_lesson(lesson)._lesson
    return answer_tables.read_answers(files, setup, Library(_Settings.from_environment().data), KINDS)


def exercises(lesson: str, seed: int | str = 0) -> tuple[Exercise, ...]:
    """Returns the exercises of a lesson for ages 16+.

    Each displays its task, has its data in `given`, and can `check` an answer.
    """
    from ikyd.files.paths import BUILT_IN
    from ikyd.teaching.exercises.catalog import exercises_of

    # The user's own copy of a deck is never used, so that a student and a marker get the same tasks.
    return exercises_of(lesson, seed, lambda name: load_deck(BUILT_IN / "decks" / f"{name}.deck.toml"))


def play(
    game: str,
    *,
    seed: int | str | None = None,
    players: int | Sequence[_Player] | None = None,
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
    """Opens a game as a widget.

    "line" is I Know…You Don't, "rings" is Things in Rings, and "who" is Who is it?
    "who" takes only a seed, a deck and whole_class.

    seed: the same one repeats a game.
    players: a number of people, or for each seat "person", a function from the seat's view to its move,
        or a strength: "random", "beginner", "learner", "thinker", "expert", "cautious" or "reasoner".
    keeper: "computer", "person", or "table" for a companion to a game with real cards.
    difficulty: a rule card's mark, or "any". By default the easiest.
    secret: a rule, or for Things in Rings one for each ring.
    rings: 1, 2 or 3, or a list of "attribute", "word" and "context". By default 2.
    panel: how much of the rules still possible is shown at first: "off", "count" or "list".
    """
    given = dict(locals())
    from ikyd.screens import launch
    from ikyd.widgets.activities import GameWindow

    return GameWindow(launch.game(given, _Settings.from_environment()))


def new_game(
    game: str,
    *,
    seed: int | str | None = None,
    players: int | Sequence[_Player] = 1,
    difficulty: int | str | None = None,
    secret: str | Rule | Sequence[str | Rule] | None = None,
    rings: int | Sequence[str] | None = None,
    coop: bool = False,
    close_calls: bool = False,
    deck: Deck | _Path | None = None,
) -> Game:
    """Returns a game as an immutable value, with `view`, `play`, `is_over`, `winner` and `review`.

    Its arguments are those of `ikyd.play`. Your code moves for each "person". The rest move by themselves.
    """
    given = dict(locals())
    from ikyd.common.chance import checked_dice
    from ikyd.games.arguments import secrets_given
    from ikyd.games.notebook_game import Game
    from ikyd.screens import launch

    spec, options = launch.game_options(given, _Settings.from_environment())
    return Game(spec.name, spec.match(options, secrets_given(secret, options), checked_dice(seed)))


def tournament(
    game: str,
    players: Mapping[str, _Player] | Sequence[_Player],
    *,
    games: int = 100,
    seed: int | str = 0,
    difficulty: int | str = "any",
    rings: int | Sequence[str] | None = None,
    close_calls: bool = False,
    deck: Deck | _Path | None = None,
) -> Tournament:
    """Has the players sit at one table for many games. It displays as a plot, and has `to_frame`.

    A player is a strength, as in `ikyd.play`, or a function from its seat's view to its move.
    """
    given = dict(locals(), players=None)
    from ikyd.common.chance import checked_dice
    from ikyd.common.status_line import status_line
    from ikyd.games.tournament import run_tournament
    from ikyd.screens import launch

    spec, options = launch.game_options(given, _Settings.from_environment())
    with status_line() as progress:
        return run_tournament(spec, options, players, games, checked_dice(seed), progress)


def home() -> Window:
    """Opens the classroom's home page as a widget, with every activity on offer."""
    from ikyd.screens import launch
    from ikyd.widgets.window import Window

    return Window(launch.home(_Settings.from_environment()))


def make() -> Window:
    """Opens the maker as a widget, to edit your decks and lessons or make new ones from a table or photos."""
    from ikyd.screens.maker.screen import MakerScreen
    from ikyd.teaching.library import Library
    from ikyd.widgets.window import TeacherWindow

    settings = _Settings.from_environment()
    return TeacherWindow(MakerScreen(Library(settings.data), own_folder=settings.own_folder), has_work=False)


def results(data: str | _os.PathLike[str] | None = None, *, class_name: str | None = None) -> pd.DataFrame:
    """Returns a row for each step that a student answered, and for each game, in every class or in one.

    data: the folder that was given to `ikyd serve --data`, if one was.
    """
    from ikyd.classroom.reports.frames import results_frame
    from ikyd.screens.registry import KINDS

    return results_frame(_folder(data), class_name, KINDS)


def gradebook(data: _Path | None = None, class_name: str | None = None) -> pd.DataFrame:
    """Returns a row for each student and each lesson that was set or answered, in every class or in one.

    `points` is NaN if the student has not begun. `unmarked` counts the written answers that await your mark.

    data: the folder that was given to `ikyd serve --data`, if one was.
    """
    from ikyd.classroom.reports.frames import gradebook_frame
    from ikyd.screens.registry import KINDS

    return gradebook_frame(_folder(data), class_name, KINDS)


def habits(data: _Path | None = None, class_name: str | None = None) -> pd.DataFrame:
    """Returns a row for each student and habit of reasoning: its chances to show, and how often it did.

    data: the folder that was given to `ikyd serve --data`, if one was.
    """
    from ikyd.classroom.reports.frames import habits_frame
    from ikyd.screens.registry import KINDS

    return habits_frame(_folder(data), class_name, KINDS)


def _folder(data: _Path | None) -> _pathlib.Path:
    _Settings.from_environment().check_may_read_results()
    return _usual_folder() if data is None else _pathlib.Path(data).expanduser()


def _draw(value: object) -> str:
    """Returns the HTML that a notebook shows for one of our values."""
    from ikyd.drawing.notebook import as_html
    from ikyd.games.notebook_game import Game

    if isinstance(value, Game):
        from ikyd.drawing.stills import still
        from ikyd.screens import launch

        return still(launch.table_of(value).page().html)
    return as_html(value)


def _print_deck(path: _Path, deck: Deck, parts: list[str], **options: object) -> None:
    from ikyd.authoring.saving import print_to

    print_to(path, deck, parts, **options)


def _save_deck(path: _Path, deck: Deck) -> None:
    from ikyd.authoring.saving import save_deck

    save_deck(path, deck)


_display.Displayable.draw = _draw
_display.DeckFiles.print_to = _print_deck
_display.DeckFiles.save = _save_deck
_choose_language()
