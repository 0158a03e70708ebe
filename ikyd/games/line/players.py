"""The computer players. Each decides from its seat's view alone."""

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
from ikyd.inference.induction.advice import ranked
from ikyd.inference.induction.reasons import says_of
from ikyd.rules.rule import Rule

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
    """The cards to play, or none for a trade, and the ground for it."""

    cards: Cards
    ground: Ground
    guess: Rule | None = None
    thoughts: Thoughts | None = None

    def move(self, seat: int) -> Play | Trade:
        return Play(seat, tuple(card.name for card in self.cards)) if self.cards else Trade(seat)


def at_random(view: LineView, chance: Random) -> LinePlan:
    (count,) = chance.choices((0, 1, 2, 3), weights=(3, 14, 2, 1))
    return LinePlan(tuple(chance.sample(view.hand, min(count, len(view.hand)))), "whim")


def cautiously(view: LineView) -> LinePlan:
    """Holds one guess, and plays only what that guess accepts."""
    guess = simplest(view.seen)
    if guess is None:
        return _without_a_rule(view)
    run = _best_run(view, 1 << view.seen.space.place(guess))
    trusted = sum(clue.fits for clue in view.seen.clues) >= _TRUST
    return LinePlan(run[: _TRUST if trusted else 1], "guess", guess)


def by_ideas(view: LineView, thoughts: Thoughts, longest: int, chance: Random) -> LinePlan:
    """Plays what its first idea accepts. It makes a run of that only once it has no other idea."""
    if (guess := thoughts.guess) is None:
        return replace(at_random(view, chance), ground="no idea")
    space, last = view.seen.space, view.seen.last
    run = _best_run(view, 1 << space.place(guess))
    backers = [
        rule for rule in thoughts.rules if space.accepting(run[:longest], last) >> space.place(rule) & 1
    ]
    if len(backers) < len(thoughts.rules) or len(view.seen.clues) < _TRUST:
        # A card that one idea takes and another doesn't is worth a try.
        doubted = (
            card for card in view.hand if {rule.fits(card, last) for rule in thoughts.rules} >= {True, False}
        )
        run = (next((card for card in doubted if guess.fits(card, last)), run[0]),) if run else ()
    return LinePlan(run[:longest], "ideas", guess, thoughts)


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
    if all(not seen.alive & ~seen.space.votes(card, seen.last).no for card in view.hand):
        return LinePlan((), "sure")
    return _without_a_rule(view)


def _without_a_rule(view: LineView) -> LinePlan:
    tried = {clue.cards[0] for clue in view.seen.clues if clue.kind == "no"}
    return LinePlan(tuple(card for card in view.hand if card not in tried)[:1], "no rule")


def _best_run(view: LineView, rules: int) -> Cards:
    """Of the runs that half of these rules accept or more, the one that should shed most cards."""
    hand, space = view.hand, view.seen.space
    follows = [[space.votes(card, before).yes for card in hand] for before in (*hand, view.seen.last)]

    @cache
    def best(last: int, left: int, backers: int) -> tuple[int, tuple[int, ...]]:
        found: tuple[int, tuple[int, ...]] = ((len(hand) - left.bit_count()) * backers.bit_count(), ())
        for place in members(left):
            still = backers & follows[last][place]
            if 2 * still.bit_count() >= rules.bit_count() and found[0] < len(hand) * still.bit_count():
                worth, rest = best(place, left ^ 1 << place, still)
                found = (worth, (place, *rest)) if worth > found[0] else found
        return found

    return tuple(hand[place] for place in best(-1, (1 << len(hand)) - 1, rules)[1])


def plan(strength: Strength, view: LineView, chance: Random, thoughts: Thoughts | None = None) -> LinePlan:
    """A learner goes by its `thoughts`."""
    if thoughts:
        return by_ideas(view, thoughts, _LONGEST_RUN[strength], chance)
    if strength == "random":
        return at_random(view, chance)
    return by_reason(view) if strength == "reasoner" else cautiously(view)


def pick(strength: Strength, view: LineView, chance: Random, thoughts: Thoughts | None = None) -> Pick:
    """The rule card that goes against the fewest clues. The cautious player heeds only the yeses."""
    heeded = [
        clue for clue in view.seen.clues if strength == "reasoner" or (strength == "cautious" and clue.fits)
    ]
    heeded += thoughts.remembered if thoughts else ()
    faults = {
        place: sum(says_of(rule, clue) == (not clue.fits) for clue in heeded)
        for place, rule in enumerate(view.offer)
        if place not in view.own_wrong_picks
    }
    best = [place for place in faults if faults[place] == min(faults.values())]
    return Pick(view.turn, chance.choice(best))
