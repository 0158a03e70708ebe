"""Published pages, with Python running in the browser."""

import random
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect

import ikyd
from tests.browser.student import QuickStudent
from tests.samples import library, photo
from tests.servers import IKYD, publish, running, static_host

pytestmark = pytest.mark.slow
READY = ".ikyd.window[data-serial]:not([aria-busy])"


def ready(pupil, address=""):
    pupil.page.goto(address) if address else pupil.page.reload()
    expect(pupil.page.locator(READY)).to_be_visible()
    return pupil


def saved(pupil, button, folder):
    with pupil.page.expect_download() as waiting:
        pupil.use(pupil.window.get_by_role("button", name=button))
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    publish("cross-it-out", "--out", folder / "one.html", "--data", folder)
    return folder / "one.html"


def test_from_the_console_to_a_student_with_no_network_and_back(student, tmp_path):
    with running("serve", "--data", tmp_path) as server:
        teacher = student().visit(server.console)
        teacher.press("Activities", "Publish as homework", "Cross it out", "Make one file")
        expect(teacher.window).to_contain_text("Save it", timeout=240_000)
        page = saved(teacher, "Save it", tmp_path)
        assert page.stat().st_size <= 12e6

        pupil = ready(student(offline=True), page.as_uri())
        for screen in pupil.play("cross-it-out", well=True):
            if screen.startswith("05") and screen.count("-") < 3:
                before = pupil.window.locator(".screen").inner_text()
                assert ready(pupil).window.locator(".screen").inner_text() == before
            assert pupil.layout_faults() == [], screen
        pupil.press("Hand in")
        pupil.fill("Your name, if you like", "Zoë / 4B")
        work = saved(pupil, "Save my file", tmp_path)
        assert (work.name[:7], pupil.serious_findings()) == ("Zoë 4B ", [])

        teacher.window.locator("[type=file]").set_input_files([work, tmp_path / "cross-it-out.html"])
        teacher.sees("new work in 1 activity")
        teacher.sees("limit of 2 MB")
        assert (teacher.layout_faults(), teacher.serious_findings()) == ([], [])
        teacher.press("Console", "Class")
        expect(teacher.window.locator("tr", has_text="Zoë / 4B").locator("td.right")).to_have_count(7)
        teacher.leave()


def test_ticks_outlast_a_reload_and_one_tab_has_the_work_until_the_next_person(student, one_file, tmp_path):
    pupil = ready(student(offline=True), one_file.as_uri())
    while not pupil.window.locator("[data-do=cross]").count():
        pupil.go()
    pupil.use(pupil.tile("Blue"))
    other = pupil.context.new_page()
    other.goto(one_file.as_uri())
    expect(other.locator("[data-do=cross][aria-pressed=true]")).to_have_count(1)
    pupil.tile("Pink").click()
    pupil.sees("Your work is open in another tab.")
    other.close()
    ready(pupil).press("Home")
    notices = saved(pupil, "Licenses", tmp_path).read_text("utf-8").lower()
    for name in (
        "mozilla public",
        "python software foundation",
        "openmoji",
        "jinja2",
        "markupsafe",
        "lark",
        "markdown-it",
        "mdurl",
        "msgspec",
        "ikyd",
    ):
        assert name in notices
    pupil.press("Next person", "Yes, clear it")
    ready(pupil).sees("Step 1 of")


@pytest.mark.parametrize(
    "refusal",
    [
        'for (const name of ["indexedDB", "localStorage"])'
        "Object.defineProperty(window, name, { get() { throw new Error(); } })",
        'IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }',
    ],
    ids=["blocked", "failing"],
)
def test_where_storage_is_refused_it_says_so_and_still_plays(student, one_file, refusal):
    pupil = student(offline=True)
    pupil.page.add_init_script(refusal)
    ready(pupil, one_file.as_uri()).go()
    pupil.sees("This browser won’t keep your work.")
    pupil.sees("Step 2 of")
    assert pupil.layout_faults() == []


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.DecompressionStream",
        "WebAssembly.compileStreaming = async () => { throw new WebAssembly.CompileError(); }",
    ],
    ids=["no feature", "old WebAssembly"],
)
def test_too_old_a_browser_is_told_so(student, one_file, lack):
    pupil = student(offline=True)
    pupil.page.add_init_script(lack)
    pupil.page.goto(one_file.as_uri())
    expect(pupil.page.get_by_text("This browser is too old")).to_be_visible()


