"""A space is a fixed list of rules with prior weights, and one bitset over them for each card."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ikyd.common.bitsets import Answers, bitset_of, members
from ikyd.common.errors import IkydError, hint
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.twins import mean_the_same
from ikyd.rules.cards import Card, folded
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule, Rule

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GivenRules = Iterable[GivenRule] | Mapping[Any, float] | Mapping[str, GivenRule]
_MOST_NAMES_TO_SUGGEST = 500


class Tallies(NamedTuple):
    """Tallies say how some rules vote.

    Each field has a count at index 0 and a weight at index 1. In `yes` and `no`, each of those is an array
    with a number for each card.
    """

    yes: NDArray[np.float64]
    no: NDArray[np.float64]
    total: NDArray[np.float64]


class MadeFrom(NamedTuple):
    """A generated space was made from some tests, or else from the values of some columns."""

    tests: tuple[Rule, ...] = ()
    max_tests: int = 0
    columns: tuple[str, ...] = ()
    is_of_every_combination: bool = False


def unseen_by(rules: Iterable[Rule]) -> frozenset[str]:
    """Returns the columns that some rules read, and that their cards don't show."""
    return frozenset(column for rule in rules for column in rule.deck.unseen(rule))


class Space:
    """A space has the rules that some hypotheses started from. Every set drawn from it shares its bitsets.

    The methods that give arrays import NumPy themselves, as lessons and games never need it.
    """

    is_generated = False
    made_from: MadeFrom | None = None
    rules: Sequence[Rule]

    def __init__(self, deck: Deck, rules: Sequence[Rule], weights: Sequence[float] | None = None) -> None:
        self.deck = deck
        self.rules = tuple(rules)
        # A generated space has more rules, but makes them all of these.
        self._given = self.rules
        self.everything = (1 << len(rules)) - 1
        self.looks_back = any(rule.looks_back for rule in rules)
        self._weights = weights
        self._votes: dict[tuple[int, int], Answers] = {}
        self._spared: dict[tuple[int, int], Answers] = {}

    @remembered
    def unseen(self) -> frozenset[str]:
        """Returns the columns that its rules read, and that the cards don't show."""
        return unseen_by(self._given)

    def votes(self, card: Card, previous: Card | None) -> Answers:
        """Returns the bitset of the rules that say yes to a card, and that of the rules that say no."""
        key = (card.index, previous.index if self.looks_back and previous else -1)
        # The cache is read only once, because another thread may empty it at any moment.
        votes = self._votes.get(key)
        if votes is None:
            votes = self._votes[key] = self._vote(card, previous)
        return votes

    def _vote(self, card: Card, previous: Card | None) -> Answers:
        by_rule = [rule.answers(previous) for rule in self.rules]
        bit = 1 << card.index
        yes = bitset_of(answers.yes & bit for answers in by_rule)
        no = bitset_of(answers.no & bit for answers in by_rule)
        return Answers(yes, no)

    def all_votes(self, previous: Card | None) -> list[Answers]:
        """Returns the votes on each card of the deck. That is far quicker than asking card by card."""
        cards, rules = len(self.deck), len(self.rules)
        # Each rule gives a row of binary digits for its yeses and one for its noes. Each card has a column.
        # Read downward, a column spells the bitset of the rules that say yes, and then of those that say no.
        by_rule = [rule.answers(previous) for rule in reversed(self.rules)]
        yes_rows = [f"{answers.yes:0{cards}b}" for answers in by_rule]
        no_rows = [f"{answers.no:0{cards}b}" for answers in by_rule]
        table = "".join(yes_rows + no_rows)
        columns = [table[start::cards] for start in reversed(range(cards))]
        votes = {
            column: Answers(int(column[:rules] or "0", 2), int(column[rules:] or "0", 2))
            for column in set(columns)
        }
        return [votes[column] for column in columns]

    def spared(self, card: Card, previous: Card | None) -> Answers:
        """Returns the bitset of the rules that a yes for a card would leave, and that for a no."""
        key = (card.index, previous.index if self.looks_back and previous else -1)
        spared = self._spared.get(key)
        if spared is None:
            votes = self.votes(card, previous)
            unknown = self.everything ^ votes.yes ^ votes.no
            # With no unknowns, the two caches share the same bitsets.
            spared = Answers(votes.yes | unknown, votes.no | unknown) if unknown else votes
            self._spared[key] = spared
        return spared

    def refuted_by(self, clue: Clue) -> int:
        """Returns the bitset of the rules that a clue removes. A rule that can't say is never among them."""
        if clue.fits:
            return self.votes(clue.cards[0], clue.previous).no
        return self.accepting(clue.cards, clue.previous)

    def accepting(self, run: Sequence[Card], last: Card | None) -> int:
        """Returns the bitset of the rules that say yes to every card of a run, in order."""
        rules = self.everything
        for card, previous in zip(run, (last, *run), strict=False):
            rules &= self.votes(card, previous).yes
        return rules

    def weight(self, rules: int) -> float:
        """Returns the total prior weight of a bitset of rules."""
        if self._weights is None:
            return rules.bit_count()
        return math.fsum(self._weights[place] for place in members(rules))

    def tallies(self, rules: int, previous: Card | None) -> Tallies:
        """Returns how a bitset of rules votes on each card of the deck."""
        import numpy as np

        def measured(voters: int) -> tuple[int, float]:
            return (rules & voters).bit_count(), self.weight(rules & voters)

        all_votes = self.all_votes(previous)
        sums = {votes: [measured(votes.yes), measured(votes.no)] for votes in set(all_votes)}
        yes, no = np.array([sums[votes] for votes in all_votes], float).transpose(1, 2, 0)
        return Tallies(yes, no, np.array(measured(rules), float))

    def prior(self) -> NDArray[np.float64]:
        """Returns each rule's weight before any clue. The weights need not add up to 1."""
        import numpy as np

        return np.ones(len(self.rules)) if self._weights is None else np.array(self._weights, float)

    def sizes(self, previous: Card | None) -> NDArray[np.int64]:
        """Returns, for each rule, the number of cards that it doesn't refuse."""
        import numpy as np

        sizes = [len(self.deck) - rule.answers(previous).no.bit_count() for rule in self.rules]
        return np.array(sizes, np.int64)

    def meanings(self, rules: int) -> NDArray[np.uint8]:
        """Returns a row of bits for each of these rules.

        A more general rule has every bit that a more specific rule has.
        """
        import numpy as np

        from ikyd.inference.induction.situations import lanes, situations

        chosen = [self.rules[place] for place in members(rules)]
        return np.packbits(lanes(situations(chosen)).T, axis=1)

    def texts(self, rules: int) -> list[str]:
        """Returns the texts that tables and messages show for a bitset of rules."""
        return [self.rules[place].shown_text for place in members(rules)]

    def families(self, rules: int) -> dict[str, int]:
        """Splits a bitset of rules into a bitset for each family, by its name."""
        families: dict[str, int] = {}
        for place in members(rules):
            name = self.rules[place].family or ""
            families[name] = families.get(name, 0) | 1 << place
        return families

    def mentioning(self, word: str) -> int:
        """Returns the bitset of the rules that have a word in their name, their sentence or their text."""
        return bitset_of(
            folded(word) in folded(f"{rule.label} {rule} {rule.shown_text}") for rule in self.rules
        )

    def find(self, wanted: Rule) -> int | None:
        """Returns a rule's place in the list, or else the place of one with the same meaning, or None."""
        if wanted in self.rules:
            return self.rules.index(wanted)
        for place, listed in enumerate(self.rules):
            if mean_the_same(listed, wanted):
                return place
        return None

    def as_listed(self, rule: Rule) -> Rule:
        """Returns the listed rule with the same meaning, if there is one, or else the rule itself."""
        place = self.find(rule)
        return rule if place is None else self.rules[place]

    def place(self, rule: GivenRule) -> int:
        """Returns the place of a rule that a user names. Unlike `find`, it refuses an unlisted rule."""
        wanted = self.deck.rule(rule)
        place = self.find(wanted)
        if place is None:
            cause = _("The rule {text} is not among these hypotheses.").format(text=quoted(wanted.as_given))
            first_rules = self.everything & ((1 << _MOST_NAMES_TO_SUGGEST) - 1)
            raise IkydError(f"{cause} {hint(wanted.shown_text, self.texts(first_rules))}")
        return place


