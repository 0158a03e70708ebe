"""A game in a booklet is dealt as the page opens, but is nobody's work until someone presses in it."""

import msgspec

from ikyd.classroom.session import Session
from ikyd.common.chance import Dice
from ikyd.screens.activity import Context
from ikyd.screens.booklets.recipes import GameRecipe
from ikyd.screens.screen import Download, Screen

# The browser sends this by itself, to make a computer player move.
_COMPUTERS_MOVE = "step"


class UntouchedGameScreen(Screen):
    """This shows a game that is stored nowhere. At the first press, it deals that game again to the student.

    Otherwise whoever only read the page would be asked about their work, and would hand in empty games.
    """

    def __init__(self, recipe: GameRecipe, context: Context) -> None:
        super().__init__(context.display)
        self._recipe = msgspec.structs.replace(recipe, seed=str(Dice(recipe.seed).seed))
        self._context = context
        # The computer's moves so far, or None once the game is the student's.
        self._steps: int | None = 0
        self.child = self._recipe.open(context._replace(session=Session.alone()))

    def act(self, do: str, value: str) -> Download | None:
        if self._steps is not None and do == _COMPUTERS_MOVE:
            self._steps += 1
        elif self._steps is not None:
            has_begun_elsewhere = self._context.session.latest(self._recipe.key) is not None
            steps, game = self._steps, self._recipe.open(self._context)
            self._steps = None
            if has_begun_elsewhere:
                self.show(game)
                return None
            for _step in range(steps):
                game.act(_COMPUTERS_MOVE, "")
            self.child = game  # It looks just as the other did, so there is no new turn.
        return super().act(do, value)
