"""This module lists the files in a zip. Two may have the same name, or even the same path, and both count."""

import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePath, PureWindowsPath
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.text import check_size

_SYSTEM_FOLDERS = ("__MACOSX", ".ipynb_checkpoints", ".git")
_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")
# A Mac's notes on another file, and the locks of Office and LibreOffice.
_SYSTEM_PREFIXES = ("._", "~$", ".~lock.")
_DAMAGED = _("it is damaged, or has a password.")
_NAME_IS_UTF_8 = 0x800


class Zipped(NamedTuple):
    """This is a file in a zip, which has not been unpacked yet."""

    # Its folders and its name, with / between them.
    path: str
    size: int
    # It takes a limit in megabytes, and refuses a larger file without unpacking it.
    read: Callable[[int], bytes]


def is_a_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_the_systems(path: PurePath) -> bool:
    """Says whether a computer left this file by itself, so that no person is counting on it."""
    if path.name in _SYSTEM_FILES or path.name.startswith(_SYSTEM_PREFIXES):
        return True
    return any(folder in _SYSTEM_FOLDERS for folder in path.parts)


def files_in_zip(data: bytes) -> list[Zipped]:
    """Returns every file that a person put there, in the zip's order."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # A damaged directory raises errors of many kinds.
        raise IkydError(_DAMAGED) from None
    files = []
    for part in archive.infolist():
        path = PureWindowsPath(_name_of(part))  # Some Windows programs put \ between folders.
        if not part.is_dir() and not is_the_systems(path):
            files.append(Zipped(path.as_posix(), part.file_size, partial(_read, archive, part)))
    return files


def _name_of(part: zipfile.ZipInfo) -> str:
    if not part.flag_bits & _NAME_IS_UTF_8:
        with suppress(UnicodeError):  # A Mac writes UTF-8, and doesn't say so.
            return part.filename.encode("cp437").decode()
    return part.filename


def _read(archive: zipfile.ZipFile, part: zipfile.ZipInfo, megabytes: int) -> bytes:
    check_size(part.file_size, megabytes)
    try:
        with archive.open(part) as file:
            return file.read(part.file_size)
    except Exception:  # zipfile passes on the errors of each way of packing.
        raise IkydError(_DAMAGED) from None
