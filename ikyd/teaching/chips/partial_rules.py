"""This module turns the part of a typed rule that was understood into chips for the student to finish."""

from collections.abc import Sequence

from ikyd.rules import syntax as s
from ikyd.rules.effort import is_quick
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.rule_chips import ChipPlace, ChipRow, chips_for

# These bound the work: the parts of an "and" that are tried, the cells that one of them may read, and its
# chips times the kinds of previous card.
_MOST_PARTS = 6
_MOST_CELLS = 4
_MOST_ANSWERS = 3000


def chips_toward(rule: Rule, rows: Sequence[ChipRow]) -> tuple[set[ChipPlace], str] | None:
    """Returns chips and a joint that build the rule, or else as many of the parts of an "and" as can be."""
    if whole := _chips_on_its_cells(rule, rows):
        return whole
    if not isinstance(rule.formula, s.And):
        return None
    chips: set[ChipPlace] = set()
    for part in rule.formula.parts[:_MOST_PARTS]:
        found = _chips_on_its_cells(rule.deck.rule_of(part), rows)
        if found is None:
            continue
        more, joint = found
        its_rows = {row for row, _place in more}
        # Two chips in one row mean "or", so two parts can't share a row.
        is_apart = its_rows.isdisjoint(row for row, _place in chips)
        if is_apart and (joint == "and" or len(its_rows) == 1):
            chips |= more
    return (chips, "and") if chips else None


def _chips_on_its_cells(rule: Rule, rows: Sequence[ChipRow]) -> tuple[set[ChipPlace], str] | None:
    """Does as `chips_for` does, but tries only the chips about cells that the rule reads, if they are few."""
    deck = rule.deck
    cells = set(s.cells(rule.formula))
    if len(cells) > _MOST_CELLS or not is_quick(rule, deck):
        return None
    few_rows = []
    # For each of those rows, the places that its chips have among all the rows.
    places = []
    for at, row in enumerate(rows):
        kept = {place: one for place, one in enumerate(row.options) if cells.issuperset(s.cells(one.test))}
        if kept:
            few_rows.append(row._replace(options=tuple(kept.values())))
            places.append([(at, place) for place in kept])
    previous_columns = [cell.column for cell in cells if cell.previous]
    kinds_of_previous = len({tuple(card.cells[name] for name in previous_columns) for card in deck})
    if not few_rows or kinds_of_previous * sum(map(len, places)) > _MOST_ANSWERS:
        return None
    found = chips_for(rule, few_rows)
    if found is None:
        return None
    chips, joint = found
    return {places[row][place] for row, place in chips}, joint
