"""This module finds every distinct meaning that can be built from some tests, shortest first.

A meaning is an int with a bit for each situation, so "and" is &, and a set tells whether a meaning is new.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.giving_way import give_way
from ikyd.common.translation import _

# A report is told the size being built, the share of it that is done, and the rules found so far.
ProgressReport = Callable[[int, float, int], None]
# A rule's place, and the places of some rules to join it to.
Pairing = tuple[int, range]
_TRIES_BETWEEN_REPORTS, _TRIES_BETWEEN_CHECKS = 50_000, 5000


class Limits(NamedTuple):
    rules: int
    bytes: int
    tries: int


ROOMY = Limits(2_000_000, 1_000_000_000, 2_000_000_000)
# These are the limits of a student's seat, since thirty seats share one laptop.
SEAT = Limits(250_000, 125_000_000, 50_000_000)


class TooLarge(IkydError):
    """The space would pass its limits."""


@dataclass
class Tree:
    """A tree holds rules by their places. The first are leaves, and each later one joins two earlier ones."""

    meanings: list[int]
    # The place at which the rules of each size end, from size 0.
    ends: list[int]
    left: "array[int]" = field(default_factory=lambda: array("I"))
    right: "array[int]" = field(default_factory=lambda: array("I"))

    def level(self, size: int) -> range:
        """Returns the places of the rules that have this many tests."""
        return range(self.ends[size - 1], self.ends[size])

    def add(self, left: int, rights: list[int]) -> None:
        """Records that the rule at `left` was joined to each of the rules at `rights`."""
        self.left.extend([left] * len(rights))
        self.right.extend(rights)


class Watch:
    """A watch holds a build to its limits, and reports its progress."""

    def __init__(self, limits: Limits, situations: int, advice: str, progress: ProgressReport | None) -> None:
        # A rule has a share of a set and some lists, and a bit for each situation in up to five tables.
        self._most = min(limits.rules, limits.bytes // (150 + situations * 2 // 3))
        self._limits = limits
        self._advice = advice
        self._progress = progress

    def rows(self, tree: Tree, size: int, pairs: Callable[[], Iterator[Pairing]]) -> Iterator[Pairing]:
        """Yields the pairings again, in rows that are short enough to check the limits between them."""
        total = sum(len(rights) for _left, rights in pairs())
        done = 0
        next_report = 0
        if total > self._limits.tries:
            raise self._refusal(_("would take too long to build"), tree, size)
        for left, rights in pairs():
            for start in range(0, len(rights), _TRIES_BETWEEN_CHECKS):
                give_way()
                row = rights[start : start + _TRIES_BETWEEN_CHECKS]
                yield left, row
                done += len(row)
                self._check(tree, size)
                if self._progress and done >= next_report:
                    next_report = done + _TRIES_BETWEEN_REPORTS
                    self._progress(size, done / total, len(tree.meanings))

    def _check(self, tree: Tree, size: int) -> None:
        if len(tree.meanings) <= self._most:
            return
        if self._most == self._limits.rules:
            raise self._refusal(_("would have more than {most:,} rules").format(most=self._most), tree, size)
        cause = _("would need more than {most:,} MB")
        raise self._refusal(cause.format(most=self._limits.bytes // 10**6), tree, size)

    def _refusal(self, cause: str, tree: Tree, size: int) -> TooLarge:
        text = _("This space {cause}. It has {count:,} rules of up to {size} tests. {advice}")
        advice = self._advice.format(size=size - 1)
        return TooLarge(text.format(cause=cause, count=tree.ends[size - 1], size=size - 1, advice=advice))


def all_formulas(leaves: list[int], left_out: set[int], max_tests: int, watch: Watch) -> Tree:
    """Returns the tree of every meaning of up to `max_tests` leaves, except those that are `left_out`.

    The leaves come in pairs, a test and its negation, and so do the rules: an "and", and then the "or" that
    is its negation. So `place ^ 1` is the place of a rule's negation, and only "and" needs to be tried.
    """
    tree = Tree(leaves, [0, len(leaves)])
    meanings = tree.meanings
    known = {*leaves, *left_out}
    longest = 1
    for size in range(2, max_tests + 1):
        if size > 2 * longest:
            break  # No two rules are long enough to make one this long.
        for left, rights in watch.rows(tree, size, partial(_formula_pairs, tree, size)):
            meaning, opposite = meanings[left], meanings[left ^ 1]
            joined = []
            for right in rights:
                both = meaning & meanings[right]
                if both not in known:
                    either = opposite | meanings[right ^ 1]
                    known.add(both)
                    known.add(either)
                    meanings += both, either
                    joined.append(right)
            tree.add(left, joined)
        if len(meanings) > tree.ends[-1]:
            longest = size
        tree.ends.append(len(meanings))
    return tree


def _formula_pairs(tree: Tree, size: int) -> Iterator[Pairing]:
    """Yields the pairs of rules whose "and" has `size` tests.

    An "and" can always be regrouped to start with its earliest part, so no other grouping is tried.
    """
    leaves = tree.ends[1]
    for left_size in range(1, size // 2 + 1):
        lefts = tree.level(left_size)
        if left_size > 1:
            # The first part is never an "and" itself, and the "or"s are at the odd places.
            lefts = lefts[1::2]
        rights = tree.level(size - left_size)
        # The tree records one join for each "and" together with its "or".
        first_join = (rights.start - leaves) // 2
        end_of_joins = (rights.stop - leaves) // 2
        for left in lefts:
            if size == 2:
                yield left, range(left + 1, leaves)
                continue
            # The later "and"s of a size are those that start with later parts.
            first_and = leaves + 2 * bisect_right(tree.left, left, first_join, end_of_joins)
            yield left, range(first_and, rights.stop, 2)
            # The "or"s must come after the first part too.
            first_or = max(rights.start + 1, (left + 1) | 1)
            yield left, range(first_or, rights.stop, 2)


def all_conjunctions(constants: list[int], leaves: list[int], surely: int, watch: Watch) -> Tree:
    """Returns the tree of every "and" of the leaves. Each rule joins a shorter one to a leaf.

    `surely` is the bitset of the "surely fits" lanes. A rule with none of them is "no card" over again.
    """
    tree = Tree([*constants, *leaves], [len(constants), len(constants) + len(leaves)])
    meanings = tree.meanings
    known = set(meanings)
    size = 1
    while tree.level(size):
        for left, rights in watch.rows(tree, size + 1, partial(_conjunction_pairs, tree, size)):
            meaning = meanings[left]
            joined = []
            for right in rights:
                both = meaning & meanings[right]
                if both not in known and both & surely:
                    known.add(both)
                    meanings.append(both)
                    joined.append(right)
            tree.add(left, joined)
        tree.ends.append(len(meanings))
        size += 1
    return tree


def _conjunction_pairs(tree: Tree, size: int) -> Iterator[Pairing]:
    """Yields each rule of a size, with the leaves that may be joined to it.

    A conjunction can always be regrouped to end with its latest leaf, so only later leaves are tried.
    """
    leaves = tree.ends[1]
    for left in tree.level(size):
        latest_leaf = left if size == 1 else tree.right[left - leaves]
        yield left, range(latest_leaf + 1, leaves)
