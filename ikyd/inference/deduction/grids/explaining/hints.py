"""This module gives a hint on a student's own marks, and says what is wrong with a finished answer."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.choosing import easiest_link
from ikyd.inference.deduction.grids.explaining.facts import facts, heading, label
from ikyd.inference.deduction.grids.explaining.leads import (
    FINDERS,
    ClueParts,
    Link,
    StepKind,
    all_news,
    worked_out,
)
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, ids_in, marks_of
from ikyd.inference.deduction.grids.explaining.pursuit import Pursuit
from ikyd.inference.deduction.grids.explaining.steps import GridStep
from ikyd.inference.deduction.grids.explaining.supposing import by_every_case, length, supposition
from ikyd.inference.deduction.grids.explaining.walking import all_that_follows
from ikyd.inference.deduction.grids.explaining.words import chain_lines, supposed_in
from ikyd.inference.deduction.grids.searching import find_world
from ikyd.rules.grids.conditions import marked
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing
from ikyd.rules.grids.world import World

# A short chain against a student's mark is taken at once, and a very long one is not shown.
_SHORT_CHAIN = 5
_LONGEST_CHAIN = 14


@dataclass(frozen=True)
class GridHint:
    """A hint has up to three `stages`: where to `look`, `why`, and what to `mark`.

    It is about a "wrong" mark, a "clash" of marks that could each be right, or the next "step". Or it says
    in one stage that the answer is "ready" to check, or that the clues say "no more".
    """

    about: Literal["wrong", "clash", "step", "ready", "no more"]
    look: Feedback
    # The reason, as lines to set one beneath another.
    lines: tuple[Feedback, ...] = ()
    mark: Feedback = field(default_factory=together)
    clues: tuple[GridClue, ...] = ()
    # The student's marks to light up with the reason.
    rests_on: Mapping[Pairing, bool] = field(default_factory=dict)
    # The last stage asks for these marks to be made, or for this box to be emptied.
    makes: Mapping[Pairing, bool] = field(default_factory=dict)
    erases: Pairing | None = None
    step: GridStep | None = None

    @property
    def why(self) -> Feedback:
        return together(*self.lines)

    @property
    def stages(self) -> tuple[Feedback, ...]:
        return tuple(stage for stage in (self.look, self.why, self.mark) if stage)

    def __str__(self) -> str:
        return together(*self.stages)

    def __repr__(self) -> str:
        return f"<Hint: {self}>"


def hint(
    grid: LogicGrid, clues: Sequence[GridClue], marks: Mapping[Pairing, bool], *, crosses_lines: bool = False
) -> GridHint:
    """Returns the hint for a student's marks, which are given in the order of their making.

    crosses_lines: whether the student's grid crosses the rest of a tick's row and column for them.
    """
    own = _checked(grid, marks)
    parts, settled = ClueParts(grid, clues), all_that_follows(grid, clues)
    right = [(box, holds) for box, holds in own if settled.get(box) == holds]

    def as_shown(some: list[BoxMark]) -> list[BoxMark]:
        return [*some, *_crosses_around(grid, some, own)] if crosses_lines else some

    if wrong := next(((box, holds) for box, holds in own if settled.get(box) == (not holds)), None):
        earlier = [mark for mark in own[: own.index(wrong)] if mark[0] in settled]
        return _to_take_back("wrong", grid, _against(parts, wrong, [[], as_shown(earlier), as_shown(right)]))
    guesses = [mark for mark in own if mark[0] not in settled]
    if (at := _first_clash(parts, guesses)) is not None:
        earlier = guesses[:at]
        link = _against(parts, guesses[at], [as_shown(earlier), as_shown(right + earlier)], earlier)
        return _to_take_back("clash", grid, link)
    if _gives_an_answer(PencilMarks.on(grid, own)):
        return GridHint(
            "ready", found("grid-ready", _("Your ticks give a whole answer. You can check it now."))
        )
    # A guess may be wrong, so no step is built on one.
    shown = as_shown(right)
    pencil = PencilMarks.on(grid, shown)
    step_link = easiest_link(parts, pencil, right[-1][0] if right else None) or supposition(
        parts, pencil, settled
    )
    if not step_link:
        return _no_more(guesses)
    step = GridStep(grid, step_link, shown)
    return GridHint(
        "step", step.look, step.lines, step.mark, step.clues, step.rests_on, step.makes, step=step
    )


def _checked(grid: LogicGrid, marks: Mapping[Pairing, bool]) -> list[BoxMark]:
    boxes = {*grid.boxes}
    for box in marks:
        if not (isinstance(box, tuple) and (box in boxes or box[::-1] in boxes)):
            raise IkydError(_("{box} is not a box of this grid.").format(box=quoted(repr(box))))
    return [*{pairing(*box): bool(holds) for box, holds in marks.items()}.items()]


def _crosses_around(grid: LogicGrid, marks: Sequence[BoxMark], own: Sequence[BoxMark]) -> list[BoxMark]:
    """Returns the crosses that a grid adds around the ticks among some marks, in boxes that are empty."""
    pencil = PencilMarks.on(grid, own)
    ends = [end for box, holds in marks if holds for end in (box, box[::-1])]
    return marks_of((item, pencil.blank[item] & pencil.kin(other), False) for item, other in ends)


def _first_clash(parts: ClueParts, guesses: Sequence[BoxMark]) -> int | None:
    """Returns the place of the first guess that leaves no world with those before it, if one does."""

    def leaves_no_world(at: int) -> bool:
        told = [clue.condition for clue in parts.clues]
        return not find_world(parts.grid, [*(marked(*mark) for mark in guesses[: at + 1]), *told])

    if not guesses or not leaves_no_world(len(guesses) - 1):
        return None
    return bisect_left(range(len(guesses)), True, key=leaves_no_world)


def _against(
    parts: ClueParts, mark: BoxMark, starts: Sequence[list[BoxMark]], guesses: Sequence[BoxMark] = ()
) -> Link:
    """Returns why a mark can't stay. It tries from few of the other marks first, and then from more."""
    links = []
    for start in starts:
        pursuit = Pursuit(parts, PencilMarks.on(parts.grid, [mark, *start]))
        pursuit.begin()
        pursuit.run()
        if link := pursuit.refutation(mark):
            if length(link) <= _SHORT_CHAIN:
                return link
            links.append(link)
    shortest = min(links, key=length, default=None)
    if shortest and length(shortest) <= _LONGEST_CHAIN:
        return shortest
    return by_every_case(parts, mark, guesses)


