"""This module finds the names that were changed in a puzzle's text, so that corrections can follow them."""

import re

from ikyd.rules import syntax as s
from ikyd.rules.grids.grid import LogicGrid

_NAME_IN_A_RULE = re.compile(r'"(?:[^"]|"")*"|\w+')


class GridRenaming:
    """A name counts as changed if it has gone from the grid, and a new one stands in just its place."""

    def __init__(self, old: LogicGrid, new: LogicGrid) -> None:
        self._items: dict[str, str] = {}
        categories = {}
        for category in old.categories:
            heir = new.find_category(category.name)
            if not heir and category.place < len(new.categories):
                heir = new.categories[category.place]
                if old.find_category(heir.name):
                    continue
                categories[category.name] = heir.name
            # A number in a clue may be a difference and no item, so it is never replaced.
            if not heir or category.is_measured:
                continue
            for item, other in zip(category.items, heir.items, strict=False):
                if not (new.items_called(item.name) or old.items_called(other.name)):
                    self._items[item.name] = other.name
        names = categories | self._items
        self._spellings = {s.word(name).casefold(): s.word(other) for name, other in names.items()}

    def words(self, text: str) -> str:
        """Returns a clue's words with the items' new names."""
        if not self._items:
            return text
        names = {_capitalized(name): _capitalized(new) for name, new in self._items.items()} | self._items
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda found: names[found[0]], text)

    def rule(self, text: str) -> str:
        return _NAME_IN_A_RULE.sub(lambda found: self._spellings.get(found[0].casefold(), found[0]), text)


def _capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]
