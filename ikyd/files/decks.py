"""A deck's cards are read from a table, and its rule cards, wording and look from a TOML file beside it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.deck_building import built_deck
from ikyd.files.deck_defaults import (
    furnished,
    names_heading,
    photos_named_in,
    pictured,
    with_alt_text,
    with_meanings,
)
from ikyd.files.deck_forms import FORMAT, DeckForm, PackedDeck
from ikyd.files.encoding_migration import migrate
from ikyd.files.hidden_needs import grid_that_hides, with_what_is_needed
from ikyd.files.literal_needs import READ_LITERALLY, as_it_was_meant
from ikyd.files.paths import deck_file_of, deck_files, deck_name_of, located, table_of
from ikyd.files.schema import as_form, converted, toml_data
from ikyd.files.sheet_needs import READ_WHOLE, with_all_cells_if_needed
from ikyd.files.tables.cells import TIMESTAMP
from ikyd.files.tables.options import ALL_CELLS, ReadOptions
from ikyd.files.tables.reading import ReadResult, read_bytes, read_frame
from ikyd.files.tables.table import Table, cell_text, exact_table
from ikyd.files.text import ENCODINGS, is_unicode, read_data, read_text
from ikyd.rules.cards import column_key
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import stored_language

if TYPE_CHECKING:
    import pandas as pd

# This puts a caller's settings on top of those that a deck has.
Amending = Callable[[DeckForm], DeckForm]


class Source(NamedTuple):
    """A source is what a deck was made from. `read` is None where nothing had to be worked out."""

    table: Table
    form: DeckForm
    read: ReadResult | None
    is_a_frame: bool = False
    has_proposed_rules: bool = False
    # This reads the table again as the releases did, unless that is how it was read.
    read_as_released: Callable[[], Deck] | None = None


def source_of(deck: Deck) -> Source:
    """Returns what a deck was made from. For one with no table, as of worlds, it makes one."""
    if deck.source is None:
        cells = {
            column.name: (column.kind, [card.cells[column.name] for card in deck]) for column in deck.columns
        }
        deck.source = Source(Table([card.name for card in deck], cells), DeckForm(rules=[]), None)
    return cast(Source, deck.source)


def as_released(deck: Deck) -> Deck:
    """Returns the deck with its table read as the releases read it, or itself if it has no other reading."""
    read = source_of(deck).read_as_released
    return read() if read else deck


def _released_options(reading: ReadOptions) -> dict[str, Any]:
    """Returns the options that would read a table as the releases did, apart from any that are set."""
    options = {"literal": True, "cells": ALL_CELLS, "hidden": True}
    return {name: value for name, value in options.items() if getattr(reading, name) is None}


def packed(deck: Deck) -> PackedDeck:
    """Returns the whole deck, with its cards, as one form that can be stored."""
    table, form = source_of(deck)[:2]
    columns = [cells for _kind, cells in table.columns.values()]
    return PackedDeck(
        **structs.asdict(structs.replace(form, read=None)),
        name=deck.name,
        header=[*table.columns],
        kinds=[kind for kind, _cells in table.columns.values()],
        cards=[[name, *map(cell_text, cells)] for name, *cells in zip(table.names, *columns, strict=True)],
        literal_cells=table.literal_cells,
    )


def unpacked(form: PackedDeck, name: str = "") -> Deck:
    """Returns the deck that a packed form holds."""
    notes = DeckForm(**{key: getattr(form, key) for key in DeckForm.__struct_fields__})
    table = exact_table(form.header, form.kinds, form.cards, form.literal_cells)
    return deck_of(name or form.name or "deck", table, notes)


def load_deck(
    source: str | os.PathLike[str] | pd.DataFrame,
    data: Path,
    options: dict[str, Any],
    amended: Amending | None = None,
) -> Deck:
    """Returns the deck for a name, a path or a DataFrame. `options` say how to read its table."""
    with within("load_deck"):
        reading = converted(options, ReadOptions)
    if isinstance(source, str | os.PathLike):
        return read_deck(deck_file(source, data), options, with_photos=True, amended=amended)
    # Whoever has a DataFrame has imported pandas already.
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        return _deck_of_frame(source, reading, amended)
    cause = _("A deck comes from a name, a path or a DataFrame, not from {value}.")
    raise IkydError(cause.format(value=quoted(repr(source))))


def _deck_of_frame(frame: pd.DataFrame, reading: ReadOptions, amended: Amending | None) -> Deck:
    with within(_("In the DataFrame")):
        read = read_frame(frame, reading)
        form = DeckForm(read=reading, photos=photos_named_in(read, None))
    with within("load_deck" if amended else _("In the DataFrame")):
        deck = deck_as_read(_name_for(frame, read), read, amended(form) if amended else form)
    again = None
    if reading.literal is None:
        again = partial(_deck_of_frame, frame.copy(), structs.replace(reading, literal=True), amended)
    deck.source = source_of(deck)._replace(is_a_frame=True, read_as_released=again)
    return deck


def _name_for(frame: pd.DataFrame, read: ReadResult) -> str:
    """Returns the frame's own name, or else what its cards are, such as "animals". The name is stored."""
    nouns = stored_language().card_nouns(names_heading(read) or "")
    return str(frame.attrs.get("name") or frame.columns.name or (nouns[1] if nouns else "my cards"))


def deck_file(source: str | os.PathLike[str], data: Path) -> Path:
    return located(source, deck_files(data), _("There is no deck called {name}."))


