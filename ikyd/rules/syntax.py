"""The tree of a rule, and its one tidy spelling in the rule language."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any

from ikyd.rules.cards import NAME, Card, Column, Number, Value, written

INFIX_WORDS = frozenset(
    {"and", "or", "iff", "then", "else", "in", "is", "mod", "starts", "ends", "with", "contains"}
)
KEYWORDS = INFIX_WORDS | {"not", "if"}
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True)
class Cell:
    column: str
    previous: bool = False
    noun: str = field(default="", compare=False)


@dataclass(frozen=True)
class Constant:
    value: Value


@dataclass(frozen=True)
class Arithmetic:
    """A chain of + and -, or of * and mod. It is flat, so that a long sum is not a deep tree."""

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
    function: str
    term: Term


Term = Cell | Constant | Arithmetic | Negative | Call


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
    term: Term
    kind: str


@dataclass(frozen=True)
class Spelling:
    term: Term
    how: str
    text: str


Test = Compare | OneOf | IsKind | Spelling


@dataclass(frozen=True)
class Always:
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
    """An "if" with no "else", which is true wherever its condition is false."""

    otherwise: Formula = Always(True)


@dataclass(frozen=True)
class Iff:
    one: Formula
    other: Formula


@dataclass(frozen=True)
class Function:
    """A student's Python function. The rule language can't spell one."""

    name: str
    given: Callable[..., object]
    says: Callable[[Card, Card | None], bool | None]
    looks_back: bool
    # The first line of its docstring, or else its name.
    title: str


Formula = Test | Always | Not | And | Or | If | Iff | Function


def joined(joint: type[And] | type[Or], parts: Iterable[Formula]) -> Formula:
    """An "and" within an "and" is flattened, and so is an "or" within an "or"."""
    return joint(tuple(one for part in parts for one in (part.parts if isinstance(part, joint) else [part])))


def negated(formula: Formula) -> Formula:
    """Returns the opposite of a formula, without a "not" where a sign can say it."""
    if isinstance(formula, Compare):
        return Compare(formula.term, OPPOSITE[formula.sign], formula.other)
    return formula.part if isinstance(formula, Not) else Not(formula)


def plus(term: Term, amount: Number) -> Term:
    return Arithmetic(term, (("+" if amount >= 0 else "-", Constant(max(amount, -amount))),))


def is_multiple(term: Term, of: Number) -> Formula:
    return Compare(Arithmetic(term, (("mod", Constant(of)),)), "=", Constant(0))


def gap(column: Column) -> Term:
    """Returns the term for how far a card's number is from the previous card's."""
    return Call("abs", Arithmetic(Cell(column.name), (("-", Cell(column.name, True)),)))


def cells(node: Formula | Term) -> Iterator[Cell]:
    """Every cell that a rule reads."""
    return (one for one in nodes(node) if isinstance(one, Cell))


def nodes(node: Formula | Term) -> Iterator[Formula | Term]:
    """This node, and every one beneath it."""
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
        case Not(part):
            children = (part,)
        case And(parts) | Or(parts):
            children = parts
        case If(condition, then, otherwise):
            children = (condition, then, otherwise)
        case Iff(left, right):
            children = (left, right)
        case _:
            children = (node.term,)
    for child in children:
        yield from nodes(child)


def renamed(node: Any, old: str, new: str) -> Any:
    """The same tree, for a deck in which a column has another name."""
    if isinstance(node, Cell):
        return replace(node, column=new) if node.column == old else node
    if isinstance(node, tuple):
        return tuple(renamed(part, old, new) for part in node)
    if is_dataclass(node) and not isinstance(node, type):
        return replace(node, **{name: renamed(part, old, new) for name, part in vars(node).items()})
    return node


def word(text: str) -> str:
    """A name or value, in quotes wherever it could be read as something else."""
    if re.fullmatch(r"[^\W\d]\w*", text) and text.casefold() not in KEYWORDS:
        return text
    return '"' + text.replace('"', '""') + '"'


def _value(value: Value) -> str:
    return word(value) if isinstance(value, str) else written(value)


BINDINGS: dict[type, int] = {If: 0, Implies: 0, Iff: 1, Or: 2, And: 3, Not: 4}


def _binding(node: Formula | Term) -> int:
    if isinstance(node, Arithmetic):
        return 5 if node.is_sum else 6
    return BINDINGS.get(type(node), 7)


def _after_keyword(node: Formula, at_least: int) -> str:
    """Were there a column called "not", then "not -x" would be a subtraction."""
    text = spelled(node, at_least)
    return f"({text})" if text.startswith("-") else text


def spelled(node: Formula | Term, at_least: int = 0) -> str:
    """The text that parses back to this tree, with no needless brackets."""
    binding = _binding(node)
    if binding < at_least:
        return f"({spelled(node)})"
    match node:
        case Cell(column, previous):
            return ("previous." if previous else "") + word(column)
        case Constant(value):
            return _value(value)
        case Arithmetic(first, rest):
            return spelled(first, binding) + "".join(f" {s} {spelled(t, binding + 1)}" for s, t in rest)
        case Negative(term):
            return f"-{spelled(term, 7)}"
        case Call(function, term):
            return f"{function}({spelled(term)})"
        case Compare(term, "=", Constant(True)):
            return spelled(term)
        case Compare(term, sign, other):
            return f"{spelled(term)} {sign} {spelled(other)}"
        case OneOf(term, values):
            return f"{spelled(term)} in ({', '.join(map(_value, values))})"
        case IsKind(term, kind):
            return f"{spelled(term)} is {kind}"
        case Spelling(term, how, text):
            return f"{spelled(term)} {how} {word(text)}"
        case Always(answer):
            return "any card" if answer else "no card"
        case Function(name):
            return f"{name}()"
        case Not(part):
            return f"not {_after_keyword(part, binding)}"
        case And(parts):
            return " and ".join([spelled(part, binding + 1) for part in parts])
        case Or(parts):
            return " or ".join([spelled(part, binding + 1) for part in parts])
        case Iff(left, right):
            return f"{spelled(left, binding)} iff {spelled(right, binding + 1)}"
        case Implies(condition, then):
            return f"if {_after_keyword(condition, 1)} then {spelled(then, 1)}"
        case If(condition, then, otherwise):
            return f"if {_after_keyword(condition, 1)} then {spelled(then, 1)} else {spelled(otherwise)}"
