"""A tournament of bots is fair, repeats, and always ends."""

import pytest

import ikyd
from ikyd.common import status_line
from ikyd.games.tournament import WinRate
from tests.games.bots import anything, first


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
