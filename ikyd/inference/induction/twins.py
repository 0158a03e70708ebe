"""Twins are rules that no further clue can tell apart, though they may differ on other lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ikyd.common.bitsets import Answers, members
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


class Difference(NamedTuple):
    """Two rules differ on this card, when it is played after `previous`."""

    card: Card
    previous: Card | None
    # The card to play now, if the line does not yet end in `previous`.
    first: Card | None
    # This is False if one of the rules merely can't say.
    is_opposite: bool


def nearest_answers(rule: Rule, last: Card | None) -> frozenset[Answers]:
    """Returns what a rule says of the next few plays. Twins have the same."""
    if not rule.looks_back:
        return frozenset([rule.answers(None)])
    return frozenset(rule.answers(end) for end, _first in islice(_line_ends(rule, last), 4))


def can_refute(secret: Rule, rival: Rule, last: Card | None) -> bool:
    """Says whether any true clues could still remove the rival."""
    apart = difference(secret, rival, last)
    return apart is not None and apart.is_opposite


def are_twins(one: Rule, other: Rule, last: Card | None) -> bool:
    """Says whether the rules agree wherever the line can still go. It stops at the first difference."""
    if not (one.looks_back or other.looks_back):
        return one.answers(None) == other.answers(None)
    return all(one.answers(end) == other.answers(end) for end, _first in _line_ends(one, last))


def mean_the_same(one: Rule, other: Rule) -> bool:
    """Says whether the rules agree on every card, after any card at all."""
    befores = one.deck.cards if one.looks_back or other.looks_back else (None,)
    return all(one.answers(before) == other.answers(before) for before in befores)


def difference(secret: Rule, guess: Rule, last: Card | None) -> Difference | None:
    """Returns the nearest play on which the secret and the guess give opposite answers.

    If there is none, it returns the nearest that only the secret can judge, or else None.
    """
    cards = secret.deck.cards
    ends: Iterable[tuple[Card | None, Card | None]] = [(last, None)]
    if secret.looks_back or guess.looks_back:
        ends = _line_ends(secret, last)
    unsure = None
    for previous, first in ends:
        truth, guessed = secret.answers(previous), guess.answers(previous)
        opposite = (truth.yes & guessed.no) | (truth.no & guessed.yes)
        if opposite:
            return Difference(cards[next(members(opposite))], previous, first, is_opposite=True)
        silent = (truth.yes | truth.no) & ~(guessed.yes | guessed.no)
        # No rule is to blame for having nothing to say of a line's first card.
        if silent and not unsure and (previous or not guess.looks_back):
            unsure = Difference(cards[next(members(silent))], previous, first, is_opposite=False)
    return unsure


def _line_ends(rule: Rule, last: Card | None) -> Iterator[tuple[Card | None, Card | None]]:
    """Yields every card that could come to end the line, nearest first, with the first play toward it."""
    cards = rule.deck.cards
    yield last, None
    every_card = (1 << len(cards)) - 1
    next_cards = every_card & ~rule.answers(last).no
    unreached = every_card ^ next_cards
    # Each group of ends is a bitset, since most searches stop long before they have met every card in it.
    groups: list[tuple[int, Card | None]] = [(next_cards, None)]
    for group, way_in in groups:
        for place in members(group):
            end = cards[place]
            if last is not None and end.index == last.index:
                continue
            first = way_in or end
            yield end, first
            if unreached:
                reached = unreached & ~rule.answers(end).no
                if reached:
                    unreached ^= reached
                    groups.append((reached, first))
