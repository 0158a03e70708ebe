"""A deal is the cards on the board, and the one of them that is the secret."""

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.common.form import Record
from ikyd.common.translation import _
from ikyd.rules.deck import Deck

BOARD = 24


class WhoDeal(Record):
    cards: tuple[str, ...]
    secret: str


def dealt(deck: Deck, dice: Dice) -> WhoDeal:
    """Returns a deal. Of cards that show the same facts it keeps only one, unless that leaves too few."""
    chance = dice("who")
    cards = chance.sample(deck.cards, min(len(deck), 20 * BOARD))
    columns = [column.name for column in deck.columns if deck.on_show is None or column.name in deck.on_show]
    by_facts = {tuple(card.cells[name] for name in columns): card for card in cards}
    if len(by_facts) >= BOARD // 3:
        cards = list(by_facts.values())
    cards = cards[:BOARD]
    if len(cards) < 2:
        raise IkydError(_("This game needs a deck of two cards or more."))
    return WhoDeal(tuple(card.name for card in cards), chance.choice(cards).name)
