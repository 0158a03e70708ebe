"""A view holds what one seat may know of a game. Screens, hints and computer players get nothing else."""

from dataclasses import dataclass

from ikyd.games.line.game import Cards, LineGame, LinePhase, LineState
from ikyd.games.line.record import Exchange
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule


@dataclass(frozen=True)
class LineView:
    # An onlooker's seat is None.
    seat: int | None
    phase: LinePhase
    turn: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    pile_size: int
    exchanges: tuple[Exchange, ...]
    laid: Exchange | None
    seen: Hypotheses
    # The three rule cards, while this seat holds them, and the places of its own wrong picks.
    offer: tuple[Rule, ...]
    own_wrong_picks: tuple[int, ...]
    # Everyone sees who picked wrongly, but not what.
    wrong_pickers: tuple[int, ...]
    winner: int | None
    secret: Rule | None


def view_of(game: LineGame, state: LineState, seat: int | None) -> LineView:
    return LineView(
        seat=seat,
        phase=state.phase,
        turn=state.turn,
        hand=() if seat is None else tuple(sorted(state.hands[seat], key=lambda card: card.index)),
        hand_sizes=tuple(map(len, state.hands)),
        pile_size=len(state.pile),
        exchanges=state.exchanges,
        laid=state.laid,
        seen=state.seen,
        offer=state.offer if state.phase == "pick" and seat == state.turn else (),
        own_wrong_picks=tuple(pick.place for pick in state.wrong_picks if pick.seat == seat),
        wrong_pickers=tuple(pick.seat for pick in state.wrong_picks),
        winner=state.winner,
        secret=game.secret if state.phase == "over" else None,
    )
