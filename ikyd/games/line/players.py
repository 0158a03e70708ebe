"""Each computer player of the line game decides from its seat's view alone."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Literal

from ikyd.common.bitsets import members
from ikyd.games.learners import Mind, Thoughts
from ikyd.games.line.game import Cards
from ikyd.games.line.moves import Pick, Play, Trade
from ikyd.games.line.views import LineView
from ikyd.games.seats import Strength, simplest
from ikyd.inference.induction.advice import ranked, split
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import says_of
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

# The kinds of reason that a player can have for a plan.
Ground = Literal["whim", "guess", "ideas", "no idea", "test", "likely", "sure", "no rule"]
# The cautious player risks a run once the line is this long, and never a longer run than this.
_TRUST = 3
# The reasoner gives up a test for a run that should shed this many cards, on average.
_WORTH_A_RISK = 1.5
# These are set so that the ladder's steps are even: see benchmarks/ladder.py.
MINDS = {
    "beginner": Mind(0.06, 0.5),
    "learner": Mind(0.42, 0.7),
    "thinker": Mind(1.1, 0.85),
    "expert": Mind(4.1, 0.95),
}
_LONGEST_RUN = {"beginner": 1, "learner": 1, "thinker": 2, "expert": 2}


@dataclass(frozen=True)
class LinePlan:
    """A plan has the cards to play, or none for a trade, and the ground for choosing them."""

    cards: Cards
    ground: Ground
    guess: Rule | None = None
    thoughts: Thoughts | None = None

    def move(self, seat: int) -> Play | Trade:
        if not self.cards:
            return Trade(seat)
        return Play(seat, tuple(card.name for card in self.cards))


def at_random(view: LineView, chance: Random) -> LinePlan:
    """Usually plays one random card, and sometimes trades or plays a short run."""
    (count,) = chance.choices((0, 1, 2, 3), weights=(3, 14, 2, 1))
    return LinePlan(tuple(chance.sample(view.hand, min(count, len(view.hand)))), "whim")


def cautiously(view: LineView) -> LinePlan:
    """Holds one guess, and plays only what that guess accepts."""
    guess = simplest(view.seen)
    if guess is None:
        return _without_a_rule(view)
    run = _best_run(view, 1 << view.seen.space.place(guess))
    trusted = sum(clue.fits for clue in view.seen.clues) >= _TRUST
    longest = _TRUST if trusted else 1
    return LinePlan(run[:longest], "guess", guess)


def by_ideas(view: LineView, thoughts: Thoughts, longest: int, chance: Random) -> LinePlan:
    """Plays what the learner's first idea accepts.

    It risks a run only after a few clues, and only if all of its ideas accept that run.
    """
    guess = thoughts.guess
    if guess is None:
        return replace(at_random(view, chance), ground="no idea")
    space = view.seen.space
    run = _best_run(view, 1 << space.place(guess))[:longest]
    backers = space.accepting(run, view.seen.last)
    all_agree = all(backers >> space.place(rule) & 1 for rule in thoughts.rules)
    if run and (not all_agree or len(view.seen.clues) < _TRUST):
        run = (_doubted_card(view, guess, thoughts) or run[0],)
    return LinePlan(run, "ideas", guess, thoughts)


def _doubted_card(view: LineView, guess: Rule, thoughts: Thoughts) -> Card | None:
    """Returns a card of the hand that is worth a try, because the guess takes it and another idea doesn't."""
    last = view.seen.last
    for card in view.hand:
        if guess.fits(card, last) and any(rule.fits(card, last) is False for rule in thoughts.rules):
            return card
    return None


def by_reason(view: LineView) -> LinePlan:
    """Plays a run that most rules accept, and otherwise makes the test that tells most."""
    seen = view.seen
    if not seen.alive:
        return _without_a_rule(view)
    run = _best_run(view, seen.alive)
    backers = seen.space.accepting(run, seen.last) & seen.alive
    if len(run) * backers.bit_count() >= _WORTH_A_RISK * len(seen):
        return LinePlan(run, "sure" if backers == seen.alive else "likely")
    best = ranked(seen, view.hand)[0]
    if best.yes and best.no:
        return LinePlan((best.card,), "test")
    if run and backers == seen.alive:
        return LinePlan(run, "sure")
    for card in view.hand:
        if split(seen, card).yes == seen.alive:
            return LinePlan((card,), "sure")
    if all(split(seen, card).no == seen.alive for card in view.hand):
        return LinePlan((), "sure")
    return _without_a_rule(view)


def _without_a_rule(view: LineView) -> LinePlan:
    """Plays the first card that has never been refused, or trades if there is none."""
    refused = {clue.cards[0] for clue in view.seen.clues if clue.kind == "no"}
    untried = tuple(card for card in view.hand if card not in refused)
    return LinePlan(untried[:1], "no rule")


def _best_run(view: LineView, rules: int) -> Cards:
    """Returns the run that should shed most cards, among those that at least half of these rules accept."""
    hand = view.hand
    space = view.seen.space
    # follows[before][place] has the rules that accept the hand's card at `place` after its card at `before`.
    # The last row, -1, is for the card that ends the line.
    follows = [[space.votes(card, before).yes for card in hand] for before in (*hand, view.seen.last)]

    @cache
    def best(last: int, unplayed: int, backers: int) -> tuple[int, tuple[int, ...]]:
        """Returns the worth of the best way to go on after the card at `last`, and the places of its cards.

        A run's worth is its length times the number of its backers, which are the rules that accept it.
        """
        best_worth = (len(hand) - unplayed.bit_count()) * backers.bit_count()
        best_places: tuple[int, ...] = ()
        for place in members(unplayed):
            still_backing = backers & follows[last][place]
            count = still_backing.bit_count()
            # To go on is useless if even the whole hand would be worth no more with so few backers.
            if 2 * count >= rules.bit_count() and len(hand) * count > best_worth:
                worth, rest = best(place, unplayed ^ (1 << place), still_backing)
                if worth > best_worth:
                    best_worth = worth
                    best_places = (place, *rest)
        return best_worth, best_places

    whole_hand = (1 << len(hand)) - 1
    _worth, places = best(-1, whole_hand, rules)
    return tuple(hand[place] for place in places)


def plan(strength: Strength, view: LineView, chance: Random, thoughts: Thoughts | None = None) -> LinePlan:
    """Returns the plan of a computer player of this strength. A learner goes by its `thoughts`."""
    if thoughts:
        return by_ideas(view, thoughts, _LONGEST_RUN[strength], chance)
    if strength == "random":
        return at_random(view, chance)
    if strength == "reasoner":
        return by_reason(view)
    return cautiously(view)


def pick(strength: Strength, view: LineView, chance: Random, thoughts: Thoughts | None = None) -> Pick:
    """Picks the rule card that goes against the fewest of the clues that the player heeds.

    The reasoner heeds every clue, the cautious player only the yeses, and a learner those that it remembers.
    """
    heeded: list[Clue] = []
    if strength == "reasoner":
        heeded += view.seen.clues
    elif strength == "cautious":
        heeded += [clue for clue in view.seen.clues if clue.fits]
    if thoughts:
        heeded += thoughts.remembered
    faults = {
        place: sum(says_of(rule, clue) == (not clue.fits) for clue in heeded)
        for place, rule in enumerate(view.offer)
        if place not in view.own_wrong_picks
    }
    best = [place for place in faults if faults[place] == min(faults.values())]
    return Pick(view.turn, chance.choice(best))
