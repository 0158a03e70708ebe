"""A rule may end with examples, as "going up, like 1 2 3" does. They help to tell what it means."""

from collections.abc import Hashable

from ikyd.english.reading.meaning.finishing import finished
from ikyd.english.reading.meaning.senses import (
    Description,
    NoSense,
    Span,
)
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.evaluation import answer


def first_example(_span: Span, example: Hashable) -> tuple[Hashable, ...]:
    return (example,)


def next_example(_span: Span, examples: tuple[Hashable, ...], example: Hashable) -> tuple[Hashable, ...]:
    return (*examples, example)


def with_examples(span: Span, rule: Description, examples: tuple[Hashable, ...]) -> Description:
    """Returns a rule that ends with examples. Any that is a card must fit it, or it is not what was meant."""
    cards = _cards_shown(span, examples)
    if cards:
        formulas = [*finished(span.facts, rule.trait)]
        formulas = [formula for formula in formulas if not any(cell.previous for cell in s.cells(formula))]
        if not any(all(answer(formula, card, None) is not False for card in cards) for formula in formulas):
            raise NoSense
    return rule


def restated(_span: Span, rule: Description, again: Description) -> Description:
    if rule.trait != again.trait:
        raise NoSense
    return rule


def _cards_shown(span: Span, examples: tuple[Hashable, ...]) -> list[Card]:
    """Returns the cards that some examples name. In a deck of rows, a run of numbers is one card."""
    deck = span.facts.deck
    length = len(span.facts.row)
    names = [str(example) for example in examples]
    if length:
        if len(names) == 1 and len(names[0]) == length:
            names = [*names[0]]
        names = ["-".join(names[at : at + length]) for at in range(0, len(names), length)]
    return [deck.card(name) for name in names if name in deck]
