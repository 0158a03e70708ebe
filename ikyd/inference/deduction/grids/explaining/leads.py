"""This module finds the steps of the seven easier kinds, and the marks that each rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.parts import CluePart, parts_of
from ikyd.inference.deduction.grids.explaining.pencil import (
    BoxMark,
    PencilMarks,
    Stroke,
    ids_in,
    marks_of,
    strokes_of,
)
from ikyd.rules.grids.grid import LogicGrid, pairing


class StepKind(IntEnum):
    """These are the kinds of step by which people solve a grid, from the easiest to the hardest."""

    OUTRIGHT = 1
    REST_OF_LINE = 2
    LAST_BOX = 3
    SHARED = 4
    COMPARISON = 5
    EITHER = 6
    NO_PARTNER = 7
    SUPPOSING = 8


class StepLead(NamedTuple):
    """A lead is a step that is open, before its reasons are worked out. With no strokes it is a dead end.

    By its kind, `about` is a tick's two items, an item and the bitset of a category, or a term's place.
    """

    kind: StepKind
    strokes: Sequence[Stroke]
    about: tuple[int, ...] = ()
    clue: GridClue | None = None
    part: CluePart | None = None
    # A supposition is only found by working it out.
    worked: Link | None = None


class Link(NamedTuple):
    """A link is a step with its reasons, and without words. If it makes nothing, it is a contradiction."""

    kind: StepKind
    makes: tuple[BoxMark, ...]
    rests_on: tuple[BoxMark, ...]
    clues: tuple[GridClue, ...] = ()
    about: tuple[int, ...] = ()
    part: CluePart | None = None
    # For a supposition, the links from it to a contradiction. There are none where every case was tried.
    chain: tuple[Link, ...] = ()


class ClueParts:
    """This holds a puzzle's clues, sorted by the kind of step that each of their parts can give."""

    def __init__(self, grid: LogicGrid, clues: Sequence[GridClue]) -> None:
        self.grid, self.clues = grid, clues
        self.by_clue = [(clue, parts_of(grid, clue.condition)) for clue in clues]
        parts = [(clue, part) for clue, some in self.by_clue for part in some]
        self.comparisons = [(clue, part) for clue, part in parts if part.table]
        self.eithers = [(clue, part) for clue, part in parts if part.alternatives]


# By each item's id, the bitset of the items that it meets in a box that is newly marked.
News = Sequence[int]


def _outright(clues: ClueParts, marks: PencilMarks, _news: News) -> Iterator[StepLead]:
    for clue, parts in clues.by_clue:
        given = [mark for part in parts for mark in part.outright]
        for box, holds in given:
            if marks.mark(box) == (not holds):
                yield StepLead(StepKind.OUTRIGHT, (), box, clue)
        if new := [(box, holds) for box, holds in given if marks.mark(box) is None]:
            yield StepLead(StepKind.OUTRIGHT, strokes_of(new), (), clue)


