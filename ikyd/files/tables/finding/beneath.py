"""This module finds the sums, legends and other tables that stand beneath a table, or above it."""

from itertools import pairwise

from ikyd.files.tables.cells import amount, looks
from ikyd.files.tables.grids import GridRow
from ikyd.files.tables.headers import SAMPLE, after_gaps, from_header, is_a_note, is_a_total, usual
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.title_words import MAYBE_SUMS, SUMS, heads_an_aside, is_a_label

# A table's first cards, up to this many, show what its columns hold.
_FIRST_CARDS = 10
# No longer table is added up to see whether its last row is a sum.
_MOST_ADDED = 1000
_MOST_SUMS = 12


def without_other_tables(rows: list[GridRow], reading: ReadOptions, *, is_bold: bool) -> list[GridRow]:
    """Returns the rows of the first table that is not much smaller than another on the same sheet.

    With `is_bold`, it also takes for a new table whatever only may be one.
    """
    table, has_header = from_header(rows, reading)
    starts = _starts(table, is_bold=is_bold)
    if not starts:
        return rows
    stacks = [table[start:end] for start, end in pairwise([0, *starts, len(table)])]
    sizes = [_size(stack) for stack in stacks]
    if not has_header:
        sizes[0] //= 2
    at = 0 if reading.header else next(at for at, size in enumerate(sizes) if 2 * size >= max(sizes))
    return stacks[at] if at else rows[: len(rows) - len(table) + starts[0]]


def _size(stack: list[GridRow]) -> int:
    """Returns how many cells a table has. A legend or a pivot table has none that could be cards."""
    return 0 if heads_an_aside(stack[0].first) else sum(row.filled for row in stack)


def _starts(table: list[GridRow], *, is_bold: bool) -> list[int]:
    """Returns the index of each row at which something other than this table begins."""
    gaps = {at for at in after_gaps(table) if at > 2}
    if 2 * len(gaps) > len(table):  # The table is double-spaced.
        gaps = set()
    cards = table[1 : min([_FIRST_CARDS, *gaps])]
    width = max(row.filled for row in table[: len(cards) + 1])
    if len(cards) < 2 or width < 2:
        return []
    places = range(max(len(row.cells) for row in cards))
    columns = zip(*(row.at(places) for row in cards), strict=True)
    typed = [at for at, cells in enumerate(columns) if usual(map(looks, cells)) in ("number", "yes/no")]

    def titles_in(row: GridRow) -> int:
        """Returns how many new titles a row has over the typed columns, or 0 if any has a card's value."""
        titles = set()
        for place in typed:
            cell = row.at([place])[0]
            if kind := looks(cell):
                if kind != "text" or cell in table[0].cells:
                    return 0
                titles.add(cell)
        return len(titles)

    starts: list[int] = []
    for at in sorted({*gaps, *range(3, min(len(table), SAMPLE))}):
        row = table[at]
        rest = len(table) - at - 1
        if not rest:
            break
        if heads_an_aside(row.first) and row.filled < width and rest <= at:
            is_a_start = at in gaps or row.filled == 1 or bool(titles_in(row))
        elif at in gaps:
            heading = table[at + 1] if row.filled == 1 else row
            is_narrow = is_bold and all(2 <= later.filled <= width / 2 for later in table[at:][:SAMPLE])
            is_a_start = is_narrow or bool(titles_in(heading)) or _is_a_new_header(heading, table[0], typed)
        elif starts and at == starts[-1] + 1:
            is_a_start = False
        else:
            is_a_start = titles_in(row) > 0 if row.filled > width else is_bold and titles_in(row) > 1
        if is_a_start:
            starts.append(at)
    return starts


def _is_a_new_header(row: GridRow, header: GridRow, typed: list[int]) -> bool:
    """Says whether a row begins as the header does, with other titles, in a table that has only words."""
    return not typed and row.filled > 1 and row.first == header.first and row.cells != header.cells


def without_last_sums(rows: list[GridRow], reading: ReadOptions) -> list[GridRow]:
    """Returns the rows without the sums and averages at their end, nor any notes among those.

    A plain total or two are left for the reader of the table's rows, which finds those anywhere.
    """
    table, has_header = from_header(rows, reading)
    cards = table[1:] if has_header else table
    end = len(cards)
    while end > max(2, len(cards) - _MOST_SUMS) and (
        is_a_note(cards[end - 1]) or _may_sum_up(cards, end - 1)
    ):
        end -= 1
    sums = [at for at in range(end, len(cards)) if not is_a_note(cards[at])]
    # Max may be the last child on a list, so a gap or a surer label must come first, or others must follow.
    if sums and _is_only_maybe(cards[sums[0]]) and not cards[sums[0]].is_apart_from(cards[sums[0] - 1]):
        is_with_its_like = any(_is_only_maybe(cards[at]) for at in sums[1:])
        if not is_with_its_like:
            del sums[0]
    if all(is_a_total(cards[at]) for at in sums) and len(sums) <= 3:
        return rows
    return rows[: len(rows) - len(cards) + sums[0]]


def _is_only_maybe(row: GridRow) -> bool:
    return is_a_label(row.first, MAYBE_SUMS) and not is_a_label(row.first, SUMS)


def _may_sum_up(cards: list[GridRow], at: int) -> bool:
    """Says whether a row has numbers, and is either labeled as sums are or adds up the rows above it."""
    row = cards[at]
    numbers = [place for place, cell in enumerate(row.cells) if looks(cell) == "number"]
    if not numbers:
        return False
    has_gaps = row.filled < min(card.filled for card in cards[:2])
    label = row.first.casefold().strip(".: ")
    # "Mean Machine" and "Count Dracula" are cards if they have all that other cards have.
    if label in SUMS | MAYBE_SUMS or is_a_total(row) or (has_gaps and is_a_label(label, SUMS | MAYBE_SUMS)):
        return True
    if not 3 <= at <= _MOST_ADDED or not (has_gaps or len(numbers) > 2):
        return False
    is_unnamed = has_gaps and row.filled == len(numbers)
    above = [card for card in cards[:at] if not is_unnamed or looks(card.first) != "number"] or cards[:at]
    return all(_adds_up(row.cells[place], place, above, may_be_a_mean=is_unnamed) for place in numbers)


def _worth(cell: str) -> float | None:
    found = amount(cell)
    return float(found.with_a_point or found.with_a_comma or 0) if found else None


def _adds_up(cell: str, place: int, above: list[GridRow], *, may_be_a_mean: bool) -> bool:
    """Says whether a cell is the sum of the numbers above it, or perhaps their mean as it may be rounded."""
    worths = [worth for row in above if (worth := _worth(row.at([place])[0])) is not None]
    if sum(map(bool, worths)) < 3:
        return False
    worth = _worth(cell) or 0
    mean = sum(worths) / len(worths)
    is_the_mean = may_be_a_mean and abs(worth - mean) <= 0.02 * abs(mean)
    return is_the_mean or abs(worth - sum(worths)) <= 1e-9 * abs(worth)
