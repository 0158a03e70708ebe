"""What the course doesn't reach holds still too: a teacher's own lessons, the steppers and many clues."""

import nbformat
import pytest
from playwright.sync_api import expect

from ikyd import load_deck
from tests.browser.restless import RestlessStudent
from tests.browser.student import STILL_SIZES
from tests.samples import EVERY_KIND, EXPLAIN, lesson_text
from tests.servers import running

pytestmark = pytest.mark.slow
STEPPER = """import ikyd
rules = ["color = pink", "color = blue", "character = cat", "number is odd", "number >= 3", "number <= 4"]
start = ikyd.hypotheses(ikyd.load_deck("characters"), rules)
seen = start.yes("pink cat 3").no("blue goat 2").no("green cat 5")
ikyd.stepper(seen, {options})"""


def test_every_kind_of_step_holds_still(student, own_classroom):
    server, data = own_classroom
    path = data / "lessons/every.toml"
    path.write_text(lesson_text(*EVERY_KIND, EXPLAIN, title="Every"), encoding="utf-8")
    pupil = student(kind=RestlessStudent).visit(server.url)
    for size in STILL_SIZES:
        pupil.resize(size)
        pupil.press("Start: Every")
        for screen in pupil.play(path, well=False):
            assert pupil.layout_faults() == [], (size, screen)
        pupil.press("Start again", "Yes, start again", "Home")


def test_a_notice_moves_nothing_and_a_tap_puts_it_away(student, classroom):
    pupil = student("phone", kind=RestlessStudent).visit(classroom.url)
    pupil.press("Start: Can we tell yet?", "Next")
    assert pupil.window.locator("header").bounding_box()["height"] < 60
    assert pupil.button("Not me").bounding_box()["y"] < 10
    for size in STILL_SIZES:
        pupil.resize(size)
        pupil.press("Back", "Next")
        parts = pupil.window.locator(".prompt, .tile")
        places = "parts => parts.map(one => one.getBoundingClientRect().top)"
        before = parts.evaluate_all(places)
        pupil.press("Check")
        assert parts.evaluate_all(places) == before
        pupil.answered(pupil.stage.locator(".notice").click)
        expect(pupil.stage.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        ("characters", ["number is odd", "color = pink"]),
        ("triples", ["first < second", "first is even"]),
        ("things", ["alive", "not alive"]),
    ],
)
def test_a_class_can_read_twenty_clues(student, own_classroom, deck, rules):
    server, data = own_classroom
    cards = [card.name for card in load_deck(deck)][::3][:21]
    text = lesson_text({"kind": "investigate"}, title=f"Many {deck}", deck=deck, rules=rules, secret=rules[0])
    (data / f"lessons/many-{deck}.toml").write_text(text, encoding="utf-8")
    teacher = student(kind=RestlessStudent).visit(server.url)
    teacher.deck = load_deck(deck)
    teacher.press(f"Whole class: Many {deck}")
    for count, card in enumerate(cards, 1):
        teacher.test_card(card)
        assert teacher.layout_faults() == [], count
    assert teacher.window.locator(".clue").count() >= 20

    # The check must notice if the clues go back to one row.
    teacher.window.locator(".trays").evaluate("trays => trays.removeAttribute('data-packed')")
    assert any("is clipped" in fault for fault in teacher.layout_faults())


@pytest.mark.parametrize("options", ["", "predict=True, belief=True"])
def test_a_stepper_holds_still(student, tmp_path, options):
    cell = nbformat.v4.new_code_cell(STEPPER.format(options=options))
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "stepper.ipynb")
    with running("serve", tmp_path / "stepper.ipynb") as server:
        pupil = student(kind=RestlessStudent).visit(server.url)
        for size in STILL_SIZES:
            pupil.resize(size)
            for _clue in range(3):
                pupil.press("Next")
                if pupil.button("No").count():
                    pupil.press("Back", "Next", "No")
            pupil.sees("Clue 3 of 3")
            pupil.press("Next", "Back", "Back", "Back", "Back")
            pupil.window.get_by_role("slider").focus()
            pupil.key("End")
            pupil.sees("Clue 3 of 3")
            pupil.key("Home")
        pupil.leave()


def test_sixteen_facts_on_each_card_hold_still_and_can_be_read(student, own_classroom):
    server, data = own_classroom
    columns = [f"feature{letter}" for letter in "abcdefghijklmnop"]
    rows = [",".join([f"beast {n}", *(str(at + 1 >> n & 1) for at in range(16))]) for n in range(5)]
    (data / "decks/beasts.csv").write_text("\n".join([",".join(["name", *columns]), *rows]), encoding="utf-8")
    steps = [
        {"kind": "cross-out", "card": "beast 0"},
        {"kind": "choose-test", "cards": ["beast 1", "beast 2"]},
    ]
    path = data / "lessons/beasts.toml"
    text = lesson_text(*steps, title="Beasts", deck="beasts", rules=columns, secret="featurea")
    path.write_text(text, encoding="utf-8")
    pupil = student().visit(server.url)
    for size in ("phone", "1280x720"):
        pupil.resize(size)
        pupil.press("Start: Beasts")
        facts = pupil.stage.locator(".fact-list > span")
        expect(facts).to_have_count(16)
        assert facts.first.evaluate("fact => parseFloat(getComputedStyle(fact).fontSize)") >= 12
        for screen in pupil.play(path):
            assert pupil.layout_faults() == [], (size, screen)
        pupil.press("Start again", "Yes, start again", "Home")
