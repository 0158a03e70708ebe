"""This module finds the first way in which a student's diagram does not say just what the premises say.

Two diagrams say the same if they shade the same regions, give each name the same unshaded ones, and have for
each of the other's marks a mark that is at least as definite.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram, is_among
from ikyd.rules.human_language import language


class DiagramFault(NamedTuple):
    """A fault has the regions to look at, and what is wrong there."""

    regions: int
    words: Feedback


class DiagramMarker:
    def __init__(self, argument: TermArgument) -> None:
        self._argument = argument
        self.right = right = TermDiagram.of_panel(argument.panel())
        # Each thing that the premises demand, with the regions that it could be in.
        self._demanded = [(mark, right.narrowed(right.within(mark.sides))) for mark in argument.marks]
        # Nobody need draw that a world has something in it, or what existential import assumes.
        self._anywhere = right.narrowed(right.within([]))
        self._assumed = [self._anywhere, *(regions for mark, regions in self._demanded if not mark.clues)]

    def first_fault(self, drawn: TermDiagram) -> DiagramFault | None:
        """Returns the first fault. The shading comes first, since what a mark says depends on it."""
        for faults in (self._in_shading, self._in_names, self._in_marks, self._left_out):
            if fault := next(faults(drawn), None):
                return fault
        return None

    def is_founded(self, regions: int, who: str = "") -> bool:
        """Says whether the premises put a thing, or the one with this name, in one of some regions."""
        said = self.right.narrowed(regions)
        demanded = [self._anywhere, *(wanted for mark, wanted in self._demanded if who in ("", mark.who))]
        if said & self.right.unshaded:
            return any(is_among(wanted, said) for wanted in demanded)
        # Where premises clash, a mark may be in any of the shaded regions that its premise needed.
        return any(is_among(said, wanted) for wanted in demanded)

    def _in_shading(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        for kind in drawn.kinds:
            premise = self._argument.why_not(kind)
            region = 1 << kind.place
            thing = drawn.words_for(region)
            if kind.place in drawn.shading and not premise:
                text = _(
                    "You shaded the region for {thing}, but no premise says that there is no such thing."
                )
                yield DiagramFault(region, found("shade-too-much", text, thing=thing))
            elif premise and kind.place not in drawn.shading:
                text = _("You did not shade the region for {thing}, but premise {n} says that {fact}.")
                fact = language().there_is(premise.claim.region, exists=False)
                yield DiagramFault(
                    region, found("shade-too-little", text, thing=thing, n=premise.number, fact=fact)
                )

    def _in_names(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        placed = {mark.who: drawn.narrowed(mark.regions) for mark in drawn.marks}
        for mark, wanted in self._demanded:
            if not mark.who:
                continue
            said = placed.get(mark.who, self._anywhere)
            if not is_among(said, wanted):
                if mark.who in placed and not said & drawn.unshaded:
                    text = _("You put {name} where the rings are shaded, and nothing can be there.")
                    yield DiagramFault(said, found("shade-name-in-shading", text, name=mark.who))
                text = _("We are told that {fact}, but your diagram does not say so.")
                yield DiagramFault(wanted, found("shade-name-not-shown", text, fact=mark.words))
            elif mark.kinds and said != wanted:
                region = 1 << next(members(wanted & ~said))
                text = _("Your diagram says too much about {name}, who could also be {thing}.")
                thing = drawn.words_for(region)
                yield DiagramFault(region, found("shade-name-too-sure", text, name=mark.who, thing=thing))

    def _in_marks(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        for mark in drawn.marks:
            if not (mark.who or mark.numbers or mark.sort == "assumed" or self.is_founded(mark.regions)):
                said = drawn.narrowed(mark.regions)
                yield DiagramFault(said, self._why_unfounded(said))

    def _why_unfounded(self, said: int) -> Feedback:
        thing = self.right.words_for(said)
        if not said & self.right.unshaded:
            text = _("You put a ✗ where the rings are shaded, and nothing can be there.")
            return found("shade-mark-in-shading", text)
        text = _("Your ✗ says that there is {thing}, but the premises don’t say so.")
        unfounded = found("shade-mark-unfounded", text, thing=thing)
        for mark, wanted in self._demanded:
            if mark.clues and not mark.who and is_among(said, wanted):
                text = _("Premise {n} says only that {fact}, which leaves more than one region for it.")
                return together(
                    unfounded, found("shade-mark-too-sure", text, n=mark.clues[0].number, fact=mark.words)
                )
        if not self._demanded:
            return together(
                unfounded, found("shade-all-marks-nothing", _("“All” and “no” only say what is empty."))
            )
        return unfounded

    def _left_out(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        said = [*self._assumed, *(drawn.narrowed(mark.regions) for mark in drawn.marks)]
        for mark, wanted in self._demanded:
            if not any(is_among(regions, wanted) for regions in said):
                text = _("Premise {n} says that {fact}, but no ✗ of yours says so.")
                yield DiagramFault(
                    wanted, found("shade-mark-left-out", text, n=mark.clues[0].number, fact=mark.words)
                )
