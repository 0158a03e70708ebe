"""This module chooses a secret's rivals: the other rules on a puzzle's list."""

from collections.abc import Callable, Sequence

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.twins import can_refute
from ikyd.rules.cards import MOST_FACTS, NAME
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, cells

MOST_RIVALS = 11
# This says how much worse a rival is beside the secret and the rivals so far. From _UNWANTED up, it is taken
# only to bring the rivals up to _FEWEST.
Drawback = Callable[[Rule, Sequence[Rule]], float]
_UNWANTED, _FEWEST = 3, 3


def among_rivals(
    secret: Rule, count: int, *, is_for_young: bool, drawback: Drawback | None = None
) -> tuple[Rule, ...]:
    """Returns a list of the secret and up to `count` rivals."""
    answers = secret.answers(secret.deck.cards[0] if secret.looks_back else None)
    if not secret.looks_back and not (answers.yes and answers.no):
        cause = _("A secret needs some cards that fit and some that don’t, unlike {rule}.")
        raise IkydError(cause.format(rule=quoted(secret.label)))
    chosen = tempting(secret, count, is_for_young=is_for_young, drawback=drawback)
    # The rules go in the order of their names, which says nothing of which is the secret.
    return tuple(sorted([secret, *chosen], key=lambda rule: (len(rule.label) > 30, rule.label)))


def overlap(one: Rule, other: Rule) -> float:
    """Returns the share that both rules take, of the cards that either takes."""
    before = one.deck.cards[0] if one.looks_back or other.looks_back else None
    first = one.answers(before).yes
    second = other.answers(before).yes
    taken_by_either = (first | second).bit_count()
    if not taken_by_either:
        return 0.0
    return (first & second).bit_count() / taken_by_either


def _likeness(rule: Rule, other: Rule) -> float:
    """Returns the overlap of two rules, and a little more if they are of one family."""
    if rule.family == other.family:
        return overlap(rule, other) + 0.25
    return overlap(rule, other)


def _possible_rivals(secret: Rule) -> list[Rule]:
    """Returns the deck's rule cards that are on the secret's subject, and that a clue could tell from it."""
    deck = secret.deck
    rivals = []
    for rule in deck.rules:
        if rule.looks_back and not secret.looks_back:
            continue
        if can_refute(secret, rule, None) and is_on_subject(rule, secret):
            rivals.append(rule)
    if deck.cards and deck.cards[0].face.lists_facts:
        # The teacher has chosen what the cards show, so rules that need no more than the secret are better.
        facts = set(deck.unseen(secret))
        return [rule for rule in rivals if facts.issuperset(deck.unseen(rule))] or rivals
    return rivals


def tempting(secret: Rule, count: int, *, is_for_young: bool, drawback: Drawback | None = None) -> list[Rule]:
    """Returns up to `count` rule cards that make tempting rivals.

    They take many of the secret's cards, so that they last, but they differ from each other.
    """
    if not 1 <= count <= MOST_RIVALS:
        cause = _("Choose from 1 to {most} rival rules, not {count}.")
        raise IkydError(cause.format(most=MOST_RIVALS, count=count))
    deck = secret.deck
    pool = _possible_rivals(secret)
    if not pool:
        refusal = _("The deck has no other rule card on this subject that a clue could tell from the secret.")
        raise IkydError(f"{refusal} {_('Add one.')}")
    # The facts that the cards will have to list, for the rules so far to be judged.
    facts = set(deck.unseen(secret))
    chosen: list[Rule] = []

    def cost(rule: Rule) -> float:
        return drawback(rule, [secret, *chosen]) if drawback else 0

    def appeal(rule: Rule) -> float:
        hardness = 0.0
        if (rule.difficulty or 0) > max(secret.difficulty or 0, 2):
            hardness = 0.5 if is_for_young else 0.15
        sameness = max((_likeness(rule, rival) for rival in chosen), default=0)
        # Each fact makes the print on the cards smaller.
        room = max(len(facts), 4 if is_for_young else 5)
        crowding = max(0, len(facts.union(deck.unseen(rule))) - room)
        return overlap(rule, secret) - sameness / 3 - hardness - crowding - cost(rule)

    while pool and len(chosen) < count:
        best = max(pool, key=appeal)
        if cost(best) >= _UNWANTED and len(chosen) >= _FEWEST:
            break
        chosen.append(best)
        facts.update(deck.unseen(chosen[-1]))
        pool = [
            rule
            for rule in pool
            if can_refute(chosen[-1], rule, None) and len(facts.union(deck.unseen(rule))) <= MOST_FACTS
        ]
    return chosen


def is_of_spelling(rule: Rule) -> bool:
    """Says whether a rule reads a card's name. A Python function never counts as doing so."""
    return any(cell.column == NAME for cell in cells(rule.formula)) and not isinstance(rule.formula, Function)


def is_on_subject(rule: Rule, secret: Rule | None = None) -> bool:
    """Says whether a rule suits a list with this secret.

    Spelling goes with spelling and facts with facts. A rule on facts may read an id or a date only if the
    secret reads it too.
    """
    secret_columns = {cell.column for cell in cells(secret.formula)} if secret else set()
    columns = [rule.deck.column(cell.column) for cell in cells(rule.formula)]
    if secret and is_of_spelling(secret):
        secret_reads_facts_too = bool(secret_columns - {NAME})
        return is_of_spelling(rule) or secret_reads_facts_too
    if is_of_spelling(rule):
        return False
    return not any(column.is_bookkeeping and column.name not in secret_columns for column in columns)
