"""This module makes a student's Python function into a test on cards, and shows cards to their code."""

import inspect
import re
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta

from ikyd.common.bitsets import Answers
from ikyd.common.errors import IkydError, hint
from ikyd.common.form import Record
from ikyd.common.translation import _, capitalized, quoted
from ikyd.rules.cards import NAME, Card, column_key
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Cell, Function


class PlainCard:
    """A plain card is what a student's function is given. Its decimals are floats, as is usual in Python.

    It has nothing but the card's cells, so that no column's name is taken by an attribute of ours.
    """

    __iter__ = None

    def __init__(self, card: Card) -> None:
        self._card = card
        # The columns that have been asked for, as a set that keeps their order.
        self._read: dict[str, None] = {}

    def __getitem__(self, column: str) -> str | bool | float | None:
        cells = self._card.cells
        name: str | None = column
        if column not in cells:
            key = column_key(str(column))
            name = next((title for title in cells if column_key(title) == key), None)
        if name is None:
            cause = _("A card has no {name}.")
            raise IkydError(f"{cause.format(name=quoted(str(column)))} {hint(str(column), cells)}")
        self._read[name] = None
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
        self._read[NAME] = None
        return self._card.name

    def __repr__(self) -> str:
        return repr(self._card)


class _Asker:
    """An asker asks a function about each card only once, and checks its answer."""

    def __init__(self, function: Callable[..., object], title: str) -> None:
        self._function = function
        self._title = title
        self._answers: dict[tuple[Card, Card | None], bool | None] = {}

    def __call__(self, card: Card, previous: Card | None) -> bool | None:
        if (card, previous) not in self._answers:
            self.cells_read(card, previous)
        return self._answers[card, previous]

    def cells_read(self, card: Card, previous: Card | None) -> list[Cell]:
        """Asks the function and keeps its answer. Returns the cells that it read."""
        cards = [PlainCard(card)] if previous is None else [PlainCard(card), PlainCard(previous)]
        self._answers[card, previous] = self._asked(cards)
        return [Cell(column, plain is not cards[0]) for plain in cards for column in plain._read]

    def _asked(self, cards: list[PlainCard]) -> bool | None:
        text = _("The rule {name}, on the card {card}")
        place = text.format(name=quoted(self._title), card=quoted(cards[0]._card.name))
        try:
            result = self._function(*cards)
            if result is None:
                return None
            if result in (True, False):
                return bool(result)
        except Exception as error:
            raise IkydError(f"{place}: {type(error).__name__}: {error}") from error
        cause = _("{place}: it gave {said}, not True, False or None.")
        raise IkydError(cause.format(place=place, said=quoted(repr(result))))


@dataclass(frozen=True, eq=False)
class NamedFunction:
    """This is a function as a lesson holds it, with the keys of a rule card.

    Students' answers and the lesson's outline hold its `name`, so the way of choosing that must never change.
    """

    function: Callable[..., object]
    name: str
    title: str
    family: str | None = None
    difficulty: int | None = None
    note: str = ""
    needs_color: bool = False

    def __call__(self, *cards: PlainCard) -> object:
        return self.function(*cards)


def name_of(function: Callable[..., object]) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def is_nameless(function: Callable[..., object]) -> bool:
    """Says whether the function's name is Python's word for its kind, and not its author's."""
    return isinstance(function, partial) or bool(re.fullmatch(r"lambda(_\d+)?|_+", name_of(function)))


def player_name(function: Callable[..., object], numbered: str) -> str:
    """Returns what a bot or a strategy is called: its function's own name, or else `numbered`."""
    return numbered if is_nameless(function) else name_of(function)


def free_name(name: str, taken: Container[object]) -> str:
    """Returns the name, with a number after it if a rule with that name's text is among those taken."""
    free, number = name, 1
    while f"{free}()" in taken:
        number += 1
        free = f"{name}_{number}"
    return free


def own_title(function: Callable[..., object]) -> str:
    """Returns the first line of a function's docstring, or else its name as words. It may have neither."""
    docstring = (function.__doc__ or "") if inspect.isroutine(function) else ""
    if line := docstring.strip().partition("\n")[0].strip().rstrip("."):
        return line
    if is_nameless(function):
        return ""
    spaced = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", name_of(function))
    return capitalized(" ".join(re.sub(r"_|(?<=[a-z]{2})(?=\d)", " ", spaced).split()))


