"""This module works out what became of each item of an edited list, since steps and cards have no ids."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any

from msgspec import json


def paired(old: list[Any], new: list[Any]) -> dict[int, int]:
    """Returns the new index of each old item that is still there, even if it was moved or edited."""
    before = [_spelled(item) for item in old]
    after = [_spelled(item) for item in new]
    pairs, in_place = _lined_up(before, after)
    taken = set(pairs.values())

    def likeliest_first(pair: tuple[int, int]) -> tuple[bool, int, int, int]:
        old_index, new_index = pair
        is_edited = before[old_index] != after[new_index]
        shared_marks = _marks(old[old_index]) & _marks(new[new_index])
        return is_edited, -len(shared_marks), abs(old_index - new_index), old_index

    for old_index, new_index in sorted(_candidates(old, new, pairs, in_place), key=likeliest_first):
        if old_index not in pairs and new_index not in taken:
            pairs[old_index] = new_index
            taken.add(new_index)
    return pairs


def _lined_up(before: list[bytes], after: list[bytes]) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """Returns the indexes of the unchanged items, and of the items that stand where another one stood."""
    unchanged: dict[int, int] = {}
    in_place: list[tuple[int, int]] = []
    for change, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
        side_by_side = zip(range(start, stop), range(new_start, new_stop), strict=False)
        if change == "equal":
            unchanged.update(side_by_side)
        else:
            in_place += side_by_side
    return unchanged, in_place


def _candidates(
    old: list[Any], new: list[Any], unchanged: dict[int, int], in_place: list[tuple[int, int]]
) -> set[tuple[int, int]]:
    """Returns each pair of an old and a new index whose items may be the same one, moved or edited."""
    taken = set(unchanged.values())
    new_indexes_by_mark = defaultdict(list)
    for new_index, item in enumerate(new):
        if new_index not in taken:
            for mark in _marks(item):
                new_indexes_by_mark[mark].append(new_index)

    unpaired = [index for index in range(len(old)) if index not in unchanged]
    candidates: set[tuple[int, int]] = set()
    for old_index in unpaired:
        for mark in _marks(old[old_index]):
            candidates.update((old_index, new_index) for new_index in new_indexes_by_mark[mark])
    for old_index, new_index in in_place:
        if _is_a_short_step_edited(old[old_index], new[new_index]):
            candidates.add((old_index, new_index))
    unpaired_steps = [index for index in unpaired if _kind(old[index])]
    for old_index in unpaired_steps:
        for new_index, item in enumerate(new):
            if _is_reworded(old[old_index], item):
                candidates.add((old_index, new_index))
    return candidates


def _spelled(value: object) -> bytes:
    """Returns a value as JSON, which can be hashed and is the same whatever the order of its keys."""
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
    text = " ".join(str(value) for key, value in step.items() if key != "kind")
    return set(re.findall(r"\w+", text))
