"""This measures the figures in docs/benchmarks.md: python -m benchmarks.classroom

Scripted clients arrive at once, at ikyd and at stock Voila serving the home page, all on loopback.
It needs Linux, for its measure of memory, and fails if a target is missed.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.results import reports_are_quick
from tests.browser.student import launch
from tests.clients import Client, LightClient
from tests.servers import HOME, LAN_ON_LOOPBACK, Server, running, stock_voila, wait_for

CLASS, HALL, MOST = 30, 200, 300
# The first is the largest space that the explorer allows. Some of the others are built only to be refused.
BUILDS = [
    ("characters", ("kind", "4")),
    ("playing-cards", ("kind", "4")),
    ("triples", ("kind", "3"), ("kind", "1"), ("looks-back", "")),
]
SUM = "first+second+third > previous.first+previous.second+previous.third"


def megabytes(server: Server) -> float:
    total, parent = 0, psutil.Process(server.process.pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


async def arrive(url: str, count: int = CLASS, kind: type[Client] = Client) -> tuple[list[Client], float]:
    """Returns the clients that got in, and how long the last of them took."""
    start, times = time.perf_counter(), []

    async def join() -> Client:
        client = await asyncio.wait_for(kind(url).join(), 90)
        times.append(time.perf_counter() - start)
        return client

    came = await asyncio.gather(*(join() for _client in range(count)), return_exceptions=True)
    return [one for one in came if isinstance(one, Client)], max(times)


async def deal(clients: list[Client]) -> None:
    for do, value in (("open", "game/line"), ("start", ""), ("close", "")):
        await asyncio.gather(*(client.press(do, value) for client in clients))


async def timed(client: Client, do: str, value: str = "") -> float:
    start = time.perf_counter()
    await client.press(do, value)
    return time.perf_counter() - start


def p95_of(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


async def p95(clients: list[Client], moves: int, counts: Callable[[], bool] = lambda: True) -> float:
    """Each presses about every five seconds, with a pulse between: a card, and then Play, by turns."""
    times = []

    async def presses(client: Client, chance: random.Random) -> None:
        for move in range(moves):
            await asyncio.sleep(wait := chance.uniform(0, 5))
            cards = re.findall(r'data-do="card" data-value="([^"]+)"', client.html)
            press = ("card", chance.choice(cards)) if cards and move % 2 == 0 else ("play",)
            is_counted = counts()
            seconds = await timed(client, *press)
            if is_counted:
                times.append(seconds)
            await client.pulse()
            await asyncio.sleep(5 - wait)

    await asyncio.gather(*(presses(client, random.Random(seed)) for seed, client in enumerate(clients)))
    return p95_of(times)


async def p95_during_builds(builder: Client, others: list[Client]) -> float:
    """One build meets too few presses for a percentile, so the builder goes through the largest spaces."""
    await builder.press("home")
    await builder.press("open", "tool/explorer")

    async def build() -> None:
        for deck, *presses in BUILDS:
            await builder.press("deck", deck)
            for press in presses:
                await builder.press(*press)

    building = asyncio.ensure_future(build())
    busy = await p95(others, 2, lambda: not building.done())
    await building
    return busy


def first_load(url: str) -> int:
    """Returns the bytes that a real browser takes in. Its websocket's are counted before compression."""
    with sync_playwright() as playwright:
        page, sizes = launch(playwright).new_page(), []
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sizes.append(len(data))))
        page.goto(url)
        page.locator(".ikyd .screen").wait_for(timeout=60_000)
        return int(sum(sizes))


