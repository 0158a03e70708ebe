"""These arrays hold what some tests say in each situation. A situation is a card, after some previous card.

An answer is NO, UNKNOWN or YES. A *lane* is one bit of it: "surely fits", or "may fit". In lanes, the
three-valued "and" and "or" are the plain ones.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ikyd.common.giving_way import give_way
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

NO, UNKNOWN, YES = 0, 1, 2
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


def bitset(of: Flags | Bytes) -> int:
    return int.from_bytes(np.packbits(of, bitorder="little").tobytes(), "little")


def answers(tests: Sequence[Rule], previous: Card | None) -> Bytes:
    """Returns the tests' answers after `previous`, with a row for each card and a column for each test."""
    cards = len(tests[0].deck)
    width = (cards + 7) // 8
    sides = b"".join(side.to_bytes(width, "little") for test in tests for side in test.answers(previous))
    packed = np.frombuffer(sides, np.uint8).reshape(len(tests), 2, width)
    bits = np.unpackbits(packed, axis=2, count=cards, bitorder="little")
    yes, no = bits[:, 0], bits[:, 1]
    # YES is one more than UNKNOWN, and NO is one less.
    return np.ascontiguousarray((UNKNOWN + yes - no).T)


def _as_bytes(rows: Bytes) -> list[bytes]:
    """Returns each row as bytes, which can be a key in a dict."""
    keys: list[bytes] = np.ascontiguousarray(rows).view(f"V{rows.shape[1]}").ravel().tolist()
    return keys


def distinct(rows: Bytes) -> tuple[Bytes, NDArray[np.intp]]:
    """Returns the different rows, and for each given row its place among them."""
    places: dict[bytes, int] = {}
    which = np.array([places.setdefault(row, len(places)) for row in _as_bytes(rows)], np.intp)
    return np.frombuffer(b"".join(places), np.uint8).reshape(len(places), -1), which


def situations(tests: Sequence[Rule]) -> Bytes:
    """Returns a row of answers for each situation that the tests tell apart.

    If a test looks back, a line's first card is left out, since it is no part of a rule's meaning.
    """
    looking_back = [test for test in tests if test.looks_back]
    befores: Iterable[Card | None] = tests[0].deck.cards if looking_back else [None]
    # One previous card stands for all those after which the tests answer alike.
    alike = {tuple(test.answers(before) for test in looking_back): before for before in befores}
    rows: dict[bytes, None] = {}
    for before in alike.values():
        give_way()
        rows |= dict.fromkeys(_as_bytes(answers(tests, before)))
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def lanes(rows: Bytes) -> Flags:
    """Returns the "surely" lane of every row, and then the "may" lane of each row that has an unknown."""
    with_unknowns = (rows == UNKNOWN).any(axis=1)
    return np.concatenate([rows == YES, rows[with_unknowns] != NO])
