"""Twins: rules that no further clue can tell apart, though they may differ on other lines."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.bitsets import members
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

if TYPE_CHECKING:
    from ikyd.inference.hypotheses import Hypotheses


class Difference(NamedTuple):
    """A card on which two rules differ, when it is played after `previous`."""

    card: Card
    previous: Card | None
    # The card to play now, if the line does not yet end in `previous`.
    first: Card | None
    # False if one of the rules merely can't say.
    is_opposite: bool


def twin_groups(seen: Hypotheses) -> list[list[int]]:
    """The survivors' places, with twins together."""
    groups: dict[Hashable, list[int]] = {}
    for place in members(seen.alive):
        groups.setdefault(_future(seen.space.rules[place], seen.last), []).append(place)
    return list(groups.values())


def can_refute(secret: Rule, rival: Rule, last: Card | None) -> bool:
    """Whether any true clues could still remove the rival."""
    apart = difference(secret, rival, last)
    return apart is not None and apart.is_opposite


def is_settled(seen: Hypotheses, secret: Rule) -> bool:
    return not any(can_refute(secret, rival, seen.last) for rival in seen)


def are_twins(one: Rule, other: Rule, last: Card | None) -> bool:
    return one.answers(last) == other.answers(last) and _future(one, last) == _future(other, last)


def difference(secret: Rule, guess: Rule, last: Card | None) -> Difference | None:
    """The nearest play for which the secret has an answer and the guess has not the same one."""
    unsure, cards = None, secret.deck.cards
    for previous, first in (
        _line_ends(secret, last) if secret.looks_back or guess.looks_back else [(last, None)]
    ):
        truth, guessed = secret.answers(previous), guess.answers(previous)
        if opposite := truth.yes & guessed.no | truth.no & guessed.yes:
            return Difference(cards[next(members(opposite))], previous, first, is_opposite=True)
        silent = (truth.yes | truth.no) & ~(guessed.yes | guessed.no)
        # No rule is to blame for having nothing to say of a line's first card.
        if silent and not unsure and (previous or not guess.looks_back):
            unsure = Difference(cards[next(members(silent))], previous, first, is_opposite=False)
    return unsure


def _line_ends(rule: Rule, last: Card | None) -> Iterator[tuple[Card | None, Card | None]]:
    """Every card that could come to end the line, nearest first, with the first play on the way to it."""
    cards = rule.deck.cards
    unreached = (1 << len(cards)) - 1
    ends: list[tuple[Card | None, Card | None]] = [(last, None)]
    for end, first in ends:
        yield end, first
        new = unreached & ~rule.answers(end).no
        unreached ^= new
        ends += [(cards[place], first or cards[place]) for place in members(new) if cards[place] != last]


def _future(rule: Rule, last: Card | None) -> Hashable:
    """All that a rule can still be heard to say. Twins have the same."""
    if not rule.looks_back:
        return rule.answers(None)
    answers = {end: rule.answers(end) for end, _first in _line_ends(rule, last)}
    return answers[last] if len(set(answers.values())) == 1 else frozenset(answers.items())
