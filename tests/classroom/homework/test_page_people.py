"""A published page knows who is at it, and never hands in one child's work as another's."""

import json

import pytest

from tests.homework import RIGHT, WRONG, collect, marks
from tests.page_browser import Browser, give

AGAIN = ("again", "confirm")
WELL = ("next", "cross:color = blue", "check")


@pytest.fixture
def browser(school, tmp_path):
    return Browser(tmp_path / "browser", school.library)


def hand_in(pupil, *presses):
    pupil.saved.clear()
    pupil.press("hand-in", *presses)
    if not pupil.saved:
        pupil.press("save-work")
    (content,) = pupil.press("not-now").saved.values()
    return json.loads(content)


def answers(file):
    moves = [move for work in file["works"] for move in work["moves"]]
    return [fields["choices"][0] for name, fields in moves if name == "Answer"]


def test_a_new_sitting_shows_and_gives_no_work_until_it_is_known_who_is_there(browser):
    assert "Step 1 of" in browser.visit("every").text
    browser.visit("every").press(*WRONG, "my-name", "own-name:Hal <b>", "keep-name")
    assert "Step 2 of" in browser.visit("every", is_new_sitting=False).text
    pupil = browser.visit("every").press("hand-in", "save-work", "as-text", "next-person", "confirm", "next")
    assert ("Is this you? Hal <b> Last here" in pupil.text, pupil.saved) == (True, {})
    assert pupil.look().select(".lesson, .dialog") == []
    assert "Step 2 of" in pupil.press("its-me", "hand-in").text
    pupil.presenter.screen.begin_sitting()
    pupil.request("redraw")
    assert pupil.look().select(".lesson, .dialog") == []


def test_not_me_starts_afresh_and_keeps_the_last_childs_work_for_them_in_every_page(browser):
    browser.open("every").press("my-name", "own-name:Hal", "own-code:bcdfg", "keep-name", *WRONG)
    ivy = browser.visit("every").press("not-me")
    assert ("Step 1 of" in ivy.text, "Hal" in ivy.text) == (True, False)
    ivys = hand_in(ivy.press("own-name:Ivy", "keep-name", *WELL))
    assert "Not handed in yet: Hal." in ivy.press("home", "next-person").text
    hal = browser.visit("every", "game/who").press("not-me", "here-before")
    button = next(one for one in hal.look().select("[data-do=this-person]") if one.b.text == "Hal")
    hals = hand_in(hal.press(f"this-person:{button['data-value']}", "its-me"))
    assert (hals["name"], hals["code"], answers(hals)) == ("Hal", "BCDFG", ["color = pink"])
    assert (ivys["name"], "code" in ivys, answers(ivys)) == ("Ivy", False, ["color = blue"])
    assert hals["student"] != ivys["student"]


def test_a_no_to_is_this_you_too_is_remembered(browser):
    browser.open("every").press(*WRONG)
    browser.open("cross-it-out").press("next")
    browser.open("every", "cross-it-out").press("not-me")
    assert answers(hand_in(browser.open("every", "cross-it-out"))) == []


@pytest.mark.parametrize("is_reopened", [False, True])
def test_ivy_starts_again_after_hal_has_handed_in_and_her_file_has_nothing_of_his(
    browser, tmp_path, is_reopened
):
    pupil = browser.open("every").press(*WRONG, *RIGHT)
    hals = hand_in(pupil, "own-name:Hal", "own-code:BCDFG")
    if is_reopened:
        browser = Browser(tmp_path / "at home", browser.library)
        give(browser.open("every"), json.dumps(hals).encode())
    pupil = browser.open("every", link="every")
    ivys = hand_in(pupil.press(*AGAIN, *WELL), "own-name:Ivy")
    assert (ivys["name"], "code" in ivys, answers(ivys)) == ("Ivy", False, ["color = blue"])
    assert ivys["student"] != hals["student"]
    assert ivys["nickname"] != hals["nickname"]
    assert "Step 2 of" in pupil.text
    assert hand_in(pupil.press("not-me", "own-name:Hal", "own-code:BCDFG", "keep-name")) == hals


