"""An unattended screen: an invitation, a short puzzle with a fresh secret, and nothing kept afterward."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ikyd.drawing.pages import page
from ikyd.files.decks import load_deck
from ikyd.files.lessons import load_lesson
from ikyd.files.places import lesson_files
from ikyd.games.dealing import Dice
from ikyd.logic.cards import Card
from ikyd.logic.errors import IkydError, hint
from ikyd.logic.translation import _, quoted
from ikyd.teaching.puzzles import fresh_puzzle
from ikyd.widgets.games.catalog import GAMES
from ikyd.widgets.games.game_screen import Look
from ikyd.widgets.games.opening import first_options
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.screen import Manner, Page, Screen
from ikyd.widgets.window import Window

# The server sets this to the activity's name.
ACTIVITY = "IKYD_KIOSK"
IDLE_SECONDS, WARNING_SECONDS = 90, 20
_NEXT = _("Next person")


class Exhibit(NamedTuple):
    title: str
    cards: tuple[Card, ...]
    begin: Callable[[Dice], Screen]


def exhibit(name: str) -> Exhibit:
    """A game at its easiest for one player, or a puzzle on a lesson's rules."""
    if name in GAMES:
        boxed = GAMES[name]
        options = first_options(boxed, load_deck(boxed.deck))
        options = replace(options, rings=options.rings[:1])

        def deal(dice: Dice) -> Screen:
            return boxed.screen(options, dice, (), Look(boxed.title, home=_NEXT, has_lobby=False), False)

        return Exhibit(boxed.title, options.rules.deck.cards, deal)
    lessons = lesson_files()
    if name not in lessons and not name.casefold().endswith(".toml"):
        cause = _("There is no game or lesson called {name}.").format(name=quoted(name))
        raise IkydError(f"{cause} {hint(name, [*GAMES, *lessons])}")
    lesson = load_lesson(name)
    return Exhibit(
        lesson.title,
        lesson.deck.cards,
        lambda dice: LessonScreen(fresh_puzzle(lesson, dice), Manner(home=_NEXT, may_project=False)),
    )


class KioskScreen:
    def __init__(self, shown: Exhibit) -> None:
        self.title, self._exhibit = shown.title, shown
        self._visit: Screen | None = None
        self._is_warning = False
        self._turn = 0

    def page(self) -> Page:
        inner = self._visit.page() if self._visit else None
        html = page(
            "kiosk",
            title=self.title,
            cards=self._exhibit.cards,
            inner=inner and inner.html,
            is_warning=self._is_warning,
            idle_seconds=IDLE_SECONDS,
            warning_seconds=WARNING_SECONDS,
        )
        if inner is None or self._is_warning:
            return Page(html, str(self._turn), "stay" if self._is_warning else "go")
        return inner._replace(html=html, turn=f"{self._turn}/{inner.turn}")

    def act(self, do: str, value: str) -> None:
        if do == "home":
            self._visit, self._is_warning = None, False
        elif self._visit is None:
            self._visit = self._exhibit.begin(Dice(None)) if do == "begin" else None
        elif do == "idle" or self._is_warning:
            self._is_warning = do == "idle"
        else:
            self._visit.act(do, value)
            return
        self._turn += 1


def window() -> Window:
    """What the kiosk's notebook shows."""
    return Window(KioskScreen(exhibit(os.environ[ACTIVITY])))
