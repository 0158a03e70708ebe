"""A world is one whole way to fill a logic grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

from ikyd.common.display import Displayable
from ikyd.rules.grids.grid import GridItem, LogicGrid, Pairing


@dataclass(frozen=True, repr=False)
class World(Displayable):
    grid: LogicGrid
    # By each item's id, its row: the place of the item of the first category that it goes with.
    row_of: tuple[int, ...]

    @classmethod
    def of_rows(cls, grid: LogicGrid, rows: Iterable[Sequence[int]]) -> Self:
        """Returns the world with these rows, each of which has the ids of some items that go together."""
        row_of = {item: min(row) for row in rows for item in row}
        return cls(grid, tuple(row_of[item.id] for item in grid.items))

    @property
    def rows(self) -> list[list[GridItem]]:
        """Returns each row's items, in the order of their categories."""
        rows: list[list[GridItem]] = [[] for _row in range(self.grid.size)]
        for item, row in zip(self.grid.items, self.row_of, strict=True):
            rows[row].append(item)
        return rows

    @property
    def ticks(self) -> list[Pairing]:
        return [Pairing(one.id, other.id) for row in self.rows for one, other in combinations(row, 2)]

    @property
    def name(self) -> str:
        """Returns its rows as text, which is the same in every language."""
        return "; ".join(f"{head.name}: {', '.join(item.name for item in rest)}" for head, *rest in self.rows)

    def has(self, box: Pairing) -> bool:
        return self.row_of[box.one] == self.row_of[box.other]

    def partner(self, item: int, category: int) -> GridItem:
        """Returns the item of a category that goes with the item that has this id."""
        row = self.row_of[item]
        return next(one for one in self.grid.categories[category].items if self.row_of[one.id] == row)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<World: {self.name}>"
