"""The review of a game of rings takes all its rings together."""

from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.reviewing import review_game
from tests.games.rings.tables import FIRST, OUTSIDE, RULES, with_short_lists


def player_of(_turn, seat):
    return RingsOptions(RULES, ("person", "person")).seats[seat]


def test_the_review_adds_up_the_rings():
    # The snake splits the first ring only. The bed would have split both.
    table = with_short_lists("snake bed", "key", pile="hat").place("snake", OUTSIDE)
    review = review_game(table.game, table.state, player_of)
    move = review.moves[-1]
    assert (move.before, move.after, move.skill, move.luck, move.best_card.name) == (4, 3, 0.5, 0, "bed")
    assert move.told == "Fox put “snake” outside the rings. It goes in Attribute only."
    assert review.counts_of(move) == [("Attribute", 2, 1, ""), ("Word", 2, 2, "")]
    assert (review.moment, review.moves[0].skill) == (None, None)


def test_the_rules_are_first_known_when_every_ring_is_settled():
    table = with_short_lists("snake bed car", "key").place("snake", FIRST).place("bed", OUTSIDE)
    assert review_game(table.game, table.state, player_of).moment.number == 5
