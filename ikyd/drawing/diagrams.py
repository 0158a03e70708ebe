"""Lays out the diagram of rules from general to specific."""

import textwrap
from typing import NamedTuple

from ikyd.drawing.pictures import svg_address
from ikyd.drawing.templating import render
from ikyd.inference.induction.generality import Diagram

_WIDTH, _GAP, _LINE, _BETWEEN_ROWS, _MARGIN = 170, 14, 17, 46, 30


class DiagramBox(NamedTuple):
    x: float
    y: float
    height: float
    lines: list[str]


def diagram_image(diagram: Diagram) -> tuple[str, float]:
    """Its address, and its width."""
    width = max(2, *map(len, diagram.rows)) * (_WIDTH + _GAP)
    boxes, y = {}, _MARGIN
    for row in diagram.rows:
        texts = [
            textwrap.wrap(diagram.rules[at].title or diagram.rules[at].text, 21, max_lines=6) for at in row
        ]
        height = _LINE * max(map(len, texts)) + 14
        for place, (at, lines) in enumerate(zip(row, texts, strict=True)):
            boxes[at] = DiagramBox(
                width / 2 + (place - (len(row) - 1) / 2) * (_WIDTH + _GAP), y, height, lines
            )
        y += height + _BETWEEN_ROWS
    names = {"width": width, "height": y - _BETWEEN_ROWS + _MARGIN, "box_width": _WIDTH, "line": _LINE}
    return svg_address(render("diagram.svg.j2", boxes=boxes, links=diagram.links, **names)), width
