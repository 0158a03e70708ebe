"""At the maker's clues stage, a teacher checks how a grid puzzle was read, and corrects any clue."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.maker import clue_chips
from ikyd.maker.checked_puzzle import SAYS_NOTHING, CheckedPuzzle
from ikyd.maker.clue_chips import BLANK
from ikyd.maker.kept_puzzle import KeptClue
from ikyd.maker.puzzle_lessons import written_clues
from ikyd.rules.grids.grid import grid_of
from ikyd.rules.grids.readings import ITEM_COUNTS, ClueReading
from ikyd.screens.maker.stage import MOST_WORDS, Stage, Workbench, placed
from ikyd.screens.screen import whole_number

_MOST_CLUES = 80
_MOST_STATEMENTS = 6


@dataclass
class ClueEditor:
    """An editor has the chips of the clue that is open. They may not spell a rule yet."""

    # The clue's rule when the chips last agreed with it. If it gets another, the chips are set afresh.
    rule: GridRule | None
    readings: list[ClueReading]
    # Whether the chips could show that rule.
    shows_the_rule: bool = True
    # The places of the statement and of its item that the next item chip fills.
    statement: int = 0
    slot: int = 0
    # Whether the grid's items are on offer, which takes much room.
    shows_items: bool = False
    trouble: str = ""


class PuzzleCluesStage(Stage):
    """Its actions name a clue by its number, or else are about the clue that is open."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._open: KeptClue | None = None
        self._chips: ClueEditor | None = None
        self._rule_trouble = ""
        # The clues whose doubts were answered here. Each keeps its button, so that nothing moves.
        self._confirmed: set[int] = set()
        self._shows_solution = False
        # While words are being typed, this is how the puzzle stood before, as reading it takes a moment.
        self._before_typing: CheckedPuzzle | None = None

    def names(self) -> dict[str, object]:
        puzzle = self.bench.puzzle
        checked = self._before_typing or self.bench.checked
        self._before_typing = None
        editor = self._editor(checked) if self._open else None
        written = written_clues(puzzle, checked)
        listed = grid_of(structs.replace(puzzle.form, ordered=[], amounts={}, units={}, wording={}))
        return {
            "puzzle": puzzle,
            "checked": checked,
            "title": self.project.lesson_title,
            "is_made": self.project.lesson is not None,
            "numbers": [category.name for category in listed.categories if category.is_ordered],
            "is_renumbered": [*written] != [*range(1, len(written) + 1)],
            "shows_solution": self._shows_solution,
            "confirmed": self._confirmed,
            "open": self._open,
            "editor": editor,
            "rule_trouble": self._rule_trouble,
            "chip_rows": clue_chips.chip_rows,
            "item_counts": ITEM_COUNTS,
            "letters": ascii_uppercase,
            "most_statements": _MOST_STATEMENTS,
            "most_words": MOST_WORDS,
        }

    def _numbered(self, value: str) -> KeptClue:
        for clue in self.bench.puzzle.clues:
            if clue.number == whole_number(value):
                return clue
        raise IkydError(_("That is no longer there."))

    @property
    def _clue(self) -> KeptClue:
        if self._open is None:
            raise IkydError(_("Press Change beside a clue first."))
        return self._open

    def _editor(self, checked: CheckedPuzzle) -> ClueEditor:
        read = checked.clues[self._clue.number].read
        if self._chips is None or self._chips.rule != read.rule:
            readings = read.readings or (clue_chips.readings_of(read.rule) if read.rule else ())
            self._chips = ClueEditor(read.rule, [*readings] or [self._first_guess(checked)])
            self._chips.shows_items = not readings
            self._chips.shows_the_rule = bool(readings) or not read.rule
        return self._chips

    def _first_guess(self, checked: CheckedPuzzle) -> ClueReading:
        """Returns a statement to start from, with the first two items that the clue's words name."""
        places = {}
        for item in checked.grid.items:
            if named := re.search(rf"(?<!\w){re.escape(item.name)}(?!\w)", self._clue.words, re.IGNORECASE):
                places[item.id] = named.start()
        return ClueReading("is", (*sorted(places, key=places.__getitem__), BLANK, BLANK)[:2])

    def _hold(self, clue: KeptClue, rule: str) -> None:
        clue.hold_to(rule)
        self._rule_trouble = ""
        self.bench.changed_puzzle()

    def on_title(self, text: str) -> None:
        self.project.retitle(text)
        self.project.unsaved.add("puzzle")

    def on_solution(self, _value: str) -> None:
        self._shows_solution = not self._shows_solution

    def on_ordered(self, name: str) -> None:
        """Gives a category of words an order, or takes its order away."""
        categories = {category.name: category for category in self.bench.checked.grid.categories}
        name = one_of("category", name, categories)
        self.bench.puzzle.orders[name] = not categories[name].is_ordered
        self._chips = None
        self.bench.changed_puzzle()

    def on_added_category(self, name: str) -> None:
        """Takes away a category that we added, or brings it back."""
        added = self.bench.puzzle.added
        name = one_of("category", name, added)
        added[name] = not added[name]
        self._chips = None
        self.bench.changed_puzzle()

    def on_change_clue(self, value: str) -> None:
        """Opens a clue's editor, or closes it if it is open."""
        clue = self._numbered(value)
        self._open = None if clue is self._open else clue
        self._chips, self._rule_trouble = None, ""

    def on_add_clue(self, _value: str) -> None:
        clues = self.bench.puzzle.clues
        if len(clues) >= _MOST_CLUES:
            raise IkydError(_("A puzzle can have up to {most} clues.").format(most=_MOST_CLUES))
        # A second press finds the first one's clue still empty.
        if not clues or clues[-1].words or clues[-1].rule or clues[-1].is_left_out:
            clues.append(KeptClue(number=max((clue.number for clue in clues), default=0) + 1))
            self.bench.changed_puzzle()
        self._open, self._chips, self._rule_trouble = clues[-1], None, ""

    def on_confirm_clue(self, value: str) -> None:
        """Holds a clue to the reading that it has. With no reading, it is kept for its words alone."""
        clue = self._numbered(value)
        read = self.bench.checked.clues[clue.number].read
        if clue.is_left_out or not (read.rule or clue.words):
            return
        if self.bench.checked.clues[clue.number].doubts:
            self._confirmed.add(clue.number)
        typed = clue.typed
        self._hold(clue, clue.rule if read.is_held else read.rule.text if read.rule else SAYS_NOTHING)
        clue.typed = typed

    def on_leave_out(self, value: str) -> None:
        """Leaves a clue out, or puts it back. An added clue that is still empty goes altogether."""
        clue = self._numbered(value)
        clue.is_left_out = not clue.is_left_out
        if not (clue.pasted or clue.words or clue.rule or clue.typed):
            self.bench.puzzle.clues.remove(clue)
            self._open = None
        self.bench.changed_puzzle()

    def on_clue_words(self, text: str) -> None:
        self._before_typing = self.bench.last_checked
        self._clue.words = " ".join(text[:MOST_WORDS].split())
        self._confirmed.discard(self._clue.number)
        self.bench.changed_puzzle()

    def on_read_words(self, _value: str) -> None:
        """Drops any correction, so that the clue means whatever its words say."""
        if not self._clue.words:
            raise IkydError(_("Type the clue’s words first."))
        self._confirmed.discard(self._clue.number)
        self._hold(self._clue, "")
        self._chips = None

    def on_other_reading(self, text: str) -> None:
        self._hold(self._clue, grid_rule(self.bench.checked.grid, text).text)

    def on_clue_rule(self, text: str) -> None:
        self._clue.typed = text
        self.project.unsaved.add("puzzle")

    def on_use_rule(self, _value: str) -> None:
        if self._clue.typed is not None:
            try:
                self._hold(self._clue, grid_rule(self.bench.checked.grid, self._clue.typed).text)
            except IkydError as error:
                self._rule_trouble = str(error)

    def _statement(self, value: str) -> tuple[ClueEditor, ClueReading, str]:
        """Turns to the statement whose place begins a value, and returns the editor, it and the rest."""
        editor = self._editor(self.bench.checked)
        at, reading, rest = placed(value, editor.readings)
        if at != editor.statement:
            editor.statement, editor.slot = at, 0
        return editor, reading, rest

    def _use(self, editor: ClueEditor, reading: ClueReading) -> None:
        """Puts this statement in place of the one in hand. Chips that spell a rule correct the clue."""
        editor.readings[editor.statement] = reading
        if BLANK in reading.items:
            editor.shows_items = True
            editor.slot = reading.items.index(BLANK)
        editor.slot = min(editor.slot, len(reading.items) - 1)
        try:
            rule = clue_chips.rule_of(editor.readings, self.bench.checked.grid)
        except IkydError as error:
            editor.trouble = str(error)
            return
        editor.rule, editor.trouble, editor.shows_the_rule = rule, "", True
        self._hold(self._clue, rule.text)

    def on_clue_chip(self, value: str) -> None:
        """Chooses a chip for a part of a statement. The value is "statement:part:chip"."""
        editor, reading, rest = self._statement(value)
        part, _colon, chip = rest.partition(":")
        self._use(editor, clue_chips.with_chip(reading, part, chip, self.bench.checked.grid))

    def on_clue_slot(self, value: str) -> None:
        """Chooses the letter that the next item is for. The value is "statement:place"."""
        editor, reading, rest = self._statement(value)
        editor.slot, editor.shows_items = placed(rest, reading.items)[0], True

    def on_clue_item(self, value: str) -> None:
        """Gives the chosen letter an item. If another letter has that item, the two change places."""
        editor, reading, rest = self._statement(value)
        grid = self.bench.checked.grid
        item = placed(rest, grid.items)[0]
        items = [*reading.items]
        if item in items:
            items[items.index(item)] = items[editor.slot]
        items[editor.slot] = item
        self._use(editor, clue_chips.with_items(reading, items, grid))

    def on_clue_letters(self, value: str) -> None:
        """Adds a letter, or takes the chosen one away. The value is "statement:more" or "statement:fewer"."""
        editor, reading, rest = self._statement(value)
        items = [*reading.items]
        if rest == "more":
            items.append(BLANK)
        else:
            del items[editor.slot]
        fewest, most = ITEM_COUNTS[reading.form]
        if fewest <= len(items) <= most:
            self._use(editor, clue_chips.with_items(reading, items, self.bench.checked.grid))

    def on_add_statement(self, _value: str) -> None:
        editor = self._editor(self.bench.checked)
        if len(editor.readings) < _MOST_STATEMENTS:
            editor.readings.append(ClueReading("is", (BLANK, BLANK)))
            editor.statement = len(editor.readings) - 1
            self._use(editor, editor.readings[-1])

    def on_drop_statement(self, value: str) -> None:
        editor = self._statement(value)[0]
        if len(editor.readings) > 1:
            del editor.readings[editor.statement]
            editor.statement = editor.slot = 0
            self._use(editor, editor.readings[0])
