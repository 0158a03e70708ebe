"""Reads what Anki exports as plain text. Its first lines say how the rest is laid out."""

import re

from markupsafe import Markup

from ikyd.files.tables.grids import Grid, GridRow, text_grid, tidy
from ikyd.files.tables.options import Remarks, Separator

_SETTING = r"#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)\n"
_SEPARATORS = {"pipe": "bar", "space": "spaces", "colon": ":"}
# Markup that parts words, and what a card can't show.
_GAP = re.compile(r"(?i)</?(br|div|p|li)\b[^>]*>|\[sound:[^\]]*\]")


def anki_grid(text: str, separator: Separator | None, remarks: Remarks) -> Grid | None:
    """None for any other file."""
    if not (top := re.match(f"(?:{_SETTING})+", text)):
        return None
    told = dict(re.findall(_SETTING, top[0]))
    said = told.get("separator", "").lower()
    separator = separator or _SEPARATORS.get(said, said) or None
    grid = text_grid("\n" * top[0].count("\n") + text[top.end() :], separator, remarks)
    places = {place.strip(): name.split()[0] for name, place in told.items() if name.endswith(" column")}
    roles = [places.get(str(at + 1), "") for at in range(max(len(row.cells) for row in grid.rows))]
    if "columns" in told:
        named = text_grid(f"{told['columns']}\n", grid.separator, Remarks()).rows[0].cells
        roles = [
            role or title for role, title in zip(roles, GridRow(0, named).at(range(len(roles))), strict=True)
        ]
    kept = [at for at in range(len(roles)) if places.get(str(at + 1)) not in ("guid", "notetype")]

    def plain(cell: str) -> str:
        return tidy(Markup(_GAP.sub(" ", cell)).striptags()) if told.get("html") == "true" else cell

    rows = [GridRow(row.line, [*map(plain, row.at(kept or [0]))]) for row in grid.rows]
    return grid._replace(rows=rows, titles=[roles[at] for at in kept or [0]])
