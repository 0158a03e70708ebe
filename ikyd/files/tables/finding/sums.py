"""This module checks whether a row that calls itself a total or an average really is one."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ikyd.files.tables.cells import amount
from ikyd.files.tables.grids import GridRow
from ikyd.files.tables.headers import is_a_total
from ikyd.files.tables.meaning.quantities import quantity_in, with_short_scales
from ikyd.files.tables.title_words import SUMS, words_in
from ikyd.rules.cards import Number

# No longer table is added up.
_MOST_ROWS = 2000


def checks_out(row: GridRow, cards: Sequence[GridRow]) -> bool:
    """Says whether a row is plainly labeled as sums are, and each number is its column's sum or mean."""
    if len(cards) > _MOST_ROWS or not (is_a_total(row) or " ".join(words_in(row.first)) in SUMS):
        return False
    places = [at for at, cell in enumerate(row.cells) if quantity_in(cell)]
    above = [card for card in cards if card.line < row.line]
    return bool(places) and all(
        _sums_up(row.cells[at], [card.at([at])[0] for card in above]) for at in places
    )


def _sums_up(cell: str, column: list[str]) -> bool:
    """Says whether a cell is the sum or the mean of a column, perhaps rounded, by either decimal sign."""
    found = with_short_scales("", {text: one for text in (cell, *column) if (one := quantity_in(text))})
    for has_commas in (False, True):
        worths: dict[str, Number] = {}
        for text, one in found.items():
            if number := amount(one.digits):
                worth = number.with_a_comma if has_commas else number.with_a_point
                if worth is not None:
                    worths[text] = worth * one.scale
        parts = [worths[text] for text in column if text in worths]
        if cell not in worths or len(parts) < 2:
            continue
        decimals = re.search(r",(\d+)$" if has_commas else r"\.(\d+)$", found[cell].digits)
        rounding = Fraction(found[cell].scale, 2 * 10 ** len(decimals[1] if decimals else ""))
        margin = max(rounding, abs(Fraction(worths[cell])) / 1000)
        if any(abs(worths[cell] - Fraction(sum(parts), count)) <= margin for count in (1, len(parts))):
            return True
    return False
