"""A published page is the home page with no teacher behind it. A student hands their work in from it."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader

from ikyd.classroom.homework.collecting import Collector
from ikyd.classroom.homework.handed_in import HandedIn, all_work
from ikyd.classroom.homework.handed_text import as_text
from ikyd.classroom.homework.incoming import in_upload, megabytes_for
from ikyd.classroom.homework.page_work import PageWork, key_of, keys_in
from ikyd.classroom.kinds.copies import Copies
from ikyd.classroom.people.roster import MOST_LABEL
from ikyd.classroom.session import PROJECTED
from ikyd.classroom.store.database import Store, StoreError
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, ngettext, quoted
from ikyd.drawing.templating import environment
from ikyd.screens.activity import Context
from ikyd.screens.home import HomeScreen
from ikyd.screens.presenter import Message, Presenter
from ikyd.screens.registry import ACTIVITIES, KINDS
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Page, Screen
from ikyd.teaching.library import Library

_ROOT = Path("/ikyd")
# Each dialog, and what takes the keyboard when it opens.
_FOCUS = {"handing in": "own-name", "text": "copy", "reopening": "not-now"}
_NOT_WORK = _("That is not work that was handed in, or a part of it is missing.")


class PublishedScreen(Screen):
    """This screen frames the home page with the ways to hand work in, to reopen it and to clear it.

    `stores` begins with the page's own store, and `keys` names the page's activities. `link` is an activity
    that the address asks for. `first` is the page's only activity, if it has only one.
    """

    template = "published_frame"
    wraps_child = True
    child_actions = (
        "hand-in",
        "own-name",
        "save-work",
        "as-text",
        "reopen",
        "not-now",
        "next-person",
        "licenses",
    )

    def __init__(
        self, stores: Sequence[Store], library: Library, keys: list[str], link: str = "", first: str = ""
    ) -> None:
        super().__init__()
        # The big screen reveals answers, so it is nobody's work.
        self._is_projected = link.startswith(PROJECTED)
        self._work = PageWork([Store()] if self._is_projected else stores, library, keys, KINDS)
        self._library = library
        self._keys = keys
        self._first = first
        # Whether the browser is keeping the work, and whether it was at the last refresh.
        self.is_kept = self._was_kept = True
        self._dialog = ""
        self._text = ""
        # The browser clears the other pages' stores whenever this goes up.
        self.times_cleared = 0
        self._seat(link.removeprefix(PROJECTED))

    def _seat(self, link: str) -> None:
        """Shows a new home page for the page's student, and opens the linked activity or the only one."""
        session = self._session = self._work.session()
        student = session.student
        session.roster.replan(hidden=tuple(key for key in ACTIVITIES if key not in self._keys))
        session.plan = session.roster.plan_of(student.class_id)
        display = DisplayOptions(
            may_project=self._is_projected, hands_in_as="" if self._is_projected else str(student.token)
        )
        has_gone_home = not student.activity and session.has_work
        home = HomeScreen(Context(session, self._library, display))
        self._name = student.label
        key = link
        if not key and not has_gone_home:
            key = self._first
        if key and key != student.activity:
            home.on_open(key, whole_class=self._is_projected)
        self.show(home)

    @property
    def store(self) -> Store:
        """Returns the store in which this page goes on."""
        return self._session.works.store

    @property
    def innermost(self) -> Screen:
        """Returns this screen while a dialog is open, so that the dialog gets the files and the notices."""
        return self if self._dialog else super().innermost

    def names(self) -> dict[str, object]:
        return {
            "is_kept": self.is_kept or self._is_projected,
            "is_at_home": isinstance(super().innermost, HomeScreen),
            "is_projected": self._is_projected,
            "dialog": self._dialog,
            "name": self._name,
            "most_name": MOST_LABEL,
            "text": self._text,
        }

    def refresh(self) -> bool:
        has_changed = self.is_kept != self._was_kept
        self._was_kept = self.is_kept
        return super().refresh() or has_changed

    def act(self, do: str, value: str) -> Download | None:
        """Takes over every Hand in button, since a lesson's own would save only that lesson."""
        if do != "hand-in":
            return super().act(do, value)
        self.on_hand_in(value)
        return None

    def page(self) -> Page:
        page = super().page()
        if self._dialog and not self.confirm:
            return page._replace(focus=_FOCUS[self._dialog], announcement=self.notice)
        return page

    def _open(self, dialog: str) -> None:
        """Opens a dialog, or with "" closes the one that is open. The big screen has no dialogs."""
        self._dialog = "" if self._is_projected else dialog
        self.notice = ""
        self.new_turn()

    def on_hand_in(self, _value: str) -> None:
        self._open("handing in")

    def on_reopen(self, _value: str) -> None:
        self._open("reopening")

    def on_not_now(self, _value: str) -> None:
        self._open("")

    def on_own_name(self, value: str) -> None:
        self._name = value[:MOST_LABEL]

    def _handed_in(self) -> tuple[bytes, str]:
        """Returns the file, and a sentence about anything that is not in it."""
        self._rename()
        content, left_out = all_work(self._session.works, self._session.student, KINDS)
        text = ngettext(
            "{n} game or lesson could not go in. Tell your teacher.",
            "{n} games or lessons could not go in. Tell your teacher.",
            left_out,
        )
        return content, text.format(n=left_out) if left_out else ""

    def _under_a_new_name(self) -> Confirm | None:
        """Returns a question if this work was handed in before, under another name."""
        old_name = self._session.student.label
        new_name = self._name.strip()
        if not (old_name and new_name) or old_name.casefold() == new_name.casefold():
            return None
        title = _("This work has the name {name} on it. Is that you?").format(name=quoted(old_name))
        text = _("If not, go back. Then press Home and Next person, and do it yourself.")
        return Confirm(title, text, _("Yes, that is me"), self._rename_and_ask_again)

    def _rename(self) -> None:
        """Stores the name that was typed.

        An empty name leaves the old one, which may be needed to ask the next person whether the work is
        theirs.
        """
        session = self._session
        name = self._name.strip() or session.student.label
        session.roster.label(session.student.id, name)
        session.student = session.student._replace(label=name)

    def _rename_and_ask_again(self) -> None:
        self._rename()
        self.notice = _("Your name is changed. Now you can hand in.")

    def on_save_work(self, _value: str) -> Download | Confirm:
        if question := self._under_a_new_name():
            return question
        content, remark = self._handed_in()
        letters = "".join(character if character.isalnum() else " " for character in self._name)
        words = letters.split() or self._session.student.nickname.split()
        name = f"{' '.join(words)} {time.strftime('%Y-%m-%d')}.json"
        # No browser tells a page whether a file was saved, and one in a frame may drop it with no word.
        text = _(
            "Look for {name} in your downloads, and send it to your teacher. Not there? Use text instead."
        )
        self.notice = f"{text.format(name=quoted(name))} {remark}".strip()
        return Download(name, content)

    def on_as_text(self, _value: str) -> Confirm | None:
        if question := self._under_a_new_name():
            return question
        content, remark = self._handed_in()
        self._open("text")
        self._text = as_text(content)
        self.notice = remark
        return None

    def wants_file(self, name: str, size: int, count: int) -> bool:
        if size > megabytes_for(name) * 10**6:
            self.notice = _NOT_WORK
            return False
        return self._dialog == "reopening"

    def receive(self, name: str, data: bytes) -> None:
        """Takes back work that was handed in, but asks first if it would join someone else's."""
        first, *others = in_upload(name, data)
        file = first.file
        if others:
            self.notice = _("That holds more than one piece of work. Give just your own.")
        elif isinstance(file, IkydError):
            self.notice = _NOT_WORK
        elif file.student != self._session.student.token and self._session.has_moved:
            text = _("Say yes only if you did it yourself. If not, go back, and press Next person first.")
            title = _("There is other work here already. Is it yours too?")
            self.ask(Confirm(title, text, _("Yes, it is mine"), partial(self._take_back, file)))
        else:
            self._take_back(file)

    def _take_back(self, file: HandedIn) -> None:
        """Stores the file's work on this page's activities, and carries on as the file's student."""
        session = self._session
        for_this_page = [work for work in file.works if key_of(work.activity) in self._keys]
        copies = Copies(self._library, works=session.works)
        added = Collector(session.works, copies, KINDS).add(for_this_page, lambda: session.student)
        if added.student is None:
            self.notice = _("That work is for other lessons than the ones on this page.")
            return
        # The teacher must get the next file from the same student as the last.
        session.roster.become(session.student, file.student, file.nickname, file.name)
        self._open("")
        self._seat("")
        is_all = len(for_this_page) == len(file.works) and not (
            added.lacking or added.damaged or added.unknown
        )
        self.innermost.notice = (
            _("Your work is back.") if is_all else _("Your work is back, except what is not for this page.")
        )

    def on_next_person(self, _value: str) -> Confirm:
        def clear() -> None:
            self._session.roster.delete_class(self._session.student.class_id)
            self.times_cleared += 1
            self._seat("")

        text = _("All your work will be gone from this browser, other homework too. Hand it all in first!")
        return Confirm(_("Clear it for the next person?"), text, _("Yes, clear it"), clear)

    def on_licenses(self, _value: str) -> Download:
        return Download("LICENSES.txt", (_ROOT / "LICENSES.txt").read_bytes())


