"""The home page of activities, and the way into and out of each."""

import os
from dataclasses import replace
from typing import cast

from ikyd.classroom import tables
from ikyd.classroom.attempts import Attempt, Attempts
from ikyd.classroom.desk import Desk
from ikyd.classroom.store import IN_A_CLASS
from ikyd.drawing.pages import page
from ikyd.files.lesson_forms import LessonForm
from ikyd.files.shelf import Shelf
from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _
from ikyd.teaching.lesson import Lesson
from ikyd.widgets.explorer_screen import EXPLORER, ExplorerScreen
from ikyd.widgets.games.catalog import GAMES
from ikyd.widgets.games.lobby import Lobby
from ikyd.widgets.games.opening import home_lobby
from ikyd.widgets.games.shared_screen import SharedScreen
from ikyd.widgets.kept_lesson import KeptLesson
from ikyd.widgets.practice_screen import PRACTICE_KEY, PracticeScreen
from ikyd.widgets.screen import Manner, Page

# A file's name has no slash, so no lesson can take a game's key.
GAME_KEYS = {f"game/{name}": boxed for name, boxed in GAMES.items()}
TOOLS = {PRACTICE_KEY: PracticeScreen, EXPLORER: ExplorerScreen}
PROJECTED = "project/"
Opened = KeptLesson | Lobby | ExplorerScreen | PracticeScreen


def _by_age(covers: dict[str, LessonForm]) -> dict[str, dict[str, LessonForm]]:
    headings = (_("Ages 7–10"), _("Ages 11–15"), _("Ages 16 and up"), _("More lessons"))
    bands: dict[str, dict[str, LessonForm]] = {heading: {} for heading in headings}
    for name, cover in covers.items():
        bands[headings[(cover.ages[0] > 10) + (cover.ages[0] > 15) if cover.ages else -1]][name] = cover
    return {heading: band for heading, band in bands.items() if band}


class HomeScreen:
    title = _("Home")

    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        self._desk, self._shelf, self._attempts = desk, shelf, Attempts(desk.works)
        # Whole-class mode would show a student the answers.
        self._manner = Manner(
            home=self.title, may_project=not (desk.works.store.path and os.environ.get(IN_A_CLASS))
        )
        # An activity that was left is kept, so that a slip of the finger loses nothing.
        self._visited: dict[str, Opened] = {}
        self._open = self._notice = ""
        self._table: SharedScreen | None = None
        self._plan = desk.plan
        shelf.refresh()
        key = desk.student.activity.removeprefix(PROJECTED)
        if key in self._on_offer():
            self._go(key, whole_class=key != desk.student.activity, is_resumed=True)

    def _lessons(self) -> tuple[dict[str, LessonForm], dict[str, Attempt]]:
        """Those on the shelf, and any that were begun but whose file has since gone or broken."""
        found = self._attempts.where(
            "student_id = ? AND activity NOT LIKE 'practice/%'", self._desk.student.id
        )
        begun, covers = {one.work.activity: one for one in found}, self._shelf.covers
        gone = {
            name: cast(LessonForm, one.lesson.source)
            for name, one in begun.items()
            if name not in covers and one.moves
        }
        return covers | gone, begun

    def _on_offer(self) -> list[str]:
        lessons = [name for name, cover in self._lessons()[0].items() if not cover.lab_only]
        return [key for key in (*lessons, *GAME_KEYS, *TOOLS) if key not in self._desk.plan.hidden]

    def refresh(self) -> bool:
        desk, plan = self._desk, self._desk.plan
        before, self._plan = (self._plan, self._open, self._table), plan
        if plan.lesson and plan.lesson != self._open:
            self._shelf.refresh()
            self._go(plan.lesson, whole_class=False, is_resumed=True)
        elif self._open in plan.hidden and not plan.lesson:
            self._leave()
        work = tables.table_of(desk.works, desk.student, plan.tables_from) if plan.tables_from else None
        if work is None or self._table is None or plan.tables_from != before[0].tables_from:
            self._table = work and SharedScreen(desk, work)
        inner = self._table or self._visited.get(self._open)
        return bool(inner and inner.refresh()) or before != (plan, self._open, self._table)

    def page(self) -> Page:
        if screen := self._table or self._visited.get(self._open):
            inner = screen.page()
            return inner._replace(turn=f"{'table' if self._table else self._open}/{inner.turn}")
        self._shelf.refresh()
        hidden, (lessons, attempts) = self._desk.plan.hidden, self._lessons()
        begun = {name for name, one in attempts.items() if one.progress.at and not one.is_at_the_end}
        html = page(
            "home",
            bands=_by_age({name: cover for name, cover in lessons.items() if name not in hidden}),
            games={key: boxed for key, boxed in GAME_KEYS.items() if key not in hidden},
            tools={key: tool for key, tool in TOOLS.items() if key not in hidden},
            cards=self._shelf.built_in("characters").cards,
            begun=begun | {key for key in (*GAME_KEYS, EXPLORER) if self._is_under_way(key)},
            finished={name for name, one in attempts.items() if one.has_finished},
            student=None if self._manner.may_project else self._desk.student,
            broken=len(self._shelf.faults),
            notice=self._notice,
        )
        return Page(html, "home", announcement=self._notice)

    def _is_under_way(self, key: str) -> bool:
        try:
            screen = (
                self._screen(key)
                if key in self._visited or (key in GAME_KEYS and self._desk.latest(key))
                else None
            )
        except IkydError:
            return False  # Opening it says why.
        return isinstance(screen, Lobby | ExplorerScreen) and screen.is_under_way

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        if self._table:
            self._table.act(do, value)
        elif (
            do == "home"
            and not self._desk.plan.lesson
            and not getattr(self._visited.get(self._open), "is_in_a_puzzle", False)
        ):
            self._leave()
        elif self._open:
            self._visited[self._open].act(do, value)
        elif do in ("open", "project") and value in self._on_offer():
            self._go(value, whole_class=do == "project" and self._manner.may_project)

    def _leave(self) -> None:
        self._open = ""
        self._desk.note_activity("")

    def _go(self, key: str, *, whole_class: bool, is_resumed: bool = False) -> None:
        try:
            screen = self._screen(key, whole_class=whole_class)
            if not is_resumed:
                screen.enter(whole_class=whole_class)
        except IkydError as error:  # The teacher's own copy of a game's deck may have a mistake.
            self._notice = str(error)
            return
        self._open = key
        self._desk.note_activity(PROJECTED + key if whole_class else key)

    def _screen(self, key: str, *, whole_class: bool = False) -> Opened:
        if key not in self._visited:
            manner = replace(self._manner, whole_class=whole_class)
            if boxed := GAME_KEYS.get(key):
                self._visited[key] = home_lobby(boxed, self._shelf, manner).kept(self._desk, key)
            elif key == PRACTICE_KEY:
                self._visited[key] = PracticeScreen(self._desk, self._shelf, self._attempts, manner)
            elif key == EXPLORER:
                self._visited[key] = ExplorerScreen(has_home=True, desk=self._desk)
            else:
                self._visited[key] = KeptLesson(self._desk, key, lambda: self._current(key), manner)
        return self._visited[key]

    def _current(self, name: str) -> Lesson | None:
        self._shelf.refresh()
        return self._shelf.lesson(name)
