"""What a step can show beside its words. Each is drawn by its `macro` in figures.html.j2."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.games.rings.board import Board
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import says_of, why_it_says_of
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


class Figure:
    macro: ClassVar[str]
    # Whether the class's tally on the projector needs it.
    is_projected: ClassVar[bool] = False

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        """What a screen reader hears of it and the `lines` under it."""
        return lines

    def on_paper(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True)
class Why(Figure):
    """A rule's answer beside the Keeper's, and perhaps how all the rules `vote`."""

    macro = "why"
    rule: Rule
    cards: tuple[Card, ...]
    says: bool | None
    keeper: bool | None
    text: str
    votes: Split | None = None

    @classmethod
    def of_clue(cls, rule: Rule, clue: Clue) -> "Why":
        says = says_of(rule, clue)
        if says is None:
            ending = _("So it stays.")
        elif says == clue.fits:
            ending = _("So did the Rule Keeper. It stays.")
        else:
            ending = _("But the Rule Keeper said yes.") if clue.fits else _("But the Rule Keeper said no.")
        return cls(rule, clue.cards, says, clue.fits, f"{why_it_says_of(rule, clue)} {ending}")

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (self.text, *lines)


@dataclass(frozen=True)
class Splits(Figure):
    macro = "splits"
    splits: tuple[Split, ...]
    chosen: Card | None = None


@dataclass(frozen=True)
class Reveal(Figure):
    macro = "reveal"
    secret: Rule

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*lines, str(self.secret))


@dataclass(frozen=True)
class Written(Figure):
    macro = "written"
    text: str


@dataclass(frozen=True)
class Rings(Figure):
    macro = "rings"
    board: Board

    def on_paper(self) -> dict[str, object]:
        return {"rings": [label.name for label in self.board.labels]}


@dataclass(frozen=True)
class TwoWay(Figure):
    """A two-way table. Its boxes run: both, the rows' rule only, the columns' only, and neither."""

    macro, is_projected = "two_way", True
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
        other, counts = _("Not “{rule}”"), [*map(str, self.counts)]
        top = ["", self.columns, other.format(rule=self.columns)]
        return {"table": [top, [self.rows, *counts[:2]], [other.format(rule=self.rows), *counts[2:]]]}


class Chance(NamedTuple):
    """A rule, how many cards it takes, and its probability."""

    rule: Rule
    size: int
    share: float
    percentage: str


@dataclass(frozen=True)
class Chances(Figure):
    macro = "chances"
    chances: list[Chance]


class Missed(NamedTuple):
    """A rule that the student never thought of, and a card that tells it from the secret."""

    rule: Rule
    card: Card
    # The clue that removed it, if one did.
    clue: Clue | None

    @property
    def sentence(self) -> str:
        if self.clue:
            return _("{rule} fit too, until clue {n}.").format(
                rule=quoted(self.rule.label), n=self.clue.number
            )
        text = _("{rule} fits all your clues too. Testing {card} would tell.")
        return text.format(rule=quoted(self.rule.label), card=quoted(self.card.name))


@dataclass(frozen=True)
class MissedRules(Figure):
    macro = "compare"
    secret: Rule
    missed: tuple[Missed, ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (str(self.secret), *lines, *(one.sentence for one in self.missed))


@dataclass(frozen=True)
class Examples(Figure):
    """Suspects or worlds, each with a line about it."""

    macro = "examples"
    deck: Deck
    shown: tuple[tuple[Card, str], ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*(f"{card.name}. {text}" for card, text in self.shown), *lines)


class Asked(NamedTuple):
    """A question, and how many suspects would say yes and no."""

    text: str
    yes: int
    no: int
    is_chosen: bool


@dataclass(frozen=True)
class Questions(Figure):
    macro = "questions"
    asked: tuple[Asked, ...]


class HalfCard(NamedTuple):
    """The side of a card that is up, and once the answer is in, whether it must be turned and why."""

    word: str
    picture: str
    must_turn: bool | None = None
    why: str = ""


@dataclass(frozen=True)
class HalfCards(Figure):
    macro, is_projected = "sides", True
    sides: tuple[HalfCard, ...]

    def read_aloud(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        return (*(f"{one.word}: {one.why}" for one in self.sides), *lines)
