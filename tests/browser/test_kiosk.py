"""The unattended screen in a real browser, whose clock the test winds on."""

from playwright.sync_api import expect

from tests.servers import running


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
        visitor.button("Let’s find out").click()
        with visitor.page.expect_navigation():
            visitor.page.clock.fast_forward(9_000)
        expect(visitor.window).to_contain_text("Can you find the secret rule?")
        visitor.press("Let’s find out")
        visitor.leave()
        # The browser rightly complained of the dead kernel.
        visitor.errors.clear()
