"""A migration brings what an earlier release stored up to date. Each runs once, when the store is opened."""

import sqlite3

import msgspec

from ikyd.classroom.store.digests import ExactContent, digest_of_text, lesson_content, lesson_parts
from ikyd.common.errors import IkydError

# The store keeps this number under this setting. Raise it after any change to how a lesson's form is
# written, such as a new order of fields. Otherwise a class that began a lesson before the upgrade would be
# split from those who began it after.
COPIES_SETTING, COPIES_VERSION = "version of copies", "1"


def rewrite_copies(db: sqlite3.Connection) -> None:
    """Writes each stored lesson as this release would, and points its works and plans at the new digest."""
    for (digest,) in db.execute("SELECT digest FROM materials").fetchall():
        (text,) = db.execute("SELECT json FROM materials WHERE digest = ?", [digest]).fetchone()
        new = _rewritten(digest, text)
        if new and new.digest != digest:
            db.execute("INSERT OR REPLACE INTO materials VALUES (?, ?)", new)
            db.execute("UPDATE works SET material = ? WHERE material = ?", [new.digest, digest])
            db.execute(
                "UPDATE classes SET plan = replace(plan, ?2, ?1) WHERE instr(plan, ?2)", [new.digest, digest]
            )
            db.execute("DELETE FROM materials WHERE digest = ?", [digest])
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [COPIES_SETTING, COPIES_VERSION])


def _rewritten(digest: str, text: object) -> ExactContent | None:
    """Returns a stored lesson as this release would write it.

    It returns None for a deck, and for a damaged copy, which must be left as it is.
    """
    if not isinstance(text, str) or digest_of_text(text) != digest:
        return None
    try:
        return lesson_content(*lesson_parts(msgspec.json.decode(text, type=dict[str, object])))
    except (IkydError, msgspec.MsgspecError):
        return None
