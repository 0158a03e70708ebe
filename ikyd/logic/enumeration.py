"""Finds every distinct meaning that can be built from some tests, shortest first.

A meaning is an int with a bit for each situation, so "and" is &, and a set tells whether a meaning is new.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _

# Told the size being built, the share of it that is done, and the rules found so far.
Progress = Callable[[int, float, int], None]
_TRIES_BETWEEN_CHECKS = 50_000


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


class Watch:
    """Holds a build to its limits, and reports its progress."""

    def __init__(self, limits: Limits, situations: int, advice: str, progress: Progress | None) -> None:
        # A rule has a share of a set and some lists, and a bit for each situation in up to five tables.
        self._most = min(limits.rules, limits.bytes // (150 + situations * 2 // 3))
        self._limits, self._advice, self._progress = limits, advice, progress

    def rows(
        self, tree: Tree, size: int, pairs: Sequence[tuple[range, range]]
    ) -> Iterator[tuple[int, int, list[int]]]:
        """Each left rule's place, with the first place and the meanings of some rules to join it to."""
        total, done, due = sum(len(lefts) * len(rights) for lefts, rights in pairs), 0, 0
        if total > self._limits.tries:
            raise self._refusal(_("would take too long to build"), tree, size)
        for lefts, rights in pairs:
            for start in rights[::_TRIES_BETWEEN_CHECKS]:
                meanings = tree.meanings[start : min(start + _TRIES_BETWEEN_CHECKS, rights.stop)]
                for left in lefts:
                    yield left, start, meanings
                    done += len(meanings)
                    self._check(tree, size)
                    if self._progress and done >= due:
                        due = done + _TRIES_BETWEEN_CHECKS
                        self._progress(size, done / total, len(tree.meanings))

    def _check(self, tree: Tree, size: int) -> None:
        if len(tree.meanings) <= self._most:
            return
        if self._most == self._limits.rules:
            raise self._refusal(_("would have more than {most:,} rules").format(most=self._most), tree, size)
        raise self._refusal(
            _("would need more than {most:,} MB").format(most=self._limits.bytes // 10**6), tree, size
        )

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
        pairs = [(tree.level(part), tree.level(size - part)) for part in range(1, size // 2 + 1)]
        for left, start, others in watch.rows(tree, size, pairs):
            one, opposite = meanings[left], meanings[left ^ 1]
            # Among rules of one size, those up to `left` have been tried the other way round.
            skip = max(0, left + 1 - start)
            for right, other in enumerate(others[skip:] if skip else others, start + skip):
                if (both := one & other) not in known:
                    either = opposite | meanings[right ^ 1]
                    known.add(both)
                    known.add(either)
                    meanings += both, either
                    tree.left.append(left)
                    tree.right.append(right)
        longest = size if len(meanings) > tree.ends[-1] else longest
        tree.ends.append(len(meanings))
    return tree


def all_conjunctions(constants: list[int], leaves: list[int], surely: int, watch: Watch) -> Tree:
    """Each rule joins a shorter one to a leaf. One that no card `surely` fits is "no card" over again."""
    tree = Tree([*constants, *leaves], [len(constants), len(constants) + len(leaves)])
    meanings, known = tree.meanings, set(tree.meanings)
    while tree.level(size := len(tree.ends) - 1):
        for left, start, others in watch.rows(tree, size + 1, [(tree.level(size), tree.level(1))]):
            one = meanings[left]
            for right, other in enumerate(others, start):
                if (both := one & other) not in known and both & surely:
                    known.add(both)
                    meanings.append(both)
                    tree.left.append(left)
                    tree.right.append(right)
        tree.ends.append(len(meanings))
    return tree
