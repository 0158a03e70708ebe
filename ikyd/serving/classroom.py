"""`ikyd serve`: the students' app and the teacher's console, from their start until Ctrl-C."""

import asyncio
import logging
import os
import secrets
import signal
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from tornado.ioloop import IOLoop, PeriodicCallback

from ikyd.classroom.roster import Roster
from ikyd.classroom.store import Store, StoreError
from ikyd.common.errors import IkydError, within
from ikyd.common.settings import Settings
from ikyd.common.translation import _
from ikyd.files.library import Library
from ikyd.files.paths import BUILT_IN
from ikyd.serving import messages, network
from ikyd.serving.app import App, Site
from ikyd.serving.gates import ClassGate, Gate, KeyGate
from ikyd.serving.notebooks import offered
from ikyd.serving.pages import plain_page
from ikyd.serving.seats import USUAL_SEATS, Seats

_OWN_NOTEBOOKS = Path(__file__).with_name("apps")
_CONSOLE = {"/": "console.ipynb", "/projector": "projector.ipynb", "/teach": "teach.ipynb"}
_CONSOLE_PAGES = 8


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
    sockets = network.listening(network.EVERY_ADDRESS if lan else network.LOOPBACK, port)
    os.environ |= settings.for_kernels()
    if settings.store:
        roster, console = _open_store(settings.store)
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
        # Only our own notebooks are run ahead of time, and only when a class is expected.
        is_warmed=not paths and (lan or seats is not None),
        is_on_the_network=lan,
        listing=plain_page("notebooks", links=[(titles[path], at) for path, at in addresses.items()]),
    )
    apps = [App.opened(site)]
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
        chores = [_Presence(roster, apps[0].seats, site).update]

    def announce() -> None:
        print(*said, _("Press Ctrl-C to close it."), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[to_open], daemon=True).start()

    _run(apps, chores, announce)


def _for_a_kiosk(activity: str, settings: Settings) -> Settings:
    from ikyd.screens.kiosk import exhibit

    with within("--kiosk"):  # So that a mistake is named now, and not to the first visitor.
        exhibit(activity, Library(settings.data))
    return replace(settings, kiosk=str(Path(activity).absolute()) if Path(activity).is_file() else activity)


def _open_store(path: Path) -> tuple[Roster, Site]:
    """The console keeps its address if it can, so that an open one comes back after a restart."""
    try:
        store = Store(path, check=True)
        roster = Roster(store)
        roster.reopen(roster.current.id)
        try:
            sockets = network.listening(network.LOOPBACK, int(store.setting("console port") or 0))
        except IkydError:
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

    def __init__(self, roster: Roster, seats: Seats, site: Site) -> None:
        self._roster, self._seats, self._site = roster, seats, site
        self._version: object = None
        self._calls = 0

    def update(self) -> None:
        roster, seats = self._roster, self._seats
        with suppress(StoreError):  # Every screen that needs the store says what is wrong with it.
            if self._version != (version := roster.store.version):
                self._version = version
                holders = {one.token: one.id for one in roster.students(roster.current.id)}
                seats.dismiss(lambda student: holders.get(student.token) != student.id)
            here = {seat.student.id for seat in seats.taken if seat.student and seats.is_connected(seat)}
            roster.note_who_is_here(here)
            # A laptop may join the school's network after ikyd has started.
            if self._calls % 20 == 0:
                roster.store.remember("addresses", " ".join(_addresses(self._site)))
            self._calls += 1


def _run(apps: Sequence[App], chores: Sequence[Callable[[], None]], announce: Callable[[], None]) -> None:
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
        *(PeriodicCallback(app.seats.tend, 100) for app in apps),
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
