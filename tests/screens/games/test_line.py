"""The line game's screens answer the same requests that a browser sends."""

import json
from random import Random

import pytest

import ikyd
from tests.presses import good_presses, pictured, press_anything, send, stage, table


def opened(**options):
    window = ikyd.play("line", **{"seed": 7} | options)
    send(window, "close")
    return window, getattr(window._presenter.screen.game, "match", None)


def test_a_first_time_player_gets_the_rules_with_two_example_rules_and_only_once():
    window = ikyd.play("line")
    assert len(send(window).select(".dialog .how .rule-card")) == 2
    assert not send(window, "close", "set-up", "start").select(".dialog")


def test_the_page_is_the_same_whatever_the_secret_and_holds_no_seed():
    # Both rules accept this deal's first card.
    one, other = (opened(seed=987654321, secret=text)[0] for text in ("number >= 1", "number <= 6"))
    for request in ("panel:list", "hint", "hint", "hint", "peek:on", "open:moves", "review"):
        assert send(one, request) == send(other, request)
        assert "987654321" not in json.dumps(one.frame)


def test_a_cover_hides_every_hand_until_its_player_lifts_it():
    window, table = opened(players=2)
    fox, owl = ({card.name for card in hand} for hand in table.state.hands)
    page = send(window, "hint", f"card:{min(fox)}", "play")
    assert (stage(page), set(pictured(page)) & (fox | owl)) == ("cover", set())
    assert set(pictured(send(window, "uncover"))) & (fox | owl) == fox
    page = send(window, f"card:{min(fox)}", "play")
    assert "Pass the device to Owl." in page.text
    assert set(pictured(page)) & (fox | owl) == {min(fox)}


def test_the_panel_starts_as_a_count_and_one_tap_opens_the_list():
    window, table = opened()
    page = send(window)
    assert (page.select_one(".tally-button b").text, page.select(".tile")) == (str(len(table.state.seen)), [])
    assert len(send(window, "panel:list").select(".tile")) == 60
    assert not send(window, "panel:off").select(".tally-button, .tile")


def test_hints_come_in_stages():
    window, _table = opened()
    nudge, card, why = (send(window, "hint") for _stage in range(3))
    assert [len(page.select(".hinted")) for page in (nudge, card, why)] == [0, 1, 1]
    assert ["says yes" in page.select_one(".hint").text for page in (nudge, card, why)] == [
        False,
        False,
        True,
    ]


def test_a_run_is_played_in_the_order_shown():
    window, table = opened(secret="any card")
    a, b, c = (card.name for card in table.state.hand[:3])
    page = send(window, f"card:{a}", f"card:{b}", f"card:{c}", f"earlier:{c}")
    assert pictured(page, ".laid") == [a, c, b]
    assert pictured(send(window, "play"), ".fitting")[1:] == [a, c, b]


def test_a_move_in_a_computers_turn_is_refused_and_its_reasons_are_kept_from_a_player():
    window, table = opened(players=["reasoner", "person"])
    assert "It is not your turn." in send(window, "trade").text
    assert len(table.state.exchanges) == 1
    page = send(window, "step")
    assert (stage(page), page.select(".thought")) == ("turn", [])


def keeping(cover=(), **options):
    window, table = opened(keeper="person", secret="Pink", **options)
    first = next(card for card in table.game.pile if card.cells["color"] == "pink")
    return window, table, send(window, *cover, f"card:{first.name}", "start-line", "step")


def test_the_keeper_hears_why_is_told_of_a_slip_and_can_undo_it():
    window, table, page = keeping()
    assert "says yes to it" in page.select_one(".thought").text
    asked = table.state
    wrong = "no" if table.game.secret.fits(asked.laid.cards[0]) else "yes"
    assert "goes against your own rule" in send(window, wrong).text
    assert stage(send(window, "undo")) == "verdict"
    assert table.state == asked


@pytest.mark.parametrize("whole_class", [False, True])
def test_the_keeper_can_peek_while_holding_but_never_on_a_projector(whole_class):
    window, _table, _page = keeping(whole_class=whole_class)
    assert bool(send(window, "peek:on").select(".rule-card")) != whole_class
    assert not send(window, "peek:off").select(".rule-card")


