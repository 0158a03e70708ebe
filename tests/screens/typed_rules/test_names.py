"""Whatever a lesson has called a rule can be typed back, and a name that it has not shown tells nothing."""

import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.inference.induction.rule_lookup import rules_meant
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.moves import GoTo
from tests.presses import send
from tests.samples import CAT, ODD, PINK, lesson_text, load_lesson
from tests.screens.typed_rules.pages import words

FLAMINGO = {"rule": PINK, "title": "Ann’s flamingo!"}
OWN = {"kind": "conjecture", "clues": ["pink cat 3"], "ways": ["type"]}
HIDDEN = {"kind": "tell", "text": "Look.", "panel": "off"}
ANOTHER = {"kind": "new-secret", "secret": ODD, "rules": [ODD, CAT], "panel": "off"}


@pytest.fixture
def reply_after(write):
    """Returns a function that goes past some steps to a conjecture, and tries a text there."""

    def reply_after(steps, text, *presses, rules=(FLAMINGO, CAT), secret=PINK):
        window = ikyd.lesson(write("a.toml", lesson_text(*steps, OWN, rules=[*rules], secret=secret)))
        window.step = len(steps)
        return words(send(window, f"type:{text}", *presses).select_one(".reply"))

    return reply_after


@pytest.mark.parametrize(
    "steps",
    [
        [{"kind": "cross-out", "card": "pink cat 1"}],
        [{"kind": "cross-out", "card": "pink cat 1"}, ANOTHER],
        [HIDDEN | {"text": "Is it {{possible: color = pink}}?"}],
        [HIDDEN | {"talk": "Is it “Ann’s flamingo!”?"}],
        [{"kind": "state-rule", "panel": "off"}],
        [HIDDEN, ANOTHER],
    ],
    ids=["list", "earlier list", "blank", "talk", "reveal", "last secret"],
)
def test_a_name_that_was_on_show_is_understood(reply_after, steps):
    assert "I read that as: The card is pink." in reply_after(steps, "ann's Flamingo")


@pytest.mark.parametrize(
    "step",
    [
        {"kind": "place", "card": "pink cat 2", "rings": [FLAMINGO]},
        {"kind": "count", "rows": FLAMINGO, "columns": CAT, "rule": CAT},
        OWN | {"look_for": FLAMINGO},
    ],
    ids=["ring", "table", "looked for"],
)
def test_so_is_a_steps_own_name_for_a_rule(reply_after, step):
    assert "The card is pink." in reply_after([step], "Ann’s flamingo", rules=[CAT, ODD], secret=CAT)


@pytest.mark.parametrize("text", ["Ann’s flamingo!", "Ann’s flamingi!"])
@pytest.mark.parametrize("steps", [[], [HIDDEN], [HIDDEN | {"panel": "count"}]])
def test_a_hidden_name_gets_the_reply_that_it_would_if_no_rule_had_it(reply_after, steps, text):
    assert reply_after(steps, text, "add") == reply_after(steps, text, "add", rules=[PINK, CAT])


def test_a_slip_in_a_name_on_show_gets_the_name(reply_after):
    reply = reply_after([{"kind": "cross-out", "card": "pink cat 1"}], "Ann’s flamingi", "add")
    assert "Did you mean “Ann’s flamingo!”?" in reply


def test_a_name_means_what_it_meant_last(reply_after):
    renamed = ANOTHER | {"rules": [ODD, FLAMINGO | {"rule": CAT}], "panel": "list"}
    assert "The card is a cat." in reply_after([HIDDEN | {"panel": "list"}, renamed], "Ann’s flamingo")


def test_a_rule_whose_text_is_another_rules_name_is_marked_as_it_was_read(write):
    rules = [{"rule": "horns and spots", "title": "Horns"}, "fangs"]
    text = lesson_text({"kind": "state-rule"}, deck="monsters", rules=rules, secret="horns and spots")
    window = ikyd.lesson(write("a.toml", text))
    assert "That is it!" not in send(window, "way:type", "type:horns = yes", "check").text
    assert "That is it!" in send(window, "back", "type:horns", "check").text


def test_the_courses_earlier_titles_serve_in_a_later_puzzle():
    lesson = load_lesson("and-or-not")
    at = max(at for at, step in enumerate(lesson.steps) if step.kind == "conjecture")
    named = lesson_view(lesson, Activity.replay(lesson, [GoTo(at)]).state).named_rules
    assert rules_meant("not (heart or face)", lesson.deck, named).sure.title == "Not (heart or face)"
    assert "Neither red nor even" not in [rule.title for rule in named]
