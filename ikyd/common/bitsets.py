"""A bitset is a set of cards or of rules, held as the bits of an int."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Answers(NamedTuple):
    """These two bitsets say which members get a yes and which a no. The rest are unknown."""

    yes: int
    no: int

    def of(self, member: int) -> bool | None:
        """Returns the answer for the member at this place, or None if it is unknown."""
        if self.yes >> member & 1:
            return True
        if self.no >> member & 1:
            return False
        return None


def bitset_of(flags: Iterable[object]) -> int:
    """Returns the bitset whose nth bit is the nth flag."""
    digits = "".join(["1" if flag else "0" for flag in flags])
    return int(digits[::-1] or "0", 2)


def members(bits: int) -> Iterator[int]:
    """Yields the places of the set bits, lowest first, in time linear in the bitset's length."""
    digits = f"{bits:b}"[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def tally(bitsets: Iterable[int], everything: int) -> dict[int, int]:
    """Returns the members of `everything` that are in exactly so many of the bitsets, by that number."""
    # Every member's total is added up at once, in binary. Each bitset here holds one digit of them all.
    digits: list[int] = []
    for bitset in bitsets:
        carry = bitset
        for place, digit in enumerate(digits):
            digits[place] = digit ^ carry
            carry &= digit
        if carry:
            digits.append(carry)
    groups = {0: everything}
    for place, digit in enumerate(digits):
        with_a_one = {total + 2**place: group & digit for total, group in groups.items()}
        with_a_zero = {total: group & ~digit for total, group in groups.items()}
        groups = {total: group for total, group in (with_a_zero | with_a_one).items() if group}
    return groups
