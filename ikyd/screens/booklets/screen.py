"""A booklet's screen shows a notebook's prose and outputs, with each of its widgets live in place."""

from collections.abc import Callable, Mapping
from functools import partial
from secrets import token_hex
from typing import NamedTuple

from markupsafe import Markup

from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import GameRecipe
from ikyd.screens.booklets.untouched_game import UntouchedGameScreen
from ikyd.screens.screen import Screen


class _ShownPart(NamedTuple):
    """This is some prose, or else the slot for a widget."""

    html: Markup | None = None
    inset: str = ""
    title: str = ""


class BookletScreen(Screen):
    """Each widget is an inset, whose work is stored in the context's session under its recipe's key."""

    template = "booklet"

    def __init__(self, booklet: Booklet, context: Context) -> None:
        super().__init__(context.display)
        self.title = booklet.title
        self._booklet, self._context = booklet, context
        self._lay_out()

    def _lay_out(self) -> None:
        # A press that was meant for the last person's widget must find none of this person's.
        self._name = token_hex(4)
        self._parts: list[_ShownPart] = []
        self._insets: dict[str, Callable[[], Screen]] = {}
        self._opened: dict[int, Screen] = {}
        for at, part in enumerate(self._booklet.parts):
            if not isinstance(part, str):
                name = f"{self._name}-{at}"
                self._insets[name] = partial(self._widget, self._booklet.recipes.index(part))
                self._parts.append(_ShownPart(inset=name, title=part.title))
            elif part:
                self._parts.append(_ShownPart(Markup(part)))

    def _widget(self, place: int) -> Screen:
        """Returns a recipe's screen. Equal recipes share one, as two would overwrite each other's drafts."""
        if place not in self._opened:
            recipe = self._booklet.recipes[place]
            if isinstance(recipe, GameRecipe) and self._context.session.latest(recipe.key) is None:
                self._opened[place] = UntouchedGameScreen(recipe, self._context)
            else:
                self._opened[place] = recipe.open(self._context)
        return self._opened[place]

    @property
    def insets(self) -> Mapping[str, Callable[[], Screen]]:
        return self._insets

    def enter(self, *, whole_class: bool) -> None:
        if whole_class != self.display.whole_class:
            self._lay_out()
        super().enter(whole_class=whole_class)

    def names(self) -> dict[str, object]:
        # A style sheet may come before the first of the prose.
        has_own_title = any(part.html and "<h1" in part.html for part in self._parts[:2])
        return {
            "own_name": self._name,
            "parts": self._parts,
            "has_work": bool(self._insets),
            "has_own_title": has_own_title,
        }

    def on_dismiss(self, _value: str) -> None:
        """Puts the notice away. Any press does that, so there is nothing more to do."""


def booklet_activity(booklet: Booklet) -> ActivitySpec:
    """Returns a booklet's entry in a list of activities."""
    return ActivitySpec(
        booklet.key,
        booklet.title,
        "📓",
        _("Read along, and try things as you go."),
        _("Notebook"),
        partial(BookletScreen, booklet),
        strand="own",
        needs_numpy=any(recipe.needs_numpy for recipe in booklet.recipes),
        holds=tuple(recipe.key for recipe in booklet.recipes),
    )
