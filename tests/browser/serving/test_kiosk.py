"""A kiosk and a full room look after themselves in a real browser."""

import pytest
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
