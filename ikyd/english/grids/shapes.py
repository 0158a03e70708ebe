"""This module recognizes the forms of clue that have words of their own, however a rule was typed."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from ikyd.rules import syntax as s
from ikyd.rules.cards import Number
from ikyd.rules.grids.conditions import Condition, Quota, Relation, atoms
from ikyd.rules.grids.grid import GridItem, LogicGrid
from ikyd.rules.grids.meaning import condition_of

# In a sum, this stands for the part that is a plain number.
_ONE = s.Constant(1)
_MOST_TRIES = 1500


class Together(NamedTuple):
    """This says that two items go together, or that they don't."""

    one: GridItem
    other: GridItem
    holds: bool


class Balance(NamedTuple):
    """This is a comparison with its terms gathered on the left, each with a weight. The first is over 0."""

    weights: dict[s.Term, Number]
    sign: str
    amount: Number


class Margin(NamedTuple):
    """This compares an amount with how far one term is above another."""

    one: s.Lookup
    other: s.Lookup
    sign: str
    amount: Number

    @property
    def turned(self) -> "Margin":
        """Returns the same comparison, as it is said of the other term."""
        return Margin(self.other, self.one, s.MIRRORED[self.sign], -self.amount)


def bare(formula: s.Formula, holds: bool = True) -> tuple[s.Formula, bool]:
    """Strips the outer "not"s from a formula, and returns the rest with whether that must hold or fail."""
    while isinstance(formula, s.Not):
        formula, holds = formula.part, not holds
    return formula, holds


def balance_of(formula: s.Formula, grid: LogicGrid) -> Balance | None:
    """Returns a comparison of numbers as a balance, unless its terms cancel out."""
    test, holds = bare(formula)
    if not isinstance(test, s.Compare):
        return None
    weights = _weights(s.Arithmetic(test.term, (("-", test.other),)), grid)
    amount = -weights.pop(_ONE, 0)
    sign = test.sign if holds else s.OPPOSITE[test.sign]
    if not weights:
        return None
    if next(iter(weights.values())) < 0:
        return Balance({term: -weight for term, weight in weights.items()}, s.MIRRORED[sign], -amount)
    return Balance(weights, sign, amount)


def _weights(term: s.Term, grid: LogicGrid) -> dict[s.Term, Number]:
    """Returns a term as a sum of other terms, each with its weight."""
    match term:
        case s.NamedItem(item=item) if (amount := grid.items[item].amount) is not None:
            return {_ONE: amount}
        case s.Constant(value) if not isinstance(value, str):
            return {_ONE: value}
        case s.Negative(inner):
            return {part: -weight for part, weight in _weights(inner, grid).items()}
        case s.Arithmetic(first, rest) if term.is_sum:
            total = _weights(first, grid)
            for sign, operand in rest:
                for part, weight in _weights(operand, grid).items():
                    total[part] = total.get(part, 0) + (weight if sign == "+" else -weight)
            return {part: weight for part, weight in total.items() if weight}
        case s.Arithmetic(s.Constant(by), [("*", inner)]) | s.Arithmetic(inner, [("*", s.Constant(by))]):
            if by and not isinstance(by, str):
                return {part: weight * by for part, weight in _weights(inner, grid).items()}
    return {term: 1}


def lead_of(formula: s.Formula, grid: LogicGrid) -> Margin | None:
    """Returns the comparison of two lookups that a formula makes, if that is all it does."""
    if balance := balance_of(formula, grid):
        match [*balance.weights.items()]:
            case [(s.Lookup() as one, 1), (s.Lookup() as other, -1)]:
                return Margin(one, other, balance.sign, balance.amount)
    return None


def gap_of(formula: s.Formula, grid: LogicGrid) -> Margin | None:
    """Returns a comparison of how far apart two lookups are, whichever of them is greater."""
    if balance := balance_of(formula, grid):
        match [*balance.weights.items()]:
            case [(s.Call("abs", inner), 1)]:
                lead = lead_of(s.Compare(inner, "=", s.Constant(0)), grid)
                if lead and lead.amount == 0:
                    return Margin(lead.one, lead.other, balance.sign, balance.amount)
    return None


