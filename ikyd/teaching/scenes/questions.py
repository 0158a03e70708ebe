"""What a step gives to the screen and to paper: its question, and the outcome of an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from ikyd.common.bitsets import members
from ikyd.common.translation import _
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

    @property
    def in_full(self) -> str:
        """For where there is no list of clues."""
        return "\n".join([self.prompt.rstrip(), *map(clue_line, self.told)])


def clue_line(clue: AnyClue) -> str:
    return _("**Clue {n}:** {clue}").format(n=clue.number, clue=as_markdown(str(clue)))


@dataclass(frozen=True)
class Outcome:
    """What a student learns on committing to an answer."""

    mark: Mark
    # What remains once the answer is in.
    after: Remaining
    headline: str
    lines: tuple[str, ...] = ()
    notes: Mapping[int, Note] = field(default_factory=dict)
    figure: Figure | None = None
    # The rules that the student was wrong about.
    misjudged: tuple[Rule, ...] = ()
    # What Back is called, where going back is the thing to do.
    retry: str = ""
    # Explains the rule at any place in the panel, for steps that let a student ask.
    explain: Callable[[int], Why] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Worked:
    """A question on the best path through a lesson, with the scenes before and after its answer."""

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
        return [one for one in self.before.remaining if self.after.remaining.why_not(one)]


# Gives a rule its letter on the worksheet.
Namer = Callable[[Rule], str]


@dataclass
class Printed:
    """A step on a worksheet. `parts` are those that `step` in paper.typ knows, and the `key` is Markdown."""

    text: str
    # Groups of cards, each with the note that goes under it.
    cards: list[tuple[tuple[Card, ...], str]]
    parts: dict[str, object] = field(default_factory=dict)
    key: str = ""
    photo: Photo | None = None


def with_verdict(cards: tuple[Card, ...], fits: bool | None) -> list[tuple[tuple[Card, ...], str]]:
    return [(cards, "" if fits is None else _("✓ fits") if fits else _("✗ does not fit"))] if cards else []


def headed(mark: Mark, finding: str) -> str:
    opening = {"right": _("Right!"), "partly": _("A fair guess."), "wrong": _("Not quite.")}
    return f"{opening[mark]} {finding}" if mark in opening else finding


def fallen_notes(before: Hypotheses, after: Hypotheses) -> dict[int, Note]:
    """For as many as the panel can show."""
    return dict.fromkeys(islice(members(before.alive ^ after.alive), MANY), Note("new", _("Out")))
