"""This module finds cards that show what a typed rule means.

They come from the rule and its deck alone. No secret and no clue goes into choosing them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.giving_way import give_way
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

# A card is compared with no more than this many others, to find the one most like it.
_MOST_COMPARED = 200


class ExampleCard(NamedTuple):
    """A rule takes or refuses this card. Where order matters, it does so after the `previous` one."""

    card: Card
    is_taken: bool
    previous: Card | None = None


def taken_and_refused(rule: Rule, preferred: int = 0) -> list[ExampleCard]:
    """Returns a card that the rule takes and one that it refuses, or whichever of those there are.

    The two are as alike as can be, and are from the bitset of `preferred` cards if they can be.
    """
    taken = refused = None
    for previous in _previous_cards([rule]):
        yes, no = rule.answers(previous)
        if yes and no:
            card = _middle(rule, yes & preferred or yes)
            other = _most_like(card, rule, no & preferred or no)
            return [ExampleCard(card, True, previous), ExampleCard(other, False, previous)]
        if yes and not taken:
            taken = ExampleCard(_middle(rule, yes & preferred or yes), True, previous)
        if no and not refused:
            refused = ExampleCard(_middle(rule, no & preferred or no), False, previous)
        if taken and refused:
            break
    return [example for example in (taken, refused) if example]


def judges_every_card(rule: Rule) -> bool:
    """Says whether the rule has an answer for each card, whichever card comes before it."""
    every_card = (1 << len(rule.deck)) - 1
    all_answers = map(rule.answers, _previous_cards([rule]))
    return all(yes | no == every_card for yes, no in all_answers)


def telling_cards(rule: Rule, others: Sequence[Rule], preferred: int = 0) -> list[ExampleCard]:
    """Returns a card of which the rule says one thing and all the others the opposite.

    A rule that lies between two others has no such card, so it gets one card for each of them.
    """
    if example := _telling_card(rule, others, preferred):
        return [example]
    examples = (_telling_card(rule, [other], preferred) for other in others)
    return [example for example in examples if example]


def _telling_card(rule: Rule, others: Sequence[Rule], preferred: int) -> ExampleCard | None:
    for previous in _previous_cards([rule, *others]):
        only_taken, only_refused = rule.answers(previous)
        for other in others:
            only_taken &= other.answers(previous).no
            only_refused &= other.answers(previous).yes
        if cards := only_taken or only_refused:
            return ExampleCard(_middle(rule, cards & preferred or cards), bool(only_taken), previous)
    return None


def _previous_cards(rules: Sequence[Rule]) -> Iterator[Card | None]:
    """Yields every card, from the middle of the deck on, or just None if no rule looks back."""
    if not any(rule.looks_back for rule in rules):
        yield None
        return
    cards = rules[0].deck.cards
    middle = len(cards) // 2
    for card in (*cards[middle:], *cards[:middle]):
        give_way()
        yield card


def _middle(rule: Rule, cards: int) -> Card:
    """Returns the middle one of a bitset of cards. A deck's first cards, such as 1-1-1, are special cases."""
    places = [*members(cards)]
    return rule.deck.cards[places[len(places) // 2]]


def _most_like(card: Card, rule: Rule, cards: int) -> Card:
    """Returns the one of a bitset of cards that differs from this card in the fewest facts."""
    nearby = sorted(members(cards), key=lambda place: abs(place - card.index))[:_MOST_COMPARED]

    def differences(other: Card) -> int:
        return sum(value != other.cells[column] for column, value in card.cells.items())

    return min((rule.deck.cards[place] for place in nearby), key=differences)
