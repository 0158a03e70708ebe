"""This part of the class list screen holds a list that is not saved yet, and the choices about reading it."""

from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.translation import _
from ikyd.files.schema import converted
from ikyd.files.tables.options import ReadOptions, Remarks
from ikyd.files.tables.people.name_lists import NameList, name_list
from ikyd.files.tables.people.name_tables import (
    HEADER_ROWS,
    PARTS,
    SOURCE_NAMES,
    NameTable,
    Part,
    columns_of,
    name_table,
)
from ikyd.files.tables.workbooks import is_workbook
from ikyd.files.text import ENCODINGS
from ikyd.screens.screen import whole_number

_AUTOMATIC = {"": _("Automatic")}
_SEPARATORS = {
    "none": _("None: one name a line"),
    "comma": _("Comma"),
    "semicolon": _("Semicolon"),
    "tab": _("Tab"),
}


class GivenList:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        # The options of reading that the teacher has chosen, as their menus have them.
        self.options: dict[str, str] = {}
        self._chosen: dict[Part, str] = {}
        # The teacher's answers to the questions of who is who, by each one's line.
        self.answers: dict[int, int] = {}
        self._sheets: tuple[str, ...] = ()
        self._read_table()

    def _read_table(self) -> None:
        """Reads the table once for each choice of options, and not for each page that is drawn."""
        self._chosen = {}
        self.answers = {}
        self.table: NameTable | None = None
        self._fault = ""
        options: dict[str, object] = {name: value for name, value in self.options.items() if value}
        if "header" in options:
            options["header"] = whole_number(self.options["header"])
        options |= {name: True for name in ("hidden", "all_rows") if name in options}
        try:
            self.table = name_table(self._data, converted(options, ReadOptions))
            self._sheets = self.table.grid.sheets
        except IkydError as error:
            self._fault = str(error)

    def read(self) -> NameList:
        with within(self.name):
            if not self.table:
                raise IkydError(self._fault)
            return name_list(self.table, self._chosen, all_rows=bool(self.options.get("all_rows")))

    @property
    def source(self) -> str:
        """Returns the name of the gradebook that the list is from, or "" if it is from none that we know."""
        return SOURCE_NAMES.get(self.table.source, "") if self.table else ""

    @property
    def columns(self) -> list[tuple[Part, str, str]]:
        """Returns each part of a student's row, with its label and the title of its column."""
        if not self.table:
            return []
        return [
            (part, PARTS[part], title)
            for part, title in columns_of(self.table, self._chosen, Remarks()).items()
        ]

    @property
    def column_choices(self) -> dict[str, str]:
        """Returns the words for each column. One that has no title is known by its first cell."""
        choices = {"": _("None")}
        if self.table:
            for title in self.table.titles:
                is_untitled = self.table.source == "names"
                choices[title] = (f"{title}: {self.table.cells(title)[0]}" if is_untitled else title)[:40]
        return choices

    @property
    def menus(self) -> dict[str, tuple[str, dict[str, str]]]:
        """Returns the label and the choices of each option that applies to this file."""
        rows = {str(line): _("Row {n}").format(n=line) for line in range(1, HEADER_ROWS + 1)}
        menus = {
            "header": (_("Header"), _AUTOMATIC | {"0": _("None")} | rows),
            "all_rows": (_("All rows"), {"": _("Skip notes"), "yes": _("Keep all")}),
        }
        if is_workbook(self._data):
            menus["sheet"] = (_("Sheet"), _AUTOMATIC | {sheet: sheet for sheet in self._sheets})
            menus["hidden"] = (_("Hidden rows and columns"), {"": _("Leave them out"), "yes": _("Keep them")})
        else:
            menus["separator"] = (_("Separator"), _AUTOMATIC | _SEPARATORS)
            menus["encoding"] = (_("Encoding"), _AUTOMATIC | {name: name for name in ("utf-8", *ENCODINGS)})
        return menus

    def on_reading(self, value: str) -> None:
        option, _colon, choice = value.partition(":")
        _label, choices = self.menus[one_of("option", option, self.menus)]
        if choice in choices:
            self.options[option] = choice
            self._read_table()

    def on_column(self, value: str) -> None:
        part, _colon, title = value.partition(":")
        if title in self.column_choices:
            # A column has one part, so it gives up any that it had.
            self._chosen = {other: "" if taken == title else taken for other, taken in self._chosen.items()}
            self._chosen[one_of("column", part, PARTS)] = title
            self.answers = {}

    def on_who(self, value: str) -> None:
        """Takes an answer such as "4:31", which says that the name in row 4 is the student whose id is 31."""
        line, _colon, student_id = value.partition(":")
        self.answers[whole_number(line)] = whole_number(student_id)
