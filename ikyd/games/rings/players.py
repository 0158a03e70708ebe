"""Each computer Finder decides from its seat's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from random import Random

from ikyd.common.bitsets import bitset_of
from ikyd.common.chance import shuffled
from ikyd.games.bits import card_bits
from ikyd.games.learners import Mind, Thoughts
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
    """A plan says which thing to place in which region, and keeps what is needed to say why."""

    thing: Card
    region: int
    strength: Strength
    # The cautious Finder's one guess for each ring, or None where no rule is left.
    guesses: tuple[Rule | None, ...] = ()
    # A learner's thoughts on each ring.
    thoughts: tuple[Thoughts, ...] = ()


def chance_inside(seen: Hypotheses, thing: Card) -> float:
    """Returns the share of a ring's rules that take a thing.

    A rule that can't say counts as a fair coin, and so does a ring with no rule left.
    """
    if not seen.alive:
        return 0.5
    votes = split(seen, thing)
    return (votes.yes.bit_count() + votes.unknown.bit_count() / 2) / len(seen)


def sureness(hypothesis_sets: Sequence[Hypotheses], thing: Card) -> float:
    """Returns the chance that a thing goes in its likeliest region."""
    chances = [chance_inside(seen, thing) for seen in hypothesis_sets]
    return prod(max(chance, 1 - chance) for chance in chances)


def cautiously(view: RingsView) -> RingsPlan:
    """Holds one guess for each ring, and places a thing that those guesses are sure of."""
    guesses = tuple(map(simplest, view.hypothesis_sets))

    def doubt(thing: Card) -> int:
        return sum(guess.fits(thing) is None for guess in guesses if guess)

    thing = min(view.hand, key=doubt)
    region = bitset_of(guess is not None and guess.fits(thing) for guess in guesses)
    return RingsPlan(thing, region, "cautious", guesses)


def by_ideas(
    view: RingsView, thoughts: tuple[Thoughts, ...], strength: Strength, chance: Random
) -> RingsPlan:
    """Follows the learner's first idea for each ring, and tosses a coin where that gives no answer.

    It places the thing on which its ideas disagree in the fewest rings.
    """

    def doubt(thing: Card) -> int:
        answers_by_ring = [{rule.fits(thing) for rule in ideas.rules} for ideas in thoughts]
        return sum(len(answers) > 1 for answers in answers_by_ring)

    thing = min(shuffled(view.hand, chance), key=doubt)
    insides = []
    for ideas in thoughts:
        is_inside = ideas.guess.fits(thing) if ideas.guess else None
        if is_inside is None:
            is_inside = chance.random() < 0.5
        insides.append(is_inside)
    return RingsPlan(thing, bitset_of(insides), strength, thoughts=thoughts)


def by_reason(view: RingsView) -> RingsPlan:
    """Places the thing that it is surest of, to keep its turn. A tie goes to the thing that tells most."""

    def worth(thing: Card) -> tuple[float, float]:
        return sureness(view.hypothesis_sets, thing), card_bits(view.hypothesis_sets, thing)

    thing = max(view.hand, key=worth)
    region = bitset_of(chance_inside(seen, thing) > 0.5 for seen in view.hypothesis_sets)
    return RingsPlan(thing, region, "reasoner")


def plan(
    strength: Strength, view: RingsView, chance: Random, thoughts: tuple[Thoughts, ...] = ()
) -> RingsPlan:
    """Returns the plan of a computer Finder of this strength. A learner goes by its `thoughts`.

    Any rule that it was told decides its own ring, so it prefers the things that those rules can judge.
    """

    def unjudged(thing: Card) -> int:
        return sum(rule.fits(thing) is None for rule in view.followed if rule)

    fewest = min(map(unjudged, view.hand))
    surest = tuple(thing for thing in view.hand if unjudged(thing) == fewest)
    own = _own_plan(strength, replace(view, hand=surest), chance, thoughts)
    insides = []
    for ring, rule in enumerate(view.followed):
        is_inside = rule.fits(own.thing) if rule else None
        if is_inside is None:
            is_inside = bool(own.region >> ring & 1)
        insides.append(is_inside)
    return replace(own, region=bitset_of(insides))


def _own_plan(
    strength: Strength, view: RingsView, chance: Random, thoughts: tuple[Thoughts, ...]
) -> RingsPlan:
    if thoughts:
        return by_ideas(view, thoughts, strength, chance)
    if strength == "random":
        return RingsPlan(chance.choice(view.hand), chance.choice(view.board.regions), strength)
    if strength == "reasoner":
        return by_reason(view)
    return cautiously(view)


def guess(strength: Strength, seen: Hypotheses, chance: Random) -> Rule | None:
    """Returns the rule that a computer other than a learner names for a ring at the end."""
    return chance.choice(seen.space.rules) if strength == "random" else simplest(seen)