def serve(folders: str, about: str, link: str, is_kept: bool) -> Callable[[str, Any, bool], str]:
    """Builds the page's screen for web/published/published.js, and returns a function that answers it.

    That function answers a request with its replies, and an empty request with the current frame. Each answer
    also tells keeping.js which folder is in use, and which activities each folder has work on.
    """
    environment.loader = ModuleLoader(_ROOT / "templates")
    page_details = json.loads(about)
    own_folder, *other_folders = json.loads(folders)
    stores = {own_folder: Store(Path(own_folder, "work.sqlite"))}
    for folder in other_folders:
        with suppress(StoreError):  # Another page's trouble must not stop this one.
            stores[folder] = Store(Path(folder, "work.sqlite"), create=False)
    screen = PublishedScreen(
        [*stores.values()], Library(_ROOT / "own"), page_details["keys"], link, page_details["first"]
    )
    screen.is_kept = is_kept
    presenter = Presenter(screen)
    folder_in_use = next((folder for folder, store in stores.items() if store is screen.store), own_folder)
    keys_by_folder = {folder: keys_in(store) for folder, store in stores.items()}
    for folder in stores.keys() - {folder_in_use}:
        stores[folder].close()

    def answer(request: str, upload: Any, is_kept: bool) -> str:
        screen.is_kept = is_kept
        times_cleared = screen.times_cleared
        if request:
            replies = presenter.handle(json.loads(request), [upload.to_bytes()])
        else:
            replies = [Message({"frame": presenter.frame})]
        return json.dumps(
            {
                "replies": [(content, b"".join(buffers).decode()) for content, buffers in replies],
                "folder": folder_in_use,
                "holds": keys_by_folder | {folder_in_use: keys_in(stores[folder_in_use])},
                "isForNextPerson": screen.times_cleared > times_cleared,
            }
        )

    return answer
