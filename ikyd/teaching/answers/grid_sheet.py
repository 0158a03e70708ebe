"""A sheet is all that a student has put on a logic grid, with what Undo needs to take it off again."""

from collections.abc import Mapping

import msgspec

from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing

# By each box, its new mark. True is a tick, False is a cross, and None empties it.
MarkChange = Mapping[Pairing, bool | None]
_MOST_UNDONE = 200


def box_key(box: Pairing) -> str:
    """Returns the value that a tap on a box sends."""
    return f"{box.one}.{box.other}"


class StoredSheet(msgspec.Struct, omit_defaults=True):
    """This is a sheet as a draft stores it, with each box under its key."""

    own: dict[str, bool] = {}
    undos: list[dict[str, bool | None]] = []
    used_clues: list[int] = []
    crosses_lines: bool = True


class GridSheet:
    def __init__(self, grid: LogicGrid) -> None:
        self.grid = grid
        self.boxes = {box_key(box): box for box in grid.boxes}
        # The student's own marks, in the order that they were made.
        self.own: dict[Pairing, bool] = {}
        # The changes that would take back each of the student's, with the latest last.
        self.undos: list[MarkChange] = []
        # The numbers of the clues that they have ticked off.
        self.used_clues: set[int] = set()
        # Whether a tick brings crosses for the rest of its row and column.
        self.crosses_lines = True

    @property
    def marks(self) -> dict[Pairing, bool]:
        """Returns the student's own marks, and any crosses that their ticks bring."""
        crosses = {}
        for box, is_ticked in self.own.items():
            if is_ticked and self.crosses_lines:
                for item, partner in (box, box[::-1]):
                    for rival in self.grid.category_of(partner).items:
                        crosses[pairing(item, rival.id)] = False
        return crosses | self.own

    @property
    def partners(self) -> list[list[int | None]]:
        """Returns each row's item in each category, by its id, wherever the ticks lead to just one."""
        ticks = [{*box} for box, is_ticked in self.own.items() if is_ticked]
        rows = []
        for head in self.grid.categories[0].items:
            reached = {head.id}
            for _category in self.grid.categories[1:]:
                reached = reached.union(*(tick for tick in ticks if tick & reached))
            row: list[int | None] = [head.id]
            for category in self.grid.categories[1:]:
                ids = [item.id for item in category.items if item.id in reached]
                row.append(ids[0] if len(ids) == 1 else None)
            rows.append(row)
        return rows

    def change(self, marks: MarkChange, *, joins_the_last: bool = False) -> None:
        """Makes some marks, which one Undo takes back. They may count as part of the last change."""
        undo = {box: self.own.get(box) for box, mark in marks.items() if self.own.get(box) != mark}
        if undo and not joins_the_last:
            self.undos = [*self.undos, undo][-_MOST_UNDONE:]
        self._put(marks)

    def undo(self) -> list[Pairing]:
        """Takes back the latest change, if there is one, and returns its boxes."""
        marks = self.undos.pop() if self.undos else {}
        self._put(marks)
        return [*marks]

    def _put(self, marks: MarkChange) -> None:
        for box, mark in marks.items():
            self.own.pop(box, None)
            if mark is not None:
                self.own[box] = mark

    def stored(self) -> StoredSheet:
        return StoredSheet(
            {box_key(box): mark for box, mark in self.own.items()},
            [{box_key(box): mark for box, mark in undo.items()} for undo in self.undos],
            sorted(self.used_clues),
            self.crosses_lines,
        )

    def take_up(self, stored: StoredSheet) -> None:
        """Becomes the stored sheet, without any box that this grid lacks."""
        boxes = self.boxes
        self.own = {boxes[key]: mark for key, mark in stored.own.items() if key in boxes}
        self.undos = [{boxes[key]: undo[key] for key in undo if key in boxes} for undo in stored.undos]
        self.used_clues = {*stored.used_clues}
        self.crosses_lines = stored.crosses_lines
