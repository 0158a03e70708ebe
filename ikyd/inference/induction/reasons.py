"""This module says why a clue removes a rule, or spares it."""

from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule


def clue_name(clue: Clue, deck: Deck) -> str:
    """Names a clue by its number, or by its card if the deck has a noun, as such cards are known by name."""
    if deck.noun and len(clue.cards) == 1:
        return quoted(clue.cards[0].name)
    return _("clue {number}").format(number=clue.number)


def against(rule: Rule, clue: Clue) -> str:
    """Says why a clue removes or spares a rule, as in "A goat is an animal, but clue 2 does not fit"."""
    name = clue_name(clue, rule.deck)
    says = says_of(rule, clue)
    if says is None:
        return _("This rule can’t say anything about {clue}.").format(clue=name)
    if clue.kind == "failed run":
        if says:
            return _("This rule takes every card in {clue}, but at least one does not fit.").format(clue=name)
        return _("This rule also says no to a card in {clue}.").format(clue=name)
    return language().against_clue(
        rule.formula, rule.deck, clue.cards[0], clue.previous, name, fits=clue.fits
    )


def says_of(rule: Rule, clue: Clue) -> bool | None:
    """Returns the rule's answer for a clue's card, or for its run as a whole."""
    answers = {rule.fits(card, previous) for card, previous in clue.plays()}
    if False in answers:
        return False
    if None in answers:
        return None
    return True


def why_it_says_of(rule: Rule, clue: Clue) -> str:
    """Returns why the rule answers as it does of a clue. Of a run it names the card that decides."""
    if len(clue.cards) == 1:
        return rule.reason(clue.cards[0], clue.previous)
    says = says_of(rule, clue)
    if says:
        return _("{rule} says yes to every card, in this order.").format(rule=quoted(rule.label))
    card, previous = next(play for play in clue.plays() if rule.fits(*play) is says)
    return _("Look at {card}. {why}").format(card=quoted(card.name), why=rule.reason(card, previous))
