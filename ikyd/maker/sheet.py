"""A table that can be edited. It keeps each cell as it was written, so no change of kind loses one."""

from contextlib import suppress
from typing import Literal, Self

from msgspec import Struct

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.grids import GridRow, tidy
from ikyd.files.tables.layout import Layout, layout
from ikyd.files.tables.options import MOST_LETTERS, Exact, ReadOptions, Remarks, Role, too_large
from ikyd.files.tables.reading import ReadResult, grid_of, read_layout, titles_of
from ikyd.files.tables.table import Table, cell_text
from ikyd.rules.cards import NAME, column_key, folded


class SheetColumn(Struct):
    title: str
    cells: list[str]
    # None to work it out from the cells.
    role: Role | Literal["name"] | None = None
    is_exact: bool = False


class Sheet(Struct):
    columns: list[SheetColumn]
    # What was said of the file that it came from.
    remarks: Remarks
    is_semicolons: bool = False
    decimal: Literal["point", "comma"] | None = None

    @classmethod
    def of_file(cls, data: bytes, reading: ReadOptions) -> Self:
        remarks = Remarks()
        found = layout(grid := grid_of(data, reading, remarks), reading, remarks)
        by_column = zip(*(row.cells for row in found.rows), strict=True)
        columns = [
            SheetColumn(title, [*map(str, cells)], None, all(isinstance(one, Exact) for one in cells if one))
            for title, cells in zip(titles_of(found, remarks), by_column, strict=True)
        ]
        sheet = cls(columns, remarks, grid.separator == "semicolon")
        # The names are settled now, so that editing a cell can't move them to another column.
        with suppress(IkydError):
            read = read_layout(found, ReadOptions(decimal="point"), Remarks())
            for column, account in zip(columns, read.accounts, strict=True):
                column.role = "name" if account.role == "name" else None
        return sheet

    @classmethod
    def of_table(cls, table: Table) -> Self:
        columns = [
            SheetColumn(
                title, [*map(cell_text, cells)], "picture" if column_key(title) == PICTURE else kind, True
            )
            for title, (kind, cells) in table.columns.items()
        ]
        return cls([SheetColumn(NAME, [*table.names], "name", True), *columns], Remarks())

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def read(self) -> ReadResult:
        if not len(self):
            raise IkydError(_("it has no cards yet."))
        columns = ([*map(Exact, one.cells)] if one.is_exact else one.cells for one in self.columns)
        rows = [GridRow(line, [*cells]) for line, cells in enumerate(zip(*columns, strict=True), 1)]
        roles: dict[str, Role] = {
            one.title: one.role for one in self.columns if one.role and one.role != "name"
        }
        names = self.with_role("name")
        reading = ReadOptions(columns=roles, name_column=names.title if names else "", decimal=self.decimal)
        remarks = Remarks([*self.remarks.notes], [*self.remarks.doubts])
        found = Layout([column.title for column in self.columns], rows)
        return read_layout(found, reading, remarks, is_semicolons=self.is_semicolons)

    def with_role(self, role: str) -> SheetColumn | None:
        return next((column for column in self.columns if column.role == role), None)

    def column(self, title: str) -> SheetColumn:
        found = next((column for column in self.columns if column.title == title), None)
        if found is None:
            raise IkydError(_("There is no column {name}.").format(name=quoted(title)))
        return found

    def free_title(self, text: str, own: str = "") -> str:
        title = tidy(text)[:200]
        taken = {column_key(column.title) for column in self.columns if column.title != own}
        if not column_key(title).strip() or column_key(title) in taken or set("{}") & set(title):
            raise IkydError(_("Each column needs a title of its own, with no curly brackets in it."))
        return title

    def add_column(self, title: str, role: Role | None = None) -> SheetColumn:
        too_large(0, len(self.columns) + 1)
        self.columns.append(SheetColumn(self.free_title(title), [""] * len(self), role))
        return self.columns[-1]

    def add_row(self, name: str) -> int:
        """It gives the row's place."""
        too_large(len(self) + 1, 0)
        for column in self.columns:
            column.cells.append(tidy(name) if column.role == "name" else "")
        return len(self) - 1

    def remove_row(self, row: int) -> None:
        for column in self.columns:
            del column.cells[row]

    def write(self, column: SheetColumn, row: int, text: str) -> None:
        text = tidy(text)[:MOST_LETTERS]
        others = (cell for at, cell in enumerate(column.cells) if at != row)
        if column.role == "name" and (not text or folded(text) in map(folded, others)):
            raise IkydError(_("Each card needs a name of its own."))
        column.cells[row] = "" if column.is_exact and column.role != "name" and text == "?" else text
