"""These are the things that a part of a text can mean.

A trait is a formula that may have holes. "Even" is the trait `? is even`, and only the rest of the text says
whether the hole is the card's number, the first number or every number. `subjects` fills the holes.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeVar

from ikyd.english.reading.facts import DeckFacts
from ikyd.rules import syntax as s
from ikyd.rules.cards import Value

Node = TypeVar("Node", bound=s.Formula | s.Term)
Trait = s.Formula

# Whatever number or value is being spoken of, and the one before it.
EACH, BEFORE = s.Cell("?"), s.Cell("?", previous=True)
# The same thing on the previous card. In a row of numbers, that is not the one before it.
ON_THE_PREVIOUS_CARD = s.Cell("?card", previous=True)
# "Going up" is about each step along a row, and so can't be said of just one of its numbers.
STEP, LAST_STEP = s.Cell("?step"), s.Cell("?step", previous=True)
# "The same" needs to be told what is the same, and never falls back on the card's number.
LIKE, LAST_LIKE = s.Cell("?like"), s.Cell("?like", previous=True)
# "Different" holds of every two of a group, and not only of neighbors.
ONE_OF_TWO, OTHER_OF_TWO = s.Cell("?pair"), s.Cell("?pair", previous=True)
# These are "the other two" numbers of a row of three.
THE_OTHERS = (s.Cell("?other 1"), s.Cell("?other 2"))
# These are about a group as a whole.
TOTAL, PRODUCT, GROUP_SIZE = s.Cell("?total"), s.Cell("?product"), s.Cell("?size")
BIGGEST, SMALLEST = s.Cell("!biggest"), s.Cell("!smallest")

ANYTHING, NOTHING = s.Always(True), s.Always(False)
# These stand for "it fits" and "the rest", until the statements around them settle what they mean.
FITS = s.Compare(s.Cell("!fits"), "=", s.Constant(True))
OTHERS = s.Compare(s.Cell("!others"), "=", s.Constant(True))

SAME = s.Compare(LIKE, "=", LAST_LIKE)
DIFFERENT = s.Compare(ONE_OF_TWO, "!=", OTHER_OF_TWO)
# Quantifiers are traits too, of how many of a group pass.
ALL = s.Compare(EACH, "=", GROUP_SIZE)
SOME = s.Compare(EACH, ">=", s.Constant(1))
NONE = s.Compare(EACH, "=", s.Constant(0))


class NoSense(Exception):
    """The words are in a grammatical order, but mean nothing for this deck."""


class Choices(dict[Hashable, float]):
    """These are several meanings of the same words, each with a cost.

    A meaning that costs less than 1 more than the best is offered beside it. Any dearer one is only a last
    resort.
    """


def options(meaning: Any) -> list[tuple[Any, float]]:
    """Returns each meaning with its cost, whether there is one or a choice."""
    return [*meaning.items()] if isinstance(meaning, Choices) else [(meaning, 0)]


class Span(NamedTuple):
    """A span is the part of a text that a rule of the grammar has matched."""

    facts: DeckFacts
    # What its first word looks like.
    begins_with: Literal["verb", "participle", "must", "may", "plural", ""]


Kind = Literal[
    "quality",  # pink, over 3
    "noun",  # a cat
    "plural",  # cats, pink ones
    "head",  # cards, which says nothing yet
    "one",  # the "one" of "a pink one"
    "number",  # 3
    "letter",  # b
    "part",  # horns, 2 eyes
    "run-on",  # horns 2 eyes
    "verb",  # starts with b
    "denied",  # not pink
    "none",  # no cats
    "only",  # only cats
    "all",  # all cats, anything
    "both",  # both pink and odd
    "list",  # pink and odd
    "loose",  # pink, but odd
    "predicate",  # is pink
    "clause",  # the card is pink
    "case",  # if it is pink, it is odd
]
# A phrase of these kinds says nothing until another describes it.
HEADS = ("head", "one")


class Description(NamedTuple):
    """A description is a trait, with the kind of phrase that gave it. The kind decides how it may be used."""

    trait: Trait
    kind: Kind = "quality"
    # "Must be pink" is a demand on every card that it speaks of, and "can be pink" demands nothing.
    mood: Literal["", "must", "may"] = ""
    # Whether a comma parts it, as in "is pink, and odd". The comma may belong to a longer list.
    has_a_break: bool = False
    # Whether it has an "only" that a later "if" may claim, as in "can only be pink if it is a cat".
    says_only: bool = False
    # What it means to have some of these, if that differs: "even digits" are all even, unless one "has" them.
    if_had: Trait | None = None


class Item(NamedTuple):
    """An item of a list comes after a joint, such as "and". The first item's joint is empty."""

    joint: str
    value: Any


