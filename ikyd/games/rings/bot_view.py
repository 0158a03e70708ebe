"""A Finder's view of the rings, as a student's code gets it."""

from ikyd.common.translation import _
from ikyd.games.bots import PlayerMove, PlayerView
from ikyd.games.rings.moves import Place
from ikyd.games.rings.views import RingsView
from ikyd.rules.functions import PlainCard


def bot_view(view: RingsView, seat: int) -> PlayerView:
    board, is_turn = view.board, view.phase == "turn" and view.turn == seat
    moves = tuple(
        PlayerMove(
            "place",
            _("put {thing} {where}").format(thing=thing.name, where=board.where(region)),
            Place(seat, thing.name, region),
            (PlainCard(thing),),
            rings=tuple(bool(region >> ring & 1) for ring in range(len(board.labels))),
        )
        for thing in (view.hand if is_turn else ())
        for region in board.regions
    )
    return PlayerView(seat, tuple(map(PlainCard, view.hand)), view.hand_sizes, view.hypothesis_sets, moves)
