"""What a student may know of a lesson just now. The secret is in a view only once it is revealed."""

from dataclasses import dataclass

from ikyd.inference.deduction.lineup import Lineup
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import Panel, PanelMode
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Inquiry
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question


@dataclass(frozen=True)
class Solved:
    """A finished puzzle."""

    secret: Rule
    text: str
    card: Card | None = None


@dataclass(frozen=True)
class LessonSummary:
    puzzles: tuple[Solved, ...]
    # Each task's step number, name and first mark.
    marks: tuple[tuple[int, str, Mark], ...]
    score: str
    takeaway: str
    headline: str


@dataclass(frozen=True)
class LessonView:
    title: str
    deck: Deck
    young: bool
    at: int
    steps: int
    clues: tuple[Clue, ...]
    # Clues after this many are new in this step.
    old_clues: int
    order_matters: bool
    # The hypotheses as the panel has them.
    judged: Hypotheses
    panel: Panel
    # At the summary it is blank.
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
    acts: Choices
    asking: bool
    # Where the secret is a card: what the panel has, how that is drawn, and every statement so far.
    suspects: Suspects | None = None
    lineup: Lineup | None = None
    told: tuple[Statement, ...] = ()
