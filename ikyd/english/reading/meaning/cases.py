"""A case makes one clause depend on another, with a word such as "if", "unless" or "after"."""

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.clauses import as_clause, closed, complement, said, the_rest_of_the_row
from ikyd.english.reading.meaning.groupings import excepting, forbids
from ikyd.english.reading.meaning.lists import grouped
from ikyd.english.reading.meaning.senses import (
    Choices,
    Description,
    Item,
    NoSense,
    Span,
    Subject,
    Trait,
    all_of,
    any_of,
    opposite,
)
from ikyd.english.reading.meaning.subjects import (
    earlier,
    exclude_each_other,
)
from ikyd.english.reading.meaning.verdicts import implies, verdict_in, with_the_rest
from ikyd.rules import syntax as s


def follows(span: Span, first: Description, order: str, second: Description) -> Description:
    """Returns "a goat follows a cat". `order` is "after" for that, and "before" for "is followed by"."""
    before, after = (second, first) if order == "after" else (first, second)
    if "none" in (first.kind, second.kind) or "only" in (first.kind, second.kind):
        raise NoSense
    return after_then(span, before, after)._replace(kind="clause")


def only_follows(span: Span, first: Description, order: str, second: Description) -> Description:
    """Returns "a spade can only follow a heart", or "can only be followed by"."""
    if order == "before":
        return follows(span, first, order, second)
    return then_after(span, first._replace(says_only=True), second)._replace(kind="clause")


def never_follows(span: Span, first: Description, order: str, second: Description) -> Description:
    before, after = (second, first) if order == "after" else (first, second)
    return follows(span, before, "before", Description(opposite(complement(span, after).trait)))


def _case(formula: s.Formula) -> Description:
    return Description(formula, "case")


def if_then(span: Span, condition: Description, then: Description) -> Description:
    if m.mentions(then.trait, m.OTHERS):
        raise NoSense
    if span.facts.has_digits and _is_a_sum_on_the_last_number(span, condition):
        raise NoSense  # "If you add 1…" does a sum, and is not about the card before.
    return _case(implies(closed(span, condition), closed(span, then)))


def _is_a_sum_on_the_last_number(span: Span, condition: Description) -> bool:
    sums = [node for node in s.nodes(closed(span, condition)) if isinstance(node, s.Arithmetic)]
    return any(cell.previous for node in sums for cell in s.cells(node))


def unless_first(span: Span, exception: Description, rule: Description) -> Description:
    """Returns "unless it is pink, it is odd"."""
    return if_then(span, as_clause(opposite(closed(span, exception))), rule)


def only_if_first(span: Span, condition: Description, then: Description) -> Choices:
    """Returns "only if it is a cat can it be pink". It is dear, as all that follows may be the condition."""
    if then.kind != "clause":
        raise NoSense
    return Choices({if_then(span, then, condition): 4.5})


def is_too(_span: Span) -> bool:
    return True


def is_not_too(_span: Span, _negation: str) -> bool:
    return False


def _said_again(span: Span, subject: Subject, predicate: Description, holds: bool) -> Description:
    """Returns a clause whose verb stands for an earlier one, as in "if the first is odd, the last is"."""
    if isinstance(predicate.trait, s.Not):
        raise NoSense  # It is unclear whether the "not" is said again too.
    return said(span, subject, Description(predicate.trait if holds else opposite(predicate.trait)))


def linked_alike(
    span: Span, subject: Subject, predicate: Description, link: str, other: Subject, holds: bool
) -> Description | Choices:
    return linked(span, said(span, subject, predicate), link, _said_again(span, other, predicate, holds))


def joined_alike(
    span: Span, subject: Subject, predicate: Description, joint: str, other: Subject, holds: bool
) -> Description | Choices:
    """Returns "the air is warm or the water is"."""
    return grouped(
        span,
        (Item("", said(span, subject, predicate)), Item(joint, _said_again(span, other, predicate, holds))),
    )


