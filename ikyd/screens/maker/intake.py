"""The intake takes a teacher's files one by one. Each is used, or else named in a report with the reason."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple, Protocol

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files import archives, photos
from ikyd.files.photos import PhotoForm
from ikyd.files.schema import toml_data
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.workbooks import is_workbook
from ikyd.files.text import check_size, decoded
from ikyd.maker import uploads
from ikyd.maker.arguments.checked import looks_like_an_argument
from ikyd.maker.kept_puzzle import looks_like_a_puzzle
from ikyd.maker.project import Upload
from ikyd.maker.spellings import spellings
from ikyd.maker.uploads import UploadedFile
from ikyd.screens.maker.cards import CardsStage
from ikyd.screens.screen import Confirm

# A page that hears nothing for long takes the connection to be lost.
_SECONDS_AT_A_TIME = 1
# How many pictures are scaled side by side.
_AT_ONCE = 2
_TOO_MANY_FILES = _("Too many files: {why}").format(why=photos.TOO_MANY)


class Maker(Protocol):
    """The intake needs these things of the maker's screen, in order to use a file."""

    confirm: Confirm | None

    @property
    def has_a_project(self) -> bool: ...

    def show_question(self) -> None: ...

    def open_table(self, name: str, upload: Upload) -> None: ...

    def open_toml(self, name: str, text: str) -> None: ...

    def open_puzzle(self, text: str) -> None: ...

    def open_argument(self, text: str) -> None: ...

    def open_cards(self, name: str) -> CardsStage: ...


class EncodingQuestion(NamedTuple):
    """This asks about a file that is not Unicode: which of these encodings spells its words right?"""

    file: UploadedFile
    choices: dict[str, str]


