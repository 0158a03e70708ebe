"""This module turns the arguments of `ikyd.combinations` and `ikyd.grid` into a lesson file's forms."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.schema import converted
from ikyd.rules.deck import MOST_CARDS, Deck
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import LogicGrid, grid_of
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck


def _listed(given: object, refusal: str) -> list[Any]:
    """Returns the items as a list of plain values, or raises the refusal if they are not a collection.

    It takes only as many as could be wanted, since there may be no end to them.
    """
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise IkydError(refusal.format(value=quoted(repr(given))))
    items = sorted(given, key=str) if isinstance(given, set | frozenset) else islice(given, MOST_CARDS + 1)
    return [_plain(item) for item in items]


def _plain(value: Any) -> Any:
    """Returns a NumPy scalar as Python's own value, and anything else as it is."""
    if hasattr(value, "item") and getattr(value, "ndim", 1) == 0:
        return value.item()
    return value


def given_worlds(columns: object, distinct: object, verb: object, pictures: object) -> Deck:
    """Returns the deck of the worlds that a user described. Any argument may be of the wrong type."""
    if not isinstance(columns, Mapping) or not columns:
        raise IkydError(
            _("Give the columns as a dict, such as {'ann': ['cat', 'dog'], 'bo': ['cat', 'dog']}.")
        )
    values_refusal = _("Give each column’s values as a list, not as {value}.")
    groups_refusal = _("distinct is a list of lists, such as [['ann', 'bo']], but it has {value}.")
    if distinct is None:
        distinct = ()
    data = {
        "columns": {str(name): _listed(given, values_refusal) for name, given in columns.items()},
        "distinct": [
            [*map(str, _listed(group, groups_refusal))] for group in _listed(distinct, groups_refusal)
        ],
        "verb": verb,
        "pictures": pictures or {},
    }
    with within("combinations"):
        return worlds_deck(converted(data, Worlds))


def given_grid(categories: object, ordered: object, amounts: object, **settings: object) -> LogicGrid:
    """Returns the logic grid that a user described. Any argument may be of the wrong type."""
    if isinstance(ordered, str):
        ordered = [ordered]
    # A DataFrame has a column for each category. Asking pandas what it is would load pandas for everyone.
    if hasattr(categories, "columns") and hasattr(categories, "items"):
        if len(categories.columns) != len({*categories.columns}):
            raise IkydError(_("Each column of the table needs a name of its own."))
        categories = dict(categories.items())
    data = {
        "categories": _lists_by_name(categories, "categories", "{'person': ['Ann', 'Bo'], 'age': [7, 8]}"),
        "ordered": _listed(ordered or (), _("ordered is a list of categories, but this is {value}.")),
        "amounts": _lists_by_name(amounts or {}, "amounts", "{'month': [1, 3, 4]}"),
        **{name: value for name, value in settings.items() if value},
    }
    with within("grid"):
        return grid_of(converted(data, GridForm))


def _lists_by_name(given: object, argument: str, example: str) -> dict[str, list[Any]]:
    if not isinstance(given, Mapping):
        raise IkydError(
            _("Give {argument} as a dict, such as {example}.").format(argument=argument, example=example)
        )
    refusal = _("Give each category’s items as a list, not as {value}.")
    return {str(name): _listed(items, refusal) for name, items in given.items()}
