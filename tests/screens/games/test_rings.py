"""The screens of Things in Rings answer the same requests that a browser sends."""

from random import Random

import pytest

import ikyd
from ikyd.games.rings.board import region_of
from tests.presses import pictured, press_anything, send, stage


def opened(**options):
    window = ikyd.play("rings", **{"seed": 7} | options)
    send(window, "close")
    return window, getattr(window._presenter.screen.game, "match", None)


def put(table, thing, slip=0):
    return f"thing:{thing.name}", f"region:{region_of(thing, table.game.secrets) ^ slip}"


def region_holding(page, look):
    return int(page.select_one(f".thing.{look}").find_parent(class_="region")["data-value"])


def test_the_page_is_the_same_whatever_the_secret():
    one, other = (opened(rings=1, secret=text)[0] for text in ("letters(name) >= 1", "letters(name) < 99"))
    for request in ("panel:list", "hint", "hint", "hint", "peek:on", "open:moves", "review"):
        assert send(one, request) == send(other, request)


def test_a_wrong_placement_is_shown_where_it_was_tried_and_where_it_goes():
    window, table = opened()
    thing = table.state.hand[0]
    page, right = send(window, *put(table, thing, slip=3)), region_of(thing, table.game.secrets)
    assert (region_holding(page, "ghost"), region_holding(page, "last")) == (right ^ 3, right)


def test_the_rules_left_show_ring_by_ring():
    window, table = opened(rings=3)
    counts = [str(len(seen)) for seen in table.state.hypothesis_sets]
    assert [one.text for one in send(window).select(".tally-button > b:not(.ring-name)")] == counts
    assert [one.text for one in send(window, "panel:list").select(".panel .count")] == counts


def test_covers_keep_each_hand_to_its_holder_the_knowers_included():
    window, table = opened(players=2, keeper="person", coop=True, secret=["alive", "Has an O"])
    assert pictured(send(window), ".stage") == []
    assert pictured(send(window, "uncover"), ".stage") == [thing.name for thing in table.state.knower_hand]
    for _clue in range(3):
        page = send(window, *put(table, table.state.knower_hand[0]))
    assert (stage(page), pictured(page, ".stage")) == ("cover", [])
    assert not send(window, "uncover", "peek:on").select(".peek")
    thing = table.state.hand[0]
    page = send(window, *put(table, thing))
    assert "Pass the device to the Knower." in page.text
    assert not send(window, "peek:on").select(".peek")
    page = send(window, "uncover", "peek:on")
    assert (stage(page), pictured(page, ".stage"), len(page.select(".peek"))) == ("verdict", [thing.name], 1)
    assert stage(send(window, put(table, thing)[1])) == "cover"


def test_a_finder_who_was_right_goes_on_without_a_cover():
    window, table = opened(players=2)
    assert "Place another." in send(window, "uncover", *put(table, table.state.hand[0])).text


@pytest.mark.parametrize("whole_class", [False, True])
def test_a_knower_who_slips_is_told_and_can_peek_except_on_a_projector(whole_class):
    window, table = opened(keeper="person", secret=["alive", "Has an O"], whole_class=whole_class)
    assert stage(send(window, *put(table, table.state.knower_hand[0], slip=1))) == "slip"
    assert len(send(window, "peek:on").select(".rule-card")) == (0 if whole_class else 2)
    send(window, "undo")
    assert table.state.board.placements == ()


def test_the_knower_can_draw_a_rule_and_cannot_use_one_that_looks_back():
    window = ikyd.play("rings", keeper="person", rings=1)
    assert "previous card" in send(window, "tab:write", "type:previous.alive", "choose").text
    assert "You drew" in send(window, "tab:3", "draw").text
    send(window, "choose")
    assert window._presenter.screen.game.match.game.secrets[0].difficulty == 3


@pytest.mark.parametrize("whole_class", [False, True])
def test_only_the_teacher_can_take_a_placement_back(whole_class):
    window, table = opened(whole_class=whole_class)
    before = table.state
    send(window, *put(table, table.state.hand[0], slip=1), "undo")
    assert (table.state == before) == whole_class


@pytest.mark.parametrize(
    ("players", "whole_class", "waits"),
    [
        (["random", "person"], False, False),
        (["person", "random"], False, True),
        (["random", "person"], True, True),
    ],
)
def test_computers_in_a_race_wait_after_a_persons_miss_and_on_a_projector(players, whole_class, waits):
    window, table = opened(players=players, whole_class=whole_class)
    if not table.awaits_computer:
        send(window, *put(table, table.state.hand[0], slip=1))
    assert send(window).select_one("[data-do=step]").has_attr("data-auto") != waits


def test_overruling_an_earlier_thing_says_that_the_turns_stand():
    window, table = opened(players=2)
    send(window, "uncover")
    first = table.state.board.placements[0]
    assert (
        "turns stay as they are"
        in send(window, f"overrule:{first.thing.name}", f"region:{first.region ^ 1}").text
    )


def test_the_set_up_chooses_any_rings_but_never_none():
    window = ikyd.home()
    page = send(
        window,
        "open:game/rings",
        "option:ring:attribute",
        "option:ring:word",
        "option:ring:context",
        "start",
        "close",
    )
    assert [label.b.text for label in page.select(".ring-label")] == ["Word", "Context"]


def test_a_word_list_with_no_pictures_plays_and_its_words_stay_text(write):
    write("words.csv", "name\n" + "".join(f"<i>{'ab' * n}\n" for n in range(1, 21)))
    rules = ", ".join(f'{{rule = "letters(name) > {n}"}}' for n in (5, 15, 25))
    window = ikyd.play(
        "rings", deck=write("words.deck.toml", f"format = 1\nrules = [{rules}]"), players=["reasoner"]
    )
    for request in ("close", *["step"] * 30, "review"):
        page = send(window, request)
        assert not page.select("i")
    assert stage(page) == "review"
    assert set(window.review().kind) == {"clue", "thing"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rings": 4}, "rings: give 1, 2 or 3"),
        ({"rings": 0}, "rings: give 1, 2 or 3"),
        ({"rings": ["words"]}, "Did you mean “word”"),
        ({"rings": ["word", "word"]}, "different rings"),
        ({"players": 4, "coop": True}, "Co-op is for 1 to 3"),
        ({"secret": "alive"}, "secret: give a list of 2 rules"),
        ({"close_calls": True}, "not a choice in Things in Rings"),
        ({"game": "line", "rings": 2}, "not a choice in I Know"),
    ],
)
def test_a_wrong_argument_is_named(options, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.play(**{"game": "rings"} | options)


@pytest.mark.parametrize("keeper", ["computer", "person", "table"])
@pytest.mark.parametrize(("rings", "players"), [(1, 1), (2, ["person", "random"]), (3, ["cautious"])])
def test_no_presses_break_a_screen(keeper, rings, players):
    window = ikyd.play("rings", seed=1, rings=rings, keeper=keeper, players=players, panel="count")
    press_anything(window, Random(rings), 70)


def test_the_color_rules_can_be_left_out_and_stay_out(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    send(ikyd.play("rings"), "set-up", "option:no_colors:1", "start")
    labels = [rule.label for rule in ikyd.play("rings").hypotheses[0].space.rules]
    assert (len(labels), [label for label in labels if "picture" in label]) == (21, [])
