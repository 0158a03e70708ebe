"""Twins: rules that no further clue can tell apart, though they may differ on other lines."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.rules import Rule


class Difference(NamedTuple):
    """A card on which two rules differ, when it is played after `previous`."""

    card: Card
    previous: Card | None


def twin_groups(seen: Hypotheses) -> list[list[int]]:
    """The survivors' places, with twins together."""
    groups: dict[Hashable, list[int]] = {}
    for place in members(seen.alive):
        groups.setdefault(_future(seen.space.rules[place], seen.last), []).append(place)
    return list(groups.values())


def difference(secret: Rule, guess: Rule, last: Card | None) -> Difference | None:
    """The nearest play for which the secret has an answer and the guess has not the same one."""
    unsure = None
    for previous in _line_ends(secret, last) if secret.looks_back or guess.looks_back else [last]:
        truth, guessed = secret.answers(previous), guess.answers(previous)
        if opposite := truth.yes & guessed.no | truth.no & guessed.yes:
            return Difference(secret.deck.cards[next(members(opposite))], previous)
        silent = (truth.yes | truth.no) & ~(guessed.yes | guessed.no)
        # No rule is to blame for having nothing to say of a line's first card.
        if silent and not unsure and (previous or not guess.looks_back):
            unsure = Difference(secret.deck.cards[next(members(silent))], previous)
    return unsure


def _line_ends(rule: Rule, last: Card | None) -> Iterator[Card | None]:
    """Every card that could come to end the line under this rule, nearest first."""
    cards = rule.deck.cards
    unreached = (1 << len(cards)) - 1
    ends = [last]
    for end in ends:
        yield end
        new = unreached & ~rule.answers(end).no
        unreached ^= new
        ends += [cards[place] for place in members(new) if cards[place] != last]


def _future(rule: Rule, last: Card | None) -> Hashable:
    """All that a rule can still be heard to say. Twins have the same."""
    if not rule.looks_back:
        return rule.answers(None)
    answers = {end: rule.answers(end) for end in _line_ends(rule, last)}
    return answers[last] if len(set(answers.values())) == 1 else frozenset(answers.items())
