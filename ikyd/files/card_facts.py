"""This module prints on a deck's cards the facts that some rules need."""

from collections.abc import Sequence

from msgspec import structs

from ikyd.files.deck_defaults import can_be_listed, fact_line
from ikyd.files.deck_forms import PackedDeck
from ikyd.files.decks import packed
from ikyd.rules.cards import MOST_FACTS
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function


def with_facts(deck: Deck, rules: Sequence[Rule]) -> PackedDeck:
    """Returns the deck with the facts that the rules need added to its cards, as far as there is room."""
    form = packed(deck)
    unseen = {name for rule in rules for name in deck.unseen(rule)}
    # A function may read any column.
    if deck.on_show is not None and any(isinstance(rule.formula, Function) for rule in rules):
        unseen = {column.name for column in deck.columns if not column.is_bookkeeping} - deck.on_show
    facts = [fact_line(column) for column in deck.columns if column.name in unseen and can_be_listed(column)]
    if not facts:
        return form
    lines = (form.look.caption or "{name}").split("\n")
    room = max(0, MOST_FACTS + 1 - len(lines))
    caption = "\n".join([*lines, *facts[:room]])
    return structs.replace(form, look=structs.replace(form.look, caption=caption))
