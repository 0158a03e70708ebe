"""The teacher sees each piece of a student's work with its title, its time, and how far it has got."""

import time
from typing import NamedTuple

from ikyd.classroom.corrections.history import last_moved, own_moves
from ikyd.classroom.corrections.seats import works_held
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.kinds.steppers import STEPPER_KIND
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.common.translation import _, ngettext
from ikyd.screens.registry import ACTIVITIES


class PieceOfWork(NamedTuple):
    """A piece is a work of the student's own or, with a `seat`, their part in a game at a table."""

    work: Work
    seat: int | None
    title: str
    how_far: str
    # When the last move was made.
    made: float

    @property
    def key(self) -> str:
        return str(self.work.id) if self.seat is None else f"{self.work.id}/{self.seat}"


def when(seconds: float) -> str:
    """Returns a time by this computer's clock, or nothing for a time that is not known."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else ""


def pieces_of(works: Works, student_id: int) -> list[PieceOfWork]:
    """Returns a student's pieces, with the latest first. What they only opened is left out."""
    pieces = []
    for work, place in works_held(works, student_id):
        moves = own_moves(works.store, work.id)
        if moves or place is not None:
            if work.kind == LESSON.name:
                title, how_far = _lesson(works, work)
            elif work.kind == STEPPER_KIND.name:
                title, how_far = _stepper(works, work)
            else:
                title, how_far = _game(work, moves)
            pieces.append(PieceOfWork(work, place, title, how_far, last_moved(works.store, work)))
    return sorted(pieces, key=lambda piece: (piece.made, piece.work.id), reverse=True)


def _lesson(works: Works, work: Work) -> tuple[str, str]:
    """Returns the title of a lesson or a puzzle, and how far the student has got."""
    try:
        lesson = works.lesson(work)
        progress = LESSON.resume(works, work).state
    except Damaged:
        return work.activity, _("Damaged")
    steps = len(lesson.steps)
    text = _("At the end") if progress.at == steps else _("At step {step} of {steps}")
    count = len({at for record in progress.records for at in record})
    answered = ngettext("{n} step answered", "{n} steps answered", count).format(n=count)
    return lesson.title, f"{text.format(step=progress.at + 1, steps=steps)} · {answered}"


def _stepper(works: Works, work: Work) -> tuple[str, str]:
    """Returns a stepper's title, and how its predictions went."""
    try:
        sheet = works.sheet(work)
        marks = [one.answer.mark for one in STEPPER_KIND.predictions(works, work)]
    except Damaged:
        return work.activity, _("Damaged")
    text = _("{made} of {all} predicted · {right} right")
    return sheet.title, text.format(made=len(marks), all=len(sheet.questions), right=marks.count("right"))


def _game(work: Work, moves: int) -> tuple[str, str]:
    """Returns the title of any other activity, and how many moves have been made in it."""
    titles = {kind.name: activity.title for activity in ACTIVITIES.values() for kind in activity.kinds}
    if work.student_id is None:
        text = ngettext(
            "A seat at a table, with {n} move in all", "A seat at a table, with {n} moves in all", moves
        )
    else:
        text = ngettext("{n} move", "{n} moves", moves)
    return titles.get(work.kind, work.activity), text.format(n=moves)
