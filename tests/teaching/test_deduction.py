"""Deduction lessons, from a file and from Python, on a screen and in a class."""

import pandas as pd
import pytest
from typer.testing import CliRunner

import ikyd
from ikyd import steps
from ikyd.cli import app
from ikyd.common.settings import DATA
from ikyd.screens.kiosk import KioskScreen, exhibit
from ikyd.teaching.lessons.checking import walk
from tests.classes import Device
from tests.presses import key_presses, pictured, send, solving_presses, upload
from tests.samples import lesson_text, library, load_lesson

MONSTERS = ikyd.suspects(ikyd.load_deck("monsters"))
PETS = {who: ["cat", "dog", "fish"] for who in ("ann", "bo", "cy")}
WORLDS = ikyd.suspects(ikyd.combinations(PETS, [PETS], verb="has the"))
COURSE = ["who-is-it", "fill-the-grid", "if-then", "knights-and-knaves"]
SOLVE = steps.Solve(["ann != cat", "bo = fish"])


def words(page, where=".stage"):
    return " ".join(page.select_one(where).get_text(" ").split())


def on_worlds(*asked, **settings):
    return ikyd.lesson(ikyd.Lesson(WORLDS, "ann = dog and bo = fish", steps=asked, **settings))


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


@pytest.mark.parametrize(
    ("claim", "said", "expected"),
    [
        (
            "ann = dog",
            "must",
            "can’t tell yet. Ann fish Bo cat Cy dog Still possible. Here “Ann has the dog” is false.",
        ),
        (
            "ann = dog",
            "can't",
            "can’t tell yet. Ann dog Bo cat Cy fish Still possible. Here “Ann has the dog” is true.",
        ),
        ("ann = cat", "must", "is false. It is false in every one that is left. Clue 1 settles it."),
        ("ann != bo", "can't tell", "It takes no clue at all."),
    ],
)
def test_a_wrong_claim_is_shown_a_world_that_refutes_it(claim, said, expected):
    shown = on_worlds(steps.Tell("Look.", told=["ann != cat"]), steps.Follows(claim))
    assert expected in words(send(shown, "next", f"pick:{said}", "check"))
    assert [*shown.answers.mark] == ["wrong"]


def test_what_is_supposed_is_gone_by_the_next_step():
    shown = on_worlds(steps.Follows("bo != cat", suppose="ann = cat"), steps.Follows("bo != cat"))
    assert "That follows from what we supposed." in words(send(shown, "pick:must", "check"))
    assert "Right!" in words(send(shown, "next", "pick:can't tell", "check"))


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


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ("if letter = E then number = 4", "E and 7"),
        ("letter = E iff number = 4", "E, K, 4 and 7"),
        ("letter = E or number = 4", "K and 7"),
    ],
)
def test_the_cards_to_turn_are_those_that_could_break_the_rule(rule, key):
    shown = on_worlds(steps.Selection({"letter": ["E", "K"], "number": [4, 7]}, rule))
    assert "behind" not in words(send(shown))
    assert f"Turn over {key}." in words(send(shown, "pick:4", "pick:E", "check"))
    assert [*shown.answers.first_answer] == ["E and 4"]


def test_multiple_choice_suits_a_lesson_on_a_rule_too(deck):
    asked = steps.MultipleChoice("Which?", ["<b>One</b>", "Two"], "Two", "{{left}} are left.")
    shown = ikyd.lesson(
        ikyd.Lesson(ikyd.hypotheses(deck, ["color = pink", "color = blue"]), "color = pink", steps=[asked])
    )
    assert words(send(shown)) == "Which? <b>One</b> Two"
    assert words(send(shown, "pick:<b>One</b>", "check")) == "Not quite. The answer is: Two 2 are left."


def test_a_grid_counts_the_worlds_that_the_marks_leave_and_a_hint_names_its_clues():
    shown = on_worlds(SOLVE)
    assert "Clue 1 tells you: Ann does not have the cat." in words(send(shown, "hint"))
    assert words(send(shown, "mark:0.0"), ".panel h3") == "4 of 6 worlds left by your marks"
    assert "It goes against the clues." in words(page := send(shown, "mark:0.0", "hint"))
    assert ([one["data-value"] for one in page.select(".mark.glows")], len(page.select(".mark.no"))) == (
        ["0.0"],
        4,
    )
    assert "Keep going" in words(send(shown, "mark:0.0", "check"))
    assert "with a hint" in words(send(shown, "mark:0.0", "mark:1.2", "mark:1.2", "check"))
    assert [*shown.answers.mark] == ["partly"]


