"""A pursuit makes many steps at once, to see where they lead, and can then pick out those that mattered."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ikyd.common.giving_way import give_way
from ikyd.inference.deduction.grids.explaining.leads import (
    FINDERS,
    ClueParts,
    Link,
    StepKind,
    StepLead,
    all_news,
    worked_out,
)
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, covers, strokes_of

_EVERY_ROUND = tuple(kind for kind in FINDERS if StepKind.OUTRIGHT < kind < StepKind.NO_PARTNER)


class Pursuit:
    """It has the `marks` that it has reached, and the `dead_end` that stopped it, if one has.

    `stuck_at` is some earlier marks on which no step was open, so that only what is new need be looked at.
    """

    def __init__(self, clues: ClueParts, marks: PencilMarks, stuck_at: PencilMarks | None = None) -> None:
        self.clues, self.marks = clues, marks
        self.dead_end: StepLead | None = None
        self.rounds = 0
        # How much it has looked at, which bounds a search where a clock must not.
        self.effort = 0
        self._looked_at = dict.fromkeys(FINDERS, stuck_at)
        self._batches: list[tuple[PencilMarks, Sequence[StepLead]]] = []

    def make(self, kind: StepKind) -> bool:
        """Makes every step of one kind that is open, and says whether there was any."""
        marks, before = self.marks, self._looked_at[kind]
        if before is marks or self.dead_end:
            return False
        self._looked_at[kind] = marks
        if before:
            news: Sequence[int] = [was ^ now for was, now in zip(before.blank, marks.blank, strict=True)]
        else:
            news = all_news(marks)
        self.effort += 4 + len(news) - news.count(0)
        leads = []
        for lead in FINDERS[kind](self.clues, marks, news):
            if not lead.strokes:
                self.dead_end = lead
                return False
            leads.append(lead)
        if leads:
            self._take(leads)
        return bool(leads)

    def _take(self, leads: Sequence[StepLead]) -> None:
        self._batches.append((self.marks, leads))
        self.marks = self.marks.after([stroke for lead in leads for stroke in lead.strokes])

    def take(self, link: Link) -> None:
        """Makes a step that was worked out elsewhere."""
        self._take([StepLead(link.kind, strokes_of(link.makes), worked=link)])

    def begin(self) -> None:
        """Makes what the clues say outright. A second look finds any two of them that disagree."""
        if self.make(StepKind.OUTRIGHT):
            self.make(StepKind.OUTRIGHT)

    def go_round(self, hardest: StepKind = StepKind.NO_PARTNER) -> bool:
        """Gives each kind a turn, which keeps chains short, and says whether it is worth going on."""
        give_way()
        self.rounds += 1
        before = self.marks
        for kind in _EVERY_ROUND:
            if kind <= hardest:
                self.make(kind)
        if self.marks is before and hardest >= StepKind.NO_PARTNER:
            self.make(StepKind.NO_PARTNER)
        return self.marks is not before and not self.dead_end

    def run(self, most_rounds: int | None = None) -> None:
        while self.rounds != most_rounds and self.go_round():
            pass

    def links_to(self, marks: Iterable[BoxMark]) -> list[Link]:
        """Returns, in order, just the links by which these marks were reached."""
        needed = {*marks}
        links = []
        for before, leads in reversed(self._batches):
            made_here = sorted(mark for mark in needed if before.mark(mark[0]) is None)
            needed.difference_update(made_here)
            for lead in leads:
                if not made_here:
                    break
                if wanted := [mark for mark in made_here if covers(lead.strokes, mark)]:
                    links.append(worked_out(lead, before, wanted))
                    needed.update(links[-1].rests_on)
                    made_here = [mark for mark in made_here if mark not in wanted]
        return links[::-1]

    def refutation(self, supposed: BoxMark) -> Link | None:
        """Returns the step that rules out the mark that this began by supposing, if it met a dead end."""
        if not self.dead_end:
            return None
        end = worked_out(self.dead_end, self.marks)
        chain = _in_telling_order(self.links_to(end.rests_on), end)
        own = {supposed, *(mark for link in chain for mark in link.makes)}
        rests_on = dict.fromkeys(mark for link in chain for mark in link.rests_on if mark not in own)
        clues = {clue.number: clue for link in chain for clue in link.clues}
        box, holds = supposed
        in_order = tuple(clues[number] for number in sorted(clues))
        return Link(StepKind.SUPPOSING, ((box, not holds),), tuple(rests_on), in_order, chain=chain)


def _in_telling_order(links: Sequence[Link], end: Link) -> tuple[Link, ...]:
    """Returns the links with each thread followed to its end, so that most build on the one just before."""
    maker = {mark: at for at, link in enumerate(links) for mark in link.makes}
    told: dict[int, Link] = {}

    def lead_up_to(link: Link) -> None:
        for at in sorted({maker[mark] for mark in link.rests_on if mark in maker}, reverse=True):
            if at not in told:
                lead_up_to(links[at])
                told[at] = links[at]

    lead_up_to(end)
    return (*told.values(), end)
