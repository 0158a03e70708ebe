"""A rule is a tree of the nodes in this module.

A term has a value, such as a number. A test says yes or no of some terms. A formula is a test, or joins other
formulas. A count is the one term that has formulas inside it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any, Literal

from ikyd.common.bitsets import Answers
from ikyd.rules.cards import NAME, Card, Column, Number, Value
from ikyd.rules.sight import Vantage

OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
# Each sign, as it reads when the two sides change places.
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


@dataclass(frozen=True)
class Cell:
    """A cell is the value in one column of the card, or of the previous card."""

    column: str
    previous: bool = False
    noun: str = field(default="", compare=False)


@dataclass(frozen=True, kw_only=True)
class Lookup(Cell):
    """In a logic grid, this is the item of a category that goes with another item. `column` spells it."""

    category: int
    item: int


@dataclass(frozen=True)
class Constant:
    value: Value


@dataclass(frozen=True)
class NamedItem(Constant):
    """This is the item of a logic grid that has this id."""

    item: int


@dataclass(frozen=True)
class Arithmetic:
    """This is a chain of + and -, or of * and mod. It is flat, so that a long sum is not a deep tree."""

    first: Term
    rest: tuple[tuple[str, Term], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


@dataclass(frozen=True)
class Negative:
    term: Term


@dataclass(frozen=True)
class Call:
    """A call applies one of the rule language's functions, as in "letters(name)"."""

    function: str
    term: Term


@dataclass(frozen=True, kw_only=True)
class Place(Call):
    """Among worlds, this is where a word comes in its column's list of `words`. The first has place 1."""

    function: str = "place"
    term: Term
    words: tuple[Value, ...]

    def of(self, word: Value) -> int:
        return self.words.index(word) + 1


@dataclass(frozen=True)
class HowMany:
    """This is the number of its parts that are true, as in "count(horns, spots)"."""

    parts: tuple[Formula, ...]


Term = Cell | Constant | Arithmetic | Negative | Call | HowMany


@dataclass(frozen=True)
class Compare:
    term: Term
    sign: str
    other: Term


@dataclass(frozen=True)
class OneOf:
    term: Term
    values: tuple[Value, ...]


@dataclass(frozen=True)
class IsKind:
    """This tests for a kind of number, as in "number is odd"."""

    term: Term
    kind: str


@dataclass(frozen=True)
class Spelling:
    """This looks for some text in a word. `how` is "starts with", "ends with" or "contains"."""

    term: Term
    how: str
    text: str


@dataclass(frozen=True)
class Different:
    """This tests that no two of its terms are equal. It has two or more: all text, or all numbers."""

    terms: tuple[Term, ...]


# Each of these says something of one `term`.
TestOfATerm = Compare | OneOf | IsKind | Spelling
Test = TestOfATerm | Different


@dataclass(frozen=True)
class Always:
    """This is "any card" or "no card"."""

    answer: bool


@dataclass(frozen=True)
class Not:
    part: Formula


