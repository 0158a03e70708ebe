"""This module takes handed-in files into a class, and plays each move again on the teacher's own copy."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import msgspec

from ikyd.classroom.homework.handed_in import HandedIn, HandedWork
from ikyd.classroom.homework.incoming import Incoming
from ikyd.classroom.homework.merging import Arrival, merge
from ikyd.classroom.kinds.copies import Copies, Copy
from ikyd.classroom.kinds.kind import Kinds, WorkKind
from ikyd.classroom.people.roster import MOST_LABEL, Roster, Student
from ikyd.classroom.store.database import Damaged, StoreError, damaged
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.classroom.store.logs import StoredMove
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted


class Receipt(NamedTuple):
    """A receipt tells the teacher what came of one file, and whether all of it went in."""

    name: str
    message: str
    is_whole: bool


def refusal(name: str, why: object) -> Receipt:
    return Receipt(name, _("Refused: {why}").format(why=why), is_whole=False)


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


def _listed(titles: Sequence[str]) -> str:
    """Returns the titles in quotation marks, each only once."""
    return ", ".join(dict.fromkeys(map(quoted, titles)))


def _faults(added: Added) -> list[str]:
    """Returns a sentence for each reason that kept some of a file's works out."""
    faults = []
    if added.lacking:
        text = _(
            "it answers {titles}, of which you have no copy with the same cards, rules, secret and steps."
        )
        faults.append(text.format(titles=_listed(added.lacking)))
    if added.damaged:
        text = _("its work on {titles} is damaged: its moves can’t be played.")
        faults.append(text.format(titles=_listed(added.damaged)))
    if added.unknown:
        text = _("its work on {titles} is of a kind that this ikyd can’t mark. Install a newer ikyd.")
        faults.append(text.format(titles=_listed(added.unknown)))
    return faults


def _news(student: Student, count: int) -> str:
    """Returns a sentence that says in how many activities the student had new work."""
    who = f"{student.label} ({student.nickname})" if student.label else student.nickname
    if not count:
        return _("{who}: nothing new.").format(who=who)
    text = ngettext("{who}: new work in {n} activity.", "{who}: new work in {n} activities.", count)
    return text.format(who=who, n=count)


def _as_label(name: str) -> str:
    return " ".join(name.split())[:MOST_LABEL]


def _name_for(incoming: Incoming, file: HandedIn) -> str:
    """Returns the best guess at the name of a file's student, or "" if there is none."""
    if file.name:
        return file.name
    if incoming.folder:
        return incoming.folder
    # With no name typed, a page calls its file after the nickname. A notebook asks for no name, so its
    # file's own name may stand for one.
    return "" if file.nickname else incoming.stem


class Collector:
    """A collector adds handed-in works to a store, if the teacher has a copy of what they were done on."""

    def __init__(self, works: Works, copies: Copies, kinds: Kinds) -> None:
        self._works, self._copies, self._kinds = works, copies, kinds
        self._roster = Roster(works.store)

    def take(self, incoming: Incoming) -> Receipt:
        """Takes a file into the class that is open."""
        name, file = incoming.name, incoming.file
        if isinstance(file, IkydError):
            return refusal(name, file)
        try:
            added = self.add(file.works, partial(self._student, incoming, file))
        except StoreError as error:
            return refusal(name, error)
        faults = _faults(added)
        if added.student is None:
            return refusal(name, " ".join(faults))
        sentences = [_news(added.student, added.new)]
        if file.name and _as_label(file.name) != added.student.label:
            sentences.append(_("The name on this file is {name}.").format(name=quoted(file.name)))
        sentences += [_("Left out: {why}").format(why=fault) for fault in faults]
        return Receipt(name, " ".join(sentences), is_whole=not faults)

    def add(self, handed: Sequence[HandedWork], whose: Callable[[], Student]) -> Added:
        """Stores each work whole or not at all, so that a bad one spoils no other.

        `whose` returns the student, and may add them to the class. That is undone if no work goes in.
        """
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
                    is_new = self._add(owner, work, kind, copy)
            except Damaged:
                store.damage &= known_damage  # The damaged work was not kept, so the store is sound.
                spoiled.append(work.title)
                continue
            student = owner
            if is_new:
                count += 1
        return Added(student, count, lacking, spoiled, unknown)

    def _student(self, incoming: Incoming, file: HandedIn) -> Student:
        """Returns a file's student, who is added to the class and given a label if need be."""
        roster = self._roster
        label = _as_label(_name_for(incoming, file))
        class_id = roster.current.id
        # No browser's cookie can hold this, so it is no way into a seat.
        token = f"handed.{class_id}.{sha256(file.student.encode()).hexdigest()[:32]}"
        student = roster.holder_of([token]) or roster.join(token, class_id, file.nickname)
        if label and not student.label:
            roster.label(student.id, label)
            return student._replace(label=label)
        return student

    def _add(self, student: Student, handed: HandedWork, kind: WorkKind, copy: Copy) -> bool:
        """Stores a work, and says whether any move was new. Raises Damaged unless all can be played."""
        if not handed.moves:
            return False
        now = time.time()
        moves = []
        for number, (name, fields) in enumerate(handed.moves):
            # A notebook's file doesn't say when its moves were made.
            made = handed.made[number] if number < len(handed.made) else now
            moves.append(StoredMove(number, name, msgspec.json.encode(fields).decode(), made))
        arrival = Arrival(
            kind=kind,
            key=copy.activity,
            content=exact_content(copy.material),
            outline=partial(outline, copy.material),
            setup=handed.setup,
            begun=handed.begun,
            moves=moves,
        )
        self._works.know(copy.material)
        work, count = merge(self._works, student, arrival)
        if count and len(kind.resume(self._works, work).activity.log) < len(moves):
            raise damaged()
        return count > 0
