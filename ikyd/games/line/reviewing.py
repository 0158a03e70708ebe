"""Puts a line game's moves through the shared review."""

from collections import Counter
from collections.abc import Sequence

from ikyd.common.bitsets import members
from ikyd.common.translation import _
from ikyd.games.line.game import Cards, LineGame, LineState
from ikyd.games.line.record import Exchange
from ikyd.games.review import Review, Reviewer, expected_bits, verdict_bits
from ikyd.games.seats import Player
from ikyd.inference.induction.hypotheses import Hypotheses


def review_game(game: LineGame, state: LineState, seats: Sequence[Player]) -> Review:
    reviewer = Reviewer([game.rules], [game.secret])
    hands: list[Cards] = []
    earlier = state.before_verdict
    while earlier:
        hands.append(earlier.hand)
        earlier = earlier.before_verdict
    for exchange in state.exchanges:
        seat = None if exchange.seat is None else seats[exchange.seat]
        _add(reviewer, exchange, seat, hands.pop() if seat else ())
    return reviewer.review()


def review_entries(rules: Hypotheses, entries: Sequence[Exchange]) -> Review:
    """The review of a game with real cards, whose hands are not known. So it has no skill."""
    reviewer = Reviewer([rules])
    for entry in entries:
        _add(reviewer, entry, None, ())
    return reviewer.review()


def _add(reviewer: Reviewer, exchange: Exchange, seat: Player | None, hand: Cards) -> None:
    (seen,) = reviewer.hypothesis_sets
    measure, cards = {"play": _play_bits, "trade": _trade_bits}.get(exchange.kind), exchange.cards
    told, bits = exchange.told(seat.name if seat else _("Someone")), measure(seen, cards) if measure else None
    held = sorted(hand, key=lambda card: card.index)
    reviewer.add([exchange.taught(seen)], seat, exchange.name, cards, exchange.went_well, told, bits, held)


def _play_bits(seen: Hypotheses, cards: Cards) -> float:
    yes, no = seen.alive, 0
    for card, previous in zip(cards, (seen.last, *cards), strict=False):
        votes = seen.space.votes(card, previous)
        yes, no = yes & votes.yes, no | votes.no
    return verdict_bits(seen, yes, no)


def _trade_bits(seen: Hypotheses, hand: Cards) -> float:
    """Either no card fits, or the Keeper adds one at random from those that do."""
    votes = [seen.space.votes(card, seen.last) for card in hand]
    fitting = Counter(place for one in votes for place in members(one.yes & seen.alive))
    refuse_all = seen.alive & ~sum(1 << place for place in fitting)
    added = [
        (sum(1 / fitting[place] for place in members(one.yes & seen.alive)), seen.alive & ~one.no)
        for one in votes
    ]
    return expected_bits(seen, [(refuse_all.bit_count(), refuse_all), *added])
