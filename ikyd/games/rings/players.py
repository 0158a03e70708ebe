"""The computer Finders. Each decides from its seat's view alone."""

from dataclasses import dataclass
from math import prod
from random import Random

from ikyd.common.bitsets import packed
from ikyd.games.review import card_bits
from ikyd.games.rings.views import View
from ikyd.games.seats import Strength, simplest
from ikyd.inference.advice import split
from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


@dataclass(frozen=True)
class Plan:
    thing: Card
    region: int
    strength: Strength
    # The cautious Finder's one guess for each ring, or None where no rule is left.
    guesses: tuple[Rule | None, ...] = ()


def chance_inside(seen: Hypotheses, thing: Card) -> float:
    """The share of a ring's rules that take a thing. One that can't say, or none, is a fair coin."""
    votes = split(seen, thing)
    return (votes.yes.bit_count() + votes.unknown.bit_count() / 2) / len(seen) if seen.alive else 0.5


def cautiously(view: View) -> Plan:
    """Holds one guess for each ring, and places a thing that those guesses are sure of."""
    guesses = tuple(map(simplest, view.seens))
    thing = min(view.hand, key=lambda one: sum(guess.fits(one) is None for guess in guesses if guess))
    return Plan(thing, packed(guess and guess.fits(thing) for guess in guesses), "cautious", guesses)


def by_reason(view: View) -> Plan:
    """Places the thing that it is surest of, to keep its turn. Of equals, the one that tells most."""

    def worth(thing: Card) -> tuple[float, float]:
        chances = [chance_inside(seen, thing) for seen in view.seens]
        return prod(max(chance, 1 - chance) for chance in chances), card_bits(view.seens, thing)

    thing = max(view.hand, key=worth)
    return Plan(thing, packed(chance_inside(seen, thing) > 0.5 for seen in view.seens), "reasoner")


def plan(strength: Strength, view: View, chance: Random) -> Plan:
    if strength == "random":
        return Plan(chance.choice(view.hand), chance.choice(view.board.regions), strength)
    return by_reason(view) if strength == "reasoner" else cautiously(view)


def guess(strength: Strength, seen: Hypotheses, chance: Random) -> Rule | None:
    return chance.choice(seen.space.rules) if strength == "random" else simplest(seen)
