"""What both games need before play: seeded chance, a secret, and hands that suit the deck."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from ikyd.logic.cards import Card
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, listed

Item = TypeVar("Item")
SMALLEST_HAND = 3


class Dice:
    """Chance from a seed. Each occasion has its own stream, so an undo or a hint disturbs no other."""

    def __init__(self, seed: int | str | None) -> None:
        self.seed = secrets.token_hex() if seed is None else seed

    def __call__(self, *occasion: object) -> Random:
        return Random("/".join(map(str, (self.seed, *occasion))))

    def next(self) -> "Dice":
        """The dice for the game after this one."""
        return Dice(self("next").getrandbits(128))


def shuffled(items: Iterable[Item], chance: Random) -> tuple[Item, ...]:
    pile = list(items)
    chance.shuffle(pile)
    return tuple(pile)


Names = tuple[str, ...]


@dataclass(frozen=True)
class Deal:
    """A game's secrets and cards as they were dealt, as plain data."""

    secrets: Names
    hands: tuple[Names, ...]
    pile: Names
    keeper_hand: Names = ()


def names_of(cards: Iterable[Card]) -> Names:
    return tuple(card.name for card in cards)


def cards_named(deck: Deck, names: Names) -> tuple[Card, ...]:
    return tuple(map(deck.card, names))


@dataclass(frozen=True)
class Shuffle:
    """The move by which the discards become the draw pile, in this order."""

    order: tuple[str, ...]


def reshuffle(discards: Iterable[Card], chance: Random) -> Shuffle:
    return Shuffle(names_of(shuffled(discards, chance)))


def check_shuffle(order: Sequence[Card], discards: Iterable[Card]) -> None:
    if sorted(card.index for card in order) != sorted(card.index for card in discards):
        raise IllegalMove(_("A new draw pile is made of the discards, each once."))


def of_difficulty(rules: Sequence[Rule], difficulty: int | None) -> list[Rule]:
    """The rule cards that a secret of this difficulty is drawn from. Cards with no mark suit any."""
    found = [rule for rule in rules if difficulty is None or rule.difficulty in (difficulty, None)]
    if not found:
        marks = [str(mark) for mark in sorted({rule.difficulty or 0 for rule in rules})]
        cause = _("No rule card has difficulty {difficulty}. Choose {marks}.")
        raise IkydError(cause.format(difficulty=difficulty, marks=listed(marks, _("or"))))
    return found


def hand_size(cards: int, hands: int, spare: int, full: int) -> int:
    """The size of each of `hands` equal shares, once `spare` cards are kept back. At most `full`."""
    needed = SMALLEST_HAND * hands + spare
    if cards < needed:
        cause = _("A game for this many players needs {needed} cards, but the deck has only {cards} to deal.")
        raise IkydError(cause.format(needed=needed, cards=cards))
    return min(full, (cards - spare) // hands)
