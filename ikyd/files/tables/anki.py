"""This module reads what Anki exports as plain text. The first lines say how the rest is laid out."""

import re

from markupsafe import Markup

from ikyd.files.tables.grids import Grid, GridRow, text_grid, tidy
from ikyd.files.tables.options import Remarks, Separator

_SETTING = r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)\n"
_SEPARATORS = {"pipe": "bar", "space": "spaces", "colon": ":"}
# This finds the markup that parts words, and the sounds, which a card can't show.
_GAP = re.compile(r"(?i)</?(br|div|p|li)\b[^>]*>|\[sound:[^\]]*\]")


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
    grid = text_grid(blank_lines + text[top.end() :], separator, remarks)

    # A setting such as "#tags column:3" gives a role to a column, by its number.
    roles_by_number = {
        number.strip(): name.split()[0] for name, number in settings.items() if name.endswith(" column")
    }
    width = max(len(row.cells) for row in grid.rows)
    roles = [roles_by_number.get(str(at + 1), "") for at in range(width)]
    titles = roles
    if "columns" in settings:
        header = text_grid(f"{settings['columns']}\n", grid.separator, Remarks()).rows[0]
        titles = [role or title for role, title in zip(roles, header.at(range(width)), strict=True)]
    kept = [at for at, role in enumerate(roles) if role not in ("guid", "notetype")] or [0]

    def plain(cell: str) -> str:
        return tidy(Markup(_GAP.sub(" ", cell)).striptags()) if settings.get("html") == "true" else cell

    rows = [GridRow(row.line, [*map(plain, row.at(kept))]) for row in grid.rows]
    return grid._replace(rows=rows, titles=[titles[at] for at in kept])
