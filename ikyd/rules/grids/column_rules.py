"""This module gives a rule about the columns of some worlds its short form, as a rule about their grid."""

import json
from functools import lru_cache
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, and_list
from ikyd.rules import syntax as s
from ikyd.rules.binding import read_formula
from ikyd.rules.card_set import CardSet
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.grids.column_grids import ColumnGrid
from ikyd.rules.grids.meaning import condition_of
from ikyd.rules.grids.shortening import shortened

# A rule that is over the limit is still read, up to this length, so that its refusal can show the short way.
_LONGEST_ADVISED = 10 * MAX_LENGTH


class ShortForm(NamedTuple):
    formula: s.Formula
    # Whether it differs from the rule as it was written, other than in its spelling.
    is_shortened: bool


@lru_cache(maxsize=512)
def short_form(formula: s.Formula, columns: ColumnGrid) -> ShortForm:
    """Returns a rule as the grid says it, or raises an IkydError if the grid can't."""
    literal = columns.translated(formula)
    condition_of(literal, columns.grid)  # This refuses a rule that would take too long.
    short = shortened(literal, columns.grid)
    return ShortForm(short, short != literal)


def read_of_columns(text: str, deck: CardSet, columns: ColumnGrid | None) -> s.Formula:
    """Reads a rule. If it is too long and its columns make a grid, the refusal shows the short way."""
    try:
        return read_formula(text, deck)
    except IkydError as error:
        if not columns or len(text) <= MAX_LENGTH:
            raise
        raise IkydError(f"{error} {_short_way(text, deck, columns)}") from None


def _short_way(text: str, deck: CardSet, columns: ColumnGrid) -> str:
    grid = columns.grid
    try:
        short = short_form(read_formula(text, deck, longest=_LONGEST_ADVISED), columns)
    except IkydError:
        short = None
    categories = [
        f"{name} = {json.dumps(items, ensure_ascii=False)}" for name, items in grid.form.categories.items()
    ]
    name, line = next(iter(columns.lines.items()))
    example = s.Compare(s.Cell(name), "=", s.Constant(line.column.values[0]))
    text = _(
        "A logic grid says such things briefly. Write [grid] in place of [worlds], or use ikyd.grid in "
        "Python, with the categories {categories}. There, “{old}” is written “{new}”."
    )
    advice = [
        text.format(
            categories=and_list(categories),
            old=s.spelled(example),
            new=s.spelled(columns.translated(example)),
        )
    ]
    if short and short.is_shortened and len(s.spelled(short.formula)) < MAX_LENGTH // 10:
        advice.append(_("This whole clue is just: {rule}").format(rule=s.spelled(short.formula)))
    return " ".join(advice)
