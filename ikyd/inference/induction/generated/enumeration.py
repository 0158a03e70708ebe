"""Finds every distinct meaning that can be built from some tests, shortest first.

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

# Told the size being built, the share of it that is done, and the rules found so far.
ProgressReport = Callable[[int, float, int], None]
# A rule's place, and the places of some rules to join it to.
Pairing = tuple[int, range]
_TRIES_BETWEEN_REPORTS, _TRIES_BETWEEN_CHECKS = 50_000, 5000


class Limits(NamedTuple):
    rules: int
    bytes: int
    tries: int


ROOMY = Limits(2_000_000, 1_000_000_000, 2_000_000_000)
# Thirty of these share one laptop.
SEAT = Limits(250_000, 125_000_000, 50_000_000)


class TooLarge(IkydError):
    """A space that would pass its limits."""


@dataclass
class Tree:
    """Rules by their places. The first are leaves, and each later one joins two earlier ones."""

    meanings: list[int]
    # The place at which the rules of each size end, from size 0.
    ends: list[int]
    left: "array[int]" = field(default_factory=lambda: array("I"))
    right: "array[int]" = field(default_factory=lambda: array("I"))

    def level(self, size: int) -> range:
        return range(self.ends[size - 1], self.ends[size])

    def add(self, left: int, rights: list[int]) -> None:
        self.left.extend([left] * len(rights))
        self.right.extend(rights)


class Watch:
    """Holds a build to its limits, and reports its progress."""

    def __init__(self, limits: Limits, situations: int, advice: str, progress: ProgressReport | None) -> None:
        # A rule has a share of a set and some lists, and a bit for each situation in up to five tables.
        self._most = min(limits.rules, limits.bytes // (150 + situations * 2 // 3))
        self._limits, self._advice, self._progress = limits, advice, progress

    def rows(self, tree: Tree, size: int, pairs: Callable[[], Iterator[Pairing]]) -> Iterator[Pairing]:
        """The pairs again, in rows short enough to check between."""
        total, done, due = sum(len(rights) for _left, rights in pairs()), 0, 0
        if total > self._limits.tries:
            raise self._refusal(_("would take too long to build"), tree, size)
        for left, rights in pairs():
            for start in range(0, len(rights), _TRIES_BETWEEN_CHECKS):
                give_way()
                yield left, (some := rights[start : start + _TRIES_BETWEEN_CHECKS])
                done += len(some)
                self._check(tree, size)
                if self._progress and done >= due:
                    due = done + _TRIES_BETWEEN_REPORTS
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
    """The leaves come in pairs, a test and its negation, and so do the rules: an "and", and then the "or"
    that is its negation. So only "and" needs to be tried."""
    tree, known = Tree(leaves, [0, len(leaves)]), {*leaves, *left_out}
    meanings, longest = tree.meanings, 1
    for size in range(2, max_tests + 1):
        if size > 2 * longest:
            break  # No two rules are long enough to make one this long.
        for left, rights in watch.rows(tree, size, partial(_formula_pairs, tree, size)):
            one, opposite, found = meanings[left], meanings[left ^ 1], []
            for right in rights:
                if (both := one & meanings[right]) not in known:
                    either = opposite | meanings[right ^ 1]
                    known.add(both)
                    known.add(either)
                    meanings += both, either
                    found.append(right)
            tree.add(left, found)
        longest = size if len(meanings) > tree.ends[-1] else longest
        tree.ends.append(len(meanings))
    return tree


def _formula_pairs(tree: Tree, size: int) -> Iterator[Pairing]:
    """An "and" can always be regrouped to start with its earliest part, so no other grouping is tried."""
    leaves = tree.ends[1]
    for part in range(1, size // 2 + 1):
        level = tree.level(size - part)
        for left in tree.level(part)[1::2] if part > 1 else tree.level(1):
            if size == 2:
                yield left, range(left + 1, leaves)
                continue
            # The later "and"s of a size are those that start with later parts.
            ands = bisect_right(tree.left, left, (level.start - leaves) // 2, (level.stop - leaves) // 2)
            yield left, range(leaves + 2 * ands, level.stop, 2)
            yield left, range(max(level.start + 1, (left + 1) | 1), level.stop, 2)


def all_conjunctions(constants: list[int], leaves: list[int], surely: int, watch: Watch) -> Tree:
    """Each rule joins a shorter one to a leaf. One that no card `surely` fits is "no card" over again."""
    tree = Tree([*constants, *leaves], [len(constants), len(constants) + len(leaves)])
    meanings, known = tree.meanings, set(tree.meanings)
    while tree.level(size := len(tree.ends) - 1):
        for left, rights in watch.rows(tree, size + 1, partial(_conjunction_pairs, tree, size)):
            one, found = meanings[left], []
            for right in rights:
                if (both := one & meanings[right]) not in known and both & surely:
                    known.add(both)
                    meanings.append(both)
                    found.append(right)
            tree.add(left, found)
        tree.ends.append(len(meanings))
    return tree


def _conjunction_pairs(tree: Tree, size: int) -> Iterator[Pairing]:
    """A conjunction can always be regrouped to end with its latest leaf."""
    leaves = tree.ends[1]
    for left in tree.level(size):
        yield left, range(1 + (left if size == 1 else tree.right[left - leaves]), leaves)