def checked_deck(deck: object, user: str = _("Hypotheses")) -> Deck:
    """Returns the deck, and refuses anything else. `user` names what needs the deck, for the error."""
    if not isinstance(deck, Deck):
        cause = _("{user} need a deck, such as ikyd.load_deck('characters'), but this is {value}.")
        raise IkydError(cause.format(user=user, value=quoted(repr(deck))))
    return deck


def listed_rules(deck: Deck, rules: Iterable[GivenRule]) -> list[Rule]:
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        raise IkydError(_("Give the rules as a list, such as ['color = pink', 'number is odd']."))
    if isinstance(rules, Mapping) and _gives_titles(deck, rules):
        return deck.listed({"rule": rule, "title": title} for title, rule in rules.items())
    return deck.listed(rules)


def _gives_titles(deck: Deck, rules: Mapping[Any, Any]) -> bool:
    """Says whether a dict goes from title to rule. One such as {"color = pink": "heavy"} is of weights."""

    def is_a_rule(given: Any) -> bool:
        with suppress(IkydError):
            return not isinstance(given, str) or deck.rule(given) is not None
        return False

    if not rules or not all(isinstance(value, str | Rule) or callable(value) for value in rules.values()):
        return False
    return any(map(is_a_rule, rules.values())) or not all(map(is_a_rule, rules))


