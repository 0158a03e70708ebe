"""What a player chose in a game, in terms that any activity shares: a card to test, or a rule to state."""

from typing import NamedTuple

from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


class PlayerChoice(NamedTuple):
    # None for the players together.
    seat: int | None
    seen: Hypotheses
    chosen: Card | Rule
    # For a card, the hand that it came from.
    hand: tuple[Card, ...] = ()
