"""A grid's puzzle has no secret. Its clues are taken as given, and its solution is whatever they leave."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from ikyd.common.errors import IkydError, within
from ikyd.common.feedback import Feedback
from ikyd.common.translation import _, ngettext, or_list, quoted
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.grid_rule import GridRule
from ikyd.inference.deduction.grids.grid_suspects import GridPanel, GridSuspects
from ikyd.inference.deduction.grids.searching import some_worlds
from ikyd.inference.deduction.told import clue_numbers
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.grids.conditions import opposite
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.world import World
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.figures import WorldExamples
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue, worded
from ikyd.teaching.scenes.scene import MOST_NAMED, Blanks, Scene, Solved, Tracker, verdict_in_words
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.scenes.world_names import stored_name, world_named

# The most worlds that are drawn one by one. It is every order of four things.
_MOST_DRAWN = 24
_STEPS = ("tell", "follows", "rule-out", "solve", "explain", "multiple-choice", "new-secret")


class ListedWorld(NamedTuple):
    """This is one world of a panel, with its stored name. If it has fallen, it has the clue that did it."""

    world: World
    name: str
    clue: GridClue | None
    note: Note | None


@dataclass(frozen=True)
class StepGridPanel(GridPanel):
    """This is a grid's panel as a step shows it. Any `worlds` are drawn in place of the marks."""

    worlds: tuple[ListedWorld, ...] = ()
    # These lines say what the step supposes, and how many of those left that keeps.
    supposition: tuple[Feedback, ...] = ()


@lru_cache(maxsize=64)
def few_worlds(left: GridSuspects) -> tuple[World, ...]:
    """Returns all the worlds that are left, in an order that tells nothing of the later clues."""
    return tuple(left.worlds())


@dataclass(frozen=True)
class GridScene(ToldScene):
    """This is the scene of a logic grid, where what remains is its worlds. Some world is always left."""

    remaining: GridSuspects
    # What the author says is true of the solution, if they say anything. It is only checked.
    expected: GridRule | None = None

    most_to_flip = _MOST_DRAWN
    guards_its_panel = True

    @classmethod
    def opening(cls, grid: LogicGrid, secret: GivenRule) -> Self:
        """Returns a puzzle with no clue yet. The secret is "" unless its author gave one."""
        left = GridSuspects(grid)
        if secret == "":
            return cls(left)
        with within("“secret”"):
            expected = left.rule(secret)
            if not left.example([expected.condition]):
                raise IkydError(_("it is false however the grid is filled."))
        return cls(left, expected)

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        return self.opening(self.remaining.grid, secret)

    def told(self, rule: GivenRule, text: str = "") -> Self:
        return self.hearing([Worded(rule, text)])

    def hearing(self, clues: Iterable[WrittenClue]) -> Self:
        """Takes the clues as true, but refuses any that clash with each other or with a given secret."""
        left = self.remaining
        for clue in map(worded, clues):
            left = left.told(left.rule(clue.rule), text=clue.text)
        # If its panel would take too long to work out, the author hears so now, and not the student.
        if not left.panel().left:
            raise IkydError(left.clash)
        if self.expected and not left.example([self.expected.condition]):
            against = left.against([self.expected.condition])
            cause = ngettext(
                "{clues} goes against the “secret”.",
                "{clues} together go against the “secret”.",
                len(against),
            )
            advice = _("Mend one of them, or take out the secret, which a grid does not need.")
            raise IkydError(f"{cause.format(clues=clue_numbers(against))} {advice}")
        return self.leaving(left)

    def why_unsuited(self, step: str, needed: type[Scene]) -> str:
        if step in _STEPS:
            return ""
        cause = _("{step} can’t be played on a grid. Use {steps}.")
        return cause.format(step=quoted(step), steps=or_list([*map(quoted, _STEPS)]))

    def members(self) -> Iterator[tuple[int, World]]:
        left = self.remaining
        if left.count > _MOST_DRAWN:
            return enumerate(some_worlds(left.grid, left.conditions, MOST_NAMED))
        return enumerate(few_worlds(left))

    def member(self, name: str) -> World:
        return world_named(self.remaining.grid, name)

    def name_of(self, member: World) -> str:
        return stored_name(member)

    @property
    def solution(self) -> World:
        if self.remaining.count > 1:
            cause = _("the clues so far leave {n:,} worlds, so there is no one solution to name yet.")
            raise IkydError(cause.format(n=self.remaining.count))
        return few_worlds(self.remaining)[0]

    def check_solvable(self) -> None:
        left = self.remaining
        if left.count > 1:
            raise IkydError(" ".join([*left.remarks()[:1], _("Add a clue.")]))

    @property
    def solving_flaw(self) -> str:
        return " ".join(self.remaining.remarks())

    @property
    def solving_words(self) -> tuple[str, str]:
        return _("Use the clues to fill the grid."), _("Tap a box for ✗, and again for ✓.")

    def instances(self, left: GridSuspects, claim: GivenRule) -> list[World]:
        condition = left.rule(claim).condition
        worlds = [left.example([condition]), left.example([opposite(condition, left.grid)])]
        return [world for world in worlds if world]

    def figure_of(self, shown: Sequence[tuple[World, Feedback]]) -> WorldExamples:
        return WorldExamples(tuple(shown))

    def panel_of(
        self, judged: Remaining, notes: Mapping[int, Note], mode: PanelMode, among: int | None
    ) -> Panel:
        """Lists the worlds that a student must choose among, if there are any, and else gives the marks."""
        assert isinstance(judged, GridSuspects)
        if among is None:
            return judged.panel(notes, mode)
        worlds = tuple(
            ListedWorld(world, stored_name(world), judged.why_not(world), notes.get(place))
            for place, world in self.members()
        )
        return StepGridPanel(judged.counts, judged.grid, {}, worlds=worlds)

    def panel_supposing(
        self, panel: Panel, kept: GridSuspects, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        assert isinstance(panel, GridPanel)
        return StepGridPanel(panel.counts, panel.grid, panel.marks, supposition=lines)

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "secret": lambda _none: quoted(latest.solution.name, len(latest.solution.name)),
            "says": self._says,
        }

    def _says(self, question: str) -> str:
        """Fills a blank such as {{says: RULE @ WORLD}} with what the rule says of the world."""
        text, _at, name = question.rpartition("@")
        return verdict_in_words(self.remaining.rule(text).fits(self.member(name.strip())))

    def solved(self) -> Solved | None:
        if not self.clue_count:
            return None
        return Solved(None, self.summary, world=self.solution if self.remaining.count == 1 else None)

    @property
    def standing(self) -> str:
        left = self.remaining
        return _("{left:,} of {total:,} worlds left").format(left=left.count, total=left.grid.world_count)

    def tracker(self, most: int) -> Tracker:
        return Tracker(staircase=self.remaining.grid)