def test_a_file_that_was_cut_short_says_so(student, one_file, tmp_path):
    (tmp_path / "cut.html").write_bytes(one_file.read_bytes()[:5_000_000])
    pupil = student(offline=True)
    pupil.page.goto((tmp_path / "cut.html").as_uri())
    expect(pupil.page.get_by_text("This file is damaged")).to_be_visible()


def press_at_random(pupil, chance, presses):
    for _press in range(presses):
        found = pupil.window.locator(
            "[data-do]:not([data-do=home], [inert] *, [aria-disabled], [data-auto]):visible"
        )
        actions = found.evaluate_all("all => all.map(one => one.dataset.do)")
        kind = chance.choice(sorted({*actions}))
        pupil.use(found.nth(chance.choice([at for at, one in enumerate(actions) if one == kind])))


def test_the_whole_kit_plays_from_a_site_under_any_path_once_its_host_has_gone(student, tmp_path):
    (tmp_path / "oak.jpg").write_bytes(photo())
    (tmp_path / "lessons").mkdir()
    frame = pd.DataFrame(
        {
            "name": ["oak", "otter", "cactus"],
            "picture": [str(tmp_path / "oak.jpg"), "🦦", "🌵"],
            "plant": [True, False, True],
        }
    )
    start = ikyd.hypotheses(ikyd.load_deck(frame), ["plant", "not plant"])
    asked = [ikyd.steps.Tell("Look </script>.", cards=[*frame.name]), ikyd.steps.CrossOut("oak")]
    ikyd.Lesson(start, "plant", title="Mine", steps=asked).save(tmp_path / "lessons/my own.toml")
    said = publish("--out", tmp_path / "host/class 4/b", "--data", tmp_path)
    assert "Left out: “Write a learner” needs JupyterLab." in said

    with static_host(tmp_path / "host") as address:
        pupil = student(kind=QuickStudent, reduced_motion="reduce")
        pupil.page.goto(f"{address}class 4/b/teachers.html")
        assert pupil.serious_findings() == []
        mine = pupil.page.locator("section", has_text="Mine")
        for link in pupil.page.get_by_role("link", name="PDF").all()[-2:]:
            assert pupil.page.request.get(link.evaluate("one => one.href")).body()[:4] == b"%PDF"
        mine.get_by_role("link", name="Students’ link").click()
        pupil.sees("Look </script>.")
        fetched = pupil.page.evaluate("performance.getEntriesByType('resource').map(one => one.name).join()")
        assert ("parts/app" in fetched, "numpy" in fetched) == (True, False)
        pupil.page.wait_for_function("navigator.serviceWorker.controller")
    pupil.context.set_offline(True)
    ready(pupil)
    drawn = pupil.stage.locator("img.card").evaluate_all("all => all.map(one => one.src)")
    assert ["image/jpeg" in drawn[0], *(len(one) > 2500 for one in drawn[1:])] == [True] * 3
    pupil.press("Home")

    for name, cover in library().covers.items():
        if not cover.lab_only:
            pupil.press(f"Start: {cover.title}")
            for screen in pupil.play(name, well=False):
                assert not pupil.window.locator("img[src=None], .banner").count(), (name, screen)
            pupil.press("Home")
    for key in ("game/line", "game/rings", "game/who", "tool/practice", "tool/explorer"):
        pupil.page.evaluate(f"location.hash = '{key}'")
        pupil.page.wait_for_function("!location.hash")
        expect(pupil.page.locator(READY)).to_be_visible()
        press_at_random(pupil, random.Random(0), 25)
    ready(pupil).press("Home", "Hand in")
    subprocess.run([*IKYD, "collect", saved(pupil, "Save my file", tmp_path), "--data", tmp_path], check=True)
    assert ikyd.results(tmp_path).query("kind != 'game'").activity.nunique() >= 16
