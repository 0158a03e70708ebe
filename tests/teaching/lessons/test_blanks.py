"""The engine fills a lesson's blanks, and points out numbers and verdicts that were typed instead."""

import pytest

import ikyd
from ikyd.teaching.lessons.checking import unproved_prose, walk
from tests.samples import cross_out, lesson_text, load_lesson


@pytest.fixture
def lesson(write):
    """Its second step says this, when pink, cat and odd are left."""
    return lambda text: load_lesson(
        write("a.toml", lesson_text(cross_out("pink cat 3"), {"kind": "tell", "text": text}))
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "{{left}} of {{total}}, {{gone}} gone, {{clues}} clue, {{cards}} cards",
            "3 of 4, 1 gone, 1 clue, 72 cards",
        ),
        ("{{survivors}}", "“Pink”, “Cats” and “Odd number”"),
        ("It {{verdict}}, and a goat {{verdict: pink goat 1}}.", "It fits, and a goat does not fit."),
        ("{{yes: pink goat 1}} to {{no: pink goat 1}}", "2 to 1"),
        ("Odd {{says: number is odd @ blue cat 2}}.", "Odd says no."),
        ("{{possible: color = pink}}, not {{fallen: color = blue}}", "“Pink”, not “Blue”"),
        # 1/18 over 1/18 + 1/24 + 1/36.
        ("{{size: character = cat}} {{strong: character = cat}} {{weak: character = cat}}", "18 44% 33%"),
    ],
)
def test_a_blank_is_filled_by_the_engine(lesson, text, said):
    assert walk(made := lesson(text))[1].question.prompt == said
    assert unproved_prose(made) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{possible: color = blue}}", "“Blue” is crossed out by then"),
        ("{{fallen: color = pink}}", "“Pink” is still possible then"),
        ("{{yes: red cat 3}}", "has no card"),
    ],
)
def test_an_untrue_claim_is_refused(lesson, text, cause):
    with pytest.raises(ikyd.IkydError, match=f"step 2.*{cause}"):
        lesson(text)


@pytest.mark.parametrize(
    "text",
    [
        "Now three rules are left.",
        "Only 2 remain.",
        "It is 40% likely.",
        "This card fits.",
        "So blue cat 2 does not fit.",
        "{{lefts}}",
    ],
)
def test_a_typed_number_or_verdict_is_pointed_out(lesson, text):
    (remark,) = unproved_prose(lesson(text))
    assert remark.startswith("step 2 has")


@pytest.mark.parametrize("text", ["Look at step 1.", "What if this card fits?", "Think of pink cat 3."])
def test_words_that_claim_nothing_pass(lesson, text):
    assert unproved_prose(lesson(text)) == []


def test_a_blank_is_checked_against_its_own_puzzle(write):
    verdict = {"kind": "tell", "text": "It {{verdict}}."}
    mystery = {"kind": "new-secret", "secret": "pink cat 3", "suspects": ["pink cat 3", "blue cat 2"]}
    made = load_lesson(write("a.toml", lesson_text(cross_out("pink cat 3"), verdict, mystery, verdict)))
    assert [one.question.prompt for one in walk(made)[1::2]] == ["It fits.", "It {{verdict}}."]
    assert unproved_prose(made) == [
        "step 4 has “{{verdict}}”, which this puzzle can’t fill in, so it shows as typed."
    ]
