"""Turns the arguments of `ikyd.combinations` into what a lesson file would hold, and checks them as one."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.schema import converted
from ikyd.rules.deck import MOST_CARDS, Deck
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck


def _listed(given: object, refusal: str) -> list[Any]:
    """Only as much of it as could be wanted. NumPy's values become Python's."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise IkydError(refusal.format(value=quoted(repr(given))))
    items = sorted(given, key=str) if isinstance(given, set | frozenset) else islice(given, MOST_CARDS + 1)
    return [one.item() if hasattr(one, "item") and getattr(one, "ndim", 1) == 0 else one for one in items]


def given_worlds(columns: object, distinct: object, verb: object, pictures: object) -> Deck:
    if not isinstance(columns, Mapping) or not columns:
        raise IkydError(
            _("Give the columns as a dict, such as {'ann': ['cat', 'dog'], 'bo': ['cat', 'dog']}.")
        )
    values = _("Give each column’s values as a list, not as {value}.")
    groups = _("distinct is a list of lists, such as [['ann', 'bo']], but it has {value}.")
    data = {
        "columns": {str(name): _listed(given, values) for name, given in columns.items()},
        "distinct": [
            [*map(str, _listed(group, groups))]
            for group in _listed(() if distinct is None else distinct, groups)
        ],
        "verb": verb,
        "pictures": pictures or {},
    }
    with within("combinations"):
        return worlds_deck(converted(data, Worlds))
