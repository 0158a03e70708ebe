"""The search for a smallest cover finds one, or says that it gave up."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

import ikyd
from ikyd.inference import set_cover
from tests.inference.induction.spaces import NONE_LEFT


@given(st.lists(st.integers(0, 2**14 - 1), max_size=9))
def test_a_cover_is_the_smallest(sets):
    def union(places):
        return {bit for place in places for bit in range(14) if sets[place] >> bit & 1}

    wanted = union(range(len(sets)))
    fewest = next(n for n in range(10) for some in combinations(range(len(sets)), n) if union(some) == wanted)
    cover = set_cover.smallest_cover(sum(1 << bit for bit in wanted), sets)
    assert (union(cover.places), len(cover.places), cover.is_smallest) == (wanted, fewest, True)


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(set_cover, "_EFFORT", 0)
    assert not NONE_LEFT.conflict().is_smallest
    assert ikyd.hypotheses(ikyd.load_deck("numbers")).teach("number is prime").method == "greedy"
