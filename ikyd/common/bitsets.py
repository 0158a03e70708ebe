"""Sets of cards or of rules as the bits of an int."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Answers(NamedTuple):
    """Which members get a yes and which a no. The rest are unknown."""

    yes: int
    no: int

    def of(self, member: int) -> bool | None:
        return True if self.yes >> member & 1 else False if self.no >> member & 1 else None


def packed(flags: Iterable[object]) -> int:
    """The bitset whose nth bit is the nth flag."""
    return int("".join(["1" if flag else "0" for flag in flags])[::-1] or "0", 2)


def members(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first, in time linear in the bitset's length."""
    digits = f"{bits:b}"[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)
