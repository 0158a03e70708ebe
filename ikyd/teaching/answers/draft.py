"""What a student has tapped or typed but not committed to. It is no part of the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.teaching.scenes.moves import Answer, Choices, Move, Try
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView


class Draft:
    """The base of the answer types, which serves a step that asks nothing. Its `on_…` methods are actions."""

    macro: ClassVar[str] = "tell"
    # Whether its answer is built up by testing cards, is Markdown, and leaves room for these two.
    takes_tests: ClassVar[bool] = False
    is_prose: ClassVar[bool] = False
    shows_clues: ClassVar[bool] = True
    shows_chart: ClassVar[bool] = True
    # What a tap on a rule in the panel does.
    tap = ""
    # The numbers of the clues that a hint points at.
    hinted_clues: tuple[int, ...] = ()
    pick_action: ClassVar[str] = "pick"

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        self.view, self.play = view, play
        self.picks: set[str] = set()
        self.typed = ""

    @property
    def parts(self) -> Sequence[object]:
        """Whatever has its handlers."""
        return (self,)

    @property
    def news(self) -> str:
        """What came of the last move that added to its answer."""
        return _("Clue {n}: {clue}.").format(n=len(self.view.clues), clue=self.view.clues[-1])

    def restore(self, earlier: Choices) -> None:
        """Takes up the answer that was given before Back."""
        self.picks = set(earlier) & self.pickable

    @property
    def pickable(self) -> set[str]:
        return set()

    @property
    def choices(self) -> Choices:
        return tuple(sorted(self.picks))

    @property
    def presses(self) -> Presses:
        """What would make it again from a blank one."""
        return [
            *((self.pick_action, one) for one in sorted(self.picks)),
            *[("type", self.typed)] * bool(self.typed),
        ]

    @property
    def unsent(self) -> Choices:
        """What to hand in if the teacher moves the class on."""
        return ()

    @staticmethod
    def move_for(choice: str) -> Move:
        """If it `takes_tests`, the move that adds this to the answer."""
        return Try(choice)

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(_("Give your answer first."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        """Adds the place to answer, and may reword the key."""
