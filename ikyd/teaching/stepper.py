"""The stepper as an activity: some hypotheses clue by clue, and what the student expects of each clue."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.form import Record
from ikyd.common.translation import _
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.teaching.scenes.blanks import percent
from ikyd.teaching.scenes.figures import Chance, Chances
from ikyd.teaching.scenes.questions import Mark, headed
from ikyd.teaching.steps.predict import OPTIONS, foreseen

MOST_BARS = 4


class Show(Record):
    """Shows what is left after this many clues."""

    step: int


class Expect(Record):
    """Predicts the first clue that has not been seen, and then shows it."""

    says: str


Move = Show | Expect


class StepperState(NamedTuple):
    step: int
    # How many clues have been seen.
    reached: int
    # By each clue's number.
    expected: Mapping[int, str]


class Prediction(NamedTuple):
    step: int
    cards: str
    answer: str
    # What the rules that were left foresaw.
    foreseen: str
    fits: bool
    mark: Mark

    @property
    def said(self) -> str:
        findings = {
            "yes": _("Every rule that was left said yes."),
            "no": _("Every rule that was left said no."),
        }
        return headed(self.mark, findings.get(self.foreseen, _("Nobody could be sure yet.")))


class Stepper:
    moves = Move
    # A stored move that can't be read is simply left out.
    stand_ins = ()

    def __init__(self, seen: Hypotheses) -> None:
        self.clues = seen.clues
        self.hypothesis_sets = [
            *accumulate(
                seen.clues, lambda so_far, clue: so_far.told([clue]), initial=Hypotheses.of(seen.space)
            )
        ]

    def start(self) -> StepperState:
        return StepperState(0, 0, {})

    def apply(self, state: StepperState, move: Move) -> StepperState:
        step = move.step if isinstance(move, Show) else state.reached + 1
        if step not in range(len(self.hypothesis_sets)):
            raise IllegalMove(_("There is no such clue."))
        if isinstance(move, Show):
            return StepperState(step, max(step, state.reached), state.expected)
        if move.says not in OPTIONS:
            raise IllegalMove(_("Answer yes, no or can’t tell."))
        return StepperState(step, step, {**state.expected, step: move.says})

    def votes(self, number: int) -> Split:
        """Of the rules that were left before a clue, on whether all its cards would fit."""
        clue, seen = self.clues[number - 1], self.hypothesis_sets[number - 1]
        yes = seen.alive & seen.space.accepting(clue.cards, clue.previous)
        no = seen.alive & reduce(or_, (seen.space.votes(*play).no for play in clue.plays()))
        return Split(clue.cards[0], yes, no, seen.alive ^ yes ^ no, 0)

    def prediction(self, number: int, says: str) -> Prediction:
        clue, key = self.clues[number - 1], foreseen(self.votes(number))
        was_lucky = key == "can't tell" and says == ("yes" if clue.fits else "no")
        mark: Mark = "right" if says == key else "partly" if was_lucky else "wrong"
        return Prediction(number, ", ".join(map(str, clue.cards)), says, key, clue.fits, mark)

    def beliefs(self, sampling: str) -> list[Chances]:
        """The likeliest rules at each step, for as long as any is left."""
        from ikyd.inference.induction.belief import likeliest, shifting

        found = []
        with suppress(IkydError):
            for seen, shares in zip(
                self.hypothesis_sets, shifting(self.hypothesis_sets[-1], sampling, 0), strict=True
            ):
                rules = {seen.space.rules[at]: float(shares[at]) for at in likeliest(shares, MOST_BARS)}
                sizes = (len(seen.deck) - rule.answers(seen.last).no.bit_count() for rule in rules)
                found.append(
                    Chances([*map(Chance, rules, sizes, rules.values(), map(percent, rules.values()))])
                )
        return found