def if_then_the_rest(span: Span, subject: Subject, condition: Description, then: Description) -> Description:
    return if_then(span, said(span, subject, condition), said(span, the_rest_of_the_row(span, subject), then))


def and_the_rest(
    span: Span, subject: Subject, predicate: Description, of_the_rest: Description
) -> Description:
    rest = said(span, the_rest_of_the_row(span, subject), of_the_rest)
    return as_clause(all_of([said(span, subject, predicate).trait, rest.trait]))


def if_alike(
    span: Span, subject: Subject, predicate: Description, other: Subject, holds: bool
) -> Description:
    return if_then(span, said(span, subject, predicate), _said_again(span, other, predicate, holds))


def if_without_then(span: Span, condition: Description, then: Description) -> Choices:
    """Returns "if it's pink it's odd". Two bare descriptions are likelier to be one, as "pink cats" is."""
    # A verb with no subject may have lost it to the condition.
    costs = {"clause": 0, "predicate": 2}
    return Choices({if_then(span, condition, then): costs.get(then.kind, 2.5)})


def after_then(span: Span, before: Description, then: Description) -> Description:
    if span.facts.row:
        raise NoSense
    return if_then(span, as_clause(earlier(closed(span, before))), then)


def then_after(span: Span, then: Description, before: Description) -> Description:
    if then.says_only:
        return if_then(span, then, as_clause(earlier(closed(span, before))))
    return after_then(span, before, then)


def bare_condition(_span: Span, condition: Description) -> Choices:
    """Returns "if it is pink", as an answer to "when does a card fit?"."""
    if condition.kind != "clause":
        raise NoSense
    return Choices({condition: 3})


def only_condition(span: Span, condition: Description) -> Choices:
    return Choices({as_clause(closed(span, condition)): 3})


def linked(span: Span, first: Description, link: str, second: Description) -> Description | Choices:
    """Returns two clauses that a word such as "if", "only if" or "unless" links."""
    is_a_head = first.kind == "head"
    one = m.ANYTHING if is_a_head else closed(span, first)
    other = closed(span, second)
    if other == m.ANYTHING:
        raise NoSense  # "When anything goes" is no condition.
    if first.says_only and link == "if":
        link = "only if"
    if first.has_a_break:
        return Choices(
            {
                case: cost + 1.2
                for case, cost in m.options(linked(span, first._replace(has_a_break=False), link, second))
            }
        )
    if link == "provided" and first.kind in ("plural", "all"):
        return Description(all_of([one, other]), "plural")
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


def linked_twice(
    span: Span, first: Description, link: str, one: Description, other: Description
) -> Description | Choices:
    """Returns "it fits if it is red, or if it is small"."""
    return linked(span, first, link, as_clause(any_of([closed(span, one), closed(span, other)])))


def unless_then(
    span: Span, usual: Description, link: str, exception: Description, instead: Description
) -> Description:
    """Returns "odd unless it is pink, and then even"."""
    if link != "unless":
        raise NoSense
    cases = [
        s.Implies(closed(span, exception), closed(span, instead)),
        s.Implies(m.OTHERS, closed(span, usual)),
    ]
    return _case(with_the_rest(cases))


def _verdict_depends(cards: Trait, fit: bool, link: str, condition: Trait) -> Description | Choices:
    """Returns "cats are fine if they are pink", which may or may not leave the other cards alone."""
    if not fit:
        if link == "provided" or (link != "if" and cards != m.ANYTHING):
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
    if forbids(first) or isinstance(rule, s.If) or exclude_each_other(facts, rule, exception):
        return lets_off
    keeps_out = _case(excepting(facts, first, exception))
    if exclude_each_other(facts, opposite(rule), exception):
        return keeps_out
    turns_around = _case(s.just_one(rule, exception))
    if first.mood == "must":
        return Choices({lets_off: 0, turns_around: 0.3})
    names_the_cards = first.kind in ("plural", "all", "only")
    return Choices({lets_off: 0.1, keeps_out: 0 if names_the_cards else 0.2, turns_around: 0.3})