Items = tuple[Item, ...]


class Subject(NamedTuple):
    """A subject is what a clause is about: the card, the previous card, or some numbers or columns."""

    kind: Literal["card", "previous", "terms", "digits", "steps", "gaps"]
    terms: tuple[s.Term, ...] = ()
    # How many of them the clause is true of.
    amount: Trait = ALL
    # What is so if the subject exists at all: a row has a common difference only if its steps are equal.
    taken_for_granted: s.Formula = ANYTHING


THE_CARD = Subject("card")


def equals(value: Value, term: s.Term = EACH) -> s.Compare:
    return s.Compare(term, "=", s.Constant(value))


def worked(first: s.Term, sign: str, second: s.Term) -> s.Term:
    """Returns the term for one sum. Its sign may be "/", which `finishing` later clears."""
    return s.Arithmetic(first, ((sign, second),))


def chained(sign: str, terms: Iterable[s.Term]) -> s.Term:
    """Returns the terms added, or multiplied."""
    first, *rest = terms
    return s.Arithmetic(first, tuple((sign, term) for term in rest)) if rest else first


def all_of(parts: Iterable[Trait]) -> Trait:
    return _joined(s.And, parts, ANYTHING)


def any_of(parts: Iterable[Trait]) -> Trait:
    return _joined(s.Or, parts, NOTHING)


def _joined(joint: type[s.And] | type[s.Or], parts: Iterable[Trait], neutral: s.Always) -> Trait:
    flat: list[Trait] = []
    for part in parts:
        if isinstance(part, joint):
            flat.extend(part.parts)
        elif not isinstance(part, s.Always):
            flat.append(part)
        elif part != neutral:
            return part
    flat = [*dict.fromkeys(flat)]
    if len(flat) < 2:
        return flat[0] if flat else neutral
    return joint(tuple(flat))


def opposite(trait: Trait) -> Trait:
    if isinstance(trait, s.Always):
        return s.Always(not trait.answer)
    return trait.part if isinstance(trait, s.Not) else s.Not(trait)


def rebuilt(node: Node, change: Callable[[Any], Any]) -> Node:
    """Returns a tree with some nodes changed. `change` gives a node's replacement, or None to look inside."""

    def walk(part: Any) -> Any:
        changed = change(part)
        if changed is not None:
            return changed
        match part:
            case s.Cell() | s.Constant() | s.Always():
                return part
            case s.Compare(term, sign, other):
                return s.Compare(walk(term), sign, walk(other))
            case s.Arithmetic(first, rest):
                return s.Arithmetic(walk(first), tuple((sign, walk(term)) for sign, term in rest))
            case s.And(parts):
                return all_of(map(walk, parts))
            case s.Or(parts):
                return any_of(map(walk, parts))
            case s.HowMany(parts):
                return s.HowMany(tuple(map(walk, parts)))
            case s.Different(terms):
                return s.Different(tuple(map(walk, terms)))
            case s.Not(inner):
                return opposite(walk(inner))
            case s.If(condition, then, otherwise):
                return type(part)(walk(condition), walk(then), walk(otherwise))
            case s.Iff(one, other):
                return s.Iff(walk(one), walk(other))
        return replace(part, term=walk(part.term))

    result: Node = walk(node)
    return result


def swapped(node: Node, old: s.Cell, new: s.Term) -> Node:
    """Returns the tree with a term in place of one cell."""
    return rebuilt(node, lambda part: new if isinstance(part, s.Cell) and part == old else None)


def holes(node: s.Formula | s.Term) -> set[s.Cell]:
    return {cell for cell in s.cells(node) if cell.column[0] == "?" and cell in _HOLES}


def is_made_up(cell: s.Cell) -> bool:
    """Says whether a cell is one of ours, and so no column of the deck."""
    return cell in _HOLES or cell in (BIGGEST, SMALLEST, FITS.term, OTHERS.term)


def mentions(node: s.Formula | s.Term, part: s.Formula | s.Term) -> bool:
    return any(other == part for other in s.nodes(node))


_HOLES = {
    *(EACH, BEFORE, ON_THE_PREVIOUS_CARD, STEP, LAST_STEP, LIKE, LAST_LIKE),
    *(ONE_OF_TWO, OTHER_OF_TWO, TOTAL, PRODUCT, GROUP_SIZE, *THE_OTHERS),
}
