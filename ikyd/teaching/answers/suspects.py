"""These are the answers in deduction: suspects to flip down, and the marks of a whole puzzle."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _
from ikyd.inference.deduction.boxes import Box
from ikyd.inference.deduction.deductions import allowed
from ikyd.inference.deduction.hints import BoxHint, hint_for
from ikyd.inference.deduction.lineup import Lineup, grids_of
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.cards import Card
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
        self.hint = BoxHint()
        # The box that the last tap crossed, which may be the first half of a tick.
        self._half_ticked = ""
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
        return Lineup(
            counts, blank.deck, (), 0, grids_of(blank.deck), self.marks, NOTHING, (), blank.viewpoints
        )

    @property
    def _clash(self) -> Feedback:
        """Says so if the marks leave nothing, whatever the clues are."""
        if self._allowed:
            return NOTHING
        if self.view.deck.worlds:
            return found("deduce-marks-clash", _("These marks can’t all be true."))
        return found("deduce-all-flipped", _("You flipped down every one."))

    @property
    def reply(self) -> list[Feedback]:
        """Returns the lines of the hint, or else any warning. The first half of a tick gets no warning."""
        if self.hint.text:
            return self.hint.lines
        finished = {key: mark for key, mark in self.own.items() if key != self._half_ticked}
        return [] if allowed(self._told, self._boxes, finished) else [self._clash]

    @property
    def hinted_clues(self) -> tuple[int, ...]:
        outcome = self.view.outcome
        if outcome is None:
            return tuple(clue.number for clue in self.hint.clues)
        broken = self._told.why_not(self.view.acts[0]) if outcome.mark == "wrong" else None
        return (broken.number,) if broken else ()

    def restore(self, earlier: Choices) -> None:
        """Makes marks that leave the earlier answer: its ticks in a grid, or a flip of each other card."""
        if not earlier:
            return
        self._had_a_hint = HINTED in earlier[1:]
        place = self.view.deck.card(earlier[0]).index
        is_a_grid = bool(self.view.deck.worlds)
        marks = {key: bool(box.cards >> place & 1) for key, box in self._boxes.items()}
        self.own = {key: mark for key, mark in marks.items() if mark == is_a_grid}
        self.picks = set(self.own)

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

    def on_mark(self, key: str) -> None:
        if key not in self._boxes:
            return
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
        is_halfway = bool(self.view.deck.worlds) and self.own.get(key) is False
        self._half_ticked = key if is_halfway else ""
        # A hint that asks for a tick stays for the second tap.
        if not (is_halfway and self.hint.wants_a_tick and self.hint.box == key):
            self.hint = BoxHint()

    def on_hint(self, _value: str) -> None:
        """Shows a hint. It counts as having one only if it points at a box."""
        self.hint = hint_for(self._told, self.own, self.marks)
        if self.hint.box:
            self._had_a_hint = True

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(self._clash or _("Keep going, until just one is left."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        if not worked.after.deck.worlds:
            printed.parts["blank"] = _("It is:")
