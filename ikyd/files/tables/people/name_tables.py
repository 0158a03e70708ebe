"""This module finds the table in a class list, and which of its columns say who each student is."""

import re
from typing import Literal, NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.grids import SIGNS, Grid, GridRow
from ikyd.files.tables.layout import layout
from ikyd.files.tables.options import ALL_CELLS, SPARE_ROWS, ReadOptions, Remarks, some
from ikyd.files.tables.people import name_titles
from ikyd.files.tables.people.name_titles import title_key
from ikyd.files.tables.reading import grid_of, titles_of
from ikyd.files.text import check_size

MOST_STUDENTS = 500
MOST_LIST_MEGABYTES = 2
# The header is looked for among this many rows at the top.
HEADER_ROWS = 12
EMAIL_ADDRESS = re.compile(r"[^@\s<>,;]+@[^@\s<>,;]+\.[^@\s<>,;]+")
_ID = re.compile(r"[\w./+-]*\d[\w./+-]*")
_ID_OR_EMAIL = re.compile(f"{_ID.pattern}|{EMAIL_ADDRESS.pattern}")

# A "table" has a header but is no gradebook's that we know, and "names" have no header.
ListSource = Literal["canvas", "moodle", "classroom", "table", "names"]
SOURCE_NAMES: dict[str, str] = {"canvas": "Canvas", "moodle": "Moodle", "classroom": "Google Classroom"}
Part = Literal["name", "last_name", "id", "email"]
PARTS: dict[Part, str] = {
    "name": _("Name, or first name"), "last_name": _("Last name"), "id": _("ID"), "email": _("Email"),
}  # fmt: skip


class NameTable(NamedTuple):
    """This is a class list's table, with every cell as text."""

    titles: list[str]
    rows: list[GridRow]
    source: ListSource
    grid: Grid
    remarks: Remarks

    def cells(self, title: str) -> list[str]:
        """Returns the cells of a column that are not empty."""
        at = self.titles.index(title)
        return [row.cells[at] for row in self.rows if row.cells[at]]

    def titled(self, keys: tuple[str, ...]) -> list[str]:
        """Returns the titles that are among these keys, in the keys' order."""
        return [title for key in keys for title in self.titles if title_key(title) == key]


def too_many_students() -> IkydError:
    return IkydError(_("it has more than the limit of {limit} students.").format(limit=MOST_STUDENTS))


def name_table(data: bytes, reading: ReadOptions) -> NameTable:
    """Returns the table in a file or in pasted text."""
    check_size(len(data), MOST_LIST_MEGABYTES)
    remarks = Remarks()
    grid = grid_of(data, reading, remarks)
    if len(grid.rows) > MOST_STUDENTS + SPARE_ROWS:
        raise too_many_students()
    if reading.separator is None and (separator := _separator_for_names(grid, data, reading)):
        reading = structs.replace(reading, separator=separator)
        remarks = Remarks()
        grid = grid_of(data, reading, remarks)
    header = reading.header
    if header is None:
        header = 1 if reading.transpose else _header_line(grid.rows, remarks)
    if not reading.transpose and header >= grid.rows[-1].line:
        raise IkydError(_("it has no students under its header."))
    # The rows that are no students are told apart later, as a student may be called Sum or Mean.
    exactly = structs.replace(
        reading, cells=ALL_CELLS, header=header, transpose=bool(reading.transpose), all_rows=True
    )
    found = layout(grid, exactly, remarks)
    titles = titles_of(found, remarks)
    return NameTable(titles, found.rows, _source(titles, found.rows) if header else "names", grid, remarks)


def _known_titles(row: GridRow) -> int:
    return sum(title_key(cell) in name_titles.KNOWN for cell in row.cells)


def _separator_for_names(grid: Grid, data: bytes, reading: ReadOptions) -> str:
    """Returns a better separator than the one that was found for a table, or "" if there is none.

    The comma in "Lee, Ann" is within a name, and a single row may be a single student.
    """
    if grid.separator in (None, "tab", "semicolon", "bar"):
        return ""
    lines = grid_of(data, structs.replace(reading, separator="none"), Remarks()).rows
    if len(lines) == 1 and len(grid.rows) > 1:
        if any(map(_has_ids, grid.rows)) or sum(map(_known_titles, grid.rows)) > 1:
            return next((name for name, sign in SIGNS.items() if sign.encode() in data), "")
        is_last_and_first = lines[0].first.count(",") == 1 and not any(map(_known_titles, grid.rows))
        return "none" if is_last_and_first else ""
    is_titled = any(_known_titles(row) and len(row.cells) > 1 for row in grid.rows[:HEADER_ROWS])
    if grid.separator == "none" or is_titled or any(map(_has_ids, grid.rows)):
        return ""
    # A program writes no space after a comma, and a person does.
    tight = sum(bool(re.search(r",(?=\S)", line.first)) for line in lines)
    return "none" if 2 * tight < len(lines) else ""


def _header_line(rows: list[GridRow], remarks: Remarks) -> int:
    """Returns the line that names the columns, or 0 if none does."""
    header = max(rows[:HEADER_ROWS], key=lambda row: (_known_titles(row), row.filled))
    if not _known_titles(header):
        # In any language, a header has words over the IDs and addresses.
        below = [row for row in rows if row.line > header.line]
        if not below or _has_ids(header) or not all(map(_has_ids, below)):
            return 0
    known = [cell for cell in header.cells if title_key(cell) in name_titles.KNOWN]
    if not known or (len(known) == 1 and title_key(known[0]) in name_titles.ALSO_NAMES):
        doubt = _("Row {line} ({cells}) is read as the header. If it is a student, use the option “header”.")
        remarks.doubts.append(doubt.format(line=header.line, cells=some([*filter(None, header.cells)])))
    if above := [row for row in rows if row.line < header.line]:
        skipped = _("Skipped above the table: {rows}.").format(rows=some([row.first for row in above]))
        could_be_students = len(above) > 3 or any(row.filled >= header.filled for row in above)
        (remarks.doubts if could_be_students else remarks.notes).append(skipped)
    return header.line


