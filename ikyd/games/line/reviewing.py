"""This module puts a line game's moves through the shared review."""

from collections import Counter
from collections.abc import Callable, Sequence

from ikyd.common.bitsets import members
from ikyd.common.translation import _
from ikyd.games.bits import card_bits, expected_bits, verdict_bits
from ikyd.games.line.game import Cards, LineGame, LineState
from ikyd.games.line.players import by_reason
from ikyd.games.line.record import Exchange
from ikyd.games.line.views import LineView, view_of
from ikyd.games.review import Review, Reviewer
from ikyd.games.seats import Player
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses


def review_game(game: LineGame, state: LineState, player_of: Callable[[int, int], Player]) -> Review:
    """Returns a game's review. `player_of` takes a move's place and its seat, and says who made it."""
    reviewer = Reviewer([game.rules], [game.secret])
    # This gathers what the player saw before each verdict, from the last to the first.
    views: list[LineView] = []
    earlier = state.before_verdict
    while earlier:
        views.append(view_of(game, earlier, earlier.turn))
        earlier = earlier.before_verdict
    for turn, exchange in enumerate(state.exchanges):
        seat = None if exchange.seat is None else player_of(turn, exchange.seat)
        is_last = turn == len(state.exchanges) - 1 and seat is not None and not state.hands[seat.number]
        _add(reviewer, exchange, seat, views.pop() if seat else None, is_last=is_last)
    return reviewer.review()


def review_entries(rules: Hypotheses, entries: Sequence[Exchange]) -> Review:
    """Returns the review of a game with real cards. The hands are not known, so no move has a skill."""
    reviewer = Reviewer([rules])
    for entry in entries:
        _add(reviewer, entry, None, None)
    return reviewer.review()


def _add(
    reviewer: Reviewer,
    exchange: Exchange,
    seat: Player | None,
    view: LineView | None,
    *,
    is_last: bool = False,
) -> None:
    (seen,) = reviewer.distinct_sets
    cards = exchange.cards
    hand = view.hand if view else ()
    expected = None
    was_safe = False
    if exchange.kind == "play":
        expected = _play_bits(seen, cards)
        was_safe = not seen.alive & ~seen.space.accepting(cards, seen.last)
    # Of a wrong trade at a real table only one card is entered, so nobody can say what the hand promised.
    elif exchange.kind == "trade" and (hand or not exchange.added):
        expected = _trade_bits(seen, cards)
        was_safe = all(split(seen, card).no == seen.alive for card in cards)
    reviewer.add(
        [exchange.taught(reviewer.hypothesis_sets[0])],
        seat,
        exchange.name,
        cards,
        exchange.went_well,
        exchange.told(seat.name if seat else _("Someone")),
        expected,
        hand,
        was_safe=was_safe,
        is_last=is_last,
        is_sound=view is not None and _is_sound(exchange, view, was_safe=was_safe),
    )


def _is_sound(exchange: Exchange, view: LineView, *, was_safe: bool) -> bool:
    """Says whether a move is the one that a hint would have advised, or serves the hint's purpose as well."""
    seen, advised = view.seen, by_reason(view)
    cards = () if exchange.kind == "trade" else exchange.cards
    if cards == advised.cards:
        return True
    if advised.ground == "test":
        return len(cards) == 1 and card_bits([seen], cards[0]) >= card_bits([seen], advised.cards[0])

    def worth(run: Cards) -> int:
        return len(run) * (seen.space.accepting(run, seen.last) & seen.alive).bit_count()

    return was_safe or 0 < worth(advised.cards) <= worth(cards)


def _play_bits(seen: Hypotheses, cards: Cards) -> float:
    """Returns the information to expect from a play. A rule says yes to it only if it takes every card."""
    yes, no = seen.alive, 0
    for card, previous in zip(cards, (seen.last, *cards), strict=False):
        votes = seen.space.votes(card, previous)
        yes &= votes.yes
        no |= votes.no
    return verdict_bits(seen, yes, no)


def _trade_bits(seen: Hypotheses, hand: Cards) -> float:
    """Returns the information to expect from a trade.

    Either no card fits, or the Keeper adds one at random from those that do.
    """
    hand_votes = [seen.space.votes(card, seen.last) for card in hand]
    # This counts, for each rule's place, the cards of the hand that the rule takes.
    cards_taken: Counter[int] = Counter()
    for votes in hand_votes:
        cards_taken.update(members(votes.yes & seen.alive))
    take_none = seen.alive & ~sum(1 << place for place in cards_taken)
    outcomes: list[tuple[float, int]] = [(take_none.bit_count(), take_none)]
    for votes in hand_votes:
        weight = sum(1 / cards_taken[place] for place in members(votes.yes & seen.alive))
        outcomes.append((weight, seen.alive & ~votes.no))
    return expected_bits(seen, outcomes)