async def a_class() -> bool:
    with stock_voila(HOME) as server:
        their_bytes = await asyncio.to_thread(first_load, server.url)
        came, theirs = await arrive(server.url)
        print(
            f"Stock Voila: {len(came)} in after {theirs:.1f} s, {megabytes(server):.0f} MB, {their_bytes:,} B"
        )
    with running("serve", "--lan", command=LAN_ON_LOOPBACK) as server:
        came, ours = await arrive(server.here, CLASS, LightClient)
        teacher = await Client(server.console).join()
        await Client(server.console.replace("/?", "/projector?")).join()
        await deal(came)
        for_a_class = megabytes(server)
        came += (await arrive(server.here, HALL - CLASS, LightClient))[0]
        await deal(came[CLASS:])
        await teacher.pulse()
        usual = await p95(came, 4)
        busy = await p95_during_builds(came[0], came[1:])
        came += (await arrive(server.here, MOST - HALL - 1, LightClient))[0]
        await deal(came[HALL:])
        our_bytes = await asyncio.to_thread(first_load, server.here)
        further = (megabytes(server) - for_a_class) / (len(came) - CLASS)
    with running("serve", HOME, "--seats", CLASS) as server:
        wait_for(lambda: "seats are ready" in server.output, "the warm-up", 300)
        warmed, warm = await arrive(server.url)
    figures = [
        (f"Last of {CLASS} in after {ours:.2f} s: {theirs / ours:.0f} times sooner", theirs / ours >= 30),
        (f"{for_a_class:.0f} MB for {CLASS}, with console and projector", for_a_class <= 400),
        (
            f"{further:.2f} MB for each further seat, up to {len(came) + 1}",
            further <= 1 and len(came) == MOST - 1,
        ),
        (f"p95 of a press with {HALL}: {usual * 1e3:.0f} ms", usual <= 0.05),
        (f"The same while one builds the largest spaces: {busy * 1e3:.0f} ms", busy <= 0.15),
        (
            f"A first load: {our_bytes:,} B, {our_bytes / their_bytes:.1%} of Voila's",
            our_bytes <= their_bytes / 10,
        ),
        (
            f"A warm notebook: {warm:.1f} s, {theirs / warm:.0f} times sooner",
            theirs / warm >= 10 and len(warmed) == CLASS,
        ),
    ]
    return report(figures)


def report(figures: list[tuple[str, bool]]) -> bool:
    print(*(f"{text}{'' if is_met else '  MISSED'}" for text, is_met in figures), sep="\n")
    return all(is_met for _text, is_met in figures)


async def own_rules(clients: list[Client], rule: str) -> float:
    """Returns the p95 of typing a rule and adding it. The rules differ, so that none is remembered."""

    async def add(client: Client, number: int) -> float:
        await asyncio.sleep(5 * number / len(clients))
        await client.press("way", "type")
        return await timed(client, "type", rule.format(n=number)) + await timed(client, "add")

    return p95_of(await asyncio.gather(*(add(client, number) for number, client in enumerate(clients))))


async def marks(clients: list[Client]) -> tuple[float, float]:
    """Returns the p95 of a mark while some rule is left, and once none is. Each marks a card every 5 s."""
    agreeing: list[float] = []
    clashing: list[float] = []

    async def mark(client: Client, chance: random.Random) -> None:
        cards = re.findall(r'data-do="card" data-value="([^"]+)"', client.html)
        for card in chance.sample(cards, 14):
            await asyncio.sleep(wait := chance.uniform(0, 5))
            await client.press("card", card)
            seconds = await timed(client, chance.choice(["yes", "no"]))
            if 'class="clashing"' in client.html:
                clashing.append(seconds)
            else:
                agreeing.append(seconds)
            await asyncio.sleep(5 - wait)

    await asyncio.gather(*(mark(client, random.Random(seed)) for seed, client in enumerate(clients)))
    return p95_of(agreeing), p95_of(clashing)


async def heavy_presses() -> bool:
    """A class makes the presses that take the most work, each beside an ordinary one of its kind."""
    with running("serve", "--lan", command=LAN_ON_LOOPBACK) as server:
        came, _seconds = await arrive(server.here, CLASS, LightClient)
        await asyncio.gather(*(client.press("open", "the-2-4-6-trap") for client in came))
        plain = await own_rules(came, "first+second+third > {n} - 5")
        looking_back = await own_rules(came, SUM + " - {n} + 9")
        assert all("previous card" in client.html and 'class="notice"' not in client.html for client in came)
        longest = await own_rules(came, " or ".join([SUM + "*{n}"] * 26))
        assert all("takes too long" in client.html for client in came)
        for press in (("home", ""), ("open", "tool/explorer"), ("kind", "2")):
            await asyncio.gather(*(client.press(*press) for client in came))
        agreeing, clashing = await marks(came)

    def figure(what: str, seconds: float, usual: float) -> tuple[str, bool]:
        text = f"p95 of {what}: {seconds * 1e3:.0f} ms, {seconds / usual:.1f} times {usual * 1e3:.0f} ms"
        return text, seconds <= 0.25

    return report(
        [
            figure("adding a sum on the previous card", looking_back, plain),
            figure("refusing the longest such rule", longest, plain),
            figure("a mark once the clues conflict", clashing, agreeing),
        ]
    )


async def comings_and_goings() -> bool:
    """Sixty come at once, of whom thirty are turned away, and then 300 join and leave."""
    with running("serve", HOME, "--seats", CLASS) as server:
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


if __name__ == "__main__":
    parts = {"class": a_class, "heavy": heavy_presses, "churn": comings_and_goings}
    parts["results"] = lambda: asyncio.to_thread(reports_are_quick)
    met = [asyncio.run(parts[name]()) for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