def test_a_player_must_hand_the_device_back_before_anyone_can_peek():
    window, table, _page = keeping(players=1, cover=["uncover"])
    page = send(window, "uncover", f"card:{table.state.hand[0].name}", "play", "peek:on")
    assert ("Pass the device to the Rule Keeper." in page.text, page.select(".peek")) == (True, [])
    assert send(window, "uncover", "peek:on").select(".peek")


def test_a_projector_never_echoes_the_secret_as_it_is_chosen():
    window = ikyd.play("line", keeper="person", whole_class=True)
    before = send(window)
    assert send(window, "type:number = 5") == before
    assert "numbr" not in send(window, "type:numbr = 5", "choose").text
    assert stage(send(window, "type:number = 5", "choose")) == "opening"


def test_a_written_rule_that_cannot_be_used_gets_its_reason_and_is_kept():
    window = ikyd.play("line", keeper="person")
    page = send(window, "tab:write", "type:colorful = pink", "choose")
    assert "Did you mean “color”?" in page.text
    assert page.input["value"] == "colorful = pink"
    assert "No line can start" in send(window, "type:number > 6", "choose").text
    assert "not one of the rule cards" in send(window, "type:number = 5").text


def test_the_review_has_no_bits_unless_asked_and_the_same_deal_can_be_played_again():
    window, table = opened(players=["reasoner", "random"])
    while table.awaits_computer:
        send(window, "step")
    assert "Bits" not in send(window, "review").select_one(".review").text
    assert "Bits gained" in send(window, "bits").text
    assert len(window.review()) == len(table.state.exchanges)
    send(window, "same-again")
    assert window._presenter.screen.game.match.game == table.game
    assert len(window.review()) == 1


def test_the_companion_says_what_it_knows_and_starts_with_the_list():
    page = send(opened(keeper="table")[0])
    assert "Table companion, with the 60 rule cards of “characters”" in page.text
    assert len(page.select(".tile")) == 60


def test_a_game_left_for_the_home_page_or_the_set_up_is_kept():
    window = ikyd.home()
    hand = pictured(send(window, "open:game/line", "start", "close"), ".hand")
    assert pictured(send(window, "home", "open:game/line"), ".hand") == hand
    assert pictured(send(window, "set-up", "way:pass", "resume"), ".hand") == hand


def test_a_game_on_a_teachers_deck_keeps_its_words_as_text(write):
    write("tags.csv", "name,n\n" + "".join(f"<i>{n}</i>,{n}\n" for n in range(12)))
    rules = ", ".join(f'{{rule = "n > {n}", title = "<i>{n}</i>"}}' for n in range(3))
    deck = write("tags.deck.toml", f"format = 1\nrules = [{rules}]")
    window = ikyd.play("line", deck=deck, players=["reasoner"], panel="list")
    for request in ("close", *["step"] * 12, "review"):
        page = send(window, request)
        assert not page.select("i")
    assert stage(page) == "review"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "lines"}, "Did you mean “line”"),
        ({"players": 7}, "players: give 1 to 6"),
        ({"players": []}, "1 to 6 players"),
        ({"players": ["person", "reasonr"]}, "Did you mean “reasoner”"),
        ({"keeper": "me"}, "keeper: there is no “me”"),
        ({"difficulty": 9}, "difficulty: there is no “9”"),
        ({"panel": "full"}, "panel: there is no “full”"),
        ({"seed": 1.5}, "seed: give a whole number"),
        ({"secret": "colorway = pink"}, "secret: .*Did you mean “color”"),
        ({"secret": "Pink", "keeper": "table"}, "not told the secret"),
    ],
)
def test_a_wrong_argument_is_named(options, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.play(**{"game": "line"} | options)


@pytest.mark.parametrize("keeper", ["computer", "person", "table"])
@pytest.mark.parametrize(("seed", "players"), [(0, 1), (1, 2), (2, ["person", "random"]), (3, ["cautious"])])
def test_no_presses_break_a_screen(keeper, seed, players):
    press_anything(
        ikyd.play("line", seed=seed, keeper=keeper, players=players, panel="count"), Random(seed), 60
    )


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


def test_the_companion_records_the_card_that_is_typed_and_not_one_that_was_tapped_before():
    window = ikyd.play("line", deck="things", keeper="table")
    send(window, "close", "card:cat", "search:dog", "yes")
    assert [move.cards for move in window._presenter.screen.game.running.activity.log] == [("dog",)]
