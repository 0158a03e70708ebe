"""Reads a deck: its cards from a table, and its rule cards, wording and look from a TOML file beside it."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.deck_defaults import furnished, pictured
from ikyd.files.deck_forms import FORMAT, ColumnForm, DeckForm, LookForm, PackedDeck
from ikyd.files.paths import DECK_SUFFIX, TABLE_SUFFIXES, deck_files, located
from ikyd.files.schema import as_form, converted, toml_data
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import ReadResult, read_bytes, read_frame
from ikyd.files.tables.table import Table, cell_text, exact_table
from ikyd.files.text import read_data, read_text
from ikyd.rules.cards import NAME, Card, Column, Face, Value, Wording, column_key, shown
from ikyd.rules.deck import Deck, RuleCard

if TYPE_CHECKING:
    import pandas as pd


class Source(NamedTuple):
    """What a deck was made from. `read` is None where nothing had to be worked out."""

    table: Table
    form: DeckForm
    read: ReadResult | None


def source_of(deck: Deck) -> Source:
    return cast(Source, deck.source)


def packed(deck: Deck) -> PackedDeck:
    table, form, _read = source_of(deck)
    columns = [cells for _kind, cells in table.columns.values()]
    return PackedDeck(
        **structs.asdict(structs.replace(form, read=None)),
        name=deck.name,
        header=[*table.columns],
        kinds=[kind for kind, _cells in table.columns.values()],
        cards=[[name, *map(cell_text, cells)] for name, *cells in zip(table.names, *columns, strict=True)],
    )


def unpacked(form: PackedDeck, name: str = "") -> Deck:
    notes = DeckForm(**{key: getattr(form, key) for key in DeckForm.__struct_fields__})
    return deck_of(name or form.name or "deck", exact_table(form.header, form.kinds, form.cards), notes)


def load_deck(source: str | os.PathLike[str] | pd.DataFrame, data: Path, options: dict[str, Any]) -> Deck:
    """Any guess that could be wrong is raised as a warning."""
    with within("load_deck"):
        reading = converted(options, ReadOptions)
    if isinstance(source, str | os.PathLike):
        deck = read_deck(deck_file(source, data), options)
    # Whoever has a DataFrame has imported pandas already.
    elif "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        with within(_("In the DataFrame")):
            deck = deck_as_read("table", read_frame(source, reading), DeckForm(read=reading))
    else:
        cause = _("A deck comes from a name, a path or a DataFrame, not from {value}.")
        raise IkydError(cause.format(value=quoted(repr(source))))
    read = source_of(deck).read
    for doubt in read.remarks.doubts if read else ():
        warnings.warn(f"{deck.name}: {doubt}", stacklevel=3)
    return deck


def deck_file(source: str | os.PathLike[str], data: Path) -> Path:
    return located(source, deck_files(data), _("There is no deck called {name}."))


def read_deck(path: Path, options: Mapping[str, Any] | None = None) -> Deck:
    """The deck whose table, or whose .deck.toml file, is at this path."""
    is_notes = path.suffix.lower() == ".toml"
    name = re.sub(r"(?i)\.deck$", "", path.stem) if is_notes else path.stem
    notes, form = path if is_notes else path.parent / (name + DECK_SUFFIX), DeckForm()
    with within(str(notes)):
        if is_notes or notes.exists():
            data = toml_data(read_text(notes))
            if "cards" not in data:
                form = as_form(data, DeckForm, FORMAT)
            elif is_notes:
                return unpacked(as_form(data, PackedDeck, FORMAT), name)
    tables = [path.parent / (name + suffix) for suffix in TABLE_SUFFIXES] if is_notes else [path]
    cards = next(filter(Path.exists, tables), tables[0])
    form.read = structs.replace(form.read or ReadOptions(), **options or {})
    with within(str(cards)):
        read = read_bytes(read_data(cards), form.read)
    with within(str(notes)):
        return deck_as_read(name, read, form)


def deck_as_read(name: str, read: ReadResult, form: DeckForm) -> Deck:
    return deck_of(name, pictured(read, form), form, read)


def deck_of(name: str, table: Table, form: DeckForm, read: ReadResult | None = None) -> Deck:
    if form.rules is None:
        form = furnished(_deck(name, table, form), form, read)
    deck = _deck(name, table, form)
    deck.source = Source(table, form, read)
    return deck


def _deck(name: str, table: Table, form: DeckForm) -> Deck:
    pictures: list[str | None] = [None] * len(table.names)
    cells: dict[str, list[Value | None]] = {NAME: [*table.names]}
    columns: dict[str, Column] = {}
    for title, (kind, read) in table.columns.items():
        if column_key(title) == PICTURE:
            pictures = [None if cell is None else shown(cell) for cell in read]
            continue
        cells[title] = read
        values = [*dict.fromkeys(value for value in cells[title] if value is not None)]
        ordered = tuple(values if kind == "text" else sorted(values, key=_size, reverse=kind == "yes/no"))
        columns[title] = Column(title, kind, ordered)

    plain = Deck(name, [*columns.values()], [])
    for title, written in form.columns.items():
        with within(f"[columns.{title}]"):
            column = plain.column(title)
            columns[column.name] = replace(column, wording=_wording(column, written))
    columns.pop(NAME, None)
    with within("[look]"):
        look = _checked_look(form.look, plain)

    cards = []
    for index, card_name in enumerate(table.names):
        row = {title: column[index] for title, column in cells.items()}
        cards.append(Card(index, card_name, row, _face(row, pictures[index], columns, look)))
    rule_cards = [
        RuleCard(one.rule, one.title, one.family, one.difficulty, one.note) for one in form.rules or ()
    ]
    return Deck(name, [*columns.values()], cards, rule_cards, look.color or None, form.noun)


def _size(number: Any) -> tuple[int, Any]:
    """Fractions are slow to compare, and this spares nearly all of that."""
    return number.numerator * 10**9 // number.denominator, number


def _wording(column: Column, form: ColumnForm) -> Wording:
    def value(word: str) -> Value:
        found = column.value(word)
        if found is None:
            cause = _("{word} is not a value of this column.").format(word=quoted(word))
            raise IkydError(f"{cause} {hint(word, map(shown, column.values))}")
        return found

    groups = {name: frozenset(map(value, words)) for name, words in form.groups.items()}
    pictures = {value(word): emoji for word, emoji in form.pictures.items()}
    marks = {value(word): mark for word, mark in form.marks.items()}
    if form.one and column.kind != "number":
        raise IkydError(_("“one” is for a column of numbers."))
    return Wording(form.style, groups, pictures, form.yes, form.no, form.one, marks)


_SLOT = re.compile(r"\{([^{}]*)\}")


def _checked_look(look: LookForm, deck: Deck) -> LookForm:
    """The look, with each column spelled as the deck spells it."""
    if look.count and deck.column(look.count).kind != "number":
        raise IkydError(_("“count” must name a column of numbers."))
    return LookForm(
        caption=_SLOT.sub(lambda slot: "{" + deck.column(slot[1]).name + "}", look.caption or "{name}"),
        color=look.color and deck.column(look.color).name,
        count=look.count and deck.column(look.count).name,
    )


def _face(
    row: Mapping[str, Value | None], picture: str | None, columns: Mapping[str, Column], look: LookForm
) -> Face:
    def cell(column: str, unknown: str = "") -> str:
        value = row.get(column)
        return unknown if value is None else shown(value)

    by_value = (
        column.wording.pictures.get(value)
        for name, column in columns.items()
        if (value := row[name]) is not None
    )
    count = row.get(look.count)
    return Face(
        caption=_SLOT.sub(lambda slot: cell(slot[1], "?" if "\n" in look.caption else ""), look.caption),
        picture=picture or next(filter(None, by_value), ""),
        color=cell(look.color),
        count=count if isinstance(count, int) else None,
        mark=columns[look.count].wording.marks.get(count, "") if count is not None else "",
    )
