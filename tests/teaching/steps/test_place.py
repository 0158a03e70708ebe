"""The step Place explains a card's place ring by ring."""

import pytest

import ikyd
from tests.presses import send
from tests.samples import cross_out, lesson_text, load_lesson

TWO = {"kind": "place", "card": "pink cat 2", "rings": ["color = pink", "number is odd"]}


@pytest.fixture
def judged(write):
    """Judges an answer to the last step. The secret is cats, among pink, cats, odd and blue."""

    def judged(*steps, answer):
        lesson = load_lesson(write("a.toml", lesson_text(*steps)))
        scene = lesson.puzzle
        for step in lesson.steps[:-1]:
            scene = step.opened(scene)
        return lesson.steps[-1].judge(scene, answer)

    return judged


def test_a_wrong_place_is_explained_by_the_ring_that_was_misjudged(judged):
    outcome = judged(TWO, answer=("3",))
    assert (outcome.mark, outcome.headline) == ("wrong", "Not quite. It goes in “Pink” only.")
    assert outcome.lines == ("2 is not odd, so “Odd number” says no.",)
    assert outcome.after.clues == ()


def test_a_right_place_and_a_reveal_explain_every_ring(judged):
    assert [(one.mark, len(one.lines)) for one in (judged(TWO, answer=("1",)), judged(TWO, answer=None))] == [
        ("right", 2),
        ("shown", 2),
    ]


def test_in_the_secrets_ring_the_card_is_a_clue_and_earlier_clues_are_on_the_board(judged):
    place = {"kind": "place", "card": "pink goat 1", "rings": ["number is odd"], "secret_ring": True}
    outcome = judged(cross_out("pink cat 2"), place, answer=("2",))
    assert [(one.thing.name, one.region) for one in outcome.figure.board.placements] == [
        ("pink cat 2", 1),
        ("pink goat 1", 2),
    ]
    assert (outcome.mark, [rule.text for rule in outcome.after]) == ("right", ["character = cat"])


@pytest.mark.parametrize(("card", "mark"), [("pink goat 1", "partly"), ("blue goat 1", "wrong")])
def test_a_miss_in_the_secrets_ring_is_a_fair_guess_only_if_the_rules_left_disagreed(judged, card, mark):
    assert judged(cross_out("pink cat 2"), {"kind": "place", "card": card}, answer=("1",)).mark == mark


def test_on_screen_a_place_is_chosen_and_then_checked(write):
    window = ikyd.lesson(write("a.toml", lesson_text(TWO | {"placed": ["blue goat 1"]})))
    page = send(window, "pick:9", "drop:2:pink cat 2")
    assert [image["alt"] for image in page.select(".region-2 img")] == ["blue goat 1", "pink cat 2"]
    assert not page.select(".panel")
    assert send(window, "check").select_one(".region-1 .last img")["alt"] == "pink cat 2"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (
            TWO | {"rings": ["number = 1", "number = 2", "number = 3"], "secret_ring": True},
            "one to three rings",
        ),
        (TWO | {"rings": [], "secret_ring": False}, "one to three rings"),
        (TWO | {"rings": ["color = previous.color"]}, "can’t look at the previous card"),
        (TWO | {"secret_ring": True, "placed": ["blue goat 1"]}, "takes no “placed”"),
        (TWO | {"rings": ["1 mod (number - 2) = 0"]}, "can’t say where “pink cat 2” goes"),
    ],
)
def test_a_step_that_cannot_be_played_is_refused(write, step, message):
    with pytest.raises(ikyd.IkydError, match=f"step 1: .*{message}"):
        load_lesson(write("a.toml", lesson_text(step)))
