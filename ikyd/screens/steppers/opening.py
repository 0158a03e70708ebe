"""This module alone tells which stepper suits what it is given, for a live widget and for a recipe alike."""

from copy import copy
from dataclasses import dataclass
from itertools import islice

from ikyd.classroom.kinds.steppers import STEPPER_KIND
from ikyd.classroom.session import Session
from ikyd.common.activity import Running
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.remaining import Remaining
from ikyd.screens.screen import Screen
from ikyd.screens.steppers.arguments import ArgumentStepperScreen
from ikyd.screens.steppers.grid_walk import GridWalkScreen
from ikyd.screens.steppers.rules import PredictingStepperScreen
from ikyd.screens.steppers.sliding import StepperScreen
from ikyd.screens.steppers.suspects import SuspectStepperScreen
from ikyd.screens.work_keys import key_for_argument, key_for_start, key_for_suspects
from ikyd.teaching.argument_walk import ArgumentWalk
from ikyd.teaching.prediction_sheet import PredictionSheet, SheetQuestion
from ikyd.teaching.predictions import questions_on
from ikyd.teaching.stepper import Slides, Stepper
from ikyd.teaching.suspect_walk import SuspectWalk

# A title that we make up has so many characters of the clues, and so many of the key.
_MOST_QUOTED = 60
_KEY_LETTERS = 4


@dataclass(frozen=True)
class StepperCall:
    """These are the checked arguments of `ikyd.stepper`. `sampling` is empty if it shows no beliefs."""

    seen: Remaining | GridWalk
    predict: bool = False
    sampling: str = ""
    given_title: str = ""

    @remembered
    def _walk(self) -> Slides:
        seen = self.seen
        if isinstance(seen, GridWalk):
            return Slides(len(seen))
        if isinstance(seen, Argument):
            return ArgumentWalk(seen)
        return SuspectWalk(seen) if self.predict and isinstance(seen, Suspects) else Stepper(seen)

    @remembered
    def name(self) -> str:
        """Returns what tells this stepper's work from another's. One that can't predict has none."""
        seen = self.seen
        if isinstance(seen, Argument):
            return key_for_argument(seen)
        if isinstance(seen, Suspects):
            return key_for_suspects(seen)
        return key_for_start(seen) if isinstance(seen, Hypotheses) else ""

    @property
    def title(self) -> str:
        """Returns the author's title, or else the first clues and a code, as two may begin alike."""
        if self.given_title:
            return self.given_title
        seen = self.seen
        if isinstance(seen, Argument):
            words = [*seen.form.bare_premises, *seen.form.formulas] or [seen.form.bare_conclusion]
        elif isinstance(seen, Hypotheses):
            words = [card.name for clue in seen.clues for card in clue.cards]  # A verdict would be a hint.
        else:
            words = [*map(str, islice(seen.clues, _MOST_QUOTED))]
        about = ", ".join(words) or _("no clues")
        if len(about) > _MOST_QUOTED:
            about = about[:_MOST_QUOTED].rstrip(", ") + "…"
        if not self.name:
            return _("Stepper: {clues}").format(clues=about)
        return _("Stepper {code}: {clues}").format(code=self.name[:_KEY_LETTERS], clues=about)

    @remembered
    def _questions(self) -> tuple[SheetQuestion, ...]:
        walk = self._walk
        if isinstance(walk, ArgumentWalk | SuspectWalk):
            return walk.questions
        assert isinstance(self.seen, Hypotheses), "Nothing else can be predicted."
        return questions_on(self.seen)

    def sheet(self, first: int) -> PredictionSheet:
        """Returns what it asks of someone who begins at a step."""
        questions = tuple(question for question in self._questions if question.step > first)
        return PredictionSheet(self._name_from(first), self.title, first, self._walk.last, questions)

    def open(self, session: Session | None, first: int = 0) -> Screen:
        """Returns the stepper, which begins at step `first`. A session keeps any predictions."""
        walk = copy(self._walk)
        walk.first = first
        running = Running(walk)
        if session and self.predict:
            session.works.follow(session.work_on_sheet(self.sheet(first)), running)
        seen = self.seen
        screen: Screen
        if isinstance(seen, GridWalk):
            screen = GridWalkScreen(running, seen)
        elif isinstance(seen, Argument):
            screen = ArgumentStepperScreen(running, predict=self.predict)
        elif isinstance(seen, Hypotheses):
            screen = PredictingStepperScreen(running, seen, predict=self.predict, sampling=self.sampling)
        else:
            screen = SuspectStepperScreen(running) if self.predict else StepperScreen(running)
        screen.title = self.given_title or screen.title
        return screen

    def _name_from(self, first: int) -> str:
        """Returns the name of the work of someone who begins at a step. A later start asks less."""
        return f"{self.name}-{first}" if first else self.name

    def key(self, first: int = 0) -> str:
        """Returns the key of its work. One that asks nothing has no work, and must not take another's key."""
        return STEPPER_KIND.key_for(self._name_from(first)) if self.predict else STEPPER_KIND.key
