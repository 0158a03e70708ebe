"""A stack is descriptions side by side, such as "big red stars", or a description beside its column."""

from collections.abc import Sequence
from itertools import combinations

from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.denials import non, without
from ikyd.english.reading.meaning.descriptions import any_value
from ikyd.english.reading.meaning.senses import (
    HEADS,
    Choices,
    Description,
    Items,
    Kind,
    NoSense,
    Span,
    Subject,
    Trait,
    all_of,
    any_of,
    holes,
    opposite,
)
from ikyd.english.reading.meaning.subjects import (
    about,
    exclude_each_other,
    is_of_each,
    of_a_term,
)
from ikyd.english.reading.meaning.terms import quantity, total
from ikyd.rules import syntax as s


def alternatives(span: Span, items: Items) -> Choices:
    """Returns the "blue and green" of "blue and green triangles"."""
    descriptions: list[Description] = [item.value for item in items]
    traits = [description.trait for description in descriptions]
    joints = {item.joint.removeprefix(", ") for item in items[1:]}
    kinds = {description.kind for description in descriptions}
    if not kinds.isdisjoint({"verb", "letter", "part", *HEADS}) or len({*traits}) < len(traits):
        raise NoSense
    are_rivals = all(exclude_each_other(span.facts, *pair) for pair in combinations(traits, 2))
    if are_rivals and joints != {","} and joints <= {",", "and", "or"}:
        return Choices({Description(any_of(traits), descriptions[-1].kind): -0.3})
    if kinds == {"quality"} and joints - {","} == {"or"}:
        return Choices({Description(any_of(traits)): -0.3 if all(map(is_of_each, traits)) else 0.2})
    if kinds == {"quality"} and joints <= {",", "and"}:
        return Choices({Description(all_of(traits)): 0})
    raise NoSense


def stacked(span: Span, first: Description, second: Description) -> Description:
    """Returns two descriptions side by side, as in "pink cats" and "numbers over 5"."""
    facts = span.facts
    if ("letter" in (first.kind, second.kind) and first.trait != m.ANYTHING) or second.kind == "verb":
        raise NoSense
    if second.kind == "part" and first.kind in ("part", "quality"):
        raise NoSense  # "Horns spots" is a list, and "red legs" are no red thing's legs.
    if first.kind in ("denied", "none", "one") or (first.kind == "verb" and second.kind in HEADS):
        raise NoSense
    if m.mentions(first.trait, m.FITS):
        raise NoSense
    if m.mentions(second.trait, m.FITS):
        return _with_a_verdict(first, second.trait)
    if first.kind == "number":
        # "2 goats" is a card whose number is 2, but "2 horns" counts what the deck doesn't.
        is_the_cards_number = facts.number == s.Cell("number") and not facts.has_digits
        if not is_the_cards_number or holes(second.trait) or second.kind in ("part", *HEADS):
            raise NoSense
    if second.kind == "number" and ((first.kind in HEADS and facts.row) or holes(first.trait)):
        raise NoSense
    if m.STEP in holes(first.trait) & holes(second.trait):
        raise NoSense  # "In order from least to greatest" is one phrase, and not two.
    if facts.row and is_of_each(first.trait) and is_a_bound(first.trait) and holes(second.trait):
        raise NoSense  # "At least one even number" counts the even numbers.
    if exclude_each_other(facts, first.trait, second.trait) or first.trait == second.trait != m.ANYTHING:
        raise NoSense
    return Description(all_of([first.trait, second.trait]), _kind_of_stack(first.kind, second.kind))


def is_a_bound(trait: Trait) -> bool:
    return isinstance(trait, s.Compare) and trait.term == m.EACH and isinstance(trait.other, s.Constant)


def _with_a_verdict(description: Description, verdict: Trait) -> Description:
    """Returns "cats allowed", or "cats not allowed"."""
    if verdict == m.FITS:
        return description
    if verdict != opposite(m.FITS) or description.trait == m.ANYTHING:
        raise NoSense
    return Description(opposite(description.trait), "none")


def _kind_of_stack(first: Kind, second: Kind) -> Kind:
    if second in HEADS and first in HEADS:
        return "head"
    if second == "head" or "plural" in (first, second) or first == "head":
        return "plural" if first != "part" or second == "head" else "run-on"
    if first in ("part", "verb", "run-on") and second != "one":
        return "run-on"
    return "noun" if {first, second} & {"noun", "one"} else "quality"


