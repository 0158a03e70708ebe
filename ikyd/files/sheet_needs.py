"""This module finds whether a deck file or a lesson was written for its whole sheet, just as that stands.

Its rules may speak of the sums beside a table, and its steps may show a heading as a card.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.tables.options import ReadOptions

Loaded = TypeVar("Loaded")
READ_WHOLE = _(
    "Its settings speak of rows or columns outside the table that was found, so its whole sheet is read as "
    'it stands. To keep that, use the option cells = "all".'
)


def with_all_cells_if_needed(
    reading: ReadOptions | None, load: Callable[[], Loaded], load_all_cells: Callable[[], Loaded]
) -> Loaded:
    """Returns what `load` gives, or else what loads with all the cells, unless the teacher has chosen some.

    If neither loads, the mistake lies elsewhere, and the usual reading's error is raised.
    """
    try:
        return load()
    except IkydError:
        if reading and reading.cells is None:
            with suppress(IkydError):
                return load_all_cells()
        raise
