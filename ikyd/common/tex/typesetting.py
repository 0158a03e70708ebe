"""This module typesets a piece of TeX once, or in a published page looks up how it was typeset."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct, json

from ikyd.common.errors import IkydError
from ikyd.common.tex.finding import is_display, pieces, source_of, swallowed_command

# Only a published page has this file, which it carries instead of the libraries and their font.
READY_MADE = Path(__file__).with_name("ready_made.json")


class Typeset(Struct, frozen=True):
    """This is a formula as a picture and as words. Its sizes are in ems of the text around it."""

    # It holds only shapes, in the color of the text.
    svg: str
    width: float
    height: float
    # How far it reaches below the baseline.
    depth: float
    words: str


def _on_one_line(tex: str) -> str:
    signs = "$$" if is_display(tex) else "$"
    return f"{signs}{source_of(tex)}{signs}"


@cache
def _ready_made() -> dict[str, Typeset]:
    return json.decode(READY_MADE.read_bytes(), type=dict[str, Typeset])


def checked(tex: str) -> Typeset:
    """Typesets TeX that has its dollar signs, or raises an IkydError that says what is wrong with it."""
    from ikyd.common.tex.engine import mathml, shapes, speaking

    math = mathml.read(source_of(tex), is_display=is_display(tex))
    words = speaking.in_words(math)
    return Typeset(*shapes.drawn(math), words)


@lru_cache(maxsize=512)
def typeset(tex: str) -> Typeset | None:
    """Typesets TeX that has its dollar signs. It returns None if that must be shown as it was typed."""
    if swallowed_command(tex):
        return None
    if READY_MADE.exists():
        return _ready_made().get(_on_one_line(tex))
    with suppress(IkydError):
        return checked(tex)
    return None


def ready_made(all_tex: Iterable[str]) -> bytes:
    """Returns the file from which a published page shows this TeX."""
    return json.encode({_on_one_line(tex): done for tex in all_tex if (done := typeset(tex))})


def aloud(text: str) -> str:
    """Returns plain text with its author's TeX in words."""
    if "$" not in text:
        return text
    return "".join(
        done.words if is_tex and (done := typeset(piece)) else piece for piece, is_tex in pieces(text)
    )
