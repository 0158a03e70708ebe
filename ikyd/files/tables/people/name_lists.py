"""This module reads the students out of a class list's table, and keeps the cells that an export needs."""

import re
from collections import defaultdict
from typing import NamedTuple

import msgspec

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, and_list, quoted
from ikyd.files.tables.cells import is_error
from ikyd.files.tables.grids import SIGNS, GridRow
from ikyd.files.tables.headers import is_a_note
from ikyd.files.tables.options import Remarks, some
from ikyd.files.tables.people import name_titles
from ikyd.files.tables.people.name_order import in_spoken_order
from ikyd.files.tables.people.name_tables import (
    EMAIL_ADDRESS,
    MOST_STUDENTS,
    PARTS,
    ListSource,
    NameTable,
    Part,
    columns_of,
    too_many_students,
)
from ikyd.files.tables.people.name_titles import title_key

_NUMBERING = re.compile(r"^(\d{1,3} ?[.):–-]|[-*•·–]) *(?=[^\W\d])")
_WITH_AN_ADDRESS = re.compile(rf"(.+?) [<(]?({EMAIL_ADDRESS.pattern}?)[>)]?[,;]?")
# A spreadsheet has turned a long number into this, and its last digits are gone.
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")
_TEST_STUDENT = "Test Student"


class ListedName(NamedTuple):
    """This is one student as a list has them."""

    line: int
    name: str
    school_id: str = ""
    email: str = ""
    # Their cells under the titles of the list's layout.
    cells: tuple[str, ...] = ()


class ListLayout(msgspec.Struct, frozen=True):
    """A layout has those columns of a list that say who a student is, and nothing of its grades."""

    source: ListSource = "names"
    titles: tuple[str, ...] = ()
    # The place of the column of names, and the places of those by which a gradebook may match a student.
    name_at: int = 0
    keys: tuple[int, ...] = ()
    # This is empty for a workbook.
    separator: str = ""


class NameList(NamedTuple):
    """This is a class list that has been read."""

    names: list[ListedName]
    columns: dict[Part, str]
    layout: ListLayout
    remarks: Remarks


def name_list(table: NameTable, chosen: dict[Part, str], *, all_rows: bool = False) -> NameList:
    """Returns the students in a table. `chosen` has the columns that the teacher named, or "" for none."""
    remarks = Remarks([*table.remarks.notes], [*table.remarks.doubts])
    chosen = {part: title and one_of(PARTS[part], title, table.titles) for part, title in chosen.items()}
    columns = columns_of(table, chosen, remarks)
    if not columns["name"]:
        cause = _("no column seems to have the students’ names. Choose one of {titles}.")
        raise IkydError(cause.format(titles=some(table.titles)))
    if columns["name"] == columns["last_name"]:
        raise IkydError(
            _("the first and last names can’t both be in one column. Choose none for the last name.")
        )
    places = {part: table.titles.index(title) for part, title in columns.items() if title}
    kept = _kept_places(table, places)
    rows = _student_rows(table, places, remarks, all_rows=all_rows)
    if not rows:
        raise IkydError(_("it has no students."))
    if len(rows) > MOST_STUDENTS:
        raise too_many_students()
    names = [_listed(row, number, places, kept) for number, row in enumerate(rows, 1)]
    _check_ids(names)
    _remark_on_names(names, [row.cells[places["name"]] for row in rows], remarks)
    return NameList(names, columns, _layout(table, places, kept), remarks)


def _key_places(table: NameTable, places: dict[Part, int]) -> set[int]:
    """Returns the places of the columns by which a gradebook may match a student."""
    keys = {at for part, at in places.items() if part in ("id", "email")}
    if table.source == "canvas":
        return keys | {table.titles.index("ID")}
    return keys | {*map(table.titles.index, table.titled(name_titles.USERNAME))}


def _kept_places(table: NameTable, places: dict[Part, int]) -> list[int]:
    if table.source == "names":
        return []
    if table.source == "canvas":  # Canvas refuses a file that lacks any of these.
        return [*range(table.titles.index("Section") + 1)]
    return sorted({*places.values(), *_key_places(table, places)})


def _layout(table: NameTable, places: dict[Part, int], kept: list[int]) -> ListLayout:
    if not kept:
        return ListLayout()
    keys = _key_places(table, places)
    return ListLayout(
        table.source,
        tuple(table.titles[at] for at in kept),
        kept.index(places["name"]) if places["name"] in kept else 0,
        tuple(place for place, at in enumerate(kept) if at in keys),
        SIGNS.get(table.grid.separator, ",") if table.grid.separator else "",
    )


