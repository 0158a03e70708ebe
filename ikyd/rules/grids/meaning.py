"""This module works out the condition that a grid's formula stands for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import comb, prod

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Face, Value, written
from ikyd.rules.evaluation import answer
from ikyd.rules.grids.conditions import ALWAYS, NEVER, Condition, Relation, all_of, any_of, opposite, quota
from ikyd.rules.grids.grid import GridItem, LogicGrid, pairing

# One comparison is tried on every combination of its terms' values, and there may be this many.
_MOST_COMBINATIONS = 2500
# A whole rule may have this many.
_MOST_IN_A_RULE = 10_000


def condition_of(formula: s.Formula, grid: LogicGrid) -> Condition:
    """Returns what a formula says of a grid, or raises an IkydError if it would take too long to work out."""
    if _combinations(formula, grid) > _MOST_IN_A_RULE:
        raise IkydError(_("it has so many parts that it would take too long. Split it into several clues."))
    return _condition(formula, grid)


def _combinations(formula: s.Formula, grid: LogicGrid) -> int:
    """Returns about how many combinations a formula's condition will hold, with any that are repeated."""
    parts: Sequence[s.Formula]
    match formula:
        case s.Always() | s.Function() | s.Knows():
            return 1
        case s.Not(part):
            parts = [part]
        case s.And() | s.Or():
            parts = formula.parts
        case s.Iff(one, other) | s.Implies(one, other):
            parts = [one, other]
        case s.If(one, s.Not(denied), other) if denied == other:
            parts = [one, other]
        case s.If(condition, then, otherwise):
            return 2 * _combinations(condition, grid) + _combinations(s.And((then, otherwise)), grid)
        case s.Different(terms):
            return comb(len(terms), 2) * grid.size**2
        case _:
            return _combinations_of_test(formula, grid)
    return sum(_combinations(part, grid) for part in parts)


def _combinations_of_test(test: s.TestOfATerm, grid: LogicGrid) -> int:
    counts = s.counts_in(test)
    terms = _lookups(s.with_counts(test, [0] * len(counts)), grid)
    cases = prod(len(count.parts) + 1 for count in counts)
    own: int = cases * grid.size ** len(terms)
    if own > _MOST_COMBINATIONS:
        raise IkydError(
            _("one comparison here has so many terms that it would take too long. Split it, or use fewer.")
        )
    counted = sum(_combinations(part, grid) for count in counts for part in count.parts)
    # Unless a count stands alone, its parts come again for each number that it could be.
    if terms or len(counts) > 1:
        counted *= cases
    return own + counted


def _condition(formula: s.Formula, grid: LogicGrid) -> Condition:
    match formula:
        case s.Always(is_true):
            return ALWAYS if is_true else NEVER
        case s.Not(part):
            return opposite(_condition(part, grid), grid)
        case s.And(parts):
            return all_of(_condition(part, grid) for part in parts)
        case s.Or(parts):
            return any_of(_condition(part, grid) for part in parts)
        case s.Iff(one, other):
            return quota([_condition(one, grid), _condition(other, grid)], [0, 2])
        case s.If(one, s.Not(denied), other) if denied == other:  # This is how "xor" is held.
            return quota([_condition(one, grid), _condition(other, grid)], [1])
        case s.Implies(condition, then):
            return any_of([opposite(_condition(condition, grid), grid), _condition(then, grid)])
        case s.If(condition, then, otherwise):
            holds = _condition(condition, grid)
            when_true = all_of([holds, _condition(then, grid)])
            return any_of([when_true, all_of([opposite(holds, grid), _condition(otherwise, grid)])])
        case s.Different(terms):
            return all_of(
                _of_test(s.Compare(one, "!=", other), grid) for one, other in combinations(terms, 2)
            )
        case s.Function() | s.Knows():  # Text with "knows" is refused as it is read.
            raise IkydError(_("A grid’s rule is written as text, and can’t be a function."))
    if counts := s.counts_in(formula):
        return _with_counts(formula, counts, grid)
    return _of_test(formula, grid)


