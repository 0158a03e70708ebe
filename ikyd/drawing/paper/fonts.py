"""Finds a font for every letter that is to be printed, or else says where the letter is."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted


class Font(NamedTuple):
    path: Path
    family: str
    letters: frozenset[int]


@cache
def _read(path: Path) -> Font:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return Font(path, font["name"].getBestFamilyName(), frozenset(font.getBestCmap() or ()))
    except Exception:  # fontTools raises whatever a damaged file leads it into.
        cause = _("{path}: it is not a font that can be read. Give a .ttf or .otf file.")
        raise IkydError(cause.format(path=path)) from None


def _own() -> list[Font]:
    """DejaVu Sans comes with Matplotlib, and has Latin, Greek and Cyrillic."""
    spec = find_spec("matplotlib")
    assert spec
    assert spec.origin
    folder = Path(spec.origin).parent / "mpl-data/fonts/ttf"
    return [_read(folder / f"DejaVuSans{style}.ttf") for style in ("", "-Bold", "-Oblique", "-BoldOblique")]


def _of_the_machine() -> Iterator[Font]:
    from matplotlib.font_manager import findSystemFonts

    for path in sorted(
        findSystemFonts(), key=lambda path: ("sans" not in path.lower(), "regular" not in path.lower(), path)
    ):
        with suppress(IkydError):
            # This one draws an empty box for every letter.
            if "lastresort" not in path.lower().replace(" ", ""):
                yield _read(Path(path))


def fonts_for(texts: Iterable[tuple[str, str]], given: Sequence[Path]) -> list[Font]:
    """`texts` are pairs of a place and the text that is printed there."""
    own, extra = _own(), [*map(_read, given)]
    places: dict[str, str] = {}
    for place, text in texts:
        places |= dict.fromkeys(set(text) - places.keys(), place)
    have = (own[0].letters & own[1].letters).union(*(font.letters for font in extra))
    missing = {
        ord(letter)
        for letter in places
        if unicodedata.category(letter) not in ("Cc", "Cf", "Zs") and letter != "\ufe0f"
    } - have
    for font in _of_the_machine() if missing else ():
        if missing & font.letters:
            extra.append(font)
            if not (missing := missing - font.letters):
                break
    if missing:
        letter = next(letter for letter in places if ord(letter) in missing)
        cause = _(
            "No font on this machine has the letter {letter} ({name}), which is in {place}. Install one, or"
            " give one with --font."
        )
        name = unicodedata.name(letter, f"U+{ord(letter):04X}")
        raise IkydError(cause.format(letter=quoted(letter), name=name, place=places[letter]))
    return [*own, *extra]
