"""Reads a deck: its cards from a table, and its rule cards, wording and look from a TOML file beside it."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.deck_defaults import furnished, names_heading, photos_named_in, pictured, with_alt_text
from ikyd.files.deck_forms import FORMAT, ColumnForm, DeckForm, LookForm, PackedDeck
from ikyd.files.encoding_migration import migrate
from ikyd.files.hidden_needs import grid_that_hides, with_what_is_needed
from ikyd.files.paths import deck_files, deck_name_of, located, notes_of, table_of
from ikyd.files.photos import shown_photos
from ikyd.files.schema import as_form, converted, toml_data
from ikyd.files.tables.cells import TIMESTAMP, is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import ReadResult, read_bytes, read_frame
from ikyd.files.tables.table import Table, cell_text, exact_table
from ikyd.files.text import ENCODINGS, is_unicode, read_data, read_text
from ikyd.rules.cards import NAME, Card, Column, Face, Value, Wording, column_key, shown, written
from ikyd.rules.deck import Deck, RuleCard
from ikyd.rules.human_language import fully_worded, stored_language

if TYPE_CHECKING:
    import pandas as pd


class Source(NamedTuple):
    """What a deck was made from. `read` is None where nothing had to be worked out."""

    table: Table
    form: DeckForm
    read: ReadResult | None
    is_a_frame: bool = False


def source_of(deck: Deck) -> Source:
    if deck.worlds and deck.source is None:
        cells = {one.name: (one.kind, [card.cells[one.name] for card in deck]) for one in deck.columns}
        deck.source = Source(Table([card.name for card in deck], cells), DeckForm(rules=[]), None)
    return cast(Source, deck.source)


def packed(deck: Deck) -> PackedDeck:
    table, form = source_of(deck)[:2]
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
        deck = read_deck(deck_file(source, data), options, with_photos=True)
    # Whoever has a DataFrame has imported pandas already.
    elif "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        with within(_("In the DataFrame")):
            found = read_frame(source, reading)
            form = DeckForm(read=reading, photos=photos_named_in(found, None))
            deck = deck_as_read(_name_for(source, found), found, form)
            deck.source = source_of(deck)._replace(is_a_frame=True)
    else:
        cause = _("A deck comes from a name, a path or a DataFrame, not from {value}.")
        raise IkydError(cause.format(value=quoted(repr(source))))
    read = source_of(deck).read
    for doubt in read.remarks.doubts if read else ():
        warnings.warn(f"{deck.name}: {doubt}", stacklevel=3)
    return deck


def _name_for(frame: pd.DataFrame, read: ReadResult) -> str:
    """Returns its own name if it has one, or else what its cards are: "animals". The name is stored."""
    nouns = stored_language().card_nouns(names_heading(read) or "")
    return str(frame.attrs.get("name") or frame.columns.name or (nouns[1] if nouns else "my cards"))


def deck_file(source: str | os.PathLike[str], data: Path) -> Path:
    return located(source, deck_files(data), _("There is no deck called {name}."))


def read_deck(path: Path, options: Mapping[str, Any] | None = None, *, with_photos: bool = False) -> Deck:
    """The deck whose table, or whose .deck.toml file, is at this path.

    Only `with_photos` opens the picture files that a table names. A lesson must not, as it may be anyone's.
    """
    name, notes, table, form = deck_name_of(path), notes_of(path), table_of(path), DeckForm()
    settled = migrate(path)
    with within(str(notes)):
        if path == notes or notes.exists():
            data = toml_data(read_text(notes, settled.get(notes)))
            if "cards" not in data:
                form = as_form(data, DeckForm, FORMAT)
            elif path == notes:
                return unpacked(as_form(data, PackedDeck, FORMAT), name)
    reading = form.read or ReadOptions()
    with within(str(table)):
        encoding = settled.get(table) or _if_still_needed(reading.encoding, table)
    reading = structs.replace(reading, **{"encoding": encoding, **(options or {})})

    def load(needed: list[str | int]) -> Deck:
        keeping = structs.replace(form, read=reading.also_keeping(needed))
        return _deck_of_table(path, keeping, with_photos=with_photos)

    try:
        return load([])
    except IkydError:
        if form == DeckForm() or (grid := grid_that_hides(table, reading)) is None:
            raise
    return with_what_is_needed(grid, form, load)


def _if_still_needed(encoding: str | None, table: Path) -> str | None:
    """A deck file's older encoding must not garble a table that has since been saved as Unicode."""
    if encoding in ENCODINGS and not (content := read_data(table)).isascii() and is_unicode(content):
        return None
    return encoding


