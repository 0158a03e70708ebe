"""A space: a fixed list of rules with prior weights, and one bitset over them for each card."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

from ikyd.logic.bitsets import Answers, members, packed
from ikyd.logic.cards import Card
from ikyd.logic.clues import Clue
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, hint
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, quoted

GivenRules = Iterable[str | Rule] | Mapping[str, float] | Mapping[Rule, float]


class Space:
    """The rules that a set of hypotheses started from. Every set drawn from it shares its bitsets."""

    def __init__(self, deck: Deck, rules: Sequence[Rule], weights: Sequence[float] | None = None) -> None:
        self.deck = deck
        self.rules = tuple(rules)
        self.everything = (1 << len(rules)) - 1
        self.looks_back = any(rule.looks_back for rule in rules)
        self._weights = weights
        self._votes: dict[tuple[int, Card | None], Answers] = {}

    def votes(self, card: Card, previous: Card | None) -> Answers:
        """The rules that say yes to a card, and those that say no."""
        key = (card.index, previous if self.looks_back else None)
        if key not in self._votes:
            answers = [rule.answers(previous) for rule in self.rules]
            bit = 1 << card.index
            self._votes[key] = Answers(
                packed(a.yes & bit for a in answers), packed(a.no & bit for a in answers)
            )
        return self._votes[key]

    def refuted_by(self, clue: Clue) -> int:
        """The rules that a clue removes. A rule whose answer is unknown is never among them."""
        if clue.fits:
            return self.votes(clue.cards[0], clue.previous).no
        return self.accepting(clue.cards, clue.previous)

    def accepting(self, run: Sequence[Card], last: Card | None) -> int:
        """The rules that say yes to every card of a run, in order."""
        rules = self.everything
        for card, previous in zip(run, (last, *run), strict=False):
            rules &= self.votes(card, previous).yes
        return rules

    def weight(self, rules: int) -> float:
        """The total prior weight of a set of rules."""
        if self._weights is None:
            return rules.bit_count()
        return math.fsum(self._weights[place] for place in members(rules))

    def find(self, wanted: Rule) -> int | None:
        """Where a rule is in the list, or else where one with the same meaning is."""
        if wanted in self.rules:
            return self.rules.index(wanted)
        for place, listed in enumerate(self.rules):
            befores = self.deck.cards if wanted.looks_back or listed.looks_back else (None,)
            if all(listed.answers(before) == wanted.answers(before) for before in befores):
                return place
        return None

    def as_listed(self, rule: Rule) -> Rule:
        """The listed rule with the same meaning, if there is one, or else the rule itself."""
        place = self.find(rule)
        return rule if place is None else self.rules[place]

    def place(self, rule: str | Rule) -> int:
        """Like `find`, for a rule that a user names."""
        wanted = self.deck.rule(rule)
        place = self.find(wanted)
        if place is None:
            cause = _("The rule {text} is not among these hypotheses.").format(text=quoted(wanted.text))
            raise IkydError(f"{cause} {hint(wanted.text, [listed.text for listed in self.rules])}")
        return place


def listed_space(deck: Deck, rules: GivenRules | None) -> Space:
    """The space of a deck's rule cards, of a list of rules, or of a dict from rule to weight."""
    if not isinstance(deck, Deck):
        cause = _("Hypotheses need a deck, such as ikyd.load_deck('characters'), but this is {value}.")
        raise IkydError(cause.format(value=quoted(repr(deck))))
    if rules is None:
        if not deck.rules:
            cause = _("The deck {name} has no rule cards, so give a list of rules.")
            raise IkydError(cause.format(name=quoted(deck.name)))
        return Space(deck, deck.rules)
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise IkydError(_("Give the rules as a list, such as ['color = pink', 'number is odd']."))
    if not isinstance(rules, Mapping):
        return Space(deck, [deck.rule(rule) for rule in rules])
    for rule, weight in rules.items():
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            cause = _("The weight of {rule} is {weight}, but it must be a number, 0 or more.")
            raise IkydError(cause.format(rule=quoted(str(rule)), weight=quoted(str(weight))))
    if rules and not any(rules.values()):
        raise IkydError(_("Every weight is 0. At least one must be more."))
    return Space(deck, [deck.rule(rule) for rule in rules], [float(weight) for weight in rules.values()])
