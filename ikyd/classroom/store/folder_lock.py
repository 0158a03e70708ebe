"""A lock keeps two servers from using one folder."""

import sqlite3
from pathlib import Path

from ikyd.classroom.store.database import in_plain_words

FolderLock = sqlite3.Connection


def lock_folder(folder: Path) -> FolderLock | None:
    """Returns a lock that lasts until it is closed or this process ends, or None if another has it."""
    with in_plain_words():
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            return None
        return lock
