"""The teacher can move just the end of a lesson, where one student went on in another's work.

The moves from the cut on become a new work, which begins with a jump to their step. A cut is offered only if
each of those answers then meets the same clues and gets the same mark.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ikyd.classroom.corrections import history
from ikyd.classroom.corrections.history import Carried, Trail
from ikyd.classroom.corrections.moving import giver_and_taker, resume_last_moved, work_of
from ikyd.classroom.corrections.row_edits import key_columns, references_to
from ikyd.classroom.kinds.lesson_marks import note_marks
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.drafts import DraftFile
from ikyd.classroom.store.logs import Entry, StoredLog, Work, draft_name
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.moves import Answer, Do, GoTo, Next, StartAgain, Try


class Cut(NamedTuple):
    """A cut is a place at which a lesson's log can be split."""

    # The number of the first move that goes, and the step at which the part begins, counted from 0.
    number: int
    step: int
    # When the part's first answer was given.
    made: float


def _entries(works: Works, work: Work) -> list[Entry] | None:
    """Returns all of a lesson's log, or None if any of it is damaged or set aside."""
    lesson = works.sound_lesson(work) if work.kind == LESSON.name else None
    if lesson is None:
        return None
    entries = list(StoredLog(works.store, work).entries(lesson, lesson.start(), 0))
    stored = works.store.value("SELECT count(*) FROM moves WHERE work_id = ?", work.id)
    return entries if len(entries) == stored else None


def _is_an_answer(entry: Entry) -> bool:
    return isinstance(entry.move, Answer | Try | Do)


def _judged(progress: Progress) -> tuple[object, ...]:
    """Returns the step, its mark, and the clues that the mark rests on. Writing rests on none."""
    scene, outcome = progress.here
    mark = outcome.mark if outcome else None
    clues = [] if mark == "written" else [str(clue) for clue in scene.remaining.clues]
    return progress.at, mark, clues


def _plays_alike(lesson: LessonSetup, progress: Progress, entries: Sequence[Entry]) -> bool:
    """Says whether these moves can follow this progress, and would be marked just as they were."""
    for entry in entries:
        try:
            progress = lesson.apply(progress, entry.move)
        except IkydError:
            return False
        if _is_an_answer(entry) and _judged(progress) != _judged(entry.state):
            return False
    return True


def _opening(step: int) -> list[GoTo]:
    """Returns the moves that bring a new work to a step."""
    return [GoTo(step)] if step else []


def cuts(works: Works, work: Work) -> list[Cut]:
    """Returns the places at which a work can be split, with some answers on each side."""
    if works.store.value("SELECT 1 FROM handed_logs WHERE work_id = ?", work.id):
        return []  # The student's next file would bring the part back, and it would count twice.
    entries = _entries(works, work) or []
    found = []
    answers = [number for number, entry in enumerate(entries) if _is_an_answer(entry)]
    for earlier, later in pairwise(answers):
        between = range(earlier + 1, later)
        restarts = [number for number in between if isinstance(entries[number].move, StartAgain)]
        if restarts:
            number, step = restarts[0], 0
        elif any(isinstance(entries[number].move, Next | GoTo) for number in between):
            number, step = later, entries[later].state.at
        else:
            continue
        lesson = works.lesson(work)
        progress = lesson.start()
        for move in _opening(step):
            progress = lesson.apply(progress, move)
        if _plays_alike(lesson, progress, entries[number:]):
            found.append(Cut(number, step, entries[later].made))
    return found


def _carry_moves(store: Store, source: Work, target: Work, first: int, new_first: int) -> None:
    """Takes the moves from number `first` on to another log, where the first has the number `new_first`."""
    sql = "UPDATE moves SET work_id = ?1, number = number - ?3 + ?4 WHERE work_id = ?2 AND number >= ?3"
    store.change(sql, target.id, source.id, first, new_first)


def _carry_steps(works: Works, source: Work, target: Work) -> None:
    """Lets the row that any table has for a work's step, counted from 1, follow that step's answers."""
    store = works.store
    kept = {entry.state.at for entry in _entries(works, source) or () if isinstance(entry.move, Answer)}
    gone = {entry.state.at for entry in _entries(works, target) or () if isinstance(entry.move, Answer)}
    for table, column in references_to(store, "works"):
        if key_columns(store, table) == [column, "step"]:
            sql = f"UPDATE OR IGNORE [{table}] SET [{column}] = ? WHERE [{column}] = ? AND step = ?"
            for at in gone - kept:
                store.change(sql, target.id, source.id, works.lesson(source).written_place(at) + 1)


def carry_drafts(store: Store, source: Work, target: Work, step: int = 0) -> None:
    """Takes what is ticked or typed at this step and later ones to another work."""
    old = DraftFile(store, source.student_id, draft_name(source))
    new = DraftFile(store, target.student_id, draft_name(target))
    drafts = old.read()
    new.write({**new.read(), **{at: presses for at, presses in drafts.items() if at >= step}})
    old.write({at: presses for at, presses in drafts.items() if at < step})


def move_part(works: Works, work_id: int, number: int, giver_id: int, taker_id: int, title: str = "") -> int:
    """Gives another student a lesson's moves from a cut's `number` on, and returns the correction's id."""
    store = works.store
    with store.changing():
        giver, taker = giver_and_taker(store, giver_id, taker_id)
        work = work_of(works, giver, work_id)
        cut = next((cut for cut in cuts(works, work) if cut.number == number), None)
        if cut is None:
            raise IllegalMove(_("The work can’t be split there. Move all of it, or choose another step."))
        opening = _opening(cut.step)
        owner = (taker.class_id, taker.id)
        part = works.begin(owner, work.activity, work.kind, works.content_of(work), work.setup, opening)
        part = works.set_begun(part, cut.made)
        store.change("UPDATE moves SET made = ? WHERE work_id = ?", cut.made, part.id)
        _carry_moves(store, work, part, cut.number, len(opening))
        _carry_steps(works, work, part)
        note_marks(works, work)
        note_marks(works, part)
        trail = history.new_trail(store)
        trail.cut = cut.number, len(opening)
        trail.carried.append(Carried(part.id, None, history.own_moves(store, part.id)))
        trail.edits += resume_last_moved(works, taker.id, work.activity)
        title = title or work.activity
        correction_id = history.record(store, "split", trail, giver, taker, work, title, cut.step)
    carry_drafts(store, work, part, cut.step)
    return correction_id


def can_rejoin(works: Works, work: Work, part: Work, trail: Trail) -> bool:
    """Says whether the part's moves can follow the lesson's again, with none of the student's in between."""
    head, tail = _entries(works, work), _entries(works, part)
    if trail.cut is None or head is None or tail is None:
        return False
    number, first = trail.cut
    if len(head) < number or not all(isinstance(entry.move, GoTo) for entry in head[number:]):
        return False
    return _plays_alike(works.lesson(work), head[number - 1].state, tail[first:])


def rejoin(works: Works, work: Work, part: Work, cut: tuple[int, int]) -> None:
    """Puts the part's moves back, in place of any by which the teacher has moved the student along since."""
    store = works.store
    number, first = cut
    store.change("DELETE FROM moves WHERE work_id = ? AND number >= ?", work.id, number)
    _carry_moves(store, part, work, first, number)
    _carry_steps(works, part, work)
    note_marks(works, work)
    store.change("DELETE FROM works WHERE id = ?", part.id)
