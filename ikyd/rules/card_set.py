"""This module holds the part of a deck that knows nothing of rules, so that rules can be built on it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ikyd.common.bitsets import Answers
from ikyd.common.errors import IkydError, hint
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, quoted
from ikyd.rules.answering import Sorter
from ikyd.rules.cards import NAME, Card, Column, column_key, folded
from ikyd.rules.syntax import Formula
from ikyd.rules.units import split_heading
from ikyd.rules.world_form import Worlds


class CardSet:
    """A card set has cards in a fixed order, and the columns that describe them. Every deck is one."""

    # The columns that a student can tell by looking at a card. None means all of them.
    on_show: frozenset[str] | None = None
    # For a deck of possible worlds: what they were made from, and the answers to each plain test.
    worlds: Worlds | None = None
    known: Mapping[Formula, Answers] = {}
    # The formula of each rule card, with the title that its author gave it, which may be empty.
    titles: Mapping[Formula, str] = {}
    # Whether a rule must give a column's heading whole, with its unit.
    needs_units = False

    def __init__(
        self, name: str, columns: Sequence[Column], cards: Sequence[Card], color_column: str | None, noun: str
    ) -> None:
        self.name = name
        self.columns = tuple(columns)
        self.cards = tuple(cards)
        self.sorter = Sorter(self.cards)
        self.color_column = color_column
        # What sentences call a card, if not "card".
        self.noun = noun
        names = Column(NAME, "text", tuple(card.name for card in cards))
        self._columns = {column_key(column.name): column for column in (*columns, names)}
        self._cards = {folded(card.name): card for card in cards}
        self._exact = {card.name: card for card in cards}

    def card(self, name: str | Card) -> Card:
        """Returns the card with this name, in any letter case."""
        text = str(name)
        card = self._exact.get(text) or self._cards.get(folded(text))
        if card is None:
            cause = _("The deck {deck} has no card {name}.")
            advice = hint(str(name), [card.name for card in self.cards])
            raise IkydError(f"{cause.format(deck=quoted(self.name), name=quoted(str(name)))} {advice}")
        return card

    def find_column(self, name: str) -> Column | None:
        return self._columns.get(column_key(name))

    def columns_measuring(self, name: str) -> list[Column]:
        """Returns the columns whose headings are this name and a unit, as "depth (m)" is for "depth"."""
        # Whatever is in brackets may be a unit, since not every unit is known.
        bare = (
            re.sub(r"[(\[][^()\[\]]+[)\]]$", "", split_heading(one.name)[0]) for one in self.number_columns
        )
        key = column_key(name)
        return [one for one, words in zip(self.number_columns, bare, strict=True) if column_key(words) == key]

    def column(self, name: str) -> Column:
        """Returns the column with this name. Every deck has the column "name"."""
        column = self.find_column(name)
        if column is None:
            cause = _("there is no column {name}.").format(name=quoted(name))
            raise IkydError(f"{cause} {hint(name, [column.name for column in self._columns.values()])}")
        return column

    def shows(self, column: str) -> bool:
        """Says whether a student can tell a column's value by looking at a card."""
        if self.on_show is None or column in self.on_show:
            return True
        return column == NAME and self._faces_spell_names

    @remembered
    def _faces_spell_names(self) -> bool:
        """Says whether every word of a card's name is on its face, as "pink cat 3" is with its count."""
        for card in self.cards:
            on_face = folded(f"{card.face.caption} {card.face.count}").split()
            if not set(folded(card.name).split()) <= set(on_face):
                return False
        return True

    @property
    def hidden(self) -> frozenset[str]:
        """Returns the columns that say something of a card, but that its face doesn't show."""
        return frozenset(one.name for one in self.columns if not (self.shows(one.name) or one.is_bookkeeping))

    @property
    def number_columns(self) -> list[Column]:
        return [column for column in self.columns if column.kind == "number"]

    def __contains__(self, card: object) -> bool:
        return folded(str(card)) in self._cards

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)
