"""A clause says something of a subject, as "the first is odd" and "cats are pink" do."""

from collections.abc import Hashable
from typing import Literal

from ikyd.english.reading.meaning import descriptions
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.denials import denials
from ikyd.english.reading.meaning.numbers import compared
from ikyd.english.reading.meaning.patterns import in_turn_again, twice_running
from ikyd.english.reading.meaning.senses import (
    HEADS,
    Choices,
    Description,
    Items,
    NoSense,
    Span,
    Subject,
    Trait,
    all_of,
    any_of,
    holes,
    opposite,
)
from ikyd.english.reading.meaning.stacks import check_parts
from ikyd.english.reading.meaning.subjects import (
    about,
    is_of_each,
    of_a_term,
    of_so_many,
    of_the_card,
)
from ikyd.english.reading.meaning.terms import total
from ikyd.english.reading.meaning.verdicts import implies, settled
from ikyd.rules import syntax as s


def as_clause(formula: s.Formula) -> Description:
    return Description(formula, "clause")


def fragment(_span: Span, description: Description) -> Description:
    """Returns a description that stands alone. "Cards" says nothing, unless an exception follows."""
    if description.kind in ("one", "letter"):
        raise NoSense
    return description


def subjectless(span: Span, predicate: Description) -> Description:
    if predicate.mood == "may":
        return said(span, m.THE_CARD, predicate)
    return predicate


def anything(_span: Span, *_topics: Hashable) -> Description:
    return as_clause(m.ANYTHING)


def said(span: Span, subject: Subject, predicate: Description) -> Description:
    if predicate.mood == "may" and span.facts.row and not is_of_each(predicate.trait):
        raise NoSense  # "They can be the same" doesn't say that they must be.
    return predicate._replace(trait=about(span.facts, subject, predicate.trait), kind="clause")


def of_it(span: Span, description: Description) -> Choices:
    return Choices({said(span, m.THE_CARD, complement(span, description)): 0.5})


def liked(span: Span, description: Description) -> Description:
    return said(span, m.THE_CARD, complement(span, description))


def disliked(span: Span, negation: str, description: Description) -> Choices:
    denied = denied_predicate(span, negation, complement(span, description))
    return Choices({said(span, m.THE_CARD, predicate): cost for predicate, cost in m.options(denied)})


def there_is(span: Span, belongings: Description) -> Description:
    return said(span, m.THE_CARD, belongings)


def there_is_not(span: Span, belongings: Description) -> Description:
    if belongings.kind == "loose":
        raise NoSense
    return as_clause(opposite(there_is(span, belongings).trait))


def complement(_span: Span, description: Description) -> Description:
    if description.kind in HEADS:
        raise NoSense
    return description


def is_term(span: Span, objects: Items) -> Description:
    """Returns the "is twice the first" of "the second is twice the first"."""
    return compared(span, "=", objects)


def is_not_term(span: Span, objects: Items) -> Description:
    return Description(opposite(is_term(span, objects).trait), "denied")


def predicate(span: Span, verbal: Description) -> Description:
    if span.begins_with == "participle":
        raise NoSense  # "Cats showing 3" are some of the cats, and it says nothing of the others.
    mood: Literal["", "must", "may"] = ""
    if span.begins_with == "must":
        mood = "must"
    elif span.begins_with == "may" and not verbal.says_only and verbal.trait != m.ANYTHING:
        mood = "may"
    return verbal._replace(kind="predicate", mood=mood)


def verb_phrase(span: Span, description: Description) -> Description:
    if description.kind != "verb":
        raise NoSense
    return predicate(span, description)._replace(mood="must" if span.begins_with == "must" else "")


def only_predicate(span: Span, verbal: Description) -> Choices:
    narrowed = descriptions.only(span, verbal._replace(kind="quality") if verbal.kind == "verb" else verbal)
    return Choices({predicate(span, description): cost for description, cost in m.options(narrowed)})


def only_verb_phrase(span: Span, description: Description) -> Description:
    return verb_phrase(span, description)._replace(says_only=True)


def not_all_predicate(span: Span, _negation: str, verbal: Description) -> Description:
    """Returns "can't both be even"."""
    if not holes(verbal.trait):
        raise NoSense
    return predicate(span, Description(opposite(of_so_many(m.ALL, verbal.trait))))


def the_rest_of_the_row(span: Span, subject: Subject) -> Subject:
    row = span.facts.row
    rest = tuple(cell for cell in row if cell not in subject.terms)
    if subject.kind != "terms" or subject.amount != m.ALL or not rest or not {*subject.terms} <= {*row}:
        raise NoSense
    return Subject("terms", rest)