class Intake:
    """The intake queues files. Tables and TOML files go first, so that pictures have cards to match."""

    def __init__(self, maker: Maker) -> None:
        self._maker = maker
        self._documents = deque[UploadedFile]()
        self.pictures = deque[UploadedFile]()
        self.pictures_done = 0
        self.question: EncodingQuestion | None = None
        self.report: list[str] = []
        # How many of the files that were chosen together have yet to come.
        self._to_come = 0
        # Whether one of those files has opened a deck.
        self._has_opened = False
        # Whether the file that is arriving was chosen by itself.
        self.is_alone = True

    def forget(self) -> None:
        """Clears the report, once the teacher has read it and moved on."""
        self.report = []
        self._to_come = 0

    def _tell(self, path: str, what: object) -> None:
        self.report.append(f"{path}: {what}")

    @contextmanager
    def reporting(self, path: str) -> Iterator[None]:
        """Puts any IkydError in the report, under this file's path."""
        try:
            yield
        except IkydError as error:
            self._tell(path, error)

    def wants(self, name: str, size: int, count: int) -> bool:
        """Says whether a file may be sent, and reports the reason if it may not.

        It is asked before each part of a file, and only once for a file that it refuses.
        """
        self.is_alone = count == 1
        if self._to_come <= 0 or self.is_alone:
            self._to_come = count
            self._has_opened = False
        if count <= photos.MOST_PHOTOS + 1:
            with self.reporting(name):
                check_size(size, uploads.most_megabytes(name))
                return True
        elif _TOO_MANY_FILES not in self.report:
            self.report.append(_TOO_MANY_FILES)
        self._to_come -= 1
        return False

    def take_one(self, name: str, data: bytes, use: Callable[[PhotoForm], None]) -> None:
        """Takes a picture that was chosen for one card or one step."""
        self._to_come = 0
        with self.reporting(name):
            use(photos.photo_of(data))

    def take(self, name: str, data: bytes) -> None:
        """Queues a file, or each file in a zip, and then works on the queues."""
        self._to_come -= 1
        if not self.pictures:
            self.pictures_done = 0
        if archives.is_a_zip(name):
            with self.reporting(name):
                files = uploads.unzipped(name, data)
                has_pictures = any(is_picture_file(file.path) for file in files)
                for file in files:
                    self._sort(file, is_among_pictures=has_pictures)
        elif is_picture_file(name):
            self.pictures.append(UploadedFile(name, lambda: data, _("my pictures")))
        elif self.is_alone and not (uploads.is_a_table(name) or uploads.is_toml(name)):
            # Its name doesn't say what it is, so it is tried as what this stage asks for.
            queue = self.pictures if self._maker.has_a_project else self._documents
            queue.append(UploadedFile(name, lambda: data, uploads.stem_of(name)))
        else:
            self._sort(UploadedFile(name, lambda: data, uploads.stem_of(name)), is_among_pictures=False)
        self.go_on()

    def _sort(self, file: UploadedFile, *, is_among_pictures: bool) -> None:
        """Puts a file in the queue for its kind, or reports why it is not used."""
        if is_picture_file(file.path):
            self.pictures.append(file)
        elif archives.is_a_zip(file.path):
            self._tell(file.path, _("it was not used, as it is a zip inside a zip. Choose it by itself."))
        elif is_among_pictures and file.path.lower().endswith(".txt"):
            self._tell(file.path, _("it was not used. If it is your list of cards, choose it by itself."))
        elif uploads.is_a_table(file.path) or uploads.is_toml(file.path):
            self._documents.append(file)
        else:
            self._tell(file.path, _("it was not used, as it is not a table, a picture or a lesson."))

    def go_on(self) -> None:
        """Works until the teacher has something to answer, or the page needs to hear how far it has got."""
        while self._documents and not self._is_asking:
            file = self._documents.popleft()
            with self.reporting(file.path):
                if not uploads.is_toml(file.path):
                    self._check_it_may_open(file)
                if choices := _spellings_of(file.read()):
                    self.question = EncodingQuestion(file, choices)
                    self._maker.show_question()
                else:
                    self._open(file, None)
        if self.pictures and not self._is_asking:
            self._take_some_pictures()

    @property
    def _is_asking(self) -> bool:
        return bool(self.question or self._maker.confirm)

    def answer(self, encoding: str) -> None:
        """Opens the file in question with this encoding. Anything but one of the choices leaves it out."""
        if self.question:
            file, choices = self.question
            self.question = None
            if encoding in choices:
                with self.reporting(file.path):
                    self._open(file, encoding)
            else:
                text = _("it was not used. Save it as UTF-8 (in Excel, “CSV UTF-8”), and choose it again.")
                self._tell(file.path, text)

    def _check_it_may_open(self, file: UploadedFile) -> None:
        if self._has_opened or (file.is_zipped and self._maker.has_a_project):
            cause = _("it was not used, as the maker opens one deck at a time. Choose it by itself.")
            raise IkydError(cause)

    def _open(self, file: UploadedFile, encoding: str | None) -> None:
        if not uploads.is_toml(file.path):
            prose = _prose_in(file, encoding)
            if looks_like_an_argument(prose):
                self._maker.open_argument(prose)
            elif looks_like_a_puzzle(prose):
                self._maker.open_puzzle(prose)
            else:
                self._maker.open_table(file.deck_name, Upload(file.read(), ReadOptions(encoding=encoding)))
            self._has_opened = True
            return
        text = decoded(file.read(), encoding)[0]
        is_a_deck = "steps" not in toml_data(text)
        if is_a_deck:
            self._check_it_may_open(file)
        self._maker.open_toml(uploads.stem_of(file.path), text)
        if is_a_deck:
            self._has_opened = True

    def _take_some_pictures(self) -> None:
        """Scales pictures and gives them to cards, until none is left or the time for one go is up."""
        deadline = time.monotonic() + _SECONDS_AT_A_TIME
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            while self.pictures and time.monotonic() < deadline:
                files = [self.pictures.popleft() for _n in range(min(_AT_ONCE, len(self.pictures)))]
                scaling = [pool.submit(_scaled, file) for file in files]
                self.pictures_done += len(files)
                for at, file in enumerate(files):
                    with self.reporting(file.path):
                        later_paths = [other.path for other in (*files[at + 1 :], *self.pictures)]
                        self._give_out(file, scaling[at].result(), later_paths)

    def _give_out(self, file: UploadedFile, photo: PhotoForm, later: list[str]) -> None:
        if remark := self._maker.open_cards(file.deck_name).give_out(file.path, photo, later):
            self._tell(file.path, remark)


def _scaled(file: UploadedFile) -> PhotoForm:
    return photos.photo_of(file.read())


def _prose_in(file: UploadedFile, encoding: str | None) -> str:
    """Returns the text of a file that could be a puzzle or an argument, or else ""."""
    if file.path.lower().endswith(".txt") or not uploads.is_a_table(file.path):
        with suppress(IkydError):
            return decoded(file.read(), encoding)[0]
    return ""


def _spellings_of(data: bytes) -> dict[str, str]:
    """Returns the encodings to ask the teacher about, or none if there is nothing to ask."""
    with suppress(IkydError):  # Reading it will say what is wrong, beside the options that may mend it.
        return {} if is_workbook(data) else spellings(data)
    return {}
