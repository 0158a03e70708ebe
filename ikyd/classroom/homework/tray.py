"""The tray keeps the handed-in files that wait for the teacher to say whose they are."""

from collections.abc import Collection
from typing import NamedTuple

from ikyd.classroom.corrections import removing
from ikyd.classroom.homework.handed_in import HandedIn, file_content, read_file
from ikyd.classroom.homework.incoming import Incoming
from ikyd.classroom.homework.whose.ledger import Ledger, digest_of, openings_count
from ikyd.classroom.homework.whose.matching import Matcher
from ikyd.classroom.homework.whose.signatures import signature_of
from ikyd.classroom.homework.whose.verdicts import Verdict
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.translation import _


class TrayFile(NamedTuple):
    id: int
    class_id: int
    # A discarded file is kept, so that it doesn't come back with the next download, and can be put back.
    is_discarded: bool
    name: str
    folder: str
    # This has a line for each activity in it.
    contents: str
    json: str

    def incoming(self) -> Incoming:
        try:
            return Incoming(self.name, read_file(self.json), self.folder)
        except IkydError as fault:
            return Incoming(self.name, fault)


def waiting_count(store: Store) -> int:
    """Returns how many things in the tray wait for the teacher. It reads no file."""
    files: int = store.value("SELECT count(*) FROM tray WHERE NOT is_discarded")
    return files + openings_count(store)


class Tray:
    """One tray serves all the classes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _where(self, condition: str, *values: object) -> list[TrayFile]:
        sql = f"SELECT {', '.join(TrayFile._fields)} FROM tray WHERE {condition} ORDER BY id"
        return self._store.records(TrayFile, sql, *values)

    def waiting(self) -> list[TrayFile]:
        return self._where("NOT is_discarded")

    def discarded(self) -> list[TrayFile]:
        return self._where("is_discarded")

    def file(self, file_id: int) -> TrayFile:
        for file in self._where("id = ? AND NOT is_discarded", file_id):
            return file
        raise IkydError(_("That file is no longer in the tray."))

    def same_as(self, file: HandedIn) -> list[TrayFile]:
        """Returns the files that hold just what this one does, whatever they are called."""
        return self._where("digest = ?", digest_of(file))

    def add(self, class_id: int, incoming: Incoming, file: HandedIn, contents: str) -> None:
        sql = "INSERT INTO tray (class_id, digest, name, folder, contents, json) VALUES (?, ?, ?, ?, ?, ?)"
        # A file's name on Linux may have bytes that are no characters.
        name, folder = (text.encode(errors="replace").decode() for text in (incoming.name, incoming.folder))
        self._store.change(
            sql, class_id, digest_of(file), name, folder, contents, file_content(file).decode()
        )

    def delete(self, file_id: int) -> None:
        self._store.change("DELETE FROM tray WHERE id = ?", file_id)

    def delete_files_of(self, student_ids: Collection[int]) -> None:
        """Deletes the waiting and discarded files that could be nobody's but these removed students'."""
        roster, ledger = Roster(self._store), Ledger(Works(self._store), {})
        for kept in self._where("1"):
            name, file, folder = kept.incoming()
            if isinstance(file, IkydError):
                continue
            matcher = Matcher(roster, kept.class_id)
            gone = Verdict(roster, ledger, matcher, file, signature_of(name, folder, file)).attribution().gone
            if gone and all(student.id in student_ids for student in gone):
                self.delete(kept.id)

    def discard(self, file_id: int) -> None:
        self._store.change("UPDATE tray SET is_discarded = 1 WHERE id = ?", file_id)

    def move(self, file_id: int, class_id: int) -> None:
        self._store.change("UPDATE tray SET class_id = ? WHERE id = ?", class_id, file_id)

    def put_back(self, file_id: int) -> None:
        self._store.change("UPDATE tray SET is_discarded = 0 WHERE id = ?", file_id)

    def delete_discarded(self) -> None:
        self._store.change("DELETE FROM tray WHERE is_discarded")


def delete_with_files(store: Store, student_id: int) -> None:
    """Deletes a removed student for good, with those of the tray's files that are clearly theirs."""
    student = removing.removed_student(store, student_id)
    Tray(store).delete_files_of(removing.rows_of_person(store, student.id))
    removing.delete_for_good(store, student.id)
