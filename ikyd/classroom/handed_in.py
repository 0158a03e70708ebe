"""The file in which a student hands in their work. It holds moves, and marks come from playing them again."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import msgspec

from ikyd.classroom.attempts import AnswerRow, answer_rows
from ikyd.classroom.roster import Student
from ikyd.classroom.store import Damaged, Time
from ikyd.classroom.works import Works
from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, quoted
from ikyd.files.lessons import PRACTICE, cells_of, outline
from ikyd.files.library import Library
from ikyd.files.schema import check_format
from ikyd.files.text import check_size, decoded, read_data
from ikyd.rules.deck import Deck
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.moves import Move

if TYPE_CHECKING:
    import pandas as pd

FORMAT, MOST_MEGABYTES = 1, 2
_MOVES = {move.__name__: move for move in get_args(Move)}
_Short = Annotated[str, msgspec.Meta(max_length=200)]
_MOST_WORKS = 500


class HandedWork(Form):
    activity: _Short
    # For a game, the name of its deck.
    title: Annotated[str, msgspec.Meta(max_length=2000)]
    # A digest of its lesson or deck.
    outline: _Short
    # Each is a move's name and its fields, as in the store.
    moves: Annotated[list[tuple[_Short, dict[str, Any]]], msgspec.Meta(max_length=10_000)]
    # The rest come only from a published page, and are as in the store.
    kind: _Short = "lesson"
    setup: str = "{}"
    begun: Time = 0
    made: list[Time] = []


class HandedIn(Form):
    works: Annotated[list[HandedWork], msgspec.Meta(min_length=1, max_length=_MOST_WORKS)]
    # Random text, by which a person's later files are known.
    student: _Short
    # These come only from a published page.
    nickname: _Short = ""
    name: _Short = ""


def _encoded(file: HandedIn) -> bytes:
    # In ASCII, which no mail program or editor can spoil.
    return json.dumps({"format": FORMAT, **msgspec.to_builtins(file)}).encode()


def handed_in(lesson: Lesson, log: Iterable[Move | None], student: str) -> bytes:
    moves = [(type(move).__name__, msgspec.to_builtins(move)) for move in log if move]
    return _encoded(HandedIn([HandedWork(lesson.name, lesson.title, outline(lesson), moves)], student))


def deck_outline(deck: Deck) -> str:
    return sha256(msgspec.json.encode([cells_of(deck), [rule.text for rule in deck.rules]])).hexdigest()[:16]


def all_work(works: Works, student: Student) -> bytes:
    """A student's lessons, puzzles and games. The explorer and the companions have nothing to mark."""
    found = []
    for work in works.where(
        "student_id = ? AND kind != 'explorer' AND kind NOT LIKE '% companion'", student.id
    ):
        rows = works.store.rows(
            "SELECT name, json, made FROM moves WHERE work_id = ? ORDER BY number", work.id
        )
        with suppress(Damaged):
            if work.kind == "lesson":
                title, digest = (lesson := works.lesson(work)).title, outline(lesson)
            else:
                title, digest = (deck := works.deck(work)).name, deck_outline(deck)
            moves, made = (
                [(name, json.loads(text)) for name, text, _made in rows],
                [round(row[2]) for row in rows],
            )
            found += [
                HandedWork(work.activity, title, digest, moves, work.kind, work.setup, work.begun, made)
            ] * bool(rows)
    if not found:
        raise IkydError(_("There is nothing to hand in yet."))
    # Lessons matter most, if there is ever too much.
    found = sorted(found, key=lambda one: one.kind == "lesson" and not one.activity.startswith(PRACTICE))[
        -_MOST_WORKS:
    ]
    return _encoded(
        HandedIn(
            sorted(found, key=lambda one: one.begun), student.token or "", student.nickname, student.label
        )
    )


def read_file(content: bytes) -> HandedIn:
    check_size(len(content), MOST_MEGABYTES)
    try:
        data = msgspec.json.decode(decoded(content)[0], type=dict[str, Any])
        check_format(msgspec.convert(data.pop("format", None), Annotated[int, msgspec.Meta(ge=1)]), FORMAT)
        return msgspec.convert(data, HandedIn)
    except (msgspec.MsgspecError, RecursionError):
        raise IkydError(_("it is damaged, or is not the file that “Hand in” saves.")) from None


def _rows(path: Path, given: Lesson | None, library: Library) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for work in (one for one in read_file(read_data(path, MOST_MEGABYTES)).works if one.kind == "lesson"):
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


def files_in(given: object) -> dict[str, Path]:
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
    files, rows, faults = files_in(given), [], []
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
