"""This search finds the shortest formulas that fit some clues, quickly enough to run after every press.

It looks at nothing but the clues. A formula's *mask* has a bit for each clue, which is set if the formula
takes that card, or for a card that fits, if it merely can't say. So "and" is &, "or" is |, and the formulas
that fit all have one mask.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from operator import and_, or_

from ikyd.common.bitsets import Answers, bitset_of
from ikyd.inference.induction.clues import Clue
from ikyd.rules import syntax as s
from ikyd.rules.evaluation import answer
from ikyd.rules.rule import Rule

_MOST_TRIES, _MOST_ANSWERS, _LONGEST = 150_000, 10_000, 12
# So many formulas are looked at, of which some will mean the same.
_MOST_WORDINGS = 40
_JOINTS: dict[type[s.And | s.Or], Callable[[int, int], int]] = {s.And: and_, s.Or: or_}


def short_fits(tests: Sequence[Rule], clues: Sequence[Clue], most: int) -> tuple[Rule, ...]:
    """Returns up to `most` rules that fit, all as short as can be, or none if it runs out of tries."""
    if not tests or len(tests) * len(clues) > _MOST_ANSWERS:
        return ()
    deck = tests[0].deck
    last = next((clue.cards[0] for clue in reversed(clues) if clue.fits), None)
    by_meaning: dict[Answers, Rule] = {}
    for formula in islice(_Search(tests, clues).shortest(), _MOST_WORDINGS):
        rule = deck.rule_of(formula)
        by_meaning.setdefault(rule.answers(last), rule)
        if len(by_meaning) == most:
            break
    return tuple(by_meaning.values())


class _Search:
    """The search lists the masks that each number of tests can make, and then words the wanted mask."""

    def __init__(self, tests: Sequence[Rule], clues: Sequence[Clue]) -> None:
        self._wanted = bitset_of(clue.fits for clue in clues)
        # The tries that are left for listing levels, and for joining two parts into a formula.
        self._listing_tries = _MOST_TRIES
        self._joining_tries = _MOST_TRIES
        self._leaves: dict[int, list[s.Formula]] = {}
        negations: list[tuple[int, s.Formula]] = []
        for test in tests:
            # A rule that refuses a failed run's first card is sure to fit that clue.
            verdicts = [answer(test.formula, clue.cards[0], clue.previous) for clue in clues]
            yes = bitset_of(verdict is True for verdict in verdicts)
            no = bitset_of(verdict is False for verdict in verdicts)
            self._leaves.setdefault(yes | (self._wanted & ~no), []).append(test.formula)
            negations.append((no | (self._wanted & ~yes), s.Not(test.formula)))
        for mask, negation in negations:
            self._leaves.setdefault(mask, []).append(negation)
        # By a number of tests, the masks that need just that many.
        self._levels = [set[int](), set(self._leaves)]

    def shortest(self) -> Iterator[s.Formula]:
        """Yields the formulas of the smallest size that has any that fit.

        Only the levels beneath that size are listed. Its own level, which is far the largest, never is.
        """
        for size in range(1, _LONGEST + 1):
            if self._joining_tries < 0:
                return
            if size > 2 and not self._add_level():
                return
            formulas = self._formulas(self._wanted, size)
            if first := next(formulas, None):
                yield first
                yield from formulas
                return

    def _add_level(self) -> bool:
        """Lists the masks of the next size, and says whether there were enough tries to do so."""
        levels = self._levels
        size = len(levels)
        pairs = [(levels[part], levels[size - part]) for part in range(1, size // 2 + 1)]
        self._listing_tries -= 2 * sum(len(short) * len(long) for short, long in pairs)
        if self._listing_tries < 0:
            return False
        masks: set[int] = set()
        for short, long in pairs:
            masks |= {one & other for one in short for other in long}
            masks |= {one | other for one in short for other in long}
        levels.append(masks.difference(*levels))
        return True

    def _formulas(self, mask: int, size: int) -> Iterator[s.Formula]:
        """Yields formulas of `size` tests that have this mask."""
        if size == 1:
            yield from self._leaves.get(mask, ())
        for part in range(1, size // 2 + 1):
            for joint, one, other in self._parts(mask, part, size - part):
                for parts in product(self._few(one, part), self._few(other, size - part)):
                    yield s.joined(joint, parts)

    def _few(self, mask: int, size: int) -> list[s.Formula]:
        """Returns up to two wordings of a part, or one of a long part, as more would multiply the work."""
        return [*islice(self._formulas(mask, size), 2 if size == 1 else 1)]

    def _parts(self, mask: int, short: int, long: int) -> Iterator[tuple[type[s.And | s.Or], int, int]]:
        """Yields each joint, with the masks of a `short` and a `long` part that it joins into this mask."""
        for joint, join in _JOINTS.items():
            # Both parts of an "and" take all that it does, and neither part of an "or" takes any more.
            short_parts = sorted(part for part in self._levels[short] if join(part, mask) == mask)
            long_parts = sorted(part for part in self._levels[long] if join(part, mask) == mask)
            for one in short_parts:
                if self._joining_tries < 0:
                    return
                self._joining_tries -= len(long_parts)
                yield from ((joint, one, other) for other in long_parts if join(one, other) == mask)
