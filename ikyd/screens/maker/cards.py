"""At the maker's cards stage, a teacher edits each card's name, picture and facts in a grid."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.drawing.pictures import picture_image
from ikyd.files.photos import MOST_PHOTOS, TOO_MANY, PhotoForm, match_key, name_in, shown_photos
from ikyd.files.tables.cells import is_picture, is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.maker.picture_matching import free_file_name, rows_for
from ikyd.maker.project_decks import rename_card
from ikyd.maker.project_words import remember_values
from ikyd.maker.sheet import Sheet, SheetColumn
from ikyd.rules.cards import column_key, folded
from ikyd.screens.maker.stage import MOST_TITLE, Stage, Workbench, placed
from ikyd.screens.screen import whole_number

_ROWS_A_PAGE = 20
_MOST_SUGGESTED = 12


def _is_of_pictures(column: SheetColumn) -> bool:
    """Says whether a column with no role holds pictures, to judge by its title or by most of its cells."""
    cells = [cell for cell in column.cells if cell]
    pictures = [cell for cell in cells if is_picture_file(cell) or is_picture(cell)]
    is_mostly_pictures = 2 * len(pictures) > len(cells)
    return column.role is None and (column_key(column.title) == PICTURE or is_mostly_pictures)


def _suggestions(column: SheetColumn) -> list[str]:
    """Returns the values that a column already has, unless there are too many to suggest."""
    values = [cell for cell in dict.fromkeys(column.cells) if cell]
    return values if len(values) <= _MOST_SUGGESTED else []


def _top_of_page(row: int) -> int:
    """Returns the first row of the page that this row is on."""
    return row // _ROWS_A_PAGE * _ROWS_A_PAGE


class CardsStage(Stage):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        # The first row on show.
        self._first = 0
        # The title that is being typed for a new column.
        self._title = ""

    @property
    def _sheet(self) -> Sheet:
        if self.project.sheet is None:
            raise IkydError(_("The table can’t be read yet."))
        return self.project.sheet

    @property
    def _pictures(self) -> SheetColumn | None:
        """Returns the column that has the cards' pictures, if there is one."""
        return self._sheet.with_role("picture") or next(filter(_is_of_pictures, self._sheet.columns), None)

    @property
    def unmatched(self) -> list[str]:
        """Returns the names of the pictures that no card has."""
        used = self._pictures.cells if self._pictures else ()
        return [name for name in self.project.notes.photos if name not in used]

    def names(self) -> dict[str, object]:
        sheet = self._sheet
        pictures = self._pictures
        photos = shown_photos(self.project.notes.photos)
        last_row = max(len(sheet) - 1, 0)
        self._first = min(self._first, _top_of_page(last_row))
        rows = range(self._first, min(self._first + _ROWS_A_PAGE, len(sheet)))
        columns = {
            at: column
            for at, column in enumerate(sheet.columns)
            if column is not pictures and column.role != "skip"
        }
        cells = pictures.cells if pictures else [""] * len(sheet)
        names = sheet.with_role("name")
        names_first = sorted(columns, key=lambda at: columns[at] is not names)
        page_tops = range(0, len(sheet), _ROWS_A_PAGE)
        return {
            "columns": {at: columns[at] for at in names_first},
            "suggested": {at: _suggestions(column) for at, column in columns.items()},
            "rows": {row: names.cells[row] if names else str(row + 1) for row in rows},
            "images": {row: picture_image(photos.get(cells[row], cells[row])) for row in rows},
            "alts": {row: photos[cells[row]].alt for row in rows if cells[row] in photos},
            "unmatched": self.unmatched,
            "count": len(sheet),
            "pages": {at: f"{at + 1}–{min(at + _ROWS_A_PAGE, len(sheet))}" for at in page_tops},
            "first": self._first,
            "new_title": self._title,
            "most_title": MOST_TITLE,
        }

    def _changed(self) -> None:
        self.project.upload = None  # To read the file another way would undo this.
        self.bench.changed_cards()

    def on_page(self, value: str) -> None:
        self._first = max(whole_number(value), 0)

    def on_cell(self, value: str) -> None:
        """Writes in a cell. The value is "column:row:text"."""
        _at, column, rest = placed(value, self._sheet.columns)
        row, old, text = placed(rest, column.cells)
        remember_values(self.project, column, lambda: self.bench.built)
        self._sheet.write(column, row, text)
        if column.role == "name":
            rename_card(self.project, old, column.cells[row])
        self._changed()

    def on_new_title(self, value: str) -> None:
        self._title = value

    def on_add_column(self, _value: str) -> None:
        self._sheet.add_column(self._title)
        self._title = ""
        self._changed()

    def _add_row(self, name: str) -> int:
        """Adds a card of this name, with a number after it if the name is taken, and returns its row."""
        names = self._sheet.with_role("name")
        taken = {folded(cell) for cell in names.cells} if names else set()
        candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
        free_name = next(candidate for candidate in candidates if folded(candidate) not in taken)
        return self._sheet.add_row(free_name)

    def on_add_card(self, _value: str) -> None:
        self._first = _top_of_page(self._add_row(_("new card")))
        self._changed()

    def on_remove_card(self, value: str) -> None:
        row = placed(value, range(len(self._sheet)))[0]
        self._set_picture(row, "")
        self._sheet.remove_row(row)

    def _set_picture(self, row: int, name: str) -> None:
        """Gives a card the picture of this name, and drops its old photo if no other card has that."""
        column = self._pictures or self._sheet.add_column(PICTURE)
        old = column.cells[row]
        column.cells[row] = name
        column.role = "picture"
        column.is_exact = True
        if old not in column.cells:
            self.project.notes.photos.pop(old, None)
        self._changed()

    def on_picture(self, value: str) -> None:
        """Gives a card one of the deck's photos, by "row:name". With no name, the card has no picture."""
        row, _row, name = placed(value, range(len(self._sheet)))
        self._set_picture(row, name if name in self.project.notes.photos else "")

    def on_alt(self, value: str) -> None:
        """Sets the words that describe a card's photo. The value is "row:text"."""
        _row, name, text = placed(value, self._pictures.cells if self._pictures else ())
        with suppress(KeyError):
            self.project.notes.photos[name] = structs.replace(self.project.notes.photos[name], alt=text[:300])
            self._changed()

    def on_cards_for_pictures(self, _value: str) -> None:
        for name in self.unmatched:
            self._set_picture(self._add_row(name_in(name) or _("new card")), name)

    def on_forget_pictures(self, _value: str) -> None:
        for name in self.unmatched:
            del self.project.notes.photos[name]

    def take_photo(self, file: str, photo: PhotoForm, row: int) -> None:
        """Gives the picture to the card that it was chosen for, in place of any that the card has."""
        row = placed(str(row), range(len(self._sheet)))[0]
        self._keep_photo(file, photo, [row])

    def give_out(self, path: str, photo: PhotoForm, later: Sequence[str]) -> str:
        """Gives the picture to each card that has no photo yet, and whose picture or name is the file's.

        Where every card has a photo, as in a deck that began as pictures, any other picture gets a new card.
        It returns whatever the teacher should know of that. `later` has the files that are still to come.
        """
        photos = self.project.notes.photos
        names = self._sheet.with_role("name")
        cells = self._pictures.cells if self._pictures else [""] * len(self._sheet)
        without_photo = {row: cell for row, cell in enumerate(cells) if cell not in photos}
        rows = rows_for(path, without_photo, later)
        if not rows and names:
            # A card whose cell names a file of this name waits for that very file.
            by_name = {
                row: names.cells[row]
                for row in without_photo
                if match_key(without_photo[row]) != match_key(path)
            }
            rows = rows_for(path, by_name, ())
        if rows:
            self._keep_photo(path, photo, rows)
            return ""
        namesakes = [other.jpeg for name, other in photos.items() if match_key(name) == match_key(path)]
        if photo.jpeg in namesakes:
            return _("this very picture is in the deck already.")
        name = self._keep_photo(path, photo, [])
        if not without_photo:
            self._set_picture(self._add_row(name_in(name) or _("new card")), name)
        if namesakes:
            return _("another picture has the same name. Both are kept, and this one is {name}.").format(
                name=quoted(name)
            )
        return ""

    def _keep_photo(self, path: str, photo: PhotoForm, rows: list[int]) -> str:
        """Keeps a photo under a free name, gives it to the cards in these rows, and returns that name."""
        photos = self.project.notes.photos
        cells = self._pictures.cells if self._pictures else []
        other_cells = {cell for row, cell in enumerate(cells) if row not in rows}
        replaced = {cell for cell in cells if cell in photos and cell not in other_cells}
        if len(photos) - len(replaced) >= MOST_PHOTOS:
            raise IkydError(TOO_MANY)
        name = free_file_name(path, {*photos, *other_cells})
        photos[name] = photo
        for row in rows:
            self._set_picture(row, name)
        self.bench.changed_cards()
        return name
