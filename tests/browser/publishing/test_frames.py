"""A published page is a good guest in a frame of a course's site."""

import pytest
from playwright.sync_api import expect

from tests.browser.publishing.frames import framed, resize
from tests.browser.publishing.pages import READY, saved
from tests.servers import publish, static_host

pytestmark = pytest.mark.slow
PLACE = "[scrollY, history.length]"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("framed")
    publish("cross-it-out", "--out", folder / "site", "--data", folder)
    with static_host(folder / "site") as address:
        yield address


def test_the_manuals_frame_plays_and_leaves_the_course_its_focus_place_and_history(student, site, tmp_path):
    pupil = student()
    page = pupil.page
    with framed(pupil, tmp_path, site) as inside:
        expect(inside.locator(READY)).to_be_visible()
        expect(page.locator("input")).to_be_focused()
        assert page.evaluate("scrollY") == 0
        page.evaluate("scrollTo(0, 200)")
        place = page.evaluate(PLACE)
        pupil.press("Next", "Next", "None of them", "Hand in")
        assert "cross-it-out" in saved(pupil, "Save my file", tmp_path).read_text(encoding="utf-8")
        pupil.press("Close")
        assert page.evaluate(PLACE) == place

        # A step that comes with no press in the frame, as a computer player's does, takes nothing either.
        page.locator("input").click()
        place = page.evaluate(PLACE)
        pupil.answered(lambda: pupil.window.locator("[data-key=go]").dispatch_event("click"))
        expect(page.locator("input")).to_be_focused()
        assert page.evaluate(PLACE) == place

        for height in (3000, 300):
            resize(pupil, height)
            page.evaluate("scrollTo(0, 200)")
            if height == 3000:
                expect(pupil.window.locator("[data-key=go]")).to_be_in_viewport()
            pupil.press("Hand in")
            expect(pupil.window.locator(".dialog")).to_be_in_viewport(ratio=0.99)
            pupil.press("Use text instead", "Close")
            assert page.evaluate("scrollY") == 200

        resize(pupil, 680)
        page.reload()
        pupil.press("Yes, it’s me")
        pupil.sees("Step 4 of")


def test_a_site_that_a_sandbox_cuts_off_from_its_parts_gives_its_address(student, site, tmp_path):
    pupil = student()
    with framed(pupil, tmp_path, site, without=["allow-same-origin"]) as inside:
        expect(inside.locator("#starting > :visible")).to_contain_text([f"into a new tab: {site}"])
        pupil.leave()
    pupil.errors.clear()  # The browser rightly complained.
