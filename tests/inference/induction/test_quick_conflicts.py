"""The explorer finds rules that fit with little work, and its seats share their spaces."""

from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd.inference.induction.conflict import quick_conflict
from ikyd.inference.induction.generated import builders, shared_spaces, short_fits
from ikyd.inference.induction.generated.enumeration import SEAT, TooLarge
from ikyd.inference.induction.reasons import says_of
from ikyd.rules import syntax as s
from ikyd.screens import explorer
from tests.presses import send
from tests.samples import zoo


def marked(deck, count, seed):
    seen, chance = ikyd.hypotheses(deck, ["any card", "no card"]), Random(seed)
    for at, card in enumerate(chance.sample(deck.cards, count)):
        seen = seen.yes(card) if at % 2 else seen.no(card)
    return seen


def size(rule):
    return sum(isinstance(node, s.Test) for node in s.nodes(rule.formula))


@pytest.mark.parametrize("seed", range(6))
def test_it_finds_rules_that_fit_and_are_as_short_as_the_thorough_searchs(deck, seed):
    seen = marked(zoo(), 4, seed) if seed % 2 else marked(deck, 7, seed)
    quick, thorough = quick_conflict(seen), seen.conflict()
    assert (quick.clues, quick.suspects) == (thorough.clues, thorough.suspects)
    assert {*map(size, quick.wider)} == {size(thorough.wider[0])}
    assert not any(says_of(rule, clue) == (not clue.fits) for rule in quick.wider for clue in seen.clues)


def test_with_no_short_rule_to_find_it_stops_within_its_tries(deck, monkeypatch):
    searches, shortest = [], short_fits._Search.shortest
    monkeypatch.setattr(short_fits._Search, "shortest", lambda one: searches.append(one) or shortest(one))
    assert quick_conflict(marked(deck, 60, 0)).wider == ()
    assert 0 < sum(map(len, searches[0]._levels)) < short_fits._MOST_TRIES


def test_a_mark_in_conflict_builds_no_space(monkeypatch):
    window = ikyd.explore()
    monkeypatch.delattr(builders, "formula_space")
    marks = ["pink cat 3", "blue goat 1", "pink goat 3", "blue cat 1", "green taco 2", "green pizza 2"]
    page = send(
        window, *(do for at, card in enumerate(marks) for do in (f"card:{card}", "no" if at > 1 else "yes"))
    )
    assert "The simplest rules that fit every clue are:" in page.text


def test_a_space_is_built_or_refused_once_however_many_ask(monkeypatch):
    deck, builds, built = zoo(), [], shared_spaces._built
    monkeypatch.setattr(shared_spaces, "_built", lambda *key: builds.append(key) or built(*key))
    monkeypatch.setattr(shared_spaces, "_MOST_ANSWERS_IN_ORDER", 0)
    asked = [shared_spaces.shared_space(deck, "2", looks_back=bool(seat % 2)) for seat in range(30)]
    assert (len(builds), asked[1], asked[0] is asked[28] is not None) == (2, None, True)


def test_a_deck_with_too_many_ands_is_not_even_begun_and_opens_on_single_tests(monkeypatch):
    deck = ikyd.load_deck(pd.DataFrame({"name": map(str, range(2100)), "mass": range(2100)}))
    deck.rules = ()
    monkeypatch.setattr(builders, "conjunction_space", None)
    page = send(ikyd.explore(deck), "kind:and")
    assert "Choose “1 test” instead." in page.select_one(".notice").text
    assert page.select_one("[data-input=kind] [selected]")["value"] == "1"


def test_a_lessons_ands_are_refused_before_any_card_is_asked(deck, monkeypatch):
    monkeypatch.setattr(builders, "situations", None)
    with pytest.raises(TooLarge, match="have 13 values"):
        builders.conjunction_space(deck, deck.columns, SEAT._replace(bytes=1000))


def test_there_is_room_for_only_so_many_marks(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_CLUES", 2)
    page = send(ikyd.explore(), *["card:pink cat 3", "yes"] * 3)
    assert ("only 2 clues" in page.select_one(".notice").text, len(page.select(".marked li"))) == (True, 2)
