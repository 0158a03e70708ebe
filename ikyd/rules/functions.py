"""This module makes a student's Python function into a test on cards, and shows cards to their code."""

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
    """A plain card is what a student's function is given. Its decimals are floats, as is usual in Python.

    It has nothing but the card's cells, so that no column's name is taken by an attribute of ours.
    """

    __iter__ = None

    def __init__(self, card: Card) -> None:
        self._card = card

    def __getitem__(self, column: str) -> str | bool | float | None:
        cells = self._card.cells
        name: str | None = column
        if column not in cells:
            key = column_key(str(column))
            name = next((title for title in cells if column_key(title) == key), None)
        if name is None:
            cause = _("A card has no {name}.")
            raise IkydError(f"{cause.format(name=quoted(str(column)))} {hint(str(column), cells)}")
        value = cells[name]
        return float(value) if isinstance(value, Fraction) else value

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
    """An asker asks a function about each card only once, and checks its answer."""

    def __init__(self, function: Callable[..., object], name: str) -> None:
        self._function = function
        self._name = name
        self._answers: dict[tuple[Card, Card | None], bool | None] = {}

    def __call__(self, card: Card, previous: Card | None) -> bool | None:
        if (card, previous) not in self._answers:
            self._answers[card, previous] = self._asked(card, previous)
        return self._answers[card, previous]

    def _asked(self, card: Card, previous: Card | None) -> bool | None:
        text = _("The rule {name}, on the card {card}")
        place = text.format(name=quoted(self._name), card=quoted(card.name))
        cards = [card] if previous is None else [card, previous]
        try:
            result = self._function(*map(PlainCard, cards))
            if result is None:
                return None
            if result in (True, False):
                return bool(result)
        except Exception as error:
            raise IkydError(f"{place}: {type(error).__name__}: {error}") from error
        cause = _("{place}: it gave {said}, not True, False or None.")
        raise IkydError(cause.format(place=place, said=quoted(repr(result))))


def name_of(function: Callable[..., object]) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def as_test(function: Callable[..., object], name: str) -> Function:
    """Returns the function as a formula.

    A second parameter is the previous card, unless it has a default and a name that doesn't begin with
    "prev", as in `n=n`.
    """
    parameters = [*inspect.signature(function).parameters]
    names_the_previous = len(parameters) > 1 and parameters[1].startswith("prev")
    looks_back = names_the_previous or not _takes(function, 1)
    if not _takes(function, 2 if looks_back else 1):
        raise IkydError(_("The rule {name} must take (card) or (card, previous).").format(name=quoted(name)))
    docstring = (function.__doc__ or "") if inspect.isfunction(function) else ""
    title = docstring.strip().partition("\n")[0].rstrip(".") or name
    return Function(name, function, _Asker(function, name), looks_back, title)


def _takes(function: Callable[..., object], count: int) -> bool:
    """Says whether the function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


class Tabulated(Record):
    """This holds a function's answers as plain data, for a process that lacks the function."""

    name: str
    title: str
    # In hexadecimal, the cards that fit and that don't: once, or else after each previous card in turn.
    answers: tuple[tuple[str, str], ...]
    looks_back: bool

    def as_function(self) -> Callable[..., object]:
        """Returns a function that looks its answers up in the table."""
        table = [Answers(int(yes, 16), int(no, 16)) for yes, no in self.answers]

        def after(card: PlainCard, previous: PlainCard) -> bool | None:
            return table[previous._card.index].of(card._card.index)

        def alone(card: PlainCard) -> bool | None:
            return table[0].of(card._card.index)

        function: Callable[..., object] = after if self.looks_back else alone
        function.__name__ = self.name
        function.__doc__ = self.title
        return function


def tabulated(rule: Rule) -> Tabulated:
    """Returns all the answers of a rule that was made from a function."""
    assert isinstance(rule.formula, Function)
    previous_cards = rule.deck.cards if rule.looks_back else [None]
    table = map(rule.answers, previous_cards)
    answers = tuple((f"{yes:x}", f"{no:x}") for yes, no in table)
    return Tabulated(rule.formula.name, rule.title, answers, rule.looks_back)
