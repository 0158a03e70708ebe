"""This module finds the column that holds the cards' names."""

from collections import Counter

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.files.tables.cells import DATE, is_picture, is_picture_file, looks
from ikyd.files.tables.columns import why_left_out
from ikyd.files.tables.headers import NAME_TITLES
from ikyd.files.tables.options import ReadOptions, Remarks, Role
from ikyd.rules.cards import NAME, column_key, folded, heading_words, is_an_id_heading

# These head a fact about a mountain or a museum as often as they head the names.
_PLACES = ("country", "city")


def titled(wanted: str, titles: list[str], option: str) -> str:
    """Returns the title that an option means, as the table spells it."""
    for title in titles:
        if column_key(title) == column_key(wanted):
            return title
    cause = _("there is no column {name}.")
    raise IkydError(f"{option}: {cause.format(name=quoted(wanted))} {hint(wanted, titles)}")


def name_column(
    counts: dict[str, Counter[str]], reading: ReadOptions, given: dict[str, Role], remarks: Remarks
) -> str:
    """Returns the title of the column that holds the cards' names, or "" if they are to be numbered."""
    if reading.name_column == "":
        return ""
    if reading.name_column is not None:
        return titled(reading.name_column, [*counts], "name_column")
    titles_by_key = {column_key(title.rstrip(":")): title for title in counts}
    if NAME in titles_by_key:
        return titles_by_key[NAME]
    if len(counts) == 1 and not given:
        return next(iter(counts))

    free = [title for title in counts if title not in given and not why_left_out(counts[title])]
    likely = [titles_by_key[key] for key in NAME_TITLES if titles_by_key.get(key) in free]
    likely += [title for title in free if NAME in column_key(title).split()]
    # The less that a column's title or place speaks for it, the more varied its words must be.
    tiers = ((likely, 0.5), (free[:1], 0.7), (free[1:], 0.9))
    chosen = next(
        (title for titles, least in tiers for title in titles if _variety(counts[title]) >= least), ""
    )
    if not chosen or reading.is_as_it_stands or NAME in column_key(chosen).split():
        return chosen
    rival = next((title for title in free[: free.index(chosen)] if _has_only_names(title, counts[title])), "")
    if rival and max(counts[chosen].values()) > 1:
        return rival
    if rival and column_key(chosen) in _PLACES:
        text = _(
            "The cards are named by {chosen}. If {other} has their names, use the option name_column = "
            '"{title}".'
        )
        remarks.doubts.append(text.format(chosen=quoted(chosen), other=quoted(rival), title=rival))
    return chosen


def _has_only_names(title: str, cells: Counter[str]) -> bool:
    """Says whether each cell is different, and most are a few words rather than codes or sentences."""
    names = [cell for cell in cells if 3 < len(cell) <= 40 and not any(map(str.isdigit, cell))]
    return _variety(cells) == 1 and 2 * len(names) > len(cells) and not is_an_id_heading(heading_words(title))


def _variety(cells: Counter[str]) -> float:
    """Returns how many different words a column has, as a share of its cells."""
    words = {
        folded(cell)
        for cell in cells
        if looks(cell) == "text" and not (is_picture(cell) or is_picture_file(cell) or DATE.match(cell))
    }
    return len(words) / cells.total()
