"""A draft is what a student has tapped or typed but not committed to. It is no part of the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _
from ikyd.teaching.scenes.moves import Answer, Choices, Move, Try
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView


class Draft:
    """Each answer type is a subclass of this, which itself serves a step that asks nothing.

    A draft's `on_…` methods are actions of the screen.
    """

    # The macro that draws it, and the template in answers/ that has that macro.
    macro: ClassVar[str] = "tell"
    template: ClassVar[str] = "simple"
    # Whether its answer is built up by testing cards.
    takes_tests: ClassVar[bool] = False
    # Whether its answer is prose, in Markdown.
    is_prose: ClassVar[bool] = False
    # Whether it leaves room on the screen for the clues, and for the chart.
    shows_clues: ClassVar[bool] = True
    shows_chart: ClassVar[bool] = True
    # Whether it stays on show, and stays stored, once the answer is given. If so, these actions still serve.
    outlasts_answer: ClassVar[bool] = False
    actions_after_answer: ClassVar[tuple[str, ...]] = ()
    # What a tap on a rule in the panel does.
    tap = ""
    # The action that adds to `picks`.
    pick_action: ClassVar[str] = "pick"

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        self.view = view
        self.play = play
        self.picks: set[str] = set()
        self.typed = ""
        # What a screen reader is to say of the latest press.
        self.announcement = ""

    @property
    def parts(self) -> Sequence[object]:
        """Returns the objects whose `on_…` methods are the draft's actions."""
        return (self,)

    @property
    def hinted_clues(self) -> tuple[int, ...]:
        """Returns the numbers of the clues that a hint, or the outcome, points at."""
        return ()

    @property
    def news(self) -> Feedback:
        """Returns a sentence on what came of the last move that added to the answer."""
        return found("clue-heard", _("Clue {n}: {clue}."), n=len(self.view.clues), clue=self.view.clues[-1])

    @property
    def afterword(self) -> Feedback:
        """Returns what to add to the outcome, about any work that is in the draft but not in the answer."""
        return NOTHING

    def restore(self, earlier: Choices) -> None:
        """Takes up the answer that was given before Back."""
        self.picks = set(earlier) & self.pickable

    def up_to_date(self, saved: Presses) -> Presses:
        """Returns the presses to repeat in place of saved ones, which an earlier release may have stored."""
        return saved

    @property
    def pickable(self) -> set[str]:
        """Returns the values that may be among the `picks`."""
        return set()

    @property
    def choices(self) -> Choices:
        """Returns the answer as it stands, in the form that the log stores."""
        return tuple(sorted(self.picks))

    @property
    def presses(self) -> Presses:
        """Returns the presses that would make this draft again from a blank one."""
        presses = [(self.pick_action, pick) for pick in sorted(self.picks)]
        if self.typed:
            presses.append(("type", self.typed))
        return presses

    @property
    def unsent(self) -> Choices:
        """Returns what to hand in if the teacher moves the class on."""
        return ()

    @staticmethod
    def move_for(choice: str) -> Move:
        """Returns the move that adds this choice to the answer, for a type that `takes_tests`."""
        return Try(choice)

    def answer(self, *, may_reveal: bool) -> Answer:
        """Returns the move that commits to the draft. If `may_reveal`, an empty draft asks for the reveal."""
        if not (self.choices or may_reveal):
            raise IllegalMove(_("Give your answer first."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        """Adds the place to answer, and may reword the key."""
