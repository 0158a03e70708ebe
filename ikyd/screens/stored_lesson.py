"""A lesson whose moves are stored, and whose pace the teacher can set."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.session import PROJECTED, Session
from ikyd.classroom.store.logs import Work
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.screen import DisplayOptions, Download, Screen
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.setup import LessonSetup


class StoredLessonScreen(Screen):
    """`current` gives the lesson as its file is now, or None if the file has gone."""

    def __init__(
        self, session: Session, name: str, current: Callable[[], LessonSetup | None], display: DisplayOptions
    ) -> None:
        super().__init__(display)
        self._session, self._name, self._current = session, name, current
        work = (
            session.work_on(lesson) if (lesson := current() or session.as_set(name)) else session.latest(name)
        )
        if work is None:
            raise IkydError(_("That lesson’s file is gone, or has a mistake. Ask your teacher."))
        display.whole_class |= display.may_project and session.student.activity == PROJECTED + name
        self._take_up(work)
        self._renew()

    def _take_up(self, work: Work) -> None:
        self._screen = LessonScreen(LESSON.resume(self._session.works, work), self.display)
        self._work, self.title = work, self._screen.title
        self.show(self._screen)

    def _renew(self) -> None:
        """With nothing to lose, the student gets the lesson as it has been edited since."""
        if self._screen.is_untouched and (lesson := self._current()):
            with suppress(IkydError):  # The old one will do, and the next move will say what is wrong.
                if (work := self._session.work_on(lesson, afresh=True)) != self._work:
                    self._take_up(work)

    def enter(self, *, whole_class: bool) -> None:
        self._screen.enter(whole_class=whole_class)
        self._renew()

    def refresh(self) -> bool:
        plan, work = self._session.plan, self._session.latest(self._name) or self._work
        if is_new := work != self._work:
            self._take_up(work)
        is_set = plan.lesson == self._name
        return any([is_new, super().refresh(), self._screen.pace(is_set, plan.step if is_set else None)])

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if do == "confirm":
            self._renew()
        elif do == "whole-class" and not self.display.home:
            self._session.note_activity(self._name, whole_class=self.display.whole_class)
        return file


def open_lesson(name: str, context: Context) -> StoredLessonScreen:
    return StoredLessonScreen(context.session, name, partial(context.library.lesson, name), context.display)


def lesson_activity(name: str, cover: LessonForm) -> ActivitySpec:
    facts = _("{n} minutes").format(n=cover.minutes) if cover.minutes else ""
    verb = "" if cover.lab_only else _("Start")
    return ActivitySpec(
        name,
        cover.title,
        cover.picture,
        cover.idea,
        facts,
        partial(open_lesson, name),
        verb,
        cover.ages,
        is_deduction=cover.is_deduction,
    )
