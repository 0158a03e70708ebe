"""The table companion: a record of a game with real rings, kept by someone who doesn't know the secrets."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, quoted
from ikyd.games.doubtful_entries import DoubtfulEntry, Reversal, ranked_entries
from ikyd.games.rings.board import Board, Placement, taught_by
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import Overrule
from ikyd.games.rings.own_things import MOST_LETTERS, Said, typed_thing, widened
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card, folded
from ikyd.rules.rule import Rule


class Enter(Record):
    """Records where a thing ended up. It need not be one of the deck's."""

    thing: str
    region: int


class Strike(Record):
    """Takes a thing off the board."""

    thing: str


class Say(Record):
    """The table's answer for a rule that can't judge a thing. None takes it back."""

    thing: str
    rule: str
    fits: bool | None


Move = Enter | Strike | Overrule | Say


class RingQuestion(NamedTuple):
    thing: Card
    ring: int
    rule: Rule
    answer: bool | None


@dataclass(frozen=True)
class RingsNotes:
    given: tuple[Ring, ...]
    board: Board
    typed: tuple[Card, ...] = ()
    said: Said = field(default_factory=dict)

    # These wait until they are asked for, so that a long log replays quickly.
    @cached_property
    def rings(self) -> tuple[Ring, ...]:
        return widened(self.given, self.typed, self.said)

    @cached_property
    def hypothesis_sets(self) -> tuple[Hypotheses, ...]:
        return taught_by(self.board.placements, [ring.rules for ring in self.rings])

    def thing(self, name: str) -> Card:
        deck, name = self.given[0].rules.deck, " ".join(name.split())
        if name in deck:
            return deck.card(name)
        if not 0 < len(name) <= MOST_LETTERS or not name.isprintable():
            raise IllegalMove(_("A thing’s name has 1 to {most} letters.").format(most=MOST_LETTERS))
        same = (thing for thing in self.typed if folded(thing.name) == folded(name))
        return next(same, None) or typed_thing(deck, name, len(deck) + len(self.typed))

    @property
    def questions(self) -> list[RingQuestion]:
        """For each rule still possible that can't judge a thing, and each one answered. The latest first."""
        return [
            RingQuestion(one.thing, ring, rule, said)
            for one in reversed(self.board.placements)
            for ring, seen in enumerate(self.hypothesis_sets)
            for place, rule in enumerate(seen.space.rules)
            if (said := self.said.get((one.thing.name, rule.text))) is not None
            or (seen.alive >> place & 1 and rule.fits(one.thing) is None and not one.overruled >> ring & 1)
        ]


@dataclass(frozen=True)
class RingsCompanion:
    rings: tuple[Ring, ...]
    moves = Move

    def start(self) -> RingsNotes:
        return RingsNotes(self.rings, Board(tuple(ring.label for ring in self.rings)))

    def apply(self, state: RingsNotes, move: Move) -> RingsNotes:
        board, thing, deck = state.board, state.thing(move.thing), self.rings[0].rules.deck
        placed = board.placements
        if isinstance(move, Overrule):
            return replace(state, board=board.moved(thing, move.region))
        if isinstance(move, Strike):
            at = board.place_of(thing)
            return replace(state, board=replace(board, placements=placed[:at] + placed[at + 1 :]))
        if isinstance(move, Say):
            key = (board.placed(thing).name, (rule := deck.rule(move.rule)).text)
            if thing.name in deck and rule.fits(thing) is not None:
                raise IllegalMove(_("The deck knows that already."))
            said = {other: fits for other, fits in state.said.items() if other != key}
            return replace(state, said=said | ({} if move.fits is None else {key: move.fits}))
        if any(one.thing == thing for one in placed):
            raise IllegalMove(_("{thing} is on the board already.").format(thing=quoted(thing.name)))
        board = replace(board, placements=(*placed, Placement(thing, board.checked(move.region))))
        is_new = thing.name not in deck and thing not in state.typed
        return replace(state, board=board, typed=(*state.typed, *[thing] * is_new))

    def doubtful_entries(self, state: RingsNotes, ring: int) -> list[DoubtfulEntry]:
        """When a ring has no rule left, the entries that are likeliest to be the one mistake."""
        return (
            []
            if state.hypothesis_sets[ring].alive
            else ranked_entries(state.rings[ring].rules, self.reversals(state, ring))
        )

    def reversals(self, state: RingsNotes, ring: int) -> list[Reversal]:
        placed, start = state.board.placements, [one.rules for one in state.rings]
        return [
            Reversal(at, one.thing.name, taught_by(placed[:at] + placed[at + 1 :], start)[ring].alive)
            for at, one in enumerate(placed)
        ]
