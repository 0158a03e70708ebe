"""Games as values, bots and tournaments."""

import random

import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.common import status_line
from ikyd.games.tournament import WinRate
from tests.presses import pictured, send


def first(view):
    return view.legal_moves[0]


def anything(view):
    return random.choice(view.legal_moves)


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


def broken(view):
    return view.hand[0].colour


def stubborn(view, moves=[]):  # noqa: B006
    moves[:] = moves or view.legal_moves[-1:]
    return moves[0]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (
            broken,
            r"“broken”, at its move 1: AttributeError: A card has no “colour”.*line: return view.hand\[0\]",
        ),
        (lambda view: None, "“lambda”, at its move 1: “None” is not a move"),
        (
            stubborn,
            "“stubborn”, at its move 2: “put .* in both rings” is not allowed: .* is not in your hand",
        ),
    ],
)
def test_a_bots_fault_names_it_and_the_move(bot, cause):
    with pytest.raises(ikyd.IkydError, match=f"In game 1: The bot {cause}"):
        ikyd.tournament("rings", [bot, "random"], games=2)


def test_at_the_table_a_bots_fault_is_shown_and_not_tried_again_by_itself():
    page = send(window := ikyd.play("line", players=[broken, "person"]), "close", "step")
    assert "The bot “broken”, at its move 1" in page.select_one(".notice").text
    assert (page.select("[data-auto]"), window.turn) == ([], 0)


@pytest.mark.parametrize("name", ["line", "rings"])
def test_a_tournament_repeats_and_shares_the_seats(name):
    players = {"mine": anything, "best": "reasoner", "$<b>": first}
    results = ikyd.tournament(name, players, games=9, seed=1)
    table = results.to_frame()
    assert table.equals(ikyd.tournament(name, players, games=9, seed=1).to_frame())
    assert set(table.groupby(["player", "seat"]).size()) == {3}
    assert (table.groupby("game").won.sum().max(), table.groupby("player").won.sum().idxmax()) == (1, "best")
    assert "$&lt;b&gt;: won" in results._repr_html_()


def test_a_game_that_never_ends_is_stopped_and_counted(monkeypatch, capsys):
    monkeypatch.setattr(status_line, "_FIRST_AFTER_SECONDS", 0)
    results = ikyd.tournament("line", [lambda view: view.run(view.hand[0])], games=1)
    assert (results.to_frame().finished.tolist(), "went on too long: 1" in repr(results)) == ([False], True)
    assert "Playing game 1 of 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("won", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_intervals_are_those_that_newcombe_published(won, games, interval):
    assert WinRate("", won, games).interval == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize(
    ("players", "cause"),
    [([first, first], "Two players are called"), ([], "give 1 to 6"), (["person"], "no “person”")],
)
def test_players_that_cannot_hold_a_tournament(players, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.tournament("line", players)
