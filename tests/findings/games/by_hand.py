"""This works out what a game's record proves, by asking each rule about each card. It uses no hypotheses."""

import re
from collections import Counter
from functools import cache
from math import log2


def says(rule, cards, last):
    """Returns a rule's answer to some cards that are played in order."""
    answers = {rule.fits(card, before) for card, before in zip(cards, (last, *cards), strict=False)}
    if False in answers:
        return False
    return None if None in answers else True


def allows(rule, entry, last):
    if entry.added:
        return says(rule, entry.added, last) is not False
    if entry.kind == "trade":
        return not any(rule.fits(card, last) for card in entry.cards)
    return not says(rule, entry.cards, last)


def with_lasts(entries):
    """Yields each entry of a line game with the card that ended the line before it."""
    last = None
    for entry in entries:
        yield entry, last
        last = entry.added[-1] if entry.added else last


def last_of(entries):
    return next((entry.added[-1] for entry in reversed(entries) if entry.added), None)


def left_in_line(rules, entries):
    for entry, last in with_lasts(entries):
        rules = [rule for rule in rules if allows(rule, entry, last)]
    return list(rules)


def left_in_ring(rules, placements, ring):
    for one in placements:
        if not one.overruled >> ring & 1:
            is_outside = not one.region >> ring & 1
            rules = [rule for rule in rules if rule.fits(one.thing) is not is_outside]
    return list(rules)


def future(rule, last):
    """Returns what a rule says wherever the line can still go under it. Twins have the same future."""
    if not rule.looks_back:
        return frozenset([rule.answers(None)])
    return _future(rule, last)


@cache
def _future(rule, last):
    answers, reached, ends = {}, 0, [last]
    for end in ends:
        answers[end] = rule.answers(end)
        new = ~answers[end].no & ~reached & ((1 << len(rule.deck)) - 1)
        reached |= new
        if new:
            ends += [card for card in rule.deck if new >> card.index & 1]
    if len(set(answers.values())) == 1:
        return frozenset(answers.values())
    return frozenset(answers.items())


def one_of_each(rules, last=None):
    return list({future(rule, last): rule for rule in rules}.values())


def outcomes(rules, kind, cards, last):
    """Returns, for each answer that a move might get, its chance and how many of the rules it would leave."""
    chances, left = Counter(), Counter()
    for rule in rules:
        if kind == "trade":
            answers = [card for card in cards if rule.fits(card, last)] or [None]
        else:
            answer = says(rule, cards, last)
            answers = [True, False] if answer is None else [answer]
        for answer in answers:
            chances[answer] += 1 / len(answers) / len(rules)
            left[answer] += 1
    return [(chances[answer], left[answer]) for answer in chances]


def expected(rule_lists, kind, cards, last=None):
    return sum(
        chance * log2(len(rules) / left)
        for rules in rule_lists
        for chance, left in outcomes(rules, kind, cards, last)
    )


def in_quotes(thing):
    return f"“{thing}”"


def quoted_in(words):
    return re.findall("“.*?”", words)


def label(rule):
    return in_quotes(rule.label)


def named(rules, words):
    """Returns the rules whose names are quoted in some words."""
    return [rule for rule in rules if label(rule) in words]
