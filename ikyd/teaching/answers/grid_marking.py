"""These are the answers on a logic grid: the marks of a whole puzzle, and worlds to flip down."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import cast

import msgspec

from ikyd.common.activity import Presses
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, capitalized
from ikyd.inference.deduction.grids.clashing import clashing
from ikyd.inference.deduction.grids.explaining.hints import BrokenClue, broken_clue
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.grids.marks_left import left_by
from ikyd.rules.grids.grid import Pairing
from ikyd.rules.grids.world import World
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.grid_sheet import GridSheet, MarkChange, StoredSheet
from ikyd.teaching.answers.staged_hint import StagedHint
from ikyd.teaching.answers.suspects import HINTED, SuspectSet
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.grid_scene import few_worlds
from ikyd.teaching.scenes.moves import Answer, Choices, Move
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.scenes.world_names import stored_name, world_named
from ikyd.teaching.view import LessonView

_AFTER_A_TAP = {None: False, False: True, True: None}
_FIRST_BLOCK = "0.1"


class _StoredGrid(msgspec.Struct, omit_defaults=True):
    """A draft is stored whole, as one press, since repeating every tap and hint would be slow."""

    sheet: StoredSheet = msgspec.field(default_factory=StoredSheet)
    block: str = _FIRST_BLOCK
    had_a_hint: bool = False
    hint_stage: int = 0
    half_ticked: Pairing | None = None


class GridMarking(Draft):
    """The answer is the one world that the student's marks leave. Taps make a cross, a tick, then nothing.

    A puzzle that is kept in another form overrides `told`, `name_of` and `world_of`.
    """

    macro = "grid_marking"
    template = "grid"
    tap = "mark"
    shows_clues = False
    shows_chart = False
    outlasts_answer = True
    actions_after_answer = ("block",)

    def __init__(self, view: LessonView, play: Callable[[Move], None]) -> None:
        super().__init__(view, play)
        self.grid = self.told.grid
        self.sheet = GridSheet(self.grid)
        self.hint: StagedHint | None = None
        # Where there is room for only one block, this is the one: the places of its two categories.
        self.block = _FIRST_BLOCK
        # The box that the last tap crossed, which may be the first half of a tick.
        self._half_ticked: Pairing | None = None
        self._had_a_hint = HINTED in view.acts[1:]

    @property
    def told(self) -> GridSuspects:
        """Returns the puzzle: its grid, with every clue."""
        return cast(GridSuspects, self.view.known)

    def name_of(self, world: World) -> str:
        """Returns the name under which an answer stores a world."""
        return stored_name(world)

    def world_of(self, name: str) -> World:
        return world_named(self.grid, name)

    @property
    def _answered(self) -> World | None:
        """Returns the world that was given or revealed, once the question is closed."""
        outcome = self.view.outcome
        if outcome is None:
            return None
        return self.told.example() if outcome.mark == "shown" else self.world_of(self.view.acts[0])

    @property
    def _broken(self) -> BrokenClue | None:
        world = self._answered
        return broken_clue(self.told.clues, world) if world else None

    @property
    def marks(self) -> Mapping[Pairing, bool]:
        """Returns the marks on show. Once the question is closed, they fill the grid."""
        if world := self._answered:
            return {box: world.has(box) for box in self.sheet.boxes.values()}
        return self.sheet.marks

    @property
    def lit(self) -> Collection[Pairing]:
        """Returns the boxes that a hint speaks of, the marks that clash, or those that break a clue."""
        if broken := self._broken:
            return broken.rests_on
        if self.hint:
            return self.hint.lit
        if self.view.asking and self._clash(self._meant):
            return clashing(self.grid, self._meant)
        return ()

    @property
    def _meant(self) -> Mapping[Pairing, bool]:
        """Returns the student's marks, but for a cross that may be the first half of a tick."""
        return {box: mark for box, mark in self.sheet.own.items() if box != self._half_ticked}

    @property
    def pointed(self) -> MarkChange:
        """Returns the marks that the last stage of a hint is still waiting for."""
        return self.hint.to_make(self.sheet.marks) if self.hint and self.hint.is_last else {}

    @property
    def hinted_clues(self) -> tuple[int, ...]:
        if broken := self._broken:
            return (broken.clue.number,)
        return self.hint.clue_numbers if self.hint else ()

    @property
    def worlds_left(self) -> int | None:
        """Returns how many worlds the marks leave, or None if that would take too long to tell."""
        return left_by(self.grid, self.sheet.own).total

    def _clash(self, marks: Mapping[Pairing, bool]) -> Feedback:
        """Says so if the marks leave no world, whatever the clues are."""
        if self.worlds_left != 0 or left_by(self.grid, marks).total != 0:
            return NOTHING
        return found("deduce-marks-clash", _("These marks can’t all be true."))

    @property
    def reply(self) -> list[Feedback]:
        """Returns the lines of the hint, or else any warning. The first half of a tick gets no warning."""
        if self.hint:
            return [*filter(None, [*self.hint.lines, self.hint.order])]
        clash = self._clash(self._meant)
        return [clash] if clash else []

    def restore(self, earlier: Choices) -> None:
        """Makes the ticks of an earlier answer whose draft is gone, as it is on another device."""
        if earlier:
            self.sheet.own = dict.fromkeys(self.world_of(earlier[0]).ticks, True)
            self._show_block_of(self.lit)

    @property
    def choices(self) -> Choices:
        world = left_by(self.grid, self.sheet.own).only
        if world is None:
            return ()
        return (self.name_of(world), HINTED) if self._had_a_hint else (self.name_of(world),)

    @property
    def presses(self) -> Presses:
        stage = self.hint.stage if self.hint else 0
        stored = _StoredGrid(self.sheet.stored(), self.block, self._had_a_hint, stage, self._half_ticked)
        return [] if stored == _StoredGrid() else [("resume", msgspec.json.encode(stored).decode())]

    def on_resume(self, text: str) -> None:
        """Takes up a stored draft. A hint that was on show is worked out again."""
        with suppress(msgspec.MsgspecError, RecursionError):
            stored = msgspec.json.decode(text, type=_StoredGrid)
            self.sheet.take_up(stored.sheet)
            self.hint, self._half_ticked = None, stored.half_ticked
            self._had_a_hint = self._had_a_hint or stored.had_a_hint
            self.on_block(stored.block)
            if stored.hint_stage > 0 and self.view.asking:
                hint = self._hint_for(self.sheet.own).hint
                self._give(StagedHint(self.grid, hint, min(stored.hint_stage, len(hint.stages))))

    def block_of(self, box: Pairing) -> str:
        return f"{box.one // self.grid.size}.{box.other // self.grid.size}"

    def _show_block_of(self, boxes: Iterable[Pairing]) -> None:
        """Turns to the block of the first of these boxes, unless one of them is already on show."""
        blocks = [*map(self.block_of, boxes)]
        if blocks and self.block not in blocks:
            self.block = blocks[0]

    def on_block(self, key: str) -> None:
        if key in map(self.block_of, self.sheet.boxes.values()):
            self.block = key

    def on_mark(self, key: str) -> None:
        box = self.sheet.boxes.get(key)
        if box is None:
            return
        if self.pointed == {box: None}:  # The hint says to take this mark away.
            self._change({box: None})
            return
        mark = _AFTER_A_TAP[self.sheet.own.get(box)]
        self._change({box: mark}, joins_the_last=box == self._half_ticked)
        if mark is False:
            self._half_ticked = box
            self._announce([box])

    def on_cross(self, key: str) -> None:
        self._put(key, False)

    def on_tick(self, key: str) -> None:
        self._put(key, True)

    def on_clear(self, key: str) -> None:
        self._put(key, None)

    def _put(self, key: str, mark: bool | None) -> None:
        if box := self.sheet.boxes.get(key):
            self._change({box: mark})

    def on_undo(self, _value: str) -> None:
        if boxes := self.sheet.undo():
            self._note_change(boxes)

    def on_cross_lines(self, _value: str) -> None:
        self.sheet.crosses_lines = not self.sheet.crosses_lines
        self._note_change(())

    def on_use_clue(self, value: str) -> None:
        """Ticks a clue off, or takes that tick away."""
        self.sheet.used_clues ^= {clue.number for clue in self.told.clues if str(clue.number) == value}

    def _change(self, marks: MarkChange, *, joins_the_last: bool = False) -> None:
        self.sheet.change(marks, joins_the_last=joins_the_last)
        self._note_change(marks)

    def _note_change(self, boxes: Collection[Pairing]) -> None:
        self._half_ticked = None
        if self.hint and not self.hint.stands(self.sheet.marks):
            self.hint = None
        self._show_block_of(boxes)
        self._announce(boxes)

    def _announce(self, boxes: Iterable[Pairing]) -> None:
        """Tells a screen reader these boxes' new marks, and any warning."""
        marks, words = self.sheet.marks, {True: _("yes"), False: _("no"), None: _("blank")}
        said = []
        for box in boxes:
            one, other = (self.grid.items[item].name for item in box)
            said.append(_("{one}, {other}: {mark}.").format(one=one, other=other, mark=words[marks.get(box)]))
        self.announcement = " ".join(said if self.hint else [*said, *self.reply])

    def _hint_for(self, marks: Mapping[Pairing, bool]) -> StagedHint:
        return StagedHint(self.grid, self.told.hint(marks, crosses_lines=self.sheet.crosses_lines))

    def on_hint(self, _value: str) -> None:
        """Gives the hint's next stage, and after the last makes its marks. A wrong mark comes first."""
        shown = self.hint
        if shown is None or not shown.change:
            self._give(self._hint_for(self.sheet.own))
        elif correction := self._correction(shown):
            self._give(correction)
        elif shown.is_last:
            marks = self.pointed
            self.hint = None
            self._change(marks)
        else:
            self._give(shown.following)

    def _correction(self, shown: StagedHint) -> StagedHint | None:
        """Returns the hint for any wrong mark that was made beside the step on show, and not in its boxes."""
        if shown.hint.erases:
            return None
        with suppress(IkydError):
            fresh = self._hint_for(
                {box: mark for box, mark in self.sheet.own.items() if box not in shown.change}
            )
            if fresh.hint.erases:
                return fresh
        return None

    def _give(self, hint: StagedHint) -> None:
        """Shows a hint. It counts as having one only if it is about some box."""
        self.hint = hint
        if hint.change:
            self._had_a_hint = True
        self._show_block_of(hint.change)
        self._show_block_of(hint.subject)
        self.announcement = " ".join(self.reply)

    def on_hide_hint(self, _value: str) -> None:
        self.hint = None

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.choices or may_reveal):
            raise IllegalMove(self._clash(self.sheet.own) or _("Keep going, until the grid is full."))
        self.hint = self._half_ticked = None
        world = left_by(self.grid, self.sheet.own).only
        if broken := world and broken_clue(self.told.clues, world):
            self._show_block_of(broken.rests_on)
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        """Gives the key the solution as a table, and the steps by which a person can reach it."""
        world = worked.after.solution
        printed.key = _("The solution:")
        printed.key_table = [[capitalized(category.name) for category in world.grid.categories]]
        printed.key_table += [[item.name for item in row] for row in world.rows]
        printed.working = [str(step) for step in worked.after.remaining.explain().shortened()]


class WorldSet(SuspectSet):
    """The answer is the worlds of a grid that the student has flipped down, which may be none."""

    @property
    def pickable(self) -> set[str]:
        return {stored_name(world) for world in few_worlds(cast(GridSuspects, self.view.judged))}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        worlds = few_worlds(worked.before.remaining)
        fallen = [stored_name(world) for world in worlds if worked.after.remaining.why_not(world)]
        printed.parts["options"] = [*map(stored_name, worlds)]
        printed.key = "\n".join(map(as_markdown, fallen)) or _("None")
