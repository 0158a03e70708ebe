"""A lesson whose moves are stored, and whose pace the teacher can set."""

from collections.abc import Callable

from ikyd.classroom.desk import Desk
from ikyd.classroom.store import damaged
from ikyd.classroom.works import Work, reading_back
from ikyd.logic.errors import IkydError
from ikyd.teaching.lesson import Lesson
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.screen import Manner, Page


class KeptLesson:
    """`current` gives the lesson as its file is now, or None if the file has gone."""

    def __init__(self, desk: Desk, name: str, current: Callable[[], Lesson | None], manner: Manner) -> None:
        self._desk, self._name, self._current, self._manner = desk, name, current, manner
        lesson = current()
        work = desk.work_on(lesson) if lesson else desk.latest(name)
        if work is None:
            raise damaged()
        self._take_up(work)
        self._renew()

    def _take_up(self, work: Work) -> None:
        screen = LessonScreen(self._desk.works.lesson(work), self._manner)
        with reading_back():
            screen.follow(self._desk.works.log(work))
        self._work, self._screen, self.title = work, screen, screen.title

    def _renew(self) -> None:
        """With nothing to lose, the student gets the lesson as it has been edited since."""
        if self._screen.is_untouched and (lesson := self._current()):
            try:
                work = self._desk.work_on(lesson, afresh=True)
            except IkydError:
                return  # The old one will do, and the next move will say what is wrong.
            if work != self._work:
                self._take_up(work)

    def enter(self, *, whole_class: bool) -> None:
        self._screen.enter(whole_class=whole_class)
        self._renew()

    def refresh(self) -> bool:
        plan, work = self._desk.plan, self._desk.latest(self._name)
        if is_new := work is not None and work != self._work:
            self._take_up(work or self._work)
        is_set = plan.lesson == self._name
        return any(
            [is_new, self._screen.catch_up(), self._screen.pace(is_set, plan.step if is_set else None)]
        )

    def page(self) -> Page:
        inner = self._screen.page()
        return inner._replace(turn=f"{self._work.id}/{inner.turn}")

    def act(self, do: str, value: str) -> None:
        self._screen.act(do, value)
        if do == "start-again":
            self._renew()
