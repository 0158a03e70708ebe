"""A published page plays and keeps its work, with Python running in the browser."""

import random
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest
from playwright.sync_api import expect

import ikyd
from tests.browser.publishing.pages import READY, YES, ready, saved
from tests.browser.student import QuickStudent
from tests.samples import LOGIC, library, photo
from tests.servers import IKYD, publish, running, static_host

pytestmark = pytest.mark.slow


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
        pupil.fill("Your name", "Zoë / 4B")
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
    other.get_by_role("button", name=YES).click()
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
        "scowl",
        "markdown-it",
        "mdurl",
        "graphemeu",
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


def test_slowed_ten_times_a_page_with_one_more_activity_finds_its_saved_work(student, one_file, tmp_path):
    page = Path(shutil.copy(one_file, tmp_path / "homework.html"))
    pupil = ready(student(offline=True), page.as_uri())
    pupil.press("Next", "Next")
    pupil.use(pupil.tile("Blue"))
    # A note that doesn't say what its store holds must be looked into.
    pupil.page.evaluate("Object.keys(localStorage).forEach((name) => localStorage.setItem(name, '0.5'))")
    publish("cross-it-out", "who", "--out", page, "--data", tmp_path)
    pupil.context.new_cdp_session(pupil.page).send("Emulation.setCPUThrottlingRate", {"rate": 10})
    pupil.page.reload(timeout=300_000)
    pupil.page.locator(READY).wait_for(timeout=300_000)
    pupil.press(YES)
    expect(pupil.tile("Blue")).to_have_attribute("aria-pressed", "true")
    assert pupil.window.locator(".unkept").count() == 0


def test_other_pages_leave_a_students_tab_alone_until_next_person_clears_them_all(
    student, one_file, tmp_path
):
    for name, lessons in {"other": ["if-then"], "both": ["cross-it-out", "if-then"]}.items():
        publish(*lessons, "--out", tmp_path / f"{name}.html", "--data", tmp_path)
    other, both = ((tmp_path / f"{name}.html").as_uri() for name in ("other", "both"))
    pupil = student(offline=True)
    for address in (one_file.as_uri(), other):
        ready(pupil, address).go()
    ready(pupil, f"{both}#if-then").press(YES, YES)
    pupil.sees("Step 2 of")
    ready(pupil, other).press(YES)
    for address in (one_file.as_uri(), f"{other}#project/if-then"):
        (tab := pupil.context.new_page()).goto(address)
        expect(tab.locator(READY)).to_be_visible()
    pupil.press("Back", "Home", "Next person", "Yes, clear it")
    expect(pupil.context.pages[1].get_by_text("Someone else may be using")).to_be_visible()
    expect(tab.locator(".whole-class")).to_be_visible()
    ready(pupil, f"{both}#cross-it-out").sees("Step 1 of")
    pupil.press("Hand in", "Use text instead")
    pupil.sees("There is nothing to hand in yet.")


def test_on_a_phone_a_page_reopens_the_file_that_it_saved(student, one_file, tmp_path):
    pupil = ready(student(offline=True), one_file.as_uri())
    pupil.press("Next", "Next", "Hand in")
    work = saved(pupil, "Save my file", tmp_path)
    phone = ready(student("360", offline=True), one_file.as_uri())
    phone.press("Home")
    assert phone.layout_faults() == []
    phone.press("Get my work back")
    assert (phone.layout_faults(), phone.serious_findings()) == ([], [])
    phone.window.locator("[type=file]").set_input_files(work)
    phone.sees("Your work is back.")
    ready(phone, f"{one_file.as_uri()}?again#cross-it-out").press(YES)
    phone.sees("Step 3 of")


def press_at_random(pupil, chance, presses):
    for _press in range(presses):
        leaving = "[data-do=home], [data-do=not-me], .sitter *"
        found = pupil.window.locator(
            f"[data-do]:not({leaving}, [inert] *, [aria-disabled], [data-auto]):visible"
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

    site = tmp_path / "host/class 4/b"
    assert {path.name for path in site.iterdir()} == {"index.html", "offline.js", "parts", "LICENSES.txt"}
    # A host or a teacher may drop a file that the page doesn't need. It must still work offline.
    worker = (site / "offline.js").read_text(encoding="utf-8")
    (site / "offline.js").write_text(worker.replace('["./",', '["./", "gone.txt",'), encoding="utf-8")

    with static_host(tmp_path / "host") as address:
        pupil = student(kind=QuickStudent, reduced_motion="reduce")
        pupil.page.goto((tmp_path / "host/class 4/b-teachers/teachers.html").as_uri())
        pupil.page.get_by_role("textbox").fill(f"{address}class 4/b/")
        assert pupil.serious_findings() == []
        mine = pupil.page.locator("section", has_text="Mine")
        for link in pupil.page.get_by_role("link", name="PDF").all()[-2:]:
            assert (site.with_name("b-teachers") / unquote(link.get_attribute("href"))).read_bytes()[
                :4
            ] == b"%PDF"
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

    typeset = Counter()
    for name, cover in library().listings.items():
        if not cover.lab_only:
            pupil.press(f"Start: {cover.title}")
            for screen in pupil.play(name, well=False):
                assert not pupil.window.locator("img[src=None], .banner").count(), (name, screen)
                if name in LOGIC:
                    assert not re.search(r"\$|\\[a-z]+", pupil.stage.inner_text()), (name, screen)
                    typeset[name] += pupil.stage.locator(".tex svg:visible").count()
            pupil.press("Home")
    assert min(typeset["truth-tables"], typeset["say-it-in-symbols"]) > 0
    for key in ("game/line", "game/rings", "game/who", "tool/practice", "tool/explorer"):
        pupil.page.evaluate(f"location.hash = '{key}'")
        pupil.page.wait_for_function("!location.hash")
        expect(pupil.page.locator(READY)).to_be_visible()
        press_at_random(pupil, random.Random(0), 25)
    ready(pupil).press("Home", "Hand in")
    subprocess.run([*IKYD, "collect", saved(pupil, "Save my file", tmp_path), "--data", tmp_path], check=True)
    assert ikyd.results(tmp_path).query("kind != 'game'").activity.nunique() >= 21


def test_a_rule_is_read_from_english_with_no_network(student, tmp_path):
    page = tmp_path / "trap.html"
    publish("the-2-4-6-trap", "--out", page, "--data", tmp_path)
    pupil = ready(student(offline=True), page.as_uri())
    pupil.fill("Your rule", "the numbers get biger")
    pupil.sees("I changed “biger” to “bigger”.")
    pupil.sees("The first is less than the second")
