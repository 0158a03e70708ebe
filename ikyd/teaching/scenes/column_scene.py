"""Worlds that make a logic grid, and are too many for a deck, are played as that grid."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.world import World
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.rule_lists import WrittenClue, worded
from ikyd.teaching.scenes.told_scene import check_wording


@dataclass(frozen=True)
class ColumnScene(GridScene):
    """As with any worlds, its author chooses the real one, which decides whether each clue is true."""

    real: World = field(kw_only=True)

    @classmethod
    def of_secret(cls, left: GridSuspects, secret: GivenRule) -> Self:
        if secret == "":
            raise IkydError(_("{name} is missing.").format(name="“secret”"))
        with within("“secret”"):
            fitting = left.told(left.rule(secret))
            if fitting.count != 1:
                raise IkydError(_("it must fit just one world, but it fits {n:,}.").format(n=fitting.count))
        return cls(left, real=fitting.worlds()[0])

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        return self.of_secret(self.remaining.after(0), secret)

    def hearing(self, clues: Iterable[WrittenClue]) -> Self:
        left = self.remaining
        for clue in map(worded, clues):
            rule = left.rule(clue.rule)
            left = left.told(rule, rule.fits(self.real), text=clue.text)
            check_wording(left.clues[-1])
        left.panel()  # If it would take too long to work out, the author hears so now, and not the student.
        return self.leaving(left)

    @property
    def solution(self) -> World:
        return self.real