@pytest.mark.parametrize(
    ("first_name", "presses", "typed", "theirs"),
    [
        ("Hal", [], "own-name:Ivy", None),
        ("Hal", [*AGAIN, *WELL], "own-name:Hal Smith", ["color = blue"]),
        ("", [*AGAIN, *WELL], "own-name:Ivy", ["color = blue"]),
        ("Hal", [*AGAIN, *WELL], "own-code:ZZZZZ", ["color = blue"]),
        ("Hal", ["home", "open:cross-it-out", "next"], "own-name:Ivy", None),
    ],
)
@pytest.mark.parametrize("answer", ["same-person", "someone-else"])
def test_where_it_is_not_plain_who_is_handing_in_the_page_asks(
    browser, first_name, presses, typed, theirs, answer
):
    pupil = browser.open("every", "cross-it-out", link="every").press(*WRONG)
    first = hand_in(pupil, f"own-name:{first_name}")
    pupil.saved.clear()
    assert "was working here. Is that you?" in pupil.press(*presses, "hand-in", typed, "save-work").text
    assert pupil.saved == {}
    files = [json.loads(content) for content in pupil.press(answer).saved.values()]
    if answer == "same-person" and (first_name, typed) == ("Hal", "own-name:Ivy"):
        assert (files, "keeps the name “Hal”" in pupil.text, hand_in(pupil)["name"]) == ([], True, "Hal")
    elif answer == "same-person":
        assert (files[0]["student"], answers(files[0])[0]) == (first["student"], "color = pink")
    elif theirs is None:
        assert (files, "Do the steps yourself" in pupil.text) == ([], True)
    else:
        assert (files[0]["student"] == first["student"], answers(files[0])) == (False, theirs)


@pytest.mark.parametrize(
    ("code", "said"), [("BCDF", "has 5 letters"), ("BCDFGH", "class’s code"), ("HELLO", "No code has “E”")]
)
def test_what_cannot_be_a_code_is_caught(browser, code, said):
    pupil = browser.open("every").press(*WRONG, "hand-in", f"own-code:{code}", "save-work")
    assert (said in pupil.text, pupil.saved) == (True, {})
    assert hand_in(pupil, "own-code: bcd-fg")["code"] == "BCDFG"


def test_a_classmate_with_the_same_first_name_does_not_hand_in_with_the_last_ones_code(browser):
    pupil = browser.open("every").press(*WRONG)
    smiths = hand_in(pupil, "own-name:Ann Smith", "own-code:BCDFG")
    assert hand_in(pupil, "own-name:smith,  ann")["student"] == smiths["student"]
    joneses = hand_in(pupil.press(*AGAIN, *WELL), "own-name:Ann Jones")
    assert (joneses["student"] == smiths["student"], "code" in joneses) == (False, False)
    assert answers(joneses) == ["color = blue"]


def test_anothers_code_is_refused_and_next_person_leaves_no_name(browser):
    pupil = browser.open("every").press(*WRONG, "my-name", "own-name:Halcyon", "own-code:BCDFG", "keep-name")
    assert (
        "has another name"
        in pupil.press("not-me", "my-steps:none", "own-name:Ivy", "own-code:BCDFG", "keep-name").text
    )
    pupil.press("not-now", "home", "next-person", "confirm")
    assert "Step 1 of" in browser.visit("every").text
    assert not any(b"Halcyon" in path.read_bytes() for path in browser.folder.rglob("*.*"))


@pytest.mark.parametrize("step", [1, -1])
def test_work_counts_once_though_its_student_is_later_joined_with_their_earlier_self(school, browser, step):
    card = f"own-code:{school.listed('Hal').code}"
    browser.open("every").press("my-name", "own-name:Hal", card, "keep-name")
    pupil = browser.visit("every").press("not-me", "own-name:Hal", "keep-name", *WRONG)
    files = [hand_in(pupil), hand_in(pupil.press(*RIGHT), card)]
    assert files[0]["student"] != files[1]["student"]
    for file in files[::step]:
        collect(school, work=json.dumps(file).encode())
    assert marks(school) == [["Hal", 2, "wrong"], ["Hal", 3, "right"]]


def back_as_sam(pupil):
    return hand_in(pupil.press("not-me", "own-name:Sam", "own-code:BCDFG", "keep-name"))


