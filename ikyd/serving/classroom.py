"""`ikyd serve` runs the students' app and the teacher's console, from their start until Ctrl-C."""

import asyncio
import logging
import os
import secrets
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from tornado.ioloop import IOLoop, PeriodicCallback

from ikyd.classroom.people import sittings, trial_classes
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
from ikyd.serving.notebooks import Offered, offered
from ikyd.serving.seats import USUAL_SEATS, Seats

if TYPE_CHECKING:
    from ikyd.screens.kiosk.kiosk import Kiosk

_OWN_NOTEBOOKS = Path(__file__).with_name("apps")
_CONSOLE = {"/": "console.ipynb", "/projector": "projector.ipynb", "/teach": "teach.ipynb"}
_CONSOLE_PAGES = 8
_OPEN_FILES = 10_000
_HOUR_MS = 3_600_000


def serve(
    paths: Sequence[Path],
    settings: Settings,
    *,
    port: int,
    open_browser: bool,
    seats: int | None,
    kiosk: "Kiosk | None",
) -> None:
    """Serves the notebooks, or with none the home page or a kiosk, until Ctrl-C."""
    lan = settings.is_class
    # The teacher's own IPython start-up files and history are none of a student's business.
    profile = tempfile.TemporaryDirectory(prefix="ikyd-", ignore_cleanup_errors=True)
    if kiosk is None:
        our_notebook = BUILT_IN / "notebooks" / "home.ipynb"
    else:
        from ikyd.serving.kiosks import write_kiosk  # A class is spared its imports.

        our_notebook, kiosk_data = write_kiosk(kiosk, Path(profile.name))
        settings = replace(settings, kiosk=str(kiosk_data))
    notebooks = offered(paths or [our_notebook])
    lock = _lock_folder_of(settings.store) if settings.store else None
    _raise_the_limit_on_open_files()
    sockets = network.listening(network.EVERY_ADDRESS if lan else network.LOOPBACK, port)
    os.environ |= settings.for_kernels() | {"IPYTHONDIR": profile.name}

    # On a network, the query in the address is what lets a browser through the gate.
    gate: Gate
    if settings.store:
        roster, console = _open_store(settings.store, is_class=lan)
        gate = ClassGate(roster, is_strict=lan)
        query = f"?code={roster.current.code}" if lan else ""
    elif lan:
        key = secrets.token_urlsafe(9)
        gate = KeyGate("ikyd-kiosk", key)
        query = f"?token={key}"
    else:
        gate = Gate()
        query = ""

    site = _students_site(notebooks, sockets, gate, seats, lan=lan)
    student_seats: LightSeats | Seats
    apps: list[App | LightSeats]
    if lan and kiosk is None and not paths:
        student_seats = LightSeats(settings, roster, gate, seats or light_seats.USUAL_SEATS)
        student_seats.listen(sockets)
        apps = [student_seats]
    else:
        app = App.opened(site)
        student_seats = app.seats
        apps = [app]

    lines = _where_to_join(site, query, is_kiosk=kiosk is not None)
    to_open = f"http://{network.LOOPBACK}:{site.port}/{query}"
    chores = []
    if kiosk is None:
        apps.append(App.opened(console))
        address = f"{_addresses(console)[0]}?token={roster.store.setting('console key')}"
        text = _("The teacher's console, on this computer only, is at {address}")
        lines.append(text.format(address=address))
        if lan:
            to_open = address
        roster.store.remember("addresses", " ".join(_addresses(site)))
        chores.append(PeriodicCallback(_Presence(roster, student_seats, site).update, 250))
    else:
        # A kiosk may run for months, and a system clears away temporary files that seem unused.
        chores.append(PeriodicCallback(lambda: _touch(our_notebook, kiosk_data), _HOUR_MS))

    def announce() -> None:
        print(*lines, _("Press Ctrl-C to close it."), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[to_open], daemon=True).start()

    with profile, closing(lock) if lock else nullcontext():
        _run(apps, chores, announce)


def _students_site(
    notebooks: Offered, sockets: list[socket.socket], gate: Gate, seats: int | None, *, lan: bool
) -> Site:
    """Returns the site for the students. Its front page is the only notebook, or else a list of them."""
    paths_by_address = {}
    links = []
    for path, title in notebooks.titles.items():
        address = "/" if len(notebooks.titles) == 1 else f"/voila/render/{quote(path)}"
        paths_by_address[address] = path
        links.append((title, address))
    return Site(
        notebooks.root,
        paths_by_address,
        sockets,
        gate,
        seats or USUAL_SEATS,
        is_warmed=seats is not None,
        is_on_the_network=lan,
        links=links,
    )


