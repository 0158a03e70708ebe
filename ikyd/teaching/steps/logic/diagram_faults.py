"""This module finds the first way in which a student's diagram does not say just what the premises say.

Two diagrams say the same if they shade the same regions, give each name the same unshaded ones, and have for
each of the other's marks a mark that is at least as definite.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ikyd.common.bitsets import bitset_of
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.term_diagrams import TermDiagram, is_among
from ikyd.inference.deduction.logic.term_panel import TermPremise


class DiagramFault(NamedTuple):
    """A fault has the regions to look at, and what is wrong there."""

    regions: int
    words: Feedback


def _citing(premise: TermPremise) -> dict[str, object]:
    """Returns the blanks of a sentence that quotes a premise."""
    return {"n": premise.number, "premise": str(premise).rstrip(".")}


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

    def besides(self, drawn: TermDiagram, first: DiagramFault) -> Feedback:
        """Counts the mistakes other than the first. Marks are judged as if the shading had been mended."""
        misshaded = drawn.unshaded ^ self.right.unshaded
        mended = replace(drawn, shading=self.right.shading)
        # A ✗ in the wrong place is missing from the right one too, and that is one mistake.
        crosses = max(len([*self._in_marks(mended)]), len({one.regions for one in self._left_out(mended)}))
        marks = len([*self._in_names(mended)]) + crosses - (0 if misshaded else 1)
        lines = []
        if regions := (misshaded & ~first.regions).bit_count():
            text = ngettext(
                "The shading is wrong in {n} more region.",
                "The shading is wrong in {n} more regions.",
                regions,
            )
            lines.append(found("shade-more-regions", text, n=regions))
        if marks:
            text = ngettext(
                "Also, {n} mark is missing or out of place.",
                "Also, {n} marks are missing or out of place.",
                marks,
            )
            lines.append(found("shade-more-marks", text, n=marks))
        return together(*lines) if lines else NOTHING

    def is_founded(self, regions: int, who: str = "") -> bool:
        """Says whether the premises put a thing, or the one with this name, in one of some regions."""
        said = self.right.narrowed(regions)
        demanded = [self._anywhere, *(wanted for mark, wanted in self._demanded if who in ("", mark.who))]
        if said & self.right.unshaded:
            return any(is_among(wanted, said) for wanted in demanded)
        # Where premises clash, a mark may be in any of the shaded regions that its premise needed.
        return any(is_among(said, wanted) for wanted in demanded)

    def _in_shading(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        for premise in self._argument.clues:
            if missed := drawn.unshaded & bitset_of(not premise.claim.fits(kind) for kind in drawn.kinds):
                text = _("Shade the outlined part. It must be empty, because premise {n} says “{premise}”.")
                yield DiagramFault(missed, found("shade-too-little", text, **_citing(premise)))
        if extra := self.right.unshaded & ~drawn.unshaded:
            text = _("You shaded the outlined part, but no premise says that it is empty.")
            yield DiagramFault(extra, found("shade-too-much", text))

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
                else:
                    text = _("{name} belongs in the outlined part, because we are told that {fact}.")
                    yield DiagramFault(
                        wanted, found("shade-name-not-shown", text, name=mark.who, fact=mark.words)
                    )
            elif mark.kinds and said != wanted:
                text = _("Your diagram says too much about {name}, who could also be in the outlined part.")
                yield DiagramFault(wanted & ~said, found("shade-name-too-sure", text, name=mark.who))

    def _in_marks(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        for mark in drawn.marks:
            if not (mark.who or mark.numbers or mark.sort == "assumed" or self.is_founded(mark.regions)):
                said = drawn.narrowed(mark.regions)
                yield DiagramFault(said, self._why_unfounded(said))

    def _why_unfounded(self, said: int) -> Feedback:
        if not said & self.right.unshaded:
            text = _("You put a ✗ where the rings are shaded, and nothing can be there.")
            return found("shade-mark-in-shading", text)
        text = _("Your ✗ says that something is in the outlined part, but the premises don’t say so.")
        unfounded = found("shade-mark-unfounded", text)
        for mark, wanted in self._demanded:
            if mark.clues and not mark.who and is_among(said, wanted):
                text = _("Premise {n} says only “{premise}”, which leaves more than one region for it.")
                return together(unfounded, found("shade-mark-too-sure", text, **_citing(mark.clues[0])))
        if not self._demanded:
            return together(
                unfounded, found("shade-all-marks-nothing", _("“All” and “no” only say what is empty."))
            )
        return unfounded

    def _left_out(self, drawn: TermDiagram) -> Iterator[DiagramFault]:
        said = [*self._assumed, *(drawn.narrowed(mark.regions) for mark in drawn.marks)]
        for mark, wanted in self._demanded:
            if not any(is_among(regions, wanted) for regions in said):
                text = _("The outlined part needs a ✗, because premise {n} says “{premise}”.")
                yield DiagramFault(wanted, found("shade-mark-left-out", text, **_citing(mark.clues[0])))
