"""The maker's first stage: how the table was read, and the teacher's corrections."""

from contextlib import suppress
from functools import partialmethod
from typing import Any, get_args

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.deck_defaults import MOST_FACTS, can_be_listed, caption_of
from ikyd.files.deck_forms import DeckForm, LookForm
from ikyd.files.decks import deck_as_read, source_of
from ikyd.files.schema import converted
from ikyd.files.tables.grids import Grid
from ikyd.files.tables.options import ReadOptions, Remarks, Role
from ikyd.files.tables.reading import ROLES, grid_of, read_bytes
from ikyd.files.text import ENCODINGS
from ikyd.rules.cards import Column
from ikyd.rules.deck import Deck

_WORDS: dict[str, Any] = {"": None, "yes": True, "no": False}


class TableStage:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self._data = name, data
        self._reading = ReadOptions()
        self._facts: list[str] | None = None
        self._read()

    def _read(self) -> None:
        self.deck: Deck | None = None
        self._grid: Grid | None = None
        self._trouble = ""
        try:
            read = read_bytes(self._data, self._reading)
            self.deck = deck_as_read(self.name, read, DeckForm(read=self._reading))
            if self._facts is not None:
                facts = [column for column in self.deck.columns if column.name in self._facts]
                form = DeckForm(read=self._reading, look=LookForm(caption=caption_of(facts)))
                self.deck = deck_as_read(self.name, read_bytes(self._data, self._reading), form)
        except IkydError as error:
            self._trouble = str(error)
        with suppress(IkydError):
            self._grid = grid_of(self._data, self._reading, Remarks())

    def _shown_facts(self) -> list[Column]:
        caption = source_of(self.deck).form.look.caption if self.deck else ""
        return [
            column for column in (self.deck.columns if self.deck else ()) if f"{{{column.name}}}" in caption
        ]

    def names(self) -> dict[str, object]:
        deck, grid = self.deck, self._grid
        return {
            "name": self.name,
            "deck": deck,
            "read": deck and source_of(deck).read,
            "trouble": self._trouble,
            "reading": self._reading,
            "grid": grid,
            "roles": ROLES,
            "encodings": ("utf-8", *ENCODINGS),
            "facts": [column.name for column in self._shown_facts()],
            "listable": [column.name for column in (deck.columns if deck else ()) if can_be_listed(column)],
        }

    def _change(self, **changes: Any) -> None:
        self._reading = converted(structs.asdict(self._reading) | changes, ReadOptions)
        self._read()

    def _reshape(self, option: str, value: str) -> None:
        """Any of these may change what the columns are."""
        given = _WORDS.get(value, int(value) if option == "header" and value.isdecimal() else value)
        self._facts = None
        self._change(**{option: value if option == "sheet" else given}, columns={}, name_column=None)

    on_sheet, on_encoding = partialmethod(_reshape, "sheet"), partialmethod(_reshape, "encoding")
    on_header, on_transpose = partialmethod(_reshape, "header"), partialmethod(_reshape, "transpose")
    on_separator = partialmethod(_reshape, "separator")

    def on_decimal(self, value: str) -> None:
        self._change(decimal=value or None)

    def on_pictures(self, _value: str) -> None:
        self._change(pictures=not self._reading.pictures)

    def on_all_rows(self, _value: str) -> None:
        self._change(all_rows=not self._reading.all_rows)

    def on_fact(self, name: str) -> None:
        facts = {column.name for column in self._shown_facts()} ^ {name}
        if len(facts) > MOST_FACTS:
            raise IkydError(_("A card has room for {n} facts. Take another off first.").format(n=MOST_FACTS))
        self._facts = sorted(facts)
        self._read()

    def on_role(self, value: str) -> None:
        (title, _colon, role), read = value.rpartition(":"), self.deck and source_of(self.deck).read
        others = {other: one for other, one in self._reading.columns.items() if other != title}
        if role not in get_args(Role):
            return self._change(columns=others, name_column=title)
        was_the_names = read and any(one.title == title and one.role == "name" for one in read.accounts)
        return self._change(columns=others | {title: role}, **{"name_column": ""} if was_the_names else {})
