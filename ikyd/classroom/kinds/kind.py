"""This is the contract for a kind of stored work.

Results, habits, handing in, collecting and a published page know a work only through its kind. The registry
of activities gathers the kinds, and hands them down.
"""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from ikyd.classroom.kinds.copies import Copies, Copy, Wanted
from ikyd.classroom.store.digests import Material
from ikyd.classroom.store.logs import NewMoves, Work
from ikyd.classroom.store.marks import MarkedWork
from ikyd.classroom.store.works import Works
from ikyd.common.activity import Running, Setup
from ikyd.teaching.habits import Sign
from ikyd.teaching.library import Library

# The ids of a class, and of a student unless the work is a table's.
Owner = tuple[int, int | None]


class MarkedRow(NamedTuple):
    """A row has a student's mark for one step of a work or, with no `step`, for the whole of it."""

    student_id: int
    activity: str
    kind: str
    mark: str
    time: float
    step: int | None = None
    first_answer: str = ""
    last_answer: str = ""
    tries: int | None = None
    misjudged: str = ""
    cards: str = ""
    # The outline of the lesson that the step is in.
    outline: str = ""
    # The question as this student had it, if each has a version of their own.
    asked: str = ""


class Sighting(NamedTuple):
    """A sighting is one chance that a student had to show a habit."""

    where: str
    sign: Sign


class WorkKind:
    """As it stands, this class suits an activity on a deck that is stored and resumed, but never marked.

    A kind that is marked or handed in is a subclass, with at least `setup_of`. Any method that reads a work
    may raise Damaged.
    """

    # Whether a published page puts this work in the file that a student hands in.
    is_handed_in = False
    # Whether a work may belong to a table of students, and so to no one of them.
    is_played_at_tables = False
    # Whether reports list this kind ahead of a student's other work.
    is_listed_first = False
    # Whether its answers earn points, and have their marks stored.
    has_points = False
    # Whether its rows are answers to steps, and not one mark for the whole of it.
    has_steps = False

    def __init__(self, name: str, key: str) -> None:
        """Each work is stored with the `name`, under the activity's `key` or under "key/…"."""
        self.name, self.key = name, key

    # Beginning and resuming

    def begin(self, works: Works, owner: Owner, key: str, material: Material, setup: str = "{}") -> Work:
        """Stores a new work. `setup` is JSON, with whatever `setup_of` needs besides the material."""
        return works.begin(owner, key, self.name, material, setup)

    def material(self, works: Works, work: Work) -> Material:
        """Returns the deck or lesson as it was when the work began."""
        return works.deck(work)

    def version_of(self, material: Material, setup: str) -> Material:
        """Returns the teacher's material as a work with this set-up had it, or raises Damaged."""
        return material

    def setup_of(self, works: Works, work: Work) -> Setup[Any, Any]:
        """Returns the set-up from the store alone. It raises an IkydError if what is stored is unsound."""
        raise NotImplementedError

    def resume(self, works: Works, work: Work) -> Running[Any, Any]:
        """Returns the activity after its last sound move. Its new moves are stored."""
        with works.reading_back(work):
            running = Running(self.setup_of(works, work))
            return works.follow(work, running, hear=partial(self.hear_moves, works, work))

    def hear_moves(self, works: Works, work: Work, added: NewMoves) -> None:
        """Stores whatever follows from moves that have just been made, in the same transaction."""

    # Being known again

    def claims(self, works: Works, work: Work) -> bool:
        """Says whether a work is plainly of this kind, whatever name is stored with it."""
        return work.activity == self.key or work.activity.startswith(f"{self.key}/")

    def is_superseded(self, works: Works, work: Work) -> bool:
        """Says whether a work's key has come to stand for another activity than the one it was done on."""
        return False

    def title(self, material: Material) -> str:
        """Returns what a handed-in file calls the material."""
        return material.name

    def find_copy(self, copies: Copies, wanted: Wanted) -> Copy | None:
        """Returns the teacher's own copy of what a handed-in work was done on, if there is one."""
        # A notebook's game has a digest of its arguments after the game's own key.
        if not re.fullmatch(f"{re.escape(self.key)}(/[0-9a-f]{{12}})?", wanted.activity):
            return None
        deck = copies.deck(wanted)
        return None if deck is None else Copy(wanted.activity, deck)

    def is_on_offer(self, works: Works, work: Work, library: Library) -> bool:
        """Says whether a work that is stored under one of a page's keys is really on that page's activity."""
        return True

    def is_set_work(self, work: Work) -> bool:
        """Says whether a work is among the last to be left out, when there is too much to hand in."""
        return False

    # Marks and habits

    def note_marks(self, works: Works, work: Work) -> None:
        """Brings a work's stored marks up to date with a log that came from elsewhere, or was rewritten.

        A mark is kept if the log is unchanged as far as its move, and is dropped if not.
        """

    def marks(self, works: Works, work: Work) -> MarkedWork | None:
        """Returns the marks that a work's sound moves earned, or None if it has no points."""
        return None

    def rows(self, works: Works, work: Work) -> Iterable[MarkedRow]:
        """Returns the work's rows in the results."""
        return ()

    def sightings(self, works: Works, work: Work) -> Iterable[tuple[int, Sighting]]:
        """Returns each chance to show a habit that the work gave, after the id of the student who had it."""
        return ()


# By their names. A store may also hold work of kinds that only a later release knows.
Kinds = Mapping[str, WorkKind]
