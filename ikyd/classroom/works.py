"""A work is one stored activity: its lesson or deck as it was, its set-up, and its log of moves."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec

from ikyd.classroom.store import Store, StoreError, damaged
from ikyd.common.activity import Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.files import deck_forms, decks, lesson_forms, lessons
from ikyd.files.schema import as_form
from ikyd.rules.deck import Deck
from ikyd.teaching.lesson import Lesson

Kept = TypeVar("Kept", bound=Running[Any, Any])


class Work(NamedTuple):
    id: int
    class_id: int
    student_id: int | None
    activity: str
    kind: str
    material: str
    setup: str
    begun: float
    follows: int | None


class Material(NamedTuple):
    digest: str
    json: str


@lru_cache(maxsize=64)
def material(of: Lesson | Deck) -> Material:
    if isinstance(of, Lesson):
        data = {"format": lesson_forms.FORMAT, **msgspec.to_builtins(lessons.whole(of))}
    else:
        data = {"format": deck_forms.FORMAT, **msgspec.to_builtins(decks.packed(of))}
    text = msgspec.json.encode(data)
    return Material(sha256(text).hexdigest()[:32], text.decode())


@contextmanager
def reading_back() -> Iterator[None]:
    """What was stored was sound, so any fault in it now is damage. Its cause might quote a secret."""
    try:
        yield
    except StoreError:
        raise
    except (IkydError, msgspec.MsgspecError, KeyError, TypeError) as error:
        raise damaged() from error


class StoredLog:
    """The journal of one work. To be read, it needs the union of its `moves`."""

    def __init__(self, store: Store, work: Work, moves: object = None) -> None:
        self._store, self._work = store, work
        self._types = {move.__name__: move for move in get_args(moves)}

    def timed(self, count: int = 0) -> list[tuple[Any, float]]:
        sql = "SELECT name, json, made FROM moves WHERE work_id = ? AND number >= ? ORDER BY number"
        with reading_back():
            return [
                (msgspec.json.decode(text, type=self._types[name]), made)
                for name, text, made in self._store.rows(sql, self._work.id, count)
            ]

    def after(self, count: int) -> list[Any]:
        return [move for move, _made in self.timed(count)]

    def add(self, count: int, moves: Sequence[Any]) -> None:
        store, work_id = self._store, self._work.id
        with store.changing():
            sql = "SELECT (SELECT count(*) FROM moves WHERE work_id = ?1) FROM works WHERE id = ?1"
            kept = store.value(sql, work_id)
            if kept != count:
                raise IllegalMove(_("Something changed just before you pressed. Look, and try again."))
            for number, move in enumerate(moves, count):
                name, text = type(move).__name__, msgspec.json.encode(move).decode()
                store.change(
                    "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", work_id, number, name, text, time.time()
                )


class Works:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._lessons: dict[tuple[str, str], Lesson] = {}
        self._decks: dict[str, Deck] = {}

    def where(self, condition: str, *values: object) -> list[Work]:
        """The earliest first."""
        rows = self.store.rows(f"SELECT * FROM works WHERE {condition} ORDER BY id", *values)
        return [*map(Work._make, rows)]

    def lessons_begun(self, class_id: int) -> dict[str, int]:
        """By how many students each was, the latest first."""
        sql = """SELECT activity, count(DISTINCT student_id) FROM works WHERE class_id = ? AND kind = 'lesson'
            GROUP BY activity ORDER BY max(id) DESC"""
        return dict(self.store.rows(sql, class_id))

    def begin(
        self,
        owner: tuple[int, int | None],
        activity: str,
        kind: str,
        of: Lesson | Deck,
        setup: str = "{}",
        moves: Sequence[Any] = (),
        follows: int | None = None,
    ) -> Work:
        """`owner` is the ids of a class and, unless the work is a table's, of a student."""
        kept = material(of)
        with self.store.changing():
            self.store.change("INSERT OR IGNORE INTO materials VALUES (?, ?)", *kept)
            row = (*owner, activity, kind, kept.digest, setup, time.time(), follows)
            sql = "INSERT INTO works VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
            work = Work._make([self.store.change(sql, *row), *row])
            StoredLog(self.store, work).add(0, moves)
        self.know(of)
        return work

    def follow(self, work: Work, running: Kept) -> Kept:
        """How every activity is saved: it takes up the work's moves, and from now on adds its own to them."""
        with reading_back():
            running.follow(StoredLog(self.store, work, running.activity.setup.moves))
        return running

    def know(self, of: Lesson | Deck) -> None:
        """Spares reading back what is at hand already."""
        if isinstance(of, Lesson):
            self._lessons.setdefault((material(of).digest, of.name), of)
        else:
            self._decks.setdefault(material(of).digest, of)

    def lesson(self, work: Work) -> Lesson:
        if (key := (work.material, work.activity)) not in self._lessons:
            with reading_back():
                form = as_form(self._read(work), lesson_forms.LessonForm, lesson_forms.FORMAT)
                self._lessons[key] = lessons.lesson_of(work.activity, form)
        return self._lessons[key]

    def deck(self, work: Work) -> Deck:
        if work.material not in self._decks:
            with reading_back():
                form = as_form(self._read(work), deck_forms.PackedDeck, deck_forms.FORMAT)
                self._decks[work.material] = decks.unpacked(form)
        return self._decks[work.material]

    def is_with(self, work: Work, deck: Deck) -> bool:
        """A later release may pack the same deck differently, so a deck that was read back counts too."""
        return work.material == material(deck).digest or self._decks.get(work.material) is deck

    def _read(self, work: Work) -> dict[str, Any]:
        text = self.store.value("SELECT json FROM materials WHERE digest = ?", work.material)
        return msgspec.json.decode(text, type=dict[str, Any])
