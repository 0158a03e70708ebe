"""This module reads one column for what it means, and keeps what a literal reading would make of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Context
from fractions import Fraction
from typing import NamedTuple, cast

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables import columns
from ikyd.files.tables.cells import is_unknown
from ikyd.files.tables.columns import Decimals, Typed
from ikyd.files.tables.meaning.bookkeeping import BookkeepingVerdict, verdict_on
from ikyd.files.tables.meaning.measures import MeasureReading, measures_in
from ikyd.files.tables.meaning.spans import do_overlap, doubt_about_text
from ikyd.files.tables.meaning.spellings import answers_in, plainest
from ikyd.files.tables.options import Role, some
from ikyd.files.tables.table import Meaning, cell_text
from ikyd.rules.cards import Number, Value, to_number


class ColumnToRead(NamedTuple):
    """This is a column with the role that it has if it is read literally, or that the teacher gave it."""

    title: str
    cells: Sequence[str]
    counts: Counter[str]
    role: Role
    is_given: bool
    is_first: bool
    # The unit that a row under the headings gives it.
    unit: str = ""
    # Whether some column of the table has ○ for yes beside × for no.
    is_among_circles: bool = False


class ReadColumn(NamedTuple):
    """This is a column as it was read, with what the teacher should be told of it."""

    role: Role
    values: list[Value | None]
    note: str = ""
    doubt: str = ""
    meaning: Meaning = Meaning()


def read_column(column: ColumnToRead, decimals: Decimals, *, is_literal: bool) -> ReadColumn:
    typed = columns.typed(column.role, column.counts, decimals)
    literal = ReadColumn(column.role, [typed.values[cell] for cell in column.cells], typed.note, typed.doubt)
    if is_literal or column.role in ("picture", "skip"):
        return literal
    # Dates and phone numbers are found first, so that nobody is asked whether 555-0142 is a range.
    verdict = _verdict(column, literal)
    read = _as_answers(column, decimals)
    if not read and not verdict.is_bookkeeping:
        read = _as_measures(column, decimals, literal)
    read = read or literal
    if read.role == "number":
        read = _with_unit_and_strays(column, read)
    if read.role == "text":
        read = _with_plainest(column, decimals, read)
        if not (verdict.is_bookkeeping or column.is_given or read.doubt):
            read = read._replace(doubt=doubt_about_text(column.title, column.counts))
        if not verdict.is_bookkeeping and do_overlap(column.counts):
            note = _("Its ranges overlap, so no rule card is proposed for it.")
            verdict = BookkeepingVerdict(True, note)
    elif read.role != "number" or read.meaning.unit:
        verdict = BookkeepingVerdict()
    meaning = read.meaning._replace(is_bookkeeping=verdict.is_bookkeeping)
    if read.role != literal.role or read.values != literal.values:
        meaning = meaning._replace(literal=[*map(cell_text, literal.values)])
    note, doubt = _joined(read.note, verdict.note), _joined(read.doubt, verdict.doubt)
    return ReadColumn(read.role, read.values, note, doubt, meaning)


def _with_unit_and_strays(column: ColumnToRead, read: ReadColumn) -> ReadColumn:
    """Adds to a column of numbers the unit from under its heading, and the cells that hold no one number."""
    written = tuple(
        (row, str(cell))
        for row, (cell, value) in enumerate(zip(column.cells, read.values, strict=True))
        if value is None and len(cell) <= 40 and not is_unknown(cell)
    )
    if column.unit and not read.meaning.unit:
        read = read._replace(
            note=_joined(_("Its unit is {unit}.").format(unit=quoted(column.unit)), read.note)
        )
    return read._replace(
        meaning=read.meaning._replace(unit=read.meaning.unit or column.unit, written=written)
    )


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _verdict(column: ColumnToRead, literal: ReadColumn) -> BookkeepingVerdict:
    if column.role not in ("text", "number"):
        return BookkeepingVerdict()
    return verdict_on(
        column.title, literal.values, column.counts, is_first=column.is_first, is_given=column.is_given
    )


def _rewritten(column: ColumnToRead, role: Role, plain: Mapping[str, str], decimals: Decimals) -> Typed:
    """Reads a column in a role, with the plain form in place of each cell that has one."""
    typed = columns.typed(role, dict.fromkeys(plain.get(cell, cell) for cell in column.counts), decimals)
    return typed._replace(values={cell: typed.values[plain.get(cell, cell)] for cell in column.counts})


def _as_answers(column: ColumnToRead, decimals: Decimals) -> ReadColumn | None:
    answers = answers_in(column.counts, is_among_circles=column.is_among_circles)
    if not answers:
        return None
    role = column.role
    if not column.is_given:
        plain = Counter(answers.get(cell, cell) for cell in column.cells)
        role = columns.role_of(column.title, plain, among_codes=False)
    if role not in ("yes/no", "ticks"):
        return None
    typed = _rewritten(column, role, answers, decimals)
    return ReadColumn(role, [typed.values[cell] for cell in column.cells], typed.note, typed.doubt)


def _with_plainest(column: ColumnToRead, decimals: Decimals, read: ReadColumn) -> ReadColumn:
    spellings = plainest(column.counts)
    if not spellings:
        return read
    typed = _rewritten(column, "text", spellings, decimals)
    own_doubt = read.doubt.removeprefix(columns.typed("text", column.counts, decimals).doubt).strip()
    values = [typed.values[cell] for cell in column.cells]
    return read._replace(values=values, doubt=_joined(typed.doubt, own_doubt))


def _as_measures(column: ColumnToRead, decimals: Decimals, literal: ReadColumn) -> ReadColumn | None:
    if column.role != "number" and (column.is_given or column.role != "text"):
        return None
    title = f"{column.title} ({column.unit})" if column.unit else column.title
    measures = measures_in(title, column.counts, is_given=column.is_given)
    if measures is None:
        return None
    try:
        typed = _rewritten(column, measures.role, measures.digits, decimals)
    except IkydError as error:  # The decimal sign is in doubt, which is no reason to refuse a column of text.
        return literal._replace(doubt=_joined(literal.doubt, str(error)))
    value_of = typed.values | _converted(typed.values, measures)
    doubt = _joined(typed.doubt, measures.doubt)
    if lost := [cell for cell, factor in measures.factors.items() if not factor]:
        text = _("Its unit is {unit}, which makes {cells} unknown. Write them all in one unit.")
        doubt = _joined(doubt, text.format(unit=some([measures.unit]), cells=some(lost)))
    blurs = []
    for cell, error_size in measures.errors.items():
        if (value := cast(Number | None, value_of[cell])) is not None:
            margin = error_size * measures.factors.get(cell, 1)
            blurs.append((value - margin, value + margin))
    values = [value_of[cell] for cell in column.cells]
    meaning = Meaning(measures.unit, blurs=tuple(blurs))
    return ReadColumn(measures.role, values, _joined(measures.note, typed.note), doubt, meaning)


def _converted(values: Mapping[str, Value | None], measures: MeasureReading) -> dict[str, Value | None]:
    """Returns the worth of each cell that is in another unit, to eight figures, or None if it has none."""
    converted: dict[str, Value | None] = dict.fromkeys(measures.factors)
    for cell, factor in measures.factors.items():
        if factor and values[cell] is not None:
            exact = Fraction(cast(Number, values[cell])) * factor
            converted[cell] = to_number(str(Context(prec=8).divide(exact.numerator, exact.denominator)))
    return converted