def listed_space(deck: Deck, rules: GivenRules | None) -> Space:
    """Returns the space of a deck's rule cards, of a list of rules, or of a dict from rule to weight."""
    checked_deck(deck)
    if rules is None:
        if not deck.rules:
            cause = _("The deck {name} has no rule cards, so give a list of rules.")
            raise IkydError(cause.format(name=quoted(deck.name)))
        return Space(deck, deck.rules)
    # A Series of probabilities is as good as a dict.
    if getattr(rules, "dtype", None) in (float, int) and hasattr(rules, "items"):
        rules = dict(rules.items())
    if isinstance(rules, list | tuple) and any(isinstance(one, Mapping) and "weight" in one for one in rules):
        # Its entries are as a lesson file gives them.
        entries = [dict(one) if isinstance(one, Mapping) else {"rule": one} for one in rules]
        given = [entry.pop("weight", 1) for entry in entries]
        rules = dict(zip(deck.listed(entries), given, strict=True))
    if not isinstance(rules, Mapping) or _gives_titles(deck, rules):
        return Space(deck, listed_rules(deck, rules))
    weights = _checked_weights(cast(Mapping[GivenRule, float], rules))
    return Space(deck, listed_rules(deck, rules), weights)


def _checked_weights(rules: Mapping[Any, float]) -> list[float]:
    for rule, weight in rules.items():
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            cause = _("The weight of {rule} is {weight}, but it must be a number, 0 or more.")
            raise IkydError(cause.format(rule=quoted(str(rule)), weight=quoted(str(weight))))
    if rules and not any(rules.values()):
        raise IkydError(_("Every weight is 0. At least one must be more."))
    # They are scaled by a power of two, which is exact, so that their sum can't overflow.
    _fraction, exponent = math.frexp(max(map(float, rules.values()), default=1))
    return [math.ldexp(weight, -exponent) for weight in rules.values()]
