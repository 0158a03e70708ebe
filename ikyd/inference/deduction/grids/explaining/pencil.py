"""These are the ticks and crosses on a grid, held as a person sees them: a box is blank until it is marked.

A line is the boxes where one item meets another category. It is a row or a column of one block.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ikyd.common.bitsets import members
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing

# A box, with True for a tick and False for a cross.
BoxMark = tuple[Pairing, bool]
# An item, the bitset of some items that it meets, and the mark that goes in all those boxes.
Stroke = tuple[int, int, bool]


@lru_cache(maxsize=8192)
def ids_in(bits: int) -> tuple[int, ...]:
    return tuple(members(bits))


def strokes_of(marks: Iterable[BoxMark]) -> list[Stroke]:
    return [(box.one, 1 << box.other, holds) for box, holds in marks]


def marks_of(strokes: Iterable[Stroke]) -> list[BoxMark]:
    marks = ((pairing(item, other), holds) for item, bits, holds in strokes for other in ids_in(bits))
    return [*dict.fromkeys(marks)]


def covers(strokes: Iterable[Stroke], mark: BoxMark) -> bool:
    (one, other), holds = mark
    for item, bits, is_a_tick in strokes:
        if is_a_tick == holds and (
            (item == one and bits >> other & 1) or (item == other and bits >> one & 1)
        ):
            return True
    return False


class PencilMarks:
    """By each item's id, `ticks` and `blank` have the bitset of the items that it meets in such a box.

    They are never changed, so a step can keep the marks that it was found on.
    """

    __slots__ = ("blank", "categories", "size", "ticks")

    def __init__(self, size: int, categories: tuple[int, ...], ticks: list[int], blank: list[int]) -> None:
        self.size, self.categories, self.ticks, self.blank = size, categories, ticks, blank

    @classmethod
    def on(cls, grid: LogicGrid, marks: Iterable[BoxMark] = ()) -> PencilMarks:
        categories = tuple(category.bits for category in grid.categories)
        everything = sum(categories)
        blank = [everything & ~categories[item.category] for item in grid.items]
        return cls(grid.size, categories, [0] * len(blank), blank).after(strokes_of(marks))

    def after(self, strokes: Iterable[Stroke]) -> PencilMarks:
        """Returns the marks with these strokes added. A box that has a mark keeps it."""
        ticks, blank = self.ticks.copy(), self.blank.copy()
        for item, given, holds in strokes:
            bits, bit = given & blank[item], 1 << item
            blank[item] ^= bits
            for other in ids_in(bits):
                blank[other] ^= bit
                if holds:
                    ticks[item] |= 1 << other
                    ticks[other] |= bit
        return PencilMarks(self.size, self.categories, ticks, blank)

    def mark(self, box: Pairing) -> bool | None:
        if self.blank[box.one] >> box.other & 1:
            return None
        return bool(self.ticks[box.one] >> box.other & 1)

    def kin(self, item: int) -> int:
        """Returns the bitset of an item's own category."""
        return self.categories[item // self.size]

    def crosses(self, item: int, among: int) -> int:
        """Returns those of some items, from other categories, that have a cross with this one."""
        return among & ~(self.ticks[item] | self.blank[item])

    def choices(self, item: int, line: int) -> int:
        """Returns the item that is ticked in a line, or else those that are blank."""
        return self.ticks[item] & line or self.blank[item] & line

    def fewest_choices(self, box: Pairing) -> int:
        """Returns how many choices are left in a box's row or its column, whichever has fewer."""
        one, other = box
        return min(
            self.choices(one, self.kin(other)).bit_count(), self.choices(other, self.kin(one)).bit_count()
        )

    @property
    def is_full(self) -> bool:
        return not any(self.blank)
