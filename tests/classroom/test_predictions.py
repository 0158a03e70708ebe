"""A stepper's predictions are kept in a served notebook, handed in from a page, and reach the results."""

import io
import json

import msgspec
import openpyxl
import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.screens.booklets.booklet import Booklet
from ikyd.teaching.library import Library
from tests.classes import Device, InsetDevice
from tests.homework import changed, collect, handed_in
from tests.page_browser import Browser, give
from tests.samples import FOUR_RULES
from tests.screens.recipes import recipe_from

DECK = ikyd.load_deck("characters")
RULES = ikyd.hypotheses(DECK, FOUR_RULES).yes("pink cat 3").no("green goat 2")
SUSPECTS = ikyd.suspects(DECK).told("number < 4", text="It is small.")
ARGUMENT = ikyd.argument(["p → q"], "p")
COLUMNS = ["step", "asked", "first_answer", "mark"]


def seat(window, student):
    return Device(window._presenter.screen, student)


def predicting(device, *answers):
    for answer in answers:
        device.press("forward", f"expect:{answer}")
    return device


@pytest.fixture
def ann(school, monkeypatch):
    school.serve(monkeypatch)
    return school.roster.join()


@pytest.mark.parametrize(
    ("seen", "answers", "rows"),
    [
        (
            RULES,
            ["yes", "no"],
            [[1, "Will pink cat 3 fit?", "Yes", "partly"], [2, "Will green goat 2 fit?", "No", "right"]],
        ),
        (
            SUSPECTS,
            ["half"],
            [
                [
                    1,
                    "Clue 1: It is small. How many of those that are left will clue 1 rule out?",
                    "Exactly half",
                    "right",
                ]
            ],
        ),
        (
            ARGUMENT,
            ["under half", "valid"],
            [
                [
                    1,
                    "Premise 1 is “p → q”. 4 rows are left. How many will premise 1 rule out?",
                    "Fewer than half",
                    "right",
                ],
                [2, "Is the argument valid?", "Valid", "wrong"],
            ],
        ),
    ],
)
def test_a_served_stepper_outlasts_a_reload_and_reaches_the_results(school, ann, seen, answers, rows):
    before = predicting(seat(ikyd.stepper(seen, predict=True), ann), *answers)
    window = ikyd.stepper(seen, predict=True, title="=Warm-up")
    assert seat(window, ann).text == before.text
    assert window._standing.answers().mark.tolist() == [row[-1] for row in rows]
    assert (
        "You said" not in seat(ikyd.stepper(seen, predict=True, title="=Warm-up"), school.roster.join()).text
    )
    results = ikyd.results(school.settings.data)
    assert results[COLUMNS].to_numpy().tolist() == rows
    assert {*results.activity} == {"=Warm-up"}
    assert ikyd.gradebook(school.settings.data).empty


def test_the_console_and_its_workbook_have_each_prediction(school, ann):
    other_rules = ikyd.hypotheses(DECK, FOUR_RULES[:2]).yes("pink cat 3").no("green goat 2")
    predicting(seat(ikyd.stepper(RULES, predict=True), ann), "no")
    predicting(seat(ikyd.stepper(other_rules, predict=True), ann), "yes")
    tables = school.teacher.press("tab:results", "xlsx:1").look().select(".predicted")
    titles = [table.h3.text for table in tables]
    assert len({*titles}) == 2
    assert all(title.endswith(": pink cat 3, green goat 2") for title in titles)
    assert [[cell.text for cell in table.select("td")] for table in tables] == [["✗ No", ""], ["✓ Yes", ""]]
    (book,) = school.teacher.saved.values()
    header, *rows = openpyxl.load_workbook(io.BytesIO(book))["Answers"].values
    assert pd.DataFrame(rows, columns=header)[["activity", "mark"]].to_numpy().tolist() == [
        [titles[0], "wrong"],
        [titles[1], "right"],
    ]


