"""This module fits a teacher's other words to the cards as they now are, and tells which are left out.

The project keeps every word under the value that it was given for, whatever is done to the cards. A cell is
heard at each key, so only the finished cards can show what became of a value.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import ColumnForm
from ikyd.files.other_words import sifted_for_column, sifted_for_value
from ikyd.rules.cards import Column, Value, written
from ikyd.rules.deck import Deck


class WordList(NamedTuple):
    """A list has the other words that were given for a column or a value, and those that can be used."""

    # The value as the deck file spells it, or "" for the column itself.
    key: str
    given: Sequence[str] = ()
    kept: Sequence[str] = ()
    # These sentences say why the rest are left out.
    faults: Sequence[str] = ()

    @property
    def left_out(self) -> list[str]:
        return [word for word in self.given if word not in self.kept] if self.faults else []


class ColumnWords:
    """This sorts out the other words of one column.

    `earlier` has each card's value from before the column was edited, or is empty if it has not been.
    """

    def __init__(self, form: ColumnForm, column: Column, deck: Deck, earlier: Sequence[str]) -> None:
        self._column = column
        self.also = WordList("", form.also, *sifted_for_column(form.also))
        # These are the lists whose value the column no longer has.
        self.stranded: list[WordList] = []
        # These sentences tell of each value that took its words to a new name.
        self.moves: list[str] = []
        renamed = _renamed(column, deck, earlier)
        keys: dict[Value, str] = {}
        given: dict[Value, list[str]] = {}
        for key, words in form.words.items():
            if not words:
                continue
            value = column.value(key)
            if value is not None:
                keys.setdefault(value, key)
            elif key in renamed:
                value = renamed[key]
                keys.setdefault(value, written(value))
                text = _("The other words for {old} now go with {new}.")
                self.moves.append(text.format(old=quoted(key), new=quoted(written(value))))
            else:
                fault = _("No card has the value {value} any more.").format(value=quoted(key))
                self.stranded.append(WordList(key, words, (), [fault]))
                continue
            given.setdefault(value, []).extend(words)
        self._by_value = {
            value: WordList(keys[value], words, *sifted_for_value(column, value, given))
            for value, words in given.items()
        }

    @property
    def lists(self) -> list[WordList]:
        """Returns the column's own list, and that of each value which was given words."""
        return [self.also, *self._by_value.values(), *self.stranded]

    def for_each_value(self) -> list[WordList]:
        """Returns a list for every value that has words or could be given some.

        The stranded lists come first. A number can have words even if no card has it.
        """
        values = dict.fromkeys([*self._column.values, *self._by_value])
        return [*self.stranded, *(self._by_value.get(value) or WordList(written(value)) for value in values)]

    def as_given(self, form: ColumnForm) -> ColumnForm:
        """Returns the form with every word, each under the name that its value has now."""
        words = {one.key: [*one.given] for one in (*self._by_value.values(), *self.stranded)}
        return structs.replace(form, also=[*self.also.given], words=words)

    def as_kept(self, form: ColumnForm) -> ColumnForm:
        """Returns the form with only the words that can be used."""
        words = {one.key: [*one.kept] for one in self._by_value.values() if one.kept}
        return structs.replace(form, also=[*self.also.kept], words=words)


def values_now(form: ColumnForm, column: Column, deck: Deck) -> list[str]:
    """Returns each card's value in a column, spelled as the form's words spell it, or "" if it is unknown."""
    keys = {column.value(key): key for key in form.words}
    values = (card.cells[column.name] for card in deck)
    return ["" if value is None else keys.get(value, written(value)) for value in values]


def _renamed(column: Column, deck: Deck, earlier: Sequence[str]) -> Mapping[str, Value]:
    """Returns the new value of each earlier one whose cards have just one that the column didn't have.

    A card that was given a value which others had already was corrected, and takes no words along.
    """
    if not earlier:
        return {}
    old_values = {column.value(word) for word in set(earlier)}
    successors: dict[str, set[Value]] = defaultdict(set)
    for word, card in zip(earlier, deck, strict=True):
        value = card.cells[column.name]
        if word and value is not None and value not in old_values:
            successors[word].add(value)
    return {word: values.pop() for word, values in successors.items() if len(values) == 1}
