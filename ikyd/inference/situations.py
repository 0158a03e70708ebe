"""What some tests say in each situation, as arrays. A situation is a card, after some previous card.

An answer is NO, UNKNOWN or YES. A *lane* is one bit of it: "surely fits", or "may fit". In lanes, the
three-valued "and" and "or" are the plain ones.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

NO, UNKNOWN, YES = 0, 1, 2
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


def flags(bitset: int, length: int) -> Flags:
    packed = np.frombuffer(bitset.to_bytes((length + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little").view(np.bool_)


def bitset(of: Flags | Bytes) -> int:
    return int.from_bytes(np.packbits(of, bitorder="little").tobytes(), "little")


def answers(tests: Sequence[Rule], previous: Card | None) -> Bytes:
    """A row for each card, and a column for each test."""
    cards = len(tests[0].deck)
    said = [test.answers(previous) for test in tests]
    columns = [UNKNOWN + flags(yes, cards).view(np.uint8) - flags(no, cards) for yes, no in said]
    return np.stack(columns, axis=1)


def distinct(rows: Bytes) -> tuple[Bytes, NDArray[np.intp]]:
    """The different rows, and which of them each row is."""
    places: dict[bytes, int] = {}
    which = np.array([places.setdefault(row.tobytes(), len(places)) for row in rows], np.intp)
    return np.frombuffer(b"".join(places), np.uint8).reshape(len(places), -1), which


def situations(tests: Sequence[Rule]) -> Bytes:
    """A row for each situation that the tests tell apart. A line's first card is no part of a meaning."""
    befores: Iterable[Card | None] = tests[0].deck.cards if any(test.looks_back for test in tests) else [None]
    alike = {tuple(test.answers(before) for test in tests): before for before in befores}
    return distinct(np.concatenate([distinct(answers(tests, before))[0] for before in alike.values()]))[0]


def lanes(rows: Bytes) -> Flags:
    """The "surely" lane of every row, and then the "may" lane of each row that has an unknown."""
    return np.concatenate([rows == YES, rows[(rows == UNKNOWN).any(axis=1)] != NO])
