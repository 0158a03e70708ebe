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
        return {"puzzle": self.bench.puzzle, "example": EXAMPLE}

    def on_puzzle_text(self, text: str) -> None:
        self.bench.puzzle.text = text
        self.project.unsaved.add("puzzle")

    def on_example(self, _value: str) -> Confirm | None:
        if self.bench.puzzle.text.strip() in ("", EXAMPLE):
            self.on_puzzle_text(EXAMPLE)
            return None
        question, text = _("Replace your text with the example?"), _("What is in the box will be lost.")
        return Confirm(question, text, _("Yes, replace it"), lambda: self.on_puzzle_text(EXAMPLE))
