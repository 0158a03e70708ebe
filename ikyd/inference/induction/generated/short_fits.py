"""A quick search for the shortest formulas that fit some clues, for a screen that asks after every press.

It looks at nothing but the clues. A formula's *mask* has a bit for each clue, which is set if the formula
takes that card, or for a card that fits, if it merely can't say. So "and" is &, "or" is |, and the formulas
that fit all have one mask.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from operator import and_, or_

from ikyd.common.bitsets import Answers, packed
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
    deck, last = tests[0].deck, next((clue.cards[0] for clue in reversed(clues) if clue.fits), None)
    found: dict[Answers, Rule] = {}
    for formula in islice(_Search(tests, clues).shortest(), _MOST_WORDINGS):
        rule = deck.rule_of(formula)
        found.setdefault(rule.answers(last), rule)
        if len(found) == most:
            break
    return tuple(found.values())


class _Search:
    def __init__(self, tests: Sequence[Rule], clues: Sequence[Clue]) -> None:
        self._wanted = packed(clue.fits for clue in clues)
        # Those left for listing levels, and for joining two parts of the last.
        self._tries = self._last_tries = _MOST_TRIES
        self._leaves: dict[int, list[s.Formula]] = {}
        negations: list[tuple[int, s.Formula]] = []
        for test in tests:
            # A rule that refuses a failed run's first card is sure to fit that clue.
            said = [answer(test.formula, clue.cards[0], clue.previous) for clue in clues]
            yes, no = (packed(one is truth for one in said) for truth in (True, False))
            self._leaves.setdefault(yes | self._wanted & ~no, []).append(test.formula)
            negations.append((no | self._wanted & ~yes, s.Not(test.formula)))
        for mask, negation in negations:
            self._leaves.setdefault(mask, []).append(negation)
        # By a number of tests, the masks that need just that many.
        self._levels = [set[int](), set(self._leaves)]

    def shortest(self) -> Iterator[s.Formula]:
        """Only the levels beneath a formula are listed. The last, which is far the largest, never is."""
        for size in range(1, _LONGEST + 1):
            if self._last_tries < 0 or (size > 2 and not self._add_level()):
                return
            formulas = self._formulas(self._wanted, size)
            if first := next(formulas, None):
                yield first
                yield from formulas
                return

    def _add_level(self) -> bool:
        """Says whether there were tries enough."""
        levels, size = self._levels, len(self._levels)
        pairs = [(levels[part], levels[size - part]) for part in range(1, size // 2 + 1)]
        self._tries -= 2 * sum(len(short) * len(long) for short, long in pairs)
        if self._tries < 0:
            return False
        masks: set[int] = set()
        for short, long in pairs:
            masks |= {one & other for one in short for other in long}
            masks |= {one | other for one in short for other in long}
        levels.append(masks.difference(*levels))
        return True

    def _formulas(self, mask: int, size: int) -> Iterator[s.Formula]:
        if size == 1:
            yield from self._leaves.get(mask, ())
        for part in range(1, size // 2 + 1):
            for joint, one, other in self._parts(mask, part, size - part):
                for parts in product(self._few(one, part), self._few(other, size - part)):
                    yield s.joined(joint, parts)

    def _few(self, mask: int, size: int) -> list[s.Formula]:
        """One wording of a long part is enough, and to look for more would multiply the work."""
        return [*islice(self._formulas(mask, size), 2 if size == 1 else 1)]

    def _parts(self, mask: int, short: int, long: int) -> Iterator[tuple[type[s.And | s.Or], int, int]]:
        """Both parts of an "and" take all that it does, and neither part of an "or" takes any more."""
        for joint, join in _JOINTS.items():
            ones, others = (
                sorted(one for one in self._levels[size] if join(one, mask) == mask) for size in (short, long)
            )
            for one in ones:
                if self._last_tries < 0:
                    return
                self._last_tries -= len(others)
                yield from ((joint, one, other) for other in others if join(one, other) == mask)
