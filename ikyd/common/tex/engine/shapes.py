"""This module has ziamath draw MathML as outlines, so that no device needs a font for mathematics."""

from itertools import islice
from threading import Lock
from xml.etree.ElementTree import Element, tostring

from ziamath.config import config
from ziamath.drawable import HLine
from ziamath.nodes.mtable import Mtable
from ziamath.zmath import Math, loadedfonts

from ikyd.common.errors import IkydError
from ikyd.common.tex.engine.mathml import incomplete
from ikyd.common.translation import _, quoted

# The formula's font has small letters, which at this size are as tall as those of the text around it.
_SIZE = 116
_EM = 100
_MARGIN = 3
# A shape keeps only these attributes, all of which the library works out.
_GEOMETRY = ("d", "x", "y", "width", "height", "rx", "transform", "stroke-width")
# The library reads its font through one file position.
_drawing = Lock()

# Without this, each letter would have an id, which two formulas on one page would share.
config.svg2 = False
config.precision = 1


class _RuledTable(Mtable, tag="mtable"):
    """This takes the place of the library's table, which draws no lines."""

    def _setup(self, **kwargs: object) -> None:
        super()._setup(**kwargs)
        gap, thickness = self.size_px("0.2em"), self.size_px("0.05em")
        cells = iter([*zip(self.nodexy, self.nodes, strict=True)])
        for row in self.element:
            top = min(y - cell.bbox.ymax for (_x, y), cell in islice(cells, len(row))) - gap
            if row.get("ruled"):
                self.nodes.append(HLine(self.bbox.xmax, thickness))
                self.nodexy.append((0, top - thickness / 2))
                self.bbox = self.bbox._replace(ymax=max(self.bbox.ymax, thickness - top))


def drawn(math: Element) -> tuple[str, float, float, float]:
    """Returns a formula's SVG, and in ems its width, its height and its depth below the baseline."""
    with _drawing:
        for letter in "".join(math.itertext()):
            if not letter.isspace() and not loadedfonts["default"].glyphindex(letter):
                raise IkydError(_("Put {letter} outside the dollar signs.").format(letter=quoted(letter)))
        try:
            picture = Math(math, size=_SIZE, margin=_MARGIN).svgxml()
        except Exception:  # The library raises whatever a missing part leads it into.
            raise incomplete() from None
    _left, top, width, height = map(float, picture.attrib["viewBox"].split())
    svg = Element(
        "svg", xmlns=picture.attrib["xmlns"], viewBox=picture.attrib["viewBox"], fill="currentColor"
    )
    svg.extend(_plain(shape) for shape in picture.iter() if shape.tag in ("path", "rect"))
    if not len(svg) or min(width, height) <= 0:
        raise incomplete()
    sizes = [round(size / _EM, 3) for size in (width, height, top + height)]
    return tostring(svg, encoding="unicode"), sizes[0], sizes[1], sizes[2]


def _plain(shape: Element) -> Element:
    plain = Element(shape.tag, {name: shape.attrib[name] for name in _GEOMETRY if name in shape.attrib})
    if "stroke" in shape.attrib:
        plain.attrib |= {"stroke": "currentColor", "fill": "none"}
    return plain
