"""A table that has been read has named, typed columns. It can be written and read back with no guessing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.rules.cards import NAME, YES_NO, Blur, ColumnKind, Value, column_key, folded, to_number, written


class Meaning(NamedTuple):
    """This is what reading a column found out, beyond the values of its cells."""

    unit: str = ""
    is_bookkeeping: bool | None = None
    blurs: tuple[Blur, ...] = ()
    # Each cell as a literal reading has it, if that differs. The keys of students' work are made from these.
    literal: Sequence[str] = ()
    # The place and text of each cell that is no number, in a column of numbers.
    written: tuple[tuple[int, str], ...] = ()


class Table(NamedTuple):
    """A table has the cards' names, and each other column's kind and cells. None is an unknown cell."""

    names: list[str]
    columns: dict[str, tuple[ColumnKind, list[Value | None]]]
    # This has only the columns of which there is something to say.
    meanings: Mapping[str, Meaning] = {}

    @property
    def literal_cells(self) -> dict[str, list[str]]:
        """Returns the cells of each column that a literal reading has otherwise."""
        return {title: [*one.literal] for title, one in self.meanings.items() if one.literal}


_READERS: dict[ColumnKind, Callable[[str], Value | None]] = {
    "text": str,
    "number": to_number,
    "yes/no": YES_NO.get,
}


def cell_text(cell: Value | None) -> str:
    """Returns a cell as the text that `exact_table` reads back."""
    return "" if cell is None else written(cell)


def exact_table(
    header: list[str],
    kinds: list[ColumnKind],
    rows: list[list[str]],
    literal: Mapping[str, list[str]] | None = None,
) -> Table:
    """Returns the table for rows of text whose columns' kinds are known. Each row begins with its name."""
    if len(kinds) != len(header) or any(len(row) != len(header) + 1 for row in rows):
        raise IkydError(
            _("each title in the header needs a kind, and each card a name and a cell for each title.")
        )
    names, *columns = map(list, zip(*rows, strict=True))
    _check_names([folded(name) for name in names])
    _check_names([column_key(title) for title in (NAME, *header)])
    # A column or a card may have been taken out by hand.
    kept = {
        title: cells
        for title, cells in (literal or {}).items()
        if title in header and len(cells) == len(rows)
    }
    table = Table(names, {}, {title: Meaning(literal=cells) for title, cells in kept.items()})
    for title, kind, cells in zip(header, kinds, columns, strict=True):
        values = {cell: _READERS[kind](cell) for cell in set(cells) if cell}
        if unread := sorted(cell for cell, value in values.items() if value is None):
            cause = _("{cell} does not suit the column {name}, whose kind is {kind}.")
            raise IkydError(cause.format(cell=quoted(unread[0]), name=quoted(title), kind=quoted(kind)))
        table.columns[title] = (kind, [values.get(cell) for cell in cells])
    return table


def _check_names(names: list[str]) -> None:
    """Refuses names of which one is empty, or two are the same."""
    commonest, count = Counter(names).most_common(1)[0]
    if count > 1 or not all(names):
        refusal = _("each card and column needs a name of its own, unlike {name}.")
        raise IkydError(refusal.format(name=quoted(commonest if count > 1 else "")))
