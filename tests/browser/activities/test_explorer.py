"""The explorer works in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import STILL_SIZES, QuickStudent
from tests.browser.walks import explorer_walks


@pytest.mark.slow
def test_two_hundred_thousand_rules_are_explored(student, classroom):
    visitor = student().visit(classroom.url)
    words = {
        "large": "of these 232,802 rules",
        "refused": "too many rules",
        "no-rule-left": "No rule on this list fits",
    }
    for screen in explorer_walks.explore(visitor):
        assert (screen, visitor.layout_faults()) == (screen, [])
        expect(visitor.window).to_contain_text(words.get(screen, "still possible"))
        if screen in ("large", "no-rule-left"):
            assert visitor.serious_findings() == []
    expect(visitor.window.locator(".marked li")).to_have_count(3)


@pytest.mark.slow
@pytest.mark.parametrize("size", STILL_SIZES)
def test_the_explorer_holds_still(student, classroom, size):
    visitor = student(size, kind=QuickStudent).visit(classroom.url)
    for screen in explorer_walks.dither(visitor):
        assert (screen, visitor.layout_faults()) == (screen, [])