def _has_ids(row: GridRow) -> bool:
    return any(map(_ID_OR_EMAIL.fullmatch, row.cells))


def _source(titles: list[str], rows: list[GridRow]) -> ListSource:
    keys = [*map(title_key, titles)]
    if "Section" in titles and (
        titles[:2] == ["Student", "ID"] or titles[:3] == ["LastName", "FirstName", "ID"]
    ):
        return "canvas"
    # In any language, Moodle's last column has the second at which the file was made.
    stamps = {row.cells[-1] for row in rows}
    is_stamped = len(rows) > 1 and len(stamps) == 1 and re.fullmatch(r"[12]\d{9}", min(stamps))
    if is_stamped or name_titles.MOODLE_STAMP in keys or {"idnumber", "institution"} <= {*keys}:
        return "moodle"
    if keys[:3] == ["lastname", "firstname", "emailaddress"] and any(
        "Points" in row.cells for row in rows[:3]
    ):
        return "classroom"
    return "table"


def columns_of(table: NameTable, chosen: dict[Part, str], remarks: Remarks) -> dict[Part, str]:
    """Returns the title of each part's column, or "" where it has none. The teacher's choices come first."""
    columns = _by_titles(table)
    if "name" in chosen and columns["name"] not in ("", chosen["name"]):
        columns["last_name"] = ""
    columns = {part: "" if title in chosen.values() else title for part, title in columns.items()} | chosen
    unsure: list[Part] = []
    if "id" not in chosen and table.source == "table" and len(table.titled(name_titles.SCHOOL_ID)) > 1:
        unsure.append("id")
    for part, title in _by_cells(table, columns, chosen).items():
        columns[part] = title
        if not _is_plain(table, part):
            unsure.append(part)
    for part in unsure:
        doubt = _("Is {column} the right column for {part}? Its title doesn’t settle that.")
        remarks.doubts.append(doubt.format(column=quoted(columns[part]), part=quoted(PARTS[part])))
    return columns


def _is_plain(table: NameTable, part: Part) -> bool:
    """Says whether a column that was found by its cells can't be anything else."""
    if part == "email":
        return table.source != "table"  # A school's list may have the parents' addresses.
    return part == "name" and len(_worded(table)) == 1


def _by_titles(table: NameTable) -> dict[Part, str]:
    def first_of(keys: tuple[str, ...]) -> str:
        return next((title for title in table.titled(keys) if table.cells(title)), "")

    whole, first, last = map(
        first_of, (name_titles.WHOLE_NAME, name_titles.FIRST_NAME, name_titles.LAST_NAME)
    )
    if whole and not (first and last):
        # Beside "Vorname", "Name" is the last name, and beside "Surname" it is the first.
        half = first or last
        if half and not _is_within(table, half, whole):
            first, last = first or whole, last or whole
        else:
            first, last = whole, ""
    return {
        "name": first,
        "last_name": last,
        "id": first_of(name_titles.SCHOOL_ID),
        "email": first_of(name_titles.EMAIL),
    }


def _is_within(table: NameTable, half: str, whole: str) -> bool:
    """Says whether one column's cells are mostly part of another's."""
    half_at, whole_at = table.titles.index(half), table.titles.index(whole)
    return 2 * sum(row.cells[half_at] in row.cells[whole_at] for row in table.rows) > len(table.rows)


def _mostly(table: NameTable, pattern: re.Pattern[str], title: str) -> bool:
    cells = table.cells(title)
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)


def _worded(table: NameTable) -> list[str]:
    """Returns the titles of the columns that have words, and not IDs or addresses."""
    return [title for title in table.titles if table.cells(title) and not _mostly(table, _ID_OR_EMAIL, title)]


def _could_be_ids(table: NameTable, title: str) -> bool:
    """Says whether a column has a different code in each row. Row numbers, marks and dates are no IDs."""
    cells = table.cells(title)
    are_codes = all(re.fullmatch(r"(?=.*\d)\w{3,}", cell) for cell in cells)
    return are_codes and len({*cells}) == len(table.rows)


def _by_cells(table: NameTable, columns: dict[Part, str], chosen: dict[Part, str]) -> dict[Part, str]:
    """Returns the likeliest column, going by its cells, for each part that no title has settled."""
    free = [title for title in table.titles if title not in columns.values()]
    words = [title for title in _worded(table) if title in free]
    likely: dict[Part, list[str]] = {}
    if len(table.titles) > 1:
        likely["email"] = [title for title in free if _mostly(table, EMAIL_ADDRESS, title)]
    if table.source == "names":
        likely["id"] = [title for title in free if _could_be_ids(table, title)]
    if not columns["name"] and not columns["last_name"] and "name" not in chosen:
        likely["name"] = words
        if words and not _mostly(table, re.compile(r".* .*"), words[0]):
            likely["last_name"] = words[1:]
    return {
        part: titles[0]
        for part, titles in likely.items()
        if titles and not columns[part] and part not in chosen
    }
