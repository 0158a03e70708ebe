"""A clause says something of a subject, and a case makes one clause depend on another."""

from collections.abc import Hashable

from ikyd.english.reading.meaning import descriptions
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.finishing import finished
from ikyd.english.reading.meaning.lists import excepting
from ikyd.english.reading.meaning.numbers import compared
from ikyd.english.reading.meaning.patterns import twice_running
from ikyd.english.reading.meaning.senses import (
    Choices, Description, Items, NoSense, Span, Subject, Trait, all_of, any_of, holes, opposite,
)
from ikyd.english.reading.meaning.subjects import (
    about, earlier, exclude_each_other, of_a_term, of_the_card,
)
from ikyd.english.reading.meaning.terms import total
from ikyd.english.reading.meaning.verdicts import implies, verdict_in, with_the_rest
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.evaluation import answer

_HEADS = ("head", "one")


def _clause(formula: s.Formula) -> Description:
    return Description(formula, "clause")


def fragment(_span: Span, description: Description) -> Description:
    """Returns a description that stands alone. "Cards" says nothing, unless an exception follows."""
    if description.kind in ("one", "letter"):
        raise NoSense
    return description


def subjectless(_span: Span, predicate: Description) -> Description:
    return predicate


def anything(_span: Span, *_topics: Hashable) -> Description:
    return _clause(m.ANYTHING)


def said(span: Span, subject: Subject, predicate: Description) -> Description:
    return predicate._replace(trait=about(span.facts, subject, predicate.trait), kind="clause")


def of_it(span: Span, description: Description) -> Choices:
    return Choices({said(span, m.THE_CARD, complement(span, description)): 0.5})


def there_is(span: Span, belongings: Description) -> Description:
    return said(span, m.THE_CARD, belongings)


def there_is_not(span: Span, belongings: Description) -> Description:
    if belongings.kind == "loose":
        raise NoSense
    return _clause(opposite(there_is(span, belongings).trait))


def complement(_span: Span, description: Description) -> Description:
    if description.kind in _HEADS:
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
    return verbal._replace(kind="predicate", is_demanded=span.begins_with == "must")


def verb_phrase(span: Span, description: Description) -> Description:
    if description.kind != "verb":
        raise NoSense
    return predicate(span, description)


def denied_predicate(span: Span, negation: str, verbal: Description) -> Choices:
    """Returns "can't be pink". Before an "and", the "not" may deny both together, or each."""
    trait = verbal.trait
    if verbal.kind in ("loose", "denied", "none", "only", "run-on"):
        raise NoSense
    meanings = descriptions.denials(span.facts, negation, trait)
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
        return _clause(m.ANYTHING)
    if subject.trait == m.ANYTHING:
        return said(span, m.THE_CARD, predicate)
    cards, trait = subject.trait, predicate.trait
    if facts.row and cards != m.OTHERS:
        return _clause(_of_some_numbers(span, subject, trait))
    cards = of_the_card(facts, cards)
    trait = of_the_card(facts, trait)
    if subject.kind == "only":
        return _clause(s.Implies(cards, m.FITS) if trait == m.FITS else implies(trait, cards))
    if subject.kind == "none":
        return _clause(implies(opposite(cards), opposite(trait)))
    if cards != m.OTHERS:
        descriptions.check_parts(facts, cards, trait)
    for_all = _clause(implies(cards, trait))
    is_one_card = subject.kind in ("noun", "number") and not predicate.is_demanded
    if is_one_card and not m.mentions(trait, m.FITS) and trait != m.ANYTHING:
        # "The star is big" may be about every star, or may describe the one card that fits.
        return Choices({for_all: 0, _clause(all_of([cards, trait])): 0.4})
    return for_all


def _of_some_numbers(span: Span, subject: Description, trait: Trait) -> s.Formula:
    """Returns what is said of a kind of row, or of a kind of number in a row: "even numbers are fine"."""
    cards = of_the_card(span.facts, subject.trait)
    if trait == m.FITS:
        return cards if subject.kind == "none" else s.Implies(cards, m.FITS)
    if trait == opposite(m.FITS) and subject.kind != "none":
        return of_the_card(span.facts, opposite(subject.trait))
    # "Even numbers go up in twos" describes the row, but "even numbers are over 5" may not.
    if subject.kind in ("none", "only") or holes(trait).isdisjoint({m.STEP, m.TOTAL}):
        raise NoSense
    return all_of([cards, of_the_card(span.facts, trait)])


