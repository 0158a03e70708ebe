"""Says why a clue removes a rule, or spares it."""

from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule


def clue_name(clue: Clue, deck: Deck) -> str:
    """A deck with a noun of its own has cards that are better known by name than by number."""
    if deck.noun and len(clue.cards) == 1:
        return quoted(clue.cards[0].name)
    return _("clue {number}").format(number=clue.number)


def against(rule: Rule, clue: Clue) -> str:
    """Why a clue removes a rule or spares it, in short: "A goat is an animal, but clue 2 does not fit."."""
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
    """The rule's answer for a clue's card, or for its run as a whole."""
    answers = {rule.fits(card, previous) for card, previous in clue.plays()}
    return False if False in answers else None if None in answers else True


def why_it_says_of(rule: Rule, clue: Clue) -> str:
    """Returns why the rule answers as it does of a clue. Of a run it names the card that decides."""
    if len(clue.cards) == 1:
        return rule.reason(clue.cards[0], clue.previous)
    says = says_of(rule, clue)
    if says:
        return _("{rule} says yes to every card, in this order.").format(rule=quoted(rule.label))
    card, previous = next(play for play in clue.plays() if rule.fits(*play) is says)
    return _("Look at {card}. {why}").format(card=quoted(card.name), why=rule.reason(card, previous))
