"""The file in which a student hands in a lesson. It holds moves, and marks come from playing them again."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import msgspec

from ikyd.classroom.attempts import AnswerRow, answer_rows
from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, quoted
from ikyd.files.lessons import outline
from ikyd.files.library import Library
from ikyd.files.schema import check_format
from ikyd.files.text import read_text
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.moves import Move

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
_MOVES = {move.__name__: move for move in get_args(Move)}


class _Work(Form):
    activity: str
    title: str
    outline: str
    # Each is a move's name and its fields, as in the store.
    moves: Annotated[list[tuple[str, dict[str, Any]]], msgspec.Meta(max_length=10_000)]


class _File(Form):
    works: Annotated[list[_Work], msgspec.Meta(min_length=1, max_length=200)]


def handed_in(lesson: Lesson, log: Iterable[Move | None]) -> bytes:
    moves = [(type(move).__name__, msgspec.to_builtins(move)) for move in log if move]
    file = _File([_Work(lesson.name, lesson.title, outline(lesson), moves)])
    # In ASCII, which no mail program or editor can spoil.
    return json.dumps({"format": FORMAT, **msgspec.to_builtins(file)}).encode()


def _rows(path: Path, given: Lesson | None, library: Library) -> list[tuple[object, ...]]:
    try:
        data = msgspec.json.decode(read_text(path), type=dict[str, Any])
        check_format(msgspec.convert(data.pop("format", None), Annotated[int, msgspec.Meta(ge=1)]), FORMAT)
        works = msgspec.convert(data, _File).works
    except (msgspec.MsgspecError, RecursionError):
        raise IkydError(_("it is damaged, or is not the file that a lesson’s “Hand in” saves.")) from None
    rows: list[tuple[object, ...]] = []
    for work in works:
        if (lesson := given or library.lesson(work.activity)) is None:
            cause = _("it answers {title}, which is not among your lessons. Give that one as: lesson=…")
            raise IkydError(cause.format(title=quoted(work.title)))
        if work.outline != outline(lesson):
            cause = _("it answers {title}, whose cards, rules or steps differ from those of your lesson.")
            raise IkydError(cause.format(title=quoted(work.title)))
        try:
            log = [msgspec.convert(fields, _MOVES[name]) for name, fields in work.moves]
            rows += [(lesson.title, *row) for row in answer_rows(lesson, log)]
        except (KeyError, msgspec.MsgspecError, IkydError):
            raise IkydError(_("it is damaged: its moves can’t be played.")) from None
    return rows


def _files(given: object) -> dict[str, Path]:
    """By the name that each gets in the table."""
    found: dict[str, Path] = {}
    for one in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if not isinstance(one, str | os.PathLike):
            raise IkydError(
                _("Give a file, a folder or a list of files, not {value}.").format(value=quoted(repr(one)))
            )
        if (path := Path(one).expanduser()).is_dir():
            inside = (
                file.relative_to(path) for file in sorted(path.rglob("*")) if file.suffix.lower() == ".json"
            )
            # Hidden ones are a Mac's notes, and JupyterLab's checkpoints.
            shown = [file for file in inside if not any(part.startswith(".") for part in file.parts)]
            found |= {
                (path / file if file.as_posix() in found else file).as_posix(): path / file for file in shown
            }
        else:
            found[os.fspath(one)] = path
    if not found:
        raise IkydError(_("There is no handed-in file there. Their names end in .json."))
    return found


def read_answers(given: object, lesson: Lesson | None, library: Library) -> pd.DataFrame:
    """A bad file among good ones costs a warning, and only its own rows."""
    files, rows, faults = _files(given), [], []
    for name, path in files.items():
        try:
            with within(name):
                rows += [(name, *row) for row in _rows(path, lesson, library)]
        except IkydError as fault:
            faults.append(str(fault))
    if len(faults) == len(files):
        raise IkydError("\n".join(faults[:5]))
    for text in faults:
        warnings.warn(_("Left out {fault}").format(fault=text), stacklevel=3)
    return frame_of(rows, ["file", "activity", *AnswerRow._fields])
