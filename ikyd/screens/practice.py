"""Endless practice: a fresh puzzle at the student's level, or the one that a code stands for."""

from dataclasses import replace

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.screen import Screen
from ikyd.screens.stored_lesson import open_lesson
from ikyd.teaching.answers.builder import RuleBuilder
from ikyd.teaching.chips.rule_chips import chip_rows
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.puzzles.practice import (
    KINDS,
    SET,
    SET_DECKS,
    code_of,
    fresh_code,
    is_fair,
    kind_and_level,
    tidy_code,
)


class PracticeScreen(Screen):
    title, template, child_actions = _("Endless practice"), "practice", ("home",)

    def __init__(self, context: Context) -> None:
        super().__init__(context.display)
        self._context, self._typed = context, ""
        self._kind, self._level, self._code = "", 1, ""
        self._builder: RuleBuilder | None = None
        self._level, unfinished = self._standing()
        if unfinished:
            self._open(unfinished)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._builder

    def _standing(self) -> tuple[int, str]:
        """The student's level in their last kind of puzzle, and the code of any unfinished one."""
        attempts, student = self._context.session.attempts, self._context.session.student.id
        if last := attempts.last_practice(student):
            code, marks = (
                last.work.activity.removeprefix(PRACTICE),
                {one.mark for one in last.answered.values()},
            )
            self._kind, level = kind_and_level(code)
            levels = KINDS[self._kind].levels
            level = level if level in levels else self._level
            if not last.is_at_the_end:
                return level, code
            if code[0] != SET:  # A classmate's puzzle says nothing of the student's level.
                if marks == {"right"}:
                    level += 1
                elif "wrong" in marks:
                    level -= 1
            return min(max(level, 1), len(levels)), ""
        ages = [
            one.lesson.ages[0] for one in attempts.of_student(student) if one.has_finished and one.lesson.ages
        ]
        return 1 if not ages else 2 if max(ages) <= 10 else 3, ""

    def _open(self, code: str) -> None:
        display = replace(self.display, home=_("More puzzles"), home_at_the_end="")
        self.show(open_lesson(PRACTICE + code, self._context._replace(display=display)))

    def names(self) -> dict[str, object]:
        return {
            "kinds": KINDS,
            "kind": self._kind,
            "level": self._level,
            "typed": self._typed,
            "builder": self._builder,
            "code": self._code,
            "decks": SET_DECKS,
        }

    def on_home(self, _value: str) -> None:
        self._typed, self._level = "", self._standing()[0]
        self.show(None)

    def on_level(self, value: str) -> None:
        self._level = int(value) if value in map(str, KINDS[self._kind].levels) else self._level

    def on_kind(self, value: str) -> None:
        if value in KINDS and value != self._kind:
            self._kind, self._level = value, 1

    def on_type(self, value: str) -> None:
        self._typed = value[:20]

    def on_fresh(self, _value: str) -> None:
        self._open(fresh_code(f"{self._kind}{self._level}"))

    def on_coded(self, _value: str) -> None:
        self._open(tidy_code(self._typed))
        if isinstance(opened := self.innermost, LessonScreen):
            opened.enter(whole_class=self.display.whole_class)
            opened.note_visit()

    def on_set(self, name: str) -> None:
        """Begins a puzzle for a classmate on this deck, or with none, leaves it."""
        deck = self._context.library.built_in(name) if name in SET_DECKS else None
        self._builder, self._code = RuleBuilder(deck, chip_rows(deck)) if deck else None, ""
        self.new_turn()

    def on_get_code(self, _value: str) -> None:
        if self._builder is None or not is_fair(self._builder.rule):
            raise IllegalMove(_("Some cards must fit your rule, and some must not."))
        self._code, self._builder = (
            code_of(self._builder.deck, self._builder.chips, self._builder.joint),
            None,
        )
        self.new_turn()


_IDEA = _("A fresh puzzle at your level, every time.")
ENDLESS_PRACTICE = ActivitySpec(
    "tool/practice", PracticeScreen.title, "🎲", _IDEA, _("Any age"), PracticeScreen
)
