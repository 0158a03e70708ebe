"""A game in Python is a value, which lists its moves and plays as the widget does."""

import pytest
from bs4 import BeautifulSoup

import ikyd
from tests.games.bots import first
from tests.presses import pictured, send


@pytest.mark.parametrize("name", ["line", "rings"])
@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_every_listed_move_is_legal_and_the_first_always_ends_a_game(name, players, seed):
    game = ikyd.new_game(name, seed=seed, players=players, difficulty="any")
    while not game.is_over:
        view, turn = game.view(), game.turn
        assert ({game.play(move).turn for move in view.legal_moves}, game.view()) == ({turn + 1}, view)
        assert turn < 300
        game = game.play(first(view))
    assert game.view().legal_moves == ()
    assert game.winner is None or name == "line" or game.view(game.winner).hand == ()
    with pytest.raises(ikyd.IkydError, match="The game is over"):
        game.play(first(view))


def test_a_seed_deals_what_the_widget_deals_and_the_drawing_shows_one_hand():
    game, page = (
        ikyd.new_game("line", seed=7, players=2),
        send(ikyd.play("line", seed=7, players=["person", first])),
    )
    hand = [card.name for card in game.view().hand]
    assert (
        hand
        == pictured(page, ".offers")
        == pictured(BeautifulSoup(game._repr_html_(), "html.parser"), ".offers")
    )
    assert not any(f'alt="{card}"' in game._repr_html_() for card in game.view(1).hand)
    assert game.view(1).legal_moves == ()


def test_a_run_is_made_on_request():
    game = ikyd.new_game("line", seed=7, secret="color = green")
    green = [card for card in game.view().hand if card.color == "green"]
    after = game.play(game.view().run(*green))
    assert (len(after.view().hand), after.review().kind.tolist()) == (7 - len(green), ["first", "run"])
    for cards, cause in [
        ([], "at least one"),
        (green[:1] * 2, "twice"),
        (["pink cat 3"], "not in your hand"),
    ]:
        with pytest.raises(ikyd.IkydError, match=cause):
            game.view().run(cards)


def test_computers_move_by_themselves_and_another_seats_move_is_refused():
    game = ikyd.new_game("line", seed=1, players=["reasoner", "person", first])
    assert (game.turn, game.view().seat, game.play(first(game.view())).turn) == (1, 1, 4)
    two = ikyd.new_game("line", seed=1, players=2)
    with pytest.raises(ikyd.IkydError, match="is not allowed: It is not your turn"):
        two.play(first(two.view())).play(first(two.view()))
