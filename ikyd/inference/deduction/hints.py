"""A hint points at one box, and says what the clues make of it."""

from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, capitalized, ngettext, quoted
from ikyd.inference.deduction.boxes import Marks
from ikyd.inference.deduction.deductions import Deduction, allowed, easiest
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.deduction.told import clue_numbers
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.worlds import box

# If a wrong mark goes against more clues than this, quoting them would hide the grid. They are only named.
_MOST_QUOTED = 3


class BoxHint(NamedTuple):
    """This is a hint's sentence, with the key of the box and the clues that it points at, if any."""

    text: Feedback = NOTHING
    box: str = ""
    clues: tuple[Statement, ...] = ()
    # Whether it says that the box is to be ticked.
    wants_a_tick: bool = False
    quotes_clues: bool = True

    @property
    def lines(self) -> list[Feedback]:
        """Returns its sentence and then each of its clues, since the list of clues may be out of sight."""
        if not self.text:
            return []
        # A clue that gives a box outright is in the sentence already.
        unsaid = [clue for clue in self.clues if self.quotes_clues and not self.text.endswith(f": {clue}")]
        return [self.text, *(clue.quotation for clue in unsaid)]


def hint_for(left: Suspects, own: Marks, marks: Marks) -> BoxHint:
    """Returns a hint about the first wrong mark, or else about the easiest deduction.

    `own` has the marks that the student made, in order. `marks` adds the crosses that their ticks bring.
    """
    if wrong := _at_a_wrong_mark(left, own):
        return wrong
    if allowed(left, left.boxes, own).bit_count() == 1:
        return BoxHint(found("deduce-hint-done", _("You have it! Your answer fits every clue.")))
    deductions = easiest(left, left.boxes, marks)
    # What an islander's words show of someone else comes only after what they show of that islander.
    for deduction in sorted(deductions, key=lambda one: not _is_of_a_speaker(left, one)):
        # A suspect can only be flipped down, so to hear that it is the one would be no step to take.
        if left.deck.worlds or not deduction.holds:
            text = _deduced(left, deduction)
            if left.has_knowledge and not left.deck.worlds:
                text = together(text, _why_out(left, deduction.box))
            elif left.deck.worlds and len(deduction.clues) > 1:
                text = together(
                    text, found("deduce-hint-suppose", _("Suppose not, and see what goes wrong."))
                )
            return BoxHint(text, deduction.box, deduction.clues, deduction.holds)
    return BoxHint(found("deduce-hint-no-more", _("The clues say no more. Choose any that fits.")))


def _why_out(left: Suspects, name: str) -> Feedback:
    """Says why a suspect falls. Its card can't show that, if the clue is about what someone knows."""
    clue = left.why_not(name)
    assert clue
    return found("knowledge-hint-why", "{reason}", reason=clue.reason(left.deck.card(name)))


def _is_of_a_speaker(left: Suspects, deduction: Deduction) -> bool:
    about = left.boxes[deduction.box].about
    return not isinstance(about, Card) and any(clue.speaker is about[0] for clue in deduction.clues)


def _fact(left: Suspects, key: str, holds: bool) -> str:
    """Returns what a tick or a cross in a box says. A suspect's box is only ever crossed."""
    about = left.boxes[key].about
    if isinstance(about, Card):
        return _("It can’t be {name}.").format(name=about.name)
    ticked = box(*about)
    return left.deck.sentence(ticked if holds else s.Not(ticked))


def _deduced(left: Suspects, deduction: Deduction) -> Feedback:
    """Returns a sentence that gives a deduction, and names the clues that it needs."""
    fact = _fact(left, deduction.box, deduction.holds)
    clues = clue_numbers(deduction.clues)
    if deduction.clues and deduction.uses_marks:
        text = _("Your marks and {clues} tell you: {fact}")
        return found("deduce-hint-marks-and-clues", text, clues=clues, fact=fact)
    if deduction.clues:
        text = ngettext(
            "{clues} tells you: {fact}", "{clues} together tell you: {fact}", len(deduction.clues)
        )
        return found("deduce-hint-clues", text, clues=capitalized(clues), fact=fact)
    if deduction.uses_marks:
        return found("deduce-hint-marks", _("Your marks settle this: {fact}"), fact=fact)
    return found("deduce-hint-given", _("This takes no clue: {fact}"), fact=fact)


def _at_a_wrong_mark(left: Suspects, own: Marks) -> BoxHint | None:
    """Returns a hint about the first mark that the clues refuse, or None if some card fits all the marks."""
    for key, is_ticked in own.items():
        if not left.alive & allowed(left, left.boxes, {key: is_ticked}):
            return _look_again(left, key, {key: is_ticked})
    # Where the clues leave several, marks that could each be right may still be wrong together.
    so_far = {}
    for key, is_ticked in own.items():
        so_far[key] = is_ticked
        if not left.alive & allowed(left, left.boxes, so_far):
            return _look_again(left, key, so_far)
    return None


def _look_again(left: Suspects, key: str, marks: Marks) -> BoxHint:
    """Returns a hint on the mark in one box. It is one of some `marks` that no card left agrees with."""
    about = left.boxes[key].about
    if isinstance(about, Card):
        text = _("You flipped down {name}, but no clue rules {name} out.")
        return BoxHint(found("deduce-hint-flipped", text, name=about.name), key)
    mark = "✓" if marks[key] else "✗"
    fact = quoted(_fact(left, key, holds=True).rstrip("."), 200)
    look = found("deduce-hint-wrong", _("Look again at your {mark} for {fact}."), mark=mark, fact=fact)
    clues = tuple(sorted(left.removing(allowed(left, left.boxes, marks)), key=lambda clue: clue.number))
    why = _why_wrong(clues, has_other_marks=len(marks) > 1)
    return BoxHint(together(look, why), key, clues, quotes_clues=len(clues) <= _MOST_QUOTED)


def _why_wrong(clues: tuple[Statement, ...], *, has_other_marks: bool) -> Feedback:
    """Says what a wrong mark goes against."""
    numbers = clue_numbers(clues)
    if clues and has_other_marks:
        text = _("With your other marks, it goes against {clues}.")
        return found("deduce-hint-against-with-marks", text, clues=numbers)
    if clues:
        text = ngettext("It goes against {clues}.", "It goes against {clues} together.", len(clues))
        return found("deduce-hint-against", text, clues=numbers)
    if has_other_marks:
        return found("deduce-hint-against-marks", _("It goes against your other marks."))
    return found("deduce-hint-never", _("It can’t be right, whatever the clues say."))
