"""Takes handed-in files into the class. Each move is played again, on the teacher's own lesson or deck."""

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
    """What came of one file."""

    name: str
    message: str
    is_whole: bool


def refusal(name: str, why: object) -> Receipt:
    return Receipt(name, _("Refused: {why}").format(why=why), is_whole=False)


class Added(NamedTuple):
    """What came of a file's works."""

    # None if none of them went in.
    student: Student | None
    # How many had new moves.
    new: int
    # The titles of those that we have no copy of, and of those whose moves can't be played.
    lacking: list[str]
    damaged: list[str]
    # The titles of those of a kind that this release doesn't take in.
    unknown: list[str]


def _listed(titles: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(map(quoted, titles)))


class Collector:
    def __init__(self, works: Works, copies: Copies, kinds: Kinds) -> None:
        self._works, self._roster, self._copies, self._kinds = works, Roster(works.store), copies, kinds

    def take(self, incoming: Incoming) -> Receipt:
        """Takes a file into the class that is open."""
        name, file = incoming.name, incoming.file
        if isinstance(file, IkydError):
            return refusal(name, file)
        try:
            added = self.add(file.works, partial(self._student, incoming, file))
        except StoreError as error:
            return refusal(name, error)
        student, count, faults = added.student, added.new, []
        if added.lacking:
            text = _("it answers {titles}, of which you have no copy with the same cards, rules and steps.")
            faults.append(text.format(titles=_listed(added.lacking)))
        if added.damaged:
            text = _("its work on {titles} is damaged: its moves can’t be played.")
            faults.append(text.format(titles=_listed(added.damaged)))
        if added.unknown:
            text = _("its work on {titles} is of a kind that this ikyd can’t mark. Install a newer ikyd.")
            faults.append(text.format(titles=_listed(added.unknown)))
        if student is None:
            return refusal(name, " ".join(faults))
        text = ngettext("{who}: new work in {n} activity.", "{who}: new work in {n} activities.", count)
        who = f"{student.label} ({student.nickname})" if student.label else student.nickname
        said = (text if count else _("{who}: nothing new.")).format(who=who, n=count)
        if file.name and " ".join(file.name.split())[:MOST_LABEL] != student.label:
            said += " " + _("The name on this file is {name}.").format(name=quoted(file.name))
        left_out = [_("Left out: {why}").format(why=fault) for fault in faults]
        return Receipt(name, " ".join([said, *left_out]), is_whole=not faults)

    def add(self, handed: Sequence[HandedWork], whose: Callable[[], Student]) -> Added:
        """Each work goes in whole or not at all, and spoils no other. `whose` may add the student."""
        store, student, count = self._works.store, None, 0
        lacking, spoiled, unknown, known_damage = [], [], [], set(store.damage)
        for work in handed:
            kind = self._kinds.get(work.kind)
            if kind is None or not kind.is_handed_in:
                unknown.append(work.title)
                continue
            if (copy := kind.find_copy(self._copies, work.wanted)) is None:
                lacking.append(work.title)
                continue
            try:
                with store.changing():
                    owner = student or whose()
                    is_new = self._add(owner, work, kind, copy)
            except Damaged:
                store.damage &= known_damage  # None of it was kept.
                spoiled.append(work.title)
                continue
            student = owner
            if is_new:
                count += 1
        return Added(student, count, lacking, spoiled, unknown)

    def _student(self, incoming: Incoming, file: HandedIn) -> Student:
        """A notebook asks for no name, so its file's own may stand for one. A page's is a nickname."""
        typed = file.name or incoming.folder or ("" if file.nickname else incoming.stem)
        roster, label = self._roster, " ".join(typed.split())[:MOST_LABEL]
        class_id = roster.current.id
        # No browser's cookie can hold this, so it is no way into a seat.
        token = f"handed.{class_id}.{sha256(file.student.encode()).hexdigest()[:32]}"
        student = roster.holder_of([token]) or roster.join(token, class_id, file.nickname)
        if label and not student.label:
            roster.label(student.id, label)
            return student._replace(label=label)
        return student

    def _add(self, student: Student, handed: HandedWork, kind: WorkKind, copy: Copy) -> bool:
        """Says whether anything was new. It raises Damaged unless every move can be played."""
        if not handed.moves:
            return False
        times = [*handed.made, *[time.time()] * len(handed.moves)]
        moves = [
            StoredMove(number, name, msgspec.json.encode(fields).decode(), times[number])
            for number, (name, fields) in enumerate(handed.moves)
        ]
        arrival = Arrival(
            kind=kind,
            keys=(copy.activity, handed.activity),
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
