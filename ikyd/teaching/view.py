"""A view is what a student may know of a lesson just now. It holds the secret only once that is revealed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ikyd.common.feedback import Feedback
from ikyd.inference.panel import Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Inquiry
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question
from ikyd.teaching.scenes.scene import Solved


@dataclass(frozen=True)
class LessonSummary:
    """The summary is shown after a lesson's last step."""

    puzzles: tuple[Solved, ...]
    # Each task's step number, name and first mark, and any note that goes in place of the mark's usual word.
    marks: tuple[tuple[int, str, Mark, str], ...]
    score: Feedback
    takeaway: str
    headline: Feedback


@dataclass(frozen=True)
class LessonView:
    title: str
    deck: Deck
    young: bool
    at: int
    steps: int
    # What remains after every clue on the table.
    known: Remaining
    # Clues after this many are new in this step.
    old_clues: int
    # What remains as the panel has it.
    judged: Remaining
    panel: Panel
    # The question is blank at the summary.
    question: Question
    outcome: Outcome | None
    talk: str
    summary: LessonSummary | None
    # A step that only sorts cards by rules that are on show has nothing to do with the secret.
    has_panel: bool
    # When it is not "list", the panel holds no rule of ours.
    panel_mode: PanelMode
    # What the student has done so far, in a step where the list is their own.
    inquiry: Inquiry | None
    # The step's latest answer, or as much of one as has been played.
    acts: Choices
    # Whether the step is waiting for an answer.
    asking: bool
    # Where a rule is asked for, those whose names have been on show so far, with the latest first.
    named_rules: Sequence[Rule] = ()

    @property
    def clues(self) -> Sequence[Any]:
        """Returns every clue on the table. They are of the kind that the step's scene has."""
        return self.known.clues

    @property
    def is_lagging(self) -> bool:
        """Says whether the panel has yet to take in some clue."""
        return len(self.judged.clues) < len(self.known.clues)