def _where_to_join(site: Site, query: str, *, is_kiosk: bool) -> list[str]:
    """Returns the lines that tell the teacher each address of the classroom."""
    first, *others = (address + query for address in _addresses(site))
    opening = _("The kiosk is open at {address}") if is_kiosk else _("The classroom is open at {address}")
    lines = [opening.format(address=first)]
    lines += [_("If that can't be reached, try {address}").format(address=other) for other in others]
    return lines


def _lock_folder_of(path: Path) -> FolderLock:
    """Locks a store's folder, or raises an IkydError that says where the other server is.

    Two servers would each take the other's students for absent.
    """
    with within(str(path.parent)):
        if lock := lock_folder(path.parent):
            return lock
        with closing(Store(path)) as store:
            addresses = (store.setting("addresses") or "").split()
    address = addresses[0] if addresses else ""
    cause = _(
        "ikyd is already running with the folder {folder}, at {address} Use that one, or close it first."
    )
    raise IkydError(cause.format(folder=path.parent, address=address))


def _raise_the_limit_on_open_files() -> None:
    """Asks for more open files, since a Mac allows only 256, and a seat with a kernel takes 15."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _touch(*paths: Path) -> None:
    for path in paths:
        os.utime(path)


def _open_store(path: Path, *, is_class: bool) -> tuple[Roster, Site]:
    """Opens the store and its classes, and returns the roster and the console's site.

    The console keeps its address if it can, so that an open one comes back after a restart.
    """
    try:
        store = Store(path, check=True)
        roster = Roster(store)
        trial_classes.open_classes(roster, is_class=is_class)
        try:
            sockets = network.listening(network.LOOPBACK, int(store.setting("console port") or 0))
        except (ValueError, OverflowError):
            sockets = network.listening(network.LOOPBACK, 0)
        key = store.setting("console key") or secrets.token_urlsafe(18)
        gate = KeyGate("ikyd-console", key)
        console = Site(
            _OWN_NOTEBOOKS, _CONSOLE, sockets, gate, _CONSOLE_PAGES, most_bytes=messages.MOST_FROM_A_TEACHER
        )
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
    """This keeps the store and the seats in step: who is here, who was sent away, and our addresses."""

    def __init__(self, roster: Roster, seats: Seats | LightSeats, site: Site) -> None:
        self._roster, self._seats, self._site = roster, seats, site
        self._version: object = None
        self._calls = 0

    async def update(self) -> None:
        roster = self._roster
        with suppress(StoreError):  # Every screen that needs the store says what is wrong with it.
            version = roster.store.version
            if version != self._version:
                self._version = version
                self._dismiss_the_unseated()
            # Writing may have to wait for the store, which the event loop must not.
            await asyncio.to_thread(pressing()(roster.note_who_is_here), self._seats.here)
            # A laptop may join the school's network after ikyd has started.
            if self._calls % 20 == 0:
                await asyncio.to_thread(roster.store.remember, "addresses", " ".join(_addresses(self._site)))
            self._calls += 1

    def _dismiss_the_unseated(self) -> None:
        """Ends each seat whose token is no longer its student's in an open class, or has no sitting."""
        roster = self._roster
        ids_by_token: dict[str | None, int] = {}
        # Each row that is read hands Python to any thread that is computing, and takes a
        # millisecond to get it back. Meanwhile no seat would be heard.
        with pressing():
            seated = sittings.tokens_seated(roster.store)
            for class_ in roster.open_classes:
                for student in roster.students(class_.id):
                    if student.token in seated:
                        ids_by_token[student.token] = student.id
        self._seats.dismiss(lambda student: ids_by_token.get(student.token) != student.id)


def _run(
    apps: Sequence[App | LightSeats],
    chores: Sequence[PeriodicCallback],
    announce: Callable[[], None],
) -> None:
    """Runs the event loop, with the apps' and the chores' timers, until a signal. Then it closes the apps."""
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
    timers = [PeriodicCallback(app.tend, 100) for app in apps]
    timers += chores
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
