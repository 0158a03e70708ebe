"""A rule as a row of small pictures: the values that it takes."""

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


class Symbol(NamedTuple):
    """A value's picture if it has one, or else its word. A joint is an "and" or an "or"."""

    word: str
    image: str | None = None
    is_joint: bool = False


def symbol(deck: Deck, column: Column, value: Value) -> Symbol:
    word = column.wording.marks.get(value) or shown(value)
    if column.name == deck.color_column and (swatch := swatch_image(word)):
        return Symbol(word, swatch)
    return Symbol(word, emoji_image(column.wording.pictures.get(value, "")))


def rule_symbols(rule: Rule) -> list[Symbol]:
    """The picture of a rule about one column, or of a few such joined. Empty for any other rule."""
    if rule.looks_back:
        return []
    if whole := _accepted(rule.formula, rule.deck):
        return whole
    if not isinstance(rule.formula, s.And | s.Or):
        return []
    joint = Symbol(_("and") if isinstance(rule.formula, s.And) else _("or"), is_joint=True)
    parts = [_accepted(part, rule.deck) for part in rule.formula.parts]
    row = [one for part in parts for one in (joint, *part)][1:]
    return row if all(parts) and len(row) <= MAX_SYMBOLS else []


@lru_cache(maxsize=256)
def _accepted(formula: s.Formula, deck: Deck) -> list[Symbol]:
    names = {cell.column for cell in s.cells(formula)}
    if len(names) != 1:
        return []
    column = deck.column(names.pop())
    fitting = {
        deck.cards[place].cells[column.name] for place in members(deck.rule_of(formula).answers(None).yes)
    }
    if len(fitting) > MAX_SYMBOLS:
        return []
    row = [symbol(deck, column, value) for value in column.values if value in fitting]
    return row if column.kind == "number" or all(one.image for one in row) else []
