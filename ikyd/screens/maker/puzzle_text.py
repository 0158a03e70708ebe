"""At the maker's text stage, a teacher pastes a logic-grid puzzle, or edits the one that they pasted."""

from ikyd.common.translation import _
from ikyd.screens.maker.stage import Stage
from ikyd.screens.screen import Confirm

EXAMPLE = _(
    """The bake sale

Four friends each baked something for the school fair, and each asked a different price.

baker: Ada, Ben, Cleo, Dev
treat: brownies, muffins, scones, tarts
price: $1, $2, $3, $4

Clues:
1. The muffins cost $2 more than the tarts.
2. Ben baked either the brownies or the scones.
3. Cleo charged less than Ada.
4. Dev charged $4.
5. The brownies cost $2.

Who baked what, and at what price?"""
)


class PuzzleTextStage(Stage):
    def names(self) -> dict[str, object]:
        puzzle = self.bench.puzzle
        changed = [
            clue
            for clue in puzzle.clues
            if clue.is_left_out or clue.is_reworded or (clue.rule and not clue.pasted)
        ]
        return {"puzzle": puzzle, "changed": changed, "example": EXAMPLE}

    def on_puzzle_text(self, text: str) -> None:
        self.bench.puzzle.text = text
        if text == self.bench.puzzle.read_text:
            self.project.unsaved.discard("text")
        else:
            self.project.unsaved.add("text")

    def _refill(self, text: str, question: str) -> Confirm | None:
        if self.bench.puzzle.text.strip() in ("", text.strip()):
            self.on_puzzle_text(text)
            return None
        warning = _("What is in the box will be lost.")
        return Confirm(question, warning, _("Yes, replace it"), lambda: self.on_puzzle_text(text))

    def on_example(self, _value: str) -> Confirm | None:
        return self._refill(EXAMPLE, _("Replace your text with the example?"))

    def on_earlier_text(self, _value: str) -> Confirm | None:
        return self._refill(self.bench.puzzle.read_text, _("Go back to the text that was last read?"))
