"""Work on a lesson or a practice puzzle is marked step by step."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from ikyd.classroom.kinds import lesson_marks
from ikyd.classroom.kinds.copies import Copies, Copy, Wanted
from ikyd.classroom.kinds.habit_tallies import note_habits
from ikyd.classroom.kinds.kind import MarkedRow, Sighting, WorkKind
from ikyd.classroom.kinds.lesson_habits import lesson_sightings, unfinished_rows
from ikyd.classroom.store.database import Damaged, StoreError, damaged
from ikyd.classroom.store.digests import Material, outline
from ikyd.classroom.store.logs import NewMoves, Work
from ikyd.classroom.store.marks import MarkedWork
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.teaching.lessons.checking import walked_problem_step
from ikyd.teaching.lessons.dealing import as_dealt
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.practice_wording import is_a_released_grid
from ikyd.teaching.lessons.setup import NO_DEAL, LessonSetup
from ikyd.teaching.library import Library


def _asked(version: LessonSetup, row: MarkedRow) -> str:
    """Returns a problem as one student had it, on one line. A step that is no problem gets no text."""
    place = (row.step or 0) - 1
    at = version.own_place(place)
    if at is None or not version.problem_set.problem_with(place):
        return ""
    with suppress(IkydError):  # The mark stands, even if this release can't play its problem.
        markdown = walked_problem_step(version, at).question.in_full
        return " ".join(re.sub(r"\\(.)|\*", r"\1", markdown).split())
    return ""


class LessonKind(WorkKind):
    """A class keeps this work under the lesson's name, and a notebook under `key` and the outline."""

    is_handed_in = is_listed_first = has_points = has_steps = True

    def material(self, works: Works, work: Work) -> LessonSetup:
        return works.lesson(work)

    def version_of(self, material: Material, setup: str) -> LessonSetup:
        try:
            return as_dealt(cast(LessonSetup, material), setup)
        except IkydError:
            raise damaged() from None

    def setup_of(self, works: Works, work: Work) -> LessonSetup:
        return works.lesson(work)

    def claims(self, works: Works, work: Work) -> bool:
        # The key of every other activity has a slash, and a file's name has none.
        return "/" not in work.activity or work.activity.startswith(PRACTICE) or super().claims(works, work)

    def title(self, material: Material) -> str:
        return cast(LessonSetup, material).title

    def find_copy(self, copies: Copies, wanted: Wanted) -> Copy | None:
        lesson = copies.lesson(wanted) or copies.earlier_lesson(wanted, self.name, self.is_set_work)
        return Copy(lesson.name, lesson) if lesson else None

    def is_on_offer(self, works: Works, work: Work, library: Library) -> bool:
        if work.activity.startswith(PRACTICE):
            return True
        # Two teachers may give their files one name. An edited lesson keeps its title, or else its outline.
        with suppress(Damaged, ImportError):  # Another teacher's may need NumPy, which this page may lack.
            # A notebook's lesson goes by its outline alone, as each week's may have an "Exercise 1".
            carried = library.carried.get(work.activity)
            if not carried and works.title(work) == library.listings[work.activity].title:
                return True
            lesson = carried() if carried else library.lesson(work.activity)
            return lesson is not None and outline(works.lesson(work)) == outline(lesson)
        return False

    def is_set_work(self, work: Work) -> bool:
        return not work.activity.startswith(PRACTICE)

    def hear_moves(self, works: Works, work: Work, added: NewMoves) -> None:
        lesson_marks.mark_added(works, work, added)
        note_habits(works, work, self)

    def note_marks(self, works: Works, work: Work) -> None:
        lesson_marks.note_marks(works, work)
        note_habits(works, work, self)

    def marks(self, works: Works, work: Work) -> MarkedWork | None:
        marked, is_stored = lesson_marks.reckoned(works, work)
        if not is_stored:
            with suppress(StoreError):  # A full disk must not keep a teacher from reading the marks.
                self.note_marks(works, work)
        return marked

    def rows(self, works: Works, work: Work) -> list[MarkedRow]:
        marked = self.marks(works, work)
        if marked is None:
            return []
        rows = {row.step: row._replace(outline=marked.paper.outline) for row in unfinished_rows(works, work)}
        rows |= {row.step: row for row in lesson_marks.marked_rows(work, marked)}
        if work.setup != NO_DEAL:
            rows = {step: row._replace(asked=_asked(works.lesson(work), row)) for step, row in rows.items()}
        return sorted(rows.values(), key=lambda row: row.step or 0)

    def sightings(self, works: Works, work: Work) -> Iterator[tuple[int, Sighting]]:
        for sighting in lesson_sightings(works, work):
            yield work.student_id or 0, sighting

    def is_superseded(self, works: Works, work: Work) -> bool:
        """Says whether a work is on a practice grid of the second release."""
        if not work.activity.startswith(f"{PRACTICE}G"):
            return False
        return is_a_released_grid(work.activity.removeprefix(PRACTICE), works.title(work))


LESSON = LessonKind("lesson", "notebook")
