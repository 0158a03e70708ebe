"""This module works out which facts the rules in play need, and adds them to the faces of the cards.

Facts are added as a card is drawn, so the deck, and all that is stored or dealt from it, stays as it is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from ikyd.files.deck_building import own_fact, worded_columns
from ikyd.files.deck_defaults import can_be_listed, fact_line
from ikyd.files.deck_forms import PackedDeck
from ikyd.files.decks import packed, source_of
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import unseen_by
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import MOST_FACTS, NAME, Card, Column, Face
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


class CardFacts:
    """These are the facts that a deck's cards need, beyond those that its author put on them."""

    def __init__(self, deck: Deck, needed: Iterable[str] = (), secrets: Iterable[Rule] = ()) -> None:
        """`needed` names the columns of the rules that everyone knows of.

        A fact that only a secret needs would point at it, so then the cards show every fact.
        """
        wanted = {*needed}
        if of_secrets := {name for name in unseen_by(secrets) - wanted if not deck.shows(name)}:
            wanted |= of_secrets | deck.hidden
        self._deck = deck
        # They keep the table's order, which says nothing of any rule.
        self.columns = tuple(
            column
            for column in (deck.column(NAME), *deck.columns)
            if column.name in wanted and not deck.shows(column.name)
        )
        self._worded = worded_columns(source_of(deck).form, deck) if self.columns else set()
        self.credit = deck.cards[0].face.credit if deck.cards else ""

    def face(self, card: Card) -> Face:
        """Returns a card's face with the facts. A card that is not the deck's, as a typed thing, has none."""
        if not self.columns or card not in self._deck.cards[card.index : card.index + 1]:
            return card.face
        lines = [self._line(column, card) for column in self.columns]
        return replace(card.face, caption="\n".join([card.face.caption, *lines]))

    def _line(self, column: Column, card: Card) -> str:
        """Returns a fact as "legs: 4", or in the words that the author gave for a yes or a no."""
        value = card.cells[column.name]
        if column.name in self._worded and (words := own_fact(column, value)):
            return words
        label = fact_line(column).removesuffix("{" + column.name + "}")
        if value is None:
            text = column.in_place_of_unknown(card.name, beside=label) or "?"
        else:
            text = column.shown(value, beside=label)
        return " ".join((label + text).split())


def columns_needed(remaining: Remaining) -> frozenset[str]:
    """Returns the columns that the cards don't show, but that its rules or its statements are about."""
    if isinstance(remaining, Hypotheses):
        return remaining.space.unseen
    if isinstance(remaining, Suspects):
        seen_by_people = {column for sight in remaining.sights for column in sight.columns}
        return unseen_by(clue.rule for clue in remaining.clues) | seen_by_people
    return frozenset()


def facts_for(in_play: Deck | Remaining) -> CardFacts:
    """Returns the facts for a deck's own rule cards, or for whatever remains."""
    if isinstance(in_play, Deck):
        return CardFacts(in_play, unseen_by(in_play.rules))
    return CardFacts(in_play.deck, columns_needed(in_play))


def with_facts(deck: Deck, rules: Sequence[Rule]) -> PackedDeck:
    """Returns the deck with the first of these rules' facts written into its look.

    That is for a new lesson or game, whose chips and questions keep to the look. Any facts that the look
    has no room for are still added as the cards are drawn.
    """
    form = packed(deck)
    unseen = unseen_by(rules)
    facts = [fact_line(column) for column in deck.columns if column.name in unseen and can_be_listed(column)]
    if not facts:
        return form
    lines = (form.look.caption or "{name}").split("\n")
    room = max(0, MOST_FACTS + 1 - len(lines))
    caption = "\n".join([*lines, *facts[:room]])
    return structs.replace(form, look=structs.replace(form.look, caption=caption))
