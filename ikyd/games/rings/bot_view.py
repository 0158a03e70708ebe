"""This module turns a Finder's view of the rings into the view that a student's code gets."""

from ikyd.common.translation import _
from ikyd.games.bots import PlayerMove, PlayerView
from ikyd.games.rings.board import Board
from ikyd.games.rings.moves import Place
from ikyd.games.rings.views import RingsView
from ikyd.rules.cards import Card
from ikyd.rules.functions import PlainCard


def bot_view(view: RingsView, seat: int) -> PlayerView:
    moves = []
    if view.phase == "turn" and view.turn == seat:
        for thing in view.hand:
            moves += [_place(view.board, seat, thing, region) for region in view.board.regions]
    hand = tuple(map(PlainCard, view.hand))
    return PlayerView(seat, hand, view.hand_sizes, view.hypothesis_sets, tuple(moves))


def _place(board: Board, seat: int, thing: Card, region: int) -> PlayerMove:
    """Returns the move that puts a thing in a region."""
    words = _("put {thing} {where}").format(thing=thing.name, where=board.where(region))
    rings = tuple(bool(region >> ring & 1) for ring in range(len(board.labels)))
    return PlayerMove("place", words, Place(seat, thing.name, region), (PlainCard(thing),), rings=rings)
