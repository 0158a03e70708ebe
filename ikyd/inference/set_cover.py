"""This module finds the fewest of some sets that together hold every member of another. All are bitsets."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.bitsets import bitset_of, members
from ikyd.common.giving_way import give_way

# The problem is NP-hard, so the search gives up after this many steps, and sooner if a class is waiting.
_EFFORT, _EFFORT_OF_A_PRESS = 100_000, 1000
# In a press, a step counts once more for each this many members.
_MEMBERS_A_STEP = 25_000


class SetCover(NamedTuple):
    """A cover has the places of the chosen sets, and says whether it was proved to be the smallest."""

    places: list[int]
    is_smallest: bool


class _GaveUp(Exception):
    pass


def smallest_cover(wanted: int, sets: Sequence[int], *, in_a_press: bool = False) -> SetCover:
    """Returns the fewest sets that hold all that is `wanted`, or a greedy cover if the search gives up.

    The sets together must hold all that is wanted. The search covers a few members exactly, adds one that
    this missed, and repeats. So a million members cost little more than a few.
    """
    fallback = _greedy(wanted, sets)
    effort = _EFFORT
    if in_a_press:
        effort = _EFFORT_OF_A_PRESS // (1 + wanted.bit_length() // _MEMBERS_A_STEP)
    # For each member that matters so far, the bitset of the sets that hold it.
    needs: list[int] = []

    def step(_open_needs: int) -> None:
        nonlocal effort
        effort -= 1
        if effort < 0:
            raise _GaveUp

    try:
        for size in range(len(fallback)):
            while (chosen := meeting(needs, size, step)) is not None:
                give_way()
                missed = _uncovered(wanted, sets, chosen)
                if not missed:
                    return SetCover(sorted(chosen), is_smallest=True)
                needs.append(_hardest_need(missed, sets))
                effort -= len(sets)
    except _GaveUp:
        return SetCover(fallback, is_smallest=False)
    return SetCover(fallback, is_smallest=True)


def meeting(needs: Iterable[int], room: int, step: Callable[[int], None]) -> list[int] | None:
    """Returns up to `room` places that include one from each need, or None if that takes more.

    A need is a bitset of places. `step` hears how many needs each step looks at, and may raise to stop it.
    """
    open_needs = sorted(needs, key=int.bit_count)
    if not open_needs:
        return []
    step(len(open_needs))
    if _disjoint(open_needs) > room:
        return None
    tried = 0
    for place in members(open_needs[0]):
        # A place that was tried here has failed, so it need not be tried further down.
        still_open = [need & ~tried for need in open_needs if not need >> place & 1]
        rest = meeting(still_open, room - 1, step)
        if rest is not None:
            return [place, *rest]
        tried |= 1 << place
    return None


def _hardest_need(missed: int, sets: Sequence[int]) -> int:
    """Looks at the first few missed members, and returns the holders of the one that fewest sets hold."""
    bits = [1 << member for member in islice(members(missed), 16)]
    holders = (bitset_of(held & bit for held in sets) for bit in bits)
    return min(holders, key=int.bit_count)


def _disjoint(needs: list[int]) -> int:
    """Counts some needs of which no two share a set. A cover takes at least that many sets."""
    used = count = 0
    for need in needs:
        if not need & used:
            used |= need
            count += 1
    return count


def _uncovered(wanted: int, sets: Sequence[int], chosen: list[int]) -> int:
    for place in chosen:
        wanted ^= wanted & sets[place]
    return wanted


def _greedy(wanted: int, sets: Sequence[int]) -> list[int]:
    """Returns a cover from which no set can be dropped, though it may not be the smallest."""
    chosen: list[int] = []
    while missed := _uncovered(wanted, sets, chosen):
        give_way()
        chosen.append(max(range(len(sets)), key=lambda place: (sets[place] & missed).bit_count()))
    for place in chosen[::-1]:
        without = [other for other in chosen if other != place]
        if not _uncovered(wanted, sets, without):
            chosen = without
    return sorted(chosen)
