"""This module reads `sees`, which says who sees which columns of the secret card."""

from collections.abc import Iterable, Mapping

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, and_list, quoted
from ikyd.rules.cards import column_key
from ikyd.rules.deck import Deck
from ikyd.rules.sight import Sight

MOST_PEOPLE = 64


def sights_of(sees: object, deck: Deck, start: int) -> tuple[Sight, ...]:
    """Returns each person's sight of the suspects in the bitset `start`, or says what is wrong."""
    with within("“sees”"):
        if not isinstance(sees, Mapping) or not sees:
            raise IkydError(_('give each person’s columns, as in: {"Ann": ["color"], "Bo": []}'))
        if len(sees) > MOST_PEOPLE:
            raise IkydError(_("it can have up to {most} people.").format(most=MOST_PEOPLE))
        sights: dict[str, Sight] = {}
        for who, given in sees.items():
            if not isinstance(who, str) or not who.strip() or column_key(who) in sights:
                cause = _("each person needs a name of their own, and {name} is not one.")
                raise IkydError(cause.format(name=quoted(str(who))))
            sights[column_key(who)] = Sight(who.strip(), _columns(who, given, deck), start, deck.cards)
        _check_cells(sights.values(), deck, start)
    return tuple(sights.values())


def _columns(who: str, given: object, deck: Deck) -> tuple[str, ...]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, Iterable):
        raise IkydError(_("give a list of the columns that {who} sees. It may be empty.").format(who=who))
    return tuple(dict.fromkeys(deck.column(str(name)).name for name in names))


def _check_cells(sights: Iterable[Sight], deck: Deck, start: int) -> None:
    """Refuses a column with a gap in it, since any guess at the gap would decide who knows what."""
    seers = {column: sight.who for sight in sights for column in sight.columns}
    for place in members(start):
        card = deck.cards[place]
        for column, who in seers.items():
            if card.cells[column] is None:
                cause = _(
                    "{who} sees {column}, but the deck doesn’t have that for {card}. "
                    "Fill it in, or leave that card out."
                )
                raise IkydError(cause.format(who=who, column=quoted(column), card=quoted(card.name)))


def what_is_seen(sight: Sight, deck: Deck) -> str:
    """Returns the columns that a person sees, in words."""
    return and_list([deck.column(name).label for name in sight.columns]) or _("nothing")
