"""Each tree has one tidy spelling in the rule language."""

import re

from ikyd.rules.cards import Value, written
from ikyd.rules.syntax.tree import (
    Always,
    And,
    Arithmetic,
    Call,
    Cell,
    Compare,
    Constant,
    Different,
    Formula,
    Function,
    HowMany,
    If,
    Iff,
    Implies,
    IsKind,
    Knows,
    Lookup,
    Negative,
    Not,
    OneOf,
    Or,
    Place,
    Spelling,
    Term,
    cells,
    just_one,
)

INFIX_WORDS = frozenset(
    {"and", "or", "iff", "then", "else", "in", "is", "mod", "starts", "ends", "with", "contains"}
)
KEYWORDS = INFIX_WORDS | {"not", "if"}


def word(text: str) -> str:
    """Returns a name or value as a rule spells it, in quotes wherever it could be read as something else."""
    if re.fullmatch(r"[^\W\d]\w*", text) and text.casefold() not in KEYWORDS:
        return text
    return '"' + text.replace('"', '""') + '"'


def _value(value: Value) -> str:
    return word(value) if isinstance(value, str) else written(value)


BINDINGS: dict[type, int] = {If: 0, Implies: 0, Iff: 1, Or: 2, And: 3, Not: 4, Knows: 4}
_SUM_BINDING = 5
_PRODUCT_BINDING = 6
_TIGHTEST_BINDING = 7


def _binding(node: Formula | Term) -> int:
    """Returns how tightly a node holds its parts together. A looser node needs brackets inside a tighter."""
    if isinstance(node, Arithmetic):
        return _SUM_BINDING if node.is_sum else _PRODUCT_BINDING
    if _is_a_grids_xor(node):
        return BINDINGS[Iff]
    return BINDINGS.get(type(node), _TIGHTEST_BINDING)


def _is_a_grids_xor(node: Formula | Term) -> bool:
    """Says whether a node is spelled with "xor". A deck's is not, as stored work has its other spelling."""
    return (
        isinstance(node, If)
        and isinstance(node.then, Not)
        and isinstance(next(cells(node), None), Lookup)
        and node == just_one(node.condition, node.otherwise)
    )


def _after_keyword(node: Formula, at_least: int) -> str:
    """Spells what follows "not" or "if", in brackets if it begins with a minus sign.

    Were there a column called "not", then "not -x" would be a subtraction.
    """
    text = spelled(node, at_least)
    return f"({text})" if text.startswith("-") else text


def spelled(node: Formula | Term, at_least: int = 0) -> str:
    """Returns the text that parses back to this tree, with no needless brackets.

    The whole text is in brackets if the node binds less tightly than `at_least`.
    """
    binding = _binding(node)
    if binding < at_least:
        return f"({spelled(node)})"
    match node:
        case Lookup(spelling):
            return spelling
        case Cell(column, previous):
            return ("previous." if previous else "") + word(column)
        case Constant(value):
            return _value(value)
        case Arithmetic(first, rest):
            tail = "".join(f" {sign} {spelled(operand, binding + 1)}" for sign, operand in rest)
            return spelled(first, binding) + tail
        case Negative(term):
            return f"-{spelled(term, _TIGHTEST_BINDING)}"
        case Place(term=term):
            return spelled(term)
        case Call(function, term):
            return f"{function}({spelled(term)})"
        case HowMany(parts):
            return f"count({', '.join(map(spelled, parts))})"
        case Different(terms):
            return f"different({', '.join(map(spelled, terms))})"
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
        case Knows(how=how, part=known):
            what = "" if known is None else f" {how} {spelled(known, binding)}"
            return f"{word(node.who)} knows{what}"
        case And(parts):
            return " and ".join([spelled(part, binding + 1) for part in parts])
        case Or(parts):
            return " or ".join([spelled(part, binding + 1) for part in parts])
        case Iff(left, right):
            return f"{spelled(left, binding)} iff {spelled(right, binding + 1)}"
        case If(one, _, other) if _is_a_grids_xor(node):
            return f"{spelled(one, BINDINGS[Not])} xor {spelled(other, BINDINGS[Not])}"
        case Implies(condition, then):
            return f"if {_after_keyword(condition, 1)} then {spelled(then, 1)}"
        case If(condition, then, otherwise):
            return f"if {_after_keyword(condition, 1)} then {spelled(then, 1)} else {spelled(otherwise)}"