def means(span: Span, subject: Description, description: Description) -> Description | Choices:
    if subject.kind in (*_HEADS, "number") or subject.trait == m.ANYTHING:
        raise NoSense
    kind = "plural" if subject.kind == "noun" else subject.kind
    return generic(span, Description(subject.trait, kind), complement(span, description))


def two_comparisons(_span: Span, low: s.Term, sign: str, middle: s.Term, other: str, high: s.Term) -> Description:
    return _clause(s.And((s.Compare(low, sign, middle), s.Compare(middle, other, high))))


def working_gives(span: Span, how: str, group: Subject, result: Description) -> Description:
    """Returns "add the first two to get the last"."""
    return _clause(of_a_term(span.facts, result.trait, total(span, how, group)))


def got_by_working(span: Span, objects: Items, how: str, group: Subject) -> Description:
    """Returns "you get the last by adding the other two"."""
    if len(objects) > 1:
        raise NoSense
    return _clause(of_a_term(span.facts, s.Compare(m.EACH, "=", total(span, how, group)), objects[0].value))


def never_twice(span: Span, description: Description) -> Description:
    return _clause(opposite(twice_running(span, description).trait))


def working_all_gives(span: Span, how: str, result: Description) -> Description:
    return working_gives(span, how, m.THE_CARD, result)


def so_many_true(span: Span, amount: Trait, items: Items) -> Choices:
    """Returns "exactly 2 of these are true: A; B; C"."""
    counted = descriptions.so_many_of_these(span, amount, items)
    return Choices({_clause(description.trait): cost for description, cost in m.options(counted)})


def bracketed_clause(span: Span, inner: Description) -> Description:
    if inner.kind not in ("clause", "case"):
        raise NoSense  # A description in brackets is still a description.
    return _clause(inner.trait)


def denied_clause(span: Span, inner: Description) -> Description:
    return _clause(opposite(bracketed_clause(span, inner).trait))


def not_when(span: Span, condition: Description) -> Description:
    return _clause(opposite(_closed(span, condition)))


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
    return _clause(m.rebuilt(_closed(span, rule), change))


def follows(span: Span, first: Description, order: str, second: Description) -> Description:
    """Returns "a goat follows a cat". `order` is "after" for that, and "before" for "is followed by"."""
    before, after = (second, first) if order == "after" else (first, second)
    if "none" in (first.kind, second.kind) or "only" in (first.kind, second.kind):
        raise NoSense
    return after_then(span, before, after)._replace(kind="clause")


def never_follows(span: Span, first: Description, order: str, second: Description) -> Description:
    before, after = (second, first) if order == "after" else (first, second)
    return follows(span, before, "before", Description(opposite(complement(span, after).trait)))


def _case(formula: s.Formula) -> Description:
    return Description(formula, "case")


def _closed(span: Span, description: Description) -> s.Formula:
    return of_the_card(span.facts, complement(span, description).trait)


def if_then(span: Span, condition: Description, then: Description) -> Description:
    if m.mentions(then.trait, m.OTHERS):
        raise NoSense
    return _case(implies(_closed(span, condition), _closed(span, then)))


def if_without_then(span: Span, condition: Description, then: Description) -> Choices:
    """Returns "if it's pink it's odd". Two bare descriptions are likelier to be one, as "pink cats" is."""
    return Choices({if_then(span, condition, then): 0 if then.kind in ("clause", "predicate") else 2})


def after_then(span: Span, before: Description, then: Description) -> Description:
    if span.facts.row:
        raise NoSense
    return if_then(span, _clause(earlier(_closed(span, before))), then)


def then_after(span: Span, then: Description, before: Description) -> Description:
    if then.kind == "only":
        raise NoSense
    return after_then(span, before, then)


def bare_condition(_span: Span, condition: Description) -> Choices:
    """Returns "if it is pink", as an answer to "when does a card fit?"."""
    if condition.kind != "clause":
        raise NoSense
    return Choices({condition: 3})


