"""Each lesson on logic is played well and badly, from its own notebook in JupyterLab and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from ikyd.teaching.lessons.checking import walk
from tests.browser.notebooks.jupyterlab import open_notebook, run_cell
from tests.browser.restless import RestlessStudent
from tests.browser.student import QuickStudent, TouchStudent
from tests.presses import table_presses
from tests.samples import LOGIC, load_lesson

pytestmark = pytest.mark.slow
# What each kind of step says of a right answer, and of a wrong one.
FEEDBACK = {
    "fill-table": ("Every cell is correct", r"Look at row 1, under .+You put [TF]\."),
    "same-meaning": ("mean the same", "mean the same.+(They differ in|columns match)"),
    "symbolize": ("says just what the sentence says", "the sentence is (true|false), but yours is"),
    "valid": ("The argument is (in)?valid", "The argument is (in)?valid"),
    "counterexample": (
        "a counterexample, so|no counterexample, so",
        r"Premise \d is false|conclusion is true",
    ),
    "shade": ("says just what the premises say", r"outlined part.+premise \d says “"),
    "rule-out": (r"rules out \d+ (row|card|world)", "stays|must go"),
    "follows": ("must be true|can’t be true|can’t tell", "must be true|can’t be true|can’t tell"),
    "solve": ("fits every clue", r"[Cc]lue \d"),
    "multiple-choice": ("The answer is", "The answer is"),
}
IN_ASCII = str.maketrans({"¬": "~", "∧": "&", "∨": "v", "→": "->", "↔": "<->"})
# JupyterLab's shortcuts add, cut and retype cells, go from one to the next, and open dialogs.
NOTEBOOK = """() => ({
  cells: [...document.querySelectorAll(".jp-Cell")].map((cell) =>
    [".jp-CodeCell", ".jp-mod-active", ".jp-mod-selected"].map((sort) => cell.matches(sort))),
  dialogs: document.querySelectorAll(".jp-Dialog").length,
  hasFocus: Boolean(document.activeElement.closest(".ikyd.window")),
})"""


class Typist(QuickStudent):
    """This student types tables and formulas key by key, and sees that JupyterLab acts on none of them."""

    # A table also takes 1 and 0, which to JupyterLab mean a heading and a restart.
    signs = "TF"

    def _type(self, *keys):
        before = self.page.evaluate(NOTEBOOK)
        self.answered(lambda: [*map(self.page.keyboard.press, keys)])
        assert self.page.evaluate(NOTEBOOK) == before | {"hasFocus": True}

    def fill_table(self, walked, columns):
        self.window.locator("[data-do=cell]").first.evaluate("reach")
        signs = "".join(columns).translate(str.maketrans("TF", self.signs))
        self._type("ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft", "ArrowUp", *signs)

    def write_formula(self, formula):
        field, typed = self.window.get_by_label("Your formula"), formula.translate(IN_ASCII)
        field.click()
        self._type(*"xdd", *["Backspace"] * 3, "ArrowDown", *typed)
        expect(field).to_have_value(typed)


class Tapper(TouchStudent):
    """This student has no keyboard. To save time, only tables, formulas, drawings and cases get real taps."""

    _is_tapping = False

    def use(self, target):
        (TouchStudent if self._is_tapping else QuickStudent).use(self, target)

    def give(self, walked, answer):
        self._is_tapping = True
        super().give(walked, answer)
        self._is_tapping = False

    def fill_table(self, walked, columns):
        self.do(*table_presses(walked, columns))

    def write_formula(self, formula):
        for sign in formula.replace(" ", ""):
            self.use(self.window.locator(f"[data-insert*='{sign}']"))


def play_and_read(pupil, name, *, well, look=list):
    """Plays an open lesson, and checks each mark and its feedback. `look` gives a screen's other faults."""
    kinds = [one.step.kind for one in walk(load_lesson(name)) if one.key is not None]
    marked = [kind for kind in kinds if kind != "explain"]
    unseen, faults = [*marked], []
    for screen in pupil.play(name, well=well):
        faults += [(screen, fault) for fault in look()]
        mark, words = pupil.stage.evaluate(
            """stage => [stage.querySelector(".headline .stamp")?.classList[1], stage.innerText]"""
        )
        faults += [(screen, raw) for raw in re.findall(r"\{\{|\\[a-z]+|\$", words)]
        if unseen and screen.endswith(f"{unseen[0]}-outcome"):
            of_right, of_wrong = FEEDBACK[unseen.pop(0)]
            if mark not in (["mark-right"] if well else ["mark-wrong", "mark-partly"]):
                faults.append((screen, mark))
            if not re.search(of_right if well else of_wrong, " ".join(words.split())):
                faults.append((screen, words))
    assert (faults, unseen) == ([], [])
    pupil.sees(f": {len(marked) if well else 0} of {len(marked)}.")


@pytest.mark.parametrize("name", LOGIC)
def test_in_its_own_notebook_a_lesson_is_played_badly_and_then_well(student, lab, name):
    pupil = student(kind=Typist, reduced_motion="reduce")
    open_notebook(pupil, lab[0], name)
    run_cell(pupil, 0)
    pupil.sees("Step 1 of")
    pupil.signs = "10"
    play_and_read(pupil, name, well=False)
    pupil.do("again", "confirm")
    pupil.signs = "TF"
    play_and_read(pupil, name, well=True)


@pytest.mark.parametrize(("kind", "well"), [(Tapper, True), (RestlessStudent, False)], ids=["well", "badly"])
@pytest.mark.parametrize("name", LOGIC)
def test_on_a_phone_a_lesson_is_played_well_and_badly(student, class_on_the_network, name, kind, well):
    pupil = student("phone", kind=kind, reduced_motion="reduce").visit(class_on_the_network.here)
    pupil.press(f"Start: {load_lesson(name).title}")
    play_and_read(pupil, name, well=well, look=pupil.layout_faults)
