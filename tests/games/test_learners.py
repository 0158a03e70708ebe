"""Computer opponents learn as people do, and each level beats the one below."""

from itertools import pairwise
from random import Random

import pytest

import ikyd
from benchmarks import ladder
from ikyd.games.learners import Mind, thoughts
from ikyd.games.seats import LADDER
from tests.presses import send


@pytest.mark.parametrize("game", ["Line, basic", "2 rings, easy"])
def test_each_rung_beats_the_one_below(game):
    """benchmarks/ladder.py plays enough games for the figures themselves."""
    assert all(0.52 < ladder.win_share(game, high, low, 120) < 0.88 for low, high in pairwise(LADDER))


def test_a_learner_keeps_an_idea_until_a_clue_tells_against_it_and_may_forget_why_one_fell(deck):
    secret, seen, before, forgotten = deck.rule("color = pink"), ikyd.hypotheses(deck), (), 0
    for card in Random(1).sample(deck.cards, 40):
        seen = seen.yes(card) if secret.fits(card) else seen.no(card)
        now = thoughts(Mind(3, 0.5), seen, Random(0))
        refuted = seen.space.refuted_by(seen.clues[-1])
        kept = tuple(rule for rule in before if not refuted >> seen.space.place(rule) & 1)
        assert (now.rules[: len(kept)], len(now.rules) <= 3) == (kept, True)
        assert all(rule in seen for rule in thoughts(Mind(3, 1), seen, Random(0)).rules)
        before, forgotten = now.rules, forgotten + sum(rule not in seen for rule in now.rules)
    assert forgotten


@pytest.mark.parametrize("game", ["line", "rings"])
def test_the_usual_opponent_is_gentle_can_be_asked_and_is_what_another_player_is(game):
    window = ikyd.home()
    page = send(window, f"open:game/{game}", "way:against", "add-seat")
    assert [one.text for one in page.select(".seating [selected]")] == ["Person", "Learner", "Learner"]
    page = send(window, "seat:2:reasoner", "start", "close", "ask:2", "ask:1")
    assert len(page.select("[data-do=ask]")) == 1
    assert page.select_one(".stage .notice").text.startswith("Owl says:")
