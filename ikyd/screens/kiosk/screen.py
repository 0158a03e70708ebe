"""A kiosk runs unattended. It invites a visitor to a short puzzle with a fresh secret, and keeps nothing."""

from typing import cast

from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.files.paths import lesson_files
from ikyd.screens.activity import Exhibit
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.registry import ACTIVITIES
from ikyd.screens.screen import Confirm, DisplayOptions, Screen
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import load_lesson
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.fresh import fresh_puzzle
from ikyd.teaching.puzzles.practice import LOGIC_KINDS, PUZZLE_KINDS, STARTS, fresh_code
from ikyd.teaching.puzzles.practice import puzzle as puzzle_for_code

IDLE_SECONDS = 90
WARNING_SECONDS = 20
_NEXT = _("Next person")


def exhibit(name: str, library: Library) -> Exhibit:
    """Returns the exhibit that a name stands for.

    The name is the last part of an activity's key, or a kind and level of practice puzzle, or a lesson.
    """
    builders = {
        key.partition("/")[2]: activity.exhibit for key, activity in ACTIVITIES.items() if activity.exhibit
    }
    if name in builders:
        return builders[name](library)
    code_start = name.upper()
    if code_start in STARTS and code_start[0].isalpha():
        return _practice_exhibit(code_start, library)
    lessons = lesson_files(library.data)
    if name not in lessons and not name.casefold().endswith(".toml"):
        cause = _("There is no game or lesson called {name}.").format(name=quoted(name))
        raise IkydError(f"{cause} {hint(name, [*builders, *lessons])}")
    return _lesson_exhibit(name, library)


def _practice_exhibit(code_start: str, library: Library) -> Exhibit:
    """Returns an exhibit of fresh practice puzzles, whose codes begin with this kind and level."""

    def begin(dice: Dice, display: DisplayOptions) -> Screen:
        puzzle = puzzle_for_code(fresh_code(code_start, dice), library.built_in)
        return LessonScreen(Running(puzzle), display)

    kind = code_start[0]
    cards = () if kind in LOGIC_KINDS else library.built_in("monsters").cards
    return Exhibit(PUZZLE_KINDS[kind].title, cards, begin, is_deduction=True, has_new_secrets=kind in "WK")


def _lesson_exhibit(name: str, library: Library) -> Exhibit:
    """Returns an exhibit of fresh puzzles that are like a lesson's."""
    lesson = load_lesson(name, library.data)

    def begin(dice: Dice, display: DisplayOptions) -> Screen:
        return LessonScreen(Running(fresh_puzzle(lesson, dice)), display)

    form = cast(LessonForm, lesson.source)
    if form.argument:  # Cartoon cards would promise a children's game.
        return Exhibit(lesson.title, (), begin, is_deduction=True, has_new_secrets=False)
    inviting_deck = lesson.deck if form.needs_a_deck else library.built_in("monsters")
    return Exhibit(lesson.title, inviting_deck.cards, begin, form.is_deduction, bool(lesson.puzzle.secrets))


class KioskScreen(Screen):
    template = "kiosk"
    child_actions = ("home", "idle")
    wraps_child = True

    def __init__(self, shown: Exhibit) -> None:
        super().__init__()
        self.title = shown.title
        self._exhibit = shown
        self.focus = "go"

    def names(self) -> dict[str, object]:
        return {"exhibit": self._exhibit, "idle": IDLE_SECONDS, "warning": WARNING_SECONDS}

    def on_begin(self, _value: str) -> None:
        display = DisplayOptions(home=_NEXT, may_project=False, has_lobby=False)
        self.show(self._exhibit.begin(Dice(None), display))

    def on_home(self, _value: str = "") -> None:
        self.show(None, "go")

    def on_idle(self, _value: str) -> Confirm:
        text = _("In {n} seconds, this starts again for the next person.").format(n=WARNING_SECONDS)
        return Confirm(_("Are you still there?"), text, _NEXT, self.on_home, _("I’m still here"))