def _student_rows(
    table: NameTable, places: dict[Part, int], remarks: Remarks, *, all_rows: bool
) -> list[GridRow]:
    """Returns the rows that are about a student, and remarks on the others."""
    students, others, notes = [], [], []
    for row in table.rows:
        cells = [row.cells[at] for at in places.values() if row.cells[at]]
        if not cells:
            others.append(row.first)
        elif all_rows:
            students.append(row)
        elif all(title_key(cell) in name_titles.NOT_STUDENTS for cell in cells) or _is_canvas_own(table, row):
            others.append(row.first)
        elif _is_a_note(row):
            notes.append(row.first)
        else:
            students.append(row)
    if others:
        remarks.notes.append(
            _("These rows are not students, and are left out: {rows}.").format(rows=some(others))
        )
    if notes:
        doubt = _(
            "These rows look like notes, and are left out: {rows}. To keep them, use the option “all rows”."
        )
        remarks.doubts.append(doubt.format(rows=some(notes)))
    return students


def _is_a_note(row: GridRow) -> bool:
    if len(row.cells) == 1:  # A name may have as many words as a note.
        return row.first.endswith(":") or row.first.startswith("# ")
    return is_a_note(row)


def _is_canvas_own(table: NameTable, row: GridRow) -> bool:
    """Says whether a row is the student whom Canvas makes up for its Student View."""
    if table.source != "canvas":
        return False
    return in_spoken_order(", ".join(row.cells[: table.titles.index("ID")])) == _TEST_STUDENT


def _as_typed(cell: str) -> str:
    """Returns a cell without the apostrophe that tells a spreadsheet to keep it as text."""
    return re.sub(r"^'(?=[\d=+@-])", "", cell)


def _listed(row: GridRow, number: int, places: dict[Part, int], kept: list[int]) -> ListedName:
    """Returns the student of a row, who is the list's `number`th."""
    cells = defaultdict(str, {part: _as_typed(row.cells[at]) for part, at in places.items()})
    name = _NUMBERING.sub("", cells["name"]).removeprefix(f"{number} ")
    email = cells["email"]
    if not email and (both := _WITH_AN_ADDRESS.fullmatch(name)):
        name, email = both.groups()
    name = f"{name} {cells['last_name']}".strip() if "last_name" in places else in_spoken_order(name)
    if not name:
        raise IkydError(_("row {row} has no name. Add one, or delete the row.").format(row=row.line))
    school_id = cells["id"]
    if _ROUNDED.fullmatch(school_id) or is_error(school_id.casefold()):
        cause = _(
            "a spreadsheet has spoiled the ID in row {row}: {id}. Use the file as it was exported, or choose "
            "no column for the ID."
        )
        raise IkydError(cause.format(row=row.line, id=quoted(school_id)))
    if school_id.casefold() in ("-", "–", "n/a", "#n/a"):
        school_id = ""
    if "@" not in email:
        email = ""
    return ListedName(row.line, name, school_id, email, tuple(_as_typed(row.cells[at]) for at in kept))


def _check_ids(names: list[ListedName]) -> None:
    lines_by_id = defaultdict(list)
    for listed in names:
        lines_by_id[listed.school_id].append(str(listed.line))
    for school_id, lines in lines_by_id.items():
        if school_id and len(lines) > 1:
            cause = _(
                "rows {rows} have the same ID, {id}. Correct that, or choose another column for the ID."
            )
            raise IkydError(cause.format(rows=and_list(lines[:2]), id=quoted(school_id)))


def _remark_on_names(names: list[ListedName], written: list[str], remarks: Remarks) -> None:
    if odd := [listed.name for listed in names if re.search(r"[\d@:;|]|,.*,|^\W+$", listed.name)]:
        remarks.doubts.append(_("Is each of these a student’s name? {names}.").format(names=some(odd)))
    turned = [(name, listed.name) for name, listed in zip(written, names, strict=True) if "," in name]
    turned = [(name, spoken) for name, spoken in turned if "," not in spoken]
    if turned:
        remark = _("{written} is read as one student, {name}.")
        # "Ann Lee, Ben Ng" may be two students.
        may_be_pairs = all(re.search(r"\w \w.*,.*\w \w", name) for name, _spoken in turned)
        remarks_of_its_kind = remarks.doubts if may_be_pairs else remarks.notes
        remarks_of_its_kind.append(remark.format(written=quoted(turned[0][0]), name=quoted(turned[0][1])))
    seen = set()
    repeated = []
    for listed in names:
        identity = (listed.name.casefold(), listed.school_id, listed.email)
        if identity in seen:
            repeated.append(listed.name)
        seen.add(identity)
    if repeated:
        doubt = _("These names come more than once, and each is taken as another student: {names}.")
        remarks.doubts.append(doubt.format(names=some(repeated)))
