"""This module finds the rule that someone means by what they typed."""

import re
from collections.abc import Sequence

from ikyd.common.errors import IkydError, IllegalMove, hint
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import folded
from ikyd.rules.deck import Deck
from ikyd.rules.effort import is_quick
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule

_MOST_BY_NAME = 2000

# Everyday words have none of these signs, and to read a text without them would change what it means.
_OF_THE_RULE_LANGUAGE = re.compile(r"[=<>¬~∨|→↔⊕]|![\w(]")


class TooSlow(IllegalMove):
    """The rule was understood, but would take too much work to check."""


def rule_among(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> Rule:
    """Returns the rule that someone types at a screen, and refuses one that would hold up the class."""
    rule = read_rule(text, deck, listed)
    if is_quick(rule, deck) or rule in deck.rules or rule in listed[:_MOST_BY_NAME]:
        return rule
    if rule.looks_back:
        raise TooSlow(
            _(
                "That rule takes too long to check on every pair of cards. "
                "Try a shorter one, or compare just one thing with the card before."
            )
        )
    raise TooSlow(
        _("That rule takes too long to check on every card. Try a shorter one, or smaller numbers.")
    )


def rule_meant(text: str, seen: Hypotheses) -> Rule:
    """Reads a rule, which may be given by the name of any rule that the hypotheses started from."""
    return read_rule(text, seen.deck, seen.space.rules)


def read_rule(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> Rule:
    """Reads a rule in the rule language or in everyday words, or the name of one that the student can see.

    It takes any rule, however slow, since a stored answer must always be read back.
    """
    if not text.strip():
        raise IllegalMove(_("Type a rule first."))
    listed = listed[:_MOST_BY_NAME]
    for rule in listed:
        if rule.text == text:
            return rule
    words = folded(text).rstrip(".!")
    for rule in (*listed, *deck.rules):
        if words in (folded(rule.label), folded(str(rule)).rstrip(".")):
            return rule
    try:
        typed = deck.rule(text)
    except IkydError:
        if len(text) > MAX_LENGTH or _OF_THE_RULE_LANGUAGE.search(text):
            raise
        in_words = rule_in_words(text, deck)
        if in_words is None:
            raise IllegalMove(_why_unread(text, deck, listed)) from None
        typed = in_words
    # The list's own copy is better, since it has the rule card's name.
    return listed[listed.index(typed)] if typed in listed else typed


def _why_unread(text: str, deck: Deck, listed: Sequence[Rule]) -> str:
    """Returns the refusal of a text that is no rule. It suggests a listed rule's name, if one is near."""
    # A name that differs by a "not" is near in spelling, and as far as can be in meaning.
    alike = [rule.label for rule in listed if language().point_the_same_way(text, rule.label, deck)]
    suggestion = hint(text, [], also=alike)
    if suggestion:
        return f"{_('No rule has that name.')} {suggestion}"
    return _("I can’t read that as a rule. Use the words that are on the cards.")


def rule_in_words(text: str, deck: Deck) -> Rule | None:
    """Returns the rule that some everyday words mean, or None unless they have just one reading."""
    readings = language().understood(text, deck).formulas
    return deck.rule_of(readings[0]) if len(readings) == 1 else None
