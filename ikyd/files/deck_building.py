"""This module builds a deck's columns, cards and faces from a table and a form, and checks the form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.deck_defaults import (
    as_in_the_table,
    fact_line,
)
from ikyd.files.deck_forms import ColumnForm, DeckForm, LookForm
from ikyd.files.other_words import SiftedWords, check_count, sifted_for_column, sifted_for_value, word_count
from ikyd.files.photos import shown_photos
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.table import Table, cell_text
from ikyd.rules.cards import NAME, Card, Column, ColumnKind, Face, Value, Wording, column_key, shown, written
from ikyd.rules.deck import Deck, RuleCard
from ikyd.rules.human_language import fully_worded

# A caption names a column in curly brackets, where the card's value is to go.
_SLOT = re.compile(r"\{([^{}]*)\}")


def built_deck(name: str, table: Table, form: DeckForm, *, needs_units: bool = False) -> Deck:
    pictures: Sequence[str | None] = [None] * len(table.names)
    cells_by_title: dict[str, list[Value | None]] = {NAME: [*table.names]}
    columns: dict[str, Column] = {}
    about = (form.noun, *table.columns)
    for title, (kind, cells) in table.columns.items():
        if column_key(title) == PICTURE:
            pictures = _pictures(cells, form)
        else:
            cells_by_title[title] = cells
            columns[title] = fully_worded(as_in_the_table(_column(title, kind, cells), table), about)

    check_count(form.columns.values())
    # A deck with no cards yet can still look up a column, however the form spells its title.
    bare_deck = Deck(name, [*columns.values()], [])
    for title, column_form in form.columns.items():
        with within(f"[columns.{title}]"):
            column = bare_deck.column(title)
            columns[column.name] = fully_worded(replace(column, wording=_wording(column, column_form)), about)
    columns.pop(NAME, None)
    with within("[look]"):
        look = _checked_look(form.look, bare_deck)

    worded = {fact_line(columns[name]): name for name in worded_columns(form, bare_deck)}
    cards = []
    for index, card_name in enumerate(table.names):
        row = {title: cells[index] for title, cells in cells_by_title.items()}
        face = _face(row, pictures[index], columns, look, form.credit, worded)
        cards.append(Card(index, card_name, row, face))
    rule_cards = [RuleCard(*structs.astuple(rule_form)) for rule_form in form.rules or ()]
    deck = Deck(
        name, [*columns.values()], cards, rule_cards, look.color or None, form.noun, needs_units=needs_units
    )
    deck.on_show = None if look.evident is True else frozenset(_on_show(deck, look))
    return deck


def worded_columns(form: DeckForm, deck: Deck) -> set[str]:
    """Returns the yes/no columns that the deck's author has given words for."""
    columns = [deck.column(title) for title, column_form in form.columns.items() if column_form.yes]
    return {column.name for column in columns if column.kind == "yes/no"}


def own_fact(column: Column, value: Value | None) -> str:
    """Returns the words for a yes or a no in one of the `worded_columns`, or "" if it has none."""
    if value is None:
        return ""
    return column.wording.yes if value else column.wording.no


def _pictures(cells: list[Value | None], form: DeckForm) -> list[str]:
    """Returns each card's photo or emoji. A card that names a photo which the form lacks has no picture."""
    photos = shown_photos(form.photos)
    pictures: list[str] = []
    for text in map(cell_text, cells):
        if text in photos:
            pictures.append(photos[text])
        elif is_picture_file(text):
            pictures.append("")
        else:
            pictures.append(text)
    return pictures


def _column(title: str, kind: ColumnKind, cells: list[Value | None]) -> Column:
    """Returns a column whose values are in order: texts as they come, numbers rising, and yes before no."""
    values = [*dict.fromkeys(value for value in cells if value is not None)]
    if kind != "text":
        values.sort(key=_size, reverse=kind == "yes/no")
    return Column(title, kind, tuple(values))


def _on_show(deck: Deck, look: LookForm) -> Iterator[str]:
    """Yields the names of the columns whose values can be told by looking at a card."""
    yield from (look.color, look.count, *_SLOT.findall(look.caption), *cast(list[str], look.evident))
    for column in (*deck.columns, deck.column(NAME)):
        is_in_names = all(_name_tells(card, column) for card in deck)
        if is_in_names or all(value in column.wording.pictures for value in column.values):
            yield column.name


def _name_tells(card: Card, column: Column) -> bool:
    """Says whether a card's name and caption hold its value, if it has one, as in "queen of hearts"."""
    value = card.cells[column.name]
    if value is None:
        return True
    word = written(value)
    return word in card.face.caption and word in card.name


