"""Says which cards a picture's file is meant for, and gives the picture a name that no other has."""

from collections.abc import Collection, Sequence
from itertools import count, takewhile
from pathlib import PureWindowsPath

from ikyd.files.photos import match_key
from ikyd.rules.cards import folded


def _closeness(cell: str, path: str) -> tuple[int, bool]:
    """Returns how many folders the two share above the file, and whether they end alike."""
    one, other = PureWindowsPath(folded(cell)), PureWindowsPath(folded(path))
    folders = zip(reversed(one.parent.parts), reversed(other.parent.parts), strict=False)
    return len([*takewhile(lambda pair: pair[0] == pair[1], folders)]), one.suffix == other.suffix


def rows_for(path: str, cells: dict[int, str], later: Sequence[str]) -> list[int]:
    """Returns the rows whose cell names this file, and names none of the `later` files better.

    If it could be either of two that the table tells apart, it returns none, and the teacher chooses.
    """
    key = match_key(path)
    namesakes = [other for other in later if match_key(other) == key]
    closeness = {
        row: _closeness(cell, path)
        for row, cell in cells.items()
        if cell
        and match_key(cell) == key
        and all(_closeness(cell, other) <= _closeness(cell, path) for other in namesakes)
    }
    best = max(closeness.values(), default=None)
    rows = [row for row, one in closeness.items() if one == best]
    return rows if len({folded(cells[row]) for row in rows}) == 1 else []


def free_file_name(path: str, taken: Collection[str]) -> str:
    """The second oak.jpg is "oak (2).jpg". Its folders are left off, as they may have a person's name."""
    file = PureWindowsPath(path)
    tries = (file.name if n == 1 else f"{file.stem} ({n}){file.suffix}" for n in count(1))
    return next(name for name in tries if name not in taken)
