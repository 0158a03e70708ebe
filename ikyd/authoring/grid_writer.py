"""This writer serves a lesson that starts from the worlds of a logic grid."""

from ikyd.authoring.writer import LessonWriter
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import box_test
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.follows import Follows
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell

# So many settled boxes are looked at, in search of a good question.
_MOST_WEIGHED = 12


class GridLessonWriter(LessonWriter):
    usual_title = _("A logic grid")

    def __init__(self, start: GridSuspects) -> None:
        super().__init__(start.deck, None)
        self._start = start

    def puzzle(self) -> dict[str, object]:
        return {"grid": self.plain(self._start.grid)}

    def opening(self, text: str) -> Tell:
        told = [*map(_as_given, self._start.clues)]
        # If the clues settle the grid, its marks would be the answer to any later step.
        return Tell(text, told=told, panel="count" if self._start.count == 1 else None)

    def check_opening(self, bare: LessonSetup) -> None:
        bare.steps[0].opened(bare.puzzle)

    def drafted_steps(self, bare: LessonSetup, opening: Tell) -> list[Step]:
        """Returns one puzzle if the clues settle it, or else asks of a settled box and of an open one."""
        left = self._start
        if not left.clues:
            raise IkydError(_("A lesson on a grid needs clues, or steps. Add clues with .told(rule)."))
        if left.count == 1:
            return [Solve(opening.told)]
        open_box = next(box for box in left.grid.boxes if box not in left.marks)
        # A box that takes the most clues to settle is the most worth asking about.
        claims = [s.spelled(box_test(left.grid, *box)) for box in sorted(left.marks)[:_MOST_WEIGHED]]
        claims = sorted(claims, key=lambda claim: len(left.because(claim) or ()))[-1:]
        claims.append(s.spelled(box_test(left.grid, *open_box)))
        return [
            opening,
            *map(Follows, claims),
            Explain(_("What other clue would help to fill the grid?")),
        ]


def _as_given(clue: GridClue) -> WrittenClue:
    """Returns a clue as a lesson writes it. A lesson's clues are all true, so a false one is denied."""
    if clue.holds:
        return Worded(clue.rule.text, clue.text) if clue.text else clue.rule.text
    denial = s.spelled(s.Not(clue.rule.formula))
    return Worded(denial, str(clue)) if clue.text else denial