def only_these(span: Span, subject: Subject, predicate: Description) -> Description | Choices:
    """Returns "only the last is odd", or "only the last can be odd"."""
    trait = predicate.trait
    if not is_of_each(trait):
        raise NoSense
    no_others = about(span.facts, the_rest_of_the_row(span, subject), opposite(trait))
    if predicate.mood:
        return Choices({as_clause(no_others): 0, said(span, subject, predicate): 0.3})
    return as_clause(all_of([about(span.facts, subject, trait), no_others]))


def all_but_these(span: Span, description: Description, subject: Subject) -> Choices:
    """Returns "all even except the last", which may leave the last free or deny it."""
    trait = description.trait
    match trait:
        case s.Compare(s.HowMany([part]), "=", size) if size == m.GROUP_SIZE:
            trait = part
    if not is_of_each(trait):
        raise NoSense
    others = about(span.facts, the_rest_of_the_row(span, subject), trait)
    return Choices(
        {as_clause(all_of([others, about(span.facts, subject, opposite(trait))])): 0, as_clause(others): 0.3}
    )


def denied_predicate(span: Span, negation: str, verbal: Description) -> Choices:
    """Returns "can't be pink". Before an "and", the "not" may deny both together, or each."""
    trait = verbal.trait
    if verbal.kind in ("loose", "denied", "none", "only", "run-on"):
        raise NoSense
    meanings = denials(span.facts, negation, trait)
    if isinstance(trait, s.And) and verbal.kind in ("list", "plural"):
        meanings.append((opposite(any_of(trait.parts)), 0.3))
    return Choices({Description(meaning, "predicate"): cost for meaning, cost in meanings})


def denied_verbs(span: Span, negation: str, verbs: Description) -> Choices:
    if verbs.kind != "verb":
        raise NoSense
    return denied_predicate(span, negation, verbs)


def generic(span: Span, subject: Description, predicate: Description) -> Description | Choices:
    """Returns "cats are pink", which says nothing of the other cards, and its kin with "only" and "no"."""
    facts = span.facts
    if subject.kind in ("verb", "letter", "denied", "run-on", "loose", "one"):
        raise NoSense
    if subject.kind == "all" and subject.trait == m.ANYTHING and predicate.trait == m.FITS:
        return as_clause(m.ANYTHING)
    if subject.trait == m.ANYTHING:
        return said(span, m.THE_CARD, predicate)
    cards, trait = subject.trait, predicate.trait
    if predicate.mood == "may" and subject.kind not in ("only", "none") and not m.mentions(trait, m.FITS):
        raise NoSense  # "Cats can be pink" doesn't say that they must be.
    if facts.row and cards != m.OTHERS:
        return as_clause(_of_some_numbers(span, subject, trait))
    cards = of_the_card(facts, cards)
    trait = of_the_card(facts, trait)
    if subject.kind == "only":
        return as_clause(s.Implies(cards, m.FITS) if trait == m.FITS else implies(trait, cards))
    if subject.kind == "none":
        return as_clause(implies(opposite(cards), opposite(trait)))
    if isinstance(trait, s.Or) and cards != m.OTHERS:
        check_parts(facts, cards, trait)
    for_all = as_clause(implies(cards, trait))._replace(says_only=predicate.says_only)
    is_one_card = subject.kind in ("noun", "number") and not predicate.mood
    if is_one_card and not m.mentions(trait, m.FITS) and trait != m.ANYTHING:
        # "The star is big" may be about every star, or may describe the one card that fits.
        return Choices({for_all: 0, as_clause(all_of([cards, trait])): 0.4})
    return for_all


def said_of_both(span: Span, subject: Subject, predicate: Description, other: Subject) -> Description:
    return as_clause(all_of(said(span, one, predicate).trait for one in (subject, other)))


def generic_of_both(
    span: Span, subject: Description, predicate: Description, other: Description
) -> Description | Choices:
    if not {subject.kind, other.kind} <= {"plural", "all", "quality", "noun"}:
        raise NoSense
    return generic(span, Description(any_of([subject.trait, other.trait]), "plural"), predicate)


