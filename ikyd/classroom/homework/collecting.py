"""This module stores handed-in works, and plays each move again on the teacher's own copy."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ikyd.classroom.homework.handed_in import HandedWork
from ikyd.classroom.homework.merging import Arrival, merge
from ikyd.classroom.kinds.copies import Copies, Copy
from ikyd.classroom.kinds.kind import Kinds, WorkKind
from ikyd.classroom.people.roster import Student
from ikyd.classroom.store.database import Damaged, damaged
from ikyd.classroom.store.digests import Material, exact_content, outline
from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works

# A filer stores a student's arrival, which came from that work on that material. It says if any move was new.
Filer = Callable[[Student, Arrival, HandedWork, Material], bool]


class Added(NamedTuple):
    """This says which of a file's works went into the store, and why the others did not."""

    # Whose works they are, or None if none of them went in.
    student: Student | None
    # How many works had new moves.
    new: int
    # The titles of the works that we have no copy of, and of the works whose moves can't be played.
    lacking: list[str]
    damaged: list[str]
    # The titles of the works of a kind that this release doesn't take in.
    unknown: list[str]


def keep(
    works: Works, student: Student, arrival: Arrival, among: Sequence[Work] | None = None
) -> tuple[Work, int]:
    """Merges a handed-in log, as `merge` does, and raises Damaged unless all its moves can be played."""
    work, count = merge(works, student, arrival, among)
    if count and len(arrival.kind.resume(works, work).activity.log) < len(arrival.moves):
        raise damaged()
    if count:
        arrival.kind.note_marks(works, work)
    return work, count


class Collector:
    """A collector adds handed-in works to a store, if the teacher has a copy of what they were done on."""

    def __init__(self, works: Works, copies: Copies, kinds: Kinds) -> None:
        self._works, self._copies, self._kinds = works, copies, kinds

    def add(
        self, handed: Sequence[HandedWork], whose: Callable[[], Student], filer: Filer | None = None
    ) -> Added:
        """Stores each work whole or not at all, so that a bad one spoils no other.

        `whose` returns the student, and may add them to the class. That is undone if no work goes in.
        With no `filer`, every move is theirs.
        """
        filer = filer or self._file_whole
        store = self._works.store
        known_damage = set(store.damage)
        student = None
        count = 0
        lacking, spoiled, unknown = [], [], []
        for work in handed:
            kind = self._kinds.get(work.kind)
            if kind is None or not kind.is_handed_in:
                unknown.append(work.title)
                continue
            copy = kind.find_copy(self._copies, work.wanted)
            if copy is None:
                lacking.append(work.title)
                continue
            try:
                with store.changing():
                    owner = student or whose()
                    arrival = self._arrival(work, kind, copy)
                    material = kind.version_of(copy.material, work.setup)
                    is_new = bool(work.moves) and filer(owner, arrival, work, material)
            except Damaged:
                store.damage &= known_damage  # The damaged work was not kept, so the store is sound.
                spoiled.append(work.title)
                continue
            student = owner
            if is_new:
                count += 1
        return Added(student, count, lacking, spoiled, unknown)

    def _arrival(self, handed: HandedWork, kind: WorkKind, copy: Copy) -> Arrival:
        self._works.know(copy.material)
        return Arrival(
            kind=kind,
            key=copy.activity,
            content=exact_content(copy.material),
            outline=partial(outline, copy.material),
            setup=handed.setup,
            begun=handed.begun,
            moves=handed.rows(),
        )

    def _file_whole(self, student: Student, arrival: Arrival, _work: HandedWork, _material: Material) -> bool:
        return keep(self._works, student, arrival)[1] > 0
