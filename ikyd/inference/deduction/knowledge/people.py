"""This module reads `sees`, which says who sees which columns of the secret card."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, and_list, capitalized, quoted
from ikyd.rules.cards import Column, Wording, column_key
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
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


@lru_cache(maxsize=16)
def with_people(deck: Deck, people: tuple[str, ...]) -> Deck:
    """Returns the same worlds, in whose sentences a column that has someone's name is that person.

    The cards keep their names, which are stored.
    """
    if not deck.worlds:
        return deck
    grouped = {column_key(name) for group in deck.worlds.distinct for name in group}
    columns = [one if column_key(one.name) in grouped else _personal(one, people) for one in deck.columns]
    if all(new is old for new, old in zip(columns, deck.columns, strict=True)):
        return deck
    peopled = Deck(deck.name, columns, deck.cards)
    peopled.worlds, peopled.as_a_grid, peopled.known = deck.worlds, deck.as_a_grid, deck.known
    return peopled


def _personal(column: Column, people: tuple[str, ...]) -> Column:
    """Words the column "ann" as Ann, and "ann hat" as Ann's hat. Any other column is returned as it is."""
    names = {column_key(who): capitalized(who) for who in people}
    first, _space, topic = column.name.replace("_", " ").rpartition(" ")
    if who := names.get(column_key(column.name)):
        topic = _("number") if column.kind == "number" else ""
    elif column.kind == "yes/no" or not (who := names.get(column_key(first))):
        return column
    given = Wording(pictures=column.wording.pictures, verb="" if topic else column.wording.verb or _("is"))
    wording = language().world_wording(replace(column, wording=given), who, topic, is_in_a_group=True)
    return replace(column, wording=wording)


def what_is_seen(sight: Sight, deck: Deck) -> str:
    """Returns the columns that a person sees, in words."""
    columns = map(deck.column, sight.columns)
    return and_list([column.wording.label or column.label for column in columns]) or _("nothing")
