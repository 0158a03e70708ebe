"""A student's code meets a game as one seat's view and the moves open to it, and can play as a bot."""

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
from ikyd.rules.rule import GivenRule, Rule


@dataclass(frozen=True, repr=False)
class PlayerMove:
    """This is a player's move. Its `kind` is "card", "run", "trade", "pick", "place" or "advice"."""

    kind: str
    words: str = field(compare=False)
    # The move as the log has it.
    record: Any
    cards: tuple[PlainCard, ...] = ()
    # The rule card that a "pick" chooses, or the rule that "advice" tells.
    rule: Rule | None = None
    # For each ring, whether a "place" puts the thing inside it.
    rings: tuple[bool, ...] = ()

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<Move: {self.words}>"


@dataclass(frozen=True, repr=False)
class PlayerView:
    """A view holds all that one seat may know. In the rings, `hypotheses` has one set for each ring."""

    seat: int
    hand: tuple[PlainCard, ...]
    hand_sizes: tuple[int, ...]
    hypotheses: Hypotheses | tuple[Hypotheses, ...]
    legal_moves: tuple[PlayerMove, ...]
    _run: Callable[[Iterable[object]], PlayerMove] | None = field(default=None, compare=False)
    # For each ring, the rule that the computer was told and the clues still allow, or else None.
    advice: tuple[Rule | None, ...] = ()
    _advise: Callable[[int | str, GivenRule | None], PlayerMove] | None = field(default=None, compare=False)

    def advise(self, ring: int | str, rule: GivenRule | None) -> PlayerMove:
        """Returns the move that tells the computer a rule for a ring, or with None takes that back."""
        if self._advise is None:
            cause = _(
                "Only a person can tell a rule, in co-op rings, to a computer that has things to place."
            )
            raise IllegalMove(cause)
        return self._advise(ring, rule)

    def run(self, *cards: str | Card | PlainCard) -> PlayerMove:
        """Returns the move that plays these cards of the hand, in this order."""
        if self._run is None:
            raise IllegalMove(_("A run can be played only in the line game, in one’s own turn."))
        if len(cards) == 1 and isinstance(cards[0], list | tuple):
            return self._run(cards[0])
        return self._run(cards)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {len(self.hand)} cards, {len(self.legal_moves)} legal moves>"


def checked(move: object, check: Callable[[Any], object]) -> Any:
    """Returns a player's move in the form that the log keeps, once `check` has allowed it."""
    if not isinstance(move, PlayerMove):
        cause = _("{value} is not a move. Take one from view.legal_moves, or make one with view.run.")
        raise IllegalMove(cause.format(value=quoted(repr(move))))
    with within(_("{move} is not allowed").format(move=quoted(move.words, 200))):
        check(move.record)
    return move.record


@dataclass(frozen=True)
class Bot:
    """A bot is a student's function that plays a seat. It takes a view and returns a move."""

    name: str
    function: Callable[[PlayerView], object]

    def move(self, view: PlayerView, number: int, seed: str, check: Callable[[Any], object]) -> Any:
        """Returns the bot's checked move, as the log keeps it. Any error names the bot and the move."""
        place = _("The bot {name}, at its move {number}").format(name=quoted(self.name), number=number)
        try:
            with seeded(f"{seed}/{view.seat}/{number}"):
                chosen = self.function(view)
        except Exception as error:
            raise IkydError(f"{place}: {_fault(error, self.function)}") from error
        with within(place):
            return checked(chosen, check)


def _fault(error: Exception, function: object) -> str:
    """Describes an error with the bot's own line of code, since a notebook shows no traceback for ours."""
    from traceback import extract_tb

    description = str(error) if isinstance(error, IkydError) else f"{type(error).__name__}: {error}"
    code = getattr(function, "__code__", None)
    file = getattr(code, "co_filename", None)
    lines = [frame.line for frame in extract_tb(error.__traceback__) if frame.filename == file and frame.line]
    if not lines:
        return description
    return _("{error}, in the line: {line}").format(error=description.rstrip("."), line=lines[-1])
