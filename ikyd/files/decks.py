"""Reads a deck: its cards from a table, and its rule cards, wording and look from a TOML file beside it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

from msgspec import Meta, field, structs

from ikyd.files.places import DECK_SUFFIX, located, named_files
from ikyd.files.schema import Form, read_form
from ikyd.files.tables import Table, cell_text, exact_table, frame_table, read_table
from ikyd.logic.cards import NAME, Card, Column, Face, Kind, Value, Wording, column_key, shown
from ikyd.logic.deck import Deck, RuleCard
from ikyd.logic.errors import IkydError, hint, within
from ikyd.logic.translation import _, quoted

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
PICTURE = "picture"


class ColumnForm(Form):
    style: Literal["plain", "adjective", "noun"] = "plain"
    groups: dict[str, list[str]] = {}
    pictures: dict[str, str] = {}
    yes: str = ""
    no: str = ""
    one: str = ""


class LookForm(Form):
    caption: str = ""
    color: str = ""
    count: str = ""


class RuleForm(Form):
    rule: str
    title: str = ""
    family: str | None = None
    difficulty: Annotated[int, Meta(ge=1, le=5)] | None = None
    note: str = ""


class DeckForm(Form):
    noun: str = ""
    look: LookForm = field(default_factory=LookForm)
    columns: dict[str, ColumnForm] = {}
    rules: list[RuleForm] = []


class PackedDeck(DeckForm, kw_only=True):
    """A whole deck inside another file. Each column's kind is given, so nothing is left to guess."""

    name: str
    header: list[str]
    kinds: list[Kind]
    # Each row is a name, and then a cell under each title of the header. An empty cell is unknown.
    cards: Annotated[list[list[str]], Meta(min_length=1)]


def packed(deck: Deck) -> PackedDeck:
    table, form = cast(tuple[Table, DeckForm], deck.source)
    columns = [cells for _kind, cells in table.columns.values()]
    return PackedDeck(
        **structs.asdict(form),
        name=deck.name,
        header=[*table.columns],
        kinds=[kind for kind, _cells in table.columns.values()],
        cards=[[name, *map(cell_text, cells)] for name, *cells in zip(table.names, *columns, strict=True)],
    )


def unpacked(form: PackedDeck) -> Deck:
    notes = DeckForm(**{name: getattr(form, name) for name in DeckForm.__struct_fields__})
    return _deck(form.name, exact_table(form.header, form.kinds, form.cards), notes)


def load_deck(source: str | os.PathLike[str] | pd.DataFrame) -> Deck:
    """A deck from a built-in name, the path of a CSV file, or a DataFrame with a "name" column."""
    if isinstance(source, str | os.PathLike):
        return read_deck(deck_file(source))
    # Whoever has a DataFrame has imported pandas already.
    if "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
        with within(_("In the DataFrame")):
            return _deck("table", frame_table(source), DeckForm())
    cause = _("A deck comes from a name, a path or a DataFrame, not from {value}.")
    raise IkydError(cause.format(value=quoted(repr(source))))


def deck_file(source: str | os.PathLike[str]) -> Path:
    return located(source, named_files("decks", ".csv"), _("There is no deck called {name}."))


def read_deck(path: Path) -> Deck:
    """The deck whose CSV file, or whose .deck.toml file, is at this path."""
    if path.name.endswith(DECK_SUFFIX):
        cards, notes = path.with_name(path.name.removesuffix(DECK_SUFFIX) + ".csv"), path
    else:
        cards, notes = path, path.parent / (path.stem + DECK_SUFFIX)
    with within(str(cards)):
        table = read_table(cards)
    with within(str(notes)):
        form = read_form(notes, DeckForm, FORMAT) if notes == path or notes.exists() else DeckForm()
        return _deck(cards.stem, table, form)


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
        columns[title] = Column(
            title, kind, tuple(values if kind == "text" else sorted(values, reverse=kind == "yes/no"))
        )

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
    rule_cards = [RuleCard(one.rule, one.title, one.family, one.difficulty, one.note) for one in form.rules]
    deck = Deck(name, [*columns.values()], cards, rule_cards, look.color or None, form.noun)
    deck.source = (table, form)
    return deck


def _wording(column: Column, form: ColumnForm) -> Wording:
    def value(word: str) -> Value:
        found = column.value(word)
        if found is None:
            cause = _("{word} is not a value of this column.").format(word=quoted(word))
            raise IkydError(f"{cause} {hint(word, map(shown, column.values))}")
        return found

    groups = {name: frozenset(map(value, words)) for name, words in form.groups.items()}
    pictures = {value(word): emoji for word, emoji in form.pictures.items()}
    if form.one and column.kind != "number":
        raise IkydError(_("“one” is for a column of numbers."))
    return Wording(form.style, groups, pictures, form.yes, form.no, form.one)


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
    def cell(column: str) -> str:
        value = row.get(column)
        return "" if value is None else shown(value)

    by_value = (
        column.wording.pictures.get(value)
        for name, column in columns.items()
        if (value := row[name]) is not None
    )
    count = row.get(look.count)
    return Face(
        caption=_SLOT.sub(lambda slot: cell(slot[1]), look.caption),
        picture=picture or next(filter(None, by_value), ""),
        color=cell(look.color),
        count=count if isinstance(count, int) else None,
    )
