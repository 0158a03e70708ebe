"""Sorts what a teacher uploads into a table and pictures, and works through the pictures a few at a time."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import PureWindowsPath

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.files import photos
from ikyd.files.paths import TABLE_SUFFIXES
from ikyd.files.photos import PhotoForm
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.text import MAX_MEGABYTES, check_size

Reader = Callable[[], bytes]
# A page that hears nothing for long takes the connection to be lost.
_SECONDS_AT_A_TIME, _AT_ONCE = 1, 2


def is_a_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def check_upload(name: str, size: int, count: int) -> None:
    if count > photos.MOST_PHOTOS + 1:
        raise IkydError(_("Too many files: {why}").format(why=photos.TOO_MANY))
    most = photos.MOST_MEGABYTES if is_picture_file(name) else MAX_MEGABYTES
    with within(name):
        check_size(size, photos.MOST_ZIP_MEGABYTES if is_a_zip(name) else most)


def unzipped(data: bytes) -> tuple[tuple[str, bytes] | None, dict[str, Reader]]:
    """Its table if it has one, and its pictures."""
    files = dict(sorted(photos.files_in(data).items(), key=lambda one: one[0].casefold()))
    pictures = {name: read for name, read in files.items() if is_picture_file(name)}
    tables = [name for name in files if PureWindowsPath(name).suffix.lower() in TABLE_SUFFIXES]
    # Beside pictures, a text file is a note about them.
    tables = [name for name in tables if not (pictures and name.lower().endswith(".txt"))]
    if len(pictures) > photos.MOST_PHOTOS:
        raise IkydError(photos.TOO_MANY)
    if not (pictures or tables):
        raise IkydError(_("it has no pictures in it, and no table."))
    return (tables[0], files[tables[0]]()) if tables else None, pictures


class Waiting:
    """Pictures that have yet to be scaled."""

    def __init__(self) -> None:
        self.files: list[tuple[str, Reader]] = []
        self.done, self.faults = 0, list[str]()

    def add(self, pictures: dict[str, Reader]) -> None:
        self.done *= bool(self.files)
        self.files += pictures.items()

    def some(self) -> Iterator[tuple[str, PhotoForm]]:
        def scaled(file: tuple[str, Reader]) -> PhotoForm | str:
            try:
                with within(file[0]):
                    return photos.photo_of(file[1]())
            except IkydError as error:
                return str(error)

        end = time.monotonic() + _SECONDS_AT_A_TIME
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            while self.files and time.monotonic() < end:
                batch, self.files = self.files[:_AT_ONCE], self.files[_AT_ONCE:]
                self.done += len(batch)
                for (name, _read), photo in zip(batch, pool.map(scaled, batch), strict=True):
                    if isinstance(photo, str):
                        self.faults.append(photo)
                    else:
                        yield name, photo
