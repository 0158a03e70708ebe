"""The home page of activities, and the way into and out of each."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from ikyd.classroom.kinds import game_tables
from ikyd.classroom.people import nickname_requests
from ikyd.classroom.session import PROJECTED
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.games.shared import SharedScreen
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS, activities
from ikyd.screens.screen import Download, Screen
from ikyd.screens.stored_lesson import open_lesson
from ikyd.teaching.lessons.lesson_form import LessonForm


def _by_age(lessons: list[ActivitySpec]) -> dict[str, list[ActivitySpec]]:
    headings = (_("Ages 7–10"), _("Ages 11–15"), _("Ages 16 and up"), _("More lessons"))
    bands: dict[str, list[ActivitySpec]] = {heading: [] for heading in headings}
    for one in lessons:
        bands[headings[(one.ages[0] > 10) + (one.ages[0] > 15) if one.ages else -1]].append(one)
    return {heading: band for heading, band in bands.items() if band}


class HomeScreen(Screen):
    title, template, child_actions = _("Home"), "home", ("home",)

    def __init__(self, context: Context) -> None:
        super().__init__(context.display)
        self._session, self._library = context.session, context.library
        # An activity that was left is kept, so that a slip of the finger loses nothing.
        self._visited: dict[str, Screen] = {}
        self._open, self._plan = "", self._session.plan
        self._table: SharedScreen | None = None
        last = self._session.student.activity
        if (key := last.removeprefix(PROJECTED)) in self._on_offer():
            self._go(key, whole_class=key != last, is_resumed=True)

    def _all(self) -> dict[str, ActivitySpec]:
        """With any lesson that was begun, but whose file has since gone or broken."""
        self._library.refresh()
        begun = self._session.attempts.of_student(self._session.student.id)
        covers = self._library.listings
        gone = {one.work.activity: cast(LessonForm, one.lesson.source) for one in begun if one.moves}
        return activities(covers | gone | covers)

    def _on_offer(self) -> dict[str, ActivitySpec]:
        return {key: one for key, one in self._all().items() if key not in self._session.plan.hidden}

    def refresh(self) -> bool:
        session, plan = self._session, self._session.plan
        old, turn, self._plan = self._plan, self.turn, plan
        if plan.lesson and plan.lesson != self._open:
            self._go(plan.lesson, whole_class=False, is_resumed=True)
        elif self._open in plan.hidden and not plan.lesson:
            self._leave()
        work = (
            game_tables.table_of(session.works, session.student, plan.tables_from)
            if plan.tables_from
            else None
        )
        if work is None or self._table is None or plan.tables_from != old.tables_from:
            self._table = work and self._at_table(work)
        self.show(self._table or self._visited.get(self._open))
        return super().refresh() or (old, turn) != (plan, self.turn)

    def _at_table(self, work: Work) -> SharedScreen | None:
        if work.kind not in GAME_SCREENS:
            self.notice = _("Your table’s game can’t be opened here. Ask your teacher to seat you again.")
            return None
        try:
            return SharedScreen(self._session, work, GAME_SCREENS[work.kind])
        except Damaged:
            self.notice = _("Your table’s game was damaged. Ask your teacher to seat you again.")
            return None

    def names(self) -> dict[str, object]:
        offered, student, roster = self._on_offer(), self._session.student, self._session.roster
        attempts = {one.work.activity: one for one in self._session.attempts.of_student(student.id)}
        begun = {key for key, one in attempts.items() if one.progress.at and not one.is_at_the_end}
        lessons = [one for key, one in offered.items() if key not in ACTIVITIES]
        return {
            "bands": _by_age([one for one in lessons if not one.is_deduction]),
            "deduction": [one for one in lessons if one.is_deduction],
            "others": [one for key, one in offered.items() if key in ACTIVITIES],
            "cards": self._library.built_in("characters").cards,
            "begun": begun | set(filter(self._is_under_way, ACTIVITIES)),
            "finished": {key for key, one in attempts.items() if one.has_finished},
            "student": None if self.display.may_project else student,
            "may_claim": not self.display.may_project
            and not roster.has_worked(student.id)
            and nickname_requests.claimable(roster, student),
            "broken": len(self._library.faults),
        }

    def _is_under_way(self, key: str) -> bool:
        with suppress(IkydError):  # Opening it says why.
            return bool(self._session.latest(key)) and self._screen(key).is_under_way
        return False

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if do == "whole-class" and self._open:
            self._session.note_activity(self._open, whole_class=self.innermost.display.whole_class)
        return file

    def on_open(self, key: str, *, whole_class: bool = False) -> None:
        if (one := self._on_offer().get(key)) and one.verb:
            self._go(key, whole_class=whole_class or self.display.whole_class)

    def on_project(self, key: str) -> None:
        self.on_open(key, whole_class=self.display.may_project)

    def on_home(self, _value: str) -> None:
        if not (self._table or self._session.plan.lesson):
            self._leave()

    def _leave(self) -> None:
        self._open = ""
        self.show(None)
        self._session.note_activity("")

    def _go(self, key: str, *, whole_class: bool, is_resumed: bool = False) -> None:
        try:
            screen = self._screen(key, whole_class=whole_class)
            if not is_resumed:
                screen.enter(whole_class=whole_class)
        except IkydError as error:  # The teacher's own copy of a game's deck may have a mistake.
            self.notice = str(error)
            return
        self._open = key
        self.show(screen)
        self._session.note_activity(key, whole_class=whole_class)

    def _screen(self, key: str, *, whole_class: bool = False) -> Screen:
        if key not in self._visited:
            display = replace(
                self.display, home=self.title, home_at_the_end=_("More lessons"), whole_class=whole_class
            )
            # A lesson that the teacher has set may be in no list, as a practice puzzle isn't.
            opener = ACTIVITIES[key].open if key in ACTIVITIES else partial(open_lesson, key)
            self._visited[key] = opener(Context(self._session, self._library, display))
        return self._visited[key]