def _size(number: Any) -> tuple[int, Any]:
    """Returns a key to sort numbers by. Fractions are slow to compare, and this spares nearly all of that."""
    return number.numerator * 10**9 // number.denominator, number


def _wording(column: Column, form: ColumnForm) -> Wording:
    unit = (form.unit or "").strip()
    # The form may name a value with its unit, as in "700 kg".
    column = replace(column, wording=replace(column.wording, unit=unit))

    def value(word: str) -> Value:
        meant = column.value(word)
        if meant is None:
            cause = _("{word} is not a value of this column.").format(word=quoted(word))
            raise IkydError(f"{cause} {hint(word, map(shown, column.values))}")
        return meant

    groups = {name: frozenset(map(value, words)) for name, words in form.groups.items()}
    pictures = {value(word): emoji for word, emoji in form.pictures.items()}
    marks = {value(word): mark for word, mark in form.marks.items()}
    if form.one and column.kind != "number":
        raise IkydError(_("“one” is for a column of numbers."))
    if form.unit and column.kind != "number":
        raise IkydError(_("“unit” is for a column of numbers."))
    wording = Wording(form.style, groups, pictures, form.yes, form.no, form.one, marks, form.noun)
    wording = replace(wording, unit=unit, is_bookkeeping=form.bookkeeping, written=form.written)
    if column.name == NAME and word_count(form):
        raise IkydError(_("“also” and “words” are for a column of facts, and not for the cards’ names."))
    # Two keys may spell one value, as "yes" and "true" do.
    given: dict[Value, list[str]] = {}
    with within("“words”"):
        for word, others in form.words.items():
            given.setdefault(value(word), []).extend(others)
    words = {}
    for meant in filter(given.get, given):
        with within(f"“words”, {quoted(written(meant))}"):
            words[meant] = _all_kept(sifted_for_value(column, meant, given))
    with within("“also”"):
        return replace(wording, also=_all_kept(sifted_for_column(form.also)), words=words)


def _all_kept(words: SiftedWords) -> tuple[str, ...]:
    """Returns the words, or raises an IkydError at the first that can't be used."""
    if words.faults:
        raise IkydError(words.faults[0])
    return tuple(words.kept)


def _checked_look(look: LookForm, deck: Deck) -> LookForm:
    """Returns the look, with each column spelled as the deck spells it."""
    if look.count and deck.column(look.count).kind != "number":
        raise IkydError(_("“count” must name a column of numbers."))
    checked = LookForm(
        caption=_SLOT.sub(lambda slot: "{" + deck.column(slot[1]).name + "}", look.caption or "{name}"),
        color=deck.column(look.color).name if look.color else "",
        count=deck.column(look.count).name if look.count else "",
    )
    if look.evident is True:
        checked.evident = True
    else:
        checked.evident = [deck.column(title).name for title in look.evident or ()]
    return checked


def _face(
    row: Mapping[str, Value | None],
    picture: str | None,
    columns: Mapping[str, Column],
    look: LookForm,
    credit: str,
    worded: Mapping[str, str],
) -> Face:
    """Returns a card's face. `worded` has each usual line of a fact whose column has its author's words."""

    def cell(column: str, unknown: str = "") -> str:
        value = row.get(column)
        return unknown if value is None else shown(value)

    def filled(slot: re.Match[str]) -> str:
        value = row.get(slot[1])
        if slot[1] not in columns:
            return cell(slot[1], unknown)
        # The slot's own line may give the unit already.
        line = _SLOT.sub("{}", slot.string)
        if value is None:
            return columns[slot[1]].in_place_of_unknown(str(row[NAME]), beside=line) or unknown
        return columns[slot[1]].shown(value, beside=line)

    def in_words(line: str) -> str:
        name = worded.get(line)
        return (name and own_fact(columns[name], row[name])) or _SLOT.sub(filled, line)

    # In a caption that lists facts, an unknown one is marked.
    unknown = "?" if "\n" in look.caption else ""
    count = row.get(look.count)
    return Face(
        caption="\n".join(map(in_words, look.caption.split("\n"))),
        picture=picture or _picture_of_a_value(row, columns),
        color=cell(look.color),
        count=count if isinstance(count, int) else None,
        mark=columns[look.count].wording.marks.get(count, "") if count is not None else "",
        credit=credit,
    )


def _picture_of_a_value(row: Mapping[str, Value | None], columns: Mapping[str, Column]) -> str:
    """Returns the first picture that the deck file gives to one of this card's values, or else ""."""
    for name, column in columns.items():
        value = row[name]
        if value is not None and column.wording.pictures.get(value):
            return column.wording.pictures[value]
    return ""
