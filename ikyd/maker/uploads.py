"""This module knows the kinds of file that a teacher may upload and their limits, and opens a zip."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files import archives, photos
from ikyd.files.paths import TABLE_SUFFIXES
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.text import MAX_MEGABYTES


class UploadedFile(NamedTuple):
    """An uploaded file has yet to be taken in. Two may have the same path."""

    # For a file in a zip, it has the folders there too.
    path: str
    read: Callable[[], bytes]
    # What to call a deck that begins with this file.
    deck_name: str
    is_zipped: bool = False


def is_a_table(name: str) -> bool:
    return name.lower().endswith(TABLE_SUFFIXES)


def is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


def stem_of(path: str) -> str:
    """Returns the file's name without its folders or its suffix, which may be ".deck.toml"."""
    return PurePosixPath(path).stem.removesuffix(".deck")


def most_megabytes(name: str) -> int:
    if archives.is_a_zip(name):
        return photos.MOST_ZIP_MEGABYTES
    return photos.MOST_MEGABYTES if is_picture_file(name) else MAX_MEGABYTES


def unzipped(name: str, data: bytes) -> list[UploadedFile]:
    """Returns a zip's files by the alphabet, but with text files last, as they are often only notes."""
    files = archives.files_in_zip(data)
    if not files:
        raise IkydError(_("it is empty."))
    if sum(is_picture_file(file.path) for file in files) > photos.MOST_PHOTOS:
        raise IkydError(photos.TOO_MANY)
    files.sort(key=lambda file: (file.path.lower().endswith(".txt"), file.path.casefold()))
    return [
        UploadedFile(file.path, partial(file.read, most_megabytes(file.path)), stem_of(name), is_zipped=True)
        for file in files
    ]
