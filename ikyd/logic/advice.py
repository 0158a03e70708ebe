"""How a card would split the rules that are left. Hints, feedback and strategies all start here."""

from collections.abc import Iterable
from math import log2
from typing import NamedTuple

from ikyd.logic.cards import Card
from ikyd.logic.hypotheses import Hypotheses


class Split(NamedTuple):
    """The survivors that say yes, say no and can't say, as bitsets, and the information to expect."""

    card: Card
    yes: int
    no: int
    unknown: int
    bits: float


def split(seen: Hypotheses, card: Card) -> Split:
    """How the survivors vote on a card played next."""
    votes = seen.space.votes(card, seen.last)
    yes, no = votes.yes & seen.alive, votes.no & seen.alive
    unknown = seen.alive ^ yes ^ no
    return Split(card, yes, no, unknown, _information(*map(seen.space.weight, (yes, no, unknown))))


def ranked(seen: Hypotheses, cards: Iterable[Card] | None = None) -> list[Split]:
    """The cards' splits, best first, with ties in the order given."""
    splits = [split(seen, card) for card in (seen.deck.cards if cards is None else cards)]
    return sorted(splits, key=lambda one: -one.bits)


def _information(yes: float, no: float, unknown: float) -> float:
    """The mutual information of rule and answer, taking a rule that can't say as a fair coin."""
    total = yes + no + unknown
    if not total:
        return 0.0
    chances = [(side + unknown / 2) / total for side in (yes, no)]
    entropy = -sum(chance * log2(chance) for chance in chances if chance)
    # Rounded, so that equal splits tie whatever order their weights were added in.
    return max(0.0, round(entropy - unknown / total, 12))
