"""This module works out how many bits of information a move can be expected to give."""

from collections.abc import Iterable, Sequence
from math import log2

from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card


def expected_bits(seen: Hypotheses, outcomes: Iterable[tuple[float, int]]) -> float:
    """Returns the information to expect from a move.

    Each outcome is a pair: its weight, counted in rules, and the bitset of the rules that it would leave.
    """
    total = len(seen)
    bits = sum(weight / total * log2(total / left.bit_count()) for weight, left in outcomes if weight)
    return round(bits, 12)


def verdict_bits(seen: Hypotheses, yes: int, no: int) -> float:
    """Returns the bits to expect from a yes or a no. A rule that can't say is a fair coin, and stays."""
    yes, no = yes & seen.alive, no & seen.alive
    unknown = seen.alive ^ yes ^ no
    sides = [(side.bit_count() + unknown.bit_count() / 2, side | unknown) for side in (yes, no)]
    return expected_bits(seen, sides)


def card_bits(hypothesis_sets: Sequence[Hypotheses], card: Card) -> float:
    """Returns the information to expect from playing a card next, summed over the secrets."""
    return sum(verdict_bits(seen, *seen.space.votes(card, seen.last)) for seen in hypothesis_sets)
