"""This module lays out a diagram of all, some and none. One picture serves a screen, a notebook and paper."""

import cmath
import math
import textwrap
import unicodedata
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.drawing.pictures import svg_address
from ikyd.drawing.templating import render
from ikyd.inference.deduction.logic.term_diagrams import RingMark, TermDiagram
from ikyd.rules.logic.terms import Term

# A point is a complex number, measured from the middle of the rings. At one pixel to a unit, which a phone
# has room for, each region holds a circle of 44 pixels.
_WIDTH = 320
_RADIUS = 86
_CENTERS = {1: (0j,), 2: (-43 + 0j, 43 + 0j), 3: (-43 - 24.83j, 43 - 24.83j, 49.66j)}
_LINE_HEIGHT = 18
_PITCH = 25
# At this width, the picture's smallest print is 10 points.
_MILLIMETERS = 82


class RingGlyph(NamedTuple):
    """A glyph is a "mark", an "assumed" one, a "thing", a name's "letter", or a shading's "number"."""

    sort: str
    text: str = ""
    is_clashing: bool = False


class RingLabel(NamedTuple):
    at: complex
    text: str


@cache
def _lines(count: int) -> dict[int, tuple[complex, float]]:
    """Returns the center of its ring and the angle of its middle, for the line between each two regions."""
    centers = _CENTERS[count]
    lines: dict[int, tuple[complex, float]] = {}
    for ring, center in enumerate(centers):
        # A lone ring's line has no middle, so each sum begins with a nudge to the right.
        sums: dict[int, complex] = defaultdict(lambda: 0.001 + 0j)
        for degrees in range(1, 360, 2):
            way = cmath.rect(1, math.radians(degrees))
            inside, outside = (_place_at(center + way * (_RADIUS + step), count) for step in (-0.01, 0.01))
            if inside ^ outside == 1 << (count - 1 - ring):
                sums[1 << inside | 1 << outside] += way
        lines |= {regions: (center, cmath.phase(way)) for regions, way in sums.items()}
    return lines


def _place_at(point: complex, count: int) -> int:
    """Returns the place of the kind whose region holds a point."""
    place = 0
    for center in _CENTERS[count]:
        place = 2 * place + (abs(point - center) > _RADIUS)
    return place


def _wrapped(text: str, letters: int, most_lines: int = 4) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    if any(unicodedata.east_asian_width(letter) == "W" for letter in printable):
        letters = letters * 3 // 5
    return textwrap.wrap(printable, letters, max_lines=most_lines, placeholder="…")


def _title(term: Term) -> str:
    return f"{term.letter}: {term.name}" if term.letter not in ("", term.name) else term.name


