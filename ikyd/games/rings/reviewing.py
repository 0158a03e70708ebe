"""Puts a game of rings through the shared review."""

from collections.abc import Sequence

from ikyd.common.translation import _
from ikyd.games.review import Review, Reviewer, card_bits
from ikyd.games.rings.board import Board
from ikyd.games.rings.game import RingsGame, RingsState, Things
from ikyd.games.rings.kinds import Ring
from ikyd.games.seats import Player


def review_game(game: RingsGame, state: RingsState, seats: Sequence[Player]) -> Review:
    reviewer = Reviewer([ring.rules for ring in game.rings], game.secrets)
    hands: list[Things] = []
    earlier = state.before
    while earlier:
        hands.append(earlier.hand)
        earlier = earlier.before
    for one, hand in zip(state.board.placements, reversed(hands), strict=True):
        seat = None if one.seat is None else seats[one.seat]
        # A thing tells the same wherever it is tried, so only the choice of thing is a test.
        expected = card_bits(reviewer.hypothesis_sets, one.thing) if seat and not one.overruled else None
        told = state.board.told(one, seat.name if seat else _("Knower"))
        kind = "thing" if seat else "clue"
        taught = one.taught(reviewer.hypothesis_sets)
        reviewer.add(taught, seat, kind, (one.thing,), one.went_well, told, expected, hand)
    return reviewer.review()


def review_entries(rings: Sequence[Ring], board: Board) -> Review:
    """The review of a game with real rings, whose hands are not known. So it has no skill."""
    reviewer = Reviewer([ring.rules for ring in rings])
    for one in board.placements:
        expected = None if one.overruled else card_bits(reviewer.hypothesis_sets, one.thing)
        told = board.told(one, "")
        reviewer.add(one.taught(reviewer.hypothesis_sets), None, "thing", (one.thing,), True, told, expected)
    return reviewer.review()