def read_deck(
    path: Path,
    options: Mapping[str, Any] | None = None,
    *,
    with_photos: bool = False,
    amended: Amending | None = None,
) -> Deck:
    """Returns the deck whose table, or whose .deck.toml file, is at this path.

    Only `with_photos` opens the picture files that a table names. A lesson must not, as it may be anyone's.
    """
    notes, table = deck_file_of(path), table_of(path)
    form = DeckForm()
    settled_encodings = migrate(path)
    with within(str(notes)):
        if path == notes or notes.exists():
            data = toml_data(read_text(notes, settled_encodings.get(notes)))
            if "cards" not in data:
                form = as_form(data, DeckForm, FORMAT)
            elif path == notes:
                form = as_form(data, PackedDeck, FORMAT)
    if amended:
        form = amended(form)
    # A fault may be in the settings that were put on top, and there may be no deck file at all.
    place = "load_deck" if amended else str(notes)
    if isinstance(form, PackedDeck):
        with within(place):
            return unpacked(form, deck_name_of(path))
    reading = form.read or ReadOptions()
    with within(str(table)):
        encoding = settled_encodings.get(table) or _if_still_needed(reading.encoding, table)
    reading = structs.replace(reading, **{"encoding": encoding, **(options or {})})

    def load(is_literal: bool) -> Deck:
        chosen = structs.replace(reading, literal=True) if is_literal else reading
        deck = _deck_with_what_it_needs(path, form, chosen, place, with_photos=with_photos)
        if is_literal and (read := source_of(deck).read):
            read.remarks.doubts.append(READ_LITERALLY)
        return deck

    if reading.literal is not None or form == DeckForm():
        deck = load(False)
    else:
        deck = as_it_was_meant(form, load, lambda deck: deck)
    if released := _released_options(reading):
        released |= options or {}
        again = partial(read_deck, path.absolute(), released, with_photos=with_photos, amended=amended)
        deck.source = source_of(deck)._replace(read_as_released=again)
    return deck


def _deck_with_what_it_needs(
    path: Path, form: DeckForm, reading: ReadOptions, place: str, *, with_photos: bool
) -> Deck:
    """Returns the deck of a table, with any hidden rows and columns that its deck file speaks of."""

    def load(needed: list[str | int]) -> Deck:
        keeping = structs.replace(form, read=reading.also_keeping(needed))
        return _deck_of_table(path, keeping, place, with_photos=with_photos)

    try:
        return load([])
    except IkydError:
        # The deck file may speak of rows or columns that the workbook hides.
        grid = None if form == DeckForm() else grid_that_hides(table_of(path), reading)
        if grid is None:
            raise
    return with_what_is_needed(grid, form, load)


def _if_still_needed(encoding: str | None, table: Path) -> str | None:
    """Returns a deck file's encoding, or None if it would garble a table that was saved again as Unicode."""
    if encoding in ENCODINGS:
        content = read_data(table)
        if not content.isascii() and is_unicode(content):
            return None
    return encoding


def _deck_of_table(path: Path, form: DeckForm, place: str, *, with_photos: bool) -> Deck:
    """Returns the deck of the table at or beside the path. An error in the form names its `place`."""
    reading = form.read or ReadOptions()

    def load_all_cells() -> Deck:
        whole = structs.replace(form, read=structs.replace(reading, cells=ALL_CELLS))
        deck = _deck_of_cells(path, whole, place, with_photos=with_photos)
        if read := source_of(deck).read:
            read.remarks.doubts.append(READ_WHOLE)
        return deck

    return with_all_cells_if_needed(
        reading,
        lambda: _deck_of_cells(path, structs.replace(form), place, with_photos=with_photos),
        load_all_cells,
    )


def _deck_of_cells(path: Path, form: DeckForm, place: str, *, with_photos: bool) -> Deck:
    table = table_of(path)
    reading = form.read or ReadOptions()
    with within(str(table)):
        content = read_data(table)
        read = read_bytes(content, reading)
        if needed := _left_out_but_named(read, form):
            form.read = structs.replace(reading, columns=dict.fromkeys(needed, "text") | reading.columns)
            read = read_bytes(content, form.read)
        photos = photos_named_in(read, table.parent) if with_photos else {}
        form.photos = photos | form.photos
    with within(place):
        return deck_as_read(deck_name_of(path), read, form, in_table_order=deck_file_of(path).exists())


def _left_out_but_named(read: ReadResult, form: DeckForm) -> list[str]:
    """Returns the titles of the columns that were left out as timestamps, but that the deck file names."""
    rules = [card.rule for card in form.rules or ()]
    forms_text = column_key(" ".join([form.look.caption, *form.columns, *rules]))
    left_out = [report for report in read.accounts if report.role == "skip"]
    timestamps = [report.title for report in left_out if any(map(TIMESTAMP.match, map(str, report.values)))]
    return [title for title in timestamps if column_key(title) in forms_text]


def deck_as_read(name: str, read: ReadResult, form: DeckForm, *, in_table_order: bool = False) -> Deck:
    """Returns the deck of a table that has just been read, with its pictures and their descriptions."""
    table, form = with_alt_text(pictured(read, form), form)
    return deck_of(name, table, form, read, in_table_order=in_table_order)


def deck_of(
    name: str, table: Table, form: DeckForm, read: ReadResult | None = None, *, in_table_order: bool = False
) -> Deck:
    """Returns the deck of a table and a form. A form whose rules are None first gets all that it lacks."""
    form = with_meanings(table, form)
    is_bare = form.rules is None
    if is_bare:
        form = furnished(built_deck(name, table, form), form, read, in_table_order=in_table_order)
    # A rule on a hidden column "depth" must fail and so bring it back, and not be taken for "depth (m)".
    deck = built_deck(name, table, form, needs_units=bool(read and read.remarks.lacks_hidden_columns))
    deck.source = Source(table, form, read, has_proposed_rules=is_bare)
    return deck