class RingPicture:
    """It knows where everything in a diagram goes, and so where a screen is to put its buttons."""

    radius = _RADIUS
    width = _WIDTH

    def __init__(self, diagram: TermDiagram, names: tuple[str, ...] = ()) -> None:
        """Lays the diagram out. Its legend has `names` from the start, so that placing one moves nothing."""
        self.diagram = diagram
        self._count = len(diagram.terms)
        self.centers = _CENTERS[self._count]
        self.labels: list[RingLabel] = []
        self.top, self.foot = self._add_labels()
        self.letters: dict[str, str] = {}
        for name in dict.fromkeys([*names, *(mark.who for mark in diagram.marks if mark.who)]):
            self.letters[name] = self._letter_for(name)
        self.legend = [(letter, "".join(_wrapped(name, 30, 1))) for name, letter in self.letters.items()]
        self.height = self.foot - self.top + _PITCH * len(self.legend) + (4 if self.legend else 0)
        self.glyphs: list[tuple[complex, RingGlyph]] = []
        # Each of these joins the glyphs of one mark, in regions that no single line divides.
        self.joins: list[list[complex]] = []
        self._add_glyphs()

    def _add_labels(self) -> tuple[int, int]:
        """Puts each term beside its ring, and returns the top and the foot of the frame around them."""
        titles = [*map(_title, self.diagram.terms)]
        above = round(self.centers[0].imag) - _RADIUS - 8
        below = round(self.centers[-1].imag) + _RADIUS + 12
        top = above
        for title, x in zip(titles, (0,) if self._count == 1 else (-78, 78), strict=False):
            lines = _wrapped(title, 15 if x else 30)
            for up, line in enumerate(reversed(lines)):
                self.labels.append(RingLabel(complex(x, above - up * _LINE_HEIGHT), line))
            top = min(top, above - len(lines) * _LINE_HEIGHT)
        for line in _wrapped(titles[2], 21) if self._count == 3 else ():
            self.labels.append(RingLabel(complex(0, below + 12), line))
            below += _LINE_HEIGHT
        return top - 2, below + 4

    def _letter_for(self, name: str) -> str:
        """Returns the small letter that stands for a name: its first that is free, or else a number."""
        own = [letter.lower() for letter in name.split()[-1] if letter.isalpha() and letter not in "xX"]
        return next((one for one in own if one not in self.letters.values()), str(len(self.letters) + 1))

    def middle(self, place: int) -> complex:
        """Returns the roomiest point of a region."""
        sides = self.diagram.kinds[place].sides
        around = [center for center, side in zip(self.centers, sides, strict=True) if side.is_in]
        if not around:
            return complex(28 - _WIDTH / 2, self.foot - 28)
        if len(around) == self._count:
            return 0j
        distance = 63 if len(around) == 2 else 92
        return cmath.rect(distance, cmath.phase(sum(around)))

    def on_line(self, regions: int, along: float = 0) -> complex:
        """Returns the middle of the line between two regions, or the point so far along from it."""
        center, angle = _lines(self._count)[regions]
        return center + cmath.rect(_RADIUS, angle + along / _RADIUS)

    @property
    def lines(self) -> list[int]:
        """Returns each pair of regions that a line divides, in reading order."""
        return sorted(_lines(self._count), key=lambda pair: _reading_order(self.on_line(pair)))

    @property
    def places(self) -> list[int]:
        return sorted(range(2**self._count), key=lambda place: _reading_order(self.middle(place)))

    def _glyph_for(self, mark: RingMark) -> RingGlyph:
        is_clashing = not mark.regions & self.diagram.unshaded
        if mark.who:
            return RingGlyph("letter", self.letters[mark.who], is_clashing)
        return RingGlyph(mark.sort, str(mark.numbers[0]) if mark.numbers else "", is_clashing)

    def _add_glyphs(self) -> None:
        # A spot is one region or one line. Each glyph there comes with the place of its mark, if it has one.
        spots: dict[int, list[tuple[int | None, RingGlyph]]] = defaultdict(list)
        for place, number in self.diagram.shading.items():
            if number:
                spots[1 << place].append((None, RingGlyph("number", str(number))))
        for at, mark in enumerate(self.diagram.marks):
            is_on_a_line = mark.regions in _lines(self._count)
            for spot in [mark.regions] if is_on_a_line else [1 << place for place in members(mark.regions)]:
                spots[spot].append((at, self._glyph_for(mark)))
        points: dict[int | None, list[complex]] = defaultdict(list)
        for spot, glyphs in spots.items():
            for point, (owner, glyph) in zip(self._spread(spot, len(glyphs)), glyphs, strict=True):
                self.glyphs.append((point, glyph))
                points[owner].append(point)
        self.joins = [_strung(some) for owner, some in points.items() if owner is not None and len(some) > 1]

    def _spread(self, spot: int, count: int) -> list[complex]:
        """Returns a point for each glyph at a spot. However many there are, they stay on it."""
        if spot.bit_count() == 2:
            pitch = min(_PITCH, 60 / count)
            return [self.on_line(spot, pitch * (at - (count - 1) / 2)) for at in range(count)]
        reach = 0 if count == 1 else min(11 + count, 18)
        middle = self.middle(spot.bit_length() - 1)
        return [middle - cmath.rect(reach, math.tau * at / count) for at in range(count)]

    def position(self, point: complex) -> str:
        """Returns the style that centers something on a point of the picture, at any size."""
        return f"left: {point.real / _WIDTH + 0.5:.1%}; top: {(point.imag - self.top) / self.height:.1%}"

    @property
    def svg(self) -> str:
        return str(render("rings.svg.j2", picture=self, diagram=self.diagram, members=members)).strip()

    @property
    def image(self) -> str:
        return svg_address(self.svg)

    def on_paper(self) -> dict[str, object]:
        return {"svg": self.svg, "width": _MILLIMETERS}


def _reading_order(point: complex) -> tuple[int, float]:
    return round(point.imag / 10), point.real


def _strung(points: list[complex]) -> list[complex]:
    """Returns some points in an order that makes a short string, beginning with the outermost."""
    left = sorted(points, key=abs)
    string = [left.pop()]
    while left:
        string.append(min(left, key=lambda point: abs(point - string[-1])))
        left.remove(string[-1])
    return string
