"""A seat's view of the line game, as a student's code gets it."""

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
    hand, is_turn = tuple(map(PlainCard, view.hand)), view.phase == "turn" and view.turn == seat
    play = partial(_play, view, seat)
    moves = [
        PlayerMove("pick", _("pick {rule}").format(rule=rule.label), Pick(seat, place), rule=rule)
        for place, rule in enumerate(view.offer)
        if place not in view.own_wrong_picks
    ]
    if is_turn:
        # What has just come back goes last, so that always taking the first move still ends a game.
        back = {clue.cards for clue in view.seen.clues if not clue.fits and clue.previous == view.seen.last}
        moves += [play([card]) for card in view.hand if (card,) not in back]
        moves += [PlayerMove("trade", _("trade the hand"), Trade(seat), hand)]
        moves += [play([card]) for card in view.hand if (card,) in back]
    return PlayerView(seat, hand, view.hand_sizes, view.seen, tuple(moves), play if is_turn else None)


def _play(view: LineView, seat: int, given: Iterable[object]) -> PlayerMove:
    cards = [view.seen.deck.card(str(card)) for card in given]
    if not cards:
        raise IllegalMove(_("A run needs at least one card."))
    check_held(cards, view.hand)
    words = _("play {cards}").format(cards=", ".join(names_of(cards)))
    return PlayerMove(
        "run" if cards[1:] else "card", words, Play(seat, names_of(cards)), (*map(PlainCard, cards),)
    )
