"""These forms say what a deck file may hold."""

from typing import Annotated, Literal

from msgspec import Meta, field

from ikyd.common.form import Form
from ikyd.files.photos import Credit, Photos
from ikyd.files.tables.options import MOST_COLUMNS, MOST_ROWS, ReadOptions
from ikyd.rules.cards import ColumnKind

FORMAT = 1


class ColumnForm(Form):
    """This says how one column and its values are worded and pictured."""

    style: Literal["plain", "adjective", "noun"] = "plain"
    groups: dict[str, list[str]] = {}
    pictures: dict[str, str] = {}
    yes: str = ""
    no: str = ""
    one: str = ""
    marks: dict[str, str] = {}
    noun: str = ""
    # Other words that people may type for the column, and for each of its values.
    also: list[str] = []
    words: dict[str, list[str]] = {}
    # What its numbers are measured in, such as "cm". With None, its cells say.
    unit: Annotated[str, Meta(max_length=40)] | None = None
    # Whether it only numbers, dates or catalogs the rows. With None, its heading and cells decide.
    bookkeeping: bool | None = None
    # What is shown for an unknown number, such as "<0.5", by the card's name.
    written: dict[str, Annotated[str, Meta(max_length=40)]] = {}


class LookForm(Form):
    """This says what a card's face shows."""

    caption: str = ""
    color: str = ""
    count: str = ""
    # The columns that anyone can tell from a card's name or picture, or true for all.
    evident: list[str] | bool = False


class RuleForm(Form):
    """This is a rule card as a deck file gives it."""

    rule: str
    title: str = ""
    family: str | None = None
    difficulty: Annotated[int, Meta(ge=1, le=5)] | None = None
    note: str = ""
    # Whether it can be judged only by seeing a picture's colors.
    needs_color: bool = False


class DeckForm(Form):
    """This is all of a deck but its cards, which are in a table beside the deck file."""

    noun: str = ""
    look: LookForm = field(default_factory=LookForm)
    columns: dict[str, ColumnForm] = {}
    # If this is None, rule cards are proposed from the columns.
    rules: Annotated[list[RuleForm], Meta(max_length=2000)] | None = None
    read: ReadOptions | None = None
    # The keys are the names that the column "picture" gives.
    photos: Photos = {}
    credit: Credit = ""


class PackedDeck(DeckForm, kw_only=True):
    """A packed deck includes its cards. Each column's kind is given, so nothing is left to guess."""

    name: str = ""
    header: Annotated[list[str], Meta(max_length=MOST_COLUMNS + 1)]
    kinds: list[ColumnKind]
    # Each row is a name, and then a cell under each title of the header. An empty cell is unknown.
    cards: Annotated[list[list[str]], Meta(min_length=1, max_length=MOST_ROWS)]
    # A column's cells as a literal reading of the table has them, where that differs.
    literal_cells: dict[str, list[str]] = {}
