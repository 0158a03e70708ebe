"""This module tells what a grid's latest clue has settled, for the stepper."""

from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.grid import Pairing
from ikyd.rules.human_language import language

_MOST_FACTS = 2


def newly_settled(left: GridSuspects) -> dict[Pairing, bool]:
    """Returns the marks that the clues settle, but did not settle before the latest."""
    if not left.clues:
        return {}
    before = left.after(len(left.clues) - 1).marks
    return {box: holds for box, holds in left.marks.items() if box not in before}


def settling_news(left: GridSuspects) -> str:
    """Says how many boxes the latest clue settles, and words the first few, with ticks before crosses."""
    marks = newly_settled(left)
    if not marks:
        return _("It settles no new box.")
    ticks = [box for box, holds in marks.items() if holds]
    facts = [language().grid_fact(left.grid, box, marks[box]) for box in sorted(ticks or marks)[:_MOST_FACTS]]
    if len(facts) == len(marks):
        text = ngettext("It settles {n} box: {facts}", "It settles {n} boxes: {facts}", len(marks))
    else:
        text = _("It settles {n} boxes. For example: {facts}")
    return text.format(n=len(marks), facts=" ".join(facts))
