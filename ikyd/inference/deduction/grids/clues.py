"""A grid's clue says that a rule holds of the real world, or that it does not."""

from dataclasses import dataclass

from ikyd.common.remembered import remembered
from ikyd.inference.deduction.grids.grid_rule import GridRule
from ikyd.inference.deduction.statements import WordedClue
from ikyd.rules import syntax as s
from ikyd.rules.grids.conditions import Condition, opposite
from ikyd.rules.grids.world import World
from ikyd.rules.human_language import language


@dataclass(frozen=True, repr=False)
class GridClue(WordedClue[GridRule]):
    @remembered
    def condition(self) -> Condition:
        """Returns what the clue says of the real world."""
        return self.rule.condition if self.holds else opposite(self.rule.condition, self.rule.grid)

    @property
    def our_words(self) -> str:
        formula = self.rule.formula
        return language().grid_sentence(formula if self.holds else s.Not(formula), self.rule.grid)

    def allows(self, world: World) -> bool:
        return self.rule.fits(world) == self.holds

    def reason(self, world: World) -> str:
        """Returns the facts about a world that go against this clue, or with it."""
        return language().grid_facts(self.rule.formula, world)
