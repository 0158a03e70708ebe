"""This module prints a level of endless practice: worksheets of several puzzles, and their keys."""

from collections.abc import Callable, Sequence

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.drawing.paper.document import Document, SheetData
from ikyd.drawing.paper.lessons import Worksheet
from ikyd.drawing.paper.printing import MOST_VERSIONS, PrintOptions, version_name
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import LOGIC_KINDS, PUZZLE_KINDS, fresh_codes, kind_and_level, puzzle

MOST_PUZZLES = 20
# The puzzles of these kinds are short, so a worksheet usually has more than one.
_USUAL_PUZZLES = {"T": 2, "V": 2}
# The keys come after all the worksheets, so that none is handed out by mistake.
_PARTS: dict[str, Callable[[Worksheet], None]] = {
    "worksheet": Worksheet.add_worksheet,
    "key": Worksheet.add_key,
}


def usual_count(letter: str) -> int:
    """Returns how many puzzles of a kind a worksheet has, unless a teacher chooses."""
    return _USUAL_PUZZLES.get(letter, 1)


def pdf_of_level(start: str, count: int | None, library: Library, order: PrintOptions) -> bytes:
    """Returns the PDF of the level whose codes begin with `start`. Each version has `count` puzzles."""
    letter, level = kind_and_level(start)
    parts = {one_of("--part", part, _PARTS) for part in order.parts} or set(_PARTS)
    if count is None:
        count = usual_count(letter)
    if not 1 <= count <= MOST_PUZZLES:
        raise IkydError(_("--puzzles: a worksheet can have 1 to {most}.").format(most=MOST_PUZZLES))
    if not 1 <= order.versions <= MOST_VERSIONS:
        raise IkydError(_("--versions: a level can have 1 to {most}.").format(most=MOST_VERSIONS))
    title = _("{kind}, level {n}").format(kind=PUZZLE_KINDS[letter].title, n=level)
    document = Document(title)
    worksheets = [
        Worksheet(document, puzzle(code, library.built_in), version_name(1 + at // count, order), None)
        for at, code in enumerate(fresh_codes(start, count * order.versions, Dice(order.seed)))
    ]
    for part, add in _PARTS.items():
        if part in parts:
            for worksheet in worksheets:
                add(worksheet)
    apart = document.sheets
    # Only logic's puzzles are short enough to share a page.
    if letter in LOGIC_KINDS:
        document.sheets = [_joined(apart[at : at + count], title) for at in range(0, len(apart), count)]
    return document.pdf(order.paper, order.fonts)


def _joined(sheets: Sequence[SheetData], title: str) -> SheetData:
    """Returns one sheet with all that these have. Each puzzle comes under its title, which has its code."""
    blocks = []
    for sheet in sheets:
        heading = {"kind": "section", "title": sheet["title"], "text": [], "leads": True}
        blocks += [heading, *sheet["blocks"]]
    return sheets[0] | {"title": title, "blocks": blocks, "columns": 2}
