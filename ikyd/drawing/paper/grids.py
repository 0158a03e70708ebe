"""This module gives a sheet the data for a logic grid's blank staircase."""

from ikyd.common.translation import _
from ikyd.drawing.paper.document import Document, SheetData
from ikyd.drawing.staircase import Staircase, picture_of
from ikyd.rules.grids.grid import Category, LogicGrid


def staircase_block(document: Document, grid: LogicGrid) -> SheetData:
    stair = Staircase(grid)

    def labels(category: Category) -> SheetData:
        items = [
            {"name": item.name, "image": document.picture(picture_of(item)) if picture_of(item) else None}
            for item in category.items
        ]
        return {"title": stair.title(category), "items": items}

    return {
        "kind": "staircase",
        "title": _("Keep track here."),
        "size": grid.size,
        "across": [*map(labels, stair.across)],
        "down": [*map(labels, stair.down)],
    }
