"""This module turns a session's works into the logs that a course keeps, and chooses those that fit."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ikyd.classroom.homework.pages.work import key_of
from ikyd.classroom.kinds.kind import Kinds
from ikyd.classroom.kinds.marking import Attempt
from ikyd.classroom.practice_levels import level_histories
from ikyd.classroom.scorm.suspend_data import KeptLog, Suspended, fits
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.digests import outline
from ikyd.classroom.store.logs import StoredLog, Work, stored_moves
from ikyd.common.translation import _
from ikyd.teaching.scenes.moves import Answer, Move


class LessonLogs(NamedTuple):
    whole: KeptLog
    # This has a few words in place of each piece of writing.
    brief: KeptLog


def spelled(move: Move) -> tuple[str, dict[str, Any]]:
    return type(move).__name__, msgspec.to_builtins(move)


class SessionLogs:
    """This reads a session's logs, and reads none again that has not grown."""

    def __init__(self, session: Session, kinds: Kinds) -> None:
        self._session, self._kinds = session, kinds
        self._lessons: dict[Work, LessonLogs] = {}
        # Each game's log with no moves in it.
        self._games: dict[Work, KeptLog] = {}

    def of_lesson(self, tag: str, attempt: Attempt) -> LessonLogs:
        work, lesson = attempt.work, attempt.lesson
        if work not in self._lessons or len(self._lessons[work].whole.moves) != attempt.moves:
            stand_in = Answer((_("(There was no room to keep your writing.)"),))
            whole, brief = [], []
            for move, _made, state in StoredLog(self._session.works.store, work).entries(
                lesson, lesson.start(), 0
            ):
                is_writing = isinstance(move, Answer) and lesson.steps[state.at].answer_type.is_prose
                whole.append(spelled(move))
                brief.append(spelled(stand_in if is_writing else move))
            deal = work.setup if lesson.written else ""
            self._lessons[work] = LessonLogs(KeptLog(tag, whole, setup=deal), KeptLog(tag, brief, setup=deal))
        return self._lessons[work]

    def of_others(self, lessons: Collection[str]) -> Iterator[KeptLog]:
        """Yields the log of the latest game of each kind and the latest practice puzzle, newest first.

        The puzzles on which the student's practice levels rest are among them.
        """
        works = self._session.works
        condition = "student_id = ? AND EXISTS (SELECT 1 FROM moves WHERE work_id = id)"
        latest = {key_of(work.activity): work for work in works.where(condition, self._session.student.id)}
        kept = set(latest.values())
        for history in level_histories(self._session).values():
            kept.update(history.deciding_works)
        for work in sorted(kept, key=lambda work: work.id, reverse=True):
            kind = self._kinds[work.kind]
            if work.activity in lessons or not kind.is_handed_in:
                continue
            with suppress(Damaged):
                if work not in self._games:
                    material = kind.material(works, work)
                    title = kind.title(material)
                    self._games[work] = KeptLog(
                        work.activity, [], work.kind, title, outline(material), work.setup
                    )
                moves = [(move.name, json.loads(move.json)) for move in stored_moves(works.store, work)]
                yield msgspec.structs.replace(self._games[work], moves=moves)


def with_what_fits(
    tallies: Suspended, lessons: Sequence[LessonLogs], others: Sequence[KeptLog]
) -> tuple[Suspended, bool]:
    """Returns the tallies with the logs that fit beside them, and whether that is all of them.

    The lessons' answers come first, in the order given, then their writing, and then the other logs.
    """
    wanted = [*(logs.whole for logs in lessons), *others]
    if fits(tallies._replace(logs=wanted)):
        return tallies._replace(logs=wanted), True
    kept: dict[str, KeptLog] = {}
    for log in [*(logs.brief for logs in lessons), *wanted]:
        more = kept | {log.activity: log}
        if more != kept and fits(tallies._replace(logs=[*more.values()])):
            kept = more
    return tallies._replace(logs=[*kept.values()]), False
