"""Endless practice gives a fresh puzzle at the student's level, or the puzzle that a code stands for."""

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
    PUZZLE_KINDS,
    SET,
    SET_DECKS,
    code_of,
    fresh_code,
    is_fair,
    kind_and_level,
    tidy_code,
)


class PracticeScreen(Screen):
    title = _("Endless practice")
    template = "practice"
    child_actions = ("home",)

    def __init__(self, context: Context) -> None:
        super().__init__(context.display)
        self._context = context
        self._kind = ""
        self._level = 1
        # The code that the student is typing in.
        self._typed = ""
        # The rule that the student is building for a classmate, and then the code of that puzzle.
        self._builder: RuleBuilder | None = None
        self._code = ""
        unfinished = self._follow_last_puzzle()
        if unfinished:
            self._open(unfinished)

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._builder

    def _follow_last_puzzle(self) -> str:
        """Sets the kind and level from the student's last puzzle. Returns its code if it is unfinished."""
        last = self._context.session.attempts.last_practice(self._context.session.student.id)
        if not last:
            self._level = self._first_level()
            return ""
        code = last.work.activity.removeprefix(PRACTICE)
        marks = {answer.mark for answer in last.answered.values()}
        self._kind, level = kind_and_level(code)
        levels = PUZZLE_KINDS[self._kind].levels
        if level not in levels:
            level = self._level
        if not last.is_at_the_end:
            self._level = level
            return code
        if code[0] != SET:  # A classmate's puzzle says nothing of the student's level.
            if marks == {"right"}:
                level += 1
            elif "wrong" in marks:
                level -= 1
        self._level = min(max(level, 1), len(levels))
        return ""

    def _first_level(self) -> int:
        """Returns the level for a first puzzle, from the ages that the student's finished lessons are for."""
        session = self._context.session
        youngest_ages = [
            attempt.lesson.ages[0]
            for attempt in session.attempts.of_student(session.student.id)
            if attempt.has_finished and attempt.lesson.ages
        ]
        if not youngest_ages:
            return 1
        return 2 if max(youngest_ages) <= 10 else 3

    def _open(self, code: str) -> None:
        display = replace(self.display, home=_("More puzzles"), home_at_the_end="")
        self.show(open_lesson(PRACTICE + code, self._context._replace(display=display)))

    def names(self) -> dict[str, object]:
        return {
            "kinds": PUZZLE_KINDS,
            "kind": self._kind,
            "level": self._level,
            "typed": self._typed,
            "builder": self._builder,
            "code": self._code,
            "decks": SET_DECKS,
        }

    def on_home(self, _value: str) -> None:
        self._follow_last_puzzle()
        self._typed = ""
        self.show(None)

    def on_level(self, value: str) -> None:
        if value in map(str, PUZZLE_KINDS[self._kind].levels):
            self._level = int(value)

    def on_kind(self, value: str) -> None:
        if value in PUZZLE_KINDS and value != self._kind:
            self._kind = value
            self._level = 1

    def on_type(self, value: str) -> None:
        self._typed = value[:20]

    def on_fresh(self, _value: str) -> None:
        self._open(fresh_code(f"{self._kind}{self._level}"))

    def on_coded(self, _value: str) -> None:
        """Opens the puzzle whose code the student has typed."""
        self._open(tidy_code(self._typed))
        opened = self.innermost
        if isinstance(opened, LessonScreen):
            opened.enter(whole_class=self.display.whole_class)
            opened.note_visit()

    def on_set(self, name: str) -> None:
        """Begins to build a classmate's puzzle on this deck. With any other name, it stops building."""
        deck = self._context.library.built_in(name) if name in SET_DECKS else None
        self._builder = RuleBuilder(deck, chip_rows(deck)) if deck else None
        self._code = ""
        self.new_turn()

    def on_get_code(self, _value: str) -> None:
        if self._builder is None or not is_fair(self._builder.rule):
            raise IllegalMove(_("Some cards must fit your rule, and some must not."))
        self._code = code_of(self._builder.deck, self._builder.chips, self._builder.joint)
        self._builder = None
        self.new_turn()


ENDLESS_PRACTICE = ActivitySpec(
    key="tool/practice",
    title=PracticeScreen.title,
    picture="🎲",
    idea=_("A fresh puzzle at your level, every time."),
    facts=_("Any age"),
    open=PracticeScreen,
)