def _rest_of_line(_clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    ticks, blank = marks.ticks, marks.blank
    for item, new in enumerate(news):
        if not new & ticks[item]:
            continue
        for other in ids_in(new & ticks[item]):
            row, column = marks.kin(other), marks.kin(item)
            if ticks[item] & row != 1 << other:
                yield StepLead(StepKind.REST_OF_LINE, (), (item, other))
            elif item < other and (blank[item] & row or blank[other] & column):
                strokes = ((item, blank[item] & row, False), (other, blank[other] & column, False))
                yield StepLead(StepKind.REST_OF_LINE, strokes, (item, other))


def _last_box(_clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    for item, new in enumerate(news):
        if not new:
            continue
        ticks, blank = marks.ticks[item], marks.blank[item]
        for line in marks.categories:
            if new & line and not ticks & line and (left := blank & line).bit_count() < 2:
                yield StepLead(StepKind.LAST_BOX, ((item, left, True),) if left else (), (item, line))


def _shared(_clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    ticks, blank = marks.ticks, marks.blank
    for item, new in enumerate(news):
        if not (new and ticks[item]):
            continue
        for other in ids_in(ticks[item]):
            both_meet = ~(marks.kin(item) | marks.kin(other))
            if (ticks[item] ^ ticks[other]) & ~(blank[item] | blank[other]) & both_meet:
                yield StepLead(StepKind.SHARED, (), (item, other))
            if bits := blank[other] & both_meet & ~blank[item]:
                if bits & ticks[item]:
                    yield StepLead(StepKind.SHARED, ((other, bits & ticks[item], True),), (item, other))
                if bits & ~ticks[item]:
                    yield StepLead(StepKind.SHARED, ((other, bits & ~ticks[item], False),), (item, other))


def _has_news(part: CluePart, news: News) -> bool:
    for item, bits in part.reads:
        if news[item] & bits:
            return True
    return not part.reads


def _comparison(clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    for clue, part in clues.comparisons:
        if part.table and _has_news(part, news):
            strokes = part.table.forced(marks)
            if strokes is None:
                yield StepLead(StepKind.COMPARISON, (), (), clue, part)
            for stroke in strokes or ():
                item, bits, _holds = stroke
                at = next(
                    at for at, (one, line) in enumerate(part.table.terms) if one == item and line & bits
                )
                yield StepLead(StepKind.COMPARISON, (stroke,), (at,), clue, part)


def _either(clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    for clue, part in clues.eithers:
        if part.alternatives and _has_news(part, news):
            strokes = part.alternatives.forced(marks)
            if strokes != []:
                yield StepLead(StepKind.EITHER, strokes or (), (), clue, part)


def _no_partner(_clues: ClueParts, marks: PencilMarks, news: News) -> Iterator[StepLead]:
    ticks, blank = marks.ticks, marks.blank
    for item, new in enumerate(news):
        if not new:
            continue
        for line in marks.categories:
            if new & line and not ticks[item] & line:
                reached = line
                for partner in ids_in(blank[item] & line):
                    reached |= blank[partner] | ticks[partner]
                if blank[item] & ~reached:
                    yield StepLead(
                        StepKind.NO_PARTNER, ((item, blank[item] & ~reached, False),), (item, line)
                    )


FINDERS: dict[StepKind, Callable[[ClueParts, PencilMarks, News], Iterator[StepLead]]] = {
    StepKind.OUTRIGHT: _outright,
    StepKind.REST_OF_LINE: _rest_of_line,
    StepKind.LAST_BOX: _last_box,
    StepKind.SHARED: _shared,
    StepKind.COMPARISON: _comparison,
    StepKind.EITHER: _either,
    StepKind.NO_PARTNER: _no_partner,
}


def all_news(marks: PencilMarks) -> News:
    """Returns the news for which every box is looked at."""
    everything = sum(marks.categories)
    return [everything & ~marks.kin(item) for item in range(len(marks.blank))]


def worked_out(lead: StepLead, marks: PencilMarks, wanted: Sequence[BoxMark] = ()) -> Link:
    """Returns the link that makes the wanted marks of a lead, or else all of them."""
    if lead.worked:
        return lead.worked
    makes = tuple(wanted or marks_of(lead.strokes))
    reasons = _reasons(lead, marks, makes) if makes else _contradiction(lead, marks)
    clues = (lead.clue,) if lead.clue else ()
    return Link(lead.kind, makes, tuple(dict.fromkeys(reasons)), clues, lead.about, lead.part)


def _reasons(lead: StepLead, marks: PencilMarks, makes: Sequence[BoxMark]) -> list[BoxMark]:
    if lead.kind == StepKind.OUTRIGHT:
        return []
    if lead.part and lead.part.alternatives:
        return lead.part.alternatives.reasons(marks, makes)
    if lead.kind == StepKind.REST_OF_LINE:
        return [(pairing(*lead.about), True)]
    subject, _bits, holds = lead.strokes[0]
    others = 0
    for box, _holds in makes:
        others |= 1 << box.one | 1 << box.other
    others &= ~(1 << subject)
    if lead.part and lead.part.table:
        (at,) = lead.about
        _item, line = lead.part.table.terms[at]
        return lead.part.table.reasons(marks, at, line & ~others if holds else others)
    if lead.kind == StepKind.SHARED:
        return [(pairing(*lead.about), True), *marks_of([(lead.about[0], others, holds)])]
    _item, line = lead.about
    own = (subject, marks.crosses(subject, line), False)
    if lead.kind == StepKind.LAST_BOX:
        return marks_of([own])
    return marks_of([own, *((other, marks.blank[subject] & line, False) for other in ids_in(others))])


def _contradiction(lead: StepLead, marks: PencilMarks) -> list[BoxMark]:
    """Returns the marks that can't all be right at a dead end."""
    if lead.part and lead.part.alternatives:
        return lead.part.alternatives.reasons(marks, ())
    if lead.part and lead.part.table:
        return lead.part.table.reasons(marks)
    if lead.kind == StepKind.LAST_BOX:
        item, line = lead.about
        return marks_of([(item, line, False)])
    item, other = lead.about
    boxes = [pairing(item, other)]
    if lead.kind == StepKind.REST_OF_LINE:
        boxes.append(pairing(item, ids_in(marks.ticks[item] & marks.kin(other) & ~(1 << other))[0]))
    elif lead.kind == StepKind.SHARED:
        unmarked = marks.blank[item] | marks.blank[other] | marks.kin(item) | marks.kin(other)
        third = ids_in((marks.ticks[item] ^ marks.ticks[other]) & ~unmarked)[0]
        boxes += [pairing(item, third), pairing(other, third)]
    return [(box, bool(marks.mark(box))) for box in boxes]
