"""A staircase lays out a logic grid with a block for each pair of categories, for a screen or for paper."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from ikyd.common.translation import _, capitalized
from ikyd.drawing.pictures import emoji_image
from ikyd.rules.grids.grid import Category, GridItem, LogicGrid, Pairing, pairing

# Names up to this wide, in em, can be written level above a small grid's boxes.
_WIDEST_LEVEL_NAME = 3.1
_MOST_LEVEL_COLUMNS = 6
# With a name wider than this, the labels would dwarf the boxes, so the blocks are always drawn apart.
_WIDEST_NAME = 15
# Two blocks that are each up to this wide, in em, fit side by side on a tablet.
_WIDEST_OF_A_PAIR = 22
# A title, a picture and the gap beside a name take this much room, in em.
_TITLE, _PICTURE, _GAP = 1.5, 1.5, 0.7


class StairBlock(NamedTuple):
    """A block has a box for each item of one category with each of another. Its place counts from 0."""

    down: Category
    across: Category
    row: int
    column: int

    @property
    def key(self) -> str:
        """Returns the places of its two categories, with the lower first."""
        return "{}.{}".format(*sorted([self.down.place, self.across.place]))

    @property
    def has_tiny_names(self) -> bool:
        """Says whether the names on top are no wider than a box, as small numbers are."""
        return all(
            len(item.name) <= 2 and _width(item.name) < 1.5 and not item.picture for item in self.across.items
        )

    def dots(self, boxes: Collection[Pairing]) -> str:
        """Returns an SVG path with a dot at each of these boxes that it has, for a thumbnail."""
        lines = enumerate(line for _item, line in self.lines)
        return "".join(f"M{x} {y}h0" for y, line in lines for x, box in enumerate(line) if box in boxes)

    @property
    def lines(self) -> list[tuple[GridItem, list[Pairing]]]:
        """Returns each item that heads a line of the block, with that line's boxes."""
        return [(one, [pairing(one.id, other.id) for other in self.across.items]) for one in self.down.items]


@dataclass(frozen=True)
class Staircase:
    """The first category heads the top row of blocks. The others run across, and then back up the side."""

    grid: LogicGrid

    @property
    def across(self) -> tuple[Category, ...]:
        return self.grid.categories[1:]

    @property
    def down(self) -> tuple[Category, ...]:
        first, _second, *others = self.grid.categories
        return (first, *reversed(others))

    @property
    def blocks(self) -> list[StairBlock]:
        return [
            StairBlock(down, across, row, column)
            for row, down in enumerate(self.down)
            for column, across in enumerate(self.across[: len(self.across) - row])
        ]

    @property
    def columns(self) -> int:
        """Returns how many boxes wide it is, which is also how many tall."""
        return len(self.across) * self.grid.size

    def name(self, category: Category) -> str:
        return capitalized(category.name.replace("_", " "))

    def title(self, category: Category) -> str:
        """Returns a category's name, with any unit that neither it nor its items show."""
        name, unit = self.name(category), self.grid.form.units.get(category.name, "")
        if _words_in(unit) <= _words_in(name):
            return name
        return _("{category} ({unit})").format(category=name, unit=unit)

    def widest_name(self, category: Category) -> str:
        return max((item.name for item in category.items), key=_width)

    @property
    def table_width(self) -> float:
        """Returns about how wide a table of a world is, in em."""
        widths = [max(_width(self.name(one)), _width(self.widest_name(one))) for one in self.grid.categories]
        return round(sum(width + 2 * _GAP for width in widths), 1)

    @property
    def side(self) -> float:
        """Returns about how wide the labels on the left are, in em."""
        return _room_for(self.down)

    @property
    def head(self) -> float:
        """Returns about how tall the labels on top are, in em."""
        if self.has_level_names:
            has_pictures = any(picture_of(item) for category in self.across for item in category.items)
            return 5.2 if has_pictures else 3.2
        return _room_for(self.across)

    @property
    def has_level_names(self) -> bool:
        """Says whether the names on top are short enough to be read without turning one's head."""
        widest = max(_width(item.name) for category in self.across for item in category.items)
        return self.columns <= _MOST_LEVEL_COLUMNS and widest <= _WIDEST_LEVEL_NAME

    @property
    def fits_in_pairs(self) -> bool:
        """Says whether a tablet has room for two blocks with boxes for a finger, each with its labels."""
        return 2.75 * self.grid.size + 0.8125 * self.side <= _WIDEST_OF_A_PAIR

    @property
    def has_long_names(self) -> bool:
        return any(_width(item.name) > _WIDEST_NAME for item in self.grid.items)


@lru_cache(maxsize=256)
def picture_of(item: GridItem) -> str:
    """Returns the data address of an item's picture, or "" if it has none that we can draw."""
    return (emoji_image(item.picture) or "") if item.picture else ""


def _room_for(categories: tuple[Category, ...]) -> float:
    items = [item for category in categories for item in category.items]
    widest = max(_width(item.name) + (_PICTURE if picture_of(item) else 0) for item in items)
    return round(_TITLE + widest + _GAP, 1)


def _words_in(text: str) -> set[str]:
    """Returns the words and signs of a heading or a unit, without case or plurals."""
    return {word.removesuffix("s") for word in re.findall(r"\w+|\S", text.casefold())}


def _width(name: str) -> float:
    """Returns about how wide a name is, in em. If it is wider still, the browser makes room for it."""
    width = 0.0
    for letter in name:
        if east_asian_width(letter) in "WF":
            width += 1
        elif letter.isupper() or letter in "mw":
            width += 0.8
        else:
            width += 0.6
    return width
