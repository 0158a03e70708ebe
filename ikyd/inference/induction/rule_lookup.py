"""Finds the rule that someone means by what they typed."""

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


class TooSlow(IllegalMove):
    """A rule that was understood, but would take too much work to check."""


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
    return read_rule(text, seen.deck, seen.space.rules)


def read_rule(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> Rule:
    """Reads a rule in the rule language or in everyday words, or the name of one that the student can see.

    It takes any rule, however slow, since a stored answer must always be read back.
    """
    if not text.strip():
        raise IllegalMove(_("Type a rule first."))
    listed, words = listed[:_MOST_BY_NAME], folded(text).rstrip(".!")
    if by_text := next((rule for rule in listed if rule.text == text), None):
        return by_text
    for rule in (*listed, *deck.rules):
        if words in (folded(rule.label), folded(str(rule)).rstrip(".")):
            return rule
    try:
        typed = deck.rule(text)
    except IkydError:
        if len(text) > MAX_LENGTH or any(sign in text for sign in "=<>"):
            raise
        if (read := rule_in_words(text, deck)) is None:
            # A name that differs by a "not" is near in spelling, and as far as can be in meaning.
            alike = [rule.label for rule in listed if language().point_the_same_way(text, rule.label, deck)]
            near = hint(text, [], also=alike)
            usual = _("I can’t read that as a rule. Use the words that are on the cards.")
            raise IllegalMove(f"{_('No rule has that name.')} {near}" if near else usual) from None
        typed = read
    return listed[listed.index(typed)] if typed in listed else typed


def rule_in_words(text: str, deck: Deck) -> Rule | None:
    """Returns the rule that some everyday words mean, or None unless they have just one reading."""
    readings = language().readings(text, deck)
    return deck.rule_of(readings[0]) if len(readings) == 1 else None
