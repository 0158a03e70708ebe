"""The steps that put a question to the suspects mark it, and explain each slip."""

import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.store.digests import outline
from tests.deductions import MONSTERS, WORLDS, on_worlds, words
from tests.presses import send, solving_presses
from tests.samples import load_lesson


def test_ruling_out_waits_for_the_answer_and_explains_each_kind_of_slip():
    shown = ikyd.lesson(ikyd.Lesson(MONSTERS, "Bix", steps=[steps.RuleOut("horns", "Does it have horns?")]))
    page = send(shown)
    assert ("Does it have horns? No." in words(page), page.select(".down"), len(shown.hypotheses)) == (
        True,
        [],
        24,
    )
    page = send(shown, "cross:Zug", "cross:Momo", "check")
    assert "11 more must go, and 1 of yours can stay" in words(page)
    assert "Lulu has horns. So it goes. Momo has no horns. So it stays." in words(page)
    assert (len(shown.hypotheses), [*shown.answers.mark]) == (12, ["partly"])


def test_a_students_own_question_can_never_strand_them_at_a_later_step():
    asked = steps.ChooseQuestion(
        ["ann = cat", "ann = dog and bo = cat", "bo = cat and cy = fish or ann = dog and cy = cat"]
    )
    for choice in ("ann = dog and bo = cat", "bo = cat and cy = fish or ann = dog and cy = cat"):
        shown = on_worlds(asked, steps.Follows("bo = dog", suppose="ann = fish"), steps.Solve(["bo = fish"]))
        send(shown, f"pick:{choice}", "check", "next", "pick:must", "check", "next", "hint")
        page = send(shown, *solving_presses(WORLDS, WORLDS.deck.cards[3]), "check", "next")
        assert "You finished" in words(page)


def test_the_best_question_is_marked_by_its_split_and_back_takes_its_clue_away():
    shown = ikyd.lesson(
        ikyd.Lesson(MONSTERS, "Nox", steps=[steps.ChooseQuestion(["eyes = 1", "horns", "eyes > 0"])])
    )
    assert "Does it have exactly 1 eye? 8 yes 16 no" in words(send(shown, "pick:eyes = 1", "check"))
    assert (len(shown.hypotheses), [*shown.answers.mark]) == (8, ["partly"])
    assert "Good question!" in words(send(shown, "back", "pick:horns", "check"))
    assert len(shown.hypotheses) == 12
    assert "can’t help" in words(send(shown, "back", "pick:eyes > 0", "check"))


@pytest.mark.parametrize(("question", "left"), [("horns", 10), ("eyes = 3", 10), ("spots", 6)])
def test_the_cookie_story_hangs_together_whichever_question_is_asked(question, left):
    shown = ikyd.lesson("who-is-it")
    shown.step = 8
    assert "One clue was not enough." in words(send(shown, f"pick:{question}", "check"))
    assert "Tiki says, “I took the cookies!”" in words(send(shown, "next"))
    shown.step = 11
    summary = words(send(shown, "type:Because.", "check", "next"))
    assert f"After 1 clue: {left} of 12 left. That was not enough to be sure." in summary
    # Work that was handed in on the released lesson carries this digest.
    assert outline(load_lesson("who-is-it")) == "e7125c43d5a5954f"