@pytest.mark.parametrize(
    ("claim", "sams_steps", "zoes_steps"), [("0", [2], [3, 4]), ("1", [2, 3], [4]), ("none", [2, 3, 4], [])]
)
def test_who_carries_on_says_which_steps_are_theirs_and_the_teacher_gets_just_those(
    school, browser, claim, sams_steps, zoes_steps
):
    pupil = browser.open("every").press(*WRONG)
    files = {"first": hand_in(pupil, "own-name:Sam", "own-code:BCDFG")}
    pupil.saved.clear()
    pupil.press(*RIGHT, "next", "pick:pink cat 5", "check", "hand-in", "own-name:Zoë", "save-work")
    assert "Yes, I am Sam" in pupil.text
    assert "Steps 3 and 4 of “Every”" in pupil.press("someone-else").text
    assert "I began at step 4" in pupil.text
    pupil.press(f"my-steps:{claim}")
    assert ("Go back to do the steps" if zoes_steps else "Do the steps yourself") in pupil.text
    if zoes_steps:
        (files["zoe"],) = map(json.loads, pupil.saved.values())
    files["last"] = back_as_sam(pupil.press("not-now"))
    school.roster.store.change("UPDATE students SET code = 'BCDFG' WHERE id = ?", school.listed("Sam").id)
    school.listed("Zoë")
    collect(school, **{name: json.dumps(file).encode() for name, file in files.items()})
    assert sorted(row[:2] for row in marks(school)) == [
        *(["Sam", step] for step in sams_steps),
        *(["Zoë", step] for step in zoes_steps),
    ]


def test_what_rests_on_the_last_childs_clues_leaves_their_work_and_must_be_done_again(browser):
    pupil = browser.open("every").press(*WRONG, *RIGHT, "next", "pick:pink cat 5", "check")
    sams = hand_in(pupil, "own-name:Sam", "own-code:BCDFG")
    pupil.saved.clear()
    rows = pupil.press("next").look().select(".chips [role=group]")
    pupil.press(*(f"chip:{row.button['data-value']}" for row in rows), "test")
    assert "Step 5 of “Every”" in pupil.press("hand-in", "own-name:Zoë", "save-work", "someone-else").text
    assert ("Do that part yourself" in pupil.press("my-steps:0").text, pupil.saved) == (True, {})
    assert back_as_sam(pupil) == sams


def test_not_me_asks_about_steps_since_the_hand_in_and_is_offered_right_after_one(browser):
    pupil = browser.open("every").press(*WRONG)
    assert "someone else’s turn" not in pupil.press("hand-in").text
    assert "someone else’s turn" in pupil.press("own-name:Sam", "own-code:BCDFG", "save-work").text
    assert "What is your name?" in pupil.press("not-me").text
    sams = back_as_sam(pupil)
    assert "Step 3 of “Every”" in pupil.press(*RIGHT, "not-me").text
    assert answers(hand_in(pupil.press("my-steps:0", "own-name:Zoë", "keep-name"))) == ["can't tell"]
    assert back_as_sam(pupil) == sams


def test_not_me_asks_about_steps_though_the_last_child_never_handed_in(browser):
    pupil = browser.open("every").press("my-name", "own-name:Kit", "keep-name", *WRONG, *RIGHT)
    assert "Steps 2 and 3 of “Every”" in pupil.press("not-me").text
    assert answers(hand_in(pupil.press("my-steps:1", "own-name:Nora", "keep-name"))) == ["can't tell"]


def test_namesakes_have_no_animals_and_are_told_apart_by_their_work_and_codes(browser):
    pupil = browser.open("every").press(*WRONG)
    assert pupil.look().select(".sitter img")
    first = hand_in(pupil, "own-name:Sam Lee", "own-code:BCDFG")
    assert not pupil.look().select(".sitter img")
    pupil.press("not-me", "own-name:Sam Lee", "own-code:ZZZZZ", "keep-name", *WELL)
    buttons = browser.visit("every").press("not-me", "here-before").look().select("[data-do=this-person]")
    assert [(one.img, "Last here" in one.text, "Worked on: Every" in one.text) for one in buttons] == [
        (None, True, True)
    ] * 2
    pupil = browser.visit("every").press("not-me", "here-before", f"this-person:{buttons[0]['data-value']}")
    assert not pupil.look().select(".invitation > img")
    assert "Look at your card again" in pupil.press("its-me", "card-code:XXXXX", "check-code").text
    assert hand_in(pupil.press("card-code:bcdfg", "check-code")) == first
    assert hand_in(browser.visit("every").press("its-me", "no-card")) == first