def numbered_title(number: int) -> str:
    return _("Rule {number}").format(number=number)


def as_test(function: Callable[..., object], name: str, title: str, cards: Sequence[Card]) -> Function:
    """Returns the function as a formula. It is tried on every card, so that a mistake in it shows at once.

    A second parameter is the previous card, unless it has a default and a name that doesn't begin with
    "prev", as in `n=n`.
    """
    parameters = [*inspect.signature(function).parameters]
    names_the_previous = len(parameters) > 1 and parameters[1].startswith("prev")
    looks_back = names_the_previous or not _takes(function, 1)
    if not _takes(function, 2 if looks_back else 1):
        raise IkydError(_("The rule {name} must take (card) or (card, previous).").format(name=quoted(title)))
    asker = _Asker(function, title)
    reads = _reads_of_pairs(asker, cards) if looks_back else _reads(asker, cards)
    return Function(name, function, asker, looks_back, title, reads)


def _reads(asker: _Asker, cards: Sequence[Card]) -> dict[Cell, int]:
    """Returns each cell that a function of one card reads, with the bitset of the cards for which it does."""
    reads: dict[Cell, int] = {}
    for card in cards:
        for cell in asker.cells_read(card, None):
            reads[cell] = reads.get(cell, 0) | 1 << card.index
    return reads


def _reads_of_pairs(asker: _Asker, cards: Sequence[Card]) -> dict[Cell, int]:
    """Returns the cells that a function of two cards reads. There are too many pairs to try them all."""
    cells = [cell for card in cards for cell in asker.cells_read(card, cards[0])]
    for card in cards[1:]:
        for pair in ((cards[0], card), (card, card)):
            with suppress(IkydError):  # These two cards may never meet in play.
                cells += asker.cells_read(*pair)
    return dict.fromkeys(cells, (1 << len(cards)) - 1)


def _takes(function: Callable[..., object], count: int) -> bool:
    """Says whether the function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


class Tabulated(Record, omit_defaults=True):
    """This holds a function's answers as plain data, for a process that lacks the function."""

    name: str
    title: str
    # In hexadecimal, the cards that fit and that don't: once, or else after each previous card in turn.
    answers: tuple[tuple[str, str], ...]
    looks_back: bool
    # Each column that it reads, whether of the previous card, and in hexadecimal the cards for which it does.
    reads: tuple[tuple[str, bool, Annotated[str, Meta(pattern=r"^[0-9a-f]+$")]], ...] = ()
    family: str | None = None
    difficulty: Annotated[int, Meta(ge=1, le=5)] | None = None
    note: str = ""
    needs_color: bool = False

    def as_function(self) -> NamedFunction:
        """Returns a function that looks its answers up in the table, and reads what the real one read."""
        table = [Answers(int(yes, 16), int(no, 16)) for yes, no in self.answers]
        reads = [(column, is_previous, int(cards, 16)) for column, is_previous, cards in self.reads]

        def after(card: PlainCard, previous: PlainCard) -> bool | None:
            for column, is_previous, cards in reads:
                if cards >> card._card.index & 1:
                    (previous if is_previous else card)[column]
            return table[previous._card.index if self.looks_back else 0].of(card._card.index)

        def alone(card: PlainCard) -> bool | None:
            return after(card, card)

        function: Callable[..., object] = after if self.looks_back else alone
        function.__name__ = self.name
        # A table may have only the function's name for a title.
        title = "" if self.title == self.name else self.title
        keys = (self.family, self.difficulty, self.note, self.needs_color)
        return NamedFunction(function, self.name, title, *keys)


def tabulated(rule: Rule) -> Tabulated:
    """Returns all the answers of a rule that was made from a function."""
    assert isinstance(rule.formula, Function)
    previous_cards = rule.deck.cards if rule.looks_back else [None]
    table = map(rule.answers, previous_cards)
    answers = tuple((f"{yes:x}", f"{no:x}") for yes, no in table)
    reads = tuple((cell.column, cell.previous, f"{cards:x}") for cell, cards in rule.formula.reads.items())
    return Tabulated(
        rule.formula.name, answers=answers, looks_back=rule.looks_back, reads=reads, **rule.card_keys
    )
