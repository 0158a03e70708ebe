"""This module puts each doubt about a table to the teacher, and shows what each answer would give."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.tables.columns import decimal_evidence
from ikyd.files.tables.layout import layout
from ikyd.files.tables.options import ReadingQuestion, ReadOptions, Remarks, Role, some
from ikyd.files.tables.reading import ColumnReport, grid_of, read_layout
from ikyd.maker.project import Project, Upload
from ikyd.maker.sheet import Sheet, SheetColumn

_MOST_CHOICES = 6
# This many cards are enough to find the column of names in.
_SAMPLE = 50
_KINDS: dict[Role, str] = {"number": _("Read it as numbers"), "text": _("Read it as text")}
_KEEPING = {
    "number": _("Keep it as numbers"),
    "text": _("Keep it as text"),
    "picture": _("Keep it as pictures"),
}
_DECIMALS: dict[Literal["point", "comma"], str] = {
    "point": _("A point is the decimal mark"),
    "comma": _("A comma is the decimal mark"),
}


class ColumnReading(NamedTuple):
    """This is one way to read the column at a place in the sheet."""

    at: int
    role: Role | Literal["name"] | None
    decimal: Literal["point", "comma"] | None
    # Whatever doubt is left with this reading, which the teacher accepts by choosing it.
    doubt: str


class ReadingChoice(NamedTuple):
    """A choice has its button's words, what it would give, and the reading that gives that."""

    words: str
    outcome: str
    reading: ReadOptions | ColumnReading


class OpenQuestion(NamedTuple):
    """This is the question that the teacher is to answer next. It is shown in the place of its `doubt`."""

    prompt: str
    why: str
    doubt: str
    choices: list[ReadingChoice]


def next_question(project: Project, accounts: list[ColumnReport]) -> OpenQuestion | None:
    """Returns a question about where the cards are, or else one about a column, if any is left to ask."""
    if project.upload and (questions := _questions(project.upload, project.sheet)):
        question = questions[0]
        choices = []
        for words, settings in [*question.choices.items()][:_MOST_CHOICES]:
            reading = structs.replace(project.upload.reading, **settings)
            choices.append(ReadingChoice(words, _outcome(project.upload.data, reading), reading))
        return OpenQuestion(question.prompt, question.why, question.doubt, choices)
    for at, account in enumerate(accounts):
        if project.sheet and account.doubt and account.doubt != project.sheet.columns[at].accepted_doubt:
            prompt = _("How should the column {name} be read?").format(name=quoted(account.title))
            choices = _column_choices(project.sheet, at, accounts)
            return OpenQuestion(prompt, account.doubt, account.remark, choices)
    return None


def _questions(upload: Upload, sheet: Sheet | None) -> list[ReadingQuestion]:
    if sheet is not None:
        return sheet.remarks.questions
    remarks = Remarks()
    with suppress(IkydError):  # A table that is refused may have raised the question that would mend it.
        layout(grid_of(upload.data, upload.reading, remarks), upload.reading, remarks)
    return remarks.questions


def _outcome(data: bytes, reading: ReadOptions) -> str:
    """Returns a few words on the cards and facts that a file has if it is read this way."""
    try:
        found = layout(grid_of(data, reading, Remarks()), reading, Remarks())
        read = read_layout(found._replace(rows=found.rows[:_SAMPLE]), ReadOptions(decimal="point"), Remarks())
    except IkydError:
        return _("It can’t be read that way yet.")
    count = len(found.rows)
    names = read.table.names[:4]
    listed = ", ".join(name[:30] for name in names) + (", …" if count > len(names) else "")
    cards = ngettext("{n} card: {names}", "{n} cards: {names}", count).format(n=count, names=listed)
    facts = [*read.table.columns]
    return f"{cards}\n{_('Facts: {titles}').format(titles=some(facts))}" if facts else cards


def _column_choices(sheet: Sheet, at: int, accounts: list[ColumnReport]) -> list[ReadingChoice]:
    """Returns the present reading of a column, each other one that differs from it, and leaving it out."""
    column, account = sheet.columns[at], accounts[at]
    witnesses = _decimal_witnesses(sheet, at, accounts)
    as_it_is = ColumnReading(at, column.role, sheet.decimal, account.doubt)
    choices = [ReadingChoice(_words_for_keeping(account), account.description, as_it_is)]
    ways = [(words, role, sheet.decimal) for role, words in _KINDS.items()]
    if account.role == "number":
        ways[1:1] = [(words, "number", decimal) for decimal, words in _DECIMALS.items()]
    seen = [account]
    for words, role, decimal in ways:
        other = _read_first(sheet, [structs.replace(column, role=role), *witnesses], decimal)
        if other is None or all(value is None for value in other.values):
            continue
        # A column that only numbers the rows has the same values as one that is a fact, but no rule cards.
        if all((other.values, other.is_bookkeeping) != (one.values, one.is_bookkeeping) for one in seen):
            seen.append(other)
            choices.append(
                ReadingChoice(words, other.description, ColumnReading(at, role, decimal, other.doubt))
            )
    left_out = ColumnReading(at, "skip", sheet.decimal, "")
    return [*choices, ReadingChoice(_("Leave it out"), _("The cards won’t have this fact."), left_out)]


def _words_for_keeping(account: ColumnReport) -> str:
    if account.role == "number" and account.is_bookkeeping:
        return _("Keep it, with no rule cards")
    return _KEEPING.get(account.role, _("Keep it as yes or no"))


def _decimal_witnesses(sheet: Sheet, at: int, accounts: list[ColumnReport]) -> list[SheetColumn]:
    """Returns the other columns that show what the comma in this one's "2,000" is.

    Without them a choice would leave another doubt than the one that was accepted, and be asked about again.
    """
    if not any(re.search(r"\d[.,]\d{3}", cell) for cell in sheet.columns[at].cells):
        return []
    return [
        column
        for place, (column, account) in enumerate(zip(sheet.columns, accounts, strict=True))
        if place != at and account.role == "number" and decimal_evidence({*column.cells})
    ]


def _read_first(
    sheet: Sheet, columns: list[SheetColumn], decimal: Literal["point", "comma"] | None
) -> ColumnReport | None:
    with suppress(IkydError):
        return Sheet(columns, Remarks(), sheet.is_semicolons, decimal).read().accounts[0]
    return None