def _with_counts(test: s.TestOfATerm, counts: list[s.HowMany], grid: LogicGrid) -> Condition:
    """Returns the condition of a test that has counts in it, by trying each number that they could be."""
    parts = [[_condition(part, grid) for part in count.parts] for count in counts]
    cases = {
        numbers: _condition(s.with_counts(test, numbers), grid)
        for numbers in product(*(range(len(some) + 1) for some in parts))
    }
    if len(counts) == 1 and {*cases.values()} <= {ALWAYS, NEVER}:
        return quota(parts[0], [number for (number,), rest in cases.items() if rest == ALWAYS])
    return any_of(
        all_of([*(quota(some, [number]) for some, number in zip(parts, numbers, strict=True)), rest])
        for numbers, rest in cases.items()
    )


def _lookups(test: s.Test, grid: LogicGrid) -> list[tuple[int, int]]:
    """Returns the category and the item of each lookup in a test, but for one like age(7), which is known."""
    terms = dict.fromkeys((node.category, node.item) for node in s.nodes(test) if isinstance(node, s.Lookup))
    return [(category, item) for category, item in terms if grid.items[item].category != category]


def _of_test(test: s.TestOfATerm, grid: LogicGrid) -> Condition:
    """Returns the condition of one test, by trying every value of each of its terms."""
    if (box := _plain_box(test, grid)) is not None:
        return box
    terms = _lookups(test, grid)
    passes = _judge(test, terms, grid)
    cases = product(*(grid.categories[category].items for category, _item in terms))
    allowed = frozenset(tuple([item.id for item in items]) for items in cases if passes(items))
    return _simplest(Relation(tuple(terms), allowed), grid)


def _plain_box(test: s.TestOfATerm, grid: LogicGrid) -> Condition | None:
    """Returns the condition of the commonest test, that two items go together or don't, at little cost."""
    match test:
        case s.Compare(s.Lookup() as term, "=" | "!=" as sign, s.Lookup() | s.NamedItem() as other):
            category = other.category if isinstance(other, s.Lookup) else grid.items[other.item].category
            if category == term.category:
                box = _together(term.item, other.item, grid)
                return box if sign == "=" else opposite(box, grid)
    return None


def _together(one: int, other: int, grid: LogicGrid) -> Condition:
    """Returns the condition that the items with these ids are in one row."""
    if grid.category_of(one) is grid.category_of(other):
        return ALWAYS if one == other else NEVER
    return pairing(one, other)


def _judge(
    test: s.TestOfATerm, terms: list[tuple[int, int]], grid: LogicGrid
) -> Callable[[Sequence[GridItem]], bool]:
    """Returns a function that says whether a test holds when its terms give some items.

    It makes the items into a card, which has a cell for each lookup, and judges that as a deck would.
    """
    # By each cell's column, the place of its term, and whether it has the item's name or its amount.
    columns: dict[str, tuple[int, bool]] = {}

    def value(item: GridItem, by_name: bool) -> Value:
        return item.name if by_name or item.amount is None else item.amount

    def on_a_card(term: s.Term, *, by_name: bool) -> s.Term:
        match term:
            case s.Lookup(category=category, item=item) if (category, item) in terms:
                column = str(len(columns))
                columns[column] = terms.index((category, item)), by_name
                return s.Cell(column)
            case s.Lookup() | s.NamedItem():
                return s.Constant(value(grid.items[term.item], by_name))
            case s.Arithmetic(first, rest):
                operands = tuple((sign, on_a_card(operand, by_name=False)) for sign, operand in rest)
                return s.Arithmetic(on_a_card(first, by_name=False), operands)
            case s.Negative(inner) | s.Call("abs", inner):
                return replace(term, term=on_a_card(inner, by_name=False))
            case s.Call(_, inner):
                return replace(term, term=on_a_card(inner, by_name=True))
        return term

    if isinstance(test, s.OneOf) and isinstance(test.term, s.Lookup):
        listed = [grid.categories[test.term.category].find(written(one)) for one in test.values]
        own = grid.items[test.term.item]
        return lambda items: (items[0] if items else own) in listed
    by_name = isinstance(test, s.Spelling) or _compares_names(test, grid)
    card_test = s.with_terms(test, lambda term: on_a_card(term, by_name=by_name))
    cells: dict[str, Value | None] = {}
    card = Card(0, "", cells, Face(""))

    def passes(items: Sequence[GridItem]) -> bool:
        for column, (place, is_a_name) in columns.items():
            cells[column] = value(items[place], is_a_name)
        return bool(answer(card_test, card, None))

    return passes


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
                return _together(one, other, grid)
    return None
