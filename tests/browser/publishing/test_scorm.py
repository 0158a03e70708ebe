"""A SCORM package plays in a course's system, which scorm-again stands in for."""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.publishing.frames import framed, resize
from tests.browser.publishing.pages import READY, ready
from tests.servers import publish, static_host

pytestmark = pytest.mark.slow
# The package is two frames down. Each call that the system refuses is noted, and so is each commit.
PLAYER = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<style>body, iframe { display: block; margin: 0; border: 0; width: 100%; height: 100vh }</style>
<script src="scorm12.js"></script><script>
function launch(cmi, name) {
  window.API = new Scorm12API({ logLevel: 5 });
  window.refused = [];
  API.loadFromJSON({ cmi });
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const call = API[name].bind(API);
    API[name] = (...values) => {
      if (name === "LMSCommit" && window.isDown) return "false";
      const result = call(...values);
      if (API.LMSGetLastError() !== "0") refused.push([name, ...values]);
      if (name === "LMSCommit" || name === "LMSFinish") window[name] = API.renderCMIToJSONObject().cmi;
      return result;
    };
  }
  document.querySelector("iframe").srcdoc = `<body style="margin: 0"><iframe src="${name}/index.html"
    style="display: block; border: 0; width: 100%; height: 100vh"></iframe>`;
}
</script><iframe title="Course"></iframe>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def course(folder):
    """Serves a player and an unzipped package, and returns their address."""
    library = os.environ.get("IKYD_SCORM_AGAIN")
    if not library:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Set IKYD_SCORM_AGAIN to npm's scorm-again.")
    publish("cross-it-out", "--out", folder / "package.zip", "--scorm", "--data", folder)
    with ZipFile(folder / "package.zip") as package:
        assert sorted(package.namelist()) == ["imsmanifest.xml", "index.html"]
        package.extractall(folder / "package")
    # It would allow 64,000 characters of suspend data, and has no setting for the standard's limit.
    api = Path(library, "dist/scorm12.js").read_text(encoding="utf-8").replace("{0,64000}", "{0,4096}")
    (folder / "scorm12.js").write_text(api, encoding="utf-8")
    (folder / "player.html").write_text(PLAYER, encoding="utf-8")
    with static_host(folder) as address:
        yield address


def launch(pupil, address, learner, kept=None, package="package"):
    cmi = {
        "core": {"student_id": learner, "student_name": learner, "credit": "credit", "lesson_mode": "normal"}
    }
    if kept:
        cmi["suspend_data"] = kept["suspend_data"]
        cmi["core"] |= {name: kept["core"][name] for name in ("lesson_location", "lesson_status", "score")}
    pupil.page.goto(f"{address}player.html")
    pupil.page.evaluate(f"launch({json.dumps(cmi)}, '{package}')")
    frame = pupil.page.frame_locator("iframe").frame_locator("iframe")
    pupil.window = frame.locator(".ikyd.window").first
    pupil.stage = pupil.window.locator(".stage")
    expect(frame.locator(READY).first).to_be_visible()
    return pupil


def close(pupil):
    """Takes the package out of the player, and returns what the system has once it has finished."""
    pupil.page.evaluate("document.querySelector('iframe').srcdoc = ''")
    kept = pupil.page.wait_for_function("window.LMSFinish").json_value()
    assert pupil.page.evaluate("refused") == []
    return kept


def test_a_learner_goes_on_in_a_clean_browser_and_the_next_learner_sees_nothing_of_theirs(student, course):
    ann = launch(student(), course, "ann")
    ann.press("Next", "Next", "None of them")
    assert ann.page.evaluate("LMSCommit.core.score") == {"raw": "0", "min": "0", "max": "100"}
    assert ann.button("Hand in").count() + ann.button("Not me").count() == 0
    shown = ann.stage.inner_text()
    kept = close(ann)
    core = kept["core"]
    assert (core["lesson_status"], core["exit"], core["lesson_location"]) == (
        "incomplete",
        "suspend",
        "cross-it-out",
    )
    assert "00:00:00" < core["session_time"][-8:] < "00:10:00"

    ben = launch(ann, course, "ben")
    ben.sees("Step 1 of")
    ben.page.evaluate("window.isDown = true")
    ben.press("Next")
    ben.sees("Your course did not get your last answer.")
    ben.page.evaluate("window.isDown = false")
    ben.press("Next")
    expect(ben.window.locator(".unkept")).to_have_count(0)
    assert close(ben)["core"]["score"]["raw"] == ""
    assert ben.page.evaluate("async () => localStorage.length + (await indexedDB.databases()).length") == 0

    ann = launch(student(), course, "ann", kept)
    assert ann.stage.inner_text() == shown
    ann.press("Start again", "Yes, start again")
    for _screen in ann.play("cross-it-out", well=True):
        pass
    core = ann.page.evaluate("LMSCommit.core")
    assert (core["score"]["raw"], core["lesson_status"]) == ("85.71", "completed")
    # The system does hold to the standard's limits.
    too_long = "[['cmi.suspend_data', 4097], ['cmi.core.lesson_location', 256]]"
    refusals = ann.page.evaluate(f"{too_long}.map(([name, n]) => API.LMSSetValue(name, 'x'.repeat(n)))")
    assert (refusals, len(ann.page.evaluate("refused"))) == (["false", "false"], 2)
    ann.errors.clear()


