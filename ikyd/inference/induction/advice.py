"""How a card would split the rules that are left. Hints, feedback and strategies all start here."""

from collections.abc import Collection, Iterable
from functools import reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from ikyd.common.bitsets import packed
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import difference
from ikyd.inference.information import information
from ikyd.rules.cards import Card

# For up to this many cards it is quicker to ask about each, as the space remembers those votes.
_FEW_CARDS = 250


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
    return Split(card, yes, no, unknown, information(*map(seen.space.weight, (yes, no, unknown))))


def ranked(seen: Hypotheses, cards: Iterable[Card] | None = None) -> list[Split]:
    """The cards' splits, best first, with ties in the order given."""
    splits = [split(seen, card) for card in (seen.deck.cards if cards is None else cards)]
    return sorted(splits, key=lambda one: -one.bits)


def telling_test(seen: Hypotheses, cards: Collection[Card] | None = None) -> Split | None:
    """The best card that is sure to remove a rule, or else one that leads the line toward such a card."""
    if len(seen) < 2:
        return None
    # Of the cards that split the rules alike, only the first needs weighing.
    sure: dict[tuple[int, int], Card] = {}
    alive, disputed = seen.alive, _disputed(seen)
    asked = [card for card in (seen.deck.cards if cards is None else cards) if disputed >> card.index & 1]
    if len(asked) > _FEW_CARDS:
        every = seen.space.all_votes(seen.last)
        votes = [every[card.index] for card in asked]
    else:
        votes = [seen.space.votes(card, seen.last) for card in asked]
    for card, (yes, no) in zip(asked, votes, strict=True):
        sure.setdefault((yes & alive, no & alive), card)
    if sure:
        return ranked(seen, sure.values())[0]
    if seen.space.looks_back:
        for one, other in combinations([seen.space.rules[group[0]] for group in twin_groups(seen)], 2):
            apart = difference(one, other, seen.last)
            if apart and apart.is_opposite and apart.first and (cards is None or apart.first in cards):
                return split(seen, apart.first)
    return None


def _disputed(seen: Hypotheses) -> int:
    """The cards to which some survivors say yes and others no."""
    if len(seen) > len(seen.deck) or seen.space.is_generated:
        votes = (seen.space.votes(card, seen.last) for card in seen.deck)
        return packed(yes & seen.alive and no & seen.alive for yes, no in votes)
    yes, no = zip(*(rule.answers(seen.last) for rule in seen), strict=True)
    return int(reduce(or_, yes) & reduce(or_, no))
