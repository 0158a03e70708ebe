"""The store keeps what students typed as a rule that we could not read, for their teacher to see.

Each student's texts are one setting, so that they can go with the student, and nobody's can crowd out
another's. The setting holds JSON, with the oldest text first.
"""

from collections import Counter, defaultdict
from typing import Annotated, NamedTuple

import msgspec

from ikyd.classroom.store.database import Store
from ikyd.rules.cards import folded

MOST_LETTERS = 120
MOST_PER_STUDENT = 20
# A setting's name is this, followed by a student's id.
_PREFIX = "unread texts of "


class _Kept(NamedTuple):
    text: str
    # The activity's title.
    activity: str
    times: Annotated[int, msgspec.Meta(ge=1)]


class UnreadByClass(NamedTuple):
    """This is one text, with how often a class typed it, and the titles of the activities where they did."""

    text: str
    times: int
    activities: list[str]


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MOST_LETTERS else text[: MOST_LETTERS - 1] + "…"


def _decoded(stored: object) -> list[_Kept]:
    """Returns a setting's texts. They are no part of anyone's work, so damaged ones are simply dropped."""
    if not isinstance(stored, str):
        return []
    try:
        return msgspec.json.decode(stored, type=list[_Kept])
    except (msgspec.MsgspecError, RecursionError):
        return []


def note(store: Store, student_id: int, activity: str, text: str) -> None:
    """Counts a text once more. A student's oldest text makes way for it, if they have too many."""
    name = f"{_PREFIX}{student_id}"
    text, activity = _cut(text), _cut(activity)
    with store.changing():
        if not store.value("SELECT 1 FROM students WHERE id = ?", student_id):
            return
        counts = {(kept.text, kept.activity): kept.times for kept in _decoded(store.setting(name))}
        counts[text, activity] = counts.pop((text, activity), 0) + 1
        latest = [_Kept(*key, times) for key, times in counts.items()][-MOST_PER_STUDENT:]
        store.remember(name, msgspec.json.encode(latest).decode())


def of_class(store: Store, class_id: int) -> list[UnreadByClass]:
    """Returns a class's texts, with the most frequent first. Letter case makes no difference."""
    sql = "SELECT value FROM students JOIN settings ON name = ? || id WHERE class_id = ? ORDER BY id"
    spellings: dict[str, str] = {}
    by_activity: dict[str, Counter[str]] = defaultdict(Counter)
    for (stored,) in store.rows(sql, _PREFIX, class_id):
        for kept in _decoded(stored):
            text = spellings.setdefault(folded(kept.text), kept.text)
            by_activity[text][kept.activity] += kept.times
    texts = [
        UnreadByClass(text, counts.total(), [activity for activity, _times in counts.most_common()])
        for text, counts in by_activity.items()
    ]
    return sorted(texts, key=lambda unread: (-unread.times, folded(unread.text)))


def delete_strays(store: Store) -> None:
    """Deletes the texts of students who are no longer in the store."""
    sql = "DELETE FROM settings WHERE name GLOB ?1 || '*' AND name NOT IN (SELECT ?1 || id FROM students)"
    store.change(sql, _PREFIX)
