"""These are the worlds of a grid whose rules are written about columns, as in "ann_pet = cat"."""

from dataclasses import dataclass, field
from functools import lru_cache

from ikyd.common.errors import within
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule_of
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.card_set import CardSet
from ikyd.rules.grids.column_grids import ColumnGrid
from ikyd.rules.grids.column_rules import read_of_columns, short_form


@dataclass(frozen=True, repr=False)
class ColumnSuspects(GridSuspects):
    """They are too many for a deck, so `blank` has their columns and no cards."""

    blank: CardSet = field(kw_only=True)
    columns: ColumnGrid = field(kw_only=True)

    def rule(self, given: object) -> GridRule:
        return _parsed(given, self.blank, self.columns) if isinstance(given, str) else super().rule(given)


@lru_cache(maxsize=512)
def _parsed(text: str, blank: CardSet, columns: ColumnGrid) -> GridRule:
    with within(_("In the rule {text}").format(text=quoted(text))):
        short = short_form(read_of_columns(text, blank, columns), columns)
        return grid_rule_of(columns.grid, short.formula)
