"""This shows that visitors leave a kiosk's memory flat.

    python -m benchmarks.kiosk [served | published] [VISITORS]

It fails if the memory grows after a warm-up. The served half needs Linux, and the published half Chromium.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import psutil
from playwright.sync_api import CDPSession, Page, sync_playwright

from ikyd.serving.messages import A_SECOND
from tests.browser.student import launch
from tests.clients import Client
from tests.servers import publish, running

VISITORS = 1000
# This share of the visitors comes before the first reading, so that every template and module is loaded.
WARM_UP = 0.2
MOST_GROWTH = 1.02
# Chromium keeps some dozens of the latest SVG pictures, each as a document. Their number goes up and down.
_MOST_DOCUMENTS = 150
_PRESSES = 8
_BUTTON = re.compile(r'<button [^>]*data-do="(?!home"|next-person")[^>]*>')
_CELLS = (
    "import ikyd\nikyd.lesson('the-2-4-6-trap')",
    "ikyd.play('rings')",
    "ikyd.stepper(ikyd.argument(['p → q', 'q'], 'p'), predict=True)",
)
_OWN_LESSON = """format = 1
title = "The curator's question"
[[steps]]
kind = "explain"
prompt = "What did you notice?"
"""


class KioskPress(NamedTuple):
    do: str
    value: str = ""
    # The notebook's widget that it is made in, if it is made in one.
    inset: str = ""


def mixed_menu(folder: Path) -> list[str]:
    """Writes a notebook and a lesson into the folder, and returns the names of a menu with every kind."""
    cells = [nbformat.v4.new_markdown_cell("# A notebook\n\nRead this, and try the rest.")]
    cells += map(nbformat.v4.new_code_cell, _CELLS)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "notes.ipynb")
    (folder / "own.toml").write_text(_OWN_LESSON, encoding="utf-8")
    own = [str(folder / "notes.ipynb"), str(folder / "own.toml")]
    return [*own, "line", "rings:shapes", "who", "cross-it-out", "does-it-follow", "G2", "V1"]


def _attribute(tag: str, name: str) -> str:
    found = re.search(f' {name}="([^"]*)"', tag)
    return unescape(found[1]) if found else ""


def visit(number: int) -> Generator[KioskPress, str, None]:
    """Yields one visitor's presses, from the invitation back to it. Send it the HTML that each one brings.

    It knows nothing of how a press is carried, so it can drive a published page too.
    """
    chance = random.Random(number)
    menu = yield KioskPress("begin")
    html = yield KioskPress("choose", str(number % menu.count('data-do="choose"')))
    inset = ""
    if slots := re.findall(r'data-inset="([^"]+)"', html):
        inset = chance.choice(slots)
        html = yield KioskPress("redraw", "", inset)
    for _press in range(_PRESSES):
        # A parser would take longer than the kiosk does. A dialog comes last, and covers the rest.
        part = html.rpartition('class="veil"')[2]
        buttons = [tag for tag in _BUTTON.findall(part) if 'aria-disabled="true"' not in tag]
        field = re.search(r'data-input="(type|search)"', part)
        onward = [tag for tag in buttons if "primary" in _attribute(tag, "class")]
        if field and chance.random() < 0.4:
            # Nobody else types the same, so a cache of what was typed would grow.
            html = yield KioskPress(field[1], f"first is more than {number}", inset)
        elif buttons:
            tag = chance.choice(chance.choice([buttons, onward or buttons]))
            html = yield KioskPress(_attribute(tag, "data-do"), _attribute(tag, "data-value"), inset)
    for do in chance.choice([("next-person",), ("home", "idle"), ("idle", "confirm")]):
        html = yield KioskPress(do)
    assert "kiosk-invitation" in html, f"Visitor {number} did not get back to the invitation."


class KioskClient(Client):
    """This client can also press in a notebook's widgets."""

    _inset_turn = ""
    _last_sent = 0.0

    async def html_after(self, press: KioskPress) -> str:
        # The server drops messages that come any faster.
        await asyncio.sleep(self._last_sent + 1 / A_SECOND - time.monotonic())
        self._last_sent = time.monotonic()
        if not press.inset:
            frame = await self.press(press.do, press.value)
        else:
            await self.request(press.do, press.value, inset=press.inset, turn=self._inset_turn)
            frame = (await self._data("custom"))["content"]["message"]["frame"]
            self._inset_turn = frame["turn"]
        assert "went wrong" not in frame["trouble"], press
        return str(frame["html"])


