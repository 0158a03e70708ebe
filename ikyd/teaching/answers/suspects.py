"""Answers in deduction: suspects to flip down, and the marks of a whole puzzle."""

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

# It follows the solution in an answer that had a hint.
HINTED = "hint"

_MOST_WORLDS_PRINTED = 36


class SuspectSet(RuleSet):
    macro = "suspect_set"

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


def hint_sentence(left: Suspects, boxes: dict[str, Box], one: Deduction) -> str:
    """A deduction, and the clues that it needs."""
    about = boxes[one.box].about
    if isinstance(about, Card):
        fact = _("It can’t be {name}.").format(name=about.name)
    else:
        fact = language().sentence(box(*about) if one.holds else s.Not(box(*about)), left.deck)
    if not one.clues:
        return _("Your marks settle this: {fact}").format(fact=fact)
    text = ngettext("{clues} tells you: {fact}", "{clues} together tell you: {fact}", len(one.clues))
    text = _("Your marks and {clues} tell you: {fact}") if one.uses_marks else text
    return capitalized(text.format(clues=clue_numbers(one.clues), fact=fact))


class Marking(Draft):
    """A tap flips a suspect. In a grid it makes a cross, then a tick, and then nothing."""

    macro, tap, shows_chart = "marking", "mark", False

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        self.own: dict[str, bool] = {}
        self.hint, self.hinted_box, self.hinted_clues = "", "", tuple[int, ...]()
        self._had_a_hint = False

    @property
    def _told(self) -> Suspects:
        return cast(Suspects, self.view.known)

    @property
    def _boxes(self) -> dict[str, Box]:
        return self._told.boxes

    @property
    def marks(self) -> dict[str, bool]:
        """A tick brings the crosses in its row, and in its column if no two may share a value."""
        brought: dict[str, bool] = {}
        for grid in grids_of(self.view.deck) if self.view.deck.worlds else ():
            rows = [keys for _column, keys in grid.rows]
            for line in (*rows, *(zip(*rows, strict=True) if grid.is_distinct else ())):
                brought |= dict.fromkeys(line, False) if any(map(self.own.get, line)) else {}
        return brought | self.own

    @property
    def _allowed(self) -> int:
        return allowed(self._told, self._boxes, self.own)

    @property
    def lineup(self) -> Lineup:
        """It counts what the student's marks leave, and says nothing of the clues."""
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
        if (cards := self._allowed).bit_count() != 1:
            return ()
        return (next(self._told.cards(cards)).name, *[HINTED] * self._had_a_hint)

    @property
    def presses(self) -> Presses:
        taps = {key: 2 if holds and not self._is_a_pair(key) else 1 for key, holds in self.own.items()}
        return [
            *[("hint", "")] * self._had_a_hint,
            *(("mark", key) for key in taps for _tap in range(taps[key])),
        ]

    def _is_a_pair(self, key: str) -> bool:
        """Between two values, a cross would be a roundabout tick."""
        return not isinstance(about := self._boxes[key].about, Card) and len(about[0].values) == 2

    def on_mark(self, key: str) -> None:
        if key not in self._boxes:
            return
        was, self.hint, self.hinted_box, self.hinted_clues = self.own.pop(key, None), "", "", ()
        if self._is_a_pair(key):
            self.own.pop(f"{key[:-1]}{1 - int(key[-1])}", None)
            self.own |= {} if was else {key: True}
        elif was is None or (self.view.deck.worlds and not was):
            self.own[key] = was is not None
        self.picks = set(self.own)

    def on_hint(self, _value: str) -> None:
        told, boxes = self._told, self._boxes
        wrong = next(
            (key for key in self.own if not told.alive & allowed(told, boxes, {key: self.own[key]})), ""
        )
        if wrong:
            self.hint, self.hinted_box, self.hinted_clues = (
                _("Look again at the one that glows. It goes against the clues."),
                wrong,
                (),
            )
        elif self.choices or not (steps := easiest(told, boxes, self.marks)):
            self.hint = (
                _("You have it! Press Check.")
                if self.choices
                else _("The clues say no more. Choose any that fits.")
            )
            return
        else:
            step = steps[0]
            self.hint, self.hinted_box = hint_sentence(told, boxes, step), step.box
            self.hinted_clues = tuple(clue.number for clue in step.clues)
        self._had_a_hint = True

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(_("Keep going, until just one is left."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        if not worked.after.deck.worlds:
            printed.parts["blank"] = _("It is:")
