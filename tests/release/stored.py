"""Lays out what a release stored. Its stores are kept as SQL, so that a person can read them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

SECOND = Path(__file__).with_name("second")


def lay_out(name, folder):
    """Copies one of the second release's folders, and makes each .sql file there into its store."""
    shutil.copytree(SECOND / name, folder, dirs_exist_ok=True)
    for script in folder.rglob("*.sql"):
        with closing(sqlite3.connect(script.with_suffix(".sqlite"))) as store:
            store.executescript(script.read_text(encoding="utf-8"))
        script.unlink()
    return folder
