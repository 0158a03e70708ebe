"""A sheet is a table that can be edited. It keeps each cell as written, so no change of kind loses one."""

from contextlib import suppress
from typing import Literal, Self

from msgspec import Struct

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.grids import GridRow, tidy
from ikyd.files.tables.layout import Layout, layout
from ikyd.files.tables.options import MOST_LETTERS, Exact, ReadOptions, Remarks, Role, check_table_size
from ikyd.files.tables.reading import ReadResult, grid_of, read_layout, titles_of
from ikyd.files.tables.table import Meaning, Table, cell_text
from ikyd.rules.cards import NAME, column_key, folded


class SheetColumn(Struct):
    title: str
    cells: list[str]
    # With None, the role is worked out from the cells.
    role: Role | Literal["name"] | None = None
    # Whether its cells were held as values, so that a point is a decimal point and "NA" is not an unknown.
    is_exact: bool = False
    # Each card's value from before the column was edited, so that other words can follow a renamed one.
    earlier: list[str] = []
    # The doubt about it that the teacher has answered. An edit that raises another is asked about again.
    accepted_doubt: str = ""
    # Each cell as the deck was opened, with its literal reading. Students' work is known by the second.
    literal: list[tuple[str, str]] = []
    # The unit that a row under the headings gave it.
    unit: str = ""


class Sheet(Struct):
    columns: list[SheetColumn]
    # What was said of the file that it came from.
    remarks: Remarks
    is_semicolons: bool = False
    decimal: Literal["point", "comma"] | None = None
    # Whether cells such as 100C stay as they stand, because its draft's rules were written for that.
    is_literal: bool = False

    @classmethod
    def of_file(cls, data: bytes, reading: ReadOptions) -> Self:
        """Returns the sheet of an uploaded table, with its cells as they were written."""
        remarks = Remarks()
        grid = grid_of(data, reading, remarks)
        laid_out = layout(grid, reading, remarks)
        by_column = zip(*(row.cells for row in laid_out.rows), strict=True)
        columns = []
        for title, cells in zip(titles_of(laid_out, remarks), by_column, strict=True):
            is_exact = all(isinstance(cell, Exact) for cell in cells if cell)
            columns.append(SheetColumn(title, [*map(str, cells)], is_exact=is_exact))
        for column, unit in zip(columns, laid_out.units, strict=False):
            column.unit = unit
        sheet = cls(columns, remarks, grid.separator == "semicolon")
        # The names are settled now, so that editing a cell can't move them to another column.
        with suppress(IkydError):
            read = read_layout(laid_out, ReadOptions(decimal="point"), Remarks())
            for column, account in zip(columns, read.accounts, strict=True):
                column.role = "name" if account.role == "name" else None
        return sheet

    @classmethod
    def of_table(cls, table: Table) -> Self:
        """Returns the sheet of a deck's table, whose cells and kinds are settled already."""
        columns = [SheetColumn(NAME, [*table.names], "name", is_exact=True)]
        for title, (kind, cells) in table.columns.items():
            role: Role = "picture" if column_key(title) == PICTURE else kind
            columns.append(SheetColumn(title, [*map(cell_text, cells)], role, is_exact=True))
            if title in table.meanings:
                columns[-1].literal = [*zip(columns[-1].cells, table.meanings[title].literal, strict=False)]
        return cls(columns, Remarks())

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def read(self) -> ReadResult:
        """Reads the cells as a file's would be read, but with the roles that the columns have been given."""
        if not len(self):
            raise IkydError(_("it has no cards yet."))
        by_column = (
            [*map(Exact, column.cells)] if column.is_exact else column.cells for column in self.columns
        )
        rows = [GridRow(line, [*cells]) for line, cells in enumerate(zip(*by_column, strict=True), 1)]
        roles: dict[str, Role] = {
            column.title: column.role for column in self.columns if column.role and column.role != "name"
        }
        name_column = self.with_role("name")
        reading = ReadOptions(
            columns=roles,
            name_column=name_column.title if name_column else "",
            decimal=self.decimal,
            literal=self.is_literal or None,
        )
        remarks = Remarks([*self.remarks.notes], [*self.remarks.doubts])
        laid_out = Layout(
            [column.title for column in self.columns], rows, [column.unit for column in self.columns]
        )
        read = read_layout(laid_out, reading, remarks, is_semicolons=self.is_semicolons)
        for column, account in zip(self.columns, read.accounts, strict=True):
            if account.doubt and account.doubt == column.accepted_doubt:
                remarks.doubts.remove(account.remark)
        meanings = dict(read.table.meanings)
        for column in self.columns:
            if (
                column.title in read.table.columns
                and [cell for cell, _text in column.literal] == column.cells
            ):
                literal = [text for _cell, text in column.literal]
                meanings[column.title] = meanings.get(column.title, Meaning())._replace(literal=literal)
        return read._replace(table=read.table._replace(meanings=meanings))

    def with_role(self, role: str) -> SheetColumn | None:
        """Returns the first column that has been given this role, if any has."""
        return next((column for column in self.columns if column.role == role), None)

    def column(self, title: str) -> SheetColumn:
        for column in self.columns:
            if column.title == title:
                return column
        raise IkydError(_("There is no column {name}.").format(name=quoted(title)))

    def free_title(self, text: str, own: str = "") -> str:
        """Returns the text tidied into a title, or raises an IkydError if it is unfit or another column's.

        `own` is the present title of a column that is being renamed.
        """
        title = tidy(text)[:200]
        taken = {column_key(column.title) for column in self.columns if column.title != own}
        key = column_key(title)
        if not key.strip() or key in taken or "{" in title or "}" in title:
            raise IkydError(_("Each column needs a title of its own, with no curly brackets in it."))
        return title

    def add_column(self, title: str, role: Role | None = None) -> SheetColumn:
        check_table_size(0, len(self.columns) + 1)
        self.columns.append(SheetColumn(self.free_title(title), [""] * len(self), role))
        return self.columns[-1]

    def add_row(self, name: str) -> int:
        """Adds a row with this name and otherwise empty cells, and returns its place."""
        check_table_size(len(self) + 1, 0)
        for column in self.columns:
            column.cells.append(tidy(name) if column.role == "name" else "")
            if column.earlier:
                column.earlier.append("")
        return len(self) - 1

    def remove_row(self, row: int) -> None:
        for column in self.columns:
            del column.cells[row]
            if column.earlier:
                del column.earlier[row]

    def write(self, column: SheetColumn, row: int, text: str) -> None:
        """Sets one cell. It raises an IkydError at a name that is empty or is another card's."""
        text = tidy(text)[:MOST_LETTERS]
        others = (cell for at, cell in enumerate(column.cells) if at != row)
        if column.role == "name" and (not text or folded(text) in map(folded, others)):
            raise IkydError(_("Each card needs a name of its own."))
        # A question mark means "unknown", which an exact column can only spell as an empty cell.
        if text == "?" and column.is_exact and column.role != "name":
            text = ""
        column.cells[row] = text
