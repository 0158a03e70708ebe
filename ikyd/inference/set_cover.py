"""The fewest of some sets that together hold every member of another. All are bitsets."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.bitsets import members, packed
from ikyd.common.giving_way import give_way

# The problem is NP-hard, so the search gives up after this many steps, and sooner if a class is waiting.
_EFFORT, _EFFORT_OF_A_PRESS = 100_000, 1000
_MEMBERS_A_STEP = 25_000


class SetCover(NamedTuple):
    places: list[int]
    is_smallest: bool


class _GaveUp(Exception):
    pass


def smallest_cover(wanted: int, sets: Sequence[int], *, in_a_press: bool = False) -> SetCover:
    """The sets must hold all that is `wanted`.

    It covers a few members exactly, adds one that this missed, and repeats. So a million cost little more.
    """
    fallback, effort = _greedy(wanted, sets), _EFFORT
    if in_a_press:
        effort = _EFFORT_OF_A_PRESS // (1 + wanted.bit_length() // _MEMBERS_A_STEP)
    # For each member that matters so far, the bitset of the sets that hold it.
    needs: list[int] = []

    def search(open_needs: list[int], room: int) -> list[int] | None:
        nonlocal effort
        if not open_needs:
            return []
        if (effort := effort - 1) < 0:
            raise _GaveUp
        open_needs = sorted(open_needs, key=int.bit_count)
        if _disjoint(open_needs) > room:
            return None
        tried = 0
        for place in members(open_needs[0]):
            rest = search([need & ~tried for need in open_needs if not need >> place & 1], room - 1)
            if rest is not None:
                return [place, *rest]
            tried |= 1 << place
        return None

    try:
        for size in range(len(fallback)):
            while (chosen := search(needs, size)) is not None:
                give_way()
                missed = _uncovered(wanted, sets, chosen)
                if not missed:
                    return SetCover(sorted(chosen), is_smallest=True)
                bits = [1 << member for member in islice(members(missed), 16)]
                holders = (packed(one & bit for one in sets) for bit in bits)
                needs.append(min(holders, key=int.bit_count))
                effort -= len(sets)
    except _GaveUp:
        return SetCover(fallback, is_smallest=False)
    return SetCover(fallback, is_smallest=True)


def _disjoint(needs: list[int]) -> int:
    """How many of the needs share no set. A cover takes at least that many."""
    used = count = 0
    for need in needs:
        if not need & used:
            used, count = used | need, count + 1
    return count


def _uncovered(wanted: int, sets: Sequence[int], chosen: list[int]) -> int:
    for place in chosen:
        wanted ^= wanted & sets[place]
    return wanted


def _greedy(wanted: int, sets: Sequence[int]) -> list[int]:
    """A cover from which no set can be dropped."""
    chosen: list[int] = []
    while missed := _uncovered(wanted, sets, chosen):
        give_way()
        chosen.append(max(range(len(sets)), key=lambda place: (sets[place] & missed).bit_count()))
    for place in chosen[::-1]:
        if not _uncovered(wanted, sets, without := [other for other in chosen if other != place]):
            chosen = without
    return sorted(chosen)
