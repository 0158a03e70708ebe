"""A person tells the computer rules on the screen of a co-op game, and hears what becomes of them."""

import pytest

import ikyd
from ikyd.games.rings.board import region_of
from ikyd.games.rings.moves import Advise
from tests.games.rings.tables import ALIVE, DOUBLE
from tests.presses import good_presses, pictured, send, stage, table


def opened(players=("person", "learner"), **options):
    usual = {"seed": 7, "coop": True, "secret": [ALIVE, DOUBLE]}
    window = ikyd.play("rings", players=[*players], **usual | options)
    return window, table(window).match


def reply(page):
    return page.select_one(".advice-reply p").text


def waits(page):
    return not page.select_one("[data-do=step]").has_attr("data-auto")


def test_a_rule_is_picked_or_typed_changed_and_taken_back():
    window, match = opened()
    assert "Press “Tell a rule”" in send(window).select_one(".how").text
    assert reply(send(window, "close", "open:advice")) == "Owl has no rule from you for Attribute."
    placed = [one.thing.name for one in match.state.board.placements]
    listed = " ".join(one.text for one in send(window).select(".advice-clues"))
    assert all(name in listed for name in placed)
    page = send(window, f"pick:{ALIVE}")
    assert reply(page) == window.frame["announcement"] == "Owl will use “Is alive” for Attribute."
    page = send(window, "way:type", "type:not alive", "tell")
    assert reply(page).startswith("It can’t be “Not alive”. “")
    assert len(pictured(page, ".advice-reply")) == 1
    assert "You can ask about" in send(window, "type:cute ones", "tell").select_one(".rule-box").text
    assert "previous card" in send(window, "type:previous.alive", "tell").select_one(".rule-box").text
    page = send(window, "ring:1", f"type:{DOUBLE}", "tell")
    assert [one.text for one in page.select(".advice-rings small")] == [
        one.label for one in match.state.advice
    ]
    send(window, "ring:0", "untell", "untell")
    assert match.activity.log[-3:] == (Advise(0, ALIVE), Advise(1, DOUBLE), Advise(0, None))


@pytest.mark.parametrize(
    ("typed", "named"), [("its an animal", "your rule"), ("legs and legs", "“Has legs”")]
)
def test_a_typed_rule_goes_by_its_cards_title_and_is_never_cut_short(typed, named):
    window, _match = opened(
        rings=["context"], secret=["alive and not plant" if "animal" in typed else "legs"]
    )
    page = send(window, "close", "open:advice", "way:type", f"type:{typed}", "tell")
    assert reply(page) == f"Owl will use {named} for Context."


def test_the_dialog_is_the_same_whatever_the_secret_and_shows_nothing_of_the_computers_hand():
    (one, match), (other, _match) = (
        opened(rings=1, secret=text) for text in ("letters(name) >= 1", "letters(name) < 99")
    )
    typed = ["way:type", "type:letters(name) >= 1", "tell", "type:letters(name) < 99", "tell"]
    for request in ("close", "open:advice", f"pick:{ALIVE}", *typed, "close"):
        page = send(one, request)
        assert page == send(other, request)
        assert not {thing.name for thing in match.state.hands[1]} & {*pictured(page, ".felt")}


def test_the_computer_waits_for_advice_before_its_first_move_but_not_within_its_turn():
    window, _match = opened(["learner", "person"])
    page = send(window, "close")
    assert waits(page)
    assert "thinking" not in page.text
    assert "Fox is on your team. You can tell it a rule." in page.text
    page = send(window, "open:advice", f"pick:{ALIVE}", "ring:1", f"pick:{DOUBLE}", "close")
    assert "Is alive" in page.select_one(".advice-told").text
    assert "I think it is “Is alive”." in send(window, "ask:0").text
    assert not waits(send(window, "step"))


def test_a_person_with_an_empty_hand_hears_why_a_rule_was_dropped_and_can_tell_another():
    window, match = opened(rings=1, secret=ALIVE)
    send(window, "close")
    while match.state.hands[0]:
        page = send(window, *good_presses(match, "rings"))
    assert waits(page)
    odd = match.state.hands[1][0]
    wrong = f'alive xor name = "{odd}"'
    send(window, "open:advice", "way:type", f"type:{wrong}", "tell", "close")
    while match.view(None).followed[0]:
        page = send(window, "step")
    news = page.select_one(".advice-news").text
    assert news.startswith("Owl dropped your rule for Attribute.")
    assert f"for Attribute. “{odd}” is " in news
    assert news in window.frame["announcement"]
    assert waits(page)
    assert reply(send(window, "open:advice")) == news


@pytest.mark.parametrize(
    "options", [{"coop": False}, {"players": ["person", "person"]}, {"players": ["learner", "learner"]}]
)
def test_advice_needs_a_person_and_a_computer_on_one_team(options):
    window, match = opened(**options)
    assert "Tell a rule" not in send(window).text + send(window, "close", "uncover").text
    send(window, "open:advice", f"pick:{ALIVE}")
    assert match.state.advice == (None, None)


def test_advising_keeps_the_tapped_thing_and_the_device_but_ends_the_knowers_peeking():
    window, match = opened(keeper="person")
    send(window, "close", "uncover")
    while match.state.phase == "clue":
        send(window, *good_presses(match, "rings"))
    thing = match.state.hand[0]
    right = region_of(thing, match.game.secrets)
    page = send(window, "uncover", f"thing:{thing}", "open:advice", f"pick:{ALIVE}", "close")
    assert (stage(page), pictured(page, "[aria-pressed=true]")) == ("turn", [thing.name])
    assert send(window, f"region:{right ^ 1}", "uncover", f"region:{right}").select("[data-hold]")
    assert not send(window, "open:advice", "close", "peek:on").select("[data-hold], .peek")


def test_advice_and_a_half_typed_rule_survive_a_reload(school):
    pupil = school.join().press("open:game/rings", "way:against", "option:coop:1", "seed:7", "start", "close")
    secret = pupil.presenter.screen.innermost.match.game.secrets[0]
    pupil.press("open:advice", f"pick:{secret.text}", "ring:1", "way:type", "type:has an")
    page = school.device(pupil.student).look()
    assert page.select_one(".advice-rings small").text == secret.label
    assert (page.select_one("[data-input=type]")["value"], reply(page)[-5:]) == ("has an", "Word.")
