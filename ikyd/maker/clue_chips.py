"""Chips build a grid's clue out of statements, and any rule that they could have built is found again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product
from typing import Any, get_args

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule, grid_rule_of
from ikyd.inference.deduction.grids.searching import find_world
from ikyd.rules import syntax as s
from ikyd.rules.cards import Number, to_number, written
from ikyd.rules.grids.conditions import ALWAYS, NEVER, opposite
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.readings import ITEM_COUNTS, ClueReading, ReadingForm, rule_text_of

# This stands for an item that has yet to be chosen.
BLANK = -1
_ORDERINGS = ("comparison", "multiple", "beside", "between", "end")
_FORMS = {
    "is": _("A goes with B"),
    "either": _("A: either B or C"),
    "any": _("A: B or C or both"),
    "pairs": _("Of A and B, one is C and the other D"),
    "different": _("All are different"),
    "comparison": _("A is more or less than B"),
    "multiple": _("A is so many times B"),
    "beside": _("A is beside or apart from B"),
    "between": _("A is between B and C"),
    "end": _("A is at an end"),
}
_LIMITS = {"exactly": _("Exactly"), "at least": _("At least"), "at most": _("At most")}
# A row of chips has its title, the words of each chip by its value, and the value that is chosen.
ChipRow = tuple[str, dict[str, str], str]


def chip_rows(reading: ClueReading, grid: LogicGrid) -> dict[str, ChipRow]:
    """Returns a row of chips for each part of a statement but its items, by the part's name."""
    scales = {str(one.place): one.name for one in grid.categories if one.is_ordered}
    forms = {form: words for form, words in _FORMS.items() if scales or form not in _ORDERINGS}
    rows: dict[str, ChipRow] = {
        "form": (_("Kind"), forms, reading.form),
        "holds": (_("This is"), {"yes": _("True"), "no": _("Not true")}, "yes" if reading.holds else "no"),
    }
    if reading.form not in _ORDERINGS:
        return rows
    rows["scale"] = (_("Going by"), scales, str(reading.scale))
    if reading.form == "comparison":
        directions = {"more": _("More or later"), "less": _("Less or earlier")}
        rows["direction"] = (_("A is"), directions, reading.direction)
    if reading.form != "end":
        amounts = {"" if one is None else written(one): one for one in _amounts(reading, grid)}
        title = _("Times") if reading.form == "multiple" else _("By") if reading.items[1:] else _("Than")
        chosen = "" if reading.amount is None else written(reading.amount)
        rows["amount"] = (title, {text: text or _("Any amount") for text in amounts}, chosen)
    if reading.form in ("comparison", "beside") and reading.items[1:] and reading.amount is not None:
        rows["limit"] = (_("That is"), _LIMITS, reading.limit)
    return rows


def _amounts(reading: ClueReading, grid: LogicGrid) -> list[Number | None]:
    """Returns the amounts that are on offer. None, for any amount, comes first if the statement allows it."""
    values = [item.amount or 0 for item in grid.categories[reading.scale or 0].items]
    amounts = {one - other for one in values for other in values if one > other}
    if reading.form == "multiple":
        amounts = {2, 3, 4, 5, 10}
    elif len(reading.items) == 1:
        amounts = {*values}
    if reading.amount is not None:
        amounts.add(reading.amount)
    if reading.form in ("comparison", "between") and reading.items[1:]:
        return [None, *sorted(amounts)]
    return [*sorted(amounts)]


def with_chip(reading: ClueReading, part: str, value: str, grid: LogicGrid) -> ClueReading:
    """Returns the statement once a chip of one of its rows is chosen."""
    rows = chip_rows(reading, grid)
    part = one_of("part", part, rows)
    value = one_of(part, value, rows[part][1])
    if value == rows[part][2]:
        return reading
    if part == "form":
        form: ReadingForm = one_of(part, value, get_args(ReadingForm))
        fewest, most = ITEM_COUNTS[form]
        items = (*reading.items, *[BLANK] * most)[: min(most, max(fewest, 2, len(reading.items)))]
        first_scale = next((one.place for one in grid.categories if one.is_ordered), None)
        scale = first_scale if reading.scale is None else reading.scale
        return with_items(ClueReading(form, (), reading.holds, scale), items, grid)
    if part == "scale":
        return with_items(replace(reading, scale=int(value), amount=None), reading.items, grid)
    meanings: dict[str, Any] = {"holds": value == "yes", "amount": to_number(value)}
    return replace(reading, **{part: meanings.get(part, value)})


