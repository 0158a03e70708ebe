"""This module lays out the diagram of rules from general to specific."""

import textwrap
from typing import NamedTuple

from ikyd.drawing.pictures import svg_address
from ikyd.drawing.templating import render
from ikyd.inference.induction.generality import Diagram

_BOX_WIDTH = 170
_BETWEEN_BOXES = 14
_BETWEEN_ROWS = 46
_LINE_HEIGHT = 17
_MARGIN = 30


class DiagramBox(NamedTuple):
    """A box holds the words of one rule. `x` is its middle, and `y` is its top."""

    x: float
    y: float
    height: float
    lines: list[str]


def diagram_image(diagram: Diagram) -> tuple[str, float]:
    """Returns the address of the diagram's image, and its width."""
    spacing = _BOX_WIDTH + _BETWEEN_BOXES
    width = max(2, *map(len, diagram.rows)) * spacing
    boxes = {}
    y = _MARGIN
    for row in diagram.rows:
        rules = [diagram.rules[at] for at in row]
        texts = [textwrap.wrap(rule.title or rule.text, 21, max_lines=6) for rule in rules]
        height = _LINE_HEIGHT * max(map(len, texts)) + 14
        middle = (len(row) - 1) / 2
        for place, (at, lines) in enumerate(zip(row, texts, strict=True)):
            boxes[at] = DiagramBox(width / 2 + (place - middle) * spacing, y, height, lines)
        y += height + _BETWEEN_ROWS
    sizes = {
        "width": width,
        "height": y - _BETWEEN_ROWS + _MARGIN,
        "box_width": _BOX_WIDTH,
        "line": _LINE_HEIGHT,
    }
    return svg_address(render("diagram.svg.j2", boxes=boxes, links=diagram.links, **sizes)), width
