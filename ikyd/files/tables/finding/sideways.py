"""This module tells whether a table lies on its side, with a card in each column.

Numbers alone can't tell it: museums by their visitors in each year look just like animals by their weight.
So it weighs the corner, the words along the two edges, and whether the cells are alike by row or by column.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from typing import Literal

from ikyd.files.tables.cells import DATE, amount, looks
from ikyd.files.tables.emoji_lookup import pictures_for
from ikyd.files.tables.grids import GridRow, used_columns
from ikyd.files.tables.headers import NAME_TITLES, SAMPLE
from ikyd.files.tables.options import MOST_COLUMNS
from ikyd.files.tables.title_words import CORNERS, FACTS, is_a_list_title, words_in
from ikyd.rules.cards import folded

# A table is "declared" to be on its side if its corner says so, and the rest of it agrees.
Stance = Literal["upright", "doubtful", "declared"]
Lines = Sequence[Sequence[str]]

# This many rows and columns are enough to tell by.
_ENOUGH = 30
_UNIT_OR_QUESTION = re.compile(r"[(\[](°?[a-zµ/%²³]{1,6}\d?|°[CF]|[$€£])[)\]]$|\?$")
_TIME = re.compile(
    r"(?i)(\W*\d+\W*)+s?|(q|week|day|year|term) ?\d+|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
    r"|(jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)([eo]m?ber)?"
)


def from_headings(rows: list[GridRow]) -> list[GridRow]:
    """Returns the rows from the first that is about as wide as the table."""
    widest = max(row.filled for row in rows[:SAMPLE])
    return rows[next(at for at, row in enumerate(rows) if row.filled >= max(0.6 * widest, min(2, widest))) :]


def stance(rows: list[GridRow]) -> Stance:
    """Says which way up the table in these rows is."""
    if len(rows) > MOST_COLUMNS:
        return "upright"
    rows = [row for row in from_headings(rows) if row.filled > 1][:_ENOUGH]
    used = used_columns(rows)[:_ENOUGH]
    if len(rows) < 3 or len(used) < 3:
        return "upright"
    (corner, *headings), *body = (row.at(used) for row in rows)
    labels = [row[0] for row in body]
    cells = [row[1:] for row in body]
    if not (_could_be_names(headings) and _could_be_names(labels)):
        return "upright"
    # A table of distances has the same names along both edges.
    if 2 * len({*map(folded, headings)} & {*map(folded, labels)}) >= len(headings):
        return "upright"
    if 4 * sum(_names_a_fact(cell) or is_a_list_title(cell) for cell in headings) > len(headings):
        return "upright"

    columns = [*zip(*cells, strict=True)]
    has_facts = sum(map(_names_a_fact, labels)) >= max(2, len(labels) / 2)
    is_mixed_by_row = _kinds_differ(cells, columns)
    is_alike_by_row = is_mixed_by_row or _values_differ(cells, columns)
    is_alike_by_column = _kinds_differ(columns, cells) or _values_differ(columns, cells)
    if folded(corner) in CORNERS:
        if (has_facts or is_mixed_by_row) and not is_alike_by_column:
            return "declared"
        return "doubtful" if has_facts or not is_alike_by_column else "upright"
    if is_mixed_by_row or has_facts:
        return "doubtful"
    return (
        "doubtful" if is_alike_by_row and _has_things_on_top(corner, headings, labels, cells) else "upright"
    )


def with_labels_first(rows: list[GridRow]) -> list[GridRow] | None:
    """Returns the rows with their last column first, if that has the labels of a table on its side."""
    if len(rows) > MOST_COLUMNS:
        return None
    table = from_headings(rows)
    *others, last = used_columns(table)
    if not others or _could_be_names([row.at(others)[0] for row in table[1:]]):
        return None
    moved = [row._replace(cells=[*row.at([last]), *row.at(others)]) for row in table]
    return None if stance(moved) == "upright" else moved


def _could_be_names(cells: Sequence[str]) -> bool:
    """Says whether the cells are different words, and not years, months or the like."""
    words = {
        cell for cell in cells if looks(cell) == "text" and not (_TIME.fullmatch(cell) or DATE.match(cell))
    }
    return len(words) > 0.7 * len(cells)


def _names_a_fact(cell: str) -> bool:
    words = words_in(cell)
    if _UNIT_OR_QUESTION.search(cell) or (
        len(words) > 1 and words[0] in ("has", "can", "is", "lays", "lives")
    ):
        return True
    return len(words) <= 4 and not FACTS.isdisjoint(words)


def _has_things_on_top(corner: str, headings: Sequence[str], labels: Sequence[str], cells: Lines) -> bool:
    """Says whether the headings, more than the first column, are what one would put on cards."""
    if not corner and not any(looks(cell) == "number" for row in cells for cell in row):
        return True
    if corner and folded(corner) not in NAME_TITLES:
        return False
    things = sum(map(bool, pictures_for(headings)))
    return 2 * things > len(headings) and 3 * sum(map(bool, pictures_for(labels))) <= len(labels)


def _strays(lines: Iterable[Iterable[object]]) -> int:
    """Counts the cells that are not of the commonest kind in their row or column."""
    counts = (Counter(filter(None, line)) for line in lines)
    return sum(count.total() - max(count.values(), default=0) for count in counts)


def has_a_kind_in_each_row(rows: list[GridRow]) -> bool:
    """Says whether each row so plainly keeps to one kind of cell that the columns can't be read."""
    kinds = [[*map(looks, row.cells[1:])] for row in rows[:SAMPLE]]
    width = len(kinds[0])
    in_columns = _strays(zip(*kinds, strict=True))
    return width > 2 and in_columns >= max(3, 0.7 * width) and 3 * _strays(kinds) <= in_columns


def _kind(cell: str) -> str | None:
    """Returns a cell's kind, or for a number with a unit, that unit."""
    found = amount(cell)
    return found.unit if found and found.unit else looks(cell)


def _kinds_differ(lines: Lines, across: Lines) -> bool:
    """Says whether each of the lines keeps to one kind of cell, while those that run across them don't."""
    mixed = _strays(map(_kind, line) for line in across)
    return mixed >= len(across) and 4 * _strays(map(_kind, line) for line in lines) <= mixed


def _values_differ(lines: Lines, across: Lines) -> bool:
    """Says whether the words repeat along the lines and not across them, or the numbers keep to one size."""
    if _repeats(lines) >= max(2, len(lines) * len(across) / 5) and 4 * _repeats(across) <= _repeats(lines):
        return True
    along, athwart = _spread(lines), _spread(across)
    return athwart > 0.2 and athwart > 1.5 * along


def _repeats(lines: Lines) -> int:
    words = ([folded(cell) for cell in line if looks(cell) == "text"] for line in lines)
    return sum(len(line) - len(set(line)) for line in words)


def _spread(lines: Lines) -> float:
    """Returns how much the numbers of one line differ in their count of digits, on average."""
    spreads = []
    for line in lines:
        worths = [found.with_a_point or found.with_a_comma or 0 for found in map(amount, line) if found]
        if len(worths) > 1:
            spreads.append(pvariance([math.log10(abs(int(worth)) + 1) for worth in worths]))
    return fmean(spreads) if spreads else 0
