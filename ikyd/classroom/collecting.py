"""Takes handed-in files into the class. Each move is played again, on the teacher's own lesson or deck."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec

from ikyd.classroom.handed_in import HandedIn, HandedWork, deck_outline, read_file
from ikyd.classroom.logs import StoredLog, Work
from ikyd.classroom.roster import MOST_LABEL, Roster, Student
from ikyd.classroom.store import Damaged, StoreError, damaged
from ikyd.classroom.stored_games import resume_game, resume_who
from ikyd.classroom.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files import lesson_forms
from ikyd.files.lessons import lesson_of, outline, whole
from ikyd.files.library import Library
from ikyd.files.schema import read_form
from ikyd.files.writing import save_form
from ikyd.games import who
from ikyd.games.spec import GameSpec
from ikyd.rules.deck import Deck
from ikyd.teaching.lesson import Lesson

_PUBLISHED = "published"


class Receipt(NamedTuple):
    """What came of one file."""

    name: str
    said: str
    is_whole: bool


def keep_published(lesson: Lesson, data: Path) -> None:
    """So that homework can still be marked once its lesson has been changed or deleted."""
    save_form(data / _PUBLISHED / f"{outline(lesson)}.toml", whole(lesson), lesson_forms.FORMAT, replace=True)


class Collector:
    def __init__(self, works: Works, library: Library, games: Mapping[str, GameSpec]) -> None:
        self._works, self._roster, self._library, self._games = works, Roster(works.store), library, games
        self._copies: dict[tuple[str, ...], Lesson | Deck | None] = {}

    def take(self, name: str, content: bytes) -> Receipt:
        """A damaged file leaves nothing behind. Work on a lesson that we lack spoils only itself."""
        store, damage = self._works.store, set(self._works.store.damage)
        try:
            file = read_file(content)
            copies = [(work, self._copy(work)) for work in file.works]
            lacking = ", ".join(dict.fromkeys(quoted(work.title) for work, copy in copies if copy is None))
            unknown = _(
                "it answers {titles}, of which you have no copy with the same cards, rules and steps."
            ).format(titles=lacking)
            if all(copy is None for _work, copy in copies):
                raise IkydError(unknown)
            with store.changing():
                student = self._student(file, name)
                count = sum(self._add(student, work, copy) for work, copy in copies if copy is not None)
        except IkydError as error:
            if isinstance(error, StoreError) and not isinstance(error, Damaged):
                raise
            store.damage &= damage
            said = (
                _("it is damaged: its moves can’t be played.") if isinstance(error, Damaged) else str(error)
            )
            return Receipt(name, _("Refused: {why}").format(why=said), is_whole=False)
        text = (
            ngettext("{who}: new work in {n} activity.", "{who}: new work in {n} activities.", count)
            if count
            else _("{who}: nothing new.")
        )
        said = text.format(
            who=f"{student.label} ({student.nickname})" if student.label else student.nickname, n=count
        )
        return Receipt(
            name, f"{said} {_('Left out: {why}').format(why=unknown)}" if lacking else said, not lacking
        )

    def _copy(self, work: HandedWork) -> Lesson | Deck | None:
        if (key := (work.kind, work.activity, work.title, work.outline)) not in self._copies:
            self._copies[key] = None
            with suppress(IkydError):
                self._copies[key] = self._lesson(work) if work.kind == "lesson" else self._deck(work)
        return self._copies[key]

    def _lesson(self, work: HandedWork) -> Lesson | None:
        if (lesson := self._library.lesson(work.activity)) and outline(lesson) == work.outline:
            return lesson
        if not (re.fullmatch("[0-9a-f]+", work.outline) and re.fullmatch(r"[^/\x00-\x1f]+", work.activity)):
            return None
        path = self._library.data / _PUBLISHED / f"{work.outline}.toml"
        return lesson_of(work.activity, read_form(path, lesson_forms.LessonForm, lesson_forms.FORMAT))

    def _deck(self, work: HandedWork) -> Deck | None:
        is_a_game = work.kind in (*self._games, who.KIND) and work.activity == f"game/{work.kind}"
        return (
            deck
            if is_a_game and deck_outline(deck := self._library.deck(work.title)) == work.outline
            else None
        )

    def _student(self, file: HandedIn, name: str) -> Student:
        """A notebook asks for no name, so the file's own stands for one."""
        roster, typed = self._roster, file.name if file.nickname else PureWindowsPath(name).stem
        class_id, label = roster.current.id, " ".join(typed.split())[:MOST_LABEL]
        # No browser's cookie can hold this, so it is no way into a seat.
        token = f"handed.{class_id}.{sha256(file.student.encode()).hexdigest()[:32]}"
        student = roster.holder_of([token]) or roster.join(token, class_id, file.nickname)
        if label and not student.label:
            roster.label(student.id, label)
            return student._replace(label=label)
        return student

    def _add(self, student: Student, handed: HandedWork, copy: Lesson | Deck) -> bool:
        """Whether anything was new. A log that parts from an earlier one is another attempt."""
        store, activity = self._works.store, copy.name if isinstance(copy, Lesson) else handed.activity
        moves = [(name, msgspec.json.encode(fields).decode()) for name, fields in handed.moves]
        work, count = None, 0
        for one in self._works.where(
            "student_id = ? AND activity = ? AND setup = ?", student.id, activity, handed.setup
        ):
            old = store.rows("SELECT name, json FROM moves WHERE work_id = ? ORDER BY number", one.id)
            if handed.begun in (0, one.begun) and old[: len(moves)] == moves[: len(old)]:
                work, count = one, len(old)
        if count >= len(moves):
            return False
        if work is None:
            work = self._works.begin(
                (student.class_id, student.id), activity, handed.kind, copy, handed.setup
            )
            store.change("UPDATE works SET begun = ? WHERE id = ?", handed.begun or work.begun, work.id)
        for number, move in enumerate(moves[count:], count):
            made = handed.made[number] if number < len(handed.made) else time.time()
            store.change("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", work.id, number, *move, made)
        self._replay(work)
        return True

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
