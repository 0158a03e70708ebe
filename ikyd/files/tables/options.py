"""These are a teacher's options for reading a table, the limits on its size, and the remarks made on it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.common.translation import _, and_list, quoted
from ikyd.rules.deck import MOST_CARDS

MOST_ROWS = MOST_CARDS
MOST_COLUMNS = 200
# The most letters in one cell.
MOST_LETTERS = 1000
# This leaves room for a title, a header and notes, beyond the cards themselves.
SPARE_ROWS = 50

# "ticks" is yes/no in which a blank is no. In "yes/no" a blank is unknown.
Role = Literal["text", "number", "yes/no", "ticks", "picture", "skip"]
# A separator is one of these names, or else the very text that stands between two cells.
SEPARATORS = ("comma", "semicolon", "tab", "bar", "dash", "spaces", "none")
Separator = Annotated[str, Meta(min_length=1, max_length=20)]
# This says which hidden rows and columns to keep: all, none, or those with these numbers and letters.
KeptHidden = bool | list[str | int]
# With this for the option "cells", a sheet is taken as it stands. It is then read just as the releases
# read it, which is how their deck files and lessons still open.
ALL_CELLS = "all"
# These are some of the options, by their names.
ReadSettings = dict[str, str | int | bool | None]


class ReadOptions(Form):
    """These options say how to read a table. Whatever is None is worked out from the table itself."""

    sheet: str | None = None
    encoding: str | None = None
    separator: Separator | None = None
    # The part of the sheet that has the table, such as "A1:D8", or else "all".
    cells: str | None = None
    # The row that names the columns, or 0 if none does.
    header: Annotated[int, Meta(ge=0)] | None = None
    transpose: bool | None = None
    # "" numbers the cards.
    name_column: str | None = None
    decimal: Literal["point", "comma"] | None = None
    columns: dict[str, Role] = {}  # noqa: RUF012 (msgspec copies it for each instance)
    # Whether to keep the rows that look like titles, totals or notes.
    all_rows: bool | None = None
    # Whether to look for an emoji by each card's name.
    pictures: bool = True
    hidden: KeptHidden | None = None
    # Whether to leave cells such as 100C, ≈3 and 是 as text. With None, a deck's rule cards decide.
    literal: bool | None = None

    @property
    def is_as_it_stands(self) -> bool:
        """Says whether the cards' names, the columns and the dates must be just as the releases read them."""
        return bool(self.literal) or self.cells == ALL_CELLS

    def also_keeping(self, parts: list[str | int]) -> Self:
        """Returns the same options, with these hidden rows and columns kept too."""
        if not parts:
            return self
        kept = self.hidden if isinstance(self.hidden, list) else []
        return structs.replace(self, hidden=[*dict.fromkeys([*kept, *parts])])


@dataclass
class ReadingQuestion:
    """This puts a doubt as a question. Each choice has words and settings, and the likeliest is first."""

    doubt: str
    prompt: str
    choices: dict[str, ReadSettings]
    # Whatever the teacher should know of the doubt that the choices don't show.
    why: str = ""


@dataclass
class Remarks:
    """`doubts` are guesses that could be wrong, and are raised as warnings. `notes` only describe."""

    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    questions: list[ReadingQuestion] = field(default_factory=list)
    lacks_hidden_columns: bool = False

    def ask(self, doubt: str, prompt: str, choices: dict[str, ReadSettings], why: str = "") -> None:
        """Adds a doubt that the maker can put to the teacher, with a press for each choice."""
        self.doubts.append(doubt)
        self.questions.append(ReadingQuestion(doubt, prompt, choices, why))


class Exact(str):
    """An exact cell was held as a value, so its point is a decimal point, and "NA" is not an unknown."""

    __slots__ = ()


def check_table_size(rows: int, columns: int) -> None:
    """Refuses a table that has too many rows or columns."""
    if rows > MOST_ROWS:
        raise IkydError(_("it has more than the limit of {limit:,} rows.").format(limit=MOST_ROWS))
    if columns > MOST_COLUMNS:
        raise IkydError(_("it has more than the limit of {limit} columns.").format(limit=MOST_COLUMNS))


def some(words: list[str]) -> str:
    """Returns the first three words in quotes, and how many more there are, for a message."""
    shown = [quoted(word, 40) for word in words[:3]]
    if len(words) > 3:
        shown.append(_("{n} more").format(n=len(words) - 3))
    return and_list(shown)
