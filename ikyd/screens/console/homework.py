"""Homework: publishing a page that plays by itself, and taking in the files that students hand in."""

import io
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import PurePosixPath

from ikyd.classroom.collecting import Collector, Receipt
from ikyd.classroom.handed_in import MOST_MEGABYTES
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.photos import files_in
from ikyd.files.text import MAX_MEGABYTES, check_size
from ikyd.files.writing import file_stem
from ikyd.screens.activity import ActivitySpec
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.maker.uploads import is_a_zip
from ikyd.screens.registry import GAMES, activities
from ikyd.screens.screen import Download, Screen

# From the activities' names and whether it is a site, to its files and any remarks.
Publisher = Callable[[Sequence[str], bool], tuple[dict[str, bytes], list[str]]]
_MOST_IN_A_ZIP = 1000


class HomeworkScreen(Screen):
    title, template = _("Homework"), "console/homework"

    def __init__(self, room: ClassState, publish: Publisher) -> None:
        super().__init__()
        self._room, self._publish = room, publish
        self._chosen: set[str] = set()
        self._receipts: dict[str, Receipt] = {}
        # It takes long enough for the page to think that its connection was lost.
        self._making: Future[tuple[Download, list[str]]] | None = None
        self._was_busy = False

    def _offered(self) -> dict[str, ActivitySpec]:
        return {key: one for key, one in activities(self._room.library.covers).items() if one.verb}

    @property
    def _is_busy(self) -> bool:
        return self._making is not None and not self._making.done()

    def refresh(self) -> bool:
        before, self._was_busy = self._was_busy, self._is_busy
        return before != self._was_busy

    def names(self) -> dict[str, object]:
        made, remarks, self._was_busy = None, list[str](), self._is_busy
        if self._making and not self._was_busy:
            if (error := self._making.exception()) is None:
                made, remarks = self._making.result()
            elif isinstance(error, IkydError):
                remarks = [str(error)]
            else:
                self._making = None
                raise error
        return {
            "activities": self._offered(),
            "chosen": self._chosen,
            "is_busy": self._was_busy,
            "made": made,
            "remarks": remarks,
            "receipts": sorted(self._receipts.values(), key=lambda one: one.is_whole),
            "class_title": self._room.current.title,
        }

    def on_choose(self, key: str) -> None:
        if not self._is_busy:
            self._chosen, self._making = self._chosen ^ {key} & self._offered().keys(), None

    def on_choose_all(self, _value: str) -> None:
        if not self._is_busy:
            self._chosen, self._making = set() if self._chosen else {*self._offered()}, None

    def on_publish(self, kind: str) -> None:
        offered = self._offered()
        if not (keys := [key for key in offered if key in self._chosen]):
            raise IkydError(_("Tick at least one activity."))
        stem = _("homework") if keys[1:] else file_stem(keys[0].rpartition("/")[2])

        def make() -> tuple[Download, list[str]]:
            files, remarks = self._publish(keys, kind == "site")
            if kind != "site":
                return Download(f"{stem}.html", *files.values()), remarks
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for name, content in files.items():
                    archive.writestr(name, content)
            return Download(f"{stem}-site.zip", packed.getvalue()), remarks

        if not self._is_busy:
            pool = ThreadPoolExecutor(1)
            self._making = pool.submit(make)
            pool.shutdown(wait=False)

    def on_save_page(self, _value: str) -> Download | None:
        is_made = self._making and self._making.done() and not self._making.exception()
        return self._making.result()[0] if self._making and is_made else None

    def _refuse(self, name: str, error: IkydError) -> None:
        self._receipts[name] = Receipt(name, _("Refused: {why}").format(why=error), is_whole=False)

    def wants_file(self, name: str, size: int, count: int) -> bool:
        try:
            check_size(size, MAX_MEGABYTES if is_a_zip(name) else MOST_MEGABYTES)
        except IkydError as error:
            self._refuse(PurePosixPath(name).name, error)
            return False
        return True

    def receive(self, name: str, data: bytes) -> None:
        """A zip is what most schools' systems give for a whole class."""
        name, collector = PurePosixPath(name).name, Collector(self._room.works, self._room.library, GAMES)
        try:
            files = files_in(data) if is_a_zip(name) else {name: lambda: data}
            if not 0 < len(files) <= _MOST_IN_A_ZIP:
                raise IkydError(_("it must hold from 1 to {most:,} files.").format(most=_MOST_IN_A_ZIP))
        except IkydError as error:
            return self._refuse(name, error)
        for one, read in files.items():
            try:
                self._receipts[one] = collector.take(one, read())
            except IkydError as error:
                self._refuse(one, error)
        self._room.refresh()
        return None
