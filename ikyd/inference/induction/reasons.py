"""This module says why a clue removes a rule, or spares it."""

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule


def clue_name(clue: Clue, deck: Deck) -> str:
    """Names a clue by its number, or by its card if the deck has a noun, as such cards are known by name."""
    if deck.noun and len(clue.cards) == 1:
        return quoted(clue.cards[0].name)
    return _("clue {number}").format(number=clue.number)


def against(rule: Rule, clue: Clue) -> Feedback:
    """Says why a clue removes or spares a rule, as in "A goat is an animal, but clue 2 does not fit"."""
    name = clue_name(clue, rule.deck)
    says = says_of(rule, clue)
    if says is None:
        return found("tile-silent", _("This rule can’t say anything about {clue}."), clue=name)
    if clue.kind == "failed run":
        if says:
            text = _("This rule takes every card in {clue}, but at least one does not fit.")
            return found("tile-takes-the-run", text, clue=name)
        return found("tile-refuses-the-run", _("This rule also says no to a card in {clue}."), clue=name)
    facts = language().against_clue(
        rule.formula, rule.deck, clue.cards[0], clue.previous, name, fits=clue.fits
    )
    return found("tile-facts", "{facts}", facts=facts)


def says_of(rule: Rule, clue: Clue) -> bool | None:
    """Returns the rule's answer for a clue's card, or for its run as a whole."""
    answers = {rule.fits(card, previous) for card, previous in clue.plays()}
    if False in answers:
        return False
    if None in answers:
        return None
    return True


def why_it_says(rule: Rule, card: Card, previous: Card | None) -> Feedback:
    """Returns why the rule answers as it does of a card that follows `previous`."""
    return found("why-facts", "{facts}", facts=rule.reason(card, previous))


def why_it_says_of(rule: Rule, clue: Clue) -> Feedback:
    """Returns why the rule answers as it does of a clue. Of a run it names the card that decides."""
    if len(clue.cards) == 1:
        return why_it_says(rule, clue.cards[0], clue.previous)
    says = says_of(rule, clue)
    if says:
        text = _("{rule} says yes to every card, in this order.")
        return found("why-takes-the-run", text, rule=quoted(rule.label))
    card, previous = next(play for play in clue.plays() if rule.fits(*play) is says)
    look = found("why-card-of-the-run", _("Look at {card}."), card=quoted(card.name))
    return together(look, why_it_says(rule, card, previous))
