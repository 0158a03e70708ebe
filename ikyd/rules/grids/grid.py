"""A logic grid has categories with equally many items. Each item goes with one of every other category."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import factorial, isnan
from typing import NamedTuple

import msgspec

from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, hint, within
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, quoted
from ikyd.rules.cards import Number, column_key, folded, to_number, written
from ikyd.rules.grids.form import GridForm, check_wording
from ikyd.rules.grids.measures import Measures, measures_of

# By the number of items, the most categories that there may be beside the one that heads the rows.
MOST_CATEGORIES = {2: 6, 3: 6, 4: 6, 5: 6, 6: 6, 7: 3, 8: 1, 9: 1, 10: 1}
_LONGEST_NAME = 60


class GridItem(NamedTuple):
    # Its place among all the grid's items, which are numbered one category after another.
    id: int
    # Its category's place in the grid, and its own place in that category.
    category: int
    place: int
    # What its author gave, and that as text.
    given: str | int | float
    name: str
    # The number that it stands for, if its category is ordered. Ordered words count from 1.
    amount: Number | None
    picture: str


@dataclass(frozen=True, eq=False)
class Category:
    place: int
    name: str
    items: tuple[GridItem, ...]
    # Whether its items are numbers or stand for them. Ordered words have only their places.
    is_measured: bool
    # What is written before and after an amount, such as "$" or " years".
    before: str
    after: str

    @property
    def is_ordered(self) -> bool:
        return self.items[0].amount is not None

    @property
    def bits(self) -> int:
        """Returns the bitset of its items' ids."""
        return (1 << len(self.items)) - 1 << self.items[0].id

    @remembered
    def _by_name(self) -> dict[str, GridItem]:
        return {_loosely(item.name): item for item in self.items}

    def find(self, word: str) -> GridItem | None:
        """Returns the item with this name, in any letter case, or the one that is this number."""
        if item := self._by_name.get(_loosely(word)):
            return item
        number = to_number(word)
        if self.is_measured and number is not None:
            return next((item for item in self.items if item.amount == number), None)
        return None


def _loosely(name: str) -> str:
    """Returns the form in which names are compared. A phone types a curly apostrophe for a straight one."""
    return column_key(name).replace("’", "'")


class Pairing(NamedTuple):
    """A pairing is one box of a grid. It says that two items go together, and has the lower id first."""

    one: int
    other: int


def pairing(one: int, other: int) -> Pairing:
    return Pairing(one, other) if one < other else Pairing(other, one)


class LogicGrid(Displayable):
    """A logic grid has its `categories`, each of `size` items. `items` has them all, by their ids."""

    def __init__(self, form: GridForm) -> None:
        _check_shape(form)
        self.form = form
        self.categories = tuple(_category(form, place, name) for place, name in enumerate(form.categories))
        check_wording(form, [category.name for category in self.categories if category.is_ordered])
        self.items = tuple(item for category in self.categories for item in category.items)
        self.size = len(self.categories[0].items)
        self.world_count: int = factorial(self.size) ** (len(self.categories) - 1)
        self._encoded = msgspec.msgpack.encode(form)
        self._by_name = {_loosely(category.name): category for category in self.categories}
        # A rule asks what each of its words could mean, and those are nearly always the items' own names.
        self._called = {item.name: self._search_for(item.name) for item in self.items}

    @property
    def boxes(self) -> list[Pairing]:
        """Returns a box for each two items of different categories."""
        pairs = combinations(self.items, 2)
        return [Pairing(one.id, other.id) for one, other in pairs if one.category != other.category]

    def category_of(self, item: int) -> Category:
        return self.categories[item // self.size]

    def find_category(self, name: str) -> Category | None:
        return self._by_name.get(_loosely(name))

    def items_called(self, word: str) -> list[GridItem]:
        """Returns each item that a word could mean. Categories may share items, so there can be several."""
        return [*self._called[word]] if word in self._called else self._search_for(word)

    def _search_for(self, word: str) -> list[GridItem]:
        found = [item for category in self.categories if (item := category.find(word))]
        # Beside a category of plain numbers, "7" doesn't mean "7 miles".
        return [item for item in found if folded(item.name) == folded(word)] or found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LogicGrid) and self._encoded == other._encoded

    def __hash__(self) -> int:
        return hash(self._encoded)

    def __repr__(self) -> str:
        names = ", ".join(category.name for category in self.categories)
        return f"<Grid: {names}; {self.world_count:,} worlds>"


