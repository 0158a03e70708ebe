"""A grid's rule says yes or no of each of its worlds."""

from dataclasses import dataclass, field
from functools import lru_cache

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import read_grid_formula
from ikyd.rules.grids.conditions import Condition, holds_in
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.meaning import condition_of
from ikyd.rules.grids.world import World
from ikyd.rules.human_language import language

# A text of this length is within every limit of the rule language.
_SHORT_TEXT = 400


@dataclass(frozen=True, repr=False)
class GridRule:
    """It has its `formula` as it was written, and the `condition` that this comes to."""

    grid: LogicGrid
    formula: s.Formula
    condition: Condition = field(compare=False)

    @property
    def text(self) -> str:
        """Returns its tidy spelling in the rule language."""
        return s.spelled(self.formula)

    def fits(self, world: World) -> bool:
        return holds_in(self.condition, world)

    def __str__(self) -> str:
        return language().grid_sentence(self.formula, self.grid)

    def __repr__(self) -> str:
        return f"<Rule: {self.text}>"


def grid_rule(grid: LogicGrid, given: object) -> GridRule:
    """Returns the rule that a text spells for a grid."""
    if isinstance(given, GridRule):
        return given if given.grid == grid else _parsed(grid, given.text)
    if not isinstance(given, str):
        cause = _("A grid’s rule is written as text, such as 'pet(Ann) = cat', but this is {value}.")
        raise IkydError(cause.format(value=quoted(repr(given))))
    return _parsed(grid, given)


def grid_rule_of(grid: LogicGrid, formula: s.Formula) -> GridRule:
    return GridRule(grid, formula, condition_of(formula, grid))


@lru_cache(maxsize=512)
def _parsed(grid: LogicGrid, text: str) -> GridRule:
    with within(_("In the rule {text}").format(text=quoted(text))):
        rule = grid_rule_of(grid, read_grid_formula(text, grid))
        if len(rule.text) > _SHORT_TEXT:
            # The tidy spelling is what gets stored, and it can be longer or deeper than what was typed.
            with within(_("once it is written out in full")):
                read_grid_formula(rule.text, grid)
        return rule
