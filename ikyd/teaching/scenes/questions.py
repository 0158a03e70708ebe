"""A step gives these to the screen and to paper: its question, and the outcome of an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from ikyd.common.bitsets import members
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import MANY
from ikyd.inference.panel import Note
from ikyd.inference.remaining import AnyClue, Remaining
from ikyd.rules.cards import Card, Photo
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.rule_chips import ChipRow
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Figure, Why
from ikyd.teaching.scenes.scene import AnyScene

# "shown" is a reveal that the teacher asked for with no answer given. "written" is for the teacher to read.
Mark = Literal["right", "partly", "wrong", "shown", "written"]
SCORED: tuple[Mark, ...] = ("right", "partly", "wrong")


@dataclass(frozen=True)
class Question:
    """A question is all that a step shows before it is answered."""

    prompt: str
    help: str = ""
    cards: tuple[Card, ...] = ()
    picture: str = ""
    # The Keeper's verdict on the cards, if they are a clue.
    fits: bool | None = None
    # Each option's name and its wording.
    options: Mapping[str, str] = field(default_factory=dict)
    figure: Figure | None = None
    # The chips from which a rule can be built.
    rows: tuple[ChipRow, ...] = ()
    alt: str = ""
    # The statements that come with it, which the screen lists with the others.
    told: Sequence[AnyClue] = ()
    # The suspects to choose among, each of which is then drawn.
    among: int | None = None
    # In logic, these lines of Markdown state its argument or its new premises, in place of `told`.
    stated: tuple[str, ...] = ()

    @property
    def in_full(self) -> str:
        """Returns the prompt and the statements that come with it, for where no list of clues is shown."""
        return "\n".join([self.prompt.rstrip(), *(self.stated or map(clue_line, self.told))])


def clue_line(clue: AnyClue) -> str:
    return _("**Clue {n}:** {clue}").format(n=clue.number, clue=as_markdown(str(clue)))


@dataclass(frozen=True)
class Outcome:
    """An outcome is what a student learns on committing to an answer."""

    mark: Mark
    # What remains once the answer is in.
    after: Remaining
    headline: Feedback
    lines: tuple[Feedback, ...] = ()
    notes: Mapping[int, Note] = field(default_factory=dict)
    figure: Figure | None = None
    # The rules that the student was wrong about.
    misjudged: tuple[Rule, ...] = ()
    # What Back is called, where going back is the thing to do.
    retry: str = ""
    # This explains the rule at any place in the panel, for steps that let a student ask.
    explain: Callable[[int], Why] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Worked:
    """This holds a question on the best path through a lesson, and the scenes before and after its answer."""

    question: Question
    before: AnyScene
    after: AnyScene

    @property
    def new_clues(self) -> Sequence[Any]:
        """Returns the clues that the step added, which are of its scene's kind."""
        return tuple(self.after.remaining.clues[self.before.clue_count :])

    @property
    def fallen(self) -> list[Any]:
        """Returns the members that the step removed, where they can be listed."""
        return [member for member in self.before.remaining if self.after.remaining.why_not(member)]


# A namer gives a rule its letter on the worksheet.
Namer = Callable[[Rule], str]


@dataclass
class Printed:
    """This is a step on a worksheet. Its `key` is Markdown, and `step` in paper.typ knows its `parts`."""

    text: str
    # Groups of cards, each with the note that goes under it.
    cards: list[tuple[tuple[Card, ...], str]]
    parts: dict[str, object] = field(default_factory=dict)
    key: str = ""
    photo: Photo | None = None
    # These follow the key: a table whose first row is its header, and the steps that lead to the answer.
    key_table: list[list[str]] = field(default_factory=list)
    working: list[str] = field(default_factory=list)
    # The rings to draw on, and those that follow the key.
    diagram: TermDiagram | None = None
    key_diagram: TermDiagram | None = None
    # The rings of a counterexample, which come after those.
    key_world: TermDiagram | None = None


def with_verdict(cards: tuple[Card, ...], fits: bool | None) -> list[tuple[tuple[Card, ...], str]]:
    """Returns the cards as one group for a worksheet, with the Keeper's verdict, if any, as its note."""
    if not cards:
        return []
    if fits is None:
        return [(cards, "")]
    return [(cards, _("✓ fits") if fits else _("✗ does not fit"))]


def right_or_wrong(answer: object, key: object) -> Mark:
    """Returns the mark for an answer that can't be partly right. None stands for no answer."""
    if answer is None:
        return "shown"
    return "right" if answer == key else "wrong"


def mark_for_crossing_out(marked: int, fallen: int, standing: int | None = None) -> Mark:
    """Returns the mark for crossing out the bitset `marked`, when a clue removes `fallen` from `standing`.

    Whoever crosses out everything, or mostly what can stay, has hit the rest by luck.
    """
    if marked == fallen:
        return "right"
    caught = (marked & fallen).bit_count()
    spared = (marked & ~fallen).bit_count()
    return "partly" if caught and caught >= spared and marked != standing else "wrong"


def headed(mark: Mark, finding: Feedback) -> Feedback:
    """Returns a headline: the finding, after a word on the mark if the answer was right or wrong.

    "mark-right" claims that the student answered, and that the answer is the correct one. "mark-wrong" claims
    that they answered, and that it isn't. Only the step knows what was good in an answer that is partly
    right, so it says that itself.
    """
    if mark == "right":
        return together(found("mark-right", _("Right!")), finding)
    if mark == "wrong":
        return together(found("mark-wrong", _("Not quite.")), finding)
    return finding


def fallen_notes(before: Hypotheses, after: Hypotheses) -> dict[int, Note]:
    """Returns the note "Out" by the place of each rule that fell, for as many as the panel can show."""
    places = members(before.alive ^ after.alive)
    return dict.fromkeys(islice(places, MANY), Note("new", found("note-out", _("Out"))))