def _deck_of_table(path: Path, form: DeckForm, *, with_photos: bool) -> Deck:
    table, reading = table_of(path), form.read or ReadOptions()
    with within(str(table)):
        read = read_bytes(content := read_data(table), reading)
        if needed := _left_out_but_named(read, form):
            form.read = structs.replace(reading, columns=dict.fromkeys(needed, "text") | reading.columns)
            read = read_bytes(content, form.read)
        form.photos = (photos_named_in(read, table.parent) if with_photos else {}) | form.photos
    with within(str(notes_of(path))):
        return deck_as_read(deck_name_of(path), read, form)


def _left_out_but_named(read: ReadResult, form: DeckForm) -> list[str]:
    """Timestamps that its deck file speaks of."""
    said = column_key(" ".join([form.look.caption, *form.columns, *(one.rule for one in form.rules or ())]))
    left_out = (one for one in read.accounts if one.role == "skip" and TIMESTAMP.match(str(one.values[0])))
    return [one.title for one in left_out if column_key(one.title) in said]


def deck_as_read(name: str, read: ReadResult, form: DeckForm) -> Deck:
    return deck_of(name, *with_alt_text(pictured(read, form), form), read)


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
            photos = shown_photos(form.photos)
            words = ["" if cell is None else written(cell) for cell in read]
            pictures = [photos.get(word) or ("" if is_picture_file(word) else word) for word in words]
            continue
        cells[title] = read
        values = [*dict.fromkeys(value for value in cells[title] if value is not None)]
        ordered = tuple(values if kind == "text" else sorted(values, key=_size, reverse=kind == "yes/no"))
        columns[title] = fully_worded(Column(title, kind, ordered))

    plain = Deck(name, [*columns.values()], [])
    for title, own in form.columns.items():
        with within(f"[columns.{title}]"):
            column = plain.column(title)
            columns[column.name] = fully_worded(replace(column, wording=_wording(column, own)))
    columns.pop(NAME, None)
    with within("[look]"):
        look = _checked_look(form.look, plain)

    cards = []
    for index, card_name in enumerate(table.names):
        row = {title: column[index] for title, column in cells.items()}
        cards.append(Card(index, card_name, row, _face(row, pictures[index], columns, look)))
    rule_cards = [RuleCard(*structs.astuple(one)) for one in form.rules or ()]
    deck = Deck(name, [*columns.values()], cards, rule_cards, look.color or None, form.noun)
    deck.on_show = None if look.evident is True else frozenset(_on_show(deck, look))
    return deck


def _on_show(deck: Deck, look: LookForm) -> Iterator[str]:
    yield from (look.color, look.count, *_SLOT.findall(look.caption), *cast(list[str], look.evident))
    for column in (*deck.columns, deck.column(NAME)):
        known = ((written(value), card) for card in deck if (value := card.cells[column.name]) is not None)
        # As the suit is in "queen of hearts".
        is_named = all(word in card.face.caption and word in card.name for word, card in known)
        if is_named or column.wording.pictures.keys() >= {*column.values}:
            yield column.name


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
    return Wording(form.style, groups, pictures, form.yes, form.no, form.one, marks, form.noun)


_SLOT = re.compile(r"\{([^{}]*)\}")


def _checked_look(look: LookForm, deck: Deck) -> LookForm:
    """The look, with each column spelled as the deck spells it."""
    if look.count and deck.column(look.count).kind != "number":
        raise IkydError(_("“count” must name a column of numbers."))
    return LookForm(
        caption=_SLOT.sub(lambda slot: "{" + deck.column(slot[1]).name + "}", look.caption or "{name}"),
        color=look.color and deck.column(look.color).name,
        count=look.count and deck.column(look.count).name,
        evident=look.evident is True or [deck.column(title).name for title in look.evident or ()],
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