def with_items(reading: ClueReading, items: Sequence[int], grid: LogicGrid) -> ClueReading:
    """Returns the statement with these items, and with an amount if it can't do without one."""
    # With one item, a comparison's amount is a number to compare with. With two, it is a difference.
    amount = reading.amount if len(items) == len(reading.items) else None
    reading = replace(reading, items=tuple(items), amount=amount)
    if amount is None and reading.form in _ORDERINGS and reading.form != "end":
        return replace(reading, amount=_amounts(reading, grid)[0])
    return reading


def rule_of(readings: Sequence[ClueReading], grid: LogicGrid) -> GridRule:
    """Returns the rule that the chips spell, or raises an IkydError that says what they still need."""
    for reading in readings:
        if BLANK in reading.items:
            raise IkydError(_("Choose an item for each letter."))
        if grid_rule(grid, reading.rule_text(grid)).condition in (ALWAYS, NEVER):
            raise IkydError(_("These chips say nothing that depends on how the grid is filled."))
    return grid_rule(grid, rule_text_of(tuple(readings), grid))


def readings_of(rule: GridRule) -> tuple[ClueReading, ...]:
    """Returns statements that mean just what a rule does, or none if chips can't build it."""
    if whole := _reading_of(rule):
        return (whole,)
    parts = rule.formula.parts if isinstance(rule.formula, s.And) else ()
    readings = tuple(filter(None, (_reading_of(grid_rule_of(rule.grid, part)) for part in parts)))
    return readings if len(readings) == len(parts) else ()


def _reading_of(rule: GridRule) -> ClueReading | None:
    grid = rule.grid
    denial = opposite(rule.condition, grid)
    fitting, failing = find_world(grid, [rule.condition]), find_world(grid, [denial])
    if not (fitting and failing):
        return None
    for reading in _guesses(rule):
        with suppress(IkydError):
            guess = grid_rule(grid, reading.rule_text(grid))
            if not guess.fits(fitting) or guess.fits(failing):
                continue
            differences = [guess.condition, denial], [opposite(guess.condition, grid), rule.condition]
            if guess.condition == rule.condition or not any(find_world(grid, one) for one in differences):
                return reading
    return None


def _guesses(rule: GridRule) -> Iterator[ClueReading]:
    """Yields each statement that has just the items and numbers of a rule, with the plainest first."""
    items: dict[int, None] = {}
    scales: dict[int, None] = {}
    amounts: dict[Number | None, None] = {None: None}
    for node in s.nodes(rule.formula):
        if isinstance(node, s.Lookup | s.NamedItem):
            items[node.item] = None
        elif isinstance(node, s.Constant) and not isinstance(node.value, str | bool):
            amounts[node.value] = None
        elif isinstance(node, s.OneOf) and isinstance(node.term, s.Lookup):
            items[node.term.item] = None
            found = [rule.grid.categories[node.term.category].find(written(one)) for one in node.values]
            items |= {item.id: None for item in found if item}
        if isinstance(node, s.Lookup) and rule.grid.categories[node.category].is_ordered:
            scales[node.category] = None
    orders = [*permutations(items)] if len(items) <= 4 else [tuple(items)]
    # A clue about the ends names their two items too.
    for order, holds in product([*orders, tuple(items)[:1]], (True, False)):
        for form, (fewest, most) in ITEM_COUNTS.items():
            if not fewest <= len(order) <= most or (form == "different" and len(order) == 2):
                continue
            if form not in _ORDERINGS:
                yield ClueReading(form, order, holds)
                continue
            for scale, amount in product(scales, amounts):
                reading = ClueReading(form, order, holds, scale, amount)
                yield reading
                if form == "comparison":
                    yield replace(reading, direction="less")
                if form in ("comparison", "beside") and amount is not None:
                    yield from (replace(reading, limit="at least"), replace(reading, limit="at most"))
