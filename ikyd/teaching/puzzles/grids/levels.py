"""A level of practice grids has a size, and the hardest kind of step that each of its puzzles needs."""

from random import Random
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.teaching.puzzles.grids.setting import set_clues
from ikyd.teaching.puzzles.grids.themes import THEMES

# About one try in ten suits the rarest level, so this many are all but sure to be enough.
_MOST_TRIES = 200


class GridLevel(NamedTuple):
    about: str
    size: int
    # How many categories it has beside the names.
    categories: int
    hardest: StepKind
    has_an_order: bool = True

    @property
    def is_for_young(self) -> bool:
        return self.categories < 3


GRID_LEVELS = {
    1: GridLevel(_("Yes and no clues"), 3, 2, StepKind.SHARED, has_an_order=False),
    2: GridLevel(_("Clues that compare"), 4, 2, StepKind.COMPARISON),
    3: GridLevel(_("Clues with two choices"), 4, 3, StepKind.EITHER),
    4: GridLevel(_("Spot what can’t match"), 5, 3, StepKind.NO_PARTNER),
    5: GridLevel(_("Try it and see"), 5, 3, StepKind.SUPPOSING),
}


class ThemedPuzzle(NamedTuple):
    """It has its story in the stored language, and its clues as rules, which any language can word."""

    story: str
    grid: GridForm
    clues: list[str]


def themed_puzzle(level: GridLevel, chance: Random) -> ThemedPuzzle:
    theme = chance.choice([theme for theme in THEMES if theme.for_young or not level.is_for_young])
    form = theme.form(level.size, level.categories, chance, has_an_order=level.has_an_order)
    return ThemedPuzzle(theme.story, form, set_clues(grid_of(form), level.hardest, chance, _MOST_TRIES))
