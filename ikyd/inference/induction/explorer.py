"""In the explorer, a student marks cards, takes marks back, and sees what they tell of the other cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.form import Record
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.conflict import Conflict, quick_conflict
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card


class Mark(Record):
    card: str
    fits: bool


class Unmark(Record):
    """This move takes back the clue at a place. Later ones are judged afresh."""

    place: int


class Choose(Record):
    """This move notes which space is on show. The marks hold in any space, so it changes none of them."""

    kind: str
    looks_back: bool


Move = Mark | Unmark | Choose


class Outlook(NamedTuple):
    """An outlook counts the survivors' yeses and noes for each card, by its place, and has any best test."""

    yes: list[int]
    no: list[int]
    left: int
    best: Card | None

    def certain(self, card: Card) -> bool | None:
        """Returns the answer that every survivor gives for a card, or None if they differ or none is left."""
        if not self.left:
            return None
        if self.yes[card.index] == self.left:
            return True
        if self.no[card.index] == self.left:
            return False
        return None


@dataclass(frozen=True)
class ExplorerState:
    seen: Hypotheses

    @remembered
    def outlook(self) -> Outlook:
        from ikyd.inference.induction.belief import bits_of_each_card

        seen = self.seen
        tallies = seen.space.tallies(seen.alive, seen.last)
        bits = bits_of_each_card(tallies)
        best = seen.deck.cards[int(bits.argmax())] if bits.any() else None
        yes_counts = tallies.yes[0].astype(int).tolist()
        no_counts = tallies.no[0].astype(int).tolist()
        return Outlook(yes_counts, no_counts, len(seen), best)

    @remembered
    def conflict(self) -> Conflict | None:
        return None if self.seen.alive else quick_conflict(self.seen)


@dataclass(frozen=True)
class Explorer:
    space: Space
    first_clues: tuple[Clue, ...] = ()
    moves = Move

    def start(self) -> ExplorerState:
        return ExplorerState(Hypotheses.of(self.space).told(self.first_clues))

    def apply(self, state: ExplorerState, move: Move) -> ExplorerState:
        seen = state.seen
        if isinstance(move, Choose):
            return state
        if isinstance(move, Mark):
            return ExplorerState(seen.yes(move.card) if move.fits else seen.no(move.card))
        if move.place not in range(len(seen.clues)):
            raise IllegalMove(_("There is no such clue."))
        kept = seen.clues[: move.place] + seen.clues[move.place + 1 :]
        return ExplorerState(Hypotheses.of(self.space).told(kept))


def simplest_first(space: Space, rules: int) -> Iterable[int]:
    """Returns the places of a bitset's rules, with the simplest first. A generated space is in that order."""
    if space.is_generated:
        return members(rules)

    def hardness(place: int) -> tuple[int, int]:
        rule = space.rules[place]
        return rule.difficulty or 0, sum(isinstance(node, s.Test) for node in s.nodes(rule.formula))

    return sorted(members(rules), key=hardness)
