"""A table is filled in, and a formula is written, by touch and by keyboard in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import TouchStudent
from tests.findings.logic.formulas import FILL_16, SAME, SYMBOLIZE, formula_lesson
from tests.servers import LAN_ON_LOOPBACK, running

pytestmark = pytest.mark.slow
TABLE = FILL_16 | {"given": ["p ∧ q", "¬s"]}
# These are its open columns, with a slip in row 15 of “r ∨ ¬s”.
COLUMNS = ["TTFT" * 3 + "TTTT", "TTFT" + "T" * 12]
# The device has a voice, which only notes what it is given to say.
VOICE = """window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-US", default: true }];
speechSynthesis.speak = ({ text }) => heard.push(text);"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / "lessons").mkdir()
    for title, steps in {"Table": [TABLE], "Signs": [SYMBOLIZE, SAME]}.items():
        (data / f"lessons/{title}.toml").write_text(formula_lesson(*steps, title=title), encoding="utf-8")
    with running("serve", "--lan", "--data", data, command=LAN_ON_LOOPBACK) as server:
        yield server.here


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_a_long_table_is_typed_and_its_slip_is_in_view(student, address, size):
    pupil = student(size, reduced_motion="reduce").visit(address)
    pupil.press("Start: Table")
    assert pupil.layout_faults() == []
    pupil.answered(lambda: pupil.page.keyboard.type("".join(COLUMNS)[:-1]))
    pupil.page.reload()
    expect(pupil.window.locator(".filling-cell .truth-value")).to_have_count(31)
    pupil.go()
    pointed = pupil.window.locator(".filling-pointed")
    expect(pointed).to_be_in_viewport(ratio=0.99)
    pupil.use(pointed)
    pupil.go()
    pupil.sees("Look at row 15, under “r ∨ ¬s”.")
    expect(pointed).to_be_in_viewport(ratio=0.99)
    assert pupil.layout_faults() == []
    pupil.press("Fix it")
    pointed.focus()
    for key in ("ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"):
        pupil.page.keyboard.press(key)
    pupil.key("f")
    assert size == "phone" or pupil.serious_findings() == []
    pupil.go()
    pupil.sees("Every cell is correct.")


def test_a_formula_is_tapped_in_at_the_caret_and_is_said_in_words(student, address):
    pupil = student("phone", kind=TouchStudent, reduced_motion="reduce")
    pupil.context.add_init_script(VOICE)
    pupil.visit(address).press("Start: Signs", "p", "Clear", "q", "and", "Delete", "implies", "p")
    field = pupil.window.get_by_label("Your formula")
    expect(field).to_have_value("q → p")
    expect(field).not_to_be_focused()
    expect(pupil.window.get_by_role("status")).to_have_text("q implies p")
    assert pupil.layout_faults() == []
    field.focus()
    pupil.page.keyboard.press("Home")
    pupil.press("not")
    expect(field).to_have_value("¬q → p")
    pupil.go()
    pupil.sees("In this case the sentence is")
    assert pupil.serious_findings() == []
    pupil.go()
    assert "p implies q" in pupil.window.locator(".symbols-pair").aria_snapshot()
    pupil.button("Read aloud").tap()
    assert "q implies p" in pupil.page.evaluate("heard")
    pupil.sees("q -> p")
    pupil.press("Yes, the same", "Check")
    assert pupil.layout_faults() == []
