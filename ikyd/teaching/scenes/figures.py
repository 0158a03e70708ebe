"""A figure is what a step can show beside its words. Its `macro` in figures.html.j2 draws it."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.tex.typesetting import aloud
from ikyd.common.translation import _
from ikyd.games.rings.board import Board
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import says_of, why_it_says_of
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.grids.world import World
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.blanks import percent


class Figure:
    macro: ClassVar[str]
    # Whether the class's tally on the projector needs it.
    is_projected: ClassVar[bool] = False

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        """Returns what a screen reader hears of the figure and of the `lines` under it."""
        return lines

    def on_paper(self) -> dict[str, object]:
        """Returns the parts that the figure adds to its step on a worksheet."""
        return {}


@dataclass(frozen=True)
class Why(Figure):
    """This shows a rule's answer beside the Keeper's, and perhaps the `votes` of all the rules."""

    macro = "why"
    rule: Rule
    cards: tuple[Card, ...]
    says: bool | None
    keeper: bool | None
    text: Feedback
    votes: Split | None = None

    @classmethod
    def of_clue(cls, rule: Rule, clue: Clue) -> "Why":
        """Returns the figure that explains why a clue removes a rule, or lets it stay."""
        says = says_of(rule, clue)
        # Of a run that came back, the Keeper has said nothing about any one card.
        is_run = len(clue.cards) > 1
        if says is None:
            ending = found("why-silent-stays", _("So it stays."))
        elif is_run and says:
            ending = found("why-run-came-back", _("But the secret rule said no to the run."))
        elif is_run:
            ending = found("why-run-stays", _("So it says no to the run, as the secret rule did. It stays."))
        elif says == clue.fits:
            ending = found("why-agrees", _("So did the secret rule. It stays."))
        elif clue.fits:
            ending = found("why-keeper-said-yes", _("But the secret rule said yes."))
        else:
            ending = found("why-keeper-said-no", _("But the secret rule said no."))
        return cls(rule, clue.cards, says, clue.fits, together(why_it_says_of(rule, clue), ending))

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (self.text, *lines)


@dataclass(frozen=True)
class Splits(Figure):
    """This shows how the rules that are left vote on each of some cards."""

    macro = "splits"
    splits: tuple[Split, ...]
    chosen: Card | None = None


@dataclass(frozen=True)
class Reveal(Figure):
    """This shows the secret rule. The later steps of its puzzle take the secret as known."""

    macro = "reveal"
    secret: Rule

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*lines, str(self.secret))


@dataclass(frozen=True)
class Written(Figure):
    """This shows what the student wrote."""

    macro = "written"
    text: str


@dataclass(frozen=True)
class Rings(Figure):
    """This shows a board of rings, with the cards that have been placed in them."""

    macro = "rings"
    board: Board

    def on_paper(self) -> dict[str, object]:
        return {"rings": [label.name for label in self.board.labels]}


@dataclass(frozen=True)
class TwoWay(Figure):
    """This is a two-way table. Its boxes run: both, the rows' rule only, the columns' only, and neither."""

    macro = "two_way"
    is_projected = True
    rows: str
    columns: str
    counts: tuple[int, ...]
    marks: tuple[bool, ...]

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def marked_total(self) -> int:
        return sum(count for count, is_marked in zip(self.counts, self.marks, strict=True) if is_marked)

    def on_paper(self) -> dict[str, object]:
        negation = _("Not “{rule}”")
        both, rows_only, columns_only, neither = map(str, self.counts)
        table = [
            ["", self.columns, negation.format(rule=self.columns)],
            [self.rows, both, rows_only],
            [negation.format(rule=self.rows), columns_only, neither],
        ]
        return {"table": table}


class Chance(NamedTuple):
    """A chance holds a rule, how many cards the rule takes, and its probability."""

    rule: Rule
    size: int
    share: float
    percentage: str

    @classmethod
    def of(cls, rule: Rule, share: float, last: Card | None) -> "Chance":
        """Returns the rule's chance. As for its probability, its size counts each card that it may take."""
        return cls(rule, len(rule.deck) - rule.answers(last).no.bit_count(), share, percent(share))


@dataclass(frozen=True)
class Chances(Figure):
    """This shows how likely each of some rules is."""

    macro = "chances"
    chances: list[Chance]


class Missed(NamedTuple):
    """This holds a rule that the student never thought of, and a card that tells it from the secret."""

    rule: Rule
    card: Card
    sentence: Feedback


@dataclass(frozen=True)
class MissedRules(Reveal):
    """This shows the secret, and some rules that the student never thought of."""

    macro = "compare"
    missed: tuple[Missed, ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (str(self.secret), *lines, *(missed.sentence for missed in self.missed))


@dataclass(frozen=True)
class Examples(Figure):
    """This shows some suspects or worlds, each with a line about it."""

    macro = "examples"
    deck: Deck
    shown: tuple[tuple[Card, str], ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*(f"{card.name}. {aloud(text)}" for card, text in self.shown), *lines)


@dataclass(frozen=True)
class WorldExamples(Figure):
    """This shows some of a grid's worlds, each with a line about it."""

    macro = "world_examples"
    shown: tuple[tuple[World, str], ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*(f"{world.name}. {aloud(text)}" for world, text in self.shown), *lines)


class Asked(NamedTuple):
    """This holds a question, and how many suspects would say yes and no to it."""

    text: str
    yes: int
    no: int
    is_chosen: bool


@dataclass(frozen=True)
class Questions(Figure):
    """This shows how each question on offer would have split the suspects."""

    macro = "questions"
    asked: tuple[Asked, ...]


class HalfCard(NamedTuple):
    """A half card is the side that is up. After the answer, it says whether it must be turned, and why."""

    word: str
    picture: str
    must_turn: bool | None = None
    why: str = ""


@dataclass(frozen=True)
class HalfCards(Figure):
    """This shows the cards of a selection task, each with one side up."""

    macro = "sides"
    is_projected = True
    sides: tuple[HalfCard, ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*(f"{side.word}: {side.why}" for side in self.sides), *lines)
