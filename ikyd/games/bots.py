"""A game as a student's code meets it: one seat's view, the moves open to it, and a function as a player."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ikyd.common.chance import seeded
from ikyd.common.errors import IkydError, IllegalMove, within
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.functions import PlainCard
from ikyd.rules.rule import Rule


@dataclass(frozen=True, repr=False)
class PlayerMove:
    """A move of a player. Its `kind` is "card", "run", "trade" or "pick", or in the rings "place"."""

    kind: str
    words: str = field(compare=False)
    # The move as the log has it.
    record: Any
    cards: tuple[PlainCard, ...] = ()
    # For a pick.
    rule: Rule | None = None
    # For a place: whether the thing goes inside each ring.
    rings: tuple[bool, ...] = ()

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<Move: {self.words}>"


@dataclass(frozen=True, repr=False)
class PlayerView:
    """All that one seat may know. In the rings, `hypotheses` has one set for each ring."""

    seat: int
    hand: tuple[PlainCard, ...]
    hand_sizes: tuple[int, ...]
    hypotheses: Hypotheses | tuple[Hypotheses, ...]
    legal_moves: tuple[PlayerMove, ...]
    _run: Callable[[Iterable[object]], PlayerMove] | None = field(default=None, compare=False)

    def run(self, *cards: str | Card | PlainCard) -> PlayerMove:
        """The move that plays these cards of the hand, in this order."""
        if self._run is None:
            raise IllegalMove(_("A run can be played only in the line game, in one’s own turn."))
        if len(cards) == 1 and isinstance(cards[0], list | tuple):
            return self._run(cards[0])
        return self._run(cards)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {len(self.hand)} cards, {len(self.legal_moves)} legal moves>"


def checked(move: object, check: Callable[[Any], object]) -> Any:
    """The log's form of a player's move, once `check` has allowed it."""
    if not isinstance(move, PlayerMove):
        cause = _("{value} is not a move. Take one from view.legal_moves, or make one with view.run.")
        raise IllegalMove(cause.format(value=quoted(repr(move))))
    with within(_("{move} is not allowed").format(move=quoted(move.words, 200))):
        check(move.record)
    return move.record


@dataclass(frozen=True)
class Bot:
    name: str
    function: Callable[[PlayerView], object]

    def move(self, view: PlayerView, number: int, seed: str, check: Callable[[Any], object]) -> Any:
        place = _("The bot {name}, at its move {number}").format(name=quoted(self.name), number=number)
        try:
            with seeded(f"{seed}/{view.seat}/{number}"):
                chosen = self.function(view)
        except Exception as error:
            raise IkydError(f"{place}: {_fault(error, self.function)}") from error
        with within(place):
            return checked(chosen, check)


def _fault(error: Exception, function: object) -> str:
    """With the line of the bot's own code, since a notebook shows no traceback for our errors."""
    from traceback import extract_tb

    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in extract_tb(error.__traceback__) if frame.filename == file and frame.line]
    said = str(error) if isinstance(error, IkydError) else f"{type(error).__name__}: {error}"
    return _("{error}, in the line: {line}").format(error=said.rstrip("."), line=lines[-1]) if lines else said
