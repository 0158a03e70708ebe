"""A lesson's screen answers the same requests that a browser sends."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.presenter import Presenter
from tests.presses import send, twice
from tests.samples import EVERY_KIND, lesson_text


@pytest.fixture
def opened(write):
    def opened(*steps, whole_class=False, **settings):
        return ikyd.lesson(write("a.toml", lesson_text(*steps, **settings)), whole_class=whole_class)

    return opened


def test_a_late_request_is_dropped(opened):
    window = opened(EVERY_KIND[0], EVERY_KIND[0], EVERY_KIND[0])
    twice(window, "next")
    assert "Step 2 of 3" in send(window).text


def test_a_disabled_button_and_a_written_trait_change_nothing(opened):
    window = opened()
    window.set_state({"frame": {"html": "forged"}})
    assert "Tap a rule first" in send(window, "check").select_one(".notice").text
    assert "Give your answer first" in send(window, "next").select_one(".notice").text
    assert window._presenter.screen.running.activity.log == ()


def test_marks_come_back_after_back(opened):
    page = send(opened(*EVERY_KIND), "next", "cross:color = pink", "check", "next", "back", "back")
    assert [tile["data-value"] for tile in page.select(".tile[aria-pressed=true]")] == ["color = pink"]


def test_start_again_asks_first(opened):
    window = opened(*EVERY_KIND)
    assert "Step 2" in send(window, "next", "confirm", "again", "none", "stay").text
    assert "Step 1" in send(window, "again", "confirm").text


def test_a_rule_can_be_built(opened):
    window = opened({"kind": "state-rule"})
    page = send(window, "way:build", "part:0.0", "part:1.1", "join:or")
    assert page.select_one(".built").text == "The card is pink or it is a cat."
    assert "That is it!" in send(window, "part:0.0", "check").text


@pytest.mark.parametrize(
    ("typed", "message"),
    [("<b>x</b>", "In the rule “<b>x</b>”"), ("x" * 5000, "the limit of 2,000")],
    ids=["html", "long"],
)
def test_a_mistyped_rule_is_kept_and_is_not_an_answer(opened, typed, message):
    window = opened({"kind": "state-rule"})
    page = send(window, "way:type", f"type:{typed}", "check")
    assert message in page.select_one(".notice").text
    assert page.input["value"] == typed[:2001]
    assert window._presenter.screen.running.activity.log == ()


def test_pressing_test_twice_is_one_test(opened):
    page = send(opened({"kind": "investigate"}), "chip:0.0", "chip:1.0", "chip:2.0", "test", "test")
    assert [card["alt"] for card in page.select(".trays img")] == ["pink taco 1"]
    assert page.select_one(".builder .stamp.no")


def test_a_deck_that_is_no_grid_offers_its_cards_by_name(opened, write):
    write("pets.csv", "name,barks\ndog,yes\ncat,no\nfox,arguable\n")
    window = opened({"kind": "investigate"}, deck="pets", rules=["barks", "not barks"], secret="barks")
    assert [one["alt"] for one in send(window, "search:O").select(".offer img")] == ["dog", "fox"]
    assert "can’t say whether “fox” fits" in send(window, "card:fox", "test").text
    assert "just the right time" in send(window, "card:dog", "test", "check").text


def test_in_whole_class_mode_one_key_runs_any_lesson(opened):
    window = opened(*EVERY_KIND, whole_class=True)
    assert not send(window, "forward").select(".fallen")
    assert "This clue crosses out 1 rule." in send(window, "forward").text
    page = send(window, *["forward"] * 12)
    assert "You finished the lesson!" in page.text
    assert "first try" not in page.text


def test_frames_are_the_same_whatever_the_secret(opened):
    requests = ["next", "cross:color = pink", "check", "look:1", "next", "pick:yes", "check", "next"]
    requests += [
        "pick:pink cat 5",
        "check",
        "next",
        "chip:0.2",
        "chip:1.0",
        "chip:2.1",
        "test",
        "check",
        "next",
    ]
    requests += [
        "way:build",
        "way:type",
        "type:color = blue",
        "check",
        "back",
        "way:pick",
        "pick:character = cat",
    ]
    films, reveals = [], []
    for secret in ("color = pink", "character = cat", "number is odd"):
        window = opened(*EVERY_KIND, secret=secret)
        films.append([(send(window, request), window.frame)[1] for request in requests])
        reveals.append(send(window, "check").select_one(".stage").text)
    assert films[0] == films[1] == films[2]
    assert ["That is it!" in reveal for reveal in reveals] == [False, True, False]


@settings(max_examples=4)
@given(st.randoms(use_true_random=False))
def test_no_request_breaks_a_screen(random):
    window = ikyd.home()
    page = send(window, "project:can-we-tell-yet")
    for _ in range(50):
        offered = [(one["data-do"], one.get("data-value", "")) for one in page.select("[data-do]")]
        do, value = random.choice(offered)
        wild = random.choice(["look", "chip", "card", "way", "pick", "cross", "test", "none", "open", "?"])
        page = send(window, f"{wild}:{random.choice([value, '-1', '99.9'])}", f"{do}:{value}", "forward")
        assert page.select_one(".screen")


def test_each_picture_is_sent_once_unless_the_browser_asks_again(opened):
    window = opened()
    first = window.frame["pictures"]
    page = send(window, "cross:color = pink")
    assert window.frame["pictures"] == {}
    assert {image["data-picture"] for image in page.select("img")} == set(first)
    send(window, "redraw")
    assert window.frame["pictures"] == first


def test_a_bug_is_logged_and_never_sent_to_the_browser(opened, monkeypatch, capfd):
    def broken(*_):
        raise RuntimeError("the secret is cats")

    window = opened()
    monkeypatch.setattr(Presenter, "raise_errors", False)
    monkeypatch.setattr(LessonScreen, "act", broken)
    send(window, "next")
    assert "Something went wrong" in window.frame["trouble"]
    assert "the secret is cats" not in str(window.get_state())
    assert "the secret is cats" in capfd.readouterr().err


def test_a_students_screen_does_not_import_the_heavy_libraries():
    code = "import ikyd, sys; ikyd.home(); ikyd.lesson('cross-it-out'); ikyd.play('rings')"
    code += "; sys.exit(bool({'pandas', 'numpy', 'matplotlib'} & sys.modules.keys()))"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_a_wrong_cross_in_an_investigation_is_pointed_out():
    window = ikyd.lesson("can-we-tell-yet")
    screen = window._presenter.screen
    screen._go_to(8)
    screen.new_turn()
    send(window, "dismiss", "search:pink taco 2", "test", "cross:number is even")
    assert "you crossed out “Even number”, but no clue goes against it." in send(window, "check").text


def test_a_quoted_name_has_single_quotation_marks_within_it():
    window = ikyd.lesson("sort-the-things")
    window._presenter.screen._go_to(6)
    page = send(window, "dismiss", "dismiss", "part:1.6", "add")
    assert "“The name starts with ‘g’”" in page.text