def grid_of(form: GridForm) -> LogicGrid:
    """Returns the grid that a form describes. The form is encoded first, since it can't be a cache's key."""
    try:
        encoded = msgspec.msgpack.encode(form)
    except OverflowError:
        raise IkydError(_("A whole number in a grid can have up to 18 digits.")) from None
    except UnicodeEncodeError:
        raise IkydError(_("A name has a broken character in it. Type the name again.")) from None
    return _built(encoded)


@lru_cache(maxsize=64)
def _built(encoded: bytes) -> LogicGrid:
    return LogicGrid(msgspec.msgpack.decode(encoded, type=GridForm))


def _check_shape(form: GridForm) -> None:
    """Raises an IkydError unless the categories make a grid of a size that can be counted."""
    names = list(form.categories)
    if len(names) < 2:
        raise IkydError(_("A grid needs at least two categories, such as people and pets."))
    size = len(form.categories[names[0]])
    for name, items in form.categories.items():
        if len(items) > max(MOST_CATEGORIES):
            cause = _("{name} has too many items. A category can have up to {most}.")
            raise IkydError(cause.format(name=quoted(name), most=max(MOST_CATEGORIES)))
    for name, items in form.categories.items():
        if len(items) != size:
            cause = _("Each category needs as many items as the others: {first} has {n}, and {name} has {m}.")
            raise IkydError(cause.format(first=quoted(names[0]), n=size, name=quoted(name), m=len(items)))
    if size < 2:
        raise IkydError(_("Each category needs at least two items."))
    if len(names) - 1 > MOST_CATEGORIES.get(size, 0):
        cause = _(
            "{categories} categories of {size:,} items are too many. "
            "A grid can have up to 7 categories of 6 items, 4 of 7, or 2 of 10."
        )
        raise IkydError(cause.format(categories=len(names), size=size))
    _check_names(names, _("Each category needs a name of its own: {name}."))
    for setting, named in (("ordered", form.ordered), ("amounts", form.amounts), ("units", form.units)):
        for name in named:
            if name not in names:
                cause = _("{setting}: there is no category {name}.").format(
                    setting=setting, name=quoted(name)
                )
                raise IkydError(f"{cause} {hint(name, names)}")


def _check_names(names: Sequence[str], refusal: str) -> None:
    """Raises an IkydError if a name is too long or blank, or else the refusal if one comes twice."""
    keys = [_loosely(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if len(name) > _LONGEST_NAME:
            cause = _("{name} is too long for a grid, where a name has up to {most} characters.")
            raise IkydError(cause.format(name=quoted(name), most=_LONGEST_NAME))
        if not key.strip():
            raise IkydError(_("A name is blank. Every category and item needs one."))
        if keys.count(key) > 1:
            raise IkydError(refusal.format(name=quoted(name)))


def _category(form: GridForm, place: int, name: str) -> Category:
    given = form.categories[name]
    with within(quoted(name)):
        names = [one.strip() if isinstance(one, str) else written(_exact(one)) for one in given]
        _check_names(names, _("each item needs a name of its own: {name}."))
        measures = measures_of(names)
        if name in form.amounts:
            measures = Measures([*map(_exact, form.amounts[name])], "", "")
            if len(measures.amounts) != len(names) or len({*measures.amounts}) != len(names):
                raise IkydError(_("“amounts” needs a different number for each of its items."))
    amounts: Sequence[Number | None] = [None] * len(names)
    if measures:
        amounts = measures.amounts
    elif name in form.ordered:
        amounts = range(1, len(names) + 1)
    items = tuple(
        GridItem(
            place * len(names) + at, place, at, given[at], word, amounts[at], form.pictures.get(word, "")
        )
        for at, word in enumerate(names)
    )
    before, after = (measures.before, measures.after) if measures else ("", "")
    if unit := form.units.get(name, "").strip():
        before, after = "", f" {unit}"
    return Category(place, name, items, bool(measures), before, after)


def _exact(number: int | float) -> Number:
    if isinstance(number, float) and isnan(number):
        raise IkydError(_("a value is missing (NaN). Fill in every cell."))
    exact = to_number(repr(number))
    if exact is None:
        raise IkydError(_("{value} is not a number that can be compared.").format(value=quoted(repr(number))))
    return exact
