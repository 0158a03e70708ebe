"""`ikyd serve`: the students' app and the teacher's console, from their start until Ctrl-C."""

import asyncio
import logging
import os
import secrets
import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from tornado.ioloop import IOLoop, PeriodicCallback

from ikyd.classroom.people import trial_classes
from ikyd.classroom.people.roster import Roster
from ikyd.classroom.store.database import Store, StoreError
from ikyd.classroom.store.folder_lock import FolderLock, lock_folder
from ikyd.common.errors import IkydError, within
from ikyd.common.giving_way import pressing
from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.files.paths import BUILT_IN
from ikyd.serving import light_seats, messages, network
from ikyd.serving.app import App, Site
from ikyd.serving.gates import ClassGate, Gate, KeyGate
from ikyd.serving.light_seats import LightSeats
from ikyd.serving.notebooks import offered
from ikyd.serving.pages import plain_page
from ikyd.serving.seats import USUAL_SEATS, Seats
from ikyd.teaching.library import Library

_OWN_NOTEBOOKS = Path(__file__).with_name("apps")
_CONSOLE = {"/": "console.ipynb", "/projector": "projector.ipynb", "/teach": "teach.ipynb"}
_CONSOLE_PAGES, _OPEN_FILES = 8, 10_000


def serve(
    paths: Sequence[Path],
    settings: Settings,
    *,
    port: int,
    open_browser: bool,
    seats: int | None,
    kiosk: str | None,
) -> None:
    """Serves the notebooks, or with none the home page or a kiosk, until Ctrl-C."""
    lan, ours = settings.is_class, BUILT_IN / "notebooks" / "home.ipynb"
    if kiosk is not None:
        settings, ours = _for_a_kiosk(kiosk, settings), _OWN_NOTEBOOKS / "kiosk.ipynb"
    root, titles = offered(paths or [ours])
    lock = settings.store and _claim(settings.store)
    _raise_the_limit_on_open_files()
    sockets = network.listening(network.EVERY_ADDRESS if lan else network.LOOPBACK, port)
    # The teacher's own IPython start-up files and history are none of a student's business.
    profile = tempfile.TemporaryDirectory(prefix="ikyd-", ignore_cleanup_errors=True)
    os.environ |= settings.for_kernels() | {"IPYTHONDIR": profile.name}
    if settings.store:
        roster, console = _open_store(settings.store, is_class=lan)
        gate: Gate = ClassGate(roster, is_strict=lan)
        query = f"?code={roster.current.code}"
    else:
        key = secrets.token_urlsafe(9)
        gate, query = KeyGate("ikyd-kiosk", key) if lan else Gate(), f"?token={key}"
    addresses = {path: "/" if len(titles) == 1 else f"/voila/render/{quote(path)}" for path in titles}
    site = Site(
        root,
        {address: path for path, address in addresses.items()},
        sockets,
        gate,
        seats or USUAL_SEATS,
        is_warmed=seats is not None,
        is_on_the_network=lan,
        listing=plain_page("notebooks", links=[(titles[path], at) for path, at in addresses.items()]),
    )
    students: LightSeats | Seats
    apps: list[App | LightSeats]
    if lan and kiosk is None and not paths:
        students = LightSeats(settings, roster, gate, seats or light_seats.USUAL_SEATS)
        students.listen(sockets)
        apps = [students]
    else:
        students = (app := App.opened(site)).seats
        apps = [app]
    first, *others = (address + (query if lan else "") for address in _addresses(site))
    said = [_("The classroom is open at {address}").format(address=first)]
    said += [_("If that can't be reached, try {address}").format(address=other) for other in others]
    to_open, chores = f"http://{network.LOOPBACK}:{site.port}/{query if lan else ''}", []
    if kiosk is None:
        apps.append(App.opened(console))
        address = f"{_addresses(console)[0]}?token={roster.store.setting('console key')}"
        text = _("The teacher's console, on this computer only, is at {address}")
        said.append(text.format(address=address))
        to_open = address if lan else to_open
        roster.store.remember("addresses", " ".join(_addresses(site)))
        chores = [_Presence(roster, students, site).update]

    def announce() -> None:
        print(*said, _("Press Ctrl-C to close it."), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[to_open], daemon=True).start()

    with profile, closing(lock) if lock else nullcontext():
        _run(apps, chores, announce)


