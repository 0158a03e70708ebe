"""Of the easiest steps that are open, this module chooses the one that a person would take."""

from collections.abc import Sequence

from ikyd.inference.deduction.grids.explaining.leads import (
    FINDERS,
    ClueParts,
    Link,
    StepKind,
    StepLead,
    all_news,
    worked_out,
)
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, covers, marks_of
from ikyd.inference.deduction.grids.explaining.pursuit import Pursuit
from ikyd.inference.deduction.grids.explaining.sharing import linked_to, sharing
from ikyd.rules.grids.grid import Pairing


def easiest_link(clues: ClueParts, marks: PencilMarks, last: Pairing | None) -> Link | None:
    """Returns the next step that needs no supposing, if there is one. `last` is the box marked last."""
    news = all_news(marks)
    for find in FINDERS.values():
        if leads := [*find(clues, marks, news)]:
            best = _best(clues, marks, leads, last)
            if best.kind == StepKind.SHARED:
                return sharing(marks, best.about[0])
            return _with_other_ends(worked_out(best, marks), leads, marks)
    return None


def _best(clues: ClueParts, marks: PencilMarks, leads: list[StepLead], last: Pairing | None) -> StepLead:
    kind = leads[0].kind
    if ticking := [lead for lead in leads if any(holds for _item, _bits, holds in lead.strokes)]:
        leads = ticking
    elif kind >= StepKind.SHARED and len(leads) > 1:
        useful = _toward_a_tick(clues, marks, kind)
        leads = [lead for lead in leads if any(covers(lead.strokes, mark) for mark in useful)] or leads
    if kind == StepKind.OUTRIGHT:
        # People go down the list of clues.
        return leads[0]
    if kind == StepKind.LAST_BOX:
        # A tick between items that are linked already brings the answer no nearer.
        leads = [lead for lead in leads if not _only_confirms(lead, marks)] or leads
    near = 1 << last.one | 1 << last.other if last else 0

    def distance(lead: StepLead) -> tuple[int, int]:
        # "Ann is 7 or 8" is easier to hold in mind than "Ann is 9, 10, 11 or 12".
        choices = marks.choices(*lead.about).bit_count() if kind == StepKind.NO_PARTNER else 0
        return choices, -(_items_of(lead) & near).bit_count()

    return min(leads, key=distance)


def _only_confirms(lead: StepLead, marks: PencilMarks) -> bool:
    item, line = lead.about
    return any(line >> other & 1 for other in linked_to(marks, item))


def _items_of(lead: StepLead) -> int:
    """Returns the bitset of the items that a lead is about."""
    if lead.kind in (StepKind.REST_OF_LINE, StepKind.SHARED):
        return 1 << lead.about[0] | 1 << lead.about[1]
    items = 0
    for item, bits, _holds in lead.strokes:
        items |= 1 << item | bits
    for item, _bits in lead.part.reads if lead.part else ():
        items |= 1 << item
    return items


def _toward_a_tick(clues: ClueParts, marks: PencilMarks, hardest: StepKind) -> list[BoxMark]:
    """Returns the marks on the way to the nearest tick that steps no harder than this can reach."""
    ahead = Pursuit(clues, marks)
    while ahead.go_round(hardest):
        new = zip(marks.ticks, ahead.marks.ticks, strict=True)
        if ticks := marks_of((item, was ^ now, True) for item, (was, now) in enumerate(new)):
            way = min((ahead.links_to([tick]) for tick in ticks[:4]), key=len)
            return [mark for link in way for mark in link.makes]
    return []


def _with_other_ends(link: Link, leads: Sequence[StepLead], marks: PencilMarks) -> Link:
    """Returns one step for all the ends that a comparison rules out, if this link rules out one of them."""
    if link.kind != StepKind.COMPARISON or link.rests_on:
        return link
    sides = [worked_out(lead, marks) for lead in leads if lead.part is link.part]
    makes = dict.fromkeys(mark for side in sides if not side.rests_on for mark in side.makes)
    return link._replace(makes=tuple(makes))
