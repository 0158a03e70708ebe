"""A booklet's widgets are live in place, and a published page keeps their work as its own."""

import json

import msgspec
import pytest

import ikyd
from ikyd.classroom.scorm.tracking import Launch
from ikyd.classroom.store.digests import outline
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.screens.published.course import CourseScreen
from ikyd.teaching.lessons.loading import form_with_deck
from tests.classes import Device, InsetDevice
from tests.homework import RIGHT, WRONG, handed_in, page
from tests.page_browser import Browser, give
from tests.screens.recipes import recipe_from

WEEK = "notebook/week"


@pytest.fixture
def lessons(school):
    """Returns the recipes of two lessons of which the page has no file."""
    form = form_with_deck(school.library.lesson("every"))
    return [
        LessonRecipe(key=name, title=name.title(), lesson=msgspec.structs.replace(form, title=name.title()))
        for name in ("one", "two")
    ]


@pytest.fixture
def publish(school, write):
    def publish(*recipes, name="week"):
        booklet = Booklet(name, "Week 1", ["<p>Read <em>this</em>.</p>", *recipes, "<p>The end.</p>"])
        write(f"booklets/{name}.json", msgspec.json.encode(booklet).decode())

    return publish


@pytest.fixture
def browser(school, tmp_path):
    return Browser(tmp_path / "browser", school.library)


def cards_on(game):
    return [image["alt"] for image in game.select("img.card:not(.dialog *)")]


def steps(pupil):
    insets = range(len(pupil.look().select("[data-inset]")))
    return [InsetDevice(pupil, at).look().select_one(".steps").text.split()[1] for at in insets]


def test_a_press_draws_only_its_own_widget_and_a_reload_brings_back_each(browser, publish, lessons):
    publish(*lessons)
    pupil = browser.open(WEEK)
    assert pupil.look().select_one(".booklet-prose em").text == "this"
    one, two = InsetDevice(pupil, 0), InsetDevice(pupil, 1)
    one.press(*WRONG, "next", "pick:can't tell")
    two.press("next")
    assert [reply["inset"] for reply in two.replies] == [pupil.look().select("[data-inset]")[1]["data-inset"]]
    assert one.look().select("[data-do=home]") == []
    pupil = browser.open(WEEK)
    assert steps(pupil) == ["3", "2"]
    assert (
        InsetDevice(pupil, 0).look().select_one("[aria-pressed=true][data-do=pick]")["data-value"]
        == "can't tell"
    )


def test_two_equal_widgets_show_one_work(browser, publish, lessons):
    publish(lessons[0], lessons[0])
    pupil = browser.open(WEEK)
    first, second = InsetDevice(pupil, 0), InsetDevice(pupil, 1)
    first.press("next", "cross:color = pink")
    assert second.frame["html"] == first.frame["html"]
    second.press("check", "next")
    assert steps(browser.open(WEEK)) == ["3", "3"]


def test_a_widget_that_fails_leaves_the_rest(school, publish, lessons):
    broken = LessonRecipe(
        key="broken",
        title="Broken",
        lesson=msgspec.structs.replace(lessons[0].lesson, secret="no such column"),
    )
    publish(broken, lessons[0])
    pupil = page(school, keys=[WEEK])
    assert "could not be opened" in InsetDevice(pupil, 0).press("next").text
    assert "Step 2 of" in InsetDevice(pupil, 1).press("next").text


def test_any_hand_in_takes_everything_and_the_file_brings_it_back(school, browser, publish, lessons):
    publish(*lessons)
    pupil = browser.open(WEEK)
    InsetDevice(pupil, 0).press(*WRONG, *RIGHT)
    two = InsetDevice(pupil, 1).press("next", "hand-in")
    assert pupil.look().select_one(".dialog h3").text == "Hand in your work"
    assert "Step 2 of" in two.press("back").text
    content = handed_in(pupil.press("not-now"))
    assert sorted(work["title"] for work in json.loads(content)["works"]) == ["One", "Two"]
    assert pupil.look().select(".booklet-end [data-do=hand-in]")

    elsewhere = give(page(school, keys=[WEEK]), content)
    assert "Your work is back." in elsewhere.text
    assert steps(elsewhere.press("open:" + WEEK)) == ["3", "2"]


@pytest.mark.parametrize("game", ["line", "rings"])
def test_a_game_is_nobodys_work_until_a_press_and_then_is_the_game_that_was_shown(
    school, browser, publish, game
):
    publish(recipe_from(ikyd.play(game)))
    pupil = browser.open(WEEK)
    inset = InsetDevice(pupil, 0)
    while inset.look().select("[data-auto]"):
        inset.press("step")
    cards = cards_on(inset.look())
    assert cards
    assert not pupil.presenter.screen.session.has_moved
    assert cards_on(inset.press("close").look()) == cards
    while inset.look().select("[data-auto]"):
        inset.press("step")
    cards = cards_on(inset.look())
    content = handed_in(pupil)
    assert cards_on(InsetDevice(browser.open(WEEK), 0).look()) == cards

    elsewhere = page(school, keys=[WEEK])
    InsetDevice(elsewhere, 0)
    give(elsewhere, content).press("open:" + WEEK)
    assert cards_on(InsetDevice(elsewhere, 0).look()) == cards


def test_the_next_person_gets_none_of_the_last_ones_work_or_presses(browser, publish, lessons):
    publish(*lessons)
    pupil = browser.open(WEEK)
    old = InsetDevice(pupil, 0).press(*WRONG)
    handed_in(pupil)
    assert "Worked on: One" in browser.visit(WEEK).text
    pupil.press("not-me", "own-name:Bo", "keep-name")
    old.request("next")
    assert (old.replies, steps(pupil)) == ([], ["1", "1"])


@pytest.mark.parametrize("link", ["week", WEEK])
def test_a_booklet_has_a_link_and_one_tile_and_its_work_outlasts_publishing_again(
    browser, publish, lessons, link
):
    publish(lessons[0])
    InsetDevice(browser.open(WEEK), 0).press(*WRONG)
    publish(lessons[1], lessons[0])
    pupil = browser.open("every", WEEK, link=link)
    assert steps(pupil) == ["1", "2"]
    tiles = {one["data-value"]: one.text for one in pupil.press("home").look().select("[data-do=open]")}
    assert (tiles[WEEK], {"one", "two"} & tiles.keys()) == ("Go on", set())


def test_a_course_scores_a_booklets_lessons_and_brings_them_back(school, publish, lessons):
    publish(*lessons)
    outlines = {one.key: outline(one.material()) for one in lessons}

    def launch(kept=""):
        return Device(CourseScreen(school.library, [WEEK], WEEK, outlines, Launch("Ann", kept, WEEK)))

    pupil = launch()
    InsetDevice(pupil, 1).press(*WRONG, *RIGHT)
    assert "Points: 1 of 10" in pupil.frame["html"]
    report = pupil.presenter.screen.tracker.report()
    assert report["cmi.core.score.raw"] == "10"
    assert steps(launch(report["cmi.suspend_data"])) == ["1", "3"]
