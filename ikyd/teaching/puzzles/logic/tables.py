"""These puzzles have truth tables to fill in, or pairs of formulas that may mean the same."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from ikyd.common.chance import shuffled
from ikyd.common.translation import _
from ikyd.rules.logic.propositions import Connective, Proposition
from ikyd.rules.logic.reading import proposition
from ikyd.rules.logic.rows import rows_for
from ikyd.rules.logic.spelling import grouped
from ikyd.teaching.puzzles.logic.twins import LogicLevel, Twins, denial, disguised, drawn_forms
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.same_meaning import SameMeaning

_JOINTS: tuple[Connective, ...] = ("and", "or", "if", "iff")
# This many tries are enough for every code.
_MOST_TRIES = 200

_MEANINGS = (
    Twins("¬(p ∧ q), ¬p ∨ ¬q", "¬(p ∧ q), ¬p ∧ ¬q"),
    Twins("¬(p ∨ q), ¬p ∧ ¬q", "¬(p ∨ q), ¬p ∨ ¬q"),
    Twins("p → q, ¬q → ¬p", "p → q, ¬p → ¬q"),
    Twins("p → q, ¬p ∨ q", "p → q, p ∨ ¬q"),
    Twins("¬(p → q), p ∧ ¬q", "¬(p → q), ¬p ∧ q"),
    Twins("¬(p ↔ q), p ↔ ¬q", "¬(p ↔ q), ¬p ↔ ¬q"),
    Twins("p ↔ q, (p → q) ∧ (¬p → ¬q)", "p ↔ q, (p → q) ∧ (¬q → ¬p)"),
    Twins("p ↔ q, (p ∨ ¬q) ∧ (¬p ∨ q)", "p ↔ q, (p ∨ q) ∧ (¬p ∨ ¬q)"),
    Twins("p ∧ (q ∨ r), (p ∧ q) ∨ (p ∧ r)", "p ∧ (q ∨ r), (p ∨ q) ∧ (p ∨ r)"),
    Twins("p ∨ (q ∧ r), (p ∨ q) ∧ (p ∨ r)", "p ∨ (q ∧ r), (p ∧ q) ∨ (p ∧ r)"),
    Twins("(p ∧ q) → r, (p → r) ∨ (q → r)", "(p ∧ q) → r, (p → r) ∧ (q → r)"),
    Twins("p → (q ∨ r), (p → q) ∨ (p → r)", "p → (q ∨ r), (p → q) ∧ (p → r)"),
    Twins("(p ∧ q) → r, p → (q → r)", "(p ∧ q) → r, (p → q) → r"),
    Twins("(p ∨ q) → r, (p → r) ∧ (q → r)", "(p ∨ q) → r, (p → r) ∨ (q → r)"),
    Twins("p → (q ∧ r), (p → q) ∧ (p → r)", "p → (q ∧ r), (p → q) ∨ (p → r)"),
    Twins("p → (q ∨ r), (p ∧ ¬q) → r", "p → (q ∨ r), (p ∧ q) → ¬r"),
    Twins("¬(p ∧ (q ∨ r)), ¬p ∨ (¬q ∧ ¬r)", "¬(p ∧ (q ∨ r)), ¬p ∧ (¬q ∨ ¬r)"),
)


class FormulaSize(NamedTuple):
    letters: str
    # How many connectives join two parts, and how many are "not".
    joints: int
    nots: int


def _formula(size: FormulaSize, chance: Random) -> Proposition:
    """Returns a random formula of this size, in which no connective but "not" comes twice."""
    repeated = chance.sample(size.letters, size.joints + 1 - len(size.letters))
    letters = iter(shuffled([*size.letters, *repeated], chance))
    joints = iter(chance.sample(_JOINTS, size.joints))
    parts = 2 * size.joints + 1
    are_denied = iter(shuffled([at < size.nots for at in range(parts)], chance))

    def part(joint_count: int) -> Proposition:
        if joint_count:
            on_the_left = chance.randrange(joint_count)
            whole = Proposition("", next(joints), (part(on_the_left), part(joint_count - 1 - on_the_left)))
        else:
            whole = Proposition(next(letters), "letter")
        return denial(whole) if next(are_denied) else whole

    return part(size.joints)


def _is_worth_working_out(formula: Proposition) -> bool:
    """Says whether each part hangs on all its letters, and has a column that no other part has."""
    rows = rows_for(formula.letters)
    # Otherwise a column of all T or all F would be nearly right.
    if not rows.count / 4 <= rows.where(formula).bit_count() <= 3 * rows.count / 4:
        return False
    parts = [*dict.fromkeys(formula.inside_out())]
    for part in parts:
        columns = {letter: rows.where(Proposition(letter, "letter")) for letter in part.letters}
        for letter in part.letters:
            if part.rows_of(columns | {letter: 0}, rows.everything) == rows.where(part):
                return False
    return len({rows.where(part) for part in parts}) == len(parts)


def _tables(sizes: tuple[FormulaSize, ...], chance: Random, *, has_parts: bool = True) -> list[AnyStep]:
    def worthy(size: FormulaSize) -> Iterator[Proposition]:
        return filter(_is_worth_working_out, (_formula(size, chance) for _try in range(_MOST_TRIES)))

    # No two of a puzzle's tables have the same answer.
    by_column: dict[int, str] = {}
    for size in sizes:
        rows = rows_for(tuple(size.letters))
        formula = next(one for one in worthy(size) if rows.where(one) not in by_column)
        by_column[rows.where(formula)] = grouped(formula)
    return [FillTable([text], parts=has_parts) for text in by_column.values()]


def _same_meanings(chance: Random) -> list[AnyStep]:
    steps: list[AnyStep] = []
    for form in drawn_forms(_MEANINGS, chance):
        pair = disguised([*map(proposition, form.split(", "))], chance, may_deny="pqr")
        one, other = map(grouped, shuffled(pair, chance))
        steps.append(SameMeaning(one, other))
    return steps


TABLE_LEVELS = {
    1: LogicLevel(_("One connective"), partial(_tables, (FormulaSize("pq", 1, 0),) * 3)),
    2: LogicLevel(_("Part by part"), partial(_tables, (FormulaSize("pq", 1, 2), FormulaSize("pq", 2, 1)))),
    3: LogicLevel(_("Three letters"), partial(_tables, (FormulaSize("pqr", 2, 1),) * 2)),
    4: LogicLevel(
        _("No columns for the parts"),
        partial(_tables, (FormulaSize("pqr", 2, 2), FormulaSize("pqr", 3, 1)), has_parts=False),
    ),
    5: LogicLevel(_("The same meaning?"), _same_meanings),
}
