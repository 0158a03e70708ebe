"""The explorer answers the same requests that a browser sends."""

from random import Random

import pytest

import ikyd
from tests.presses import press_anything, send, twice


def count(page):
    return int(page.select_one(".count").text.replace(",", ""))


def rules(page):
    return [name.text for name in page.select(".tile .name")]


def test_marks_can_be_undone_in_any_order_and_outlast_a_change_of_space_or_deck(deck):
    window = ikyd.explore()
    page = send(
        window, "card:pink cat 3", "yes", "card:blue goat 1", "no", "card:green cat 2", "no", "undo:1"
    )
    assert count(page) == len(ikyd.hypotheses(deck).yes("pink cat 3").no("green cat 2"))
    assert count(send(window, "deck:weather")) == 973
    page = send(window, "deck:characters", "kind:4")
    assert count(page) == len(ikyd.formulas(deck, max_tests=4).yes("pink cat 3").no("green cat 2"))


def test_it_marks_the_certain_cards_and_the_best_test(deck):
    seen = ikyd.hypotheses(deck, ["color = pink", "character = cat"]).yes("pink cat 3")
    page = send(ikyd.explore(seen))
    assert [len(page.select(f".offer .stamp.{says}")) for says in ("yes", "no")] == [6, 36]
    assert page.select_one(".offer.hinted")["data-value"] == seen.best_tests().index[0]


def test_the_survivors_come_simplest_first_in_pages_and_can_be_searched():
    window = ikyd.explore()
    first = rules(send(window, "kind:3", "page:back"))
    assert (first[:2], len(first)) == (["Tacos", "Not a taco"], 8)
    assert not set(first) & set(rules(send(window, "page:next")))
    found = rules(send(window, "find-rule:goat PINK"))
    assert found[0] == "The card is a goat and it is pink"
    assert all("goat" in name and "pink" in name for name in found)
    assert "No rule here has those words." in send(window, "find-rule:<b>").text


def test_fallen_rules_have_their_reasons():
    page = send(ikyd.explore(), "card:pink cat 3", "yes", "show:fallen", "find-rule:blue")
    assert "Clue 1 is pink, not blue, but it fits." in page.select_one(".tile").text


def test_with_no_rule_left_it_says_why():
    page = send(ikyd.explore("numbers"), "card:2", "yes", "card:7", "no", "card:2", "no")
    assert "No rule on this list fits clues 1 and 3 together." in page.text
    assert len(page.select(".clashing")) == 2


def test_a_space_that_is_too_large_is_refused_and_nothing_is_lost():
    page = send(ikyd.explore(), "kind:4", "card:pink cat 3", "yes", "looks-back")
    assert "too many rules" in page.select_one(".notice").text
    assert count(page) == 232_802 // 2


@pytest.mark.parametrize("name", ["shapes", "weather"])
def test_no_presses_break_it(name):
    press_anything(ikyd.explore(name), Random(0), 40)


def test_two_undo_requests_from_one_frame_remove_one_clue(deck):
    window = ikyd.explore()
    send(window, "card:pink cat 3", "yes", "card:blue goat 1", "no")
    twice(window, "undo", "0")
    assert count(send(window)) == len(ikyd.hypotheses(deck).no("blue goat 1"))


def test_the_explorer_keeps_its_space(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    send(window := ikyd.explore(), "deck:shapes", "kind:2", "card:big solid red star", "yes")
    again = ikyd.explore().hypotheses
    assert (len(again), len(again.space.rules)) == (
        len(window.hypotheses),
        len(window.hypotheses.space.rules),
    )
    assert again.space.is_generated
