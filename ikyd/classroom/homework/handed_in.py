"""A student hands in their work as a file of moves. Marks come from playing the moves again."""

import json
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from ikyd.classroom.kinds.copies import Wanted
from ikyd.classroom.kinds.kind import Kinds, WorkKind
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.database import Damaged, Time, damaged
from ikyd.classroom.store.digests import outline
from ikyd.classroom.store.logs import MOST_MOVES, StoredMove, Work, stored_moves
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.common.translation import _
from ikyd.files.schema import check_format
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.moves import Move

FORMAT = 2
MOST_MEGABYTES = 2
_Short = Annotated[str, msgspec.Meta(max_length=200)]
_MOST_WORKS = 500
# What a file needs besides its works, at most.
_ENVELOPE_BYTES = 10_000
# A notebook hands in nothing else, so its files don't say their kind.
NOTEBOOKS_KIND = LESSON


class HandedWork(Form):
    """This is one lesson, puzzle or game in a handed-in file."""

    activity: _Short
    # The title of its lesson, or for a game the name of its deck.
    title: Annotated[str, msgspec.Meta(max_length=2000)]
    # A digest of its lesson or deck.
    outline: _Short
    # Each is a move's name and its fields, as in the store.
    moves: Annotated[list[tuple[_Short, dict[str, Any]]], msgspec.Meta(max_length=MOST_MOVES)]
    # The rest are as in the store. A notebook gives only the times, and only for work that it keeps.
    kind: _Short = NOTEBOOKS_KIND.name
    setup: str = "{}"
    begun: Time = 0
    made: list[Time] = []
    # The id under which it was first handed in, if its student has since taken another.
    first_id: _Short = ""

    @property
    def is_timed(self) -> bool:
        return bool(self.made)

    def rows(self) -> list[StoredMove]:
        """Returns the moves as the store keeps them. Those that don't say their time get the present one."""
        now = time.time()
        rows = []
        for number, (name, fields) in enumerate(self.moves):
            made = self.made[number] if number < len(self.made) else now
            rows.append(StoredMove(number, name, msgspec.json.encode(fields).decode(), made))
        return rows

    @property
    def wanted(self) -> Wanted:
        return Wanted(self.activity, self.title, self.outline)


class HandedIn(Form):
    """This is a whole handed-in file, which holds one student's works."""

    works: Annotated[list[HandedWork], msgspec.Meta(min_length=1, max_length=_MOST_WORKS)]
    # Random text, by which a person's later files are known.
    student: _Short
    # Only a published page gives a nickname.
    nickname: _Short = ""
    # What the student typed to say who they are. Format 1 has no personal code, and no name from a notebook.
    name: _Short = ""
    code: _Short = ""


def file_content(file: HandedIn) -> bytes:
    # The standard json module writes only ASCII, which no mail program or editor can spoil.
    return json.dumps({"format": FORMAT, **msgspec.to_builtins(file)}).encode()


def handed_in(
    lesson: LessonSetup,
    log: Iterable[Move],
    student: str,
    name: str = "",
    code: str = "",
    *,
    begun: float = 0,
    made: Iterable[float] = (),
) -> bytes:
    """Returns the file that a notebook hands in, which holds one lesson."""
    moves = [(type(move).__name__, msgspec.to_builtins(move)) for move in log]
    work = HandedWork(
        lesson.name, lesson.title, outline(lesson), moves, setup=lesson.deal, begun=begun, made=list(made)
    )
    return file_content(HandedIn([work], student, name=name, code=code))


def _handed(works: Works, work: Work, kind: WorkKind) -> HandedWork:
    """Returns a work as far as its moves can be played, since the teacher would refuse any more."""
    material = kind.material(works, work)
    count = len(kind.resume(works, work).activity.log)
    if not count:
        raise damaged()
    rows = stored_moves(works.store, work)[:count]
    moves = [(row.name, json.loads(row.json)) for row in rows]
    made: list[Time] = [round(row.made) for row in rows]
    title = kind.title(material)
    return HandedWork(work.activity, title, outline(material), moves, work.kind, work.setup, work.begun, made)


def all_work(
    works: Works, student: Student, kinds: Kinds, first_ids: Mapping[float, str]
) -> tuple[bytes, int]:
    """Returns a file of a student's lessons, puzzles and games, and how many of them it could not take.

    `first_ids` has the id under which each was first handed in, by the time when it was begun.
    """
    begun = works.where("student_id = ? AND EXISTS (SELECT 1 FROM moves WHERE work_id = id)", student.id)
    stored = [work for work in begun if work.kind in kinds and kinds[work.kind].is_handed_in]
    if not stored:
        raise IkydError(_("There is nothing to hand in yet."))
    # If there is ever too much, the work that was set matters most, and then whatever is latest.
    stored.sort(key=lambda work: (kinds[work.kind].is_set_work(work), work.begun))
    taken: list[HandedWork] = []
    room = MOST_MEGABYTES * 10**6 - _ENVELOPE_BYTES
    for work in reversed(stored[-_MOST_WORKS:]):
        with suppress(Damaged):
            handed = _handed(works, work, kinds[work.kind])
            if first_ids.get(work.begun, student.token) != student.token:
                handed = msgspec.structs.replace(handed, first_id=first_ids[work.begun])
            size = len(json.dumps(msgspec.to_builtins(handed)))
            if size <= room:
                taken.append(handed)
                room -= size
    if not taken:
        raise IkydError(_("Your work is too long to hand in, or is damaged. Tell your teacher."))
    taken.sort(key=lambda handed: handed.begun)
    file = HandedIn(taken, student.token or "", student.nickname, student.label, student.code)
    return file_content(file), len(stored) - len(taken)


def read_file(text: str | bytes) -> HandedIn:
    """Returns what a handed-in file holds, or raises an IkydError that says why it can't be read."""
    try:
        data = msgspec.json.decode(text, type=dict[str, Any])
        if "nbformat" in data:
            raise IkydError(_("it is a notebook. Ask for the file that “Hand in” saves from it."))
        given_format = msgspec.convert(data.pop("format", None), Annotated[int, msgspec.Meta(ge=1)])
        check_format(given_format, FORMAT)
        return msgspec.convert(data, HandedIn)
    except (msgspec.MsgspecError, RecursionError):
        raise IkydError(_("it is damaged, or is not the file that “Hand in” saves.")) from None
