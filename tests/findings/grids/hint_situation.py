"""A situation reads the facts and items back from a sentence of a grid's hint, for its check."""

import re

from ikyd.rules import syntax as s
from ikyd.rules.grids.conditions import all_of, marked, opposite
from ikyd.rules.grids.grid import pairing
from tests.inference.deduction.explaining import by_hand


class Situation:
    """This holds a puzzle, a student's marks, and the hint, step or broken clue that is being read."""

    def __init__(self, left, marks, said, answer=None):
        self.left, self.grid, self.marks, self.said, self.answer = left, left.grid, marks, said, answer
        self.lit = by_hand.conditions_of([], said.rests_on.items())
        # What a chain has supposed or shown, line by line, and the line at which each supposition began.
        self.so_far, self.began = [], []

    def __repr__(self):
        return f"{self.said!r}, after {[clue.rule.text for clue in self.left.clues]}"

    def read(self, words):
        return [self.left.rule(rule).condition for rule in re.findall("⟨(.*?)⟩", words)]

    def gives(self, given, *claims):
        return claims and not self.allows(*given, opposite(all_of(claims), self.grid))

    def allows(self, *conditions):
        return by_hand.is_possible(self.grid, conditions)

    def marks_in(self, words):
        """Returns the marks that some clauses state, or None if one says something else."""
        marks = {}
        for rule in re.findall("⟨(.*?)⟩", words):
            formula = self.left.rule(rule).formula
            test = formula.part if isinstance(formula, s.Not) else formula
            if isinstance(formula, s.OneOf):
                return None
            values = test.values if isinstance(test, s.OneOf) else [test.other.value]
            for value in values:
                other = self.grid.categories[test.term.category].find(str(value))
                marks[pairing(test.term.item, other.id)] = isinstance(test, s.Compare) and test.sign == "="
        return marks

    def are_lit(self, known):
        return self.marks_in(known) == self.said.rests_on

    @property
    def known(self):
        """Returns the marks that are lit or were said, with the crosses in the lines of each such tick."""
        stated = {*self.said.rests_on.items(), *(mark for line in self.so_far for mark in line.items())}
        lines = [(box, line) for box, holds in stated if holds for line in by_hand.lines(self.grid)]
        return stated | {
            (other, False) for box, line in lines if box in line for other in line if other != box
        }

    def are_known(self, known):
        return {*self.marks_in(known).items()} <= self.known

    def stated(self, lines):
        return [marked(*mark) for line in lines for mark in line.items()]

    def item(self, label):
        (item,) = self.items(label)
        return item

    def items(self, labels):
        return {int(item) for item in re.findall(r"⟦(\d+)⟧", labels)}

    def are_linked(self, items):
        """Says whether the lit ticks put all these items in one row."""
        first, *others = self.items(items)
        return self.gives(self.lit, *(pairing(first, other) for other in others))

    def line(self, item, category):
        return [pairing(self.item(item), one.id) for one in self.grid.find_category(category[1:-1]).items]

    def box(self, one, other):
        return pairing(self.item(one), self.item(other))

    def clue(self, n):
        assert self.left.clues[n - 1] in self.said.clues
        return self.left.clues[n - 1].condition

    @property
    def condition(self):
        (clue,) = self.said.clues
        return clue.condition

    @property
    def made(self):
        return by_hand.conditions_of([], self.said.makes.items())

    @property
    def sides(self):
        """Returns, for each side of the clue, what the lit marks alone say of it."""
        return [
            True if self.gives(self.lit, part) else None if self.allows(*self.lit, part) else False
            for part in self.said.link.part.condition.parts
        ]
