"""This module says why a formula is true or false in a row of a truth table."""

from collections.abc import Sequence

from ikyd.common.translation import _, and_list
from ikyd.rules.logic.propositions import Proposition, TruthRow


def deciding_parts(formula: Proposition, row: TruthRow) -> Sequence[Proposition]:
    """Returns the fewest of a formula's own parts whose values settle it in this row."""
    holds = formula.fits(row)
    if formula.connective == ("or" if holds else "and"):
        return [next(part for part in formula.parts if part.fits(row) == holds)]
    if formula.connective == "if" and holds:
        condition, then = formula.parts
        return [then] if condition.fits(row) else [condition]
    return formula.parts


def value_clause(formula: Proposition, row: TruthRow) -> str:
    """Returns a clause such as "p is true". A longer formula is quoted, as it may have its own "and"."""
    shown = f"“{formula}”" if formula.parts else formula.text
    text = _("{formula} is true") if formula.fits(row) else _("{formula} is false")
    return text.format(formula=shown)


def why_in_row(formula: Proposition, row: TruthRow) -> str:
    """Returns a sentence such as: Here p is true and q is false, so “p → q” is false."""
    verdict = value_clause(formula, row)
    if not formula.parts:
        return _("Here {verdict}.").format(verdict=verdict)
    facts = dict.fromkeys(value_clause(part, row) for part in deciding_parts(formula, row))
    return _("Here {facts}, so {verdict}.").format(facts=and_list([*facts]), verdict=verdict)
