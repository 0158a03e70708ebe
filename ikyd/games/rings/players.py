"""The computer Finders. Each decides from its seat's view alone."""

from dataclasses import dataclass
from math import prod
from random import Random

from ikyd.common.bitsets import packed
from ikyd.common.chance import shuffled
from ikyd.games.learners import Mind, Thoughts
from ikyd.games.review import card_bits
from ikyd.games.rings.views import RingsView
from ikyd.games.seats import Strength, simplest
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

# These are set so that the ladder's steps are even: see benchmarks/ladder.py.
MINDS = {
    "beginner": Mind(0.11, 0.6),
    "learner": Mind(0.37, 0.75),
    "thinker": Mind(1.15, 0.85),
    "expert": Mind(3.8, 0.9),
}


@dataclass(frozen=True)
class RingsPlan:
    thing: Card
    region: int
    strength: Strength
    # The cautious Finder's one guess for each ring, or None where no rule is left.
    guesses: tuple[Rule | None, ...] = ()
    # A learner's, for each ring.
    thoughts: tuple[Thoughts, ...] = ()


def chance_inside(seen: Hypotheses, thing: Card) -> float:
    """The share of a ring's rules that take a thing. One that can't say, or none, is a fair coin."""
    votes = split(seen, thing)
    return (votes.yes.bit_count() + votes.unknown.bit_count() / 2) / len(seen) if seen.alive else 0.5


def cautiously(view: RingsView) -> RingsPlan:
    """Holds one guess for each ring, and places a thing that those guesses are sure of."""
    guesses = tuple(map(simplest, view.hypothesis_sets))
    thing = min(view.hand, key=lambda one: sum(guess.fits(one) is None for guess in guesses if guess))
    return RingsPlan(thing, packed(guess and guess.fits(thing) for guess in guesses), "cautious", guesses)


def by_ideas(
    view: RingsView, thoughts: tuple[Thoughts, ...], strength: Strength, chance: Random
) -> RingsPlan:
    """Follows its first idea for each ring, and tosses a coin where it has none.

    It begins with a thing that all of its ideas agree on.
    """

    def doubt(thing: Card) -> int:
        return sum(len({rule.fits(thing) for rule in one.rules}) > 1 for one in thoughts)

    thing = min(shuffled(view.hand, chance), key=doubt)
    said = (one.guess.fits(thing) if one.guess else None for one in thoughts)
    region = packed(chance.random() < 0.5 if inside is None else inside for inside in said)
    return RingsPlan(thing, region, strength, thoughts=thoughts)


def by_reason(view: RingsView) -> RingsPlan:
    """Places the thing that it is surest of, to keep its turn. Of equals, the one that tells most."""

    def worth(thing: Card) -> tuple[float, float]:
        chances = [chance_inside(seen, thing) for seen in view.hypothesis_sets]
        return prod(max(chance, 1 - chance) for chance in chances), card_bits(view.hypothesis_sets, thing)

    thing = max(view.hand, key=worth)
    return RingsPlan(
        thing, packed(chance_inside(seen, thing) > 0.5 for seen in view.hypothesis_sets), "reasoner"
    )


def plan(
    strength: Strength, view: RingsView, chance: Random, thoughts: tuple[Thoughts, ...] = ()
) -> RingsPlan:
    """A learner goes by its `thoughts`."""
    if thoughts:
        return by_ideas(view, thoughts, strength, chance)
    if strength == "random":
        return RingsPlan(chance.choice(view.hand), chance.choice(view.board.regions), strength)
    return by_reason(view) if strength == "reasoner" else cautiously(view)


def guess(strength: Strength, seen: Hypotheses, chance: Random) -> Rule | None:
    return chance.choice(seen.space.rules) if strength == "random" else simplest(seen)
