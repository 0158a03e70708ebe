"""These functions build a page's screen for web/published/published.js, and answer its requests."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from jinja2 import ModuleLoader

from ikyd.classroom.homework.pages.work import STORE_NAME, copies_of_stores, keys_in
from ikyd.classroom.scorm.tracking import Launch
from ikyd.classroom.store.database import Store
from ikyd.drawing.templating import environment
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.screen import KioskScreen
from ikyd.screens.presenter import Message, Presenter
from ikyd.screens.published.course import CourseScreen
from ikyd.screens.published.frame import ROOT
from ikyd.screens.published.screen import PublishedScreen
from ikyd.teaching.library import Library

# This is the path in a page of a kiosk's data.
KIOSK_DATA = "own/kiosk.json"
# It takes a request, the file that is being uploaded, and a `_Keeping`. It returns the replies, with whatever
# the browser needs to keep the work. An empty request gets the current frame. All but the file are JSON.
Answerer = Callable[[str, Any, str], str]


class _Keeping(msgspec.Struct, rename="camel"):
    """The browser says this with each request."""

    is_kept: bool
    is_new_sitting: bool = False
    waiting_elsewhere: list[str] = []


def _replies(presenter: Presenter, request: str, upload: Any) -> list[tuple[dict[str, Any], str]]:
    if request:
        replies = presenter.handle(json.loads(request), [upload.to_bytes()])
    else:
        replies = [Message({"frame": presenter.frame})]
    return [(content, b"".join(buffers).decode()) for content, buffers in replies]


def serve(about: str, folders: str, link: str, keeping: str) -> Answerer:
    """Serves a page whose work the browser keeps. Its own folder comes first."""
    environment.loader = ModuleLoader(ROOT / "templates")
    details = json.loads(about)
    at_first = msgspec.json.decode(keeping, type=_Keeping)
    own_folder, *other_folders = map(Path, json.loads(folders))
    own = Store(own_folder / STORE_NAME)
    with TemporaryDirectory() as scratch:
        others = copies_of_stores(other_folders, Path(scratch))
        screen = PublishedScreen(
            [own, *others],
            Library(ROOT / "own"),
            details["keys"],
            link,
            details["first"],
            is_new_sitting=at_first.is_new_sitting,
        )
        for store in others:
            store.close()
    screen.is_kept = at_first.is_kept
    screen.lacks_its_course = details["outlines"] is not None
    presenter = Presenter(screen)

    def answer(request: str, upload: Any, keeping: str) -> str:
        now = msgspec.json.decode(keeping, type=_Keeping)
        screen.is_kept, screen.waiting_elsewhere = now.is_kept, now.waiting_elsewhere
        if request and now.is_new_sitting and not screen.is_asking:
            screen.begin_sitting()
        times_changed, times_cleared = screen.times_changed, screen.times_cleared
        return json.dumps(
            {
                "replies": _replies(presenter, request, upload),
                "holds": keys_in(own),
                "waiting": screen.people.not_handed_in(),
                "isAsking": screen.is_asking,
                "isAnotherPerson": screen.times_changed > times_changed,
                "isCleared": screen.times_cleared > times_cleared,
            }
        )

    return answer


def serve_course(about: str, launch: str) -> Answerer:
    """Serves a page whose work a course's system keeps."""
    environment.loader = ModuleLoader(ROOT / "templates")
    details = json.loads(about)
    screen = CourseScreen(
        Library(ROOT / "own"),
        details["keys"],
        details["first"],
        details["outlines"],
        msgspec.json.decode(launch, type=Launch),
    )
    presenter = Presenter(screen)

    def answer(request: str, upload: Any, keeping: str) -> str:
        screen.is_kept = msgspec.json.decode(keeping, type=_Keeping).is_kept
        replies = _replies(presenter, request, upload)
        return json.dumps({"replies": replies, "report": screen.tracker.report()})

    return answer


def serve_kiosk() -> Answerer:
    """Serves a page that keeps no work at all."""
    environment.loader = ModuleLoader(ROOT / "templates")
    kiosk = msgspec.json.decode((ROOT / KIOSK_DATA).read_bytes(), type=Kiosk)
    presenter = Presenter(KioskScreen(kiosk, licenses=(ROOT / "LICENSES.txt").read_text("utf-8")))
    return lambda request, upload, _keeping: json.dumps({"replies": _replies(presenter, request, upload)})