def together_of(formula: s.Formula, grid: LogicGrid) -> Together | None:
    """Returns the two items of which a formula says only that they go together, or that they don't."""
    test, holds = bare(formula)
    match test:
        case s.Compare(s.Lookup() as term, "=" | "!=" as sign, s.NamedItem(item=item)):
            return Together(grid.items[term.item], grid.items[item], holds == (sign == "="))
        case s.OneOf(s.Lookup() as term, [_]):
            return Together(grid.items[term.item], listed_items(test, grid)[0], holds)
        case s.Different([_, _]) if rows := different_rows(test, grid):
            return Together(rows[0], rows[1], not holds)
    balance = balance_of(formula, grid)
    if not balance or balance.sign not in ("=", "!="):
        return None
    match [*balance.weights.items()]:
        case [(s.Lookup() as one, 1), (s.Lookup() as other, -1)] if one.category == other.category:
            if balance.amount == 0:
                return Together(grid.items[one.item], grid.items[other.item], balance.sign == "=")
        case [(s.Lookup() as one, 1)]:
            for value in grid.categories[one.category].items:
                if value.amount == balance.amount:
                    return Together(grid.items[one.item], value, balance.sign == "=")
    return None


def listed_items(test: s.OneOf, grid: LogicGrid) -> list[GridItem]:
    """Returns the items in the list that a lookup is tested against."""
    assert isinstance(test.term, s.Lookup)
    category = grid.categories[test.term.category]
    found = (
        category.find(value if isinstance(value, str) else s.spelled(s.Constant(value)))
        for value in test.values
    )
    return [item for item in found if item]


def different_rows(test: s.Different, grid: LogicGrid) -> list[GridItem]:
    """Returns the items that a test puts in different rows. There are none if it spans several categories."""
    items, categories = [], set()
    for term in test.terms:
        if not isinstance(term, s.Lookup | s.NamedItem):
            return []
        items.append(grid.items[term.item])
        categories.add(term.category if isinstance(term, s.Lookup) else items[-1].category)
    return items if len(categories) == 1 else []


def ticks_of(parts: Sequence[s.Formula], grid: LogicGrid) -> list[Together]:
    """Returns a tick for each part, or none at all unless each is a tick in a different box."""
    marks = [together_of(part, grid) for part in parts]
    ticks = [mark for mark in marks if mark and mark.holds and mark.one.category != mark.other.category]
    return ticks if len({frozenset(tick[:2]) for tick in ticks}) == len(parts) else []


def shared_item(ticks: Sequence[Together]) -> tuple[GridItem, list[GridItem]] | None:
    """Returns the item that is in every one of the boxes, and the other item of each."""
    for item in (ticks[0].one, ticks[0].other) if ticks else ():
        if all(item in (tick.one, tick.other) for tick in ticks):
            return item, [tick.other if tick.one == item else tick.one for tick in ticks]
    return None


def all_paired(ticks: Sequence[Together]) -> list[GridItem]:
    """Returns the boxes' items, if there is a box for every two of them that could go together."""
    items = [*dict.fromkeys(item for tick in ticks for item in (tick.one, tick.other))]
    pairs = sum(one.category != other.category for one, other in combinations(items, 2))
    return items if pairs == len(ticks) else []


def _conjuncts(formula: s.Formula) -> Sequence[s.Formula]:
    return formula.parts if isinstance(formula, s.And) else ()


def pair_of_pairs(one: s.Formula, other: s.Formula, grid: LogicGrid) -> list[GridItem]:
    """Returns A, B, C and D, if one formula pairs A with C and B with D, and the other swaps C and D."""
    straight, crossed = ticks_of(_conjuncts(one), grid), ticks_of(_conjuncts(other), grid)
    if len(straight) != 2 or len(crossed) != 2:
        return []
    (a, c, _holds), second = straight
    for b, d in ((second.one, second.other), (second.other, second.one)):
        swapped = {frozenset((a, d)), frozenset((b, c))}
        if len({a, b, c, d}) == 4 and swapped == {frozenset(tick[:2]) for tick in crossed}:
            return [a, b, c, d]
    return []


