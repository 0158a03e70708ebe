"""These are the rules of the line game: how a dealt game starts, and what each move does to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.games.dealing import Shuffle, check_shuffle
from ikyd.games.line.moves import Move, Offer, Open, Pick, Play, Trade, Undo, Verdict
from ikyd.games.line.record import Exchange, check_held
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twins import are_twins
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

LinePhase = Literal["opening", "turn", "verdict", "shuffle", "offer", "pick", "over"]
Cards = tuple[Card, ...]
# How many rule cards lie beside the secret in the final pick.
EXTRA_RULES = 2

# The moves that are due in each phase, and the refusal of any other.
_DUE: dict[LinePhase, tuple[tuple[type, ...], str]] = {
    "opening": ((Open,), _("The Rule Keeper must start the line first.")),
    "turn": ((Play, Trade), _("A player must play or trade first.")),
    "verdict": ((Verdict,), _("The Rule Keeper must answer first.")),
    "shuffle": ((Shuffle,), _("The discards must be shuffled first.")),
    "offer": ((Offer,), _("The three rule cards must be dealt first.")),
    "pick": ((Pick,), _("It is time to pick the secret rule.")),
    "over": ((), _("The game is over.")),
}


@dataclass(frozen=True)
class LineState:
    """The state holds all there is to know of a game. A seat gets only a view of it."""

    hands: tuple[Cards, ...]
    # The top card is first.
    pile: Cards
    seen: Hypotheses
    discards: Cards = ()
    exchanges: tuple[Exchange, ...] = ()
    phase: LinePhase = "opening"
    turn: int = 0
    # Cards that await a verdict. They count as part of the hand until then.
    laid: Exchange | None = None
    # Cards still to be drawn, once the discards are shuffled.
    owed: int = 0
    offer: tuple[Rule, ...] = ()
    wrong_picks: tuple[Pick, ...] = ()
    winner: int | None = None
    # The state just before the last verdict, to which an undo goes back.
    before_verdict: LineState | None = field(default=None, compare=False, repr=False)

    @property
    def hand(self) -> Cards:
        """Returns the hand of the player whose turn it is."""
        return self.hands[self.turn]

    def holding(self, hand: Cards) -> LineState:
        """Returns the state in which the player whose turn it is holds this hand."""
        return replace(self, hands=(*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :]))

    def recording(self, exchange: Exchange) -> LineState:
        """Returns the state with one more exchange, and with the hypotheses that it leaves."""
        return replace(self, seen=exchange.taught(self.seen), exchanges=(*self.exchanges, exchange))


def can_open(secret: Rule, card: Card) -> bool:
    """Says whether a card can start the line: the secret doesn't refuse it, and another can follow."""
    if secret.fits(card) is False:
        return False
    followers = secret.answers(card).yes & ~(1 << card.index)
    return bool(followers)


