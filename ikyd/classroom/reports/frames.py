"""`ikyd.results` and `ikyd.habits` read a teacher's folder into DataFrames."""

from __future__ import annotations

import gc
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ikyd.classroom.kinds.kind import Kinds
from ikyd.classroom.people.roster import Class, Roster
from ikyd.classroom.reports.habit_book import HabitBook, HabitRow
from ikyd.classroom.reports.results import ResultRow, damage_report, rows
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.frames import frame_of
from ikyd.common.settings import STORE_NAME
from ikyd.common.translation import _

if TYPE_CHECKING:
    import pandas as pd

Rows = TypeVar("Rows")


def _of_classes(
    folder: Path, class_name: str | None, rows_of: Callable[[Works], Callable[[Class], Sequence[Rows]]]
) -> list[Rows]:
    path = folder / STORE_NAME
    if not path.is_file():
        cause = _("No class has been held with the folder {folder}. Give the one that you gave to --data.")
        raise IkydError(cause.format(folder=folder))
    with within(str(path)):
        works = Works(Store(path, create=False))
    # Replaying makes many objects and no cycles, so collections would add a fifth to the time for nothing.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        classes = Roster(works.store).classes()[::-1]
        if class_name is not None:
            wanted = one_of("class_name", class_name, [one.title for one in classes])
            classes = [one for one in classes if one.title == wanted]
        found = [row for some in map(rows_of(works), classes) for row in some]
    finally:
        works.store.close()
        if was_collecting:
            gc.enable()
    if works.store.damage:
        warnings.warn(damage_report(works.store), stacklevel=4)
    return found


def results_frame(folder: Path, class_name: str | None, kinds: Kinds) -> pd.DataFrame:
    found = _of_classes(folder, class_name, lambda works: partial(rows, works, kinds=kinds))
    return frame_of(found, ResultRow._fields).astype({"step": "Int64", "tries": "Int64", "attempt": "Int64"})


def habits_frame(folder: Path, class_name: str | None, kinds: Kinds) -> pd.DataFrame:
    found = _of_classes(folder, class_name, lambda works: HabitBook(works, kinds).rows)
    return frame_of(found, HabitRow._fields)
