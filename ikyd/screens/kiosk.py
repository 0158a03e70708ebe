"""An unattended screen: an invitation, a short puzzle with a fresh secret, and nothing kept afterward."""

from functools import partial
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
from ikyd.teaching.puzzles.practice import KINDS, STARTS, fresh_code
from ikyd.teaching.puzzles.practice import puzzle as coded

IDLE_SECONDS, WARNING_SECONDS = 90, 20
_NEXT = _("Next person")


def exhibit(name: str, library: Library) -> Exhibit:
    """An activity by the last part of its key, a kind and level of puzzle, or a puzzle like a lesson's."""
    known = {key.partition("/")[2]: one.exhibit for key, one in ACTIVITIES.items() if one.exhibit}
    if name in known:
        return known[name](library)
    if (start := name.upper()) in STARTS and start[0].isalpha():
        return Exhibit(
            KINDS[start[0]].title,
            library.built_in("monsters").cards,
            lambda dice, display: LessonScreen(
                Running(coded(fresh_code(start, dice), library.built_in)), display
            ),
            is_deduction=True,
        )
    if name not in (lessons := lesson_files(library.data)) and not name.casefold().endswith(".toml"):
        cause = _("There is no game or lesson called {name}.").format(name=quoted(name))
        raise IkydError(f"{cause} {hint(name, [*known, *lessons])}")
    lesson = load_lesson(name, library.data)
    title, cards, puzzle = (
        lesson.title,
        (library.built_in("monsters") if lesson.deck.worlds else lesson.deck).cards,
        partial(fresh_puzzle, lesson),
    )
    return Exhibit(
        title,
        cards,
        lambda dice, display: LessonScreen(Running(puzzle(dice)), display),
        cast(LessonForm, lesson.source).is_deduction,
    )


class KioskScreen(Screen):
    template, child_actions, wraps_child = "kiosk", ("home", "idle"), True

    def __init__(self, shown: Exhibit) -> None:
        super().__init__()
        self.title, self._exhibit, self.focus = shown.title, shown, "go"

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
