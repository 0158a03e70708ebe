"""The table companion records a game with real rings, for someone who doesn't know the secrets."""

from collections.abc import Iterator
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
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


class Enter(Record):
    """This move records where a thing ended up. The thing need not be one of the deck's."""

    thing: str
    region: int


class Strike(Record):
    """This move takes a thing off the board."""

    thing: str


class Say(Record):
    """The table answers for a rule that can't judge a thing. An answer of None takes that back."""

    thing: str
    rule: str
    fits: bool | None


Move = Enter | Strike | Overrule | Say


class RingQuestion(NamedTuple):
    """The table is asked whether a thing fits a rule of one ring. The `answer` is None until it says."""

    thing: Card
    ring: int
    rule: Rule
    answer: bool | None


@dataclass(frozen=True)
class RingsNotes:
    """The notes are the companion's state.

    They have the rings as first `given`, the board, the things `typed` that the deck lacks, and what the
    table `said` of any thing.
    """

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
        """Returns the thing of this name: one of the deck's, one that was typed before, or else a new one."""
        deck = self.given[0].rules.deck
        name = " ".join(name.split())
        if name in deck:
            return deck.card(name)
        if not 0 < len(name) <= MOST_LETTERS or not name.isprintable():
            raise IllegalMove(_("A thing’s name has 1 to {most} letters.").format(most=MOST_LETTERS))
        for thing in self.typed:
            if folded(thing.name) == folded(name):
                return thing
        return typed_thing(deck, name, len(deck) + len(self.typed))

    @property
    def questions(self) -> list[RingQuestion]:
        """Returns the questions for the table, beginning with those on the latest thing."""
        questions: list[RingQuestion] = []
        for placement in reversed(self.board.placements):
            for ring in range(len(self.hypothesis_sets)):
                questions += self._questions_on(placement, ring)
        return questions

    def _questions_on(self, placement: Placement, ring: int) -> Iterator[RingQuestion]:
        """Yields the questions on one thing in one ring.

        There is one for each rule that the table has answered for, and one for each rule that is still
        possible but can't judge the thing.
        """
        thing = placement.thing
        seen = self.hypothesis_sets[ring]
        is_a_clue = not placement.overruled >> ring & 1
        for place, rule in enumerate(seen.space.rules):
            answer = self.said.get((thing.name, rule.text))
            is_possible = seen.alive >> place & 1
            if answer is not None or (is_a_clue and is_possible and rule.fits(thing) is None):
                yield RingQuestion(thing, ring, rule, answer)


@dataclass(frozen=True)
class RingsCompanion:
    rings: tuple[Ring, ...]
    moves = Move

    def start(self) -> RingsNotes:
        return RingsNotes(self.rings, Board(tuple(ring.label for ring in self.rings)))

    def apply(self, state: RingsNotes, move: Move) -> RingsNotes:
        thing = state.thing(move.thing)
        if isinstance(move, Overrule):
            return replace(state, board=state.board.moved(thing, move.region))
        if isinstance(move, Strike):
            placements = _without(state.board.placements, state.board.place_of(thing))
            return replace(state, board=replace(state.board, placements=placements))
        if isinstance(move, Say):
            return self._answered(state, thing, move)
        return self._entered(state, thing, move.region)

    @property
    def _deck(self) -> Deck:
        return self.rings[0].rules.deck

    def _answered(self, state: RingsNotes, thing: Card, move: Say) -> RingsNotes:
        name = state.board.placed(thing).name
        rule = self._deck.rule(move.rule)
        if thing.name in self._deck and rule.fits(thing) is not None:
            raise IllegalMove(_("The deck knows that already."))
        said = dict(state.said)
        said.pop((name, rule.text), None)
        if move.fits is not None:
            said[name, rule.text] = move.fits
        return replace(state, said=said)

    def _entered(self, state: RingsNotes, thing: Card, region: int) -> RingsNotes:
        board = state.board
        if any(placement.thing == thing for placement in board.placements):
            raise IllegalMove(_("{thing} is on the board already.").format(thing=quoted(thing.name)))
        board = replace(board, placements=(*board.placements, Placement(thing, board.checked(region))))
        typed = state.typed
        if thing.name not in self._deck and thing not in typed:
            typed = (*typed, thing)
        return replace(state, board=board, typed=typed)

    def doubtful_entries(self, state: RingsNotes, ring: int) -> list[DoubtfulEntry]:
        """Returns the entries that are likeliest to be the one mistake, if a ring has no rule left."""
        if state.hypothesis_sets[ring].alive:
            return []
        return ranked_entries(state.rings[ring].rules, self.reversals(state, ring))

    def reversals(self, state: RingsNotes, ring: int) -> list[Reversal]:
        """Returns, for each entry, the rules of a ring that would fit without it."""
        placements = state.board.placements
        start = [rules for _label, rules in state.rings]
        reversals = []
        for place, placement in enumerate(placements):
            saved = taught_by(_without(placements, place), start)[ring].alive
            reversals.append(Reversal(place, placement.thing.name, saved))
        return reversals


def _without(placements: tuple[Placement, ...], place: int) -> tuple[Placement, ...]:
    return placements[:place] + placements[place + 1 :]
