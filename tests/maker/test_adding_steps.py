"""A teacher adds a step of any kind to any lesson, and edits it with no file in sight."""

import subprocess
import sys

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.maker.steps.effects import played
from ikyd.maker.steps.offers import KINDS, LINES, addition
from ikyd.maker.steps.reading import step_of
from ikyd.maker.steps.settings import opened_step, settings_of
from ikyd.teaching.lessons.checking import walk
from tests.presses import send, twice
from tests.samples import load_lesson

ANYWHERE = {"tell", "explain", "multiple-choice", "new-secret", "valid", "counterexample", "shade"}
IN_LOGIC = ANYWHERE | {"fill-table", "same-meaning", "symbolize"}
ON_CARDS = IN_LOGIC | {"selection"}
ON_RULES = {
    "cross-out",
    "predict",
    "choose-test",
    "investigate",
    "state-rule",
    "conjecture",
    "place",
    "count",
}
TOLD = {"rule-out", "follows", "solve"}
WORDS = 'steps = [{ kind = "tell", text = "Hello." }]'
PETS = 'deck = "characters"\nrules = ["color = pink", "color = blue", "character = cat", "number >= 4"]\n'
GRID = 'grid.categories = { person = ["Ann", "Bo", "Cy"], pet = ["cat", "dog", "fish"] }\n'
TABLE = 'argument = { premises = ["p → q", "q ∨ r"], conclusion = "r" }\n'
SET = """versions = true
draws = [{ steps = [1, 2] }]
steps = [
  { kind = "valid", argument = { premises = ["p"], conclusion = "q" } },
  { kind = "valid", argument = { premises = ["q"], conclusion = "q ∨ r" } },
  { kind = "valid", argument = { premises = ["p ∨ q"], conclusion = "r" } },
]"""
LESSONS = {
    "rules": (f'{PETS}secret = "character = cat"\n{WORDS}', ON_CARDS | ON_RULES | {"weigh"}),
    "suspects": (
        f'deck = "monsters"\nsuspects = "all"\nsecret = "Zug"\n{WORDS}',
        ON_CARDS | TOLD | {"choose-question"},
    ),
    "worlds": (
        f'worlds.columns = {{ a = [1, 2], b = [1, 2] }}\nsecret = "a = 1 and b = 2"\n{WORDS}',
        ON_CARDS | TOLD | {"choose-question"},
    ),
    "grid": (GRID + WORDS, ANYWHERE | TOLD),
    "knowledge": (
        f'worlds.columns = {{ a = [1, 2], b = [1, 2] }}\nsees = {{ Al = ["a"], Bo = ["b"] }}\n{WORDS}',
        ON_CARDS | TOLD,
    ),
    "table": (TABLE + WORDS, IN_LOGIC | {"rule-out", "follows"}),
    "terms": (
        f'argument = {{ premises = ["all cats are pets"], conclusion = "some pets are cats" }}\n{WORDS}',
        IN_LOGIC | {"follows"},
    ),
    "set": (SET, IN_LOGIC | {"rule-out", "follows"}),
    "words": (WORDS, IN_LOGIC | {"rule-out", "follows"}),
}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))

    def open_lesson(text):
        (tmp_path / "lessons").mkdir()
        (tmp_path / "lessons/mine.toml").write_text(f'format = 1\ntitle = "Mine"\n{text}', encoding="utf-8")
        maker = ikyd.make()
        send(maker, "open:lesson:mine", "stage:lesson")
        return maker

    return open_lesson


def saved(maker):
    assert "Save the lesson" in send(maker, "close-step").text
    send(maker, "save")
    return load_lesson("mine")


def fault(page, setting):
    return page.select_one(f".step-setting[data-key='{setting}'] .notice").text


def test_every_kind_of_step_is_offered_somewhere_and_has_a_label_for_each_setting():
    assert set().union(*(kinds for _text, kinds in LESSONS.values())) == set(KINDS)
    for kind in KINDS.values():
        assert all(one.caption.label and "" not in one.choices.values() for one in settings_of(kind))


@pytest.mark.parametrize("name", LESSONS)
def test_each_kind_that_suits_is_offered_and_its_draft_plays(opened, name):
    text, kinds = LESSONS[name]
    page = send(opened(text), "add-step")
    assert {one["data-value"] for one in page.select("[data-do=insert]:not([disabled])")} == kinds
    setup = load_lesson("mine")
    lesson = played(setup.source, setup.deck)
    for kind in kinds:
        new = addition(KINDS[kind], lesson, len(lesson.walked), setup.deck)
        assert kind in [step.kind for step in new.steps]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rules", "suspects", "grid", "table"])
def test_a_lesson_with_every_kind_added_is_saved_checked_and_reopened(opened, tmp_path, name):
    text, kinds = LESSONS[name]
    maker = opened(text)
    order = [kind for kind in LINES if kind in kinds and (name == "table" or kind not in IN_LOGIC)]
    if name != "table":
        order.append("new-secret")
    last = 1
    for kind in order:
        page = send(maker, f"add-step:{last}", f"insert:{kind}")
        if page.select(".dialog"):
            page = send(maker, "confirm")
        last = int(page.select_one("[data-key=editing] h3").text.partition(".")[0])
    assert {step.kind for step in saved(maker).steps} >= set(order)
    subprocess.run([sys.executable, "-m", "ikyd", "check", tmp_path / "lessons/mine.toml"], check=True)
    page = send(maker, "stage:start", "open:lesson:mine", "stage:lesson")
    assert len(page.select(".planned")) == len(load_lesson("mine").steps)


