"""The answers in handed-in files, as a table for a notebook. No store is needed."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, get_args

import msgspec

from ikyd.classroom.homework.handed_in import HandedWork
from ikyd.classroom.homework.incoming import in_paths
from ikyd.classroom.reports.attempts import AnswerRow, answer_rows
from ikyd.common.errors import IkydError
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, quoted
from ikyd.teaching.lessons.loading import outline
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.moves import Move

if TYPE_CHECKING:
    import pandas as pd

_MOVES = {move.__name__: move for move in get_args(Move)}


def _rows(work: HandedWork, lesson: LessonSetup | None) -> list[tuple[object, ...]]:
    if lesson is None:
        cause = _("it answers {title}, which is not among your lessons. Give that one as: lesson=…")
        raise IkydError(cause.format(title=quoted(work.title)))
    if work.outline != outline(lesson):
        cause = _("it answers {title}, whose cards, rules or steps differ from those of your lesson.")
        raise IkydError(cause.format(title=quoted(work.title)))
    try:
        log = [msgspec.convert(fields, _MOVES[name]) for name, fields in work.moves]
        return [(lesson.title, *row) for row in answer_rows(lesson, log)]
    except (KeyError, msgspec.MsgspecError, IkydError):
        cause = _("its work on {title} is damaged: its moves can’t be played.")
        raise IkydError(cause.format(title=quoted(work.title))) from None


def read_answers(given: object, lesson: LessonSetup | None, library: Library) -> pd.DataFrame:
    """A bad file, or a bad lesson in one, costs a warning and only its own rows."""
    rows: list[tuple[object, ...]] = []
    faults, has_read_any = [], False
    for name, file, _folder in in_paths(given):
        if isinstance(file, IkydError):
            faults.append(f"{name}: {file}")
            continue
        for work in (one for one in file.works if one.kind == "lesson"):
            try:
                rows += [(name, *row) for row in _rows(work, lesson or library.lesson(work.activity))]
                has_read_any = True
            except IkydError as fault:
                faults.append(f"{name}: {fault}")
    if faults and not has_read_any:
        raise IkydError("\n".join(faults[:5]))
    for text in faults:
        warnings.warn(_("Left out {fault}").format(fault=text), stacklevel=3)
    return frame_of(rows, ["file", "activity", *AnswerRow._fields])
