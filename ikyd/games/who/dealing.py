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
    """Returns a deal without cards that no fact tells apart, as far as that leaves a game."""
    chance = dice("who")
    cards = chance.sample(deck.cards, min(len(deck), 20 * BOARD))
    columns = [one.name for one in deck.columns if deck.on_show is None or one.name in deck.on_show]
    unlike = [*{tuple(card.cells[name] for name in columns): card for card in cards}.values()]
    cards = (unlike if len(unlike) >= BOARD // 3 else cards)[:BOARD]
    if len(cards) < 2:
        raise IkydError(_("This game needs a deck of two cards or more."))
    return WhoDeal(tuple(card.name for card in cards), chance.choice(cards).name)
