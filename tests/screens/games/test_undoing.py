"""Undo takes back one thing, or else says beforehand exactly what goes."""

import pytest

import ikyd
from tests.presses import good_presses, send, stage, table

SECRETS = {"line": ["color = pink"], "rings": ["alive", "Has an O"]}


def named(laid):
    cards = getattr(laid, "cards", None) or [laid.thing]
    return " and ".join(f"“{card}”" for card in cards)


def lay_one(match, game):
    if game == "rings":
        return good_presses(match, game)
    return [f"card:{match.state.hand[0]}", "play"]


@pytest.mark.parametrize("game", SECRETS)
def test_undo_on_the_keepers_cover_names_both_things_first(game):
    window = ikyd.play(game, seed=7, keeper="person", players=2, secret=SECRETS[game])
    match = table(window).match
    send(window, "close", "uncover")
    while match.mover == "keeper":
        send(window, *good_presses(match, game))
    send(window, "uncover", *lay_one(match, game))
    first = match.state
    send(window, "uncover", *good_presses(match, game))
    send(window, "uncover", *lay_one(match, game))
    second = match.state
    answer = f"The answer about {named(first.laid)} is taken back."
    said = f"The move with {named(second.laid)} is taken back. {answer}"
    assert send(window, "undo").select_one("[role=alertdialog] p").text == said
    assert (stage(send(window, "stay")), match.state) == ("cover", second)
    notice = send(window, "undo", "confirm").select_one(".notice").text
    assert (notice, match.state) == ("All of that is taken back.", first)
    page = send(window, "uncover", *good_presses(match, game))
    assert not page.select(".notice")
    page = send(window, "undo")
    assert page.select_one(".notice").text == answer