def _of_some_numbers(span: Span, subject: Description, trait: Trait) -> s.Formula:
    """Returns what is said of a kind of row, or of a kind of number in a row: "even numbers are fine"."""
    cards = of_the_card(span.facts, subject.trait)
    if trait == m.FITS:
        return cards if subject.kind == "none" else s.Implies(cards, m.FITS)
    if trait == opposite(m.FITS) and subject.kind != "none":
        return of_the_card(span.facts, opposite(subject.trait))
    if is_of_each(subject.trait) and is_of_each(trait) and subject.kind in ("plural", "all", "none"):
        is_none = subject.kind == "none"
        each = (
            s.Implies(opposite(subject.trait), opposite(trait))
            if is_none
            else s.Implies(subject.trait, trait)
        )
        return of_the_card(span.facts, each)
    # "Even numbers go up in twos" describes the row.
    if subject.kind in ("none", "only") or holes(trait).isdisjoint({m.STEP, m.TOTAL}):
        raise NoSense
    return all_of([cards, of_the_card(span.facts, trait)])


def means(span: Span, subject: Description, description: Description) -> Description | Choices:
    if subject.kind in (*HEADS, "number") or subject.trait == m.ANYTHING:
        raise NoSense
    kind = "plural" if subject.kind == "noun" else subject.kind
    return generic(span, Description(subject.trait, kind), complement(span, description))


def two_comparisons(
    _span: Span, low: s.Term, sign: str, middle: s.Term, other: str, high: s.Term
) -> Description:
    return as_clause(s.And((s.Compare(low, sign, middle), s.Compare(middle, other, high))))


def working_gives(span: Span, how: str, group: Subject, result: Description) -> Description:
    """Returns "add the first two to get the last"."""
    return as_clause(of_a_term(span.facts, result.trait, total(span, how, group)))


def got_by_working(span: Span, objects: Items, how: str, group: Subject) -> Description:
    """Returns "you get the last by adding the other two"."""
    if len(objects) > 1:
        raise NoSense
    return as_clause(of_a_term(span.facts, s.Compare(m.EACH, "=", total(span, how, group)), objects[0].value))


def never_twice(span: Span, description: Description) -> Description:
    return as_clause(opposite(twice_running(span, description).trait))


def change_gives(span: Span, step: Trait, result: Description) -> Choices:
    """Returns "if you add 1, you get a square"."""
    if not (span.facts.number and isinstance(step, s.Compare) and (step.term, step.sign) == (m.STEP, "=")):
        raise NoSense
    changed = m.swapped(step.other, m.LAST_STEP, span.facts.number)
    return Choices({as_clause(of_a_term(span.facts, result.trait, changed)): -1})


def cycles(span: Span, subject: Subject, steps: Items) -> Choices:
    """Returns "the suits cycle through clubs, diamonds, hearts and spades"."""
    return Choices(
        {said(span, subject, cycle): cost for cycle, cost in m.options(in_turn_again(span, steps))}
    )


def term_gives(span: Span, term: s.Term, result: Description) -> Description:
    if not isinstance(term, s.Arithmetic):
        raise NoSense
    return as_clause(of_a_term(span.facts, result.trait, term))


def working_all_gives(span: Span, how: str, result: Description) -> Description:
    return working_gives(span, how, m.THE_CARD, result)


def so_many_true(span: Span, amount: Trait, items: Items) -> Choices:
    """Returns "exactly 2 of these are true: A; B; C"."""
    if items[-1].joint == "and" and items[-1].value.kind == "clause" and items[0].value.kind != "clause":
        raise NoSense  # In "two of: red, big, star and it is solid", the statement stands alone.
    counted = descriptions.so_many_of_these(span, amount, items)
    return Choices({as_clause(description.trait): cost for description, cost in m.options(counted)})


def bracketed_clause(span: Span, inner: Description) -> Description:
    if inner.kind not in ("clause", "case"):
        raise NoSense  # A description in brackets is still a description.
    return as_clause(inner.trait)


def denied_clause(span: Span, inner: Description) -> Description:
    return as_clause(opposite(bracketed_clause(span, inner).trait))


def not_when(span: Span, condition: Description) -> Description:
    return as_clause(opposite(closed(span, condition)))


def with_ties(span: Span, rule: Description) -> Description:
    """Returns a rule about a row's order, with "repeats are allowed" after it."""
    row = span.facts.row

    def change(node: object) -> s.Formula | None:
        match node:
            case s.Not():
                return node
            case s.Compare(term, "<" | ">" as sign, other) if term in row and other in row:
                return s.Compare(term, f"{sign}=", other)
        return None

    if not row:
        raise NoSense
    return as_clause(m.rebuilt(closed(span, rule), change))


def closed(span: Span, description: Description) -> s.Formula:
    return of_the_card(span.facts, complement(span, description).trait)


def false_that(span: Span, rule: Description) -> Description:
    formula = closed(span, rule)
    return as_clause(opposite(settled(formula)))
