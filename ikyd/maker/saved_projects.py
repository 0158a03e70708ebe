"""This module keeps each project that has unsaved changes in a file, with a summary on the first line."""

import os
import sys
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import msgspec
from msgspec import Struct, structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.writing import write_whole
from ikyd.maker.project import FORMAT, Project

FOLDER = "maker-drafts"
# No write takes this long, so an older part of a file was left by a crash.
_STALE_SECONDS = 3600


class DraftSummary(Struct):
    """A summary is all that a list of drafts needs, so that the rest of each file can go unread."""

    format: int
    id: str
    title: str
    at: str
    changed: float
    # It is new whenever the work in the draft is, and stays when only the stage changes.
    revision: str = ""

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.changed))


class _Seen(NamedTuple):
    """This describes a draft as this maker last read or wrote it. `work` is a digest of the project."""

    revision: str
    work: bytes


def _digest_of_work(project: Project) -> bytes:
    """Returns a digest of all that the teacher has made, leaving out the id, the stage and the time."""
    return sha256(msgspec.json.encode(structs.replace(project, id="", at="", changed=0))).digest()


def _summary_in(path: Path) -> DraftSummary | None:
    with suppress(OSError, msgspec.MsgspecError), path.open("rb") as file:
        return msgspec.json.decode(file.readline(), type=DraftSummary)
    return None


class Drafts:
    """This is one maker's way to the drafts. A maker in another tab may have the same ones open."""

    def __init__(self, own_folder: Path) -> None:
        self._folder = own_folder / FOLDER
        self._seen: dict[str, _Seen] = {}
        for part in self._folder.glob("*.part"):
            with suppress(OSError):
                if time.time() - part.stat().st_mtime > _STALE_SECONDS:
                    part.unlink()

    def summaries(self) -> list[DraftSummary]:
        """Returns the summaries of the sound drafts, with the latest first."""
        sound = []
        for path in self._folder.glob("*.jsonl"):
            summary = _summary_in(path)
            if summary and summary.format == FORMAT and summary.id == path.stem:
                sound.append(summary)
        return sorted(sound, key=lambda summary: -summary.changed)

    def _path(self, name: str) -> Path:
        if not name.isalnum():
            raise IkydError(_("There is no such draft."))
        return self._folder / f"{name}.jsonl"

    def read(self, name: str) -> Project:
        try:
            first, _end, rest = self._path(name).read_bytes().partition(b"\n")
            summary = msgspec.json.decode(first, type=DraftSummary)
            project = msgspec.json.decode(rest, type=Project)
        except (OSError, msgspec.MsgspecError):
            raise IkydError(_("That draft is damaged, or has gone.")) from None
        # Only a release's draft has no revision.
        if project.sheet and not summary.revision:
            project.sheet.is_literal = True
        self._seen[project.id] = _Seen(summary.revision, _digest_of_work(project))
        return project

    def keep(self, project: Project) -> str:
        """Keeps the project without touching work that another tab has kept.

        It returns any news for the teacher. A project with nothing unsaved has its draft discarded.
        """
        # An option that makes the table unreadable must not cost the draft.
        if project.sheet is None and project.has_cards:
            return ""
        seen = self._seen.get(project.id)
        stored = _summary_in(self._path(project.id))
        # Another tab has overtaken this one if it has written the draft since this one saw it.
        is_overtaken = bool(seen and stored and stored.revision != seen.revision)
        if not project.unsaved:
            if not is_overtaken:
                self.discard(project.id)
            return ""
        work = _digest_of_work(project)
        if seen and seen.work == work:  # At most the stage has changed, so the revision stays.
            if stored and not is_overtaken:
                self._write(project, seen)
            return ""
        if not is_overtaken:
            self._write(project, _Seen(uuid4().hex, work))
            return ""
        project.id = uuid4().hex
        self._write(project, _Seen(uuid4().hex, work))
        return _("This draft was changed in another tab too. Both versions are kept, under Library.")

    def _write(self, project: Project, seen: _Seen) -> None:
        """Writes the draft's file. This follows every key press, so it doesn't wait for the disk."""
        project.changed = time.time()
        summary = DraftSummary(FORMAT, project.id, project.title, project.at, project.changed, seen.revision)
        try:
            write_whole(self._path(project.id), msgspec.json.Encoder().encode_lines([summary, project]))
        except OSError as error:
            cause = _("Your draft can’t be kept ({why}), so a reload would lose it.")
            raise IkydError(cause.format(why=error.strerror)) from None
        self._seen[project.id] = seen

    def discard(self, name: str) -> None:
        self._seen.pop(name, None)
        with suppress(OSError):
            self._path(name).unlink()


def bring_from_shared_folder(shared: Path, own_folder: Path) -> None:
    """Copies, once, the drafts that this account left in a hub's shared folder under an earlier release.

    They are not moved, because on some hubs every teacher has the same account.
    """
    done = own_folder / FOLDER / ".brought"
    with suppress(OSError):  # It is tried again next time.
        old = [path for path in (shared / FOLDER).glob("*.jsonl") if _is_this_accounts(path)]
        if old and not done.exists():
            done.parent.mkdir(parents=True, exist_ok=True)
            for path in old:
                copy = done.with_name(path.name)
                if not copy.exists():
                    write_whole(copy, path.read_bytes())
            done.touch()


def _is_this_accounts(path: Path) -> bool:
    return sys.platform == "win32" or path.stat().st_uid == os.getuid()
