"""`ikyd.read_answers` marks handed-in lessons and predictions as a class would, and gives a table."""

from __future__ import annotations

import warnings
from contextlib import closing
from typing import TYPE_CHECKING

from ikyd.classroom.homework.collecting import Collector
from ikyd.classroom.homework.handed_in import NOTEBOOKS_KIND, HandedWork
from ikyd.classroom.homework.incoming import in_paths
from ikyd.classroom.kinds.copies import Copies
from ikyd.classroom.kinds.kind import Kinds, MarkedRow, WorkKind
from ikyd.classroom.kinds.marking import AnswerRow
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, quoted
from ikyd.teaching.lessons.scoring import hint_note
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("activity", *AnswerRow._fields)


def _rows(handed: HandedWork, kind: WorkKind, copies: Copies) -> list[tuple[object, ...]]:
    """Returns the rows that the work would get in a class, by collecting it into a store in memory."""
    marked: list[MarkedRow] = []
    with closing(Store()) as store:
        works = Works(store)
        added = Collector(works, copies, {kind.name: kind}).add([handed], Roster(store).join)
        for work in works.where("1"):
            marked.extend(kind.rows(works, work))
    if not (added.damaged or added.lacking):
        return [
            (*(getattr(row, column) for column in _COLUMNS), hint_note(row.kind, row.mark), row.asked)
            for row in marked
        ]
    if added.damaged:
        cause = _("its work on {title} is damaged: its moves can’t be played.")
    elif kind is not NOTEBOOKS_KIND:
        cause = _("it answers {title}, of which your folder has no copy. Publish its notebook from here.")
    elif copies.has_namesake(handed.wanted):
        cause = _("it answers {title}, whose cards, rules, secret or steps differ from those of your lesson.")
    else:
        cause = _("it answers {title}, which is not among your lessons. Give that one as: lesson=…")
    raise IkydError(cause.format(title=quoted(handed.title)))


def read_answers(given: object, lesson: LessonSetup | None, library: Library, kinds: Kinds) -> pd.DataFrame:
    """Returns a row for each answered step in the files that are given.

    A bad file, or a bad lesson in one, costs a warning and only its own rows. If there are faults and nothing
    could be read, they are raised instead.
    """
    rows: list[tuple[object, ...]] = []
    faults = []
    has_read_any = False
    copies = Copies(library, only=lesson)
    for name, file, _folder in in_paths(given):
        if isinstance(file, IkydError):
            faults.append(f"{name}: {file}")
            continue
        for work in file.works:
            kind = kinds.get(work.kind)
            if kind is None or not kind.has_steps or (lesson and kind is not NOTEBOOKS_KIND):
                continue
            try:
                rows += [(name, *row) for row in _rows(work, kind, copies)]
                has_read_any = True
            except IkydError as fault:
                faults.append(f"{name}: {fault}")
    if faults and not has_read_any:
        raise IkydError("\n".join(faults[:5]))
    for text in faults:
        warnings.warn(_("Left out {fault}").format(fault=text), stacklevel=3)
    return frame_of(rows, ["file", *_COLUMNS, "note", "asked"])
