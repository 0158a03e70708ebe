"""Opponents that learn, the companions beside a real box, and what must not decide a game unfairly."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pandas as pd
import pytest

import ikyd
from benchmarks import companions, ladder
from ikyd.common.activity import Activity
from ikyd.common.settings import DATA
from ikyd.games.learners import Mind, thoughts
from ikyd.games.line import companion as line
from ikyd.games.review import Reviewed
from ikyd.games.rings import companion as rings
from ikyd.games.rings.kinds import rings_of
from ikyd.games.seats import LADDER
from tests.presses import good_presses, send, stage, upload

THINGS = ikyd.load_deck("things")


def table(window):
    return window._presenter.screen.game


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


def test_the_line_companion_leads_to_the_entry_that_was_reversed(deck):
    companion = line.LineCompanion(ikyd.hypotheses(deck))
    said = {
        "blue cat 3": 0,
        "pink goat 2": 0,
        "pink taco 6": 1,
        "green goat 1": 0,
        "pink pizza 2": 1,
        "pink goat 4": 1,
    }
    moves = [line.Enter("play", (card,), (card,) * fits) for card, fits in said.items()]
    notes = Activity.replay(companion, [line.Enter("first", ("pink cat 3",), ("pink cat 3",)), *moves]).state
    first, *others = companion.suspects(notes)
    assert (first.number, first.rules[0].label, len(others) < 2) == (3, "Pink", True)
    by_count, first_named, _named = companions.shares("line", 2, 100)
    assert first_named > by_count + 0.1


def test_a_typed_thing_is_judged_by_spelling_and_by_what_the_table_says():
    companion = rings.RingsCompanion(rings_of(ikyd.hypotheses(THINGS), ["attribute", "word"]))
    notes = Activity.replay(companion, [rings.Enter("comet", 3)])
    attribute, word = notes.state.hypothesis_sets
    by_name = [rule for rule in word.space.rules if "name" in rule.text and "syllables" not in rule.text]
    assert (len(attribute), 0 < sum(bool(word.why_not(rule)) for rule in by_name) < len(by_name)) == (
        24,
        True,
    )
    longer = next(one.rule for one in notes.state.questions if "syllables" in one.rule.text)
    told = notes.play(rings.Say("Comet", "alive", False)).play(rings.Say("comet", longer.text, False))
    assert [*map(len, told.state.hypothesis_sets)] == [23, len(word) - 1]
    assert [one.rule.label for one in told.state.questions if one.answer is False] == [
        "Is alive",
        longer.label,
    ]
    assert len(told.play(rings.Say("comet", "alive", None)).state.hypothesis_sets[0]) == 24
    assert len(told.play(rings.Strike("comet")).state.hypothesis_sets[0]) == 24
    for move in (
        rings.Enter("COMET", 0),
        rings.Enter("x" * 41, 0),
        rings.Enter(" ", 0),
        rings.Say("dog", "alive", False),
    ):
        with pytest.raises(ikyd.IkydError):
            notes.play(rings.Enter("dog", 1)).play(move)


def test_an_owner_enters_a_box_once_and_uses_it_in_either_companion(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    maker = upload(ikyd.make(), "box.txt", b"comet\nsock\nmug\n")
    send(maker, "stage:rules", "strike-all", "type:starts with s", "add")
    for rule in ("Is in space", "Could be a gift"):
        send(maker, f"type:{rule}", "add-judged")
    send(maker, "save")
    home = ikyd.home()
    send(home, "open:game/rings", "deck:box", "option:ring:b", "way:companion", "start", "close")
    page = send(home, "card:comet", "region:1", "open:talk")
    assert [one.text for one in page.select(".questions p span")] == ["Could be a gift?", "Is in space?"]
    assert "1 of these 3 rules" in " ".join(send(home, 'say:no:0:"Could be a gift"', "close").text.split())
    assert "“comet” goes inside the ring" in send(home, "review").text
    page = send(
        home, "home", "open:game/line", "deck:box", "way:companion", "start", "close", "card:mug", "yes"
    )
    assert "2 of these 3 rules" in " ".join(page.text.split())


def test_a_coop_win_is_everyones_and_a_child_cannot_overrule_a_miss_against_the_computer():
    window = ikyd.play("rings", keeper="person", players=1, secret=["alive"], rings=1, seed=1)
    send(window, "close")
    while not table(window).match.winners:
        send(window, "uncover", *good_presses(table(window).match, "rings"))
    assert "Everyone wins!" in send(window).text
    window = ikyd.play("rings", players=["person", "learner"], rings=1, seed=1)
    thing, region = good_presses(table(window).match, "rings")
    page = send(window, "close", thing, f"region:{1 - int(region[-1])}", thing.replace("thing", "overrule"))
    assert (stage(page), page.select("[data-do=overrule]")) == ("waiting", [])


def test_round_one_device_a_win_cannot_be_overruled_away():
    window = ikyd.play("rings", players=2, rings=1, seed=1)
    assert send(window, "close").select("[data-do=overrule]")
    while not table(window).match.winners:
        page = send(window, "uncover", *good_presses(table(window).match, "rings"))
    assert not page.select("[data-do=overrule]")


def test_beside_a_written_secret_the_three_rules_look_alike_and_a_pick_ends_undo():
    window = ikyd.play("line", keeper="person", players=2, secret="color = pink or number = 2", seed=1)
    match = table(window).match
    send(window, "close")
    while match.state.phase != "pick":
        send(window, "uncover", *good_presses(match, "line"))
    page = send(window, "uncover")
    assert [one.text for one in page.select(".final .name")] == [*map(str, match.state.offer)]
    assert not page.select(".final :is(.symbols, .reason)")
    wrong = next(at for at, rule in enumerate(match.state.offer) if rule != match.game.secret)
    page = send(window, f"rule:{wrong}", "pick", "undo")
    assert (match.state.phase, len(match.state.wrong_picks), page.select("[data-do=undo]")) == ("pick", 1, [])


def test_undo_after_a_trade_gives_the_hand_back():
    window = ikyd.play("line", keeper="person", players=1, secret="color = pink", seed=1)
    match = table(window).match
    send(window, "close", "uncover", *good_presses(match, "line"), "uncover", "trade", "uncover")
    before = match.state
    send(window, "no", "keep")
    assert match.state.hands != before.hands
    assert (stage(send(window, "undo", "uncover")), match.state) == ("verdict", before)


@pytest.mark.parametrize("door", ["home", "notebook"])
def test_a_reload_in_whole_class_mode_brings_back_no_peeking(tmp_path, monkeypatch, door):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    opened = ikyd.home if door == "home" else lambda: ikyd.play("line", seed=1)
    presses = ["set-up", "way:keeper", "whole-class", "start", "type:Pink", "choose", "close"]
    send(opened(), "open:game/line", *presses)
    page = send(opened(), "peek:on")
    assert (stage(page), page.select("[data-hold], .peek")) == ("opening", [])


def test_the_explorer_keeps_its_space(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    send(window := ikyd.explore(), "deck:shapes", "kind:2", "card:big solid red star", "yes")
    again = ikyd.explore().hypotheses
    assert (len(again), len(again.space.rules)) == (
        len(window.hypotheses),
        len(window.hypotheses.space.rules),
    )
    assert again.space.is_generated


def test_luck_is_remarked_on_only_when_it_is_marked():
    move = Reviewed(1, None, "card", (), True, "", (8,), (4,), False, False, gained=0.5, expected=1)
    assert [replace(move, gained=bits, expected=1.5).luck_in_words[:5] for bits in (0.4, 1, 2, 2.6)] == [
        "Unluc",
        "",
        "",
        "Lucky",
    ]


def test_the_color_rules_can_be_left_out_and_stay_out(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    send(ikyd.play("rings"), "set-up", "option:no_colors:1", "start")
    labels = [rule.label for rule in ikyd.play("rings").hypotheses[0].space.rules]
    assert (len(labels), [label for label in labels if "picture" in label]) == (21, [])


@pytest.mark.parametrize(("game", "cards"), [("line", 10), ("rings", 12)])
def test_on_the_smallest_deck_a_secret_is_drawn_that_can_judge_enough_cards(game, cards):
    facts = {"big": [None, *[True, False] * 6][:cards], "legs": [n % 3 * 2 for n in range(cards)]}
    deck = ikyd.load_deck(
        pd.DataFrame({"name": [f"{letter}ox" for letter in "abcdefghijkl"[:cards]], **facts})
    )
    for seed in range(10):
        assert ikyd.new_game(
            game, deck=deck, players=["learner", "expert"], seed=seed, difficulty="any"
        ).is_over


@pytest.mark.parametrize("game", ["line", "rings"])
@pytest.mark.parametrize("name", ["characters", "things", "numbers", "shapes", "triples", "playing-cards"])
def test_every_game_ends_on_every_deck_that_has_rule_cards(game, name):
    assert ikyd.new_game(game, deck=name, players=["beginner", "thinker"], seed=0, difficulty="any").is_over
