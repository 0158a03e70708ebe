"""Some computer players learn as people do: they think of a few simple rules, and forget some clues."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, or_list, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules.rule import Rule

# How many rules anyone can keep in mind.
_HELD = 3


class Mind(NamedTuple):
    """A mind says how inventive a learner is, and how well it remembers."""

    # How many rules it thinks of after each clue, on average.
    ideas: float
    # The chance that a clue is still remembered after each later one.
    memory: float


@dataclass(frozen=True)
class Thoughts:
    """A learner's thoughts are the rules that it has in mind and the clues that it remembers."""

    # The rule that it has held longest comes first.
    rules: tuple[Rule, ...]
    remembered: tuple[Clue, ...]

    @property
    def guess(self) -> Rule | None:
        return self.rules[0] if self.rules else None

    @property
    def sentence(self) -> Feedback:
        if not self.rules:
            return found("thought-none", _("I have no idea right now."))
        first, *others = [quoted(rule.label) for rule in self.rules]
        text = _("I think it is {rule}. Or maybe {others}.") if others else _("I think it is {rule}.")
        return found("thought-ideas", text, rule=first, others=or_list(others))


@lru_cache(maxsize=16)
def _readiness(space: Space) -> list[float]:
    """Returns the running total of the weights with which the rules come to mind.

    Simple rules come to mind sooner, but not so much sooner that easy games need another ladder of strengths.
    """
    return [*accumulate(rule.simplicity**0.5 for rule in space.rules)]


def thoughts(mind: Mind, seen: Hypotheses, chance: Random) -> Thoughts:
    """Returns what a learner thinks after the clues so far.

    It lives through the clues in order, so with the same `chance` it keeps its ideas from turn to turn.
    """
    space = seen.space
    held: list[int] = []
    remembered: list[Clue] = []
    for clue in seen.clues:
        remembered = [earlier for earlier in remembered if chance.random() < mind.memory]
        remembered.append(clue)
        refuted = 0
        for remembered_clue in remembered:
            refuted |= space.refuted_by(remembered_clue)
        # This rounds up or down at random, so that the average is `mind.ideas`.
        count = int(mind.ideas + chance.random())
        ideas = chance.choices(range(len(space.rules)), cum_weights=_readiness(space), k=count)
        candidates = dict.fromkeys([*held, *ideas])
        held = [place for place in candidates if not refuted >> place & 1][:_HELD]
    return Thoughts(tuple(space.rules[place] for place in held), tuple(remembered))
