"""A space: a fixed list of rules with prior weights, and one bitset over them for each card."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ikyd.common.bitsets import Answers, members, packed
from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.twins import mean_the_same
from ikyd.rules.cards import Card, folded
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GivenRules = Iterable[GivenRule] | Mapping[Any, float]
_MOST_NAMES_TO_SUGGEST = 500


class Tallies(NamedTuple):
    """How some rules vote. Each has a count and then a weight, and `yes` and `no` have them for each card."""

    yes: NDArray[np.float64]
    no: NDArray[np.float64]
    total: NDArray[np.float64]


class Space:
    """The rules that a set of hypotheses started from. Every set drawn from it shares its bitsets.

    The methods that give arrays import NumPy themselves, as lessons and games never need it.
    """

    is_generated = False
    rules: Sequence[Rule]

    def __init__(self, deck: Deck, rules: Sequence[Rule], weights: Sequence[float] | None = None) -> None:
        self.deck = deck
        self.rules = tuple(rules)
        self.everything = (1 << len(rules)) - 1
        self.looks_back = any(rule.looks_back for rule in rules)
        self._weights = weights
        self._votes: dict[tuple[int, int], Answers] = {}
        self._spared: dict[tuple[int, int], Answers] = {}

    def votes(self, card: Card, previous: Card | None) -> Answers:
        """The rules that say yes to a card, and those that say no."""
        key = (card.index, previous.index if self.looks_back and previous else -1)
        if (found := self._votes.get(key)) is None:  # Another thread may empty the cache at any moment.
            found = self._votes[key] = self._vote(card, previous)
        return found

    def _vote(self, card: Card, previous: Card | None) -> Answers:
        answers, bit = [rule.answers(previous) for rule in self.rules], 1 << card.index
        return Answers(packed(a.yes & bit for a in answers), packed(a.no & bit for a in answers))

    def all_votes(self, previous: Card | None) -> list[Answers]:
        """Returns the votes on each card of the deck. That is far quicker than asking card by card."""
        cards = len(self.deck)
        # A row of digits for each side of each rule, read down its columns, is a number for each card.
        said = [rule.answers(previous) for rule in reversed(self.rules)]
        rows = [f"{one.yes:0{cards}b}" for one in said] + [f"{one.no:0{cards}b}" for one in said]
        table, count = "".join(rows), len(said)
        columns = [table[at::cards] for at in reversed(range(cards))]
        votes = {one: Answers(int(one[:count] or "0", 2), int(one[count:] or "0", 2)) for one in set(columns)}
        return [votes[one] for one in columns]

    def spared(self, card: Card, previous: Card | None) -> Answers:
        """The rules that a yes for a card would leave, and those that a no would."""
        key = (card.index, previous.index if self.looks_back and previous else -1)
        if (found := self._spared.get(key)) is None:
            found = votes = self.votes(card, previous)
            if unknown := self.everything ^ votes.yes ^ votes.no:
                found = Answers(votes.yes | unknown, votes.no | unknown)
            self._spared[key] = found
        return found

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

    def tallies(self, rules: int, previous: Card | None) -> Tallies:
        import numpy as np

        def measured(some: int) -> tuple[int, float]:
            return (rules & some).bit_count(), self.weight(rules & some)

        votes = self.all_votes(previous)
        sums = {one: [*map(measured, one)] for one in set(votes)}
        yes, no = np.array([sums[one] for one in votes], float).transpose(1, 2, 0)
        return Tallies(yes, no, np.array(measured(rules), float))

    def prior(self) -> NDArray[np.float64]:
        import numpy as np

        return np.ones(len(self.rules)) if self._weights is None else np.array(self._weights, float)

    def sizes(self, previous: Card | None) -> NDArray[np.int64]:
        """For each rule, the number of cards that it doesn't refuse."""
        import numpy as np

        sizes = [len(self.deck) - rule.answers(previous).no.bit_count() for rule in self.rules]
        return np.array(sizes, np.int64)

    def meanings(self, rules: int) -> NDArray[np.uint8]:
        """A row of bits for each of these rules. A more general rule has all of a more specific one's."""
        import numpy as np

        from ikyd.inference.induction.situations import lanes, situations

        return np.packbits(lanes(situations([self.rules[place] for place in members(rules)])).T, axis=1)

    def texts(self, rules: int) -> list[str]:
        return [self.rules[place].text for place in members(rules)]

    def families(self, rules: int) -> dict[str, int]:
        """These rules in groups, by a name for each."""
        found: dict[str, int] = {}
        for place in members(rules):
            name = self.rules[place].family or ""
            found[name] = found.get(name, 0) | 1 << place
        return found

    def mentioning(self, word: str) -> int:
        return packed(folded(word) in folded(f"{rule.label} {rule} {rule.text}") for rule in self.rules)

    def find(self, wanted: Rule) -> int | None:
        """Where a rule is in the list, or else where one with the same meaning is."""
        if wanted in self.rules:
            return self.rules.index(wanted)
        return next((at for at, listed in enumerate(self.rules) if mean_the_same(listed, wanted)), None)

    def as_listed(self, rule: Rule) -> Rule:
        """The listed rule with the same meaning, if there is one, or else the rule itself."""
        place = self.find(rule)
        return rule if place is None else self.rules[place]

    def place(self, rule: GivenRule) -> int:
        """Like `find`, for a rule that a user names."""
        wanted = self.deck.rule(rule)
        place = self.find(wanted)
        if place is None:
            cause = _("The rule {text} is not among these hypotheses.").format(text=quoted(wanted.text))
            near = self.texts(self.everything & (1 << _MOST_NAMES_TO_SUGGEST) - 1)
            raise IkydError(f"{cause} {hint(wanted.text, near)}")
        return place


def checked_deck(deck: object, user: str = _("Hypotheses")) -> Deck:
    if not isinstance(deck, Deck):
        cause = _("{user} need a deck, such as ikyd.load_deck('characters'), but this is {value}.")
        raise IkydError(cause.format(user=user, value=quoted(repr(deck))))
    return deck


def listed_rules(deck: Deck, rules: Iterable[GivenRule]) -> list[Rule]:
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise IkydError(_("Give the rules as a list, such as ['color = pink', 'number is odd']."))
    return [deck.rule(rule) for rule in rules]


def listed_space(deck: Deck, rules: GivenRules | None) -> Space:
    """The space of a deck's rule cards, of a list of rules, or of a dict from rule to weight."""
    checked_deck(deck)
    if rules is None:
        if not deck.rules:
            cause = _("The deck {name} has no rule cards, so give a list of rules.")
            raise IkydError(cause.format(name=quoted(deck.name)))
        return Space(deck, deck.rules)
    # A Series of probabilities is as good as a dict.
    if getattr(rules, "dtype", None) in (float, int) and hasattr(rules, "items"):
        rules = dict(rules.items())
    if not isinstance(rules, Mapping):
        return Space(deck, listed_rules(deck, rules))
    for rule, weight in rules.items():
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            cause = _("The weight of {rule} is {weight}, but it must be a number, 0 or more.")
            raise IkydError(cause.format(rule=quoted(str(rule)), weight=quoted(str(weight))))
    if rules and not any(rules.values()):
        raise IkydError(_("Every weight is 0. At least one must be more."))
    # Scaled by a power of two, which is exact, so that their sum can't overflow.
    scale = math.frexp(max(map(float, rules.values()), default=1))[1]
    return Space(deck, listed_rules(deck, rules), [math.ldexp(weight, -scale) for weight in rules.values()])
