"""These phrases are about the pieces of a card: its name's letters, its digits, or its row's numbers."""

from string import ascii_lowercase
from typing import Any

from ikyd.english.reading.facts import DIGITS, DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    NoSense,
    Span,
    Subject,
    Trait,
    holes,
    rebuilt,
)
from ikyd.english.reading.meaning.subjects import about, earlier, is_of_each, of_a_term, of_so_many
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Number
from ikyd.rules.words.counts import VOWELS

_NAME = s.Cell(NAME)
VOWEL = s.OneOf(m.EACH, tuple(VOWELS))
_HOW = {"first": "starts with", "last": "ends with"}


def letters(_span: Span, text: str) -> Description:
    return Description(m.equals(text), "letter")


def letter_kind(_span: Span, trait: Trait) -> Description:
    return Description(trait, "letter")


def letter_range(_span: Span, first: str, last: str) -> Description:
    run = tuple(letter for letter in ascii_lowercase if first <= letter <= last)
    if len(run) < 2 or (run[0], run[-1]) != (first, last):
        raise NoSense
    return Description(s.OneOf(m.EACH, run), "letter")


def said_twice(_span: Span, one: Description, again: Description) -> Description:
    if one != again:
        raise NoSense
    return one


def this_member(span: Span, group: Subject, number: Number) -> Description:
    """Returns "the digit 7", which the card must have somewhere."""
    return Description(about(span.facts, group._replace(amount=m.SOME), m.equals(number)), "part")


def one_in_a_group(span: Span, description: Description, group: Subject) -> Description:
    """Returns "an even digit". A row's "even number" is left open, as it may be said of each."""
    if group.kind != "digits" or not isinstance(description.trait, s.IsKind):
        raise NoSense
    return Description(about(span.facts, group._replace(amount=m.SOME), description.trait), "part")


def piece(_span: Span, amount: Description) -> Description:
    return amount


def is_extreme(_span: Span, extreme: s.Cell) -> Description:
    return Description(s.Compare(m.EACH, "=", extreme))


def previous_piece(_span: Span, term: s.Term) -> Description:
    return Description(s.Compare(m.EACH, "=", earlier(term)))


def _is_of_letters(test: s.Formula) -> bool:
    match test:
        case s.Compare(_, _, s.Constant(str()) | s.Call("first" | "second" | "last")):
            return True
        case s.OneOf(_, [str(), *_]):
            return True
    return False


def _edge_of_the_number(facts: DeckFacts, edge: str) -> s.Term:
    """Returns the first or the last number of a row, or digit of a number."""
    if facts.row:
        return facts.row[0 if edge == "first" else -1]
    if not (facts.number and facts.values):
        raise NoSense
    return DIGITS[0] if edge == "first" else m.worked(facts.number, "mod", s.Constant(10))


def at_an_edge(span: Span, edges: tuple[str, ...], pieces: Description) -> Description:
    """Returns "starts with b", or "starts and ends with an even number"."""
    formula = m.all_of(_at(span.facts, edge, pieces.trait) for edge in edges)
    return Description(formula, "verb" if span.begins_with == "verb" else "quality")


def _at(facts: DeckFacts, edge: str, trait: Trait) -> s.Formula:
    def change(node: Any) -> s.Formula | None:
        match node:
            case s.Compare(_, "=", s.Constant(str(text))):
                return s.Spelling(_NAME, _HOW[edge], text)
            case s.Compare(_, "=", s.Constant(int(whole))) if whole > 9 and not facts.row:
                if not facts.has_digits or any(
                    card.name != str(card.cells[facts.deck.columns[0].name]) for card in facts.deck
                ):
                    raise NoSense
                return s.Spelling(_NAME, _HOW[edge], str(whole))
            case s.Compare() | s.OneOf() | s.IsKind():
                term = s.Call(edge, _NAME) if _is_of_letters(node) else _edge_of_the_number(facts, edge)
                return of_a_term(facts, node, term)
        return None

    return rebuilt(trait, change)


def same_at_an_edge(span: Span, edges: tuple[str, ...]) -> Description:
    """Returns "starts and ends with the same letter", or "starts with the same letter as the last"."""
    facts = span.facts
    if facts.row or facts.has_digits:
        terms = [_edge_of_the_number(facts, edge) for edge in edges]
    else:
        terms = [s.Call(edge, _NAME) for edge in edges]
    other = terms[1] if len(terms) > 1 else earlier(terms[0])
    return Description(s.Compare(terms[0], "=", other), "verb" if span.begins_with == "verb" else "quality")


def placed_piece(span: Span, description: Description, place: s.Term | str) -> Description:
    """Returns "a 6 in the middle". `place` is a term, or else an edge: "first" or "last"."""
    if isinstance(place, str):
        return Description(_at(span.facts, place, description.trait), "part")
    return Description(of_a_term(span.facts, description.trait, place), "part")


def placed(span: Span, description: Description, place: s.Term | str) -> Description:
    return placed_piece(span, description, place)._replace(kind="clause")


def not_placed(span: Span, description: Description, place: s.Term | str) -> Description:
    return Description(m.opposite(placed_piece(span, description, place).trait), "clause")


def owned(facts: DeckFacts, description: Description) -> Choices:
    """Returns what it means to have something: a letter in the name, a digit, or one of a row's numbers."""
    trait = description.trait
    if description.kind in ("head", "one", "verb"):
        raise NoSense
    if description.kind == "letter" or any(map(_is_of_letters, _open_tests(trait))):
        return Choices({Description(rebuilt(trait, _in_the_name), "part"): 0})
    if description.if_had:
        return Choices({Description(description.if_had, "part"): 0, Description(trait, "part"): 0.3})
    as_a_part = description._replace(kind="part") if description.kind == "number" else description
    if facts.row and (is_of_each(trait) or trait == m.SAME) and description.kind != "only":
        some = Description(of_so_many(m.SOME, trait), "part")
        if description.kind in ("plural", "all") and trait != m.SAME:
            return Choices({some: 0, description: 0.3})
        return Choices({some: 0})
    if facts.has_digits and is_a_digit(trait):
        in_digits = Description(about(facts, Subject("digits", amount=m.SOME), trait), "part")
        return Choices({in_digits: 0})
    return Choices({as_a_part: 0})


def _open_tests(trait: Trait) -> list[s.Formula]:
    return [node for node in s.nodes(trait) if isinstance(node, s.Test) and holes(node) == {m.EACH}]


def is_a_digit(trait: Trait) -> bool:
    match trait:
        case s.Compare(term, "=", s.Constant(int(digit))):
            return term == m.EACH and 0 <= digit <= 9
        case s.Or(parts):
            return all(map(is_a_digit, parts))
    return False


def _in_the_name(node: Any) -> s.Formula | None:
    """Returns the test that the name has a letter that passes this test."""
    vowels = s.Call("vowels", _NAME)
    if node == VOWEL:
        return s.Compare(vowels, ">=", s.Constant(1))
    if node == s.Not(VOWEL):
        return s.Compare(s.Call("letters", _NAME), ">", vowels)
    match node:
        case s.Compare(term, "=", s.Constant(str(text))) if term == m.EACH:
            return s.Spelling(_NAME, "contains", text)
        case s.Not() | s.Compare() | s.OneOf():
            raise NoSense
    return None