def own_megabytes(process: psutil.Process) -> float:
    """Returns what a process has allocated. Its share of libraries would change as other programs run."""
    memory = process.memory_info()
    return float(memory.rss - memory.shared) / 1e6


async def soak_served(visitors: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--kiosk={name}" for name in mixed_menu(Path(folder))]
        with running("serve", *flags) as server:
            client = await KioskClient(server.url).join()
            processes = {"server": psutil.Process(server.process.pid), "kernel": server.kernels()[0]}
            warm_up = round(visitors * WARM_UP)
            readings = []
            for number in range(1, visitors + 1):
                presses = visit(number)
                press = next(presses)
                while True:
                    html = await client.html_after(press)
                    try:
                        press = presses.send(html)
                    except StopIteration:
                        break
                if number % 50 == 0:
                    print(f"{number} of {visitors} visitors have come.", flush=True)
                if number in (warm_up, visitors):
                    readings.append(
                        {f"The {name}, in MB": own_megabytes(one) for name, one in processes.items()}
                    )
            assert "Traceback" not in server.output, server.output
    return is_flat(readings, visitors)


def _nodes_in(tree: dict[str, Any]) -> int:
    return 1 + sum(map(_nodes_in, tree.get("children", ())))


def own_nodes(tools: CDPSession) -> int:
    """Returns how many nodes the page has, with any that it has taken off the screen and still holds."""
    trees = [tools.send("DOM.getDocument", {"depth": -1})["root"]]
    trees += [one["treeNode"] for one in tools.send("DOM.getDetachedDomNodes")["detachedNodes"]]
    tools.send("DOM.disable")
    return sum(map(_nodes_in, trees))


def browser_memory(page: Page, tools: CDPSession) -> dict[str, float]:
    # The view holds the last thing that was pressed, so each reading comes after the same presses.
    for do in ("begin", "home"):
        page.evaluate("(press) => htmlAfter(press)", [*KioskPress(do)])
    # The second collection frees what the first one's finalizers have let go.
    for _collection in range(2):
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)))")
        tools.send("HeapProfiler.collectGarbage")
    documents = tools.send("Memory.getDOMCounters")["documents"]
    assert documents <= _MOST_DOCUMENTS, f"The browser holds {documents} pictures."
    return {
        "WebAssembly’s memory, in MB": page.evaluate("wasmMemory.buffer.byteLength") / 1e6,
        "JavaScript’s heap, in MB": tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
        "DOM nodes": own_nodes(tools),
    }


def soak_published(visitors: int) -> bool:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "kiosk.html")
        publish(*mixed_menu(Path(folder)), "--kiosk", "--out", file, "--data", folder)
        page = launch(playwright).new_page(offline=True)
        errors: list[object] = []
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(path=Path(__file__).with_name("kiosk_visitor.js"))
        page.goto(file.as_uri())
        page.locator(".kiosk-invitation").wait_for(timeout=120_000)
        # A reload would empty the memory, and so hide a leak.
        page.on("load", lambda _page: errors.append("The page started again."))
        tools = page.context.new_cdp_session(page)
        readings = []
        for number in range(1, visitors + 1):
            presses = visit(number)
            with suppress(StopIteration):
                press = next(presses)
                while True:
                    press = presses.send(page.evaluate("(press) => htmlAfter(press)", [*press]))
            assert not errors, errors
            if number % 50 == 0:
                print(f"{number} of {visitors} visitors have come.", flush=True)
            if number in (round(visitors * WARM_UP), visitors):
                readings.append(browser_memory(page, tools))
        missed = page.evaluate("window.missedPresses ?? 0")
        assert missed <= visitors / 10, f"{missed} presses found no button."
    return is_flat(readings, visitors)


def is_flat(readings: Sequence[dict[str, float]], visitors: int) -> bool:
    """Prints how each measure grew from the warm-up to the end, and says whether all stayed flat."""
    warm, last = readings
    ratios = {name: last[name] / warm[name] for name in warm}
    for name, ratio in ratios.items():
        print(
            f"{name}, after {round(visitors * WARM_UP)} and {visitors} visitors: {warm[name]:.4g} and "
            f"{last[name]:.4g}, {ratio:.3f} times as much{'' if ratio <= MOST_GROWTH else '  MISSED'}"
        )
    return max(ratios.values()) <= MOST_GROWTH


def main(arguments: Sequence[str]) -> bool:
    halves = {"served": lambda count: asyncio.run(soak_served(count)), "published": soak_published}
    visitors = next((int(one) for one in arguments if one.isdigit()), VISITORS)
    chosen = [one for one in arguments if not one.isdigit()] or [*halves]
    results = [halves[half](visitors) for half in chosen]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
