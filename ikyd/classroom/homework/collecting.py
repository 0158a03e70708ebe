"""Takes handed-in files into the class. Each move is played again, on the teacher's own lesson or deck."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from ikyd.classroom.homework.handed_in import HandedIn, HandedWork, deck_outline
from ikyd.classroom.homework.incoming import Incoming
from ikyd.classroom.homework.merging import merge
from ikyd.classroom.kinds.stored_games import resume_game, resume_who
from ikyd.classroom.people.roster import MOST_LABEL, Roster, Student
from ikyd.classroom.store.database import Damaged, StoreError, damaged
from ikyd.classroom.store.logs import StoredLog, StoredMove, Work
from ikyd.classroom.store.works import Works, material
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.schema import read_form
from ikyd.games.spec import GameSpec
from ikyd.games.who import game as who
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.loading import lesson_of, outline
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library


class Receipt(NamedTuple):
    """What came of one file."""

    name: str
    said: str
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


def _listed(titles: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(map(quoted, titles)))


def published_copy(data: Path, digest: str) -> Path:
    """Returns where a lesson with this outline was kept when it was published."""
    return data / "published" / f"{digest}.toml"


class Collector:
    def __init__(self, works: Works, library: Library, games: Mapping[str, GameSpec]) -> None:
        self._works, self._roster, self._library, self._games = works, Roster(works.store), library, games
        self._copies: dict[tuple[str, ...], LessonSetup | Deck | None] = {}

    def take(self, incoming: Incoming) -> Receipt:
        """Takes a file into the class that is open."""
        name, file = incoming.name, incoming.file
        if isinstance(file, IkydError):
            return refusal(name, file)
        try:
            student, count, lacking, spoiled = self.add(file.works, partial(self._student, incoming, file))
        except StoreError as error:
            return refusal(name, error)
        faults = []
        if lacking:
            text = _("it answers {titles}, of which you have no copy with the same cards, rules and steps.")
            faults.append(text.format(titles=_listed(lacking)))
        if spoiled:
            text = _("its work on {titles} is damaged: its moves can’t be played.")
            faults.append(text.format(titles=_listed(spoiled)))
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
        lacking, spoiled, known_damage = [], [], set(store.damage)
        for work in handed:
            if (copy := self._copy(work)) is None:
                lacking.append(work.title)
                continue
            try:
                with store.changing():
                    owner = student or whose()
                    is_new = self._add(owner, work, copy)
            except Damaged:
                store.damage &= known_damage  # None of it was kept.
                spoiled.append(work.title)
                continue
            student = owner
            if is_new:
                count += 1
        return Added(student, count, lacking, spoiled)

    def _copy(self, work: HandedWork) -> LessonSetup | Deck | None:
        if (key := (work.kind, work.activity, work.title, work.outline)) not in self._copies:
            self._copies[key] = None
            with suppress(IkydError):
                self._copies[key] = self._lesson(work) if work.kind == "lesson" else self._deck(work)
        return self._copies[key]

    def _lesson(self, work: HandedWork) -> LessonSetup | None:
        if (lesson := self._library.lesson(work.activity)) and outline(lesson) == work.outline:
            return lesson
        if not (re.fullmatch("[0-9a-f]+", work.outline) and re.fullmatch(r"[^/\x00-\x1f]+", work.activity)):
            return None
        path = published_copy(self._library.data, work.outline)
        return lesson_of(work.activity, read_form(path, lesson_form.LessonForm, lesson_form.FORMAT))

    def _deck(self, work: HandedWork) -> Deck | None:
        if work.kind not in (*self._games, who.KIND) or work.activity != f"game/{work.kind}":
            return None
        if work.title not in self._library.deck_names:
            return None
        # A page has the built-in deck, unless the teacher's own of that name was chosen.
        for read in (self._library.deck, self._library.built_in):
            with suppress(IkydError):
                if deck_outline(deck := read(work.title)) == work.outline:
                    return deck
        return None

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

    def _add(self, student: Student, handed: HandedWork, copy: LessonSetup | Deck) -> bool:
        """Says whether anything was new."""
        if not handed.moves:
            return False
        times = [*handed.made, *[time.time()] * len(handed.moves)]
        moves = [
            StoredMove(number, name, msgspec.json.encode(fields).decode(), times[number])
            for number, (name, fields) in enumerate(handed.moves)
        ]
        activity = copy.name if isinstance(copy, LessonSetup) else handed.activity
        like = Work(0, 0, None, activity, handed.kind, "", handed.setup, handed.begun, None)
        self._works.know(copy)
        work, count = merge(self._works, student, like, material(copy), moves)
        if count:
            self._replay(work)
        return count > 0

    def _replay(self, work: Work) -> None:
        with self._works.reading_back(work):
            if work.kind == "lesson":
                lesson = self._works.lesson(work)
                is_sound = not any(
                    one.is_lost
                    for one in StoredLog(self._works.store, work).entries(lesson, lesson.start(), 0)
                )
            else:
                running = (
                    resume_who(self._works, work)
                    if work.kind == who.KIND
                    else resume_game(self._works, work, self._games[work.kind]).running
                )
                is_sound = running.journal is not None and not running.journal.has_gaps
            if not is_sound:
                raise damaged()
