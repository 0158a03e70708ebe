"""Endless practice: a fresh puzzle at the student's level, or the one that a code stands for."""

from dataclasses import replace

from ikyd.common.translation import _
from ikyd.files.practice import LEVELS, PRACTICE, fresh_code, tidy_code
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.screen import Screen
from ikyd.screens.stored_lesson import open_lesson


class PracticeScreen(Screen):
    title, template, child_actions = _("Endless practice"), "practice", ("home",)

    def __init__(self, context: Context) -> None:
        super().__init__(context.display)
        self._context, self._typed = context, ""
        self._level, unfinished = self._standing()
        if unfinished:
            self._open(unfinished)

    def _standing(self) -> tuple[int, str]:
        """The level that suits the student, and the code of a puzzle that they are in the middle of."""
        attempts, student = self._context.session.attempts, self._context.session.student.id
        if last := attempts.last_practice(student):
            code = last.work.activity.removeprefix(PRACTICE)
            marks = [one.mark for one in last.answered.values()]
            if not last.has_finished:
                return int(code[0]), code
            # Up after a puzzle with no miss in it, and down after one with two.
            change = 1 if marks and "wrong" not in marks else -1 if marks.count("wrong") > 1 else 0
            return min(max(int(code[0]) + change, 1), len(LEVELS)), ""
        ages = [
            one.lesson.ages[0] for one in attempts.of_student(student) if one.has_finished and one.lesson.ages
        ]
        return 1 if not ages else 2 if max(ages) <= 10 else 3, ""

    def _open(self, code: str) -> None:
        display = replace(self.display, home=_("More puzzles"))
        self.show(open_lesson(PRACTICE + code, self._context._replace(display=display)))

    def names(self) -> dict[str, object]:
        return {"levels": LEVELS, "level": self._level, "typed": self._typed}

    def on_home(self, _value: str) -> None:
        self._typed, self._level = "", self._standing()[0]
        self.show(None)

    def on_level(self, value: str) -> None:
        self._level = int(value) if value in map(str, LEVELS) else self._level

    def on_type(self, value: str) -> None:
        self._typed = value[:20]

    def on_fresh(self, _value: str) -> None:
        self._open(fresh_code(self._level))

    def on_coded(self, _value: str) -> None:
        self._open(tidy_code(self._typed))


_IDEA = _("A fresh puzzle at your level, every time.")
ENDLESS_PRACTICE = ActivitySpec(
    "tool/practice", PracticeScreen.title, "🎲", _IDEA, _("Any age"), PracticeScreen
)
