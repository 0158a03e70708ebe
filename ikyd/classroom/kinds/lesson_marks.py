"""A lesson's stored marks keep up with its log. No answer that has a mark is judged for it again."""

from collections.abc import Iterable, Iterator, Mapping

from ikyd.classroom.kinds.kind import MarkedRow
from ikyd.classroom.store.logs import Entry, NewMoves, StoredLog, Work, stored_moves
from ikyd.classroom.store.marks import (
    MarkedWork,
    Paper,
    StoredMark,
    checksum,
    checksums,
    read_marks,
    write_marks,
)
from ikyd.classroom.store.works import Works
from ikyd.teaching.lessons.scoring import mark_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.moves import Answer


def _earned(
    lesson: LessonSetup, entries: Iterable[tuple[int, Entry]], sums: Mapping[int, int]
) -> Iterator[StoredMark]:
    """Yields the mark of each answer among some numbered entries."""
    for number, (move, made, state) in entries:
        if not isinstance(move, Answer):
            continue
        scene, outcome = state.here
        words, cards = (), ()
        if move.choices is not None:
            words = lesson.ask(state.at, "answer_in_words", scene, move.choices, outcome.mark)
            cards = lesson.ask(state.at, "cards_tested", move.choices)
        yield StoredMark(
            move=number,
            checksum=sums[number],
            made=made,
            step=lesson.written_place(state.at) + 1,
            kind=lesson.steps[state.at].kind,
            mark=mark_of(move, state),
            answer="; ".join(words),
            misjudged="; ".join(rule.label for rule in outcome.misjudged),
            cards="; ".join(cards),
        )


def mark_added(works: Works, work: Work, added: NewMoves) -> None:
    """Stores the marks that new moves earn, without playing the earlier ones again if they are marked."""
    marked = read_marks(works.store, work.id)
    first = added.rows[0].number
    lesson = works.lesson(work)
    if marked is None and first == 0:
        marked = MarkedWork(Paper.of(lesson), 0, 0, [])
    if marked is None or marked.moves != first:
        note_marks(works, work)
        return
    sums = checksums(added.rows, marked.checksum)
    new_marks = [*_earned(lesson, enumerate(added.entries(), first), sums)]
    last = added.rows[-1].number
    write_marks(works.store, work.id, MarkedWork(marked.paper, last + 1, sums[last], new_marks), first)


def reckoned(works: Works, work: Work) -> tuple[MarkedWork | None, bool]:
    """Returns the marks of a work's sound moves, and whether they are just what is stored.

    A work that never had a move has none.
    """
    store = works.store
    log = StoredLog(store, work)
    log.note_any_set_aside()
    stored = read_marks(store, work.id)
    rows = stored_moves(store, work)
    if stored is None and not rows:
        return None, True
    if stored and (stored.moves, stored.checksum) == (len(rows), checksum(rows)):
        works.check_copy(work)
        return stored, True
    lesson = works.lesson(work)
    sums = {-1: 0} | checksums(rows)
    kept = [mark for mark in stored.marks if sums.get(mark.move) == mark.checksum] if stored else []
    # A later release may refuse a move that an earlier one took. What it earned still stands.
    standing = kept[-1].move + 1 if kept else 0
    if stored and sums.get(stored.moves - 1) == stored.checksum:
        standing = stored.moves
    entries = [*enumerate(log.played(rows, lesson, lesson.start(), 0))]
    moves = max(standing, len(entries))
    marks = [*kept, *_earned(lesson, entries[standing:], sums)]
    marked = MarkedWork(stored.paper if stored else Paper.of(lesson), moves, sums[moves - 1], marks)
    return marked, marked == stored


def note_marks(works: Works, work: Work) -> None:
    """Makes a work's stored marks those of its log."""
    with works.store.changing():
        marked, is_stored = reckoned(works, work)
        if marked and not is_stored and works.where("id = ?", work.id):
            write_marks(works.store, work.id, marked)


def marked_rows(work: Work, marked: MarkedWork) -> Iterator[MarkedRow]:
    """Yields a row for each step that has an answer among a work's stored marks."""
    by_step: dict[int, list[StoredMark]] = {}
    # An answer that came after the student was shown the right one has the mark "shown".
    first_marks = {mark.step: mark.mark for mark in reversed(marked.marks)}
    for mark in marked.marks:
        if mark.mark != "shown":
            by_step.setdefault(mark.step, []).append(mark)
    for step, answers in sorted(by_step.items()):
        first = answers[0]
        yield MarkedRow(
            student_id=work.student_id or 0,
            activity=marked.paper.title,
            kind=first.kind,
            mark=first_marks[step],
            time=first.made,
            step=step,
            first_answer=first.answer,
            last_answer=answers[-1].answer,
            tries=len(answers),
            misjudged=first.misjudged,
            cards=first.cards,
            outline=marked.paper.outline,
        )