@dataclass(frozen=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class If:
    condition: Formula
    then: Formula
    otherwise: Formula


@dataclass(frozen=True)
class Implies(If):
    """This is an "if" with no "else", which is true wherever its condition is false."""

    otherwise: Formula = Always(True)


@dataclass(frozen=True)
class Iff:
    one: Formula
    other: Formula


@dataclass(frozen=True)
class Function:
    """This holds a student's Python function. The rule language can't spell one."""

    name: str
    given: Callable[..., object]
    says: Callable[[Card, Card | None], bool | None]
    looks_back: bool
    title: str = field(compare=False)
    # Each cell that it was seen to read, with the bitset of the cards for which it did.
    reads: Mapping[Cell, int] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Knows:
    """This says that someone knows which suspect it is, or knows "that" or "whether" its `part` is true.

    Its `vantage` says who that is, and holds the suspects among which it is judged.
    """

    vantage: Vantage
    how: Literal["which", "that", "whether"] = "which"
    part: Formula | None = None

    @property
    def who(self) -> str:
        return self.vantage.sight.who

    @property
    def answers(self) -> Answers:
        """Returns the suspects of which it is true, and those of which it is false."""
        if self.how == "which":
            return self.vantage.knows_which
        return self.vantage.knows_that if self.how == "that" else self.vantage.knows_whether


Formula = Test | Always | Not | And | Or | If | Iff | Function | Knows


def joined(joint: type[And] | type[Or], parts: Iterable[Formula]) -> Formula:
    """Returns the parts joined by And or Or. An "and" within an "and" is flattened, and likewise an "or"."""
    flat: list[Formula] = []
    for part in parts:
        if isinstance(part, joint):
            flat.extend(part.parts)
        else:
            flat.append(part)
    return joint(tuple(flat))


def negated(formula: Formula) -> Formula:
    """Returns the opposite of a formula, without a "not" where a sign can say it."""
    if isinstance(formula, Compare):
        return Compare(formula.term, OPPOSITE[formula.sign], formula.other)
    return formula.part if isinstance(formula, Not) else Not(formula)


def just_one(one: Formula, other: Formula) -> Formula:
    """Returns "one xor other". Its usual form says `other` twice, which must not compound."""
    if any(isinstance(node, If) for node in nodes(other)):
        return Not(Iff(one, other))
    return If(one, Not(other), other)


def plus(term: Term, amount: Number) -> Term:
    """Returns the term with an amount added. A negative amount is written as a subtraction."""
    if amount >= 0:
        return Arithmetic(term, (("+", Constant(amount)),))
    return Arithmetic(term, (("-", Constant(-amount)),))


def is_multiple(term: Term, of: Number) -> Formula:
    """Returns the test that the term is a multiple of a number."""
    return Compare(Arithmetic(term, (("mod", Constant(of)),)), "=", Constant(0))


def gap(column: Column) -> Term:
    """Returns the term for how far a card's number is from the previous card's."""
    return Call("abs", Arithmetic(Cell(column.name), (("-", Cell(column.name, True)),)))


def terms_of(test: Test) -> tuple[Term, ...]:
    """Returns the terms that a test is about."""
    if isinstance(test, Compare):
        return test.term, test.other
    if isinstance(test, Different):
        return test.terms
    return (test.term,)


def with_terms(test: Test, change: Callable[[Term], Term]) -> Test:
    """Returns the test with each of its terms changed, from left to right."""
    if isinstance(test, Compare):
        return Compare(change(test.term), test.sign, change(test.other))
    if isinstance(test, Different):
        return Different(tuple(map(change, test.terms)))
    return replace(test, term=change(test.term))


def with_parts(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Returns a join with each of its parts changed. Any other formula has no parts."""
    match formula:
        case Not(part):
            return Not(change(part))
        case And(parts) | Or(parts):
            return replace(formula, parts=tuple(map(change, parts)))
        case If(one, Not(denied), other) if denied == other:  # An "xor" must stay one.
            return just_one(change(one), change(other))
        case If(condition, then, otherwise):
            return type(formula)(change(condition), change(then), change(otherwise))
        case Iff(one, other):
            return Iff(change(one), change(other))
    return formula


def counts_in(test: Test) -> list[HowMany]:
    """Returns a test's counts from left to right, without any that are inside another."""
    counts = []
    waiting = [*terms_of(test)]
    while waiting:
        term = waiting.pop()
        if isinstance(term, Cell | Constant):
            continue
        if isinstance(term, HowMany):
            counts.append(term)
        elif isinstance(term, Arithmetic):
            waiting += [term.first, *(operand for _sign, operand in term.rest)]
        else:
            waiting.append(term.term)
    return counts[::-1]


def with_counts(test: Test, numbers: Iterable[int]) -> Test:
    """Returns the test with these numbers in place of the counts that `counts_in` finds."""
    unused = iter(numbers)

    def settled(term: Term) -> Term:
        match term:
            case HowMany():
                return Constant(next(unused))
            case Arithmetic(first, rest):
                return Arithmetic(settled(first), tuple((sign, settled(operand)) for sign, operand in rest))
            case Negative(inner) | Call(_, inner):
                return replace(term, term=settled(inner))
        return term

    return with_terms(test, settled)


def count_compared(formula: Formula) -> tuple[HowMany, str, Value] | None:
    """Returns the count, the sign and the number, if the formula compares a count with a plain number."""
    match formula:
        case Compare(HowMany() as count, sign, Constant(number)):
            return count, sign, number
        case Compare(Constant(number), sign, HowMany() as count):
            return count, MIRRORED[sign], number
    return None


def cells(node: Formula | Term) -> Iterator[Cell]:
    """Yields every cell that a rule reads."""
    return (part for part in nodes(node) if isinstance(part, Cell))


def nodes(node: Formula | Term) -> Iterator[Formula | Term]:
    """Yields this node, and every node beneath it."""
    yield node
    children: tuple[Formula | Term, ...]
    match node:
        case Cell() | Constant() | Always():
            return
        case Function(looks_back=looks_back):
            children = (Cell(NAME), Cell(NAME, looks_back))
        case Arithmetic(first, rest):
            children = (first, *(term for _sign, term in rest))
        case Compare(term, _, other):
            children = (term, other)
        case Different(terms):
            children = terms
        case Not(part):
            children = (part,)
        case Knows(part=known):
            children = () if known is None else (known,)
        case And(parts) | Or(parts) | HowMany(parts):
            children = parts
        case If(condition, then, otherwise):
            children = (condition, then, otherwise)
        case Iff(left, right):
            children = (left, right)
        case _:
            children = (node.term,)
    for child in children:
        yield from nodes(child)


def is_of_knowledge(formula: Formula) -> bool:
    """Says whether any part of a formula is about what someone knows."""
    return any(isinstance(node, Knows) for node in nodes(formula))


def renamed(node: Any, old: str, new: str) -> Any:
    """Returns the same tree, for a deck in which the column `old` is called `new`."""
    if isinstance(node, Cell):
        return replace(node, column=new) if node.column == old else node
    if isinstance(node, tuple):
        return tuple(renamed(part, old, new) for part in node)
    if is_dataclass(node) and not isinstance(node, type):
        return replace(node, **{name: renamed(part, old, new) for name, part in vars(node).items()})
    return node
