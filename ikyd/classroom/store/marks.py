"""A mark is stored when it is earned, so that no later release can judge the answer differently.

Each mark has a checksum of the log as far as its move. It stands for as long as those moves do.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec

from ikyd.classroom.store.database import Store, Time
from ikyd.classroom.store.digests import outline
from ikyd.classroom.store.logs import StoredMove
from ikyd.teaching.lessons.scoring import hint_note, scored_steps
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.questions import Mark


class Paper(msgspec.Struct, frozen=True):
    """A paper is what the gradebook knows of one version of a lesson, without building it."""

    title: str
    outline: str
    # The numbers of the steps that are worth a point.
    steps: tuple[int, ...]

    @classmethod
    def of(cls, lesson: LessonSetup) -> "Paper":
        return cls(lesson.title, outline(lesson), scored_steps(lesson))

    @property
    def json(self) -> str:
        return msgspec.json.encode(self).decode()


class StoredMark(NamedTuple):
    """This is the mark of one answer, with the answer in words. Steps are counted from 1."""

    move: int
    checksum: int
    made: Time
    step: int
    kind: str
    mark: Mark
    answer: str
    misjudged: str
    cards: str

    @property
    def note(self) -> str:
        return hint_note(self.kind, self.mark)


class MarkedWork(NamedTuple):
    """This holds the marks that a work's first `moves` earned, in order, and those moves' checksum."""

    paper: Paper
    moves: int
    checksum: int
    marks: list[StoredMark]


_PAPERS = msgspec.json.Decoder(Paper)


def _spelled(move: StoredMove) -> str:
    return f"{move.number} {move.name} {move.json}\n"


def checksum(moves: Iterable[StoredMove], earlier: int = 0) -> int:
    """Returns the checksum of a log, from that of its earlier moves. Their times are no part of it."""
    return crc32("".join(map(_spelled, moves)).encode(), earlier)


def checksums(moves: Sequence[StoredMove], earlier: int = 0) -> dict[int, int]:
    """Returns the checksum of a log as far as each of these moves, by the move's number."""
    sums = {}
    for move in moves:
        earlier = sums[move.number] = checksum([move], earlier)
    return sums


def paper_in(text: str) -> Paper | None:
    """Returns a stored paper, or None if it can't be read."""
    try:
        return _PAPERS.decode(text)
    except (msgspec.MsgspecError, TypeError):
        return None


def read_marks(store: Store, work_id: int) -> MarkedWork | None:
    """Returns a work's stored marks. If there are none, or they are damaged, the log must be marked again."""
    for text, moves, log_sum in store.rows(
        "SELECT paper, moves, checksum FROM marked_works WHERE work_id = ?", work_id
    ):
        sql = (
            f"SELECT {', '.join(StoredMark._fields)} FROM marks WHERE work_id = ? AND move < ? ORDER BY move"
        )
        try:
            return msgspec.convert(
                (paper_in(text), moves, log_sum, store.rows(sql, work_id, moves)), MarkedWork
            )
        except msgspec.ValidationError:
            return None
    return None


def write_marks(store: Store, work_id: int, marked: MarkedWork, first_move: int = 0) -> None:
    """Stores a work's marks from a move on, in place of any that it had from there."""
    with store.changing():
        row = (work_id, marked.paper.json, marked.moves, marked.checksum)
        store.change("INSERT OR REPLACE INTO marked_works VALUES (?, ?, ?, ?)", *row)
        store.change("DELETE FROM marks WHERE work_id = ? AND move >= ?", work_id, first_move)
        for mark in marked.marks:
            if mark.move >= first_move:
                store.change("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", work_id, *mark)