@pytest.mark.parametrize("name", ["order-matters", "say-it-in-symbols", "all-some-and-none"])
def test_a_step_that_is_opened_and_not_changed_stays_as_it_was(name):
    for at, step in enumerate(load_lesson(name).source.steps):
        assert step_of(opened_step(step, at), None, None) == step


def test_a_drafted_test_splits_the_rules_and_a_rule_is_typed_in_english(opened):
    maker = opened(LESSONS["rules"][0])
    send(maker, "insert:choose-test", "close-step", "add-step:1", "insert:place")
    send(
        maker,
        "step-text:rings:0:0:green cats",
        "step-choice:card:0:0:green cat 2",
        "step-text:rings:1:1:Mine",
    )
    _tell, place, choose = walk(saved(maker))
    assert (place.step.card, place.step.rings[1].title) == ("green cat 2", "Mine")
    assert place.before.deck.rule(place.step.rings[0]).answers(None).yes.bit_count() == 6
    assert choose.after.remaining.count == 2


def test_a_mistake_stays_beside_its_box_through_a_reload_and_harms_nothing(opened):
    maker = opened(WORDS)
    page = send(maker, "insert:same-meaning", "step-text:one:0:0:p -> (q", "step-text:why:0:0:Look.")
    assert "(" in fault(page, "one")
    maker = ikyd.make()
    page = send(maker)
    assert (
        page.select_one("[data-prefix='one:0:0:']")["value"],
        len(page.select(".step-setting .notice")),
    ) == (
        "p -> (q",
        1,
    )
    assert "Leave without mending it?" in send(maker, "close-step").text
    send(maker, "stay", "step-text:one:0:0:q -> p")
    step = saved(maker).steps[1]
    assert (step.one, step.why) == ("q -> p", "Look.")


def test_options_are_added_reworded_and_dropped_and_the_answer_follows(opened):
    maker = opened(WORDS)
    send(maker, "insert:multiple-choice", "step-text:options:1:0:Right", "add-row:options")
    assert fault(send(maker, "step-text:options:3:0:Right"), "options") == "It offers the same answer twice."
    twice(maker, "drop-row", "options:0")
    send(maker, "step-text:options:2:0:Other")
    step = saved(maker).steps[1]
    assert (step.options, step.answer) == (["Right", "A false conclusion", "Other"], "Right")


def test_settings_that_must_change_together_are_held_until_they_agree(opened):
    maker = opened(LESSONS["worlds"][0])
    assert fault(send(maker, "insert:selection", "step-text:sides:0:1:E, K"), "sides")
    assert not send(maker, "step-text:rule:0:0:if letter = E then number = 8").select(".step-setting .notice")
    assert walk(saved(maker))[1].key == ("E", "3")


def test_a_new_secret_may_be_off_the_list_and_undo_brings_back_the_draft(opened):
    maker = opened(LESSONS["rules"][0])
    send(maker, "insert:new-secret", "step-text:secret:0:0:green")
    step = saved(maker).steps[1]
    assert (step.secret, step.secret_is_listed) == ("color = green", False)
    send(maker, "edit-step:1", "step-choice:secret:0:0:color = blue", "undo-step")
    assert saved(maker).steps[1] == step


def test_the_maker_says_what_a_step_would_spoil_or_break(opened):
    maker = opened(f'{GRID}steps = [{{ kind = "follows", claim = "pet(Ann) = cat" }}]')
    page = send(maker, "add-step:0", "insert:solve")
    assert "Step 2 (Is it true?) has the answer" in page.select_one(".dialog").text
    assert len(send(maker, "stay", "close-step").select(".planned")) == 1
    page = send(maker, "add-step", "insert:rule-out", "step-choice:clue:0:0:pet(Ann) = cat", "move-step:0")
    assert "has the answer “Must be true”, where it had “Can’t tell yet”" in page.text
    send(maker, "close-step", "add-step", "insert:rule-out")
    assert "can’t be true together" in fault(send(maker, "step-text:clue:0:0:pet(Bo) = cat"), "clue")
    page = send(maker, "undo-step", "close-step", "stage:start", "copy:lesson:cross-it-out")
    assert "would break the lesson: step 6" in send(maker, "add-step:1", "insert:investigate").text


def test_a_problem_stays_in_its_draw_when_it_is_edited_or_a_step_goes_before_it(opened):
    maker = opened(SET)
    send(
        maker, "edit-step:1", "step-text:argument.conclusion:0:0:r", "close-step", "add-step:0", "insert:tell"
    )
    lesson = saved(maker).source
    assert (lesson.draws[0].steps, lesson.steps[2].argument.conclusion) == ([2, 3], "r")


def test_an_added_step_outlasts_a_change_to_its_argument(opened):
    maker = opened('steps = [{ kind = "valid", argument = { premises = ["p → q", "q"], conclusion = "p" } }]')
    send(
        maker,
        "insert:follows",
        "close-step",
        "stage:arguments",
        "argument-text:p → q\n¬q\n∴ p",
        "make-lesson",
    )
    valid, follows = load_lesson("mine").steps
    assert (valid.argument.premises[1], follows.kind) == ("¬q", "follows")


def test_planning_afresh_asks_before_it_drops_an_added_clue(maker):
    page = send(maker, "stage:rules", "save")
    card = page.select("[data-input=add] option")[1]["value"]
    assert "any steps that you added" in send(maker, f"add:{card}", "band:16+").select_one(".dialog").text
