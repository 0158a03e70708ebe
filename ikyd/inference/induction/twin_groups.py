"""This module finds the twins among some survivors."""

from ikyd.common.bitsets import Answers, members
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.induction.twins import are_twins, can_refute, nearest_answers
from ikyd.rules.rule import Rule


def twin_groups(seen: Survivors) -> list[list[int]]:
    """Returns the survivors' places in groups. Twins share a group, and any other rule has one to itself."""
    rules = seen.space.rules
    groups: list[list[int]] = []
    # Only rules that agree on the nearest plays need to be compared any further.
    agreeing: dict[frozenset[Answers], list[list[int]]] = {}
    for place in members(seen.alive):
        candidates = agreeing.setdefault(nearest_answers(rules[place], seen.last), [])
        for group in candidates:
            if are_twins(rules[group[0]], rules[place], seen.last):
                group.append(place)
                break
        else:
            new_group = [place]
            candidates.append(new_group)
            groups.append(new_group)
    return groups


def is_settled(seen: Survivors, secret: Rule) -> bool:
    """Says whether no true clue could remove any more of the survivors."""
    return not any(can_refute(secret, rival, seen.last) for rival in seen)
