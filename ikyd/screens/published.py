"""A published page: the home page with no teacher behind it, from which a student hands their work in."""

import json
import time
from collections.abc import Callable
from pathlib import Path

from jinja2 import ModuleLoader

from ikyd.classroom.handed_in import all_work
from ikyd.classroom.roster import MOST_LABEL, Roster
from ikyd.classroom.session import Session
from ikyd.classroom.store import Store
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.drawing.templating import environment
from ikyd.files.library import Library
from ikyd.screens.activity import Context
from ikyd.screens.home import HomeScreen
from ikyd.screens.presenter import Message, Presenter
from ikyd.screens.registry import ACTIVITIES
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Page, Screen
from ikyd.screens.stored_lesson import PROJECTED

_ROOT = Path("/ikyd")


class PublishedScreen(Screen):
    """`link` is an activity to open. `first` is opened for a student who has not begun."""

    template, wraps_child = "published_frame", True
    child_actions = ("hand-in", "own-name", "save-work", "not-now", "next-person", "licenses")

    def __init__(
        self, store: Store, library: Library, keys: list[str], link: str = "", first: str = ""
    ) -> None:
        super().__init__()
        # The big screen reveals answers, so it is nobody's work.
        self._is_projected = link.startswith(PROJECTED)
        self._store, self._library, self._keys, self._first = (
            Store() if self._is_projected else store,
            library,
            keys,
            first,
        )
        self.is_kept, self._is_handing_in, self._was_kept = True, False, True
        self._seat(link.removeprefix(PROJECTED))

    def _seat(self, link: str) -> None:
        roster = Roster(self._store)
        known = roster.students(roster.current.id)
        roster.replan(hidden=tuple(key for key in ACTIVITIES if key not in self._keys))
        self._session = Session(self._store, known[0] if known else roster.join())
        display = DisplayOptions(
            may_project=self._is_projected,
            hands_in_as="" if self._is_projected else str(self._session.student.token),
        )
        self._name, home = (
            self._session.student.label,
            HomeScreen(Context(self._session, self._library, display)),
        )
        if (key := link or ("" if known else self._first)) and key != self._session.student.activity:
            home.on_open(key, whole_class=self._is_projected)
        self.show(home)

    def names(self) -> dict[str, object]:
        return {
            "is_kept": self.is_kept or self._is_projected,
            "is_at_home": isinstance(self.innermost, HomeScreen),
            "is_projected": self._is_projected,
            "is_handing_in": self._is_handing_in,
            "name": self._name,
            "most_name": MOST_LABEL,
        }

    def refresh(self) -> bool:
        has_changed, self._was_kept = self.is_kept != self._was_kept, self.is_kept
        return super().refresh() or has_changed

    def act(self, do: str, value: str) -> Download | None:
        """A lesson's own Hand in saves only that lesson."""
        if do != "hand-in":
            return super().act(do, value)
        self.on_hand_in(value)
        return None

    def page(self) -> Page:
        shown = super().page()
        return shown._replace(focus="own-name", announcement=self.notice) if self._is_handing_in else shown

    def on_hand_in(self, _value: str) -> None:
        self._is_handing_in, self.notice = not self._is_projected, ""
        self.new_turn()

    def on_not_now(self, _value: str) -> None:
        self._is_handing_in = False
        self.new_turn()

    def on_own_name(self, value: str) -> None:
        self._name = value[:MOST_LABEL]

    def on_save_work(self, _value: str) -> Download | None:
        student = self._session.student
        self._session.roster.label(student.id, self._name)
        try:
            content = all_work(self._session.works, student._replace(label=self._name.strip()))
        except IkydError as error:
            self.notice = str(error)
            return None
        words = (
            "".join(sign if sign.isalnum() else " " for sign in self._name).split()
            or student.nickname.split()
        )
        name = f"{' '.join(words)} {time.strftime('%Y-%m-%d')}.json"
        self.notice = _("{name} is in your downloads. Send it to your teacher.").format(name=quoted(name))
        return Download(name, content)

    def on_next_person(self, _value: str) -> Confirm:
        def clear() -> None:
            self._session.roster.delete_class(self._session.student.class_id)
            self._seat("")

        text = _("Your work will be gone from this computer. Hand it in first!")
        return Confirm(_("Clear it for the next person?"), text, _("Yes, clear it"), clear)

    def on_licenses(self, _value: str) -> Download:
        return Download("LICENSES.txt", (_ROOT / "LICENSES.txt").read_bytes())


def serve(folder: str, about: str, link: str, is_kept: bool) -> Callable[[str, bool], str]:
    """web/published.js calls this. The result answers a request, or an empty one with the frame."""
    environment.loader, given = ModuleLoader(_ROOT / "templates"), json.loads(about)
    store, library = Store(Path(folder, "work.sqlite")), Library(_ROOT / "own")
    screen = PublishedScreen(store, library, given["keys"], link, given["first"])
    screen.is_kept = is_kept
    presenter = Presenter(screen)

    def answer(request: str, is_kept: bool) -> str:
        screen.is_kept = is_kept
        replies = presenter.handle(json.loads(request)) if request else [Message({"frame": presenter.frame})]
        return json.dumps([(content, b"".join(buffers).decode()) for content, buffers in replies])

    return answer
