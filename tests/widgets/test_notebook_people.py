"""Work in a notebook belongs to a person, who says so before it is shown or handed in."""

import shutil
import time

import pytest

import ikyd
from ikyd.classroom.homework.handed_in import read_file
from ikyd.classroom.homework.notebooks import work as notebook_work
from ikyd.widgets import window
from tests.presses import send
from tests.samples import FOUR_RULES
from tests.widgets.answers import ANSWERS, hand_in, saved

QUESTION = "Is this you?"


@pytest.fixture
def sit(made, tmp_path, monkeypatch):
    """Starts a new kernel, and opens the lesson in it."""
    lesson = made()

    def sit(name="mine.ipynb", folder="school", copy_of="", hub_user=""):
        if copy_of:
            shutil.copytree(tmp_path / copy_of, tmp_path / folder)
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / name).touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / folder / name))
        monkeypatch.setenv("JUPYTERHUB_USER", hub_user)
        monkeypatch.setattr(notebook_work, "_OPEN", {})
        return ikyd.lesson(lesson)

    return sit


@pytest.fixture
def from_python(tmp_path):
    def from_python(shown, **signature):
        shown.hand_in(tmp_path / "file.json", **signature)
        return read_file((tmp_path / "file.json").read_bytes())

    return from_python


def moves(file):
    return [name for name, _fields in file.works[0].moves]


def take_back(shown, name):
    (button,) = [one for one in send(shown).select("[data-do=my-work][data-value]") if name in one.text]
    return send(shown, f"my-work:{button['data-value']}")


def test_the_next_child_is_asked_and_nobody_loses_their_work(sit):
    send(shown := sit(), *ANSWERS)
    hal = hand_in(shown, " Hal  B ", "bcd-fg")
    assert (hal.name, hal.code) == ("Hal B", "BCDFG")

    page = send(shown := sit(), "again", "confirm", "hand-in").text
    assert (QUESTION in page, "Hal B" in page, "Blue fell" in page) == (True, True, False)
    form = send(shown, "not-me", "none", "hand-in")
    assert ([box["value"] for box in form.select("input")], "Hal" in form.text) == (["", ""], False)
    ivy = saved(shown, "own-name:Ivy", "save-work")
    assert (ivy.student == hal.student, ivy.code, moves(ivy)) == (False, "", ["Answer"])

    shown = sit()
    assert "Blue fell" in take_back(shown, "Hal B").text
    assert saved(shown, "hand-in", "save-work") == hal
    send(shown, "earlier-work")
    take_back(shown, "Ivy")
    assert saved(shown, "hand-in", "save-work") == ivy


def test_one_answer_does_for_every_widget_and_no_picture_tells(sit, deck, monkeypatch):
    pictures = {}
    for function in ("display", "update_display"):
        monkeypatch.setattr(
            window, function, lambda data, raw, display_id: pictures.update({display_id: data["text/html"]})
        )
    seen = ikyd.hypotheses(deck, FOUR_RULES).yes("pink cat 3")

    def widgets():
        return sit(), ikyd.explore(seen), ikyd.stepper(seen, predict=True), ikyd.play("who", seed=1)

    lesson, explorer, *_others = widgets()
    send(lesson, *ANSWERS)
    send(explorer, "card:blue cat 1", "no")
    lesson.leave_picture(lesson)
    send(lesson, "hand-in", "own-name:Halbert", "own-code:BCDFG", "save-work")
    for press in ("type:", "hand-in"):
        send(lesson, press)
        picture = pictures[lesson.own_id]
        assert [text in picture for text in ("Blue fell", "Halbert", "BCDFG")] == [True, False, False]

    lesson, explorer, *_others = shown = widgets()
    lesson.leave_picture(lesson)
    assert all(QUESTION in one.frame["html"] for one in shown)
    assert [text in pictures[lesson.own_id] for text in ("Blue fell", "Halbert")] == [False, False]
    assert (len(lesson.answers), explorer.step) == (2, 2), "A program can't be asked."
    send(explorer, "my-work")
    assert not any(QUESTION in one.frame["html"] for one in shown)
    assert "Blue fell" in pictures[lesson.own_id]
    send(explorer, "not-me")
    assert (len(lesson.answers), explorer.step, "Blue fell" in pictures[lesson.own_id]) == (0, 1, False)


