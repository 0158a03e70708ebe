"""ikyd: work out a secret rule from clues, and see which hypotheses remain and why the others fell.

The names in `__all__` are the public interface. Nothing else is.
"""

from __future__ import annotations

import os as _os
import typing as _typing

from ikyd.files.decks import load_deck
from ikyd.logic import display as _display
from ikyd.logic.errors import IkydError

if _typing.TYPE_CHECKING:
    from ikyd.logic.deck import Deck
    from ikyd.logic.hypotheses import Hypotheses
    from ikyd.logic.spaces import GivenRules
    from ikyd.widgets.window import Window

__all__ = ["IkydError", "home", "hypotheses", "lesson", "load_deck"]

# The widgets and the drawing layer are imported on first use, so that a plain script needs neither.


def hypotheses(deck: Deck, rules: GivenRules | None = None) -> Hypotheses:
    """The rules to reason about: the deck's rule cards, a list of rules, or a dict from rule to weight."""
    from ikyd.logic.hypotheses import Hypotheses
    from ikyd.logic.spaces import listed_space

    return Hypotheses.of(listed_space(deck, rules))


def lesson(source: str | _os.PathLike[str], *, whole_class: bool = False) -> Window:
    """A lesson as a widget, from a built-in lesson's name or a path. `whole_class` suits a projector."""
    from ikyd.files.lessons import load_lesson
    from ikyd.widgets.lesson_screen import LessonScreen
    from ikyd.widgets.window import Window

    return Window(LessonScreen(load_lesson(source), whole_class=whole_class))


def home() -> Window:
    """The classroom's home page as a widget: every activity on offer."""
    from ikyd.widgets.home_screen import HomeScreen
    from ikyd.widgets.window import Window

    return Window(HomeScreen())


def _draw(value: _display.Pictured) -> str:
    from ikyd.drawing.notebook import as_html

    return as_html(value)


_display.Pictured.draw = _draw
