"""The SQLite file that the server, the console and every seat share."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import msgspec

from ikyd.classroom.store.migrations import COPIES_SETTING, COPIES_VERSION, rewrite_copies
from ikyd.common.errors import IkydError
from ikyd.common.translation import _

FORMAT = 1
_OURS = int.from_bytes(b"ikyd")
Row = TypeVar("Row", bound=tuple[Any, ...])
# Seconds since 1970, up to the year 3000. One that is damaged reads as 0.
Time = Annotated[float, msgspec.Meta(ge=0, le=32e9)]
_LOCK_SECONDS = 5
# The first two outlast a flat battery, on a Mac too. secure_delete leaves nothing of a deleted class.
_PRAGMAS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON")
_BUSY = _("That was not saved: the teacher’s computer is busy. Try again.")


class StoreError(IkydError):
    """The store can't be read or written. A student may see the message, so it names no path."""


class Damaged(StoreError):
    """Trying again won't help."""


def damaged() -> Damaged:
    return Damaged(_("The file of saved work is damaged. Nothing in it has been changed."))


def _text(stored: bytes) -> str | bytes:
    """Left to itself, sqlite3 refuses a whole query for one cell that is not UTF-8."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Turns a fault of the disk or of SQLite into a StoreError that a student may read."""
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        name = getattr(error, "sqlite_errorname", "SQLITE_CANTOPEN")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            cause = _("That was not saved: the teacher’s disk is full or failing. Earlier work is safe.")
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            cause = _BUSY
        elif name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
            cause = _("Work can’t be saved, because its folder is full or can’t be written to.")
        else:
            raise damaged() from error
        raise StoreError(cause) from error


class Store:
    """With no path it is in memory, and is gone when the process ends."""

    def __init__(self, path: Path | None = None, *, check: bool = False, create: bool = True) -> None:
        """`check` reads the whole file for damage."""
        self.path = path
        # What has been found unreadable so far, each in a few words for the teacher.
        self.damage: set[str] = set()
        # A transaction belongs to a connection, so each thread has its own. `None` has the one that watches.
        self._connections: dict[int | None, sqlite3.Connection] = {}
        self._watching, self._writing, self._commits = threading.Lock(), threading.Lock(), 0
        with in_plain_words():
            if path and create and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        self._file = self._identity()
        try:
            self._prepare(check=check)
        except IkydError:
            self.close()
            raise

    def _identity(self) -> int | None:
        try:
            return self.path.stat().st_ino if self.path else 0
        except OSError:
            return None

    @property
    def is_in_place(self) -> bool:
        """An open file that has been moved or deleted would go on taking moves that nobody will find."""
        return self._file is not None and self._identity() == self._file

    def _check_in_place(self) -> None:
        if not self.is_in_place:
            raise StoreError(_("Nothing can be saved: the folder of saved work was moved or deleted."))

    def _connection(self, owner: int | None) -> sqlite3.Connection:
        if (owner := owner if self.path else None) not in self._connections:
            self._check_in_place()
            name = self.path or ":memory:"
            db = sqlite3.connect(name, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False)
            self._connections[owner], db.text_factory = db, _text
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
        return self._connections[owner]

    @property
    def _db(self) -> sqlite3.Connection:
        return self._connection(threading.get_ident())

    def _prepare(self, *, check: bool) -> None:
        # Nothing is written until the file is known to be ours, or empty.
        is_empty = not self.value("SELECT count(*) FROM sqlite_master")
        if not is_empty and self.value("PRAGMA application_id") != _OURS:
            raise StoreError(_("This is not a file of ikyd’s saved work. It has not been changed."))
        if (version := self.value("PRAGMA user_version")) > FORMAT:
            cause = _("It is in format {given}, but this ikyd reads up to format {n}. Install a newer ikyd.")
            raise StoreError(cause.format(given=version, n=FORMAT))
        if check and self.value("PRAGMA quick_check(1)") != "ok":
            raise damaged()
        self.rows("PRAGMA journal_mode = WAL")
        if is_empty:
            with self.changing():
                if not self.value("PRAGMA user_version"):
                    for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";\n"):
                        self.rows(statement)
                    self.rows(f"PRAGMA application_id = {_OURS}")
                    self.rows(f"PRAGMA user_version = {FORMAT}")
                    self.remember(COPIES_SETTING, COPIES_VERSION)
        if self.setting(COPIES_SETTING) != COPIES_VERSION:
            with self.changing():
                rewrite_copies(self._db)

    def rows(self, sql: str, *values: object) -> list[Any]:
        with in_plain_words():
            return self._db.execute(sql, values).fetchall()

    def records(self, kind: type[Row], sql: str, *values: object) -> list[Row]:
        """Rows as named tuples. A cell of the wrong type is made blank, and noted as damage."""
        rows = self.rows(sql, *values)
        try:
            return cast(list[Row], msgspec.convert(rows, GenericAlias(list, kind), strict=False))
        except msgspec.ValidationError:
            return [self._record(kind, row) for row in rows]

    def _record(self, kind: type[Row], row: tuple[object, ...]) -> Row:
        cells = []
        for cell, (name, wanted) in zip(row, get_type_hints(kind, include_extras=True).items(), strict=True):
            for attempt in (cell, None, "", 0):
                with suppress(msgspec.ValidationError):
                    cells.append(msgspec.convert(attempt, wanted, strict=False))
                    break
                text = _("“{column}” of {table} {id}")
                table = kind.__name__.removeprefix("Stored").strip("_").lower()
                self.damage.add(text.format(column=name, table=table, id=row[0]))
        return kind(*cells)

    def value(self, sql: str, *values: object) -> Any:
        """The first cell, or None if there is no row."""
        return next((row[0] for row in self.rows(sql, *values)), None)

    def change(self, sql: str, *values: object) -> int:
        """Gives the id of the row that was added, if one was."""
        with self.changing():
            return self._db.execute(sql, values).lastrowid or 0

    @contextmanager
    def changing(self) -> Iterator[None]:
        """All that is done inside is kept, or none of it."""
        with in_plain_words():
            if self._db.in_transaction:
                yield
                return
            self._check_in_place()
            with self._turn_to_write():
                self._db.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._db.commit()
                    self._commits += 1
                finally:
                    self._db.rollback()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Makes our threads queue, for as long as the queue moves.

        SQLite's own waiting is only trying again, so in a crowd some would never get a turn.
        """
        commits = self._commits
        while not self._writing.acquire(timeout=_LOCK_SECONDS):
            if commits == self._commits:
                raise StoreError(_BUSY)
            commits = self._commits
        try:
            yield
        finally:
            self._writing.release()

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever anyone has written."""
        with in_plain_words(), self._watching:
            db = self._connection(None)
            return db.execute("PRAGMA data_version").fetchone()[0], db.total_changes

    def setting(self, name: str) -> str | None:
        found = self.value("SELECT value FROM settings WHERE name = ?", name)
        return found if isinstance(found, str) else None

    def remember(self, name: str, value: object) -> None:
        if self.setting(name) != str(value):
            self.change("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, str(value))

    def close(self) -> None:
        for db in self._connections.values():
            db.close()
