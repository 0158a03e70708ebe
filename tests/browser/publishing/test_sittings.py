"""A published page asks who is there, and shares a browser with the pages of an earlier release."""

import pytest
from playwright.sync_api import expect

from tests.browser.publishing.pages import YES, ready, saved
from tests.release.stored import SECOND, lay_out
from tests.servers import publish

pytestmark = pytest.mark.slow
# This runs a request on the database in which Pyodide keeps a released page's folder.
IN_THE_OLD_FOLDER = """(given) => new Promise((resolve) => {
  const opening = indexedDB.open("/work-old", 21);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("FILE_DATA").createIndex("timestamp", "timestamp");
  opening.onsuccess = () => {
    const files = opening.result.transaction("FILE_DATA", "readwrite").objectStore("FILE_DATA");
    if (given) {
      const file = { timestamp: new Date(), mode: 0o100600, contents: new Uint8Array(given) };
      files.put(file, "/work-old/work.sqlite");
      localStorage.setItem("/work-old", "0.5");
    }
    const all = files.getAll();
    all.onsuccess = () => resolve([all.result.map((one) => [...one.contents]), localStorage["/work-old"]]);
  };
})"""


def test_on_a_phone_each_sitting_asks_and_not_me_is_always_in_view(student, one_file):
    pupil = student("360", offline=True)
    pupil.page.clock.install()
    ready(pupil, one_file.as_uri()).press("Next", "Next")
    pupil.page.evaluate("scrollTo(0, 9999)")
    expect(pupil.button("Not me")).to_be_in_viewport()
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
    pupil.page.clock.fast_forward("31:00")
    pupil.sees("Is this you?")
    assert (pupil.layout_faults(), pupil.serious_findings(), pupil.stage.count()) == ([], [], 0)
    ready(pupil).press("Not me")
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
    pupil.sees("Step 1 of")
    pupil.press("I was here before")
    pupil.do("this-person")
    pupil.press(YES)
    pupil.sees("Step 3 of")


def test_a_released_pages_store_is_read_and_left_alone_until_next_person_clears_it(student, tmp_path):
    page = tmp_path / "new.html"
    publish(SECOND / "data/lessons/every.toml", "--out", page, "--data", tmp_path)
    (tmp_path / "old.html").write_text("<title>Old</title>", encoding="utf-8")
    pupil = student(offline=True)
    pupil.page.goto((tmp_path / "old.html").as_uri())
    stored = [*(lay_out("page", tmp_path / "old") / "work.sqlite").read_bytes()]
    pupil.page.evaluate(IN_THE_OLD_FOLDER, stored)
    ready(pupil, page.as_uri()).sees("Di")
    question, name = (pupil.page.locator(part).bounding_box() for part in (".invitation h2", ".asked-about"))
    assert name["y"] >= question["y"] + question["height"]
    pupil.press(YES)
    pupil.sees("Step 4 of")
    pupil.press("Home")
    assert pupil.page.evaluate(IN_THE_OLD_FOLDER) == [[stored], "0.5"]
    pupil.press("Next person", "Yes, clear it")
    files, note = pupil.page.evaluate(IN_THE_OLD_FOLDER)
    assert (files, note == "0.5") == ([], False)
    ready(pupil, f"{page.as_uri()}?again").sees("Step 1 of")


def test_on_a_phone_the_next_child_takes_her_own_step_and_namesakes_give_a_code(student, one_file, tmp_path):
    def looks_right():
        return (pupil.layout_faults(), pupil.serious_findings()) == ([], [])

    def hand_in_as(code):
        pupil.press("Hand in")
        pupil.fill("Your name", "Sam Lee")
        pupil.fill("Your code, if you have a card", code)

    pupil = ready(student("360", offline=True), one_file.as_uri())
    pupil.press("Next", "Next")
    hand_in_as("BCDFG")
    saved(pupil, "Save my file", tmp_path)
    pupil.sees("It is someone else’s turn")
    assert looks_right()
    pupil.press("Close")
    pupil.do("cross")
    pupil.press("Check")
    hand_in_as("ZZZZZ")
    pupil.press("Save my file", "No, I am someone else")
    pupil.sees("Step 3 of “Cross it out”")
    assert looks_right()
    saved(pupil, "Yes, I did", tmp_path)
    ready(pupil, f"{one_file.as_uri()}?again").press("Not me", "I was here before")
    assert looks_right()
    pupil.do("this-person")
    pupil.press(YES)
    assert looks_right()
    pupil.fill("Your code", "bcdfg")
    pupil.press("Go on")
    pupil.sees("Step 3 of")
