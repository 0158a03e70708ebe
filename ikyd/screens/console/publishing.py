"""For homework, a teacher publishes a page that plays by itself."""

import io
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.notebooks import own_notebooks
from ikyd.files.paths import deck_files, is_built_in
from ikyd.files.writing import file_stem
from ikyd.screens.activity import ActivitySpec
from ikyd.screens.booklets.booklet import BOOKLET_KEY
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.lesson_cards import lessons_with_no_deck, save_cards_of
from ikyd.screens.registry import activities
from ikyd.screens.screen import Download

# Before a name, it says that the deck is meant, and not a lesson of that name.
DECK_KEY = "deck/"


class Published(NamedTuple):
    """This is what publishing makes: the page's files by their paths, and remarks for the teacher."""

    # A page that is a single file has only its index here.
    files: dict[str, bytes]
    # The guides and keys of a site, which must stay apart from it.
    for_teachers: dict[str, bytes]
    remarks: list[str]


Shape = Literal["file", "site", "scorm"]
_SHAPES: dict[str, Shape] = {"site": "site", "scorm": "scorm"}
# A publisher takes the names of activities and decks, or a kiosk's file, and the shape to publish in.
Publisher = Callable[[Sequence[str], Shape], Published]


class Downloads(NamedTuple):
    """These are the downloads that a finished publishing offers, with its remarks."""

    page: Download
    for_teachers: Download | None
    remarks: list[str]


def zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


class PageMaking:
    """This makes a page in a thread, as that takes long enough for a browser to think its connection lost."""

    def __init__(self) -> None:
        self._making: Future[Downloads] | None = None
        self._was_busy = False

    @property
    def is_busy(self) -> bool:
        return self._making is not None and not self._making.done()

    def start(self, make: Callable[[], Downloads]) -> None:
        if not self.is_busy:
            pool = ThreadPoolExecutor(1)
            self._making = pool.submit(make)
            pool.shutdown(wait=False)

    def forget(self) -> None:
        """Drops the page that was made, or is being made, since it is no longer the one that is wanted."""
        self._making = None

    def refresh(self) -> bool:
        was_busy = self._was_busy
        self._was_busy = self.is_busy
        return was_busy != self._was_busy

    def names(self) -> dict[str, object]:
        downloads = None
        remarks: list[str] = []
        self._was_busy = self.is_busy
        if self._making and not self._was_busy:
            error = self._making.exception()
            if error is None:
                downloads = self._making.result()
                remarks = downloads.remarks
            elif isinstance(error, IkydError):
                remarks = [str(error)]
            else:
                self._making = None
                raise error
        return {"is_busy": self._was_busy, "made": downloads, "remarks": remarks}

    def on_save_page(self, which: str) -> Download | None:
        if not (self._making and self._making.done()) or self._making.exception():
            return None
        downloads = self._making.result()
        return downloads.for_teachers if which == "teachers" else downloads.page


class PublishingPart(PageMaking):
    """This is the half of the homework screen that chooses activities, and makes a page of them."""

    def __init__(self, room: ClassState, publish: Publisher) -> None:
        super().__init__()
        self._room = room
        self._publish = publish
        self._chosen: set[str] = set()

    def _offered(self) -> dict[str, ActivitySpec]:
        return {
            key: activity
            for key, activity in activities(self._room.library.listings).items()
            if activity.verb
        }

    def _notebooks(self) -> dict[str, str]:
        """Returns the file names of the teacher's own notebooks, by their keys."""
        return {
            BOOKLET_KEY + name: path.name for name, path in own_notebooks(self._room.library.data).items()
        }

    def _own_decks(self) -> dict[str, str]:
        """Returns the names of the teacher's own decks, by their keys."""
        paths = deck_files(self._room.library.data)
        return {DECK_KEY + name: name for name, path in paths.items() if not is_built_in(path)}

    def names(self) -> dict[str, object]:
        return super().names() | {
            "activities": self._offered(),
            "notebooks": self._notebooks(),
            "decks": self._own_decks(),
            "deckless": lessons_with_no_deck(self._room.library),
            "chosen": self._chosen,
        }

    def on_save_cards(self, lesson: str) -> None:
        """Saves a lesson's cards as a deck. That goes into no page until it is ticked."""
        save_cards_of(lesson, self._room.library)

    def on_choose(self, key: str) -> None:
        if not self.is_busy and key in (*self._offered(), *self._notebooks(), *self._own_decks()):
            self._chosen = self._chosen ^ {key}
            self.forget()

    def on_choose_all(self, _value: str) -> None:
        """Clears the ticks, or else ticks every activity. A deck or a notebook may be private, so is not."""
        if not self.is_busy:
            self._chosen = set() if self._chosen else {*self._offered()}
            self.forget()

    def on_publish(self, kind: str) -> None:
        keys = [key for key in (*self._offered(), *self._notebooks()) if key in self._chosen]
        if not keys:
            raise IkydError(_("Tick at least one activity."))
        stem = _("homework") if len(keys) > 1 else file_stem(keys[0].rpartition("/")[2])
        keys += [key for key in self._own_decks() if key in self._chosen]

        shape = _SHAPES.get(kind, "file")

        def make() -> Downloads:
            files, for_teachers, remarks = self._publish(keys, shape)
            if shape == "file":
                return Downloads(Download(f"{stem}.html", *files.values()), None, remarks)
            guides = Download(f"{stem}-teachers.zip", zipped(for_teachers)) if for_teachers else None
            return Downloads(Download(f"{stem}-{shape}.zip", zipped(files)), guides, remarks)

        self.start(make)
