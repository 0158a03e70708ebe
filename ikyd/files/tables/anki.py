"""This module reads what Anki exports as plain text. The first lines say how the rest is laid out."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import takewhile

from markupsafe import Markup

from ikyd.common.translation import _
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.grids import Grid, GridRow, text_grid, tidy
from ikyd.files.tables.options import Remarks, Separator, some
from ikyd.rules.cards import NAME

_SETTING = r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)\n"
# A spreadsheet may quote a line of settings, and pads it with its own separator to the table's width.
_RESAVED = re.compile(r'(?m)^(?:"#.*"|#.*?[^:\n]|#separator:.)(?P<pad>[,;\t])(?P=pad)*$|^"#.*"')
_MOST_TAGS = 40
_SEPARATORS = {"pipe": "bar", "space": "spaces", "colon": ":"}
# This finds the markup that parts words, and the sounds, which a card can't show.
_GAP = re.compile(r"(?i)</?(br|div|p|li)\b[^>]*>|\[sound:[^\]]*\]")


def as_exported(text: str) -> str:
    """Undoes what a spreadsheet did to exported flash cards. Any other text is returned as it is."""
    lines = [*takewhile(lambda line: re.match(f'"?{_SETTING}', line), io.StringIO(text))]
    resaved = [*filter(None, map(_RESAVED.match, lines))]
    # The spreadsheet has parted the cells with its own separator, if it could tell them apart at all.
    pads = [match["pad"] for match in resaved if match["pad"]]
    with suppress(csv.Error):
        if not resaved:
            return text if lines else _with_tabs_freed(text)
        body = text[len("".join(lines)) :]
        pad = pads[0] if pads else max(",;\t", key=body.count)
        settings = _rejoined("".join(lines), pad)
        if (freed := _with_tabs_freed(body)) != body:
            body, pad = freed, "\t"
        if pad in body:
            # Whichever separator the first line named, this is the one that the file now has.
            settings = re.sub(r"(?m)^#separator:.*", f"#separator:{pad}".replace("\t", "tab"), settings)
        return settings + body
    return text


def _rejoined(text: str, pad: str) -> str:
    """Returns the lines as they were before a spreadsheet cut them at this sign and padded them."""
    rows = csv.reader(io.StringIO(text), delimiter=pad)
    return "".join(f"{pad.join(cells).rstrip(pad)}\n" for cells in rows)


def _with_tabs_freed(text: str) -> str:
    """Undoes the padding of a text with tabs, such as Quizlet's, that a spreadsheet has cut at its commas."""
    lines = [*filter(None, text[:20_000].split("\n")[:-1])]
    for pad in ",;":
        rows = [*csv.reader(lines, delimiter=pad)]
        is_cut = len({*map(len, rows)}) == 1 and all("\t" in cells[0] for cells in rows)
        # Only a line that had the sign in it fills the last cell.
        if is_cut and len(rows) > 1 and any(line.endswith((pad, '"')) for line in lines):
            is_quoted = all(line.startswith('"') and line.count('"') == 2 for line in lines)
            if is_quoted or (len(rows[0]) > 1 and any(not cells[-1] for cells in rows)):
                return _rejoined(text, pad)
    return text


def anki_sheet(grid: Grid) -> Grid:
    """Returns the cards of an Anki export that was saved as a workbook, and any other grid as it is."""
    top = [*takewhile(lambda row: re.match(_SETTING, f"{row.first}\n"), grid.rows)]
    if not top or len(top) == len(grid.rows):
        return grid
    lines = "".join(",".join(filter(None, row.cells)) + "\n" for row in top)
    return _notes(grid._replace(rows=grid.rows[len(top) :]), dict(re.findall(_SETTING, lines)))


def anki_grid(text: str, separator: Separator | None, remarks: Remarks) -> Grid | None:
    """Returns the grid of an Anki export, or None for any other file."""
    top = re.match(f"(?:{_SETTING})+", text)
    if not top:
        return None
    settings = dict(re.findall(_SETTING, top[0]))
    ankis_separator = settings.get("separator", "").lower()
    separator = separator or _SEPARATORS.get(ankis_separator, ankis_separator) or None
    # Blank lines stand in for the settings, so that each row keeps its number.
    blank_lines = "\n" * top[0].count("\n")
    return _notes(text_grid(blank_lines + text[top.end() :], separator, remarks), settings)


def _notes(grid: Grid, settings: dict[str, str]) -> Grid:
    """Returns the grid with the titles that Anki's settings give, and without its markup and its own ids."""
    # A setting such as "#tags column:3" gives a role to a column, by its number.
    roles_by_number = {
        number.strip(): name.split()[0] for name, number in settings.items() if name.endswith(" column")
    }
    width = max(len(row.cells) for row in grid.rows)
    roles = [roles_by_number.get(str(at + 1), "") for at in range(width)]
    titles = roles
    if "columns" in settings:
        line = settings["columns"]
        separator = "tab" if "\t" in line else grid.separator or "comma"
        header = text_grid(f"{line}\n", separator, Remarks()).rows[0]
        titles = [role or title for role, title in zip(roles, header.at(range(width)), strict=True)]
    kept = [at for at, role in enumerate(roles) if role not in ("guid", "notetype")] or [0]

    def plain(cell: str) -> str:
        return tidy(Markup(_GAP.sub(" ", cell)).striptags()) if settings.get("html") == "true" else cell

    rows = [GridRow(row.line, [*map(plain, row.at(kept))]) for row in grid.rows]
    return grid._replace(rows=rows, titles=[titles[at] for at in kept])


def with_tags_as_facts(grid: Grid, remarks: Remarks) -> Grid:
    """Returns an Anki export with a yes/no column for each common tag, if any card has more than one tag."""
    if not grid.titles or "tags" not in grid.titles:
        return grid
    at = [*grid.titles].index("tags")
    tags_by_row = [dict.fromkeys(row.cells[at].casefold().split()) for row in grid.rows]
    uses = Counter(tag for tags in tags_by_row for tag in tags)
    tags = [tag for tag, count in uses.most_common() if count < len(grid.rows)]
    facts = tags[:_MOST_TAGS]
    if not facts or max(map(len, tags_by_row)) < 2:
        return grid
    remarks.notes.append(_("Each tag is read as a yes/no fact: {tags}.").format(tags=some(facts)))
    if rare := tags[_MOST_TAGS:]:
        remarks.notes.append(_("The rarest tags are left out: {tags}.").format(tags=some(rare)))
    # These two titles mean something else in a deck.
    titles = [f"tag {tag}" if tag in (NAME, PICTURE) else tag.replace("::", " ") for tag in facts]
    rows = []
    for row, own in zip(grid.rows, tags_by_row, strict=True):
        answers = ["yes" if tag in own else "no" for tag in facts]
        rows.append(row._replace(cells=[*row.cells[:at], *row.cells[at + 1 :], *answers]))
    return grid._replace(rows=rows, titles=[*grid.titles[:at], *grid.titles[at + 1 :], *titles])
