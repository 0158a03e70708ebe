"""Endless practice: a fresh puzzle at the student's level, or the one that a code stands for."""

from dataclasses import replace

from ikyd.classroom.attempts import Attempts
from ikyd.classroom.desk import Desk
from ikyd.drawing.pages import page
from ikyd.files.practice import LEVELS, PRACTICE, fresh_code, tidy_code
from ikyd.files.shelf import Shelf
from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _
from ikyd.widgets.kept_lesson import KeptLesson
from ikyd.widgets.screen import Manner, Page

PRACTICE_KEY = "tool/practice"


class PracticeScreen:
    title = _("Endless practice")
    picture = "🎲"
    idea = _("A fresh puzzle at your level, every time.")

    def __init__(self, desk: Desk, shelf: Shelf, attempts: Attempts, manner: Manner) -> None:
        self._desk, self._shelf, self._attempts, self._manner = desk, shelf, attempts, manner
        self._puzzle: KeptLesson | None = None
        self._typed = self._notice = ""
        self._level, unfinished = self._standing()
        if unfinished:
            self._open(unfinished)

    def _standing(self) -> tuple[int, str]:
        """The level that suits the student, and the code of a puzzle that they are in the middle of."""
        mine = ("student_id = ? AND activity LIKE 'practice/%'", self._desk.student.id)
        condition = f"id = (SELECT max(id) FROM works WHERE {mine[0]})"
        for last in self._attempts.where(condition, mine[1]):
            code, marks = (
                last.work.activity.removeprefix(PRACTICE),
                [one.mark for one in last.answered.values()],
            )
            if not last.has_finished:
                return int(code[0]), code
            # Up after a puzzle with no miss in it, and down after one with two.
            change = 1 if marks and "wrong" not in marks else -1 if marks.count("wrong") > 1 else 0
            return min(max(int(code[0]) + change, 1), len(LEVELS)), ""
        ages = [
            one.lesson.ages[0]
            for one in self._attempts.where("student_id = ?", mine[1])
            if one.has_finished and one.lesson.ages
        ]
        return 1 if not ages else 2 if max(ages) <= 10 else 3, ""

    def _open(self, code: str) -> None:
        manner = replace(self._manner, home=_("More puzzles"))
        self._puzzle = KeptLesson(
            self._desk, PRACTICE + code, lambda: self._shelf.lesson(PRACTICE + code), manner
        )

    def enter(self, *, whole_class: bool) -> None:
        self._manner = replace(self._manner, whole_class=whole_class)

    @property
    def is_in_a_puzzle(self) -> bool:
        return self._puzzle is not None

    def refresh(self) -> bool:
        return bool(self._puzzle and self._puzzle.refresh())

    def page(self) -> Page:
        if self._puzzle:
            return self._puzzle.page()
        html = page(
            "practice",
            title=self.title,
            levels=LEVELS,
            level=self._level,
            typed=self._typed,
            notice=self._notice,
        )
        return Page(html, "practice", announcement=self._notice)

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        try:
            if self._puzzle and do == "home":
                self._puzzle, self._typed, self._level = None, "", self._standing()[0]
            elif self._puzzle:
                self._puzzle.act(do, value)
            elif do == "level" and value in map(str, LEVELS):
                self._level = int(value)
            elif do == "type":
                self._typed = value[:20]
            elif do in ("fresh", "coded"):
                self._open(fresh_code(self._level) if do == "fresh" else tidy_code(self._typed))
        except IkydError as error:
            self._notice = str(error)
