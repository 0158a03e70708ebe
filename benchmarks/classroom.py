"""The figures in docs/classroom.md: python -m benchmarks.classroom

Thirty scripted clients arrive at once, at ikyd and at stock Voila serving the same notebook, all on loopback.
It needs Linux, for its measure of memory, and fails if a target is missed.
"""

import asyncio
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil

from ikyd.files.paths import BUILT_IN
from tests.clients import Client
from tests.servers import LAN_ON_LOOPBACK, Server, running, wait_for

CLASS, MOVES = 30, 20
EMPTY_WIDGET = """
import anywidget, traitlets
class Empty(anywidget.AnyWidget):
    _esm = "export default {}"
    frame = traitlets.Dict({"turn": ""}).tag(sync=True)
empty = Empty()
empty.on_msg(lambda _, request, __: setattr(empty, "frame", {"turn": "", "answered": request.get("id")}))
empty
"""


@contextmanager
def stock_voila(notebook: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "voila", notebook, *options], stdout=log, stderr=log
        )
        server = Server(process, Path(log.name), f"http://127.0.0.1:{port}/")
        try:
            wait_for(lambda: "is running at" in server.output, "stock Voila")
            yield server
        finally:
            server.stop()


def megabytes(server: Server) -> float:
    total, parent = 0, psutil.Process(server.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


async def arrive(url: str, count: int = CLASS) -> tuple[list[Client], float]:
    """The clients that got in, and how long the last of them took."""
    start, times = time.perf_counter(), []

    async def join() -> Client:
        client = await asyncio.wait_for(Client(url).join(), 90)
        times.append(time.perf_counter() - start)
        return client

    came = await asyncio.gather(*(join() for _client in range(count)), return_exceptions=True)
    return [one for one in came if isinstance(one, Client)], max(times)


async def p95(clients: list[Client], *, playing: bool) -> float:
    """Each presses about once a second. Players tap a card and play it, in the line game."""
    times = []

    async def presses(client: Client, chance: random.Random) -> None:
        for do, value in [("open", "game/line"), ("start", ""), ("close", "")] if playing else []:
            await client.press(do, value)
        for move in range(MOVES):
            await asyncio.sleep(chance.uniform(0.5, 1.5))
            cards = re.findall(r'data-do="card" data-value="([^"]+)"', client.state["frame"].get("html", ""))
            start = time.perf_counter()
            await (
                client.press("card", chance.choice(cards))
                if cards and move % 2 == 0
                else client.press("play")
            )
            times.append(time.perf_counter() - start)

    await asyncio.gather(*(presses(client, random.Random(seed)) for seed, client in enumerate(clients)))
    return statistics.quantiles(times, n=20)[-1]


async def paced(teacher: Client, clients: list[Client]) -> tuple[float, float]:
    """The p95 of an answer while the console watches, and the median time for a step to reach everyone."""
    times, spreads, chance = [], [], random.Random(0)

    async def answer(client: Client) -> None:
        await asyncio.sleep(chance.uniform(0, 3))
        start = time.perf_counter()
        await client.press("none")
        times.append(time.perf_counter() - start)

    await teacher.press("lesson", "a-no-is-a-clue")
    for step in (1, 2, 4, 5, 7):
        start = time.perf_counter()
        await teacher.press("hold", str(step))
        await asyncio.gather(*(client.until(f"Step {step + 1} of") for client in clients))
        spreads.append(time.perf_counter() - start)
        await asyncio.gather(*map(answer, clients))
    return statistics.quantiles(times, n=20)[-1], statistics.median(spreads)


async def a_class() -> bool:
    with stock_voila(BUILT_IN / "notebooks" / "home.ipynb") as server:
        came, theirs = await arrive(server.url)
        each = megabytes(server) / CLASS
        print(f"Stock Voila: {len(came)} got in, the last after {theirs:.1f} s, at {each:.0f} MB a seat")
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(EMPTY_WIDGET)]),
            path := Path(folder, "empty.ipynb"),
        )
        with running("serve", path) as server:
            empty = await p95((await arrive(server.url))[0], playing=False)
    start = time.perf_counter()
    with running("serve", "--lan", "--seats", CLASS, command=LAN_ON_LOOPBACK) as server:
        teacher = await Client(server.console).join()
        await Client(server.console.replace("/?", "/projector?")).join()
        wait_for(lambda: "seats are ready" in server.output, "the warm-up", 300)
        print(f"ikyd: warm after {time.perf_counter() - start:.0f} s")
        came, ours = await arrive(server.here)
        await teacher.pulse()
        move = await p95(came, playing=True)
        lesson, told = await paced(teacher, came)
        each = megabytes(server) / CLASS
    print(f"ikyd: {len(came)} got in, the last after {ours:.2f} s ({theirs / ours:.0f} times sooner)")
    print(f"ikyd: {each:.0f} MB a seat, after play")
    print(f"A press, at the 95th percentile: {move * 1e3:.0f} ms. An empty widget's: {empty * 1e3:.0f} ms")
    print(f"In a paced lesson: {lesson * 1e3:.0f} ms. A new step reaches the last client in {told:.2f} s")
    is_quick = max(move, lesson) <= max(1.5 * empty, 0.1)
    return len(came) == CLASS and theirs / ours >= 10 and each <= 75 and is_quick


async def comings_and_goings() -> bool:
    """Sixty at once, of whom thirty are turned away, and then 300 who join and leave."""
    with running("serve", "--seats", CLASS) as server:
        readings = []
        for count in (2 * CLASS, *[CLASS] * 10):
            came, _seconds = await arrive(server.url, count)
            assert len(came) == CLASS
            await asyncio.gather(*(client.leave() for client in came))
            readings.append(psutil.Process(server.process.pid).memory_full_info().uss / 1e6)
        wait_for(lambda: len(server.kernels()) == CLASS + 2, "only the warm kernels to be left", 120)
        kernels = server.kernels()
    # Jupyter holds each closed connection for a minute, so the first rounds always add some.
    print("The server's own MB after each round:", *(f"{one:.0f}" for one in readings))
    return not any(kernel.is_running() for kernel in kernels) and readings[-1] <= 1.03 * readings[-4]


async def a_kiosk() -> bool:
    with running("serve", "--kiosk", "rings") as server:
        client, readings = await Client(server.url).join(), []
        for visitor in range(1, 501):
            for do in ("begin", "close", "hint", "home"):
                await asyncio.sleep(0.02)  # Within the limit on messages.
                await client.press(do)
            if visitor in (100, 500):
                readings.append(server.kernels()[0].memory_full_info().uss / 1e6)
    print("A kiosk's kernel after 100 and 500 visitors: {:.1f} and {:.1f} MB".format(*readings))
    return readings[1] <= 1.02 * readings[0]


if __name__ == "__main__":
    parts = {"class": a_class, "churn": comings_and_goings, "kiosk": a_kiosk}
    met = [asyncio.run(parts[name]()) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