def linked(span: Span, first: Description, link: str, second: Description) -> Description | Choices:
    """Returns two clauses that a word such as "if", "only if" or "unless" links."""
    is_a_head = first.kind == "head"
    one = m.ANYTHING if is_a_head else _closed(span, first)
    other = _closed(span, second)
    if link == "implies":
        return _case(implies(one, other))
    if link == "unless":
        return _unless(span, first._replace(trait=one), other)
    if verdict := verdict_in(one):
        return _verdict_depends(verdict.cards, verdict.fit, link, other)
    if one == m.OTHERS:
        return _case(s.Implies(m.OTHERS, other))
    if one == m.ANYTHING or link == "provided":
        return _case(all_of([one, other]))
    if link == "iff":
        return _case(s.Iff(one, other))
    as_logic = _case(implies(other, one) if link == "if" else implies(one, other))
    if first.kind in ("plural", "all", "only"):
        # "Cats if they are pink" may be logic's "if", or may name the cards that fit.
        return Choices({_case(all_of([one, other])): 0 if link == "if" else 0.3, as_logic: 0.2})
    return as_logic


def linked_twice(span: Span, first: Description, link: str, one: Description, other: Description) -> Description | Choices:
    """Returns "it fits if it is red, or if it is small"."""
    return linked(span, first, link, _clause(any_of([_closed(span, one), _closed(span, other)])))


def unless_then(span: Span, usual: Description, link: str, exception: Description, instead: Description) -> Description:
    """Returns "odd unless it is pink, and then even"."""
    if link != "unless":
        raise NoSense
    cases = [s.Implies(_closed(span, exception), _closed(span, instead)), s.Implies(m.OTHERS, _closed(span, usual))]
    return _case(with_the_rest(cases))


def _verdict_depends(cards: Trait, fit: bool, link: str, condition: Trait) -> Description | Choices:
    """Returns "cats are fine if they are pink", which may or may not leave the other cards alone."""
    if not fit:
        if link != "if":
            raise NoSense
        return _case(s.Implies(all_of([cards, condition]), opposite(m.FITS)))
    if cards == m.ANYTHING:
        return _case(s.Implies(condition, m.FITS) if link == "if" else condition)
    leaves_others = _case(s.Implies(cards, condition))
    if cards == m.OTHERS:
        return leaves_others
    return Choices({leaves_others: 0, _case(all_of([cards, condition])): 0.3})


def _unless(span: Span, first: Description, exception: Trait) -> Description | Choices:
    """Returns "A unless B". B may let a card off from A, or may keep it out, or may turn A around."""
    facts = span.facts
    rule = first.trait
    if verdict := verdict_in(rule):
        if verdict.fit:
            return _case(all_of([verdict.cards, opposite(exception)]))
        return _case(any_of([opposite(verdict.cards), exception]))
    lets_off = _case(any_of([rule, exception]))
    if rule == m.ANYTHING:
        return _case(opposite(exception))
    if isinstance(rule, s.Not | s.If) or exclude_each_other(facts, rule, exception):
        return lets_off
    keeps_out = _case(excepting(facts, rule, exception))
    if exclude_each_other(facts, opposite(rule), exception):
        return keeps_out
    turns_around = _case(s.just_one(rule, exception))
    if first.is_demanded:
        return Choices({lets_off: 0, turns_around: 0.3})
    names_the_cards = first.kind in ("plural", "all", "only")
    return Choices({lets_off: 0.1, keeps_out: 0 if names_the_cards else 0.2, turns_around: 0.3})


def first_example(_span: Span, example: Hashable) -> tuple[Hashable, ...]:
    return (example,)


def next_example(_span: Span, examples: tuple[Hashable, ...], example: Hashable) -> tuple[Hashable, ...]:
    return (*examples, example)


def with_examples(span: Span, rule: Description, examples: tuple[Hashable, ...]) -> Description:
    """Returns a rule that ends with examples. Any that is a card must fit it, or it is not what was meant."""
    cards = _cards_shown(span, examples)
    if cards:
        formulas = [*finished(span.facts, rule.trait)]
        if not any(all(answer(formula, card, None) is not False for card in cards) for formula in formulas):
            raise NoSense
    return rule


def _cards_shown(span: Span, examples: tuple[Hashable, ...]) -> list[Card]:
    """Returns the cards that some examples name. In a deck of rows, a run of numbers is one card."""
    deck = span.facts.deck
    length = len(span.facts.row)
    names = [str(example) for example in examples]
    if length:
        if len(names) == 1 and len(names[0]) == length:
            names = [*names[0]]
        names = ["-".join(names[at : at + length]) for at in range(0, len(names), length)]
    return [deck.card(name) for name in names if name in deck]
