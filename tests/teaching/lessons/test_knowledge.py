"""A lesson with `sees` takes its clues as given, and needs no secret."""

import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.store.digests import outline
from ikyd.common.chance import Dice
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.puzzles.fresh import fresh_puzzle
from ikyd.teaching.puzzles.versions import version
from tests.inference.deduction.kripke import CHERYLS_CLUES, after, birthdays
from tests.samples import library

START = birthdays([])
LESSON = library().lesson("i-know-that-you-dont-know")


def keys(lesson):
    return [walked.key for walked in walk(lesson) if walked.key]


def test_the_built_in_lesson_has_the_answers_that_its_words_expect():
    assert advice(LESSON) == []
    walked = walk(LESSON)
    assert [one.key[0] for one in walked if one.step.kind == "follows"] == [
        *("must", "can't", "can't tell", "can't", "can't tell")
    ]
    found = [one.after.solution.name for one in walked if one.after.remaining.count == 1]
    assert [*dict.fromkeys(found)] == ["3 of clubs", "7 of diamonds", "Ann: muddy, Bo: muddy, Cy: clean"]


def test_suspects_alone_make_a_lesson_that_can_be_saved_and_read_back(tmp_path):
    left = START.told("Bernard knows", holds=False, text="Does Bernard know?")
    lesson = ikyd.Lesson(after(left, ["month = June"]))
    lesson.save(tmp_path / "dates.toml")
    loaded = ikyd.load_lesson(tmp_path / "dates.toml")._lesson
    assert keys(loaded)[0] == ("May 19", "June 18")
    first, *_others, last = walk(loaded)
    assert "Does Bernard know? No." in first.question.prompt
    assert last.question.prompt == "The secret was “June 17”."
    assert outline(loaded) == outline(lesson._lesson)


def test_a_secret_is_only_checked_and_never_turns_a_clue_around():
    asked = [steps.Solve(CHERYLS_CLUES)]
    assert keys(ikyd.Lesson(START, "July 16", steps=asked)._lesson) == [("July 16",)]
    with pytest.raises(ikyd.IkydError, match=r"clue 2 goes against the “secret”\. If it were July 14"):
        ikyd.Lesson(START, "July 14", steps=asked)


def test_nobody_in_the_puzzle_hears_what_a_step_supposes():
    lesson = ikyd.Lesson(START, steps=[steps.Follows("Bernard knows", suppose="month = July")])
    assert keys(lesson._lesson) == [("can't",)]


def test_a_new_puzzle_keeps_the_cards_and_may_change_who_sees_what():
    def lesson(sees):
        return ikyd.Lesson(START, steps=[steps.NewSecret(sees=sees), steps.Follows("Albert knows")])._lesson

    same, other = lesson(None), lesson({"Albert": ["name"]})
    assert (keys(same), keys(other)) == ([("can't",)], [("must",)])
    titled = [lesson({"Albert": [], "title": columns}) for columns in ([], ["day"])]
    assert len({*map(outline, [same, other, *titled])}) == 4


def test_who_sees_what_is_part_of_the_outline():
    starts = [ikyd.suspects(START.deck, sees={"Albert": [column]}) for column in ("month", "day")]
    assert len({outline(ikyd.Lesson(start, steps=[steps.Tell("Look.")])._lesson) for start in starts}) == 2


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ([steps.RuleOut("Albert knows")], "Nothing is left: clue 1 can’t be true"),
        ([steps.Solve(CHERYLS_CLUES[:2])], "its clues leave 3"),
        ([steps.ChooseQuestion(["day = 14", "day = 15"])], "can’t be played with “sees”"),
        ([steps.Tell("It is {{secret}}.")], "no one answer to name yet"),
        ([steps.NewSecret(sees={"Ann": []}, rules=["day = 14"])], "can’t have “rules”"),
        (None, "need some clues"),
    ],
)
def test_a_lesson_that_can_not_be_played_is_refused(asked, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.Lesson(START, steps=asked)


def test_a_kiosk_and_other_versions_play_it_as_written():
    assert version(LESSON, 2, Dice("seed")) is LESSON
    assert fresh_puzzle(LESSON, Dice("seed")).steps == LESSON.steps


def test_a_worksheet_says_who_sees_what_and_has_the_table():
    seeing, table = LESSON.puzzle.tracker(60).grids
    assert seeing[1:] == [["Mira", "suit"], ["Noor", "number"]]
    assert table[:2] == [["", "2", "3", "4", "5", "9"], ["club", "2 of clubs", "3 of clubs", "", "", ""]]


def test_a_wrong_answer_about_two_muddy_children_hears_that_they_would_have_known():
    walked = walk(LESSON)
    outcome = walked[16].step.judge(walked[15].after, ("must",))
    assert [line for _world, line in outcome.figure.shown] == [
        "It would be true for this one, but clue 3 rules it out. "
        "In this world, Ann and Bo would have known, but not Cy or Di."
    ]
