"""This shows that visitors leave a served kiosk's memory flat: python -m benchmarks.kiosk [VISITORS]

It needs Linux, for its measure of memory, and fails if the memory grows after a warm-up.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from collections.abc import Generator
from html import unescape
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil

from ikyd.serving.messages import A_SECOND
from tests.clients import Client
from tests.servers import running

VISITORS = 1000
# This share of the visitors comes before the first reading, so that every template and module is loaded.
WARM_UP = 0.2
MOST_GROWTH = 1.02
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


async def soak(visitors: int) -> bool:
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
                    readings.append({name: own_megabytes(one) for name, one in processes.items()})
            assert "Traceback" not in server.output, server.output
    warm, last = readings
    ratios = {name: last[name] / warm[name] for name in processes}
    for name, ratio in ratios.items():
        print(
            f"The {name} after {warm_up} and {visitors} visitors: {warm[name]:.1f} and {last[name]:.1f} MB, "
            f"{ratio:.3f} times as much{'' if ratio <= MOST_GROWTH else '  MISSED'}"
        )
    return max(ratios.values()) <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(not asyncio.run(soak(int(sys.argv[1]) if sys.argv[1:] else VISITORS)))
