"""These are the answers in deduction: suspects to flip down, and the marks of a whole puzzle."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, capitalized, ngettext
from ikyd.inference.deduction.boxes import Box
from ikyd.inference.deduction.deductions import Deduction, allowed, easiest
from ikyd.inference.deduction.lineup import Lineup, grids_of
from ikyd.inference.deduction.suspects import Suspects, clue_numbers
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.human_language import language
from ikyd.rules.worlds import box
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.rules import RuleSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices, Move
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView

# This word follows the solution in an answer that had a hint.
HINTED = "hint"

_MOST_WORLDS_PRINTED = 36


class SuspectSet(RuleSet):
    """The answer is the suspects that the student has flipped down, which may be none."""

    macro = "suspect_set"
    template = "suspects"

    @property
    def pickable(self) -> set[str]:
        return {card.name for card in cast(Suspects, self.view.judged)}

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.picks or may_reveal):
            raise IllegalMove(_("Tap one first, or press “None of them”."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        left = worked.before.remaining
        fallen = [card.name for card in left.cards(left.alive ^ worked.after.remaining.alive)]
        printed.key = as_markdown("; ".join(fallen)) or _("None")
        if left.deck.worlds:
            # A list of just those that are left would answer the questions before this one.
            is_few = left.start.bit_count() <= _MOST_WORLDS_PRINTED
            printed.parts["options"] = [card.name for card in (left.after(0) if is_few else left)]
            if is_few and left.alive != left.start:
                printed.parts["help"] = _("Skip any that an earlier clue ruled out.")
        else:
            printed.parts["help"] = _("Cross them out above.")


def hint_sentence(left: Suspects, boxes: dict[str, Box], deduction: Deduction) -> str:
    """Returns a sentence that gives a deduction, and names the clues that it needs."""
    about = boxes[deduction.box].about
    if isinstance(about, Card):
        fact = _("It can’t be {name}.").format(name=about.name)
    else:
        ticked = box(*about)
        fact = language().sentence(ticked if deduction.holds else s.Not(ticked), left.deck)
    if not deduction.clues:
        return _("Your marks settle this: {fact}").format(fact=fact)
    if deduction.uses_marks:
        text = _("Your marks and {clues} tell you: {fact}")
    else:
        text = ngettext(
            "{clues} tells you: {fact}", "{clues} together tell you: {fact}", len(deduction.clues)
        )
    return capitalized(text.format(clues=clue_numbers(deduction.clues), fact=fact))


class Marking(Draft):
    """The answer is the one suspect or world that the student's marks leave.

    A tap flips a suspect. In a grid, taps on a box make a cross, then a tick, and then nothing.
    """

    macro = "marking"
    template = "suspects"
    tap = "mark"
    shows_chart = False

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        # The student's own marks, by the key of each box. True is a tick, and False is a cross.
        self.own: dict[str, bool] = {}
        self.hint = ""
        self.hinted_box = ""
        self.hinted_clues = ()
        self._had_a_hint = False

    @property
    def _told(self) -> Suspects:
        return cast(Suspects, self.view.known)

    @property
    def _boxes(self) -> dict[str, Box]:
        return self._told.boxes

    @property
    def marks(self) -> dict[str, bool]:
        """Returns the student's own marks, and the crosses that their ticks bring.

        A tick brings the crosses in its row, and in its column if no two rows may share a value.
        """
        grids = grids_of(self.view.deck) if self.view.deck.worlds else ()
        crosses: dict[str, bool] = {}
        for grid in grids:
            rows = [keys for _column, keys in grid.rows]
            columns = list(zip(*rows, strict=True)) if grid.is_distinct else []
            for line in (*rows, *columns):
                if any(self.own.get(key) for key in line):
                    crosses |= dict.fromkeys(line, False)
        return crosses | self.own

    @property
    def _allowed(self) -> int:
        """Returns the bitset of the cards that the student's marks leave."""
        return allowed(self._told, self._boxes, self.own)

    @property
    def lineup(self) -> Lineup:
        """Returns a panel that counts what the student's marks leave, and says nothing of the clues."""
        blank = self._told.after(0).panel()
        counts = (blank.total, self._allowed.bit_count())
        if not self.view.deck.worlds:
            return replace(blank, counts=counts)
        remark = "" if counts[1] else _("These marks can’t all be true.")
        return Lineup(counts, blank.deck, (), 0, grids_of(blank.deck), self.marks, remark)

    def restore(self, earlier: Choices) -> None:
        self._had_a_hint = HINTED in earlier[1:]

    @property
    def choices(self) -> Choices:
        cards = self._allowed
        if cards.bit_count() != 1:
            return ()
        name = next(self._told.cards(cards)).name
        return (name, HINTED) if self._had_a_hint else (name,)

    @property
    def presses(self) -> Presses:
        presses = []
        if self._had_a_hint:
            presses.append(("hint", ""))
        for key, is_ticked in self.own.items():
            presses.append(("mark", key))
            # A tick takes a second tap, except in a pair.
            if is_ticked and not self._is_a_pair(key):
                presses.append(("mark", key))
        return presses

    def _is_a_pair(self, key: str) -> bool:
        """Says whether a box is one of just two in its row, where a cross would be a roundabout tick."""
        about = self._boxes[key].about
        if isinstance(about, Card):
            return False
        column, _value = about
        return len(column.values) == 2

    def _show_hint(self, text: str, key: str = "", clues: tuple[int, ...] = ()) -> None:
        """Shows a hint, which may point at the box with this key and at the clues with these numbers."""
        self.hint = text
        self.hinted_box = key
        self.hinted_clues = clues

    def on_mark(self, key: str) -> None:
        if key not in self._boxes:
            return
        self._show_hint("")
        old_mark = self.own.pop(key, None)
        if self._is_a_pair(key):
            # The keys of a pair differ only in their last digit, which is 0 or 1.
            other_key = f"{key[:-1]}{1 - int(key[-1])}"
            self.own.pop(other_key, None)
            if not old_mark:
                self.own[key] = True
        elif old_mark is None:
            self.own[key] = False
        elif self.view.deck.worlds and not old_mark:
            self.own[key] = True
        self.picks = set(self.own)

    def _wrong_mark(self) -> str:
        """Returns the key of the first mark that goes against the clues, or "" if none does."""
        for key, is_ticked in self.own.items():
            if not self._told.alive & allowed(self._told, self._boxes, {key: is_ticked}):
                return key
        return ""

    def on_hint(self, _value: str) -> None:
        """Points at a wrong mark, or else at the easiest deduction. Only those two count as having a hint."""
        if wrong := self._wrong_mark():
            self._show_hint(_("Look again at the one that glows. It goes against the clues."), wrong)
            self._had_a_hint = True
        elif self.choices:
            self.hint = _("You have it! Press Check.")
        elif deductions := easiest(self._told, self._boxes, self.marks):
            deduction = deductions[0]
            numbers = tuple(clue.number for clue in deduction.clues)
            self._show_hint(hint_sentence(self._told, self._boxes, deduction), deduction.box, numbers)
            self._had_a_hint = True
        else:
            self.hint = _("The clues say no more. Choose any that fits.")

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(_("Keep going, until just one is left."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        if not worked.after.deck.worlds:
            printed.parts["blank"] = _("It is:")
