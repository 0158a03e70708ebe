"""Endless practice gives a fresh puzzle at the student's level, or the puzzle that a code stands for."""

from dataclasses import replace

from ikyd.classroom.places import BROWSING
from ikyd.classroom.practice_levels import LevelHistory, level_histories
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.screen import Screen
from ikyd.screens.stored_lesson import StoredLessonScreen, open_lesson
from ikyd.teaching.answers.builder import RuleBuilder
from ikyd.teaching.chips.rule_chips import chip_rows
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.puzzles.practice import (
    LOGIC_KINDS,
    PUZZLE_KINDS,
    SET_DECKS,
    code_of,
    fresh_code,
    is_fair,
    kind_and_level,
    tidy_code,
)

_LOGIC_SHELF = "logic"
_FIRST_IN_LOGIC = next(iter(LOGIC_KINDS))


def _level_news(history: LevelHistory, kind: str) -> Feedback:
    """Returns what the student's level is, and why if their latest result changed it."""
    level = history.level
    if history.results:
        code = history.results[-1].code
        if level > history.levels[-2]:
            text = _("You solved puzzle {code} on your first try, so your level went up to {n}.")
            return found("practice-level-up", text, code=code, n=level)
        if level < history.levels[-2]:
            text = _("Puzzle {code} was tricky, so your level went down to {n}.")
            return found("practice-level-down", text, code=code, n=level)
    if level == len(PUZZLE_KINDS[kind].levels):
        return found("practice-level-top", _("Your level is {n}. That is the top!"), n=level)
    if kind in LOGIC_KINDS:
        text = _("Your level is {n}. To go up, get all of a new level {n} puzzle right on your first try.")
    else:
        text = _("Your level is {n}. To go up, solve a new level {n} puzzle on your first try, with no help.")
    return found("practice-level", text, n=level)


class PracticeScreen(Screen):
    title = _("Endless practice")
    template = "practice"
    child_actions = ("home",)

    def __init__(self, context: Context) -> None:
        super().__init__(context.display)
        self._context = context
        # The kind and level on offer. The student may choose a level that is not their own.
        self._kind = ""
        self._level = 1
        self._histories: dict[str, LevelHistory] = {}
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

    @property
    def is_logic(self) -> bool:
        return self._kind in LOGIC_KINDS

    def _follow_last_puzzle(self) -> str:
        """Offers the last puzzle's kind, at the student's level. Returns its code if it is unfinished."""
        session = self._context.session
        self._histories = level_histories(session)
        last = session.attempts.last_practice(session.student.id)
        code = last.work.activity.removeprefix(PRACTICE) if last else ""
        self._offer(kind_and_level(code)[0] if code else self._kind)
        return code if last and not last.is_at_the_end else ""

    def _offer(self, kind: str) -> None:
        self._kind = kind
        self._level = self._histories[kind].level

    def enter(self, *, whole_class: bool) -> None:
        """Reads the levels again, since a teacher may have set a puzzle in the meantime."""
        super().enter(whole_class=whole_class)
        session = self._context.session
        self._histories = level_histories(session)
        # Whoever comes from the home page's shelf of logic wants that, whatever they last practiced.
        if session.student.activity == BROWSING + _LOGIC_SHELF and self._kind not in LOGIC_KINDS:
            self._kind, self._builder, self._code = _FIRST_IN_LOGIC, None, ""
            self.show(None)
        self._offer(self._kind)

    def _open(self, code: str) -> StoredLessonScreen:
        display = replace(self.display, home=_("More puzzles"), home_at_the_end="")
        screen = open_lesson(PRACTICE + code, self._context._replace(display=display))
        self._kind = kind_and_level(code)[0]
        self.show(screen)
        return screen

    def names(self) -> dict[str, object]:
        # Logic's kinds are offered apart from the rest, so that a young child doesn't meet them by chance.
        is_logic = self.is_logic
        return {
            "kinds": {key: kind for key, kind in PUZZLE_KINDS.items() if (key in LOGIC_KINDS) == is_logic},
            "is_logic": is_logic,
            "kind": self._kind,
            "level": self._level,
            "news": _level_news(self._histories[self._kind], self._kind),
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
            self._offer(value)

    def on_other_kinds(self, _value: str) -> None:
        """Turns to the puzzles in logic, or back from them."""
        self._offer("" if self._kind in LOGIC_KINDS else _FIRST_IN_LOGIC)
        self.new_turn()

    def on_type(self, value: str) -> None:
        self._typed = value[:20]

    def on_fresh(self, _value: str) -> None:
        """Opens a puzzle that is new to the student, since only a first answer can change their level."""
        answered = {result.code for result in self._histories[self._kind].results}
        codes = [fresh_code(f"{self._kind}{self._level}") for _draw in range(10)]
        self._open(min(codes, key=lambda code: code in answered))

    def on_coded(self, _value: str) -> None:
        """Opens the puzzle whose code the student has typed."""
        self._open(tidy_code(self._typed)).retake()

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
    also_on=_LOGIC_SHELF,
)