def test_with_no_course_it_says_so_and_is_an_ordinary_page(student, course):
    pupil = ready(student(), f"{course}package/index.html")
    pupil.press("Next")
    pupil.sees("Your course is not getting your score.")
    assert pupil.layout_faults() == []
    pupil.press("Hand in", "Use text instead")
    pupil.sees("IKYD-WORK-BEGINS")


@pytest.fixture(scope="module")
def notebooks(course, folder):
    """Returns the name of a package of two notebooks that link to each other."""
    one = [
        new_markdown_cell(f"# Week 1\n\n[Go on](two.ipynb) or [read more]({course}player.html)."),
        new_code_cell("import ikyd\nikyd.lesson('cross-it-out')"),
        new_markdown_cell("Some words to read. " * 900),
    ]
    two = [new_markdown_cell("# Week 2\n\n[Go back](one.ipynb)")]
    for name, cells in {"one.ipynb": one, "two.ipynb": two}.items():
        nbformat.write(new_notebook(cells=cells), folder / name)
    publish("one.ipynb", "two.ipynb", "--out", "weeks.zip", "--scorm", "--data", folder, cwd=folder)
    with ZipFile(folder / "weeks.zip") as package:
        package.extractall(folder / "weeks")
    return "weeks"


def answer_and_follow_links(pupil):
    """Answers a question in the first notebook, goes to the second and back, and finds the work."""
    page = pupil.window
    pupil.use(page.locator("[data-do=open][data-value='notebook/one']"))
    pupil.window = inset = page.locator("[data-inset] .ikyd.window[data-serial]")
    pupil.press("Next", "Next", "None of them")
    pupil.window = page
    pupil.use(page.get_by_role("link", name="Go on"))
    pupil.use(page.get_by_role("link", name="Go back"))
    expect(inset).to_contain_text("Step 3 of")


def test_a_package_of_notebooks_is_scored_and_its_links_work(student, course, notebooks):
    ann = launch(student(), course, "ann", package=notebooks)
    answer_and_follow_links(ann)
    with ann.context.expect_page() as opened:
        ann.window.get_by_role("link", name="read more").click()
    expect(opened.value).to_have_url(f"{course}player.html")
    assert opened.value.evaluate("opener") is None
    assert ann.button("Hand in").count() == 0
    kept = close(ann)
    assert kept["core"]["score"]["raw"] == "0"
    launch(ann, course, "ann", kept, notebooks).sees("Step 3 of")


def test_in_a_tall_frame_that_allows_only_scripts_notebooks_lose_no_work(
    student, course, notebooks, tmp_path
):
    pupil = student()
    words = ["allow-same-origin", "allow-downloads", "allow-popups", "allow-popups-to-escape-sandbox"]
    with framed(pupil, tmp_path, f"{course}{notebooks}/index.html", without=words):
        pupil.sees("This browser won’t keep your work.")
        resize(pupil, 6000)
        answer_and_follow_links(pupil)
        pupil.window.get_by_role("link", name="read more").click()
        expect(pupil.window.get_by_text(f"into a new tab: {course}player.html")).to_be_in_viewport()
        hand_in = pupil.button("Hand in").last
        hand_in.scroll_into_view_if_needed()
        expect(hand_in).to_be_in_viewport()
        place = pupil.page.evaluate("scrollY")
        pupil.use(hand_in)
        expect(pupil.window.locator(".dialog")).to_be_in_viewport(ratio=0.99)
        assert pupil.page.evaluate("scrollY") == place > 720
        pupil.press("Use text instead")
        pupil.sees("IKYD-WORK-BEGINS")
    pupil.errors[:] = [error for error in pupil.errors if "allow-popups" not in error]