def test_a_wrong_solution_is_shown_the_clue_that_it_breaks():
    page = send(on_worlds(SOLVE), *solving_presses(WORLDS, WORLDS.deck.cards[2]), "check")
    assert "That goes against clue 2." in words(page)
    assert "Your answer. Bo has the cat." in words(page)


def test_a_hidden_list_sends_nothing_that_the_clues_settle():
    def page(secret, clue):
        asked = [steps.Tell("Look.", told=[{"rule": clue, "text": "A clue."}]), steps.Follows("cy = cat")]
        return send(ikyd.lesson(ikyd.Lesson(WORLDS, secret, title="T", steps=asked, panel="count")), "next")

    assert page("ann = dog and bo = cat", "ann = dog") == page("ann = cat and bo = dog", "ann = cat")


@pytest.mark.parametrize(
    ("settings", "step", "message"),
    [
        (
            {},
            {"kind": "rule-out", "clue": "horns", "text": "It has horns."},
            "step 1: “It has horns.” is false of the secret",
        ),
        ({}, {"kind": "cross-out", "card": "Zug"}, "step 1: “cross-out” is about a secret rule"),
        ({}, {"kind": "tell", "text": "Hi", "clues": ["Zug"]}, "give it in “told”"),
        ({}, {"kind": "solve", "told": ["horns"]}, "its clues leave 12"),
        ({}, {"kind": "follows", "claim": "horns", "suppose": "eyes > 3"}, "clue 1 can’t be true"),
        (
            {},
            {"kind": "multiple-choice", "prompt": "?", "options": ["cat", "dog"], "answer": "cats"},
            "Did you mean “cat”",
        ),
        ({}, {"kind": "selection", "sides": {"a": ["x"]}, "rule": "a = x"}, "needs two names"),
        ({"secret": "Bixx"}, {"kind": "solve"}, "Did you mean “Bix”"),
        ({"secret": "eyes = 1"}, {"kind": "solve"}, "it fits 8"),
        ({"suspects": ["Zug", "Pip"]}, {"kind": "solve"}, "“Bix” is not among the suspects"),
        ({"rules": ["horns"]}, {"kind": "solve"}, "take out “rules”"),
        ({"worlds": {"columns": {"a": [1]}}}, {"kind": "solve"}, "but not both"),
        ({"deck": None}, {"kind": "solve"}, "“deck” is missing"),
        (
            {"suspects": None, "secret": "horns"},
            {"kind": "follows", "claim": "horns"},
            "needs “suspects” or “worlds”",
        ),
    ],
)
def test_an_authors_mistake_is_named(write, settings, step, message):
    usual = {"deck": "monsters", "rules": None, "suspects": "all", "secret": "Bix"}
    with pytest.raises(ikyd.IkydError, match=message):
        load_lesson(write("a.toml", lesson_text(step, **usual | settings)))


@pytest.mark.parametrize(
    ("start", "secret", "kinds"),
    [
        (WORLDS.told("ann = dog").told("bo = cat", holds=False), "ann = dog and bo = fish", ["solve"]),
        (WORLDS.told("ann = dog"), "ann = dog and bo = fish", ["tell", "rule-out", "tell"]),
        (
            ikyd.suspects(ikyd.load_deck(pd.DataFrame({"name": [*"abcd"], "legs": [2, 4, 6, 8]}))),
            "c",
            ["rule-out"] * 2 + ["tell"],
        ),
    ],
)
def test_a_lesson_from_python_is_drafted_saved_and_loaded(tmp_path, start, secret, kinds):
    ikyd.Lesson(start, secret).save(tmp_path / "mine.toml")
    again = ikyd.load_lesson(tmp_path / "mine.toml")
    assert ([step.kind for step in again.steps], len(again.start)) == (kinds, len(start.deck))
    assert "Work it out" in again._repr_html_()


