"""A teacher adds a step in the maker, mends a mistake in it, and a student is asked it."""

import pytest
from playwright.sync_api import expect

from tests.servers import running


@pytest.mark.slow
def test_an_added_step_is_edited_and_previewed(student, tmp_path):
    with running("serve", "--data", tmp_path) as server:
        teacher = student().visit(server.console)

        def is_sound(name):
            for size in ("phone", "1280x720"):
                teacher.resize(size)
                assert teacher.layout_faults() == [], (name, size)
            assert teacher.serious_findings() == [], name

        def finish_typing(label, text):
            teacher.window.get_by_role("textbox", name=label, exact=True).fill(text)
            teacher.key("Tab")

        teacher.press("Make")
        teacher.select("New lesson on", "characters")
        teacher.press("Step: Add one after step 1")
        is_sound("kinds")
        teacher.use(teacher.window.locator("[data-do=insert][data-value=place]"))
        finish_typing("Rings 1, typed", "cute ones")
        expect(teacher.window.locator("[data-key=rings] .notice")).to_contain_text("cute")
        is_sound("editor")
        finish_typing("Rings 1, typed", "green cats")
        expect(teacher.window.locator(".step-setting .notice")).to_have_count(0)
        teacher.answered(
            lambda: teacher.window.locator("select[data-prefix='rings:1:0:']").select_option("color = blue")
        )
        expect(teacher.window.get_by_label("Rings 2, typed")).to_have_value("color = blue")
        finish_typing("Your own prompt", "Where does this one live?")
        teacher.press("Done")
        expect(teacher.button("Edit: step 2")).to_be_focused()
        is_sound("list")
        teacher.press("Preview as a student", "Next")
        teacher.sees("Where does this one live?")
        teacher.leave()
