"""These facts about a deck settle what a bare phrase is about, and which phrases exclude each other."""

from functools import lru_cache
from math import isqrt, prod

from ikyd.common.remembered import remembered
from ikyd.rules import syntax as s
from ikyd.rules.answering import Answering, Sorter
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Card, Face, Value, column_key, written

_LONGEST_ROW = 6
_MOST_VALUES = 2000
MOST_DIGITS = 4
# These cells are no columns. A test on them is worked out for each value of the card's number.
DIGITS = tuple(s.Cell(f"#digit {place}") for place in range(1, MOST_DIGITS + 1))
DIGIT_COUNT, DIGIT_SUM, DIGIT_PRODUCT = s.Cell("#digits"), s.Cell("#digit sum"), s.Cell("#digit product")
ONES, TENS, HUNDREDS = s.Cell("#ones"), s.Cell("#tens"), s.Cell("#hundreds")
FACTOR_COUNT = s.Cell("#factors")


class DeckFacts:
    def __init__(self, deck: CardSet) -> None:
        self.deck = deck
        # The numbers of a deck whose cards are rows of them, as 2-4-6 is. Other decks have none.
        self.row = tuple(s.Cell(name) for name in _row_of(deck))
        # What "odd" or "over 3" is about, when nothing else is named.
        name = None if self.row else _main_number(deck)
        self.number = s.Cell(name) if name else None
        numbers = [value for column in deck.number_columns for value in column.values]
        self.largest = max((int(value) for value in numbers), default=0)
        self.has_negatives = any(int(value) < 0 for value in numbers)
        self.takes = lru_cache(maxsize=2048)(self._takes)

    def _takes(self, formula: s.Formula) -> int:
        """Returns the bitset of the cards that fit a formula, which must not read the previous card."""
        return Answering(formula, self.deck.sorter, self.deck.known).after(None).yes

    @remembered
    def values(self) -> tuple[int, ...]:
        """Returns the values of the card's number, if they are few and plain enough to speak of digits."""
        values = self.deck.column(self.number.column).values if self.number else ()
        whole = tuple(value for value in values if isinstance(value, int) and 0 <= value < 10**MOST_DIGITS)
        return whole if len(whole) == len(values) <= _MOST_VALUES else ()

    @property
    def has_digits(self) -> bool:
        """Says whether "a 7" is likelier to be one of a card's digits than its whole number."""
        return bool(self.values) and max(self.values) >= 20

    @remembered
    def _by_digits(self) -> Sorter:
        assert self.number
        name = self.number.column
        cards = [Card(at, "", {name: n, **_digits_of(n)}, Face("")) for at, n in enumerate(self.values)]
        return Sorter(cards)

    def values_that_fit(self, formula: s.Formula) -> list[int]:
        """Returns the values of the card's number that fit a formula about its digits."""
        fitting = Answering(formula, self._by_digits).after(None).yes
        return [value for at, value in enumerate(self.values) if fitting >> at & 1]


@lru_cache(maxsize=16)
def facts_of(deck: CardSet) -> DeckFacts:
    return DeckFacts(deck)


def _row_of(deck: CardSet) -> list[str]:
    """Returns the names of the number columns, if they are alike or together make each card's name."""
    columns = deck.number_columns
    if not 1 < len(columns) <= _LONGEST_ROW or any(column.wording.one for column in columns):
        return []
    names = [column.name for column in columns]
    first = deck.cards[0]
    numbers = [written(value) for name in names if (value := first.cells[name]) is not None]
    is_named_by_them = first.name.replace("-", " ").replace(",", " ").split() == numbers
    are_alike = len({column.values for column in columns}) == 1
    return names if are_alike or is_named_by_them else []


def _main_number(deck: CardSet) -> str | None:
    """Returns the column called "number", or else the only column of numbers, unless it counts things."""
    columns = [column for column in deck.number_columns if not column.is_bookkeeping]
    for column in columns:
        if column_key(column.name) == "number":
            return column.name
    if len(columns) == 1 and not columns[0].wording.one:
        return columns[0].name
    return None


def _digits_of(number: int) -> dict[str, Value | None]:
    digits = [*map(int, str(number))]
    cells: dict[s.Cell, Value | None] = dict.fromkeys(DIGITS)
    cells |= dict(zip(DIGITS, digits, strict=False))
    cells |= {DIGIT_COUNT: len(digits), DIGIT_SUM: sum(digits), DIGIT_PRODUCT: prod(digits)}
    cells |= {ONES: number % 10, TENS: number // 10 % 10, HUNDREDS: number // 100 % 10}
    cells[FACTOR_COUNT] = len(factors_of(number))
    return {cell.column: value for cell, value in cells.items()}


def factors_of(number: int) -> list[int]:
    small = [factor for factor in range(1, isqrt(number) + 1) if number % factor == 0]
    return sorted({*small, *(number // factor for factor in small)})
