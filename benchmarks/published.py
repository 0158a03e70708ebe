"""This measures the figures in docs/benchmarks.md: python benchmarks/published.py

It publishes one lesson as one file, and starts it beside a page that is packed in the same way but holds
only Pyodide as it comes. Each start is in a new browser. It fails if a target is missed.
"""

import gzip
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1]))
from playwright.sync_api import sync_playwright

from ikyd.common.settings import Settings
from ikyd.drawing.templating import script
from ikyd.publishing.inline import as_text
from ikyd.publishing.publish import publish
from ikyd.publishing.runtime import PYODIDE, Runtime
from ikyd.publishing.sites import INDEX
from ikyd.teaching.library import Library
from tests.browser.student import QuickStudent, launch

LESSON, STARTS = "cross-it-out", 7
MOST_MEGABYTES, MOST_RATIO, MOST_MS = 12, 1.4, 100
BARE = """
const open = async (name, type) => {
  const { textContent, dataset } = document.getElementById(name);
  const { body } = new Response(fromText(textContent, Number(dataset.size)));
  const plain = body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(plain, { headers: { "Content-Type": type } });
};
const load = async (name) => import(URL.createObjectURL(await (await open(name, "text/javascript")).blob()));
window.fetch = (address) => open(String(address).split("/").pop(), "application/wasm");
const [{ loadPyodide }, made] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule: made.default });
document.body.insertAdjacentHTML("beforeend", `<p data-serial="${pyodide.runPython("1 + 1")}"></p>`);
"""
# A page has no picture to show ahead of time. Its first frame comes from the Python that will answer a press.
WATCH = """window.presses = [];
addEventListener("click", () => (window.pressed = performance.now()), true);
new MutationObserver(() => {
  if (document.querySelector("[data-serial]")) window.ready ??= performance.now();
  if (window.pressed && !document.querySelector("[aria-busy]"))
    presses.push(performance.now() - pressed), (window.pressed = 0);
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def start(playwright, page, *, play=False):
    browser = launch(playwright)
    pupil = QuickStudent(browser, offline=True, reduced_motion="reduce")
    pupil.page.add_init_script(WATCH)
    pupil.page.goto(page.as_uri())
    ready = pupil.page.wait_for_function("window.ready", timeout=120_000).json_value()
    for _screen in pupil.play(LESSON, well=True) if play else ():
        pass
    presses = pupil.page.evaluate("presses")
    browser.close()
    return ready / 1000, presses


def main(folder):
    given = Settings.from_environment().runtime
    ours, bare = folder / "ours.html", folder / "bare.html"
    ours.write_bytes(publish([LESSON], Library(folder), given, shape="file").files[INDEX])
    parts = {name: gzip.compress(Runtime(given).pyodide(name).read_bytes()) for name in PYODIDE}
    inline = "".join(
        f'<script type="text/plain" id="{name}" data-size="{len(part)}">{as_text(part)}</script>'
        for name, part in parts.items()
    )
    starter = script("published/inline.js") + BARE
    bare.write_text(f'<!doctype html><body>{inline}<script type="module">{starter}</script>')
    with sync_playwright() as playwright:
        runs = [(start(playwright, bare), start(playwright, ours, play=n < 3)) for n in range(STARTS)]
    theirs, mine = (median(seconds for seconds, _presses in side) for side in zip(*runs, strict=True))
    presses = [ms for _bare, (_seconds, some) in runs for ms in some]
    megabytes, p95 = ours.stat().st_size / 1e6, quantiles(presses, n=20)[-1]
    print(f"Size: {megabytes:.1f} MB, beside {bare.stat().st_size / 1e6:.1f} MB")
    print(f"Start: {mine:.2f} s, beside {theirs:.2f} s: {mine / theirs:.2f} times")
    print(
        f"{len(presses)} presses, in ms: median {median(presses):.0f}, p95 {p95:.0f}, most {max(presses):.0f}"
    )
    return megabytes <= MOST_MEGABYTES and mine / theirs <= MOST_RATIO and p95 < MOST_MS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(not main(Path(name)))
