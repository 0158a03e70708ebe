"""These checks work out what is true of an argument of letters with Python's own operators."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from tests.findings.checks import Checks

checks = Checks()
_OPERATORS = str.maketrans({"¬": " not ", "∧": " and ", "∨": " or ", "→": "<=", "↔": "=="})


@cache
def _compiled(formula):
    return compile(formula.translate(_OPERATORS).strip(), "formula", "eval")


def holds(formula, row):
    """Says whether a formula is true in a row. Each of its parts must be in brackets."""
    return eval(_compiled(formula), {}, row)


@dataclass
class Argued:
    """This is a step as it was asked and answered. The `conclusion` is its claim, if it has one."""

    letters: str
    premises: list
    conclusion: str = ""
    supposed: str = ""
    answer: tuple | None = None
    is_right: bool = False
    # The row that a line is about.
    row: dict | None = None

    def rows(self, premises):
        values = product([True, False], repeat=len(self.letters))
        rows = (dict(zip(self.letters, one, strict=True)) for one in values)
        return [row for row in rows if all(holds(premise, row) for premise in premises)]

    @property
    def supposition(self):
        return [self.supposed] if self.supposed else []

    @property
    def left(self):
        return self.rows(self.premises + self.supposition)

    @property
    def counterexamples(self):
        return [row for row in self.left if not holds(self.conclusion, row)]

    @property
    def values(self):
        return {holds(self.conclusion, row) for row in self.left}

    def numbered(self, words):
        return [self.premises[int(number) - 1] for number in re.findall(r"\d+", words)]

    def are_the_fewest(self, some, suffice):
        """Says whether these sentences suffice, and no fewer would."""
        fewer = combinations(self.premises + self.supposition, len(some) - 1) if some else ()
        return suffice(some) and not any(map(suffice, fewer))

    def clash(self, some):
        return not self.rows(some)

    def settle(self, some):
        return {holds(self.conclusion, row) for row in self.rows(some)} <= self.values

    def prove(self, some):
        return all(holds(self.conclusion, row) for row in self.rows(some))

    @property
    def before(self):
        return self.rows(self.premises[:-1])

    @property
    def crossed(self):
        return [row_of(name) for name in self.answer]

    @property
    def missed(self):
        return sum(row not in self.left and row not in self.crossed for row in self.before)

    @property
    def spared(self):
        return sum(row in self.left for row in self.crossed)


def row_of(name):
    return {setting[0]: setting[-1] == "T" for setting in name.split()}


def explains(now, reason, formula):
    """Says whether each clause of a reason is true of the row, and the last is about the formula."""
    clauses = re.findall(r"(?:“(.+?)”|\b(\w)) is (true|false)", reason)
    are_true = all(holds(long or short, now.row) == (word == "true") for long, short, word in clauses)
    return are_true and formula in clauses[-1]


def is_a_counterexample(now):
    return now.row in now.counterexamples


def in_words(case):
    return {letter: word == "true" for letter, word in re.findall(r"(\w) is (true|false)", case)}


CHECKS = {
    "mark-right": lambda now: now.answer is not None and now.is_right,
    "mark-wrong": lambda now: now.answer is not None and not now.is_right,
    "argument-valid": lambda now: not now.counterexamples,
    "argument-invalid": lambda now: now.counterexamples,
    "argument-only-counterexample": lambda now: now.counterexamples == [now.row],
    "argument-one-of-several": lambda now, n: is_a_counterexample(now) and n == len(now.counterexamples) > 1,
    "argument-true-in-all": lambda now, n: n == len(now.left) and now.values == {True},
    "argument-needs-none": lambda now: now.prove([]),
    "argument-needs-all": lambda now, premises: (
        now.numbered(premises) == now.premises and now.are_the_fewest(now.premises, now.prove)
    ),
    "argument-needs-some": lambda now, premises: (
        len(now.numbered(premises)) < len(now.premises)
        and now.are_the_fewest(now.numbered(premises), now.prove)
    ),
    "deduce-clues-clash": lambda now, clues: now.clash(now.numbered(clues)),
    "argument-anything-follows": lambda now: now.clash(now.premises),
    "argument-both-right": lambda now: not now.left,
    "argument-both-follow": lambda now, claim: not now.left and now.conclusion in claim,
    "argument-supposed-impossible": lambda now: now.clash(now.supposition),
    "argument-supposed-clashes": lambda now, premises: (
        now.clash(now.numbered(premises) + now.supposition) and not now.clash(now.premises)
    ),
    "case-none": lambda now: not now.counterexamples,
    "case-exists": lambda now: now.counterexamples,
    "case-refutes": lambda now: row_of(" ".join(now.answer)) in now.counterexamples,
    "case-instead": lambda now, case: in_words(case) in now.counterexamples,
    "case-premise-false": lambda now, n: not holds(now.premises[n - 1], row_of(" ".join(now.answer))),
    "case-conclusion-true": lambda now: holds(now.conclusion, row_of(" ".join(now.answer))),
    "case-all-true": lambda now: now.row in now.left,
    "case-premise": lambda now, n, reason: explains(now, reason, now.premises[n - 1]),
    "case-conclusion": lambda now, reason: explains(now, reason, now.conclusion),
    # Ruling out.
    "deduce-rules-out": lambda now, n: n == len(now.before) - len(now.left) > 0,
    "deduce-rules-out-nothing": lambda now: now.before == now.left,
    "deduce-goes": lambda now, reason: (
        now.row in now.before and now.row not in now.left and explains(now, reason, now.premises[-1])
    ),
    "deduce-stays": lambda now, reason: now.row in now.left and explains(now, reason, now.premises[-1]),
    "deduce-flipped-all": lambda now, spared: (
        len(now.crossed) == len(now.before) and spared == now.spared > 0
    ),
    "deduce-spared": lambda now, spared: (now.missed, now.spared) == (0, spared),
    "deduce-missed-and-spared": lambda now, missed, spared: (now.missed, now.spared) == (missed, spared),
    "deduce-missed": lambda now, missed: (now.missed, now.spared) == (missed, 0),
    "row-number": lambda now, n: now.rows([])[n - 1] == now.row,
    "row-missed": lambda now, n: now.rows([])[n - 1] == now.row and now.row not in now.left + now.crossed,
    "row-crossed-out": lambda now, n: (
        now.rows([])[n - 1] == now.row and now.row in now.left and now.row in now.crossed
    ),
    "deduce-flipped-none": lambda now, missed: now.missed == missed and not now.crossed,
    # Is it true?
    "deduce-must": lambda now, claim: now.values == {True},
    "deduce-cannot": lambda now, claim: now.values == {False},
    "deduce-cannot-tell": lambda now: now.values == {True, False},
    "deduce-true-here": lambda now, claim: now.row in now.left and holds(now.conclusion, now.row),
    "deduce-false-here": lambda now, claim: is_a_counterexample(now),
    "deduce-instance-true": lambda now: now.row in now.left and holds(now.conclusion, now.row),
    "deduce-instance-false": is_a_counterexample,
    "deduce-supposed": lambda now, clue: now.supposed in clue,
    "deduce-true-in-all": lambda now: now.values == {True} and not now.supposed,
    "deduce-false-in-all": lambda now: now.values == {False} and not now.supposed,
    "deduce-true-in-all-kept": lambda now: now.values == {True} and now.supposed,
    "deduce-false-in-all-kept": lambda now: now.values == {False} and now.supposed,
    "deduce-by-clues": lambda now, clues: "remise" in clues and now.settle(now.numbered(clues)),
    "deduce-by-both": lambda now, clues: (
        "remise" in clues and now.settle(now.numbered(clues) + now.supposition)
    ),
    "deduce-by-supposition": lambda now: now.settle(now.supposition),
    "deduce-by-nothing": lambda now: now.settle([]),
}
for name, check in CHECKS.items():
    checks.of(name)(check)
