"""A work is one stored activity: its lesson or deck as it was, its set-up, and its log of moves."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import msgspec

from ikyd.classroom.store.database import Damaged, Store, StoreError, damaged
from ikyd.classroom.store.logs import StoredLog, Work, note_damage
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError
from ikyd.files import deck_forms, decks
from ikyd.files.schema import as_form
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated, tabulated
from ikyd.teaching.lessons import lesson_form, loading
from ikyd.teaching.lessons.setup import LessonSetup

Kept = TypeVar("Kept", bound=Running[Any, Any])


class Material(NamedTuple):
    digest: str
    json: str


@lru_cache(maxsize=64)
def material(of: LessonSetup | Deck) -> Material:
    if isinstance(of, LessonSetup):
        data = {"format": lesson_form.FORMAT, **msgspec.to_builtins(loading.form_with_deck(of))}
        for step in data["steps"]:  # In format 1 a prompt comes last, and the digest depends on that.
            step |= {"prompt": step.pop("prompt")} if "prompt" in step else {}
        data |= {"functions": [*map(tabulated, of.functions)]} if of.functions else {}
    else:
        data = {"format": deck_forms.FORMAT, **msgspec.to_builtins(decks.packed(of))}
    text = msgspec.json.encode(data)
    return Material(sha256(text).hexdigest()[:32], text.decode())


class Works:
    def __init__(self, store: Store, student_id: int | None = None) -> None:
        """With a student, their drafts are kept too."""
        self.store, self._student_id = store, student_id
        self._lessons: dict[tuple[str, str], LessonSetup] = {}
        self._decks: dict[str, Deck] = {}
        # The ids of works that nobody is to find through this, such as those of another published page.
        self.set_aside: set[int] = set()

    def where(self, condition: str, *values: object) -> list[Work]:
        """The earliest first."""
        found = self.store.records(Work, f"SELECT * FROM works WHERE {condition} ORDER BY id", *values)
        return [work for work in found if work.id not in self.set_aside]

    @contextmanager
    def reading_back(self, work: Work) -> Iterator[None]:
        """What was stored was sound, so any fault in it now is damage. Its cause might quote a secret."""
        try:
            yield
        except StoreError:
            raise
        except (IkydError, msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
            note_damage(self.store, work)
            raise damaged() from error

    def lessons_begun(self, class_id: int) -> dict[str, int]:
        """By how many students each was, the latest first."""
        sql = """SELECT activity, count(DISTINCT student_id) FROM works WHERE class_id = ? AND kind = 'lesson'
            GROUP BY activity ORDER BY max(id) DESC"""
        return {name: count for name, count in self.store.rows(sql, class_id) if isinstance(name, str)}

    def begin(
        self,
        owner: tuple[int, int | None],
        activity: str,
        kind: str,
        of: LessonSetup | Deck | Material,
        setup: str = "{}",
        moves: Sequence[Any] = (),
        follows: int | None = None,
    ) -> Work:
        """`owner` is the ids of a class and, unless the work is a table's, of a student."""
        kept = of if isinstance(of, Material) else material(of)
        with self.store.changing():
            mend = "ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2"
            self.store.change(f"INSERT INTO materials VALUES (?1, ?2) {mend}", *kept)
            row = (*owner, activity, kind, kept.digest, setup, time.time(), follows)
            sql = "INSERT INTO works VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
            work = Work._make([self.store.change(sql, *row), *row])
            StoredLog(self.store, work).add(0, moves)
        if not isinstance(of, Material):
            self.know(of)
        return work

    def follow(self, work: Work, running: Kept) -> Kept:
        """How every activity is saved: it takes up the work's moves, and from now on adds its own to them."""
        with self.reading_back(work):
            running.follow(StoredLog(self.store, work, self._student_id))
        return running

    def know(self, of: LessonSetup | Deck) -> None:
        """Spares reading back what is at hand already."""
        if isinstance(of, LessonSetup):
            self._lessons.setdefault((material(of).digest, of.name), of)
        else:
            self._decks.setdefault(material(of).digest, of)

    def lesson(self, work: Work) -> LessonSetup:
        if (key := (work.material, work.activity)) not in self._lessons:
            with self.reading_back(work):
                data = self._read(work)
                tables = msgspec.convert(data.pop("functions", []), list[Tabulated])
                form = as_form(data, lesson_form.LessonForm, lesson_form.FORMAT)
                # Lessons often share a deck, which takes longer to build than they do.
                packed = "packed " + sha256(msgspec.json.encode([form.deck, tables])).hexdigest()
                deck, functions = (
                    None if tables else self._decks.get(packed),
                    map(Tabulated.as_function, tables),
                )
                lesson = self._lessons[key] = loading.lesson_of(work.activity, form, deck, functions)
                self._decks[packed] = lesson.deck
        return self._lessons[key]

    def sound_lesson(self, work: Work) -> LessonSetup | None:
        with suppress(Damaged):
            return self.lesson(work)
        return None

    def deck(self, work: Work) -> Deck:
        if work.material not in self._decks:
            with self.reading_back(work):
                form = as_form(self._read(work), deck_forms.PackedDeck, deck_forms.FORMAT)
                self._decks[work.material] = decks.unpacked(form)
        return self._decks[work.material]

    def is_with(self, work: Work, deck: Deck) -> bool:
        """A later release may pack the same deck differently, so a deck that was read back counts too."""
        return work.material == material(deck).digest or self._decks.get(work.material) is deck

    def title(self, work: Work) -> str:
        """Returns the title of a work's lesson, without building the lesson."""
        with self.reading_back(work):
            return str(self._read(work)["title"])

    def material_of(self, work: Work) -> Material:
        text = self.store.value("SELECT json FROM materials WHERE digest = ?", work.material)
        if not isinstance(text, str):
            note_damage(self.store, work)
            raise damaged()
        return Material(work.material, text)

    def _read(self, work: Work) -> dict[str, Any]:
        return msgspec.json.decode(self.material_of(work).json, type=dict[str, Any])
