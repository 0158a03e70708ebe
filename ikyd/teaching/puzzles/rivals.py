"""This module chooses a secret's rivals: the other rules on a puzzle's list."""

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.twins import can_refute
from ikyd.rules.cards import MOST_FACTS, NAME
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, cells

MOST_RIVALS = 11


def among_rivals(secret: Rule, count: int, *, is_for_young: bool) -> tuple[Rule, ...]:
    """Returns a list of the secret and up to `count` rivals."""
    answers = secret.answers(secret.deck.cards[0] if secret.looks_back else None)
    if not secret.looks_back and not (answers.yes and answers.no):
        cause = _("A secret needs some cards that fit and some that don’t, unlike {rule}.")
        raise IkydError(cause.format(rule=quoted(secret.label)))
    chosen = tempting(secret, count, is_for_young=is_for_young)
    # In the order of their names, which says nothing of which is the secret.
    return tuple(sorted([secret, *chosen], key=lambda rule: (len(rule.label) > 30, rule.label)))


def overlap(one: Rule, other: Rule) -> float:
    """Of the cards that either takes, the share that both do."""
    before = one.deck.cards[0] if one.looks_back or other.looks_back else None
    a, b = one.answers(before).yes, other.answers(before).yes
    return (a & b).bit_count() / ((a | b).bit_count() or 1)


def tempting(secret: Rule, count: int, *, is_for_young: bool) -> list[Rule]:
    """Rule cards that take many of the secret's cards, so that they last, but that differ from each other."""
    if not 1 <= count <= MOST_RIVALS:
        cause = _("Choose from 1 to {most} rival rules, not {count}.")
        raise IkydError(cause.format(most=MOST_RIVALS, count=count))
    deck = secret.deck
    pool = [
        rule
        for rule in deck.rules
        if (secret.looks_back or not rule.looks_back) and can_refute(secret, rule, None)
    ]
    pool = [rule for rule in pool if is_on_subject(rule, secret)]
    facts = set(deck.unseen(secret))
    if any(card.face.lists_facts for card in deck.cards[:1]):  # The teacher has chosen what cards show.
        pool = [rule for rule in pool if facts.issuperset(deck.unseen(rule))] or pool
    if not pool:
        refusal = _("The deck has no other rule card on this subject that a clue could tell from the secret.")
        raise IkydError(f"{refusal} {_('Add one.')}")
    chosen: list[Rule] = []

    def appeal(rule: Rule) -> float:
        is_harder = (rule.difficulty or 0) > max(secret.difficulty or 0, 2)
        sameness = max((overlap(rule, one) + (rule.family == one.family) / 4 for one in chosen), default=0)
        # Each fact makes the print on the cards smaller.
        crowding = max(0, len(facts.union(deck.unseen(rule))) - max(len(facts), 4 if is_for_young else 5))
        return overlap(rule, secret) - sameness / 3 - is_harder * (0.5 if is_for_young else 0.15) - crowding

    while pool and len(chosen) < count:
        chosen.append(max(pool, key=appeal))
        facts.update(deck.unseen(chosen[-1]))
        pool = [
            rule
            for rule in pool
            if can_refute(chosen[-1], rule, None) and len(facts.union(deck.unseen(rule))) <= MOST_FACTS
        ]
    return chosen


def is_of_spelling(rule: Rule) -> bool:
    return any(cell.column == NAME for cell in cells(rule.formula)) and not isinstance(rule.formula, Function)


def is_on_subject(rule: Rule, secret: Rule | None = None) -> bool:
    """Spelling goes with spelling and facts with facts, and nothing goes with an id or a date."""
    asked = {cell.column for cell in cells(secret.formula)} if secret else set()
    read = [rule.deck.column(cell.column) for cell in cells(rule.formula)]
    is_of_facts = bool(secret and asked - {NAME})
    if secret and is_of_spelling(secret):
        return is_of_spelling(rule) or is_of_facts
    return not is_of_spelling(rule) and not any(one.is_bookkeeping and one.name not in asked for one in read)
