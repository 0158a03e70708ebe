"""This module finds the cards that a picture's file is meant for, and gives it a name that no other has."""

from collections.abc import Collection, Sequence
from pathlib import PureWindowsPath

from ikyd.files.photos import match_key
from ikyd.rules.cards import folded


def _closeness(cell: str, path: str) -> tuple[int, bool]:
    """Returns how many folders the two paths share above the file, and whether their suffixes match."""
    named = PureWindowsPath(folded(cell))
    actual = PureWindowsPath(folded(path))
    shared = 0
    for one, other in zip(reversed(named.parent.parts), reversed(actual.parent.parts), strict=False):
        if one != other:
            break
        shared += 1
    return shared, named.suffix == actual.suffix


def rows_for(path: str, cells: dict[int, str], later: Sequence[str]) -> list[int]:
    """Returns the rows whose cell names this file, and names none of the `later` files better.

    If the file could be either of two that the table tells apart, it returns none, and the teacher chooses.
    """
    key = match_key(path)
    namesakes = [other for other in later if match_key(other) == key]
    closeness = {}
    for row, cell in cells.items():
        if not cell or match_key(cell) != key:
            continue
        to_this_file = _closeness(cell, path)
        if all(_closeness(cell, other) <= to_this_file for other in namesakes):
            closeness[row] = to_this_file
    best = max(closeness.values(), default=None)
    rows = [row for row in closeness if closeness[row] == best]
    return rows if len({folded(cells[row]) for row in rows}) == 1 else []


def free_file_name(path: str, taken: Collection[str]) -> str:
    """Returns a name for the file that is not taken: the second oak.jpg is "oak (2).jpg".

    The file's folders are left off, as they may have a person's name.
    """
    file = PureWindowsPath(path)
    name = file.name
    number = 1
    while name in taken:
        number += 1
        name = f"{file.stem} ({number}){file.suffix}"
    return name
