"""A lesson as an activity: the moves that a student can make, and the progress that they add up to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import takewhile
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import structs

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.panel import PanelMode
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.guides import Guide
from ikyd.teaching.scenes.moves import Answer, Back, Choices, Do, GoTo, Move, Next, StartAgain, Try
from ikyd.teaching.scenes.questions import Outcome
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Step, Task


class Visit(NamedTuple):
    """A step as it was reached: the scene on arrival, and the outcome once it is answered."""

    scene: Scene
    outcome: Outcome | None = None


class Progress(NamedTuple):
    # One for each step so far. The last is the current step, or the summary.
    visits: tuple[Visit, ...]
    # The latest answer to each step, kept so that Back loses nothing.
    answers: Mapping[int, Choices] = MappingProxyType({})
    # The outcome of each step's first answer, for each time through the lesson. It is never rewritten.
    records: tuple[Mapping[int, Outcome], ...] = ({},)

    @property
    def at(self) -> int:
        return len(self.visits) - 1

    @property
    def here(self) -> Visit:
        return self.visits[-1]


@dataclass(frozen=True, eq=False)
class LessonSetup:
    name: str
    title: str
    puzzle: Scene
    steps: tuple[Step, ...]
    idea: str = ""
    takeaway: str = ""
    ages: tuple[int, int] | None = None
    minutes: int | None = None
    picture: str = ""
    order: int | None = None
    guide: Guide = field(default_factory=Guide)
    # Its real work is in its notebook, so the classroom only says where to find that.
    is_lab_only: bool = False
    # What it was read from, so that it can be stored as it is now.
    source: object = field(default=None, repr=False)
    # The Python functions among its rules, which its source can only name.
    functions: tuple[Rule, ...] = ()
    # One short puzzle, whose secret a second try would know.
    is_puzzle: bool = False
    moves = Move

    @property
    def deck(self) -> Deck:
        return self.puzzle.deck

    @property
    def is_for_young(self) -> bool:
        return self.ages is not None and self.ages[0] <= 10

    @property
    def ages_in_words(self) -> str:
        return ages_in_words(self.ages)

    @property
    def puzzles(self) -> list[Scene]:
        """Each as it begins."""
        found = [self.puzzle]
        for step in self.steps:
            found += [step.opened(found[-1])] if step.begins_puzzle else []
        return found

    @property
    def listed_rules(self) -> list[Rule]:
        """Those of all its puzzles, apart from any in a generated space."""
        return [*dict.fromkeys(rule for puzzle in self.puzzles for rule in puzzle.listed_rules)]

    def step(self, progress: Progress) -> Step | None:
        """The current step, or None at the summary."""
        return self.steps[progress.at] if progress.at < len(self.steps) else None

    @cached_property
    def ask(self) -> Callable[..., Any]:
        """`ask(at, "judge", scene, choices)` calls that method of that step, and remembers what it gave.

        Most of a class reach a step with the same clues, and give one of a few answers.
        """
        return lru_cache(maxsize=512)(lambda at, method, *given: getattr(self.steps[at], method)(*given))

    def start(self) -> Progress:
        return Progress((Visit(self.puzzle),))

    def apply(self, state: Progress, move: Move) -> Progress:
        match move:
            case Answer(choices):
                return self._answered(state, choices)
            case Try(card):
                return self._added(state, move, state.here.scene.deck.card(card).name)
            case Do(kind, about):
                return self._added(state, move, f"{kind}:{about}")
            case Next():
                return self._advanced(state)
            case Back() if state.here.outcome:
                return state._replace(visits=(*state.visits[:-1], Visit(state.here.scene)))
            case Back():
                if not state.at:
                    raise IllegalMove(_("This is the first step."))
                return state._replace(visits=state.visits[:-1])
            case StartAgain():
                return self.start()._replace(records=(*filter(None, state.records), {}))
            case GoTo(step):
                return self._taken_to(state, step)

    def _taken_to(self, state: Progress, step: int) -> Progress:
        if step not in range(len(self.steps)):
            raise IllegalMove(_("There is no such step."))
        state = state._replace(visits=state.visits[: step + 1])
        while state.at < step:
            state = self._advanced(self._judged(state))
        if step in state.records[-1] and step in state.answers:
            return self._judged(state)
        return state._replace(visits=(*state.visits[:-1], Visit(state.here.scene)))

    def _judged(self, state: Progress) -> Progress:
        """With the outcome of the answer that was given here, or else of none. No mark is recorded."""
        task, scene = self.step(state), state.here.scene
        if not isinstance(task, Task) or state.here.outcome:
            return state
        visit = Visit(scene, self.ask(state.at, "judge", scene, state.answers.get(state.at)))
        return state._replace(visits=(*state.visits[:-1], visit))

    def _open_task(self, state: Progress) -> Task:
        step = self.step(state)
        if not isinstance(step, Task) or state.here.outcome:
            raise IllegalMove(_("There is nothing to answer just now."))
        return step

    def _answered(self, state: Progress, choices: Choices | None) -> Progress:
        task, scene, at = self._open_task(state), state.here.scene, state.at
        if task.answer_type.takes_tests:
            tests = state.answers.get(at, ())
            if choices not in (None, tests):
                raise IllegalMove(_("Test each card before you finish."))
            choices = tests or choices
        outcome = self.ask(at, "judge", scene, choices)
        answers = state.answers
        if choices is not None and choices != answers.get(at):
            gave_clues = task.chooses_clues and len(outcome.after.clues) != scene.clue_count
            answers = {**(_up_to(answers, at) if gave_clues else answers), at: choices}
        record = {at: outcome, **state.records[-1]}
        return Progress((*state.visits[:-1], Visit(scene, outcome)), answers, (*state.records[:-1], record))

    def _added(self, state: Progress, move: Try | Do, choice: str) -> Progress:
        answer_type = self._open_task(state).answer_type
        if not (answer_type.takes_tests and isinstance(answer_type.move_for(choice), type(move))):
            raise IllegalMove(_("Cards can’t be tested in this step."))
        tests = (*state.answers.get(state.at, ()), choice)
        self.ask(state.at, "on_table", state.here.scene, tests)  # Refuses a card that can't be judged.
        return state._replace(answers={**_up_to(state.answers, state.at), state.at: tests})

    def _advanced(self, state: Progress) -> Progress:
        step, visit = self.step(state), state.here
        if step is None:
            raise IllegalMove(_("The lesson is over."))
        if isinstance(step, Task) and not visit.outcome:
            raise IllegalMove(_("Give your answer first."))
        scene = (
            self.ask(state.at, "closed", visit.scene, visit.outcome.after)
            if visit.outcome
            else self.ask(state.at, "opened", visit.scene)
        )
        return Progress((*state.visits, Visit(scene)), state.answers, state.records)


def with_panels(steps: Sequence[Step], usual: PanelMode | None) -> tuple[Step, ...]:
    """Each step shows what it says, or else what its puzzle does, or else the lesson.

    The talk that leads up to a conjecture shows no list, which would spoil it.
    """
    found, puzzles = [], usual
    for at, step in enumerate(steps):
        puzzles = (step.panel or usual) if step.begins_puzzle else puzzles
        rest = takewhile(lambda later: not later.begins_puzzle, steps[at + 1 :])
        ahead = next((one for one in (step, *rest) if one.is_about_the_secret), None)
        leads_up = ahead and ahead.kind == "conjecture" and (ahead is step or not step.looks_back)
        mode = step.panel or ("count" if puzzles == "count" else "off" if leads_up else puzzles)
        found.append(structs.replace(step, panel=mode))
    return tuple(found)


def ages_in_words(ages: tuple[int, int] | None) -> str:
    if ages is None:
        return ""
    text = _("ages {low} and up") if ages[1] > 30 else _("ages {low}–{high}")
    return text.format(low=ages[0], high=ages[1])


def _up_to(answers: Mapping[int, Choices], at: int) -> dict[int, Choices]:
    """Once a step gives different clues, the later answers were to different questions."""
    return {step: choices for step, choices in answers.items() if step <= at}
