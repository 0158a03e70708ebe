"""This module judges which of a deck's rule cards a teacher would want in a lesson that the maker plans."""

from collections.abc import Sequence

from ikyd.inference.rule_proposals import plainness
from ikyd.rules import syntax as s
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.puzzles.rivals import is_on_subject

# A whole number up to this size may be a count, such as of legs, and so make a class of cards.
_LARGEST_COUNT = 20


def is_arbitrary(rule: Rule) -> bool:
    """Says whether a rule with no title picks out one measurement or one card, as "sugar = 4.7" does."""
    if rule.title or rule.looks_back or not rule.deck.hidden.issuperset(_columns(rule)):
        return False
    for node in s.nodes(rule.formula):
        match node:
            case s.Compare(s.Cell(), "=" | "!=", s.Constant(value)):
                values = [value]
            case s.OneOf(s.Cell(), listed):
                values = [*listed]
            case _:
                continue
        for value in values:
            if isinstance(value, str):
                # Such a text is a measurement that could not be read as a number.
                if not value[:1].isalpha() and any(map(str.isdigit, value)):
                    return True
            elif not isinstance(value, int) or abs(value) > _LARGEST_COUNT:
                return True
    return rule.answers(None).yes.bit_count() == 1 and len(rule.deck) > 5


def _columns(rule: Rule) -> set[str]:
    return {cell.column for cell in s.cells(rule.formula)}


def are_opposites(one: Rule, other: Rule) -> bool:
    yes, no = one.answers(None)
    return not (one.looks_back or other.looks_back) and other.answers(None) == (no, yes)


def drawback(rule: Rule, listed: Sequence[Rule]) -> float:
    """Returns how much worse a rival reads beside those that are listed. The secret is the first of those."""
    if rule.title or not rule.deck.unseen(rule):
        return 0
    if is_arbitrary(rule):
        return 3
    # The secret's opposite falls to any clue at all, and the pair of them would stand out.
    if are_opposites(rule, listed[0]):
        return 0.9
    if len(_columns(rule)) > len(_columns(listed[0])):
        return 1.2
    # A list of many thresholds on one column is a drill in comparing numbers.
    return 0.3 * sum(_columns(other) == _columns(rule) for other in listed[1:])


def best_secrets(deck: Deck) -> list[Rule]:
    """Returns the deck's rule cards, with those first that make the best secret for a first lesson."""

    def rank(rule: Rule) -> tuple[object, ...]:
        unseen = len(deck.unseen(rule))
        is_lopsided, kind = False, 0
        if unseen and not (rule.title or rule.looks_back):
            yes, no = (cards.bit_count() for cards in rule.answers(None))
            is_lopsided = not 0.3 <= yes / max(1, yes + no) <= 0.8
            # A class is as good a secret as a yes or a no.
            kind = max(1, plainness(rule.formula))
        return not is_on_subject(rule), is_arbitrary(rule), unseen, rule.difficulty or 0, kind, is_lopsided

    return sorted(deck.rules, key=rank)
