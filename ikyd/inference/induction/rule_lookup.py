"""This module finds the rules that someone may mean by what they typed."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, or_list, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.refusals import why_unread
from ikyd.rules.cards import folded
from ikyd.rules.deck import Deck
from ikyd.rules.effort import is_quick
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule

_MOST_BY_NAME = 2000


class TooSlow(IllegalMove):
    """The rule was understood, but would take too much work to check."""


class RulesMeant(NamedTuple):
    """These are the rules that a text could mean. There may be none, or up to three, likeliest first."""

    rules: tuple[Rule, ...] = ()
    # Each misspelled word as it was typed, and the word that it was taken for.
    corrections: tuple[tuple[str, str], ...] = ()

    @property
    def sure(self) -> Rule | None:
        """Returns the rule if nobody need be asked about it: it is the only one, and no word was changed."""
        if len(self.rules) == 1 and not self.corrections:
            return self.rules[0]
        return None


def rules_meant(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> RulesMeant:
    """Returns all that a text at a screen could mean. The name of a listed rule means only that rule."""
    if not text.strip() or len(text) > MAX_LENGTH:
        return RulesMeant()
    listed = listed[:_MOST_BY_NAME]
    if named := rule_named(text, deck, listed):
        return RulesMeant((named,))
    formulas, corrections = language().understood(text, deck)
    rules = [*map(deck.rule_of, formulas)]
    # The rule language's reading comes first. Only the deck knows it for a Python function, or keeps the
    # spelling of a text that is nearly too long.
    if spelled := _in_the_rule_language(text, deck):
        rules[:1] = [spelled]
    return RulesMeant(tuple(_as_listed(rule, listed) for rule in rules), corrections)


def rule_meant(text: str, seen: Hypotheses) -> Rule:
    """Reads a rule, which may be given by the name of any rule that the hypotheses started from."""
    return read_rule(text, seen.deck, seen.space.rules)


def read_rule(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> Rule:
    """Reads a text that was stored or passed from Python, about which nobody can be asked.

    It may be a listed rule's name, or the rule language, or else everyday words that have one sure meaning.
    The rule may be as slow as it likes, since a stored answer must always be read back.
    """
    if not text.strip():
        raise IllegalMove(_("Type a rule first."))
    listed = listed[:_MOST_BY_NAME]
    for rule in listed:
        if rule.text == text:
            return rule
    if named := rule_named(text, deck, listed):
        return named
    if spelled := _in_the_rule_language(text, deck):
        return _as_listed(spelled, listed)
    meant = rules_meant(text, deck, listed)
    if meant.sure:
        return meant.sure
    if not meant.rules:
        raise IllegalMove(why_unread(text, deck, listed).in_full)
    if len(meant.rules) > 1:
        cause = _("{text} can be read in more than one way. Write the one that you mean: {rules}.")
    else:
        cause = _("{text} seems to be misspelled. Did you mean {rules}?")
    spellings = or_list([quoted(rule.shown_text, MAX_LENGTH) for rule in meant.rules])
    raise IllegalMove(cause.format(text=quoted(text), rules=spellings))


def rule_named(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> Rule | None:
    """Returns the first listed rule, or else the rule card, whose name or sentence this is."""
    name = _as_a_name(text)
    for rule in (*listed[:_MOST_BY_NAME], *deck.rules):
        if name in (_as_a_name(rule.label), _as_a_name(str(rule))):
            return rule
    return None


def is_quick_enough(rule: Rule, listed: Sequence[Rule] = ()) -> bool:
    """Says whether a screen can check the rule without holding up the class. An author's rules all pass."""
    return is_quick(rule, rule.deck) or rule in rule.deck.rules or rule in listed[:_MOST_BY_NAME]


def check_quick_enough(rule: Rule, listed: Sequence[Rule] = ()) -> None:
    """Refuses a rule that would hold up the class."""
    if is_quick_enough(rule, listed):
        return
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


def _as_a_name(text: str) -> str:
    """Returns the form in which rules' names are compared. A phone curls an apostrophe by itself."""
    return folded(text).replace("’", "'").rstrip(".!?")


def _in_the_rule_language(text: str, deck: Deck) -> Rule | None:
    try:
        return deck.rule(text)
    except IkydError:
        return None


def _as_listed(rule: Rule, listed: Sequence[Rule]) -> Rule:
    """Returns the list's own copy of a rule if it has one, since that has the rule's name."""
    return listed[listed.index(rule)] if rule in listed else rule
