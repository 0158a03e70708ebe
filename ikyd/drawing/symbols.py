"""A rule can be shown as a row of small pictures, one for each value that it accepts."""

from functools import lru_cache
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _
from ikyd.drawing.pictures import emoji_image, swatch_image
from ikyd.rules import syntax as s
from ikyd.rules.cards import Column, Value, shown
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

MAX_SYMBOLS = 6
_LARGEST_COUNT = 13


class Symbol(NamedTuple):
    """A symbol is a value's picture if it has one, or else its word. A joint is a word such as "and"."""

    word: str
    image: str | None = None
    is_joint: bool = False


def symbol(deck: Deck, column: Column, value: Value) -> Symbol:
    word = column.wording.marks.get(value) or column.shown(value)
    swatch = swatch_image(word) if column.name == deck.color_column else None
    return Symbol(word, swatch or emoji_image(column.wording.pictures.get(value, "")))


def rule_symbols(rule: Rule) -> list[Symbol]:
    """Returns the symbols of a rule about one column, or of a few such rules that are joined or counted.

    Any other rule has none.
    """
    if rule.looks_back:
        return []
    if whole := _accepted(rule.formula, rule.deck):
        return whole
    if compared := s.count_compared(rule.formula):
        return _counted(*compared, rule.deck)
    if not isinstance(rule.formula, s.And | s.Or):
        return []
    joint = Symbol(_("and") if isinstance(rule.formula, s.And) else _("or"), is_joint=True)
    parts = [_accepted(part, rule.deck) for part in rule.formula.parts]
    if not all(parts):
        return []
    row: list[Symbol] = []
    for part in parts:
        if row:
            row.append(joint)
        row += part
    return row if len(row) <= MAX_SYMBOLS else []


def small_print(rule: Rule) -> str:
    """Returns the words that a list of rules needs under this one, for a student to judge a card by it.

    Pictures speak for themselves. Bare numbers do so only where it is plain what they count.
    """
    row = rule_symbols(rule)
    if rule.own_words or not row:
        return rule.meaning
    columns = [rule.deck.column(name) for name in rule.columns]
    is_plain = all(one.image or one.is_joint for one in row) or all(
        column.kind != "number" or _is_the_numeral(rule.deck, column.name) for column in columns
    )
    return "" if is_plain or rule.title_names_its_columns else rule.meaning


@lru_cache(maxsize=64)
def _is_the_numeral(deck: Deck, column: str) -> bool:
    """Says whether a column holds the number that each card is known by."""
    return all(str(card.cells[column]) in (card.name, str(card.face.count)) for card in deck)


def _counted(count: s.HowMany, sign: str, number: Value, deck: Deck) -> list[Symbol]:
    """Returns words such as "exactly 2 of" and then the parts, if one picture can stand for each."""
    headings = {
        "=": _("exactly {number} of"),
        "<": _("fewer than {number} of"),
        "<=": _("at most {number} of"),
        ">": _("more than {number} of"),
        ">=": _("at least {number} of"),
    }
    if sign not in headings or len(count.parts) >= MAX_SYMBOLS:
        return []
    heading = _("none of") if (sign, number) == ("=", 0) else headings[sign].format(number=shown(number))
    row = [Symbol(heading, is_joint=True)]
    for part in count.parts:
        symbols = _accepted(part, deck)
        if len(symbols) != 1 or not symbols[0].image:
            return []
        row += symbols
    return row


@lru_cache(maxsize=256)
def _accepted(formula: s.Formula, deck: Deck) -> list[Symbol]:
    """Returns a symbol for each value that a formula about one column accepts.

    It returns none if they are too many, or if one has no picture and is neither a small count nor a card's
    own number. The measurements that happen to be in a table don't say where a rule draws its line.
    """
    names = {cell.column for cell in s.cells(formula)}
    if len(names) != 1:
        return []
    column = deck.column(names.pop())
    fitting_cards = deck.rule_of(formula).answers(None).yes
    fitting = {deck.cards[place].cells[column.name] for place in members(fitting_cards)}
    if len(fitting) > MAX_SYMBOLS:
        return []
    row = [symbol(deck, column, value) for value in column.values if value in fitting]
    if all(each.image for each in row):
        return row
    if column.kind != "number" or column.wording.unit:
        return []
    is_a_count = all(isinstance(value, int) and 0 <= value <= _LARGEST_COUNT for value in column.values)
    return row if is_a_count or _is_the_numeral(deck, column.name) else []