def _claim(store: Path) -> FolderLock:
    """Two servers would each take the other's students for absent."""
    with within(str(store.parent)):
        if lock := lock_folder(store.parent):
            return lock
        with closing(Store(store)) as kept:
            address = next(iter((kept.setting("addresses") or "").split()), "")
    cause = _(
        "ikyd is already running with the folder {folder}, at {address} Use that one, or close it first."
    )
    raise IkydError(cause.format(folder=store.parent, address=address))


def _raise_the_limit_on_open_files() -> None:
    """A Mac allows 256 unless asked, and a seat with a kernel takes 15."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _for_a_kiosk(activity: str, settings: Settings) -> Settings:
    from ikyd.screens.kiosk import exhibit

    with within("--kiosk"):  # So that a mistake is named now, and not to the first visitor.
        exhibit(activity, Library(settings.data))
    return replace(settings, kiosk=str(Path(activity).absolute()) if Path(activity).is_file() else activity)


def _open_store(path: Path, *, is_class: bool) -> tuple[Roster, Site]:
    """The console keeps its address if it can, so that an open one comes back after a restart."""
    try:
        store = Store(path, check=True)
        roster = Roster(store)
        trial_classes.open_classes(roster, is_class=is_class)
        try:
            sockets = network.listening(network.LOOPBACK, int(store.setting("console port") or 0))
        except (ValueError, OverflowError):
            sockets = network.listening(network.LOOPBACK, 0)
        key = store.setting("console key") or secrets.token_urlsafe(18)
        gate, most = KeyGate("ikyd-console", key), messages.MOST_FROM_A_TEACHER
        console = Site(_OWN_NOTEBOOKS, _CONSOLE, sockets, gate, _CONSOLE_PAGES, most_bytes=most)
        store.remember("console port", console.port)
        store.remember("console key", key)
    except StoreError as error:
        advice = _(
            "To teach now, make room on the disk, move that file elsewhere, or add: --data ANOTHER_FOLDER"
        )
        raise IkydError(f"{path}: {error} {advice}") from None
    return roster, console


def _addresses(site: Site) -> list[str]:
    hosts = network.own_addresses() if site.is_on_the_network else [network.LOOPBACK]
    return [f"http://{host}:{site.port}/" for host in hosts]


class _Presence:
    """Keeps the store and the seats in step: who is here, who has been sent away, and our addresses."""

    def __init__(self, roster: Roster, seats: Seats | LightSeats, site: Site) -> None:
        self._roster, self._seats, self._site = roster, seats, site
        self._version: object = None
        self._calls = 0

    async def update(self) -> None:
        roster, seats = self._roster, self._seats
        with suppress(StoreError):  # Every screen that needs the store says what is wrong with it.
            if self._version != (version := roster.store.version):
                self._version = version
                classes = [one for one in (roster.current, roster.apart) if one]
                # Each row that is read hands Python to any thread that is computing, and takes a
                # millisecond to get it back. Meanwhile no seat would be heard.
                with pressing():
                    holders = {one.token: one.id for held in classes for one in roster.students(held.id)}
                seats.dismiss(lambda student: holders.get(student.token) != student.id)
            # Writing may have to wait for the store, which the event loop must not.
            await asyncio.to_thread(pressing()(roster.note_who_is_here), seats.here)
            # A laptop may join the school's network after ikyd has started.
            if self._calls % 20 == 0:
                await asyncio.to_thread(roster.store.remember, "addresses", " ".join(_addresses(self._site)))
            self._calls += 1


def _run(
    apps: Sequence[App | LightSeats],
    chores: Sequence[Callable[[], Awaitable[None]]],
    announce: Callable[[], None],
) -> None:
    loop = IOLoop.current()
    is_closing = False

    def on_signal(_number: int, _frame: object) -> None:
        nonlocal is_closing
        if not is_closing:
            is_closing = True
            loop.asyncio_loop.call_soon_threadsafe(loop.stop)  # type: ignore[attr-defined]

    async def close() -> None:
        await asyncio.gather(*(app.close() for app in apps))

    # SIGHUP is a closed terminal. With these handled, a second Ctrl-C can't cut the clean-up short.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    timers = [
        *(PeriodicCallback(app.tend, 100) for app in apps),
        *(PeriodicCallback(one, 250) for one in chores),
    ]
    for timer in timers:
        timer.start()
    loop.add_callback(announce)
    try:
        loop.start()
    finally:
        for timer in timers:
            timer.stop()
        # Pages that are still being drawn are about to fail, which is no news.
        logging.disable()
        loop.run_sync(close)
