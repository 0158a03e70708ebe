"""Computer players that learn as people do: they think of a few simple rules, and forget some clues."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ikyd.common.translation import _, or_list, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules.rule import Rule

# How many rules anyone can keep in mind.
_HELD = 3


class Mind(NamedTuple):
    # How many rules it thinks of after each clue, on average.
    ideas: float
    # The chance that a clue is still remembered after each later one.
    memory: float


@dataclass(frozen=True)
class Thoughts:
    # The one that it has held longest comes first.
    rules: tuple[Rule, ...]
    remembered: tuple[Clue, ...]

    @property
    def guess(self) -> Rule | None:
        return self.rules[0] if self.rules else None

    @property
    def sentence(self) -> str:
        first, *others = [quoted(rule.label) for rule in self.rules] or [""]
        if not first:
            return _("I have no idea yet.")
        text = _("I think it is {rule}. Or maybe {others}.") if others else _("I think it is {rule}.")
        return text.format(rule=first, others=or_list(others))


@lru_cache(maxsize=16)
def _readiness(space: Space) -> list[float]:
    """Simple rules come to mind sooner, but not so much sooner that easy games need another ladder."""
    return [*accumulate(rule.simplicity**0.5 for rule in space.rules)]


def thoughts(mind: Mind, seen: Hypotheses, chance: Random) -> Thoughts:
    """It lives through the clues in order, so with the same `chance` it keeps its ideas from turn to turn."""
    space, held, remembered = seen.space, list[int](), list[Clue]()
    for clue in seen.clues:
        remembered = [*(one for one in remembered if chance.random() < mind.memory), clue]
        against = 0
        for one in remembered:
            against |= space.refuted_by(one)
        count = int(mind.ideas + chance.random())
        ideas = chance.choices(range(len(space.rules)), cum_weights=_readiness(space), k=count)
        held = [place for place in dict.fromkeys([*held, *ideas]) if not against >> place & 1][:_HELD]
    return Thoughts(tuple(space.rules[place] for place in held), tuple(remembered))