def test_only_a_press_makes_work_to_ask_about(sit, made):
    sit().step = 1
    ikyd.play("line", seed=1)
    shown = sit()
    assert QUESTION not in send(shown).text
    send(shown, "type:Not sent yet")
    assert QUESTION in send(sit()).text
    assert not send(ikyd.lesson(made(), whole_class=True)).select("[data-do=not-me]")
    assert QUESTION not in send(sit("other.ipynb")).text


@pytest.mark.parametrize("answer", ["not-me", "my-work"])
def test_a_teachers_trial_gives_no_two_children_one_id(sit, from_python, answer):
    send(sit(), *ANSWERS)
    ids = set()
    for child in ("ann", "ben"):
        ids.add(from_python(sit("untried.ipynb", folder=child, copy_of="school")).student)
        page = send(shown := sit(folder=child))
        assert ("another folder" in page.text, page.select_one(".primary").text) == (True, "Not me")
        send(shown, answer)
        ids.add(hand_in(shown, child).student)
    assert len(ids | {from_python(sit()).student}) == 5


def test_a_folder_that_is_taken_home_goes_on_as_the_same_student(sit, from_python):
    send(shown := sit(), *ANSWERS)
    first = hand_in(shown, "Hal")
    shown = sit(folder="home", copy_of="school")
    with pytest.warns(UserWarning, match="done in another folder"):
        assert from_python(shown) == first
    later = saved(shown, "my-work", "next", "hand-in", "save-work")
    assert (later.student, later.works[0].begun) == (first.student, first.works[0].begun)
    assert "another folder" not in send(sit(folder="home")).text


def test_on_a_hub_nobody_is_asked_and_nobody_gets_anothers_work(sit, from_python):
    send(shown := sit(hub_user="teacher"), *ANSWERS)
    teacher = hand_in(shown, "Ms Lee")
    shown = sit(folder="ann", copy_of="school", hub_user="ann")
    assert (len(shown.answers), send(shown, "none").select(".owner, .owner-line")) == (0, [])
    ann = hand_in(shown, "Ann")
    shown = sit(folder="ann moved", copy_of="ann", hub_user="ann")
    assert (len(shown.answers), send(shown).select(".owner")) == (1, [])
    other = from_python(sit("other.ipynb", folder="ann", hub_user="ann"))
    assert (other.name, other.student) == ("Ann", ann.student) != ("Ann", teacher.student)


def test_work_from_home_comes_to_a_hub_only_when_it_is_asked_for(sit):
    send(sit(), *ANSWERS)
    shown = sit(folder="hub", copy_of="school", hub_user="ann")
    assert shown.answers.empty
    send(shown, "earlier-work")
    take_back(shown, "From another folder")
    assert len(sit(folder="hub", hub_user="ann").answers) == 2


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        (" ", "", "Type your name"),
        ("Hal", "BCDF", "has 5 letters"),
        ("Hal", "BCDFGH", "class’s code"),
        ("Hal", "BCDF0", "No code has “0”"),
    ],
)
def test_no_file_is_saved_with_no_name_or_an_impossible_code(made, name, code, said):
    shown = ikyd.lesson(made())
    assert hand_in(shown, name, code) is None
    assert said in send(shown).text
    assert saved(shown, "own-name:<b>Hal", "own-code:", "save-work").name == "<b>Hal"
    assert not send(shown, "hand-in", "own-name:Ivy", "save-work").select(".owner b, [data-do=start-my-own]")


@pytest.mark.parametrize(("name", "code"), [("Hal Smith", "BCDFG"), ("Hal", "XXXXX")])
def test_another_name_or_code_is_asked_about(sit, name, code):
    send(shown := sit(), *ANSWERS)
    hal = hand_in(shown, "Hal", "BCDFG")
    assert hand_in(shown, "HAL", "BCDFG").student == hal.student
    assert hand_in(shown, name, code) is None
    assert saved(shown, "save-work", "not-now", "sign-again") is None
    renamed = saved(shown, "save-work", "sign-again")
    assert (renamed.student, renamed.name, renamed.code) == (hal.student, name, code)


