"""The stepper for suspects: their clues, walked forward and back."""

from functools import partial

from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.inference.deduction.lineup import lineup
from ikyd.inference.deduction.suspects import Suspects
from ikyd.screens.screen import Screen, Standing, whole_number
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.steps.rule_out import count_out

_MOST_FALLEN = 2


class SuspectStepperScreen(Screen):
    title, template = _("Clue by clue"), "suspect_stepper"

    def __init__(self, suspects: Suspects) -> None:
        super().__init__()
        self._lefts, self._step = [suspects.after(count) for count in range(len(suspects.clues) + 1)], 0

    def names(self) -> dict[str, object]:
        left = self._lefts[self._step]
        fallen = self._lefts[max(0, self._step - 1)].alive ^ left.alive
        firsts = zip(left.cards(fallen), range(_MOST_FALLEN), strict=False)
        return {
            "step": self._step,
            "last": len(self._lefts) - 1,
            "told": left.clues,
            "lineup": lineup(left),
            "effect": count_out(fallen),
            "fallen": Examples(left.deck, tuple((card, left.clues[-1].reason(card)) for card, _n in firsts)),
        }

    def standing(self) -> Standing:
        left = self._lefts[self._step]
        rows = [
            (one.clues[-1].number, str(one.clues[-1]), len(one)) for one in self._lefts[1 : self._step + 1]
        ]
        answers = partial(frame_of, rows, ["step", "clue", "left"])
        return Standing(self._step, left, left, answers, len(self._lefts) - 1, self._show)

    def _show(self, step: int) -> None:
        if step in range(len(self._lefts)):
            self._step, left = step, self._lefts[step]
            self.announcement = " ".join(
                [*map(str, left.clues[-1:]), _("Left: {count}.").format(count=len(left))]
            )

    def on_step(self, value: str) -> None:
        self._show(whole_number(value))

    def on_forward(self, _value: str) -> None:
        self._show(self._step + 1)

    def on_back(self, _value: str) -> None:
        self._show(self._step - 1)
