"""A published page copes with a frame, a host's policy, or a browser that lacks something."""

import html
import shutil

import pytest
from playwright.sync_api import expect

import ikyd
from tests.browser.publishing.pages import READY, ready
from tests.servers import running, static_host

pytestmark = pytest.mark.slow
SIZE = 'width="1200" height="680"'
FRAMES = {
    "no downloads": f'<iframe src="one.html" sandbox="allow-scripts allow-same-origin" {SIZE}></iframe>',
    "no origin": f'<iframe src="one.html" sandbox="allow-scripts" {SIZE}></iframe>',
    "srcdoc": f'<iframe srcdoc="PAGE" {SIZE}></iframe>',
    "blob": f"""<iframe {SIZE}></iframe><script>fetch("one.html").then((reply) => reply.blob())
        .then((page) => (document.querySelector("iframe").src = URL.createObjectURL(page)))</script>""",
}
POLICIES = {
    "nothing inline": "default-src 'self'",
    "no scripts": "script-src 'none'",
    "no styles": "style-src 'self'",
    "no pictures": "img-src 'self'",
    "no imports": "script-src 'self' 'unsafe-inline' 'unsafe-eval'",
    "no compiling": "script-src 'self' 'unsafe-inline' data: blob:",
}


def in_a_frame(pupil, one_file, folder, kind):
    shutil.copy(one_file, folder)
    frame = FRAMES[kind].replace("PAGE", html.escape(one_file.read_text(encoding="utf-8")))
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    (folder / "course.html").write_text(head + frame, encoding="utf-8")
    with static_host(folder) as address:
        pupil.page.goto(f"{address}course.html")
        pupil.window = pupil.page.frame_locator("iframe").locator(".ikyd.window")
        expect(pupil.page.frame_locator("iframe").locator(READY)).to_be_visible()
    return pupil


@pytest.mark.parametrize("kind", ["no origin", "srcdoc", "blob"])
def test_it_plays_in_a_frame_with_no_address_of_its_own(student, one_file, tmp_path, kind):
    pupil = in_a_frame(student(), one_file, tmp_path, kind)
    pupil.press("Next")
    pupil.sees("Step 2 of")
    assert pupil.window.locator(".unkept").count() == (kind == "no origin")


def test_where_downloads_are_dropped_the_work_is_copied_and_the_teacher_pastes_it(
    student, one_file, tmp_path
):
    pupil = in_a_frame(student(), one_file, tmp_path, "no downloads")
    pupil.press("Next", "Next", "None of them", "Hand in")
    pupil.fill("Your name", "Zoë")
    downloads = []
    pupil.page.on("download", lambda download: downloads.append(download))
    pupil.press("Save my file")
    pupil.sees("Not there? Use text instead.")
    pupil.press("Use text instead")
    pupil.button("Copy").click()
    pupil.sees("It is copied.")
    assert downloads == []
    pupil.errors[:] = [error for error in pupil.errors if "allow-downloads" not in error]

    with running("serve", "--data", tmp_path / "data") as server:
        pupil.window = pupil.page.locator(".ikyd.window")
        teacher = pupil.visit(server.console)
        teacher.press("Results", "Take in homework")
        teacher.window.get_by_role("textbox").press("ControlOrMeta+v")
        teacher.button("Take it in").click()
        teacher.sees("with no problem: 1 of 1.")
        expect(teacher.window.get_by_role("textbox")).to_be_empty()
        teacher.leave()
    assert ikyd.results(tmp_path / "data").label.tolist() == ["Zoë"]


@pytest.mark.parametrize("kind", POLICIES)
def test_a_page_that_its_hosts_policy_blocks_says_so(student, one_file, kind):
    pupil = student()
    with static_host(one_file.parent, {"Content-Security-Policy": POLICIES[kind]}) as address:
        pupil.page.goto(address + one_file.name)
        expect(pupil.page.locator("#starting > :visible")).to_contain_text(["not allowed to run here"])
        assert pupil.page.locator("#starting > :visible").count() == 1
        pupil.leave()
    pupil.errors.clear()  # The browser rightly complained.


def test_one_file_plays_where_its_host_allows_no_fetching(student, one_file):
    with static_host(one_file.parent, {"Content-Security-Policy": "connect-src 'none'"}) as address:
        ready(student(), address + one_file.name).sees("Step 1 of")


@pytest.mark.parametrize(
    ("lack", "said"),
    [
        ("delete window.DecompressionStream", "is too old"),
        (
            "WebAssembly.compileStreaming = async () => { throw new WebAssembly.CompileError(); }",
            "is too old",
        ),
        ("delete window.WebAssembly", "needs WebAssembly, which is turned off"),
    ],
    ids=["no feature", "old WebAssembly", "no WebAssembly"],
)
def test_a_browser_that_lacks_something_is_told_what(student, one_file, lack, said):
    pupil = student(offline=True)
    pupil.page.add_init_script(lack)
    pupil.page.goto(one_file.as_uri())
    expect(pupil.page.get_by_text(said)).to_be_visible()


def test_a_file_that_was_cut_short_says_so(student, one_file, tmp_path):
    (tmp_path / "cut.html").write_bytes(one_file.read_bytes()[:5_000_000])
    pupil = student(offline=True)
    pupil.page.goto((tmp_path / "cut.html").as_uri())
    expect(pupil.page.get_by_text("This file is damaged")).to_be_visible()