def test_a_clue_that_goes_against_the_secret_is_refused():
    with pytest.raises(ikyd.IkydError, match="goes against the secret"):
        ikyd.Lesson(MONSTERS.told("horns"), "Bix")


@pytest.mark.parametrize("name", COURSE)
def test_a_class_plays_each_lesson_and_the_console_and_results_have_it(school, name):
    pupil, walked = school.join().press(f"open:{name}"), walk(load_lesson(name))
    for one in walked:
        pupil.press(*key_presses(one))
    assert "You finished" in school.device(pupil.student).text
    found = ikyd.results(school.settings.data)
    assert (len(found), {*found.mark}) == (sum(one.key is not None for one in walked), {"right", "written"})
    assert not ikyd.habits(school.settings.data).shown.any()
    projector = school.projector()
    for at, one in enumerate(walked):
        text = school.teacher.press(f"lesson:{name}", f"step:{at}", "project").text
        assert one.key is None or "1 of 1 answered" in text
        assert one.step.kind != "solve" or one.answer not in projector.text


def test_habits_show_in_deduction(school):
    presses = ["next", "cross:Zug", "check", "next", "pick:must", "check", "next", "cross:Lulu", "check"]
    school.join().press("open:who-is-it", *presses)
    found = ikyd.habits(school.settings.data).set_index("habit")
    assert found.shown[found.chances > 0].to_dict() == {"Reads a no as a yes": 1, "Is sure too soon": 1}


@pytest.mark.parametrize("code", ["W1BCD", "G1BCD", "K1BCD"])
def test_marks_and_the_fact_of_a_hint_outlast_a_reload_and_practice_moves_up(school, code):
    pupil = school.join().press("open:tool/practice", f"type:{code}", "coded")
    (one,) = walk(library().lesson(f"practice/{code}"))
    *first, last = solving_presses(one.after.remaining, one.after.secret_card)
    before = [str(one) for one in pupil.press(*first).look().select(".panel button")]
    again = school.device(pupil.student)
    assert [str(one) for one in again.look().select(".panel button")] == before
    assert "level 2" in again.press(last, "check", "next", "home").text
    assert f"Puzzle {code[0]}2" in again.press("fresh", "hint").text
    assert "tell" in school.device(pupil.student).look().select_one(".notice").text


@pytest.mark.parametrize("name", ["w2", "G1", "K3", *COURSE])
def test_a_kiosk_has_a_fresh_puzzle_for_each_visitor(name):
    kiosk = Device(KioskScreen(exhibit(name, library())))
    assert "Can you work it out?" in kiosk.text
    pages = {
        str(kiosk.press("begin").look().select(".statements, .lineup")) + kiosk.press("home").text
        for _visit in range(4)
    }
    assert len(pages) > 1


def test_a_puzzle_prints_by_its_code(tmp_path):
    result = CliRunner().invoke(app, ["print", "g2kxm", "--out", str(tmp_path / "a.pdf"), "--versions", "2"])
    assert (result.exit_code, (tmp_path / "a.pdf").read_bytes()[:4]) == (0, b"%PDF")


def test_the_home_page_has_two_strands():
    page = send(ikyd.home())
    assert [one.contents[0].strip() for one in page.select(".strand")] == ["Find the rule", "Work it out"]
    assert [one["data-key"] for one in page.select(".activities")[-1].select("li")] == COURSE


@pytest.mark.parametrize("name", COURSE)
def test_the_maker_changes_the_words_of_a_copy_and_loses_nothing(tmp_path, monkeypatch, name):
    monkeypatch.setenv(DATA, str(tmp_path))
    maker = ikyd.make()
    send(maker, f"copy:lesson:{name}", "prompt:0:My own words.", "save")
    (path,) = (tmp_path / "lessons").iterdir()
    mine, ours = ikyd.load_lesson(path), ikyd.load_lesson(name)
    assert (mine.steps[0].text, mine.steps[1:]) == ("My own words.", ours.steps[1:])
    assert "My own words." in send(maker, "preview").text
    data = path.read_bytes()
    path.unlink()
    assert "is now on the home page" in send(upload(ikyd.make(), "sent.toml", data)).text
    assert pictured(send(ikyd.home()))
