"""Ticks and typing, in a small file for each student and work.

They change with every key, so they stay out of the store, where a write waits for the disk and wakes every
screen. Losing one costs little, so no fault here is an error.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from ikyd.classroom.store.database import Store
from ikyd.common.activity import Presses

FORMAT = 1


class _Saved(msgspec.Struct):
    format: int
    drafts: dict[int, list[tuple[str, str]]]


def _folder(store: Store) -> Path | None:
    return store.path and store.path.with_name(f"{store.path.stem}-drafts")


class DraftFile:
    def __init__(self, store: Store, student_id: int | None, name: str) -> None:
        folder = _folder(store)
        self._path = folder / f"{student_id}-{name}.json" if folder and student_id else None
        self._written: Mapping[int, Presses] = {}

    def read(self) -> Mapping[int, Presses]:
        self._written = {}
        with suppress(OSError, msgspec.MsgspecError):
            saved = self._path and msgspec.json.decode(self._path.read_bytes(), type=_Saved)
            self._written = saved.drafts if saved and saved.format == FORMAT else {}
        return self._written

    def write(self, drafts: Mapping[int, Presses]) -> None:
        if self._path is None or drafts == self._written:
            return
        with suppress(OSError):
            if drafts:
                self._path.parent.mkdir(0o700, exist_ok=True)
                self._path.write_bytes(msgspec.json.encode({"format": FORMAT, "drafts": drafts}))
            else:
                self._path.unlink(missing_ok=True)
            self._written = drafts


def hand_over(store: Store, work_id: int, old_student_id: int, new_student_id: int) -> None:
    """Lets a work's drafts follow it to another student."""
    for path in folder.glob(f"{old_student_id}-{work_id}-*.json") if (folder := _folder(store)) else ():
        with suppress(OSError):
            path.replace(path.with_name(f"{new_student_id}-{path.name.partition('-')[2]}"))


def delete_strays(store: Store) -> None:
    """Deletes the drafts of students and works that are no longer in the store."""
    students = {str(number) for (number,) in store.rows("SELECT id FROM students")}
    works = {str(number) for (number,) in store.rows("SELECT id FROM works")}
    for path in folder.glob("*.json") if (folder := _folder(store)) else ():
        student, _dash, rest = path.name.partition("-")
        if student not in students or rest.partition("-")[0] not in works:
            with suppress(OSError):
                path.unlink()
