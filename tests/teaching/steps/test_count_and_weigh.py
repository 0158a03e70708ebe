"""The steps Count and Weigh ask about numbers, and name the usual slips."""

import pytest

import ikyd
from ikyd.teaching.lessons.checking import walk
from tests.samples import cross_out, lesson_text, load_lesson

TABLE = {"kind": "count", "rows": "color = pink", "columns": "character = cat"}
WEIGH = {"kind": "weigh", "rules": ["color = pink", "character = cat"]}


@pytest.fixture
def last(write):
    return lambda *steps: walk(load_lesson(write("a.toml", lesson_text(*steps))))[-1]


def test_count_offers_the_usual_slips_and_names_them(last):
    walked = last(TABLE | {"rule": "color = pink or character = cat"})
    assert walked.question.figure.counts == (6, 18, 12, 36)
    assert not any(walked.question.figure.marks)
    outcomes = {name: walked.step.judge(walked.before, (name,)) for name in walked.question.options}
    assert {name: one.mark for name, one in outcomes.items()} == {
        "6": "wrong",
        "30": "wrong",
        "36": "right",
        "42": "wrong",
    }
    assert "leaves out the cards that are both" in outcomes["30"].lines[0]
    assert "both twice" in outcomes["42"].lines[0]
    assert outcomes["36"].lines == ("Add the ticked boxes: 6 + 18 + 12 = 36.",)


def test_a_count_that_the_table_cannot_answer_is_refused(last):
    with pytest.raises(ikyd.IkydError, match="does not take whole boxes"):
        last(TABLE | {"rule": "number is odd"})


@pytest.mark.parametrize(
    ("sampling", "key", "shares"),
    [("strong", "character = cat", [3 / 9, 4 / 9]), ("weak", "a tie", [1 / 3, 1 / 3])],
)
def test_weighing_depends_on_how_the_examples_were_picked(last, sampling, key, shares):
    walked = last(cross_out("pink cat 3"), WEIGH | {"sampling": sampling})
    outcome = walked.step.judge(walked.before, ("color = pink",))
    assert (walked.key, outcome.mark) == ((key,), "wrong")
    assert [one.share for one in outcome.figure.chances] == pytest.approx(shares)
