"""A kiosk and a full room look after themselves in a real browser."""

import pytest
from nbformat import v4, write
from playwright.sync_api import expect

from tests.browser.student import STILL_SIZES, QuickStudent
from tests.servers import HOME, LAN_ON_LOOPBACK, running, wait_for


@pytest.mark.slow
def test_a_kiosk_warns_resets_and_mends_itself(student):
    with running("serve", "--kiosk", "rings") as server:
        visitor = student()
        visitor.page.clock.install()
        visitor.visit(server.url)
        assert (visitor.layout_faults(), visitor.serious_findings()) == ([], [])
        visitor.press("Let’s find out", "Let’s play")
        assert visitor.layout_faults() == []
        visitor.answered(lambda: visitor.page.clock.fast_forward(91_000))
        visitor.press("I’m still here")
        expect(visitor.stage).to_contain_text("Your turn.")
        visitor.answered(lambda: visitor.page.clock.fast_forward(91_000))
        visitor.answered(lambda: visitor.page.clock.fast_forward(21_000))
        expect(visitor.window).to_contain_text("Can you find the secret rule?")

        for kernel in server.kernels():
            kernel.kill()
        visitor.page.wait_for_event("framenavigated", timeout=60_000)
        expect(visitor.window).to_contain_text("Can you find the secret rule?")
        visitor.press("Let’s find out")
        visitor.leave()
        # The browser rightly complained of the dead kernel.
        visitor.errors.clear()


@pytest.mark.slow
def test_a_warm_seat_works_behind_the_code_and_the_next_page_waits_for_it(student):
    with running("serve", HOME, "--lan", "--seats", 1, command=LAN_ON_LOOPBACK) as server:
        wait_for(lambda: "seats are ready" in server.output, "the warm-up")
        address = server.here
        first, second = student().visit(address), student()
        first.press("Start: Cross it out")
        second.page.goto(address)
        expect(second.page.get_by_role("heading")).to_have_text("Every seat is taken")
        assert second.serious_findings() == []
        first.leave()
        expect(second.window).to_contain_text("Pick a lesson")
        second.leave()
        assert all("503" in error for error in second.errors)
        second.errors.clear()


@pytest.mark.slow
def test_a_kiosk_holds_still_at_each_size(student):
    with running("serve", "--kiosk", "the-2-4-6-trap") as server:
        visitor = student(kind=QuickStudent)
        visitor.page.clock.install()
        visitor.visit(server.url)
        for size in STILL_SIZES:
            visitor.resize(size)
            visitor.press("Let’s find out", "Next")
            visitor.answered(lambda: visitor.page.clock.fast_forward(91_000))
            visitor.press("I’m still here", "Next person")
        visitor.leave()


@pytest.mark.slow
def test_a_menu_fits_each_screen_and_a_reader_who_scrolls_is_still_there(student, tmp_path):
    text = "# Long notes\n\n" + "Read [this](https://example.org/).\n\n" * 80
    cells = [v4.new_markdown_cell(text), v4.new_code_cell("import ikyd\nikyd.lesson('cross-it-out')")]
    write(v4.new_notebook(cells=cells), tmp_path / "notes.ipynb")
    names = [
        tmp_path / "notes.ipynb",
        "line",
        "rings",
        "who",
        "if-then",
        "W1",
        "G1",
        "K1",
        "T1",
        "V1",
        "S1",
        "V2",
    ]
    with running("serve", *(f"--kiosk={name}" for name in names), "--title", "Ann’s <b>Hall</b>") as server:
        visitor = student()
        page = visitor.page
        page.clock.install()
        visitor.visit(server.url)
        assert page.title() == "Ann’s <b>Hall</b>"
        visitor.answered(lambda: page.mouse.click(5, 5))
        for width, height in ((1080, 1920), (1024, 768), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollHeight") == height
        assert (visitor.layout_faults(), visitor.serious_findings()) == ([], [])
        visitor.answered(page.get_by_role("button", name="Long notes").click)
        expect(page.locator("[data-inset] .lesson")).to_be_attached()
        assert page.locator("a[href^=http], [data-do=hand-in], [data-do=whole-class]").count() == 0
        page.clock.fast_forward(80_000)
        page.evaluate("new Promise(done => { addEventListener('scroll', done); scrollBy(0, 900) })")
        page.clock.fast_forward(80_000)
        expect(page.get_by_role("button", name="Next person")).to_be_in_viewport()
        visitor.answered(page.locator("[data-key=kiosk-menu]").click)
        visitor.answered(lambda: page.clock.fast_forward(91_000))
        expect(page.get_by_text("Touch anywhere to begin.")).to_be_visible()
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0
        visitor.leave()
