"""This module finds whether a deck file or a lesson was written for a literal reading of its table.

Its rules may treat 100C as text, or spell a value as "green.". They must go on meaning what they meant.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ikyd.common.errors import IkydError
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import cells

Loaded = TypeVar("Loaded")


def as_it_was_meant(
    load: Callable[[], Loaded],
    load_literally: Callable[[], Loaded],
    rules_to_compare: Callable[[Loaded], Sequence[Rule]],
) -> Loaded:
    """Returns what `load` gives, unless only a literal reading loads, or its rules mean something else.

    If neither loads, the error is that of the usual reading.
    """
    try:
        usual = load()
    except IkydError as error:
        try:
            return load_literally()
        except IkydError:
            raise error from None
    rules = rules_to_compare(usual)
    if not any(map(_reads_a_respelled_column, rules)):
        return usual
    try:
        literal = load_literally()
    except IkydError:
        return usual
    literal_rules = rules_to_compare(literal)
    is_the_same = len(rules) == len(literal_rules) and all(map(_mean_the_same, rules, literal_rules))
    return usual if is_the_same else literal


def _reads_a_respelled_column(rule: Rule) -> bool:
    return any(rule.deck.column(cell.column).spellings for cell in cells(rule.formula))


def _mean_the_same(rule: Rule, literal: Rule) -> bool:
    """Says whether two readings of a rule agree. "Green" is meant to take a card that says it in full width."""
    if rule.text != literal.text:
        return False
    names = [cell.column for cell in cells(rule.formula)]
    if all(rule.deck.column(name).kind == literal.deck.column(name).kind for name in names):
        return True
    previous = rule.deck.cards[0] if rule.looks_back else None
    return rule.answers(previous) == literal.answers(previous and literal.deck.cards[0])
