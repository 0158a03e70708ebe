"""The moves of the players, the Keeper and chance. They hold plain data, so that a log can be stored."""

from dataclasses import dataclass

from ikyd.games.dealing import Shuffle


@dataclass(frozen=True)
class Play:
    """A player lays one card, or a run in order."""

    seat: int
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Trade:
    """A player shows their whole hand, saying that none of it fits."""

    seat: int


@dataclass(frozen=True)
class Pick:
    """A player picks one of the three rule cards, by its place among them."""

    seat: int
    place: int


@dataclass(frozen=True)
class Open:
    """The Keeper starts the line with a card from the draw pile."""

    card: str


@dataclass(frozen=True)
class Verdict:
    """The Keeper adds cards to the line: all or none of a play, and one or none of a trade."""

    added: tuple[str, ...]


@dataclass(frozen=True)
class Undo:
    """The Keeper takes back the last verdict, and whatever followed it."""


@dataclass(frozen=True)
class Offer:
    """The rule cards for the final pick, as they lie once shuffled."""

    rules: tuple[str, ...]


Move = Play | Trade | Pick | Open | Verdict | Undo | Shuffle | Offer
