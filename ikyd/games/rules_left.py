"""This module keeps a game's counts and clue numbers in step with what else is on its screen.

At the table, every count is of rule cards, as in the list. A review counts twins as one.
"""

from collections.abc import Sequence
from dataclasses import replace

from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import are_twins
from ikyd.rules.cards import Card


def without_twins(seen: Hypotheses) -> Hypotheses:
    """Returns a set that has only the first rule of each group of twins, and no clues."""
    firsts = sum(1 << group[0] for group in twin_groups(seen))
    return Hypotheses(seen.space, firsts, seen.last, None)


def are_all_twins(seen: Hypotheses) -> bool:
    """Says whether several rules are left, and no clue can tell any of them from another."""
    if len(seen) < 2:
        return False
    rules = iter(seen)
    first = next(rules)
    return all(are_twins(first, other, seen.last) for other in rules)


def twins_note(seen: Hypotheses) -> Feedback:
    """Returns the words that go beside a count which can never fall to 1."""
    if are_all_twins(seen):
        return found("count-is-of-twins", _("(twins)"))
    return NOTHING


class NumberedAsPlaced(Hypotheses):
    """These are a ring's hypotheses for its panel. Each clue has its thing's number in the list of moves.

    An overruled thing has a number in that list, but is no clue, so a ring's own numbers would fall behind.
    """

    __slots__ = ()

    def __init__(self, seen: Hypotheses, placed: Sequence[Card]) -> None:
        super().__init__(seen.space, seen.alive, seen.last, seen._step)  # type: ignore[arg-type]
        numbers = {thing.name: number for number, thing in enumerate(placed, 1)}
        self._clues = tuple(replace(clue, number=numbers[clue.cards[0].name]) for clue in seen.clues)
