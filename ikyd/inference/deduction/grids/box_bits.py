"""This module holds all of a grid's open boxes in one int, so that a few sums can reason about them all.

Such an int is called `boxes`. It has a band of bits for each item, and a band has a *line* for each
category: a bit for each item that this one may still go with, and then a spare bit to catch a carry. So a
box has two bits, one in the band of each of its items. An item goes with itself.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from ikyd.common.bitsets import members


class BoxBits:
    """This knows where each box is, in any grid of one shape."""

    def __init__(self, categories: int, size: int) -> None:
        self.size = size
        self._categories = [range(at * size, (at + 1) * size) for at in range(categories)]
        self.items = range(categories * size)
        self._band = categories * (size + 1)
        # Where each item's bit is within a band.
        self._offsets = [item + item // size for item in self.items]
        self._band_starts = sum(1 << item * self._band for item in self.items)
        self._line_starts = self._band_starts * sum(1 << at * (size + 1) for at in range(categories))
        self._spares = self._line_starts << size
        self.everything = self._spares - self._line_starts
        self.line = cache(self._line)
        self.ticking = cache(self._ticking)
        self.untouched = self.everything
        for item in self.items:
            self.untouched &= self.ticking(item, item)

    def box(self, one: int, other: int) -> int:
        """Returns the bits of the box in which two items meet."""
        return 1 << one * self._band + self._offsets[other] | 1 << other * self._band + self._offsets[one]

    def _line(self, item: int, category: int) -> int:
        """Returns the boxes in which an item meets a category."""
        return sum(self.box(item, other) for other in self._categories[category])

    def _ticking(self, one: int, other: int) -> int:
        """Returns all the boxes but those that a tick crosses, in its row and its column."""
        crossed = self.line(one, other // self.size) | self.line(other, one // self.size)
        return self.everything ^ crossed | self.box(one, other)

    def last(self, boxes: int) -> tuple[int, int]:
        """Returns the two items of the last of these boxes."""
        one, offset = divmod(boxes.bit_length() - 1, self._band)
        return one, offset - offset // (self.size + 1)

    def partners(self, boxes: int, item: int, category: int) -> int:
        """Returns the bitset of the places, in a category, of whatever an item may go with."""
        return boxes >> item * self._band + category * (self.size + 1) & (1 << self.size) - 1

    def has_an_empty_line(self, boxes: int) -> bool:
        return boxes + self.everything & self._spares != self._spares

    def ticks(self, boxes: int) -> int:
        """Returns the boxes that are alone in a line."""
        return boxes ^ boxes & self._lines_with(self._one_fewer(boxes))

    def tightest(self, boxes: int, among: int) -> int:
        """Returns those of some boxes that are in the shortest lines."""
        longer = boxes
        while True:
            longer = self._one_fewer(longer)
            if tightest := among ^ among & self._lines_with(longer):
                return tightest

    def _one_fewer(self, boxes: int) -> int:
        """Returns the boxes without the first of each line."""
        return boxes & (boxes | self._spares) - self._line_starts

    def _lines_with(self, boxes: int) -> int:
        """Returns the whole of each line that has any of these boxes."""
        carries = boxes + self.everything & self._spares
        return carries - (carries >> self.size)

    def linked(self, boxes: int) -> int:
        """Returns the boxes whose two items have some partner in common, in every category."""
        for category in self._categories:
            boxes &= self.sharing(boxes, category)
        return boxes

    def sharing(self, boxes: int, items: Iterable[int]) -> int:
        """Returns the boxes whose two items may both go with the same one of these items."""
        band, starts, offsets = self._band, self._band_starts, self._offsets
        one_band = (1 << band) - 1
        shared = 0
        for item in items:
            # The product copies this item's band to each item that it may go with.
            shared |= (boxes >> offsets[item] & starts) * (boxes >> item * band & one_band)
        return shared

    def is_crowded(self, boxes: int) -> bool:
        """Says whether some items of a category have fewer partners among them than they need."""
        return not all(
            _can_match([self.partners(boxes, item, other) for item in self._categories[one]])
            for one, other in combinations(range(len(self._categories)), 2)
        )


def _can_match(choices: list[int]) -> bool:
    """Says whether each chooser can have a different member of its bitset, by moving earlier ones along."""
    owners: dict[int, int] = {}
    taken = tried = 0

    def seat(chooser: int) -> bool:
        nonlocal taken, tried
        if free := choices[chooser] & ~taken:
            place = free.bit_length() - 1
            taken |= 1 << place
            owners[place] = chooser
            return True
        untried = choices[chooser] & ~tried
        tried |= untried
        for place in members(untried):
            if seat(owners[place]):
                owners[place] = chooser
                return True
        return False

    for chooser in range(len(choices)):
        tried = 0
        if not seat(chooser):
            return False
    return True


@lru_cache(maxsize=8)
def box_bits(categories: int, size: int) -> BoxBits:
    return BoxBits(categories, size)
