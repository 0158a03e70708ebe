"""This module works out the condition that a grid's formula stands for."""

from dataclasses import replace
from itertools import combinations, product
from math import prod

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Face, Value, written
from ikyd.rules.evaluation import answer
from ikyd.rules.grids.conditions import ALWAYS, NEVER, Condition, Relation, all_of, any_of, opposite, quota
from ikyd.rules.grids.grid import GridItem, LogicGrid, pairing

# One comparison is tried on every combination of its terms' values, and there may be this many.
_MOST_COMBINATIONS = 2500


def condition_of(formula: s.Formula, grid: LogicGrid) -> Condition:
    match formula:
        case s.Always(is_true):
            return ALWAYS if is_true else NEVER
        case s.Not(part):
            return opposite(condition_of(part, grid), grid)
        case s.And(parts):
            return all_of(condition_of(part, grid) for part in parts)
        case s.Or(parts):
            return any_of(condition_of(part, grid) for part in parts)
        case s.Iff(one, other):
            return quota([condition_of(one, grid), condition_of(other, grid)], [0, 2])
        case s.If(one, s.Not(denied), other) if denied == other:  # This is how "xor" is held.
            return quota([condition_of(one, grid), condition_of(other, grid)], [1])
        case s.Implies(condition, then):
            return any_of([opposite(condition_of(condition, grid), grid), condition_of(then, grid)])
        case s.If(condition, then, otherwise):
            holds = condition_of(condition, grid)
            when_true = all_of([holds, condition_of(then, grid)])
            return any_of([when_true, all_of([opposite(holds, grid), condition_of(otherwise, grid)])])
        case s.Different(terms):
            return all_of(
                _of_test(s.Compare(one, "!=", other), grid) for one, other in combinations(terms, 2)
            )
        case s.Function():
            raise IkydError(_("A grid’s rule is written as text, and can’t be a function."))
    if counts := s.counts_in(formula):
        return _with_counts(formula, counts, grid)
    return _of_test(formula, grid)


def _with_counts(test: s.TestOfATerm, counts: list[s.HowMany], grid: LogicGrid) -> Condition:
    """Returns the condition of a test that has counts in it, by trying each number that they could be."""
    _check_effort(
        prod(len(count.parts) + 1 for count in counts)
        * grid.size ** len(_lookups(s.with_counts(test, [0] * len(counts))))
    )
    parts = [[condition_of(part, grid) for part in count.parts] for count in counts]
    cases = {
        numbers: condition_of(s.with_counts(test, numbers), grid)
        for numbers in product(*(range(len(some) + 1) for some in parts))
    }
    if len(counts) == 1 and {*cases.values()} <= {ALWAYS, NEVER}:
        return quota(parts[0], [number for (number,), rest in cases.items() if rest == ALWAYS])
    return any_of(
        all_of([*(quota(some, [number]) for some, number in zip(parts, numbers, strict=True)), rest])
        for numbers, rest in cases.items()
    )


def _lookups(test: s.Test) -> list[tuple[int, int]]:
    """Returns the category and the item of each different lookup in a test."""
    return [
        *dict.fromkeys((node.category, node.item) for node in s.nodes(test) if isinstance(node, s.Lookup))
    ]


def _check_effort(combinations: int) -> None:
    if combinations > _MOST_COMBINATIONS:
        cause = _(
            "one comparison here has so many terms that it would take too long. Split it, or use fewer."
        )
        raise IkydError(cause)


def _of_test(test: s.TestOfATerm, grid: LogicGrid) -> Condition:
    """Returns the condition of one test, by trying every value of each of its terms."""
    # A term such as age(7) is the item itself.
    terms = [(category, item) for category, item in _lookups(test) if grid.items[item].category != category]
    _check_effort(grid.size ** len(terms))
    allowed = []
    for items in product(*(grid.categories[category].items for category, _item in terms)):
        if _passes(test, dict(zip(terms, items, strict=True)), grid):
            allowed.append(tuple(item.id for item in items))
    return _simplest(Relation(tuple(terms), frozenset(allowed)), grid)


def _passes(test: s.TestOfATerm, values: dict[tuple[int, int], GridItem], grid: LogicGrid) -> bool:
    """Says whether a test holds when its lookups give these items."""

    def item_of(term: s.Lookup | s.NamedItem) -> GridItem:
        if isinstance(term, s.Lookup) and (term.category, term.item) in values:
            return values[term.category, term.item]
        return grid.items[term.item]

    def filled(term: s.Term, *, by_name: bool) -> s.Term:
        match term:
            case s.Lookup() | s.NamedItem():
                item = item_of(term)
                value: Value = item.name if by_name or item.amount is None else item.amount
                return s.Constant(value)
            case s.Arithmetic(first, rest):
                operands = tuple((sign, filled(operand, by_name=False)) for sign, operand in rest)
                return s.Arithmetic(filled(first, by_name=False), operands)
            case s.Negative(inner) | s.Call("abs", inner):
                return replace(term, term=filled(inner, by_name=False))
            case s.Call(_, inner):
                return replace(term, term=filled(inner, by_name=True))
        return term

    if isinstance(test, s.OneOf) and isinstance(test.term, s.Lookup):
        category = grid.categories[test.term.category]
        return item_of(test.term) in [category.find(written(value)) for value in test.values]
    by_name = isinstance(test, s.Spelling) or _compares_names(test, grid)
    settled = s.with_terms(test, lambda term: filled(term, by_name=by_name))
    return bool(answer(settled, _NO_CARD, None))


# Once its lookups are filled in, a test reads nothing from a card.
_NO_CARD = Card(0, "", {}, Face(""))


def _compares_names(test: s.TestOfATerm, grid: LogicGrid) -> bool:
    """Says whether the test asks if two words are the same, which their places in two lists can't tell."""
    match test:
        case s.Compare(s.Lookup() as one, "=" | "!=", s.Lookup() as other):
            return not (
                grid.categories[one.category].is_measured and grid.categories[other.category].is_measured
            )
    return False


def _simplest(relation: Relation, grid: LogicGrid) -> Condition:
    """Returns a relation as a box or its opposite, or as always or never true, if that is all it says."""
    if not relation.allowed:
        return NEVER
    denied = opposite(relation, grid)
    assert isinstance(denied, Relation)
    if not denied.allowed:
        return ALWAYS
    if (same := _as_a_box(relation, grid)) is not None:
        return same
    if (same := _as_a_box(denied, grid)) is not None:
        return opposite(same, grid)
    return relation


def _as_a_box(relation: Relation, grid: LogicGrid) -> Condition | None:
    """Returns the condition that two items go together, if that is just what the relation says."""
    match relation.terms:
        case [(_, item)] if len(relation.allowed) == 1:
            ((value,),) = relation.allowed
            return pairing(item, value)
        case [(category, one), (other_category, other)] if category == other_category:
            if relation.allowed == {(item.id, item.id) for item in grid.categories[category].items}:
                return NEVER if grid.category_of(one) is grid.category_of(other) else pairing(one, other)
    return None
