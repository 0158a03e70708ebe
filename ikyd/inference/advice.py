"""How a card would split the rules that are left. Hints, feedback and strategies all start here."""

from collections.abc import Collection, Iterable
from itertools import combinations
from math import log2
from typing import NamedTuple

from ikyd.inference.hypotheses import Hypotheses
from ikyd.inference.twins import difference, twin_groups
from ikyd.rules.cards import Card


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


def telling_test(seen: Hypotheses, cards: Collection[Card] | None = None) -> Split | None:
    """The best card that is sure to remove a rule, or else one that leads the line toward such a card."""
    splits = ranked(seen, cards)
    if sure := next((one for one in splits if one.yes and one.no), None):
        return sure
    if seen.space.looks_back:
        for one, other in combinations([seen.space.rules[group[0]] for group in twin_groups(seen)], 2):
            apart = difference(one, other, seen.last)
            if apart and apart.is_opposite and apart.first and (cards is None or apart.first in cards):
                return split(seen, apart.first)
    return None


def _information(yes: float, no: float, unknown: float) -> float:
    """The mutual information of rule and answer, taking a rule that can't say as a fair coin."""
    total = yes + no + unknown
    if not total:
        return 0.0
    chances = [(side + unknown / 2) / total for side in (yes, no)]
    entropy = -sum(chance * log2(chance) for chance in chances if chance)
    # Rounded, so that equal splits tie whatever order their weights were added in.
    return max(0.0, round(entropy - unknown / total, 12))
