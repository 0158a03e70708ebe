"""This module adds to a deck the things of a real box that it lacks, and the table's answers on any thing."""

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
# The table's answers, by a thing's name and a rule's text.
Said = Mapping[tuple[str, str], bool]


def typed_thing(deck: Deck, name: str, index: int) -> Card:
    """Returns a card for a thing of which only the spelling is known."""
    unknown_cells = dict.fromkeys(column.name for column in deck.columns)
    return Card(index, name, unknown_cells | {NAME: name}, Face(name))


def _column_of(rule: Rule) -> tuple[str, bool] | None:
    """Returns the column and the wanted answer, if the rule only asks whether one column is yes, or is no."""
    match rule.formula:
        case s.Compare(s.Cell(column, False), "=", s.Constant(bool(wanted))):
            return column, wanted
    return None


def _as_told(rule: Rule, deck: Deck, said: Said) -> Rule:
    """Returns the rule on the wider deck, where it gives whatever answers the table gave for it.

    An answer for a rule about one yes/no column is already in the deck's cells. An answer for any other rule
    says nothing sure of any one cell, so the rule itself must hold it.
    """
    if _column_of(rule) or not any(text == rule.text for _thing, text in said):
        return replace(rule, deck=deck)

    def says(card: Card, _previous: Card | None) -> bool | None:
        return said.get((card.name, rule.text), answer(rule.formula, card, None))

    test = s.Function(rule.text, says, says, looks_back=False, title=rule.label)
    return replace(rule, formula=test, deck=deck, title=rule.label, note=rule.note or str(rule))


def widened(rings: Sequence[Ring], typed: Sequence[Card], said: Said) -> tuple[Ring, ...]:
    """Returns the rings on a deck that has the typed things too, and knows what the table said."""
    if not (typed or said):
        return tuple(rings)
    old_deck = rings[0].rules.deck
    cards = {card.name: card for card in (*old_deck.cards, *typed)}
    for (name, text), fits in said.items():
        if asked := _column_of(old_deck.rule(text)):
            column, wanted = asked
            value = wanted if fits else not wanted
            cards[name] = replace(cards[name], cells={**cards[name].cells, column: value})
    deck = Deck(old_deck.name, old_deck.columns, [*cards.values()], (), old_deck.color_column, old_deck.noun)
    wider_rings = []
    for label, rules in rings:
        space = Space(deck, [_as_told(rule, deck, said) for rule in rules])
        wider_rings.append(Ring(label, Hypotheses.of(space)))
    return tuple(wider_rings)
