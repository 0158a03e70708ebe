"""A deck's cards are read from a table, and its rule cards, wording and look from a TOML file beside it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files.deck_defaults import (
    as_in_the_table,
    furnished,
    names_heading,
    photos_named_in,
    pictured,
    with_alt_text,
    with_meanings,
)
from ikyd.files.deck_forms import FORMAT, ColumnForm, DeckForm, LookForm, PackedDeck
from ikyd.files.encoding_migration import migrate
from ikyd.files.hidden_needs import grid_that_hides, with_what_is_needed
from ikyd.files.literal_needs import READ_LITERALLY, as_it_was_meant
from ikyd.files.other_words import SiftedWords, check_count, sifted_for_column, sifted_for_value, word_count
from ikyd.files.paths import deck_file_of, deck_files, deck_name_of, located, table_of
from ikyd.files.photos import shown_photos
from ikyd.files.schema import as_form, converted, toml_data
from ikyd.files.tables.cells import TIMESTAMP, is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.reading import ReadResult, read_bytes, read_frame
from ikyd.files.tables.table import Table, cell_text, exact_table
from ikyd.files.text import ENCODINGS, is_unicode, read_data, read_text
from ikyd.rules.cards import NAME, Card, Column, ColumnKind, Face, Value, Wording, column_key, shown, written
from ikyd.rules.deck import Deck, RuleCard
from ikyd.rules.human_language import fully_worded, stored_language

if TYPE_CHECKING:
    import pandas as pd

# A caption names a column in curly brackets, where the card's value is to go.
_SLOT = re.compile(r"\{([^{}]*)\}")
# This puts a caller's settings on top of those that a deck has.
Amending = Callable[[DeckForm], DeckForm]


class Source(NamedTuple):
    """A source is what a deck was made from. `read` is None where nothing had to be worked out."""

    table: Table
    form: DeckForm
    read: ReadResult | None
    is_a_frame: bool = False


def source_of(deck: Deck) -> Source:
    """Returns what a deck was made from. For one with no table, as of worlds, it makes one."""
    if deck.source is None:
        cells = {
            column.name: (column.kind, [card.cells[column.name] for card in deck]) for column in deck.columns
        }
        deck.source = Source(Table([card.name for card in deck], cells), DeckForm(rules=[]), None)
    return cast(Source, deck.source)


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
    deck.source = source_of(deck)._replace(is_a_frame=True)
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
        return load(False)
    return as_it_was_meant(form, load, lambda deck: deck)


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
        return deck_as_read(deck_name_of(path), read, form)


def _left_out_but_named(read: ReadResult, form: DeckForm) -> list[str]:
    """Returns the titles of the columns that were left out as timestamps, but that the deck file names."""
    rules = [card.rule for card in form.rules or ()]
    forms_text = column_key(" ".join([form.look.caption, *form.columns, *rules]))
    left_out = [report for report in read.accounts if report.role == "skip"]
    timestamps = [report.title for report in left_out if any(map(TIMESTAMP.match, map(str, report.values)))]
    return [title for title in timestamps if column_key(title) in forms_text]


def deck_as_read(name: str, read: ReadResult, form: DeckForm) -> Deck:
    """Returns the deck of a table that has just been read, with its pictures and their descriptions."""
    table, form = with_alt_text(pictured(read, form), form)
    return deck_of(name, table, form, read)


def deck_of(name: str, table: Table, form: DeckForm, read: ReadResult | None = None) -> Deck:
    """Returns the deck of a table and a form. A form whose rules are None first gets all that it lacks."""
    form = with_meanings(table, form)
    if form.rules is None:
        form = furnished(_deck(name, table, form), form, read)
    deck = _deck(name, table, form)
    deck.source = Source(table, form, read)
    return deck


def _deck(name: str, table: Table, form: DeckForm) -> Deck:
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

    cards = []
    for index, card_name in enumerate(table.names):
        row = {title: cells[index] for title, cells in cells_by_title.items()}
        cards.append(Card(index, card_name, row, _face(row, pictures[index], columns, look, form.credit)))
    rule_cards = [RuleCard(*structs.astuple(rule_form)) for rule_form in form.rules or ()]
    deck = Deck(name, [*columns.values()], cards, rule_cards, look.color or None, form.noun)
    deck.on_show = None if look.evident is True else frozenset(_on_show(deck, look))
    return deck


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
    wording = replace(wording, unit=form.unit.strip(), is_bookkeeping=form.bookkeeping)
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
) -> Face:
    def cell(column: str, unknown: str = "") -> str:
        value = row.get(column)
        return unknown if value is None else shown(value)

    def filled(slot: re.Match[str]) -> str:
        value = row.get(slot[1])
        if value is None or slot[1] not in columns:
            return cell(slot[1], unknown)
        # The slot's own line may give the unit already.
        return columns[slot[1]].shown(value, beside=_SLOT.sub("{}", slot.string))

    # In a caption that lists facts, an unknown one is marked.
    unknown = "?" if "\n" in look.caption else ""
    count = row.get(look.count)
    return Face(
        caption="\n".join(_SLOT.sub(filled, line) for line in look.caption.split("\n")),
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
