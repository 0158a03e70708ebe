"""These are the moves of the players, of the Keeper and of chance."""

from ikyd.common.form import Record
from ikyd.games.dealing import Shuffle


class Play(Record):
    """A player lays one card, or a run in order."""

    seat: int
    cards: tuple[str, ...]


class Trade(Record):
    """A player shows their whole hand, saying that none of it fits."""

    seat: int


class Pick(Record):
    """A player picks one of the three rule cards, by its place among them."""

    seat: int
    place: int


class Open(Record):
    """The Keeper starts the line with a card from the draw pile."""

    card: str


class Verdict(Record):
    """The Keeper adds cards to the line: all or none of a play, and one or none of a trade."""

    added: tuple[str, ...]


class Undo(Record):
    """The Keeper takes back the last verdict, and whatever followed it."""


class Offer(Record):
    """The rule cards for the final pick are laid out, in this shuffled order."""

    rules: tuple[str, ...]


Move = Play | Trade | Pick | Open | Verdict | Undo | Shuffle | Offer