def test_a_served_stepper_begins_where_the_notebook_left_it_and_a_reload_keeps_the_place(school, ann):
    def page():
        window = ikyd.stepper(RULES, predict=True)
        window.step = 1
        return seat(window, ann)

    predicting(page(), "no")
    assert "You said “No”" in page().text
    assert ikyd.results(school.settings.data).step.tolist() == [2]


def test_a_served_explorer_keeps_its_clues(ann):
    seat(ikyd.explore(RULES), ann).press("card:blue cat 1", "yes")
    window = ikyd.explore(RULES)
    seat(window, ann)
    assert window._standing.answers().cards.tolist()[-1] == "blue cat 1"


def test_a_bad_title_is_refused():
    with pytest.raises(ikyd.IkydError, match="title: give a text"):
        ikyd.stepper(RULES, title=3)


@pytest.mark.slow
def test_a_published_notebook_is_handed_in_marked_and_taken_back(school, tmp_path, monkeypatch):
    frame = pd.DataFrame({"name": [f"thing {n}" for n in range(24)], "size": [*range(1, 7)] * 4})
    own = ikyd.load_deck(frame.assign(hue=["red"] * 11 + ["blue"] * 13))

    def is_big(card):
        return card.size > 3

    start = ikyd.hypotheses(own, [is_big, "hue = red"])
    lesson = ikyd.Lesson(start, secret=is_big, steps=[steps.Predict("thing 4")], title="Sizes")
    windows = [
        ikyd.lesson(lesson),
        ikyd.stepper(RULES, predict=True, title="Warm-up"),
        ikyd.play("line", seed=1, deck=own),
        ikyd.play("who", seed=1, deck=own),
    ]
    recipes = [*map(recipe_from, windows)]
    (tmp_path / "page/booklets").mkdir(parents=True)
    (tmp_path / "page/booklets/week.json").write_bytes(msgspec.json.encode(Booklet("week", "Week", recipes)))

    def page(browser):
        return Browser(tmp_path / browser, Library(tmp_path / "page")).open("notebook/week")

    def screens(pupil):
        return [InsetDevice(pupil, at).presenter.screen.standing().answers().to_csv() for at in range(4)]

    pupil = page("home")
    InsetDevice(pupil, 0).press("pick:yes", "check")
    predicting(InsetDevice(pupil, 1), "no")
    line = InsetDevice(pupil, 2)
    line.press(f"card:{line.look().select_one('[data-do=card]')['data-value']}", "play")
    who = InsetDevice(pupil, 3)
    who.press(f"name:{who.look().select_one('[data-do=name]')['data-value']}", "announce")
    file = handed_in(pupil)
    assert [work["title"] for work in json.loads(file)["works"]] == ["Sizes", "Warm-up", own.name, own.name]
    assert "no copy" in collect(school, ada=file).stderr
    for recipe in recipes:
        recipe.keep_copy(school.settings.data)
    assert (
        collect(school, ada=changed(file, lambda data: data["works"][1].update(title="Mine"))).exit_code == 0
    )
    marks = [["Sizes", "right"], ["Warm-up", "wrong"], ["line", "unfinished"], ["who", "unfinished"]]
    assert ikyd.results(school.settings.data)[["activity", "mark"]].to_numpy().tolist() == marks
    monkeypatch.setenv("IKYD_DATA", str(school.settings.data))
    assert (
        ikyd.read_answers(school.settings.data / "in")[["activity", "mark"]].to_numpy().tolist() == marks[:2]
    )
    unplayable = changed(file, lambda data: data["works"][1]["moves"].append(["Expect", {"says": "half"}]))
    assert "“Warm-up” is damaged" in collect(school, bad=unplayable).stderr

    assert screens(page("home")) == screens(pupil)
    elsewhere = page("library")
    assert screens(elsewhere) != screens(pupil)
    assert "Your work is back." in give(elsewhere, file).text
    assert screens(elsewhere.press("open:notebook/week")) == screens(pupil)
