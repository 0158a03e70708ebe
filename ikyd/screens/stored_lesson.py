"""This module shows a lesson whose moves are stored, and whose pace the teacher can set."""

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
from ikyd.screens.shelves import strand_of
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.setup import LessonSetup


class StoredLessonScreen(Screen):
    """This screen finds a student's stored work on a lesson, and shows it in a LessonScreen.

    `current` returns the lesson as its file has it at that moment, or None if the file has gone.
    """

    def __init__(
        self, session: Session, name: str, current: Callable[[], LessonSetup | None], display: DisplayOptions
    ) -> None:
        super().__init__(display)
        self._session = session
        self._name = name
        self._current = current
        lesson = current() or session.as_set(name)
        work = session.work_on(lesson) if lesson else session.latest(name)
        if work is None:
            raise IkydError(_("That lesson’s file is gone, or has a mistake. Ask your teacher."))
        if display.may_project and session.student.activity == PROJECTED + name:
            display.whole_class = True
        self._take_up(work)
        self._renew()

    def _take_up(self, work: Work) -> None:
        self._screen = LessonScreen(LESSON.resume(self._session.works, work), self.display)
        self._work = work
        self.title = self._screen.title
        self.show(self._screen)

    def _renew(self) -> None:
        """Changes to the latest edit of the lesson, if the student has no work to lose."""
        if not self._screen.is_untouched:
            return
        if lesson := self._current():
            with suppress(IkydError):  # The old lesson will do, and the next move will say what is wrong.
                work = self._session.work_on(lesson, afresh=True)
                if work != self._work:
                    self._take_up(work)

    def enter(self, *, whole_class: bool) -> None:
        self._screen.enter(whole_class=whole_class)
        self._renew()

    def retake(self) -> None:
        """Starts a finished puzzle again, as its code gives it today, and makes it the latest work."""
        self._screen.start_again_if_finished()
        self.enter(whole_class=self.display.whole_class)
        self._screen.note_visit()

    def refresh(self) -> bool:
        plan = self._session.plan
        work = self._session.latest(self._name) or self._work
        is_new_work = work != self._work
        if is_new_work:
            self._take_up(work)
        has_new_moves = super().refresh()
        is_set = plan.lesson == self._name
        has_new_pace = self._screen.pace(is_set, plan.step if is_set else None)
        return is_new_work or has_new_moves or has_new_pace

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
    """Returns a lesson's entry in the list of activities."""
    return ActivitySpec(
        key=name,
        title=cover.title,
        picture=cover.picture,
        idea=cover.idea,
        facts=_("{n} minutes").format(n=cover.minutes) if cover.minutes else "",
        open=partial(open_lesson, name),
        verb="" if cover.lab_only else _("Start"),
        ages=cover.ages,
        strand=strand_of(cover),
    )
