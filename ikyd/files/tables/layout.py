"""Finds the table within a grid: its header, its cards, and the titles, totals and notes around them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ikyd.files.tables.cells import looks
from ikyd.files.tables.grids import Grid, Row
from ikyd.files.tables.options import Reading, Remarks, some, too_large
from ikyd.logic.cards import NAME, column_key, folded
from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _, quoted

# What people call a column of names, most surely first.
NAME_TITLES = (
    *(
        NAME,
        "names",
        "common name",
        "nom",
        "nombre",
        "nome",
        "naam",
        "имя",
        "название",
        "όνομα",
        "word",
        "words",
    ),
    *("word list", "vocabulary", "term", "wort", "mot", "palabra", "слово", "card", "title", "item", "thing"),
    *(
        "animal",
        "animals",
        "tier",
        "plant",
        "species",
        "element",
        "planet",
        "country",
        "city",
        "food",
        "english",
    ),
)
_TOTAL = re.compile(
    r"(grand |sub ?)?(totals?|sum|summe|gesamt|totale|totaal|average|mean|итого)\W*", re.IGNORECASE
)
_NOTE = re.compile(
    r"#|\*|//|(source|sources|note|notes|quelle|key)\b.*:|(generated|exported|printed)\b", re.IGNORECASE
)
_TOP, _SAMPLE = 30, 200


class Layout(NamedTuple):
    """Every row has a cell under each title. A title is empty where the table gives none."""

    titles: list[str]
    rows: list[Row]


def layout(grid: Grid, reading: Reading, remarks: Remarks) -> Layout:
    rows = grid.rows
    if reading.transpose:
        rows = _turned(_without_notes(rows[_first_full_row(rows) :], remarks))
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    too_large(0, len(used))
    if reading.header:
        start, has_header = (
            next((at for at, row in enumerate(rows) if row.line >= reading.header), len(rows)),
            True,
        )
    else:
        start = _first_full_row(rows) if used[1:] else _first_word(rows)
        has_header = reading.header is None and _is_header(rows[start:], used, remarks)
    if not rows[start + has_header :]:
        raise IkydError(_("it has no cards under its header."))
    if start:
        skipped = [next(filter(None, row.cells)) for row in rows[:start]]
        remarks.notes.append(_("Skipped above the table: {rows}.").format(rows=some(skipped)))
    first, body = rows[start], rows[start + has_header :]
    if has_header and used[1:]:
        body = [
            row for row in body if row.cells != first.cells
        ] or body  # It is repeated on each printed page.
    body = _without_notes(body, remarks) if used[1:] else body
    if grid.separator and not reading.transpose:
        _check_widths(len(first.cells), body, remarks)
    used = sorted({at for row in (first, *body) for at, cell in enumerate(row.cells) if cell})
    body = [Row(line, _at(cells, used)) for line, cells in body]
    if has_header and _is_of_units(body):
        text = _("Row {line} ({cells}) seems to give units, and is left out.")
        remarks.doubts.append(text.format(line=body[0].line, cells=some([*filter(None, body.pop(0).cells)])))
    too_large(len(body), len(used))
    if reading.transpose is None and _looks_turned(body):
        cause = _(
            "it looks transposed, with a card in each column, such as {cards}. To turn it, use the option "
            "transpose = true. To keep it as it is, use transpose = false."
        )
        raise IkydError(cause.format(cards=some(_at(first.cells, used)[1:])))
    return Layout(_at(first.cells, used) if has_header else [""] * len(used), body)


def _at(cells: list[str], places: Sequence[int]) -> list[str]:
    if len(cells) == len(places) == places[-1] + 1:
        return cells
    return [cells[at] if at < len(cells) else "" for at in places]


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _turned(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    too_large(width, len(rows))
    columns = zip(*(_at(row.cells, range(width)) for row in rows), strict=True)
    return [Row(number, [*cells]) for number, cells in enumerate(columns, 1) if any(cells)]


def _first_full_row(rows: list[Row]) -> int:
    """A title has fewer cells than the header under it."""
    widest = max(map(_filled, rows[:_TOP]))
    enough = min(widest, max(2, 0.6 * widest))
    full = [
        at
        for at, row in enumerate(rows[:_TOP])
        if _filled(row) >= enough and not re.match("# |//", row.cells[0])
    ] or [0]
    named = [
        at for at, row in enumerate(rows[:_TOP]) if NAME in map(column_key, row.cells) and _filled(row) > 1
    ]
    # "Name: Ada" above a table is not its header, and nor is "Class:, 5B" above a wider one.
    for at in named[:1]:
        if (
            2 * _filled(rows[at]) > widest
            and at + 1 < len(rows)
            and all(_is_apart(rows, one, at) for one in full if one < at)
        ):
            return at
    return next(
        (
            at
            for at in full
            if not any(cell.endswith(":") for cell in rows[at].cells[:1]) or _filled(rows[at]) == widest
        ),
        full[0],
    )


def _is_apart(rows: list[Row], upper: int, lower: int) -> bool:
    return _filled(rows[upper]) < _filled(rows[lower]) or rows[lower].line - rows[upper].line > lower - upper


def _first_word(rows: list[Row]) -> int:
    """In a list of words, a title stands apart from the rest."""
    gaps = [at for at, (one, other) in enumerate(pairwise(rows), 1) if other.line > one.line + 1]
    first = next(filter(None, rows[0].cells))
    return int(
        len(rows) > 2
        and column_key(first.rstrip(":")) not in NAME_TITLES
        and (gaps == [1] or first.endswith(":") or first.startswith("# "))
    )


def _is_header(rows: list[Row], used: list[int], remarks: Remarks) -> bool:
    first, body = _at(rows[0].cells, used), [_at(row.cells, used) for row in rows[1:_SAMPLE]]
    keys = [column_key(cell.rstrip(":")) for cell in first]
    if NAME in keys or keys[0] in NAME_TITLES or (not body and used[1:]):
        return True
    if not used[1:]:
        text = _(
            "The first line, {word}, is read as a card. If it is a heading, use the option header = {line}."
        )
        remarks.notes.append(text.format(word=quoted(first[0]), line=rows[0].line))
        return False
    unlike = alike = 0
    for cell, below in zip(first, zip(*body, strict=True), strict=True):
        usual = _usual(map(looks, below))
        is_year = bool(re.fullmatch(r"(19|20)\d\d", cell)) and not re.fullmatch(r"(1[5-9]|20)\d\d", below[0])
        if cell and usual in ("number", "yes/no") and looks(cell):
            is_alike = looks(cell) == usual and not is_year
            alike, unlike = alike + is_alike, unlike + (not is_alike)
        elif cell:
            words = [*map(folded, filter(None, below))]
            alike += folded(cell) in words
            unlike += folded(cell) not in words and 2 * len(set(words)) <= len(words) > 0
    shown = some([cell for cell in first if cell])
    if alike > unlike:
        text = _(
            "It seems to have no header, so row {line} ({cells}) is read as a card. If that row names the "
            "columns, use the option header = {line}."
        )
    else:
        text = _("Row {line} ({cells}) is read as the header. If it is a card, use the option header = 0.")
    if alike or not unlike:
        remarks.doubts.append(text.format(line=rows[0].line, cells=shown))
    return alike <= unlike


def _is_of_units(rows: list[Row]) -> bool:
    """Whether the first row has no name, and words wherever the rest have numbers."""
    first, below = rows[0].cells, zip(*(row.cells for row in rows[1:_SAMPLE]), strict=True)
    numbers = [
        cell
        for cell, column in zip(first, below, strict=False)
        if cell and _usual(map(looks, column)) == "number"
    ]
    is_unnamed = first[0].casefold() in ("", "-", "unit", "units")
    return is_unnamed and bool(numbers) and not any(looks(cell) == "number" for cell in numbers)


def _usual(kinds: Iterable[str | None]) -> str | None:
    return next((kind for kind, _count in Counter(filter(None, kinds)).most_common(1)), None)


def _without_notes(rows: list[Row], remarks: Remarks) -> list[Row]:
    def first(row: Row) -> str:
        return next(filter(None, row.cells))

    end = len(rows)
    while end > 1 and (_filled(rows[end - 1]) == 1 or _TOTAL.fullmatch(first(rows[end - 1]))):
        end -= 1
    # A row with only a name may be a card with no ticks, unless it stands apart or reads as a note.
    is_spaced = all(other.line > one.line + 1 for one, other in pairwise(rows))
    while end < len(rows):
        is_apart = not is_spaced and rows[end].line > rows[end - 1].line + 1
        if (
            is_apart
            or _NOTE.match(words := first(rows[end]))
            or _TOTAL.fullmatch(words)
            or len(words.split()) > 5
        ):
            break
        end += 1
    cards = [
        row for row in rows[:end] if _filled(row) > 1 or not first(row).startswith(("# ", "//"))
    ] or rows[:end]
    if len(cards) < len(rows):
        lines = {row.line for row in cards}
        text = _("These rows look like totals or notes, and are left out: {rows}.")
        remarks.doubts.append(text.format(rows=some([first(row) for row in rows if row.line not in lines])))
    return cards


def _check_widths(width: int, rows: list[Row], remarks: Remarks) -> None:
    for row in rows:
        if any(row.cells[width:]):
            cause = _(
                "row {row} does not line up with the first: it has more than {n} cells. Put double quotes "
                "round a cell that holds the separator, or use the option “separator”."
            )
            raise IkydError(cause.format(row=row.line, n=width))
    needed = max(at for row in rows for at, cell in enumerate(row.cells) if cell) + 1
    if short := [str(row.line) for row in rows if len(row.cells) < needed]:
        text = _("Some rows have too few cells, and their last ones are read as blank: {rows}.")
        remarks.doubts.append(text.format(rows=some(short)))


def _looks_turned(rows: list[Row]) -> bool:
    """Whether each row keeps to one kind of cell, and the columns don't."""
    kinds = [[*map(looks, row.cells[1:])] for row in rows[:_SAMPLE]]

    def strays(lines: Iterable[Sequence[str | None]]) -> int:
        counts = (Counter(filter(None, line)) for line in lines)
        return sum(count.total() - max(count.values(), default=0) for count in counts)

    down = strays(zip(*kinds, strict=True))
    return down >= max(3, 0.7 * len(kinds[0])) and len(kinds[0]) > 2 and 3 * strays(kinds) <= down
