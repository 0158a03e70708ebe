"""This module finds how a card would split the rules that are left. Hints, feedback and strategies use it."""

from collections.abc import Collection, Iterable
from itertools import permutations
from typing import NamedTuple

from ikyd.common.bitsets import bitset_of
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import difference
from ikyd.inference.information import information
from ikyd.rules.cards import Card

# For up to this many cards it is quicker to ask about each, as the space remembers those votes.
_FEW_CARDS = 250


class Split(NamedTuple):
    """A split has bitsets of the survivors that say yes, say no and can't say, and the `bits` to expect."""

    card: Card
    yes: int
    no: int
    unknown: int
    bits: float


def split(seen: Hypotheses, card: Card) -> Split:
    """Returns how the survivors vote on a card that is played next."""
    votes = seen.space.votes(card, seen.last)
    yes, no = votes.yes & seen.alive, votes.no & seen.alive
    unknown = seen.alive ^ yes ^ no
    return Split(card, yes, no, unknown, information(*map(seen.space.weight, (yes, no, unknown))))


def ranked(seen: Hypotheses, cards: Iterable[Card] | None = None) -> list[Split]:
    """Returns the splits of some cards, or of the whole deck, best first. Ties keep their order."""
    if cards is None:
        cards = seen.deck.cards
    splits = [split(seen, card) for card in cards]
    return sorted(splits, key=lambda card_split: -card_split.bits)


def telling_test(seen: Hypotheses, cards: Collection[Card] | None = None) -> Split | None:
    """Returns the best card that is sure to remove a rule, or else one that leads toward such a card."""
    if len(seen) < 2:
        return None
    sure_tests = _sure_tests(seen, seen.deck.cards if cards is None else cards)
    if sure_tests:
        return ranked(seen, sure_tests)[0]
    if not seen.space.looks_back:
        return None
    rivals = [seen.space.rules[group[0]] for group in twin_groups(seen)]
    doubtful = None
    for one, other in permutations(rivals, 2):
        apart = difference(one, other, seen.last)
        if apart and apart.is_opposite and apart.first and (cards is None or apart.first in cards):
            votes = split(seen, apart.first)
            # A card that some rule refuses may never join the line, and would then be advised forever.
            if not votes.no:
                return votes
            doubtful = doubtful or votes
    return doubtful


def _sure_tests(seen: Hypotheses, cards: Iterable[Card]) -> list[Card]:
    """Returns the cards that remove a rule whatever the answer.

    Of the cards that split the rules alike, it keeps only the first, since only one needs weighing.
    """
    disputed = _disputed(seen)
    candidates = [card for card in cards if disputed >> card.index & 1]
    if len(candidates) > _FEW_CARDS:
        all_votes = seen.space.all_votes(seen.last)
        votes = [all_votes[card.index] for card in candidates]
    else:
        votes = [seen.space.votes(card, seen.last) for card in candidates]
    alive = seen.alive
    by_split: dict[tuple[int, int], Card] = {}
    for card, (yes, no) in zip(candidates, votes, strict=True):
        by_split.setdefault((yes & alive, no & alive), card)
    return list(by_split.values())


def _disputed(seen: Hypotheses) -> int:
    """Returns the bitset of the cards to which some survivors say yes and others say no."""
    if len(seen) > len(seen.deck) or seen.space.is_generated:
        votes = (seen.space.votes(card, seen.last) for card in seen.deck)
        return bitset_of(yes & seen.alive and no & seen.alive for yes, no in votes)
    accepted = refused = 0
    for rule in seen:
        answers = rule.answers(seen.last)
        accepted |= answers.yes
        refused |= answers.no
    return accepted & refused
