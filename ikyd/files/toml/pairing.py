"""Works out what became of each item of an edited list, since a file's steps and cards have no ids."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any

from msgspec import json


def paired(old: list[Any], new: list[Any]) -> dict[int, int]:
    """Returns the new index of each old item that is still there, even if it was moved or edited."""
    before, after = [_spelled(one) for one in old], [_spelled(one) for one in new]
    pairs: dict[int, int] = {}
    in_place: list[tuple[int, int]] = []
    for change, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
        side_by_side = zip(range(start, stop), range(new_start, new_stop), strict=False)
        if change == "equal":
            pairs.update(side_by_side)
        else:
            in_place += side_by_side

    taken = set(pairs.values())
    having = defaultdict(list)
    for j, one in enumerate(new):
        if j not in taken:
            for mark in _marks(one):
                having[mark].append(j)
    candidates = {
        (i, j) for i, one in enumerate(old) if i not in pairs for mark in _marks(one) for j in having[mark]
    }
    candidates.update((i, j) for i, j in in_place if _is_a_short_step_edited(old[i], new[j]))
    old_steps = [i for i, one in enumerate(old) if i not in pairs and _kind(one)]
    candidates.update((i, j) for i in old_steps for j, one in enumerate(new) if _is_reworded(old[i], one))

    def likeliest_first(pair: tuple[int, int]) -> tuple[bool, int, int, int]:
        i, j = pair
        return before[i] != after[j], -len(_marks(old[i]) & _marks(new[j])), abs(i - j), i

    for i, j in sorted(candidates, key=likeliest_first):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs


def _spelled(value: object) -> bytes:
    return json.encode(value, order="sorted")


def _marks(item: Any) -> set[bytes]:
    """Returns what an item can be known by. Two items that share none of these are not the same one."""
    match item:
        case {"kind": kind, **settings}:  # A step.
            marks = [(kind, key, value) for key, value in settings.items()]
        case {"rule": _rule}:  # A rule card. Many others have its family and its difficulty.
            marks = [("rule card", key, item[key]) for key in ("rule", "title") if item.get(key)]
        case [name, *cells] if cells:  # A card.
            marks = [("card", "name", name), ("card", "cells", cells)]
        case _:
            marks = []
    return {_spelled(item), *map(_spelled, marks)}


def _kind(item: Any) -> str:
    """Returns the kind of a step. Any other item has none."""
    return item.get("kind", "") if isinstance(item, dict) else ""


def _is_a_short_step_edited(old: Any, new: Any) -> bool:
    """Says whether these are steps of one kind, where the old one has only one setting to be known by."""
    return bool(_kind(old)) and _kind(old) == _kind(new) and len(old.keys() - {"kind"}) <= 1


def _is_reworded(old: Any, new: Any) -> bool:
    """Says whether these are steps of one kind that have most of their words in common."""
    if _kind(old) != _kind(new):
        return False
    before, after = _words(old), _words(new)
    return len(before & after) > len(before | after) / 2


def _words(step: dict[str, Any]) -> set[str]:
    return {word for key, value in step.items() if key != "kind" for word in re.findall(r"\w+", str(value))}
