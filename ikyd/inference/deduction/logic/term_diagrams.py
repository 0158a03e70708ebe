"""A diagram is what stands on up to three rings: shading, marks, or the things of a small world.

A set of regions is a bitset of their kinds' places.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ikyd.common.bitsets import bitset_of, members
from ikyd.common.translation import _, and_list, or_list
from ikyd.inference.deduction.logic.small_worlds import SmallWorld
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.term_panel import TermPanel
from ikyd.rules.human_language import language
from ikyd.rules.logic.terms import Kind, Side, Term


class RingMark(NamedTuple):
    """A mark is a thing in one of its `regions`. An "assumed" one is there by existential import."""

    regions: int
    who: str = ""
    # The premises that put it there.
    numbers: tuple[int, ...] = ()
    sort: Literal["mark", "assumed", "thing"] = "mark"

    @property
    def is_wide(self) -> bool:
        return self.regions.bit_count() > 1


def is_among(some: int, others: int) -> bool:
    return not some & ~others


@dataclass(frozen=True)
class TermDiagram:
    terms: tuple[Term, ...]
    # By the place of each shaded region, the number of the premise that shaded it, or 0 if a student did.
    shading: Mapping[int, int] = field(default_factory=dict)
    marks: tuple[RingMark, ...] = ()
    # The regions that are outlined, since the words beside the diagram speak of them.
    outlined: int = 0

    @classmethod
    def of_panel(cls, panel: TermPanel) -> "TermDiagram":
        """Returns what the premises say. In a clash, a mark stays in the shaded regions that it needed."""
        shading = {region.kind.place: region.clue.number for region in panel.regions if region.clue}
        diagram = cls(panel.terms, shading)
        marks: list[RingMark] = []
        assumed = []
        for mark in panel.marks:
            whole = diagram.within(mark.sides)
            regions = diagram.narrowed(whole)
            if mark.clues and regions:
                marks.append(RingMark(regions, mark.who, tuple(clue.number for clue in mark.clues)))
            elif not mark.clues and (not mark.kinds or (regions != whole and regions.bit_count() <= 2)):
                assumed.append(regions)
        # As in a textbook, an assumed thing is drawn only where the shading has cornered it.
        for regions in sorted(assumed, key=int.bit_count):
            if not any(is_among(mark.regions, regions) for mark in marks):
                marks.append(RingMark(regions, sort="assumed"))
        return replace(diagram, marks=tuple(marks))

    @classmethod
    def of_verdict(cls, argument: TermArgument) -> "TermDiagram":
        """Returns what the premises say, with the regions that the conclusion speaks of outlined."""
        diagram = cls.of_panel(argument.panel())
        if argument.conclusion is None or not argument.alive:
            return diagram
        return replace(diagram, outlined=diagram.within(argument.conclusion.region))

    @classmethod
    def of_world(cls, world: SmallWorld) -> "TermDiagram":
        marks = tuple(RingMark(1 << thing.kind.place, thing.who, sort="thing") for thing in world.things)
        return cls(world.things[0].kind.terms, marks=marks)

    @staticmethod
    def note_on_import(argument: TermArgument) -> str:
        """Returns the line that says whether a ring may be empty, or "" where the question does not arise."""
        if argument.existential_import:
            return _("Take every term to have members.")
        # Every conclusion with "some" has it. If only those that need it did, it would tell the verdict.
        if argument.conclusion and argument.conclusion.quantity == "some":
            return _("Don’t assume that every term has members.")
        return ""

    @property
    def kinds(self) -> list[Kind]:
        return [Kind(self.terms, place) for place in range(2 ** len(self.terms))]

    @property
    def unshaded(self) -> int:
        return bitset_of(kind.place not in self.shading for kind in self.kinds)

    def within(self, sides: Sequence[Side]) -> int:
        return bitset_of(kind.is_within(sides) for kind in self.kinds)

    def narrowed(self, regions: int) -> int:
        """Returns those of some regions that are unshaded, or all of them if none is."""
        return regions & self.unshaded or regions

    def adding(self, shaded: Iterable[int], marks: Sequence[RingMark]) -> "TermDiagram":
        """Returns the diagram with more on it. A name that is placed again leaves its old place."""
        moved = {mark.who for mark in marks if mark.who}
        kept = [mark for mark in self.marks if mark.who not in moved]
        return replace(self, shading={**dict.fromkeys(shaded, 0), **self.shading}, marks=(*kept, *marks))

    def words_for(self, regions: int) -> str:
        """Returns a phrase such as "a cat that is a pet", with an "or" between regions."""
        kinds = self.kinds
        return or_list([language().kind_words(kinds[place].sides) for place in members(regions)])

    def where(self, regions: int) -> str:
        """Returns a phrase such as "inside cats but outside pets", which finds regions by their rings."""
        kinds = [self.kinds[place] for place in members(regions)]
        shared = [side for side in kinds[0].sides if all(side in kind.sides for kind in kinds)]
        if self.within(shared) != regions:
            return or_list([self.where(1 << kind.place) for kind in kinds])
        inside = and_list([side.term.name for side in shared if side.is_in])
        outside = and_list([side.term.name for side in shared if not side.is_in])
        if inside and outside:
            return _("inside {these} but outside {those}").format(these=inside, those=outside)
        if inside:
            return _("inside {these}").format(these=inside)
        return _("outside {those}").format(those=outside) if outside else _("anywhere")

    def where_marked(self, regions: int) -> str:
        """Returns where a mark is, with the ring on whose line it stands if it is on one."""
        sides = {side for place in members(regions) for side in self.kinds[place].sides}
        crossed = [side.term.name for side in sides if side.is_in and side.opposite in sides]
        if len(crossed) != 1:
            return self.where(regions)
        return _("{where}, on the line of {ring}").format(where=self.where(regions), ring=crossed[0])

    def shading_in_words(self, place: int) -> str:
        fact = language().there_is(self.kinds[place].sides, exists=False)
        if self.shading.get(place):
            return _("Shaded by premise {n}: {fact}.").format(n=self.shading[place], fact=fact)
        return _("Shaded: {fact}.").format(fact=fact)

    def mark_in_words(self, mark: RingMark) -> str:
        if mark.who:
            text = _("{name} is {thing}.")
        elif mark.sort == "thing":
            text = _("There is {thing}.")
        elif mark.sort == "assumed":
            text = _("Assumed: there is {thing}.")
        else:
            text = _("Marked: there is {thing}.")
        return text.format(name=mark.who, thing=self.words_for(mark.regions))

    @property
    def contents(self) -> list[str]:
        """Returns a sentence for each shaded region and each mark."""
        return [*map(self.shading_in_words, sorted(self.shading)), *map(self.mark_in_words, self.marks)]

    @property
    def description(self) -> str:
        """Returns the whole diagram in words, for someone who can't see it."""
        rings = _("Rings for {terms}.").format(terms=and_list([term.name for term in self.terms]))
        lines = [rings, *(self.contents or [_("Nothing is drawn on them.")])]
        if self.outlined:
            lines.append(_("Outlined: {thing}.").format(thing=self.words_for(self.outlined)))
        return " ".join(lines)

    def region_in_words(self, place: int) -> str:
        """Returns what a region is for and what is drawn in it, as the name of its button."""
        states = [_("shaded")] if place in self.shading else []
        for mark in self.marks:
            what = mark.who or (_("a thing") if mark.sort == "thing" else _("a mark"))
            if mark.regions == 1 << place:
                states.append(_("has {what}").format(what=what))
            elif mark.regions >> place & 1:
                states.append(_("shares {what} with another region").format(what=what))
        return _("{thing}: {state}").format(
            thing=self.words_for(1 << place), state=and_list(states) or _("blank")
        )
