"""Both games need these things before play: a secret, and hands that suit the deck."""

from collections.abc import Iterable, Sequence
from random import Random

from ikyd.common.chance import shuffled
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _, or_list
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

SMALLEST_HAND = 3
Names = tuple[str, ...]


class Deal(Record):
    """A deal holds a game's secrets and cards as they were dealt, as plain data."""

    secrets: Names
    hands: tuple[Names, ...]
    pile: Names
    keeper_hand: Names = ()

    def cards(self, deck: Deck) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...], tuple[Card, ...]]:
        """Returns the players' hands, the draw pile and the Keeper's hand, as cards of the deck."""
        hands = tuple(tuple(map(deck.card, hand)) for hand in self.hands)
        pile = tuple(map(deck.card, self.pile))
        keeper_hand = tuple(map(deck.card, self.keeper_hand))
        return hands, pile, keeper_hand


def names_of(cards: Iterable[Card]) -> Names:
    return tuple(card.name for card in cards)


class Shuffle(Record):
    """By this move the discards become the draw pile, in this order."""

    order: tuple[str, ...]


def reshuffle(discards: Iterable[Card], chance: Random) -> Shuffle:
    return Shuffle(names_of(shuffled(discards, chance)))


def check_shuffle(order: Sequence[Card], discards: Iterable[Card]) -> None:
    """Refuses a new draw pile that is not exactly the discards."""
    if sorted(card.index for card in order) != sorted(card.index for card in discards):
        raise IllegalMove(_("A new draw pile is made of the discards, each once."))


def of_difficulty(rules: Sequence[Rule], difficulty: int | None) -> list[Rule]:
    """Returns the rule cards that a secret of this difficulty is drawn from. An unmarked card suits any."""
    suitable = [rule for rule in rules if difficulty is None or rule.difficulty in (difficulty, None)]
    if not suitable:
        marks = [str(mark) for mark in sorted({rule.difficulty or 0 for rule in rules})]
        cause = _("No rule card has difficulty {difficulty}. Choose {marks}.")
        raise IkydError(cause.format(difficulty=difficulty, marks=or_list(marks)))
    return suitable


def hand_size(cards: int, hands: int, spare: int, full: int) -> int:
    """Returns the size of each of `hands` equal hands, up to `full`, once `spare` cards are kept back."""
    needed = SMALLEST_HAND * hands + spare
    if cards < needed:
        cause = _("A game for this many players needs {needed} cards, but the deck has only {cards} to deal.")
        raise IkydError(cause.format(needed=needed, cards=cards))
    return min(full, (cards - spare) // hands)
