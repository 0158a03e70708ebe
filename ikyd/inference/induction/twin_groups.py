"""This module finds the twins among some survivors."""

from ikyd.common.bitsets import Answers, members
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.induction.twins import are_twins, can_refute, nearest_answers
from ikyd.rules.rule import Rule


def twin_groups(seen: Survivors) -> list[list[int]]:
    """The survivors' places, with twins together."""
    rules, groups = seen.space.rules, list[list[int]]()
    # Only rules that agree on the nearest plays need to be compared any further.
    agreeing: dict[frozenset[Answers], list[list[int]]] = {}
    for place in members(seen.alive):
        near = agreeing.setdefault(nearest_answers(rules[place], seen.last), [])
        if twins := next((one for one in near if are_twins(rules[one[0]], rules[place], seen.last)), None):
            twins.append(place)
        else:
            near.append(alone := [place])
            groups.append(alone)
    return groups


def is_settled(seen: Survivors, secret: Rule) -> bool:
    return not any(can_refute(secret, rival, seen.last) for rival in seen)