def one_of_a_kind(span: Span, first: Description, second: Description) -> Description:
    """Returns "the queen of hearts"."""
    if first.kind not in ("number", "noun", "plural") or second.kind != "plural" or holes(second.trait):
        raise NoSense
    return stacked(span, first, second)._replace(kind="noun" if first.kind != "plural" else "plural")


def restricted(span: Span, phrase: Description, restriction: Description) -> Description:
    """Returns "cats that are pink", or "cats with an odd number"."""
    if phrase.kind in ("verb", "letter") or restriction.kind == "letter" or restriction.trait == m.ANYTHING:
        raise NoSense
    if phrase.kind == "number" and span.facts.row:
        raise NoSense  # A row has no one number to say more of.
    if m.mentions(restriction.trait, m.FITS):
        return _with_a_verdict(phrase, restriction.trait)
    check_parts(span.facts, phrase.trait, restriction.trait)
    kind: Kind = "plural" if phrase.kind in HEADS else phrase.kind
    return Description(
        all_of([phrase.trait, restriction.trait]), "noun" if kind in ("number", "part") else kind
    )


def restricted_loosely(span: Span, phrase: Description, restriction: Description) -> Description:
    if phrase.kind != "head":
        raise NoSense
    return restricted(span, phrase, restriction)


def regardless(span: Span, phrase: Description, topic: object) -> Description:
    any_value(span, topic)
    return phrase


def check_parts(facts: DeckFacts, subject: Trait, said: Trait) -> None:
    """Refuses to say of cats that they are "pink or goats". The goats must belong further out."""
    parts: Sequence[Trait] = said.parts if isinstance(said, s.Or) else [said]
    if any(exclude_each_other(facts, subject, part) for part in parts):
        raise NoSense


def lacking(span: Span, phrase: Description, items: Items) -> Choices:
    return Choices(
        {restricted(span, phrase, option): cost for option, cost in m.options(without(span, items))}
    )


def of_a_column(span: Span, description: Description, column: s.Term) -> Description:
    """Returns "strong wind", or "an odd total"."""
    if description.kind in ("number", *HEADS) or description.trait in (m.SAME, m.DIFFERENT):
        raise NoSense
    if description.kind == "verb" and holes(description.trait):
        raise NoSense
    if column == span.facts.number:
        return Description(of_a_term(span.facts, description.trait, column), "plural")
    return Description(of_a_term(span.facts, description.trait, column), "quality")


def of_the_total(span: Span, description: Description, how: str) -> Description:
    return of_a_column(span, description, total(span, how))


def term_first(span: Span, term: s.Term, description: Description) -> Choices:
    """Returns a column and what it is, with no verb between them: "number 3", or "first < second"."""
    if isinstance(term, s.Constant) or description.kind in ("verb", *HEADS):
        raise NoSense
    if description.kind == "number" and any(cell.previous for cell in s.cells(term)):
        raise NoSense  # "The last two" are two cards.
    return Choices({Description(of_a_term(span.facts, description.trait, term)): 0.1})


def term_first_denied(span: Span, term: s.Term, _negation: str, description: Description) -> Choices:
    return term_first(span, term, non(span, description))


def term_is_not(span: Span, term: s.Term, description: Description) -> Choices:
    return term_first(span, term, non(span, description))


def of_a_group(span: Span, description: Description, group: Subject) -> Description:
    """Returns "equal gaps", or "even digits"."""
    if description.kind in ("verb", "number", *HEADS) or group.kind == "card":
        raise NoSense
    if is_a_bound(description.trait) and description.trait.other != s.Constant(0):  # type: ignore[union-attr]
        raise NoSense
    of_all = about(span.facts, group, description.trait)
    if group.amount != m.ALL or not is_of_each(description.trait):
        return Description(of_all)
    return Description(of_all, if_had=about(span.facts, group._replace(amount=m.SOME), description.trait))


def group_first(span: Span, group: Subject, description: Description) -> Choices:
    if description.kind in ("verb", *HEADS) or (group.kind == "card" and group.amount == m.ALL):
        raise NoSense
    return Choices({Description(about(span.facts, group, description.trait)): 0.1})


def so_many_in_a_group(span: Span, counts: Description, description: Description, group: Subject) -> Choices:
    """Returns "one even digit"."""
    amounts = m.options(quantity(span, counts))
    if group.kind == "card":
        raise NoSense
    return Choices(
        {of_a_group(span, description, group._replace(amount=amount)): cost for amount, cost in amounts}
    )
