"""A widget starts however long it takes, in JupyterLab and under Voila."""

import pytest
from playwright.sync_api import expect

from tests.browser.notebooks.jupyterlab import menu, notebook_of, open_notebook
from tests.browser.notebooks.own_notebook import CELLS, open_in_lab, slide_and_answer
from tests.browser.student import PRESS, QuickStudent
from tests.servers import running, stock_voila

pytestmark = pytest.mark.slow
# anywidget gives a script 2 s to load. Here that time is up at once.
LATE_SCRIPT = """
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
"""
# The widget manager looks for a widget's state every 100 ms for 2 s, and misses one that comes during its
# last wait. Here that wait is stretched, and the state is held until it has begun.
LATE_STATE = """
const later = setTimeout, { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
const isWaiting = new Promise((go) => {
  window.setTimeout = (job, ms, ...rest) => {
    const isLast = ms === 100 && document.body.innerText.includes("Loading widget");
    if (isLast) go();
    return later(job, isLast ? 6000 : ms, ...rest);
  };
});
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(hear) {
    let before = Promise.resolve();
    set.call(this, (event) => {
      const isState = event.data.byteLength && new TextDecoder().decode(event.data).includes("update_states");
      before = before.then(() => isState && isWaiting).then(() => hear(event));
    });
  },
});
"""
GIVING_UP = ("Failed to initialize model", "widget model not found")


class SlowedStudent(QuickStudent):
    """The page is slowed ten times from each press to its reply, but not while the test examines it."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, reduced_motion="reduce", **options)
        self._tools = self.context.new_cdp_session(self.page)

    def slow_down(self, rate=10):
        self._tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def answered(self, act):
        self.slow_down()
        super().answered(act)

    def use(self, target):
        control = target.element_handle()
        control.evaluate("reach")
        self.slow_down()
        control.evaluate(PRESS)
        self._check_the_press()

    def _check_the_press(self):
        self.slow_down(1)
        super()._check_the_press()


def giving_up(pupil):
    """Returns what the two libraries said as they gave up, which is no fault of the page's."""
    pupil.leave()
    said = [error for error in pupil.errors if any(words in error for words in GIVING_UP)]
    pupil.errors[:] = [error for error in pupil.errors if error not in said]
    return " ".join(said)


@pytest.mark.parametrize("name", ["cross-it-out", "who-is-it", "the-best-question"])
def test_slowed_ten_times_all_cells_run_and_the_lesson_is_finished(student, lab, name):
    pupil = student(kind=SlowedStudent)
    pupil.page.set_default_timeout(180_000)
    open_notebook(pupil, lab[0], name)
    pupil.slow_down()
    menu(pupil, "Run", "Run All Cells")
    pupil.window.wait_for(state="attached")
    pupil.page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    pupil.window.scroll_into_view_if_needed()
    assert list(pupil.play(name, well=True))[-1] == "summary"
    pupil.sees("You finished the lesson!")
    giving_up(pupil)


def test_in_jupyterlab_a_late_script_hears_python_and_a_late_state_is_drawn(student, lab):
    (server, folder), pupil = lab, student()
    notebook_of(folder / "late.ipynb", *CELLS[:3], "walk.step = 1")
    pupil.page.add_init_script(LATE_SCRIPT)
    open_in_lab(pupil, server, "late")
    expect(pupil.page.locator(".ikyd.window", has_text="Clue 1 of 2")).to_be_visible()
    pupil.page.locator(".ikyd.window [data-do=back]").first.click()
    expect(pupil.page.locator(".ikyd.window", has_text="No clue yet.")).to_be_visible()
    pupil.page.keyboard.press("Control+s")
    expect(pupil.page.get_by_text("Saving completed")).to_be_visible()

    pupil.page.add_init_script(LATE_STATE)
    pupil.page.reload()
    slide_and_answer(pupil)
    said = giving_up(pupil)
    assert [words in said for words in GIVING_UP] == [True, True]


@pytest.mark.parametrize("is_ours", [True, False], ids=["ikyd serve", "plain Voila"])
def test_under_voila_both_are_late_and_it_starts_with_no_reload(student, tmp_path, is_ours):
    path, pupil = notebook_of(tmp_path / "mine.ipynb", *CELLS[:3]), student()
    pupil.page.add_init_script(LATE_SCRIPT + LATE_STATE)
    if not is_ours:  # Voila's own page asks a CDN for icons.
        pupil.context.route(lambda url: "127.0.0.1" not in url, lambda route: route.fulfill(body=""))
    with running("serve", path) if is_ours else stock_voila(path) as server:
        slide_and_answer(pupil.visit(server.url))
        assert pupil.page.evaluate("performance.getEntriesByType('navigation')[0].type") == "navigate"
        said = giving_up(pupil)
    assert [words in said for words in GIVING_UP] == [True, True]
    if not is_ours:
        pupil.requests.clear()
        pupil.errors.clear()