@dataclass(frozen=True)
class LineGame:
    """This is a game as it was dealt. Players reason about the `rules`, which may lack the secret."""

    rules: Hypotheses
    secret: Rule
    hands: tuple[Cards, ...]
    pile: Cards
    moves = Move

    def start(self) -> LineState:
        return LineState(self.hands, self.pile, self.rules)

    def apply(self, state: LineState, move: Move) -> LineState:
        due, refusal = _DUE[state.phase]
        is_timely_undo = isinstance(move, Undo) and state.phase != "over"
        if not isinstance(move, due) and not is_timely_undo:
            raise IllegalMove(refusal)
        if isinstance(move, Play | Trade | Pick) and move.seat != state.turn:
            raise IllegalMove(_("It is not your turn."))
        match move:
            case Open(card):
                return self._opened(state, self.rules.deck.card(card))
            case Play(_seat, cards):
                return _laid(state, self._cards(cards))
            case Trade(seat):
                shown = tuple(sorted(state.hand, key=lambda card: card.index))
                return replace(state, phase="verdict", laid=Exchange("trade", shown, seat=seat))
            case Verdict(added):
                return _judged(state, self._cards(added))
            case Shuffle(order):
                pile = self._cards(order)
                check_shuffle(pile, state.discards)
                return _drawn(replace(state, pile=pile, discards=()), state.owed)
            case Offer(rules):
                return self._offered(state, tuple(map(self.rules.deck.rule, rules)))
            case Pick():
                return self._picked(state, move)
            case Undo():
                if state.before_verdict is None:
                    raise IllegalMove(_("There is no answer to undo."))
                return state.before_verdict

    def extras(self, state: LineState) -> list[Rule]:
        """Returns the rule cards that may lie beside the secret in the final pick."""
        return [rule for rule in self.rules if not are_twins(rule, self.secret, state.seen.last)]

    def _cards(self, names: tuple[str, ...]) -> Cards:
        return tuple(map(self.rules.deck.card, names))

    def check_opening(self, card: Card) -> None:
        if not can_open(self.secret, card):
            cause = _("The first card must fit your rule, and some card must be able to follow it.")
            raise IllegalMove(cause)

    def _opened(self, state: LineState, card: Card) -> LineState:
        if card not in state.pile:
            raise IllegalMove(_("{card} is not in the draw pile.").format(card=quoted(card.name)))
        # A stored game may have been played on other answers, so only the screen holds such a secret to this.
        if not self.secret.reads_other_letters:
            self.check_opening(card)
        pile = tuple(other for other in state.pile if other != card)
        return replace(state, pile=pile, phase="turn").recording(Exchange("first", (card,), (card,)))

    def _offered(self, state: LineState, offer: tuple[Rule, ...]) -> LineState:
        extras = self.extras(state)
        others = {rule for rule in offer if rule in extras}
        needed = min(EXTRA_RULES, len(extras))
        is_fair = len(others) == needed and len(offer) == needed + 1
        # These may not have been twins when a stored game was played.
        may_have_been_fair = any(rule.reads_other_letters for rule in offer)
        if self.secret not in offer or not (is_fair or may_have_been_fair):
            raise IllegalMove(_("The final pick is of the secret and two other rule cards, not its twins."))
        return replace(state, phase="pick", offer=offer)

    def _picked(self, state: LineState, pick: Pick) -> LineState:
        if pick.place not in range(len(state.offer)):
            raise IllegalMove(_("Pick one of the rule cards on offer."))
        if pick in state.wrong_picks:
            raise IllegalMove(_("You picked that one before, and it was wrong."))
        if state.offer[pick.place] == self.secret:
            return replace(state, phase="over", winner=pick.seat)
        state = replace(state, wrong_picks=(*state.wrong_picks, pick))
        if len(state.hands) == 1:
            return replace(state, phase="over")
        return replace(state, turn=(state.turn + 1) % len(state.hands))


def _laid(state: LineState, cards: Cards) -> LineState:
    if not cards:
        raise IllegalMove(_("Tap a card first."))
    check_held(cards, state.hand)
    return replace(state, phase="verdict", laid=Exchange("play", cards, seat=state.turn))


def _judged(state: LineState, added: Cards) -> LineState:
    """Returns the state after the Keeper has `added` some of the laid cards to the line, or none."""
    laid = state.laid
    assert laid, "The verdict phase begins with laid cards."
    after = replace(state, laid=None, before_verdict=state).recording(laid.judged(added))
    if laid.kind == "trade" and not added:
        # A player who was right to trade discards the hand, and draws one card fewer.
        after = replace(after, discards=state.discards + laid.cards).holding(())
        return _drawn(after, len(laid.cards) - 1)
    kept = tuple(card for card in state.hand if card not in added)
    # A player who was wrong to trade draws a card in place of the one that joined the line.
    count = 1 if laid.kind == "trade" else 0
    return _drawn(after.holding(kept), count)


def _drawn(state: LineState, count: int) -> LineState:
    """Returns the state after the player draws. The turn ends, unless the discards must be shuffled first."""
    drawn = state.pile[:count]
    state = replace(state, pile=state.pile[count:], owed=0).holding(state.hand + drawn)
    if len(drawn) < count and state.discards:
        return replace(state, phase="shuffle", owed=count - len(drawn))
    if not state.hand:
        return replace(state, phase="offer")
    return replace(state, phase="turn", turn=(state.turn + 1) % len(state.hands))