@pytest.mark.parametrize(("choice", "kept"), [("since", ["Answer"]), ("", [])])
def test_who_starts_again_on_anothers_work_hands_in_only_their_own(sit, choice, kept):
    send(shown := sit(), *ANSWERS)
    hal = hand_in(shown, "Hal", "BCDFG")
    send(shown, "again", "confirm", "none")
    assert hand_in(shown, "Ivy", "BCDFG") is None
    assert "Nothing is handed in yet" in send(shown, f"start-my-own:{choice}").text
    ivy = saved(shown, "hand-in", "save-work")
    assert (ivy.student == hal.student, ivy.name, ivy.code, moves(ivy)) == (False, "Ivy", "", kept)
    take_back(shown := sit(), "Hal")
    assert moves(saved(shown, "hand-in", "save-work")) == moves(hal) + (
        [] if kept else ["StartAgain", "Answer"]
    )


def test_what_was_handed_in_can_not_be_taken_by_the_next_child(sit):
    send(shown := sit(), *ANSWERS, "again", "confirm", "none")
    hal = hand_in(shown, "Hal")
    hand_in(shown, "Ivy")
    assert not send(shown).select("[data-value=since]")
    assert moves(saved(shown, "start-my-own:since", "hand-in", "save-work")) == []
    take_back(shown := sit(), "Hal")
    assert saved(shown, "hand-in", "save-work") == hal


def test_in_one_folder_an_id_follows_the_name_and_not_the_computer(sit, from_python):
    send(shown := sit("a.ipynb"), "none")
    nameless = from_python(shown)
    send(shown := sit("b.ipynb"), "none")
    assert from_python(shown).student == nameless.student
    ivy = hand_in(shown, "Ivy", "BCDFG")
    send(shown := sit("a.ipynb"), "my-work")
    assert hand_in(shown, "Hal").student != ivy.student
    form = send(shown := sit("c.ipynb"), "hand-in")
    offers = {one.text: one["data-value"] for one in form.select("[data-value]")}
    assert saved(shown, f"sign-as:{offers['I am Ivy']}", "save-work").student == ivy.student
    assert hand_in(sit("d.ipynb"), "Ivy", "XXXXX").student != ivy.student


def test_python_gives_a_name_and_code_but_not_to_anothers_work(sit, from_python):
    before = time.time()
    send(shown := sit(), *ANSWERS)
    hal = from_python(shown, name="Hal", code="bcdfg")
    work = hal.works[0]
    assert (hal.name, hal.code, len(work.made)) == ("Hal", "BCDFG", 3)
    assert all(before - 1 <= moment <= time.time() + 1 for moment in [work.begun, *work.made])
    for wrong, cause in [
        ({"name": "Ivy"}, "another name"),
        ({"code": "A"}, "5 letters"),
        ({"code": 7}, "text"),
    ]:
        with pytest.raises(ikyd.IkydError, match=cause):
            from_python(shown, **wrong)
    shown = sit()
    assert from_python(shown) == from_python(shown, name="Hal") == hal
    with pytest.raises(ikyd.IkydError, match="Is this you"):
        from_python(shown, name="Ivy")
    send(shown, "not-me")
    assert from_python(shown, name="Ivy").student != hal.student


def test_work_is_handed_in_though_its_folder_has_gone(sit, tmp_path):
    send(shown := sit(), *ANSWERS)
    shutil.rmtree(tmp_path / "school/ikyd-work")
    assert len(moves(hand_in(shown, "Hal"))) == 3


def test_quite_another_name_never_replaces_the_one_on_the_work(sit):
    send(shown := sit(), *ANSWERS)
    hal = hand_in(shown, "Hal", "BCDFG")
    hand_in(shown, "Ivy")
    assert "Yes, I am Hal" in send(shown).text
    assert saved(shown, "sign-again") is None
    assert saved(shown, "save-work") == hal
    assert not send(shown).select(".owner-line img")


@pytest.mark.parametrize(
    ("claim", "ivys", "hals"),
    [("0", ["GoTo", "Answer"], ["Answer"]), ("none", [], ["Answer", "Next", "Answer"])],
)
def test_who_carries_on_in_anothers_lesson_is_asked_whether_they_did_those_steps(sit, claim, ivys, hals):
    send(shown := sit(), *ANSWERS[:2])
    hand_in(shown, "Hal")
    send(shown, *ANSWERS[2:])
    hand_in(shown, "Ivy")
    assert "Step 2 of" in send(shown, "start-my-own").text
    assert moves(saved(shown, f"my-steps:{claim}", "hand-in", "save-work")) == ivys
    take_back(shown := sit(), "Hal")
    assert moves(saved(shown, "hand-in", "save-work")) == hals
