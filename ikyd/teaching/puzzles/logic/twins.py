"""A question with two answers is one of a pair of twins, which look alike and have opposite answers.

A fair coin chooses the twin, afresh for each question. So neither a question's looks nor the answers before
it are any help to a student who guesses.
"""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple

from ikyd.common.chance import shuffled
from ikyd.rules.logic.propositions import Proposition
from ikyd.teaching.steps import AnyStep

# A guesser gets this many right one time in 16.
QUESTIONS = 4


class LogicLevel(NamedTuple):
    about: str
    steps: Callable[[Random], list[AnyStep]]


class Twins(NamedTuple):
    """The answer to `yes` is valid, or the same. Each has commas between its sentences."""

    yes: str
    no: str


def drawn_forms(pairs: Sequence[Twins], chance: Random, count: int = QUESTIONS) -> list[str]:
    """Returns one twin from each of some different pairs."""
    return [chance.choice(twins) for twins in chance.sample(pairs, count)]


def denial(formula: Proposition) -> Proposition:
    """Returns a formula's opposite, with no double "not". It has no text until `grouped` spells it."""
    return formula.parts[0] if formula.connective == "not" else Proposition("", "not", (formula,))


def disguised(
    formulas: Sequence[Proposition], chance: Random, may_deny: Collection[str]
) -> list[Proposition]:
    """Returns formulas that are related just as these are, though they look different.

    The letters change places, as do the parts of each "and" and "or". Each letter of `may_deny` may also
    become its denial throughout.
    """
    letters = sorted({letter for formula in formulas for letter in formula.letters})
    stand_ins = {}
    for letter, other in zip(letters, shuffled(letters, chance), strict=True):
        stand_ins[letter] = Proposition(other, "letter")
        if letter in may_deny and chance.random() < 0.5:
            stand_ins[letter] = denial(stand_ins[letter])

    def rewritten(formula: Proposition) -> Proposition:
        if formula.connective == "letter":
            return stand_ins[formula.text]
        parts = tuple(map(rewritten, formula.parts))
        if formula.connective == "not":
            return denial(parts[0])
        return Proposition(
            "", formula.connective, parts if formula.connective == "if" else shuffled(parts, chance)
        )

    return [*map(rewritten, formulas)]
