"""A tracker restores a student's work from what a course's system kept, and says what to report to it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec

from ikyd.classroom.homework.collecting import Collector
from ikyd.classroom.homework.handed_in import HandedWork
from ikyd.classroom.kinds.copies import Copies, Wanted
from ikyd.classroom.kinds.kind import Kinds
from ikyd.classroom.kinds.marking import Attempt
from ikyd.classroom.scorm.kept_logs import SessionLogs, spelled, with_what_fits
from ikyd.classroom.scorm.suspend_data import (
    LessonTally,
    Suspended,
    as_suspend_data,
    read_suspend_data,
    tag_of,
)
from ikyd.classroom.session import Session
from ikyd.common.chance import Dice
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.problems import problem_set_of
from ikyd.teaching.lessons.scoring import score_without_writing
from ikyd.teaching.lessons.setup import NO_DEAL
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.moves import GoTo

_MOST_LOCATION = 255


class Launch(msgspec.Struct, rename="camel"):
    """This is what a course's system says when it opens the page. Each value is as SCORM spells it."""

    name: str = ""
    suspend_data: str = ""
    location: str = ""
    score: str = ""
    status: str = ""
    # It is false when the system opens the page for a preview or a review.
    is_for_credit: bool = True


class LessonScore(NamedTuple):
    title: str
    points: float
    out_of: int
    is_finished: bool


class CourseTracker:
    """This follows the work in a session that begins empty.

    `forms` and `outlines` have those of each of the package's lessons, by its name.
    """

    def __init__(
        self,
        session: Session,
        library: Library,
        forms: Mapping[str, LessonForm],
        outlines: Mapping[str, str],
        kinds: Kinds,
        launch: Launch,
    ) -> None:
        self._session, self._library, self._outlines, self._kinds = session, library, outlines, kinds
        self._forms, self._launch = forms, launch
        # A version must come back even if no log of it was kept, so it is drawn from the student's name.
        session.dice = Dice(launch.name)
        self._tags = {name: tag_of(name, digest) for name, digest in outlines.items()}
        self.location = unquote(launch.location)
        suspended = read_suspend_data(launch.suspend_data)
        self.was_unreadable = suspended is None and bool(launch.suspend_data or _number(launch.score))
        suspended = suspended or Suspended({}, least_score=_number(launch.score))
        self._least_score = suspended.least_score
        self._tallies = {tag: tally for tag, tally in suspended.tallies.items() if tag in self._tags.values()}
        # This is true if some answers, or a game, have been left out for want of room.
        self.is_full = False
        self._logs = SessionLogs(session, kinds)
        self._text = ""
        self._version: object = None
        self._has_lost_logs = False
        self._restore(suspended)

    def _restore(self, suspended: Suspended) -> None:
        """Plays the logs again. A lesson that has none goes on at its step."""
        names = {tag: name for name, tag in self._tags.items()}
        # The oldest is played first, since a practice level depends on the order of the puzzles.
        for log in reversed(suspended.logs):
            if log.kind:
                self._play(HandedWork(log.activity, log.title, log.outline, log.moves, log.kind, log.setup))
            elif name := names.get(log.activity):
                self._play(HandedWork(name, "", self._outlines[name], log.moves, setup=log.setup or NO_DEAL))
        for tag, tally in self._tallies.items():
            name = names[tag]
            if self._session.latest(name) is None and (tally.marks or tally.place):
                self._has_lost_logs = True
                form = self._forms[name]
                if tally.place < len(form.steps) - len(problem_set_of(form).spares):
                    lesson = Copies(self._library).lesson(Wanted(name, form.title, self._outlines[name]))
                    deal = self._session.deal_of(lesson) if lesson else NO_DEAL
                    moves = [spelled(GoTo(tally.place))]
                    self._play(HandedWork(name, "", self._outlines[name], moves, setup=deal))

    def _play(self, work: HandedWork) -> None:
        session = self._session
        Collector(session.works, Copies(self._library), self._kinds).add([work], lambda: session.student)

    def catch_up(self) -> None:
        """Takes in the moves that were made since it last looked."""
        session = self._session
        version = session.works.store.version
        if version == self._version:
            return
        self._version = version
        attempts = {}
        for attempt in session.attempts.of_student(session.student.id):
            if attempt.moves and attempt.work.activity in self._tags:
                attempts[self._tags[attempt.work.activity]] = attempt
                self._tally(attempt)
        # The open lesson matters most, then any that is not finished, and then the latest.
        open_tag = self._tags.get(session.student.activity)
        latest_first = [tag for tag in reversed(self._tallies) if tag in attempts]
        latest_first.sort(key=lambda tag: (tag != open_tag, attempts[tag].is_at_the_end))
        suspended, is_whole = with_what_fits(
            Suspended(self._tallies, least_score=self._least_score),
            [self._logs.of_lesson(tag, attempts[tag]) for tag in latest_first],
            [*self._logs.of_others(self._tags)],
        )
        self.is_full = self._has_lost_logs or not is_whole
        self._text = as_suspend_data(suspended)

    def _tally(self, attempt: Attempt) -> None:
        tag = self._tags[attempt.work.activity]
        old = self._tallies.get(tag, LessonTally())
        progress = attempt.progress
        # The marks are those that a gradebook would read. An older one stays, since its log may be lost.
        marks = dict(old.marks)
        if marked := self._kinds[attempt.work.kind].marks(self._session.works, attempt.work):
            for earned in marked.marks:
                marks.setdefault(earned.step - 1, earned.mark)
        place = progress.at + 1 if progress.here.outcome else progress.at
        new = LessonTally(marks, place, old.is_finished or place == len(attempt.lesson.steps))
        if new != old or tag not in self._tallies:
            self._tallies.pop(tag, None)
            self._tallies[tag] = new

    def lesson_scores(self) -> list[LessonScore]:
        scores = []
        for name, tag in self._tags.items():
            form = self._forms[name]
            tally = self._tallies.get(tag, LessonTally())
            score = score_without_writing(form.steps, tally.marks, problem_set_of(form).spares)
            scores.append(LessonScore(form.title, *score, tally.is_finished))
        return scores

    def _score(self) -> float | None:
        """Returns the score out of 100, or None if the package has nothing that is scored."""
        scores = self.lesson_scores()
        out_of = sum(score.out_of for score in scores)
        if not out_of:
            return None
        return max(round(100 * sum(score.points for score in scores) / out_of, 2), self._least_score)

    def _is_complete(self) -> bool:
        if self._launch.status in ("completed", "passed"):
            return True
        if self._tags:
            return all(score.is_finished for score in self.lesson_scores())
        return self._session.has_moved

    def report(self) -> dict[str, str]:
        """Returns the values to set, by their names in SCORM. The work comes before its score."""
        if not self._launch.is_for_credit:
            return {}
        self.catch_up()
        report = {
            "cmi.suspend_data": self._text,
            "cmi.core.lesson_location": quote(self._session.student.activity)[:_MOST_LOCATION],
        }
        score = self._score()
        # A student who has only looked gets no zero.
        if score is not None and any(tally.marks for tally in self._tallies.values()):
            report |= {
                "cmi.core.score.min": "0",
                "cmi.core.score.max": "100",
                "cmi.core.score.raw": f"{score:g}",
            }
        return report | {"cmi.core.lesson_status": "completed" if self._is_complete() else "incomplete"}


def _number(score: str) -> float:
    """Returns the score that a system gave, or 0 if it gave none that is sound."""
    with suppress(ValueError):
        if 0 <= float(score) <= 100:
            return float(score)
    return 0
