"""This module says what an Undo takes back, with a sentence for each thing. They suit before and after it."""

from collections.abc import Sequence

from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, quoted
from ikyd.games.line.game import LineState
from ikyd.games.rings.game import RingsState
from ikyd.rules.cards import Card

_MOST_NAMED = 2


def _named(cards: Sequence[Card]) -> str:
    return and_list([quoted(card.name) for card in cards])


def _move(*cards: Card) -> Feedback:
    if len(cards) > _MOST_NAMED:
        return found("undo-run", _("The run of {count} cards is taken back."), count=len(cards))
    return found("undo-move", _("The move with {cards} is taken back."), cards=_named(cards))


def _answer(*cards: Card) -> Feedback:
    if len(cards) > _MOST_NAMED:
        sentence = _("The answer about the run of {count} cards is taken back.")
        return found("undo-run-answer", sentence, count=len(cards))
    return found("undo-answer", _("The answer about {cards} is taken back."), cards=_named(cards))


def undone_in_line(state: LineState) -> list[Feedback]:
    """Returns what goes, latest first. The last answer goes, and so does any move that was made since."""
    undone = []
    if state.laid and state.laid.kind == "trade":
        undone.append(found("undo-trade", _("The new trade is taken back.")))
    elif state.laid:
        undone.append(_move(*state.laid.cards))
    last = state.exchanges[-1]
    if last.kind == "trade":
        undone.append(found("undo-trade-answer", _("The answer about the last trade is taken back.")))
    else:
        undone.append(_answer(*last.cards))
    return undone


def undone_in_rings(state: RingsState, after: RingsState) -> list[Feedback]:
    """Returns what goes, latest first, when an Undo leads from one state to the other."""
    undone = [_move(state.laid.thing)] if state.laid else []
    for placement in reversed(state.board.placements[len(after.board.placements) :]):
        thing = placement.thing
        if placement.seat is None:
            undone.append(found("undo-clue", _("The clue {thing} is taken back."), thing=quoted(thing.name)))
        elif after.laid:
            undone.append(_answer(thing))
        else:
            undone.append(_move(thing))
    return undone
