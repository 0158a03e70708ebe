"""In this scene, what remains is the rows of a truth table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ikyd.common.feedback import Feedback
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.panel import Panel
from ikyd.rules.logic.propositions import TruthRow
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene


@dataclass(frozen=True)
class TruthScene(ArgumentScene):
    remaining: TruthTable

    most_to_flip = 16

    def members(self) -> Iterator[tuple[int, TruthRow]]:
        return ((row.place, row) for row in self.remaining.rows.among(self.remaining.alive))

    def name_of(self, member: TruthRow) -> str:
        return member.name

    def member(self, name: str) -> TruthRow:
        raise NotImplementedError

    def instances(self, left: TruthTable, claim: GivenRule) -> list[TruthRow]:
        raise NotImplementedError

    def figure_of(self, shown: Sequence[tuple[TruthRow, Feedback]]) -> Figure:
        raise NotImplementedError

    def panel_supposing(
        self, panel: Panel, kept: TruthTable, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        raise NotImplementedError

    def grounds(self) -> tuple[Figure | None, tuple[Feedback, ...]]:
        raise NotImplementedError
