"""Finds the rule that someone means by what they typed."""

from ikyd.common.errors import IkydError, IllegalMove, hint
from ikyd.common.translation import _
from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.cards import folded
from ikyd.rules.rule import Rule


def rule_meant(text: str, seen: Hypotheses) -> Rule:
    """A rule in the rule language, or the name or sentence of one that the student can see."""
    if not text.strip():
        raise IllegalMove(_("Type a rule first."))
    listed, words = seen.space.rules, folded(text).rstrip(".!")
    if by_text := next((rule for rule in listed if rule.text == text), None):
        return by_text
    for rule in (*listed, *seen.deck.rules):
        if words in (folded(rule.label), folded(str(rule)).rstrip(".")):
            return rule
    try:
        typed = seen.deck.rule(text)
    except IkydError:
        # Words with no sign among them were more likely meant as a name than as the rule language.
        near = hint(text, [], also=[rule.label for rule in listed])
        if near and not any(sign in text for sign in "=<>("):
            raise IllegalMove(f"{_('No rule has that name.')} {near}") from None
        raise
    return listed[listed.index(typed)] if typed in listed else typed
