"""This module turns a seat's view of the line game into the view that a student's code gets."""

from collections.abc import Iterable
from functools import partial

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.bots import PlayerMove, PlayerView
from ikyd.games.dealing import names_of
from ikyd.games.line.moves import Pick, Play, Trade
from ikyd.games.line.record import check_held
from ikyd.games.line.views import LineView
from ikyd.rules.functions import PlainCard


def bot_view(view: LineView, seat: int) -> PlayerView:
    hand = tuple(map(PlainCard, view.hand))
    is_turn = view.phase == "turn" and view.turn == seat
    play = partial(_play, view, seat)
    moves = [
        PlayerMove("pick", _("pick {rule}").format(rule=rule.label), Pick(seat, place), rule=rule)
        for place, rule in enumerate(view.offer)
        if place not in view.own_wrong_picks
    ]
    if is_turn:
        # What has just come back goes last, so that always taking the first move still ends a game.
        returned = {
            clue.cards for clue in view.seen.clues if not clue.fits and clue.previous == view.seen.last
        }
        moves += [play([card]) for card in view.hand if (card,) not in returned]
        moves.append(PlayerMove("trade", _("trade the hand"), Trade(seat), hand))
        moves += [play([card]) for card in view.hand if (card,) in returned]
    return PlayerView(seat, hand, view.hand_sizes, view.seen, tuple(moves), play if is_turn else None)


def _play(view: LineView, seat: int, given: Iterable[object]) -> PlayerMove:
    """Returns the move that plays the given cards, which must be in the hand."""
    cards = [view.seen.deck.card(str(card)) for card in given]
    if not cards:
        raise IllegalMove(_("A run needs at least one card."))
    check_held(cards, view.hand)
    words = _("play {cards}").format(cards=", ".join(names_of(cards)))
    kind = "run" if len(cards) > 1 else "card"
    return PlayerMove(kind, words, Play(seat, names_of(cards)), tuple(map(PlainCard, cards)))
