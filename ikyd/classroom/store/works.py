"""A work is one stored activity: its lesson or deck as it was, its set-up, and its log of moves."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from ikyd.classroom.store.database import Damaged, Store, StoreError, damaged
from ikyd.classroom.store.digests import ExactContent, Material, digest_of_text, exact_content, lesson_parts
from ikyd.classroom.store.logs import NewMoves, StoredLog, Work, decoded, note_damage
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files import deck_forms, decks
from ikyd.files.schema import as_form
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated
from ikyd.teaching.lessons import loading
from ikyd.teaching.lessons.dealing import as_dealt
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.prediction_sheet import PredictionSheet

Kept = TypeVar("Kept", bound=Running[Any, Any])
# This is an SQL condition on works. Homework is an attempt of its own, which no live move may continue.
NOT_HANDED_IN = "NOT EXISTS (SELECT 1 FROM handed_logs WHERE handed_logs.work_id = works.id)"
# This one leaves out homework in which every move proved to be another person's.
NOT_ALL_ANOTHERS = f"({NOT_HANDED_IN} OR EXISTS (SELECT 1 FROM moves WHERE moves.work_id = works.id))"


class _Titled(msgspec.Struct):
    title: str


def checked_function(table: Tabulated) -> Callable[..., object]:
    """Returns the function of a stored table of answers, or raises an IkydError if that is unsound."""
    if not all(re.fullmatch("[0-9a-f]+", cards) for pair in table.answers for cards in pair):
        raise IkydError(_("A rule’s table of answers can’t be read."))
    return table.as_function()


class Works:
    """This finds and begins the works in a store, and builds each one's lesson or deck only once."""

    def __init__(self, store: Store, student_id: int | None = None) -> None:
        """Takes the store, and the student whose drafts are to be kept too, if there is one."""
        self.store, self._student_id = store, student_id
        # Lessons are remembered by their digest and name, and decks by a digest alone.
        self._lessons: dict[tuple[str, str], LessonSetup] = {}
        # Versions of a problem set are remembered by the set and their deal.
        self._versions: dict[tuple[LessonSetup, str], LessonSetup] = {}
        self._decks: dict[str, Deck] = {}
        # The digests of the stored copies that `check_copy` has found whole.
        self._whole_copies: set[str] = set()
        # The ids of works that `where` leaves out, such as those of another published page.
        self.hidden_ids: set[int] = set()

    def where(self, condition: str, *values: object) -> list[Work]:
        """Returns the works that meet an SQL condition, with the earliest first."""
        works = self.store.records(Work, f"SELECT * FROM works WHERE {condition} ORDER BY id", *values)
        return [work for work in works if work.id not in self.hidden_ids]

    @contextmanager
    def reading_back(self, work: Work) -> Iterator[None]:
        """Treats a refusal of what was stored as damage, since it was sound when it went in.

        Any other error is a mistake of ours, and passes through with its traceback.
        """
        try:
            yield
        except StoreError:
            raise
        except (IkydError, msgspec.MsgspecError) as error:
            note_damage(self.store, work, error)
            raise damaged() from error

    def begin(
        self,
        owner: tuple[int, int | None],
        activity: str,
        kind: str,
        material: Material | ExactContent,
        setup: str = "{}",
        moves: Sequence[Any] = (),
        follows: int | None = None,
    ) -> Work:
        """Stores a new work with its first moves, and a copy of its lesson or deck.

        `owner` has the ids of a class and, unless the work is a table's, of a student.
        """
        content = material if isinstance(material, ExactContent) else exact_content(material)
        with self.store.changing():
            self._keep(content)
            row = (*owner, activity, kind, content.digest, setup, time.time(), follows)
            sql = "INSERT INTO works VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
            work_id = self.store.change(sql, *row)
            work = Work._make([work_id, *row])
            StoredLog(self.store, work).add(0, moves)
        if not isinstance(material, ExactContent):
            self.know(material)
        return work

    def _keep(self, content: ExactContent) -> None:
        # A copy that has been damaged is replaced by the sound one.
        mend = "ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2"
        self.store.change(f"INSERT INTO materials VALUES (?1, ?2) {mend}", *content)

    def set_material(self, work: Work, material: Material) -> Work:
        """Gives a work a new copy, on which its moves play as they did, and returns the work with that."""
        content = exact_content(material)
        with self.store.changing():
            self._keep(content)
            self.store.change("UPDATE works SET material = ? WHERE id = ?", content.digest, work.id)
        return work._replace(material=content.digest)

    def set_begun(self, work: Work, begun: float) -> Work:
        """Stores the time at which a work was begun elsewhere, and returns the work with that time."""
        self.store.change("UPDATE works SET begun = ? WHERE id = ?", begun, work.id)
        return work._replace(begun=begun)

    def follow(
        self,
        work: Work,
        running: Kept,
        *,
        must_be_whole: bool = False,
        hear: Callable[[NewMoves], None] | None = None,
    ) -> Kept:
        """Has an activity take up the work's moves, and store its own after them.

        It stops before the first move that can't be played. With `must_be_whole`, such a move raises Damaged.
        `hear` is told of new moves inside the transaction that stores them.
        """
        log = StoredLog(self.store, work, self._student_id, must_be_whole=must_be_whole)
        if hear:
            # An activity adopts its moves only once they are stored.
            log.on_added = lambda moves, rows: hear(NewMoves(running.activity, moves, rows))
        with self.reading_back(work):
            running.follow(log)
        return running

    def know(self, material: Material) -> None:
        """Remembers a lesson or deck that is at hand, so that it need not be read back."""
        digest = exact_content(material).digest
        if isinstance(material, LessonSetup):
            self._lessons.setdefault((digest, material.name), material.as_written)
        elif isinstance(material, Deck):
            self._decks.setdefault(digest, material)

    def lesson(self, work: Work) -> LessonSetup:
        """Returns a work's lesson as it was when the work began, in its own version, or raises Damaged."""
        key = (work.material, work.activity)
        with self.reading_back(work):
            if key not in self._lessons:
                self._lessons[key] = self._build_lesson(work)
            dealt = (self._lessons[key], work.setup)
            if dealt not in self._versions:
                self._versions[dealt] = as_dealt(*dealt)
        return self._versions[dealt]

    def _build_lesson(self, work: Work) -> LessonSetup:
        form, functions = lesson_parts(self._read(work))
        tables = msgspec.convert(functions, list[Tabulated])
        # Lessons often share a deck, which takes longer to build than they do.
        deck_key = "packed " + sha256(msgspec.json.encode([form.deck, tables])).hexdigest()
        deck = None if tables else self._decks.get(deck_key)
        lesson = loading.lesson_of(work.activity, form, deck, map(checked_function, tables))
        self._decks[deck_key] = lesson.deck
        return lesson

    def sound_lesson(self, work: Work) -> LessonSetup | None:
        """Returns a work's lesson, or None if the stored copy is damaged."""
        with suppress(Damaged):
            return self.lesson(work)
        return None

    def check_copy(self, work: Work) -> None:
        """Raises Damaged if a work's lesson can't be read. A copy that has its digest need not be built."""
        if work.material in self._whole_copies:
            return
        if digest_of_text(self.content_of(work).json) == work.material:
            self._whole_copies.add(work.material)
        else:
            self.lesson(work)

    def deck(self, work: Work) -> Deck:
        """Returns a work's deck as it was when the work began, or raises Damaged."""
        if work.material not in self._decks:
            with self.reading_back(work):
                form = as_form(self._read(work), deck_forms.PackedDeck, deck_forms.FORMAT)
                self._decks[work.material] = decks.unpacked(form)
        return self._decks[work.material]

    def sheet(self, work: Work) -> PredictionSheet:
        """Returns what a work's stepper asks, or raises Damaged."""
        with self.reading_back(work):
            return decoded(self.content_of(work).json, PredictionSheet)

    def title(self, work: Work) -> str:
        """Returns the title of a work's lesson, without building the lesson."""
        with self.reading_back(work):
            return decoded(self.content_of(work).json, _Titled).title

    def content_of(self, work: Work) -> ExactContent:
        """Returns the stored copy of a work's lesson or deck as JSON, or raises Damaged if it is missing."""
        text = self.store.value("SELECT json FROM materials WHERE digest = ?", work.material)
        if not isinstance(text, str):
            note_damage(self.store, work, _("Its lesson or deck is missing."))
            raise damaged()
        return ExactContent(work.material, text)

    def _read(self, work: Work) -> dict[str, Any]:
        return decoded(self.content_of(work).json, dict[str, Any])
