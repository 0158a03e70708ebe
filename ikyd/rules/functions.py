"""A student's Python function as a test on cards, and a card as their code sees it."""

import inspect
from collections.abc import Callable
from fractions import Fraction

from ikyd.common.bitsets import Answers
from ikyd.common.errors import IkydError, hint
from ikyd.common.form import Record
from ikyd.common.translation import _, quoted
from ikyd.rules.cards import Card, column_key
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function


class PlainCard:
    """Nothing but a card's cells, so that no column's name is taken. Decimals are floats, as in Python."""

    __iter__ = None

    def __init__(self, card: Card) -> None:
        self._card = card

    def __getitem__(self, column: str) -> str | bool | float | None:
        cells = self._card.cells
        name = (
            column
            if column in cells
            else next((one for one in cells if column_key(one) == column_key(str(column))), None)
        )
        if name is None:
            cause = _("A card has no {name}.")
            raise IkydError(f"{cause.format(name=quoted(str(column)))} {hint(str(column), cells)}")
        return float(value) if isinstance(value := cells[name], Fraction) else value

    def __getattr__(self, column: str) -> str | bool | float | None:
        if column.startswith("_"):
            raise AttributeError(column)
        try:
            return self[column]
        except IkydError as error:
            raise AttributeError(error) from None

    def __eq__(self, other: object) -> bool:
        return self._card == (other._card if isinstance(other, PlainCard) else other)

    def __hash__(self) -> int:
        return hash(self._card)

    def __str__(self) -> str:
        return self._card.name

    def __repr__(self) -> str:
        return repr(self._card)


class _Asker:
    """Asks a function about each card only once, and checks its answer."""

    def __init__(self, function: Callable[..., object], name: str) -> None:
        self._function, self._name = function, name
        self._said: dict[tuple[Card, Card | None], bool | None] = {}

    def __call__(self, card: Card, previous: Card | None) -> bool | None:
        if (card, previous) not in self._said:
            self._said[card, previous] = self._asked(card, previous)
        return self._said[card, previous]

    def _asked(self, card: Card, previous: Card | None) -> bool | None:
        text = _("The rule {name}, on the card {card}")
        place = text.format(name=quoted(self._name), card=quoted(card.name))
        try:
            said = self._function(*(PlainCard(one) for one in (card, previous) if one))
            if said is None or said in (True, False):
                return None if said is None else bool(said)
        except Exception as error:
            raise IkydError(f"{place}: {type(error).__name__}: {error}") from error
        cause = _("{place}: it gave {said}, not True, False or None.")
        raise IkydError(cause.format(place=place, said=quoted(repr(said))))


def name_of(function: Callable[..., object]) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def as_test(function: Callable[..., object], name: str) -> Function:
    """A second parameter is the previous card, unless it has a default and another name, as in `n=n`."""
    seconds = [*inspect.signature(function).parameters][1:2]
    looks_back = not _takes(function, 1) or any(second.startswith("prev") for second in seconds)
    if not _takes(function, 1 + looks_back):
        raise IkydError(_("The rule {name} must take (card) or (card, previous).").format(name=quoted(name)))
    about = (function.__doc__ or "") if inspect.isfunction(function) else ""
    title = about.strip().partition("\n")[0].rstrip(".") or name
    return Function(name, function, _Asker(function, name), looks_back, title)


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


class Tabulated(Record):
    """A function's answers as plain data, for a process that lacks the function."""

    name: str
    title: str
    # In hexadecimal, the cards that fit and that don't: once, or else after each previous card in turn.
    answers: tuple[tuple[str, str], ...]
    looks_back: bool

    def as_function(self) -> Callable[..., object]:
        table = [Answers(int(yes, 16), int(no, 16)) for yes, no in self.answers]

        def after(card: PlainCard, previous: PlainCard) -> bool | None:
            return table[previous._card.index].of(card._card.index)

        def alone(card: PlainCard) -> bool | None:
            return table[0].of(card._card.index)

        function: Callable[..., object] = after if self.looks_back else alone
        function.__name__, function.__doc__ = self.name, self.title
        return function


def tabulated(rule: Rule) -> Tabulated:
    assert isinstance(rule.formula, Function)
    table = map(rule.answers, rule.deck.cards if rule.looks_back else [None])
    answers = tuple((f"{yes:x}", f"{no:x}") for yes, no in table)
    return Tabulated(rule.formula.name, rule.title, answers, rule.looks_back)
