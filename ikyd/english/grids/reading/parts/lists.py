"""This module cuts a category's line into its items, any of which may have a comma or an "and" in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

_SEPARATORS = (r"\t+", r";", r"\|", r",\s+", r",(?!\d{3}(?!\d))", r",", r"\s/\s", r"\s[-–•]\s", r"\s{2,}")
_MOST_WORDS = 9
_PART_OF_THE_LAST = re.compile(r"(?i)(jr|sr|inc|ltd|llc|co|esq|ii|iii|d\.?c|\d{4})\.?")


def splittings(line: str, prose: str, *, has_stops: bool, by_spaces: bool = False) -> list[list[str]]:
    """Returns each way to cut a line into items, the likeliest first.

    prose: the rest of the puzzle, where an item that has a comma is likely to be found whole.
    has_stops: whether the puzzle's lists end with a stop.
    """
    line = line.strip().rstrip(";,")
    if line[:1] + line.rstrip(".")[-1:] in ("[]", "{}", "()"):
        line = line.rstrip(".")[1:-1]
    ways = []
    for separator in (r"\s+",) if by_spaces else (*_SEPARATORS, r"\s+and\s+"):
        pieces = [piece.strip() for piece in re.split(separator, line) if piece.strip()]
        if len(pieces) > 1:
            pieces[-1] = _without_a_stop(pieces, has_stops=has_stops)
            plain = [*_with_a_last_and(pieces)]
            ways += plain
            if separator == r",\s+":
                ways += [joined for items in plain[::-1] for joined in _rejoined(items, prose)]
    ways = [[_unquoted(item) for item in items] for items in ways]
    return [
        items
        for items in ways
        if len(items) > 1 and all(0 < len(item.split()) <= _MOST_WORDS for item in items)
    ]


def _without_a_stop(pieces: list[str], *, has_stops: bool) -> str:
    last = pieces[-1]
    is_abbreviated = all(piece.endswith(".") for piece in pieces[:-1]) or re.search(r"\.\w\.$", last)
    if last.endswith("..") or not (is_abbreviated and (not has_stops or pieces[-2].endswith("."))):
        return last.removesuffix(".").rstrip()
    return last


def _with_a_last_and(pieces: list[str]) -> Iterator[list[str]]:
    *others, last = pieces
    if match := re.match(r"(?:and|or|&)\s+(.+)", last):
        yield [*others, match[1]]
        return
    for match in re.finditer(r"\s+(?:and|or|&)\s+", last):
        yield [*others, last[: match.start()], last[match.end() :]]
    yield pieces


def _rejoined(pieces: list[str], prose: str) -> Iterator[list[str]]:
    """Yields the ways in which some of the commas could be inside items."""
    tests: list[Callable[[str, str], object]] = [
        lambda one, other: _PART_OF_THE_LAST.fullmatch(other) and not _PART_OF_THE_LAST.fullmatch(one),
        lambda one, other: f"{one}, {other}" in prose,
        lambda one, other: re.fullmatch(r"[A-Z]{2}|[A-Z]\.", other) and len(one) > 2,
        # An item that no clue names is told by where it breaks the list's alphabetical order.
        lambda one, other: (
            other < one
            and bool(prose)
            and not any(part.casefold() in prose.casefold() for part in (one, other))
        ),
    ]
    for is_inside in tests:
        items = [pieces[0]]
        for one, other in pairwise(pieces):
            if is_inside(one, other):
                items[-1] += f", {other}"
            else:
                items.append(other)
        if len(items) < len(pieces):
            yield items
    pairs = [f"{one}, {other}" for one, other in zip(pieces[::2], pieces[1::2], strict=False)]
    if len(pairs) * 2 == len(pieces) and any(pair in prose for pair in pairs):
        yield pairs


def _unquoted(item: str) -> str:
    match = re.fullmatch(r"""["“]([^"“”]+)["”]|['‘]([^'‘’]+)['’]""", item)
    return " ".join(((match[1] or match[2]) if match else item).split())


def agreed_size(lines: Sequence[list[list[str]]]) -> int:
    """Returns the number of items that the most lines can be cut into, each as plainly as can be."""
    votes: Counter[int] = Counter()
    for ways in lines:
        for rank, size in enumerate(dict.fromkeys(map(len, ways))):
            votes[size] += 100 - rank
    return max(votes, key=lambda size: (votes[size], size))