def rising(parts: Sequence[s.Formula], grid: LogicGrid) -> list[s.Lookup]:
    """Returns three lookups from least to greatest, if two formulas put them in that order."""
    steps = []
    for part in parts:
        lead = lead_of(part, grid)
        if not lead or lead.amount or lead.sign not in ("<", ">") or lead.one.category != lead.other.category:
            return []
        steps.append((lead.one, lead.other) if lead.sign == "<" else (lead.other, lead.one))
    if len(steps) == 2:
        for (low, middle), (middle_again, high) in (steps, steps[::-1]):
            if middle == middle_again and low != high:
                return [low, middle, high]
    return []


def between(one: s.Formula, other: s.Formula, grid: LogicGrid) -> list[s.Lookup]:
    """Returns three lookups, if one formula puts them in that order and the other in the opposite order."""
    up = rising(_conjuncts(one), grid)
    return up if up == rising(_conjuncts(other), grid)[::-1] else []


def either_way(one: s.Formula, other: s.Formula, grid: LogicGrid) -> Margin | None:
    """Returns the gap that two formulas ask for, if each puts a different one of two lookups in the lead."""
    first, second = lead_of(one, grid), lead_of(other, grid)
    if not first or not second or first.sign != "=" or not first.amount:
        return None
    if first._replace(amount=-first.amount) in (second, second.turned):
        return first._replace(amount=max(first.amount, -first.amount))
    return None


def exclusive_parts(formula: s.Formula) -> tuple[s.Formula, s.Formula] | None:
    """Returns the two parts of which a formula says that just one is true."""
    match formula:
        case s.If(one, s.Not(denied), other) if denied == other:
            return one, other
        case s.And([s.Or([one, other]), s.Not(s.And(both))]) if Counter(both) == Counter((one, other)):
            return one, other
        case s.Compare(s.HowMany([one, other]), "=", s.Constant(1)):
            return one, other
    return None


def could_both_hold(one: s.Formula, other: s.Formula, grid: LogicGrid) -> bool:
    """Says whether two formulas could be true at once. If that is slow to find, it says they could."""
    both = Quota((condition_of(one, grid), condition_of(other, grid)), frozenset({2}))
    terms = [*dict.fromkeys(term for atom in atoms(both) for term in _terms_of(atom, grid))]
    if grid.size ** len(terms) > _MOST_TRIES:
        return True
    choices = [[item.id for item in grid.categories[category].items] for category, _item in terms]
    for values in product(*choices):
        given = dict(zip(terms, values, strict=True))
        if _holds_given(both, given, grid) and _agree(given, grid):
            return True
    return False


def _terms_of(atom: Condition, grid: LogicGrid) -> tuple[tuple[int, int], ...]:
    assert not isinstance(atom, Quota)
    return atom.terms if isinstance(atom, Relation) else ((grid.items[atom.other].category, atom.one),)


def _holds_given(condition: Condition, given: dict[tuple[int, int], int], grid: LogicGrid) -> bool:
    if isinstance(condition, Quota):
        return sum(_holds_given(part, given, grid) for part in condition.parts) in condition.numbers
    values = tuple(given[term] for term in _terms_of(condition, grid))
    return values in condition.allowed if isinstance(condition, Relation) else values == (condition.other,)


def _agree(given: dict[tuple[int, int], int], grid: LogicGrid) -> bool:
    """Says whether the terms can have these values with no two items of a category in one row."""
    rows: dict[int, set[int]] = {}
    for (_category, item), value in given.items():
        row = rows.get(item, {item}) | rows.get(value, {value})
        if len({grid.items[one].category for one in row}) < len(row):
            return False
        rows.update(dict.fromkeys(row, row))
    return True
