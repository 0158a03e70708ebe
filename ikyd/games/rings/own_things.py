"""Things from a real box that the deck doesn't have, and what the table has said of any thing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ikyd.games.rings.kinds import Ring
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card, Face
from ikyd.rules.deck import Deck
from ikyd.rules.evaluation import answer
from ikyd.rules.rule import Rule

MOST_LETTERS = 40
# By a thing's name and a rule's text.
Said = Mapping[tuple[str, str], bool]


def typed_thing(deck: Deck, name: str, index: int) -> Card:
    """Only its spelling is known."""
    return Card(index, name, dict.fromkeys(column.name for column in deck.columns) | {NAME: name}, Face(name))


def _column_of(rule: Rule) -> tuple[str, bool] | None:
    """If it only asks whether one column is yes, or is no."""
    match rule.formula:
        case s.Compare(s.Cell(column, False), "=", s.Constant(bool(wanted))):
            return column, wanted
    return None


def _as_told(rule: Rule, deck: Deck, said: Said) -> Rule:
    """The table's word on a longer rule says nothing sure of any one cell, so the rule itself takes it."""
    if _column_of(rule) or not any(text == rule.text for _thing, text in said):
        return replace(rule, deck=deck)

    def says(card: Card, _previous: Card | None) -> bool | None:
        return said.get((card.name, rule.text), answer(rule.formula, card, None))

    test = s.Function(rule.text, says, says, looks_back=False, title=rule.label)
    return replace(rule, formula=test, deck=deck, title=rule.label, note=rule.note or str(rule))


def widened(rings: Sequence[Ring], typed: Sequence[Card], said: Said) -> tuple[Ring, ...]:
    """The rings, on a deck that has the typed things too and knows what was said."""
    if not (typed or said):
        return tuple(rings)
    old = rings[0].rules.deck
    cards = {card.name: card for card in (*old.cards, *typed)}
    for (name, text), fits in said.items():
        if asked := _column_of(old.rule(text)):
            cards[name] = replace(cards[name], cells={**cards[name].cells, asked[0]: fits == asked[1]})
    deck = Deck(old.name, old.columns, [*cards.values()], (), old.color_column, old.noun)
    return tuple(
        Ring(label, Hypotheses.of(Space(deck, [_as_told(rule, deck, said) for rule in rules])))
        for label, rules in rings
    )