def _to_take_back(about: Literal["wrong", "clash"], grid: LogicGrid, link: Link) -> GridHint:
    box, holds = supposed_in(link)
    item, other, category = label(grid, box.one), label(grid, box.other), heading(grid, 1 << box.other)
    fact = facts(grid, [(box, holds)])
    if holds:
        opening = found("grid-your-tick", _("Your tick says that {fact}."), fact=fact)
        mark = found("grid-take-tick", _("Take away the tick for {one} and {other}."), one=item, other=other)
    else:
        opening = found("grid-your-cross", _("Your cross says that {fact}."), fact=fact)
        mark = found(
            "grid-take-cross", _("Take away the cross for {one} and {other}."), one=item, other=other
        )
    if about == "wrong":
        text = _("You have a mark that can’t be right. Look at the {category} boxes for {item}.")
        look = found("grid-look-wrong", text, item=item, category=category)
    else:
        text = _(
            "Each of your marks could be right, but not all together. "
            "Look at the {category} boxes for {item}."
        )
        look = found("grid-look-clash", text, item=item, category=category)
        mark = together(mark, found("grid-or-another", _("Or change one of the marks that it clashes with.")))
    lines = tuple(chain_lines(grid, link, opening))
    return GridHint(about, look, lines, mark, link.clues, {box: holds} | dict(link.rests_on), erases=box)


def _gives_an_answer(marks: PencilMarks) -> bool:
    """Says whether the ticks join each item that heads a row to an item of every other category."""
    for head in range(marks.size):
        row = 1 << head
        for _category in marks.categories:
            for item in ids_in(row):
                row |= marks.ticks[item]
        if row.bit_count() < len(marks.categories):
            return False
    return True


def _no_more(guesses: Sequence[BoxMark]) -> GridHint:
    look = found(
        "grid-no-more", _("You have marked all that the clues settle. More than one answer fits them.")
    )
    if guesses:
        text = ngettext(
            "{n} of your marks is a guess, which could be right or wrong.",
            "{n} of your marks are guesses, which could be right or wrong.",
            len(guesses),
        )
        look = together(look, found("grid-guesses", text, n=len(guesses)))
    return GridHint("no more", look, rests_on=dict(guesses))


class BrokenClue(NamedTuple):
    """This is the first clue that an answer breaks, with the reason and the marks that break it."""

    clue: GridClue
    why: Feedback
    rests_on: Mapping[Pairing, bool]


def broken_clue(clues: Sequence[GridClue], answer: World) -> BrokenClue | None:
    """Returns what is wrong with a finished answer, or None if it fits every clue."""
    clue = next((clue for clue in clues if not clue.allows(answer)), None)
    if clue is None:
        return None
    grid = answer.grid
    marks = PencilMarks.on(grid, [(box, answer.has(box)) for box in grid.boxes])
    parts = ClueParts(grid, [clue])
    kinds = (StepKind.OUTRIGHT, StepKind.COMPARISON, StepKind.EITHER)
    dead_end = next(lead for kind in kinds for lead in FINDERS[kind](parts, marks, all_news(marks)))
    why = together(
        found("grid-answer-breaks", _("Your answer breaks clue {n}."), n=clue.number),
        clue.quotation,
        found("grid-answer-says", _("Your answer says: {facts}"), facts=clue.reason(answer)),
    )
    return BrokenClue(clue, why, dict(worked_out(dead_end, marks).rests_on))
