"""A lesson is an activity. This module applies a student's moves, and keeps the progress they add up to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import structs

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.panel import PanelMode
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.guides import Guide
from ikyd.teaching.lessons.problems import ProblemSet
from ikyd.teaching.scenes.moves import Answer, Back, Choices, Do, GoTo, Move, Next, StartAgain, Try
from ikyd.teaching.scenes.questions import Outcome
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Step, Task

# This is the stored set-up of a work on a lesson as it was written.
NO_DEAL = "{}"


class Visit(NamedTuple):
    """A visit is a step as it was reached: the scene on arrival, and the outcome once it is answered."""

    scene: Scene
    outcome: Outcome | None = None


class Progress(NamedTuple):
    """Progress is the state of a lesson: where the student is, and what they have answered."""

    # There is a visit for each step so far. The last is the current step, or the summary.
    visits: tuple[Visit, ...]
    # The latest answer to each step, kept so that Back loses nothing.
    answers: Mapping[int, Choices] = MappingProxyType({})
    # The outcome of each step's first answer, for each time through the lesson. It is never rewritten.
    records: tuple[Mapping[int, Outcome], ...] = ({},)

    @property
    def at(self) -> int:
        """Returns the place of the current step, counted from 0."""
        return len(self.visits) - 1

    @property
    def here(self) -> Visit:
        return self.visits[-1]

    def with_outcome(self, outcome: Outcome | None) -> "Progress":
        """Returns the progress with this outcome for the current step. None opens the step again."""
        return self._replace(visits=(*self.visits[:-1], Visit(self.here.scene, outcome)))


@dataclass(frozen=True, eq=False)
class LessonSetup:
    """This is a lesson that is ready to play. It holds the secret, but nothing of any student's work."""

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
    # Whether its real work is in its notebook, so that the classroom only says where to find that.
    is_lab_only: bool = False
    # What it was read from, so that it can be stored as it is now.
    source: object = field(default=None, repr=False)
    # The Python functions among its rules, which its source can only name.
    functions: tuple[Rule, ...] = ()
    # Whether it is one short puzzle, whose secret a second try would know.
    is_puzzle: bool = False
    problem_set: ProblemSet = field(default_factory=ProblemSet)
    # A student's version of a problem set has the set as it was written, each step's place there, and the
    # deal that made it. Its `source` and `problem_set` are still those of the set as it was written.
    written: "LessonSetup | None" = field(default=None, repr=False)
    places: tuple[int, ...] = ()
    deal: str = NO_DEAL
    # What its author wants said wherever its pictures are shown.
    credit: str = ""
    # This builds it again on its table as the releases read that, by which their work on it is known.
    as_released: "Callable[[], LessonSetup] | None" = field(default=None, repr=False)
    moves = Move

    @property
    def as_written(self) -> "LessonSetup":
        return self.written or self

    def written_place(self, at: int) -> int:
        """Returns the place that the author gave the step at this place. Marks are kept by that."""
        return self.places[at] if self.written else at

    def own_place(self, written_place: int) -> int | None:
        """Returns where one of the author's steps is in this version, or None if it was not drawn."""
        if not self.written:
            return written_place
        return self.places.index(written_place) if written_place in self.places else None

    def place_like(self, written_place: int) -> int:
        """Returns where one of the author's steps is in this version, or else one drawn in its stead."""
        written_place = min(written_place, len(self.as_written.steps) - 1)
        candidates = [written_place]
        if pool := self.problem_set.pool_with(written_place):
            offset = next(one.index(written_place) for one in pool.problems if written_place in one)
            candidates += [problem[offset] for problem in pool.problems]
        return next(at for at in map(self.own_place, candidates) if at is not None)

    def begins_problem(self, at: int) -> bool:
        """Says whether a problem of a set begins at this place, with nothing left over from the last."""
        return self.written_place(at) in self._problem_starts

    @cached_property
    def _problem_starts(self) -> set[int]:
        return {problem.start for problem in self.problem_set.problems}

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
        """Returns the scene with which each of the lesson's puzzles begins."""
        scenes = [self.puzzle]
        for step in self.steps:
            if step.begins_puzzle:
                scenes.append(step.opened(step.arrival(scenes[-1])))
        return scenes

    @property
    def listed_rules(self) -> list[Rule]:
        """Returns the rules of all the lesson's puzzles, apart from any in a generated space."""
        return [*dict.fromkeys(rule for puzzle in self.puzzles for rule in puzzle.listed_rules)]

    def step(self, progress: Progress) -> Step | None:
        """Returns the current step, or None at the summary."""
        return self.steps[progress.at] if progress.at < len(self.steps) else None

    @cached_property
    def ask(self) -> Callable[..., Any]:
        """Returns a function that calls a method of a step, and remembers the result.

        For example, `ask(at, "judge", scene, choices)` calls `judge` of the step at that place. It pays to
        remember, since most of a class reach a step with the same clues, and give one of a few answers.
        """

        @lru_cache(maxsize=512)
        def call(at: int, method: str, *arguments: object) -> Any:
            return getattr(self.steps[at], method)(*arguments)

        return call

    def start(self) -> Progress:
        return Progress((Visit(self.steps[0].arrival(self.puzzle)),))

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
                return state.with_outcome(None)
            case Back():
                if not state.at:
                    raise IllegalMove(_("This is the first step."))
                return state._replace(visits=state.visits[:-1])
            case StartAgain():
                earlier_records = [record for record in state.records if record]
                return self.start()._replace(records=(*earlier_records, {}))
            case GoTo(step):
                return self._taken_to(state, step)

    def _taken_to(self, state: Progress, step: int) -> Progress:
        """Returns the progress at the step to which the teacher brings the student."""
        if step not in range(len(self.steps)):
            raise IllegalMove(_("There is no such step."))
        state = state._replace(visits=state.visits[: step + 1])
        while state.at < step:
            state = self._advanced(self._judged(state))
        if step in state.records[-1] and step in state.answers:
            return self._judged(state)
        return state.with_outcome(None)

    def _judged(self, state: Progress) -> Progress:
        """Closes an open task with the answer that it was last given, or with none. It records no mark."""
        if not isinstance(self.step(state), Task) or state.here.outcome:
            return state
        return state.with_outcome(self._revealed(state, state.answers.get(state.at)))

    def _revealed(self, state: Progress, so_far: Choices | None) -> Outcome:
        """Returns the outcome of what was done so far or, if that is no answer yet, of a plain reveal."""
        try:
            outcome: Outcome = self.ask(state.at, "judge", state.here.scene, so_far)
        except IllegalMove:
            # A student who has only tested cards has made no conjecture, but the teacher can still go on.
            outcome = self.ask(state.at, "judge", state.here.scene, None)
        return outcome

    def _open_task(self, state: Progress) -> Task:
        step = self.step(state)
        if not isinstance(step, Task) or state.here.outcome:
            raise IllegalMove(_("There is nothing to answer just now."))
        return step

    def _answered(self, state: Progress, choices: Choices | None) -> Progress:
        task = self._open_task(state)
        scene = state.here.scene
        at = state.at
        is_reveal = choices is None
        if task.answer_type.takes_tests:
            tests = state.answers.get(at, ())
            if choices not in (None, tests):
                raise IllegalMove(_("Test each card before you finish."))
            choices = tests or choices
        outcome = self._revealed(state, choices) if is_reveal else self.ask(at, "judge", scene, choices)
        answers = state.answers
        if choices is not None and choices != answers.get(at):
            gave_clues = task.chooses_clues and len(outcome.after.clues) != scene.clue_count
            if gave_clues:
                answers = _up_to(answers, at)
            answers = {**answers, at: choices}
        # The record comes second, so that a first answer is never overwritten.
        record = {at: outcome, **state.records[-1]}
        return state.with_outcome(outcome)._replace(answers=answers, records=(*state.records[:-1], record))

    def _added(self, state: Progress, move: Try | Do, choice: str) -> Progress:
        """Returns the progress with one more test, or other act, in the open task's answer."""
        answer_type = self._open_task(state).answer_type
        if not (answer_type.takes_tests and isinstance(answer_type.move_for(choice), type(move))):
            raise IllegalMove(_("Cards can’t be tested in this step."))
        tests = (*state.answers.get(state.at, ()), choice)
        # This raises an error at a card that can't be judged.
        self.ask(state.at, "on_table", state.here.scene, tests)
        return state._replace(answers={**_up_to(state.answers, state.at), state.at: tests})

    def _advanced(self, state: Progress) -> Progress:
        step = self.step(state)
        visit = state.here
        if step is None:
            raise IllegalMove(_("The lesson is over."))
        if isinstance(step, Task) and not visit.outcome:
            raise IllegalMove(_("Give your answer first."))
        scene = self.scene_after(state.at, visit)
        if state.at + 1 < len(self.steps):
            if self.begins_problem(state.at + 1):
                scene = self.puzzle
            scene = self.steps[state.at + 1].arrival(scene)
        return Progress((*state.visits, Visit(scene)), state.answers, state.records)

    def scene_after(self, at: int, visit: Visit) -> Scene:
        """Returns the scene that a finished step leaves, before the next step has brought anything to it."""
        if visit.outcome:
            scene: Scene = self.ask(at, "closed", visit.scene, visit.outcome.after)
        else:
            scene = self.ask(at, "opened", visit.scene)
        if self.steps[at].shows_the_secret(visit.outcome):
            scene = scene.revealed()
        return scene


def with_panels(steps: Sequence[Step], usual: PanelMode | None) -> tuple[Step, ...]:
    """Returns the steps, each with the panel that it asks for, or else its puzzle's, or else the `usual` one.

    The talk that leads up to a conjecture shows no list, which would spoil the conjecture.
    """
    settled = []
    puzzle_panel = usual
    for at, step in enumerate(steps):
        if step.begins_puzzle:
            puzzle_panel = step.panel or usual
        panel: PanelMode | None
        if step.panel:
            panel = step.panel
        elif puzzle_panel != "count" and _goes_with_a_conjecture(step, steps[at + 1 :]):
            panel = "off"
        else:
            panel = puzzle_panel
        settled.append(structs.replace(step, panel=panel))
    return tuple(settled)


def _goes_with_a_conjecture(step: Step, later_steps: Sequence[Step]) -> bool:
    """Says whether a step is a conjecture, or leads up to one in the same puzzle."""
    if step.is_about_the_secret:
        return step.kind == "conjecture"
    if step.is_about_earlier_steps:
        return False
    for later in later_steps:
        if later.begins_puzzle:
            break
        if later.is_about_the_secret:
            return later.kind == "conjecture"
    return False


def ages_in_words(ages: tuple[int, int] | None) -> str:
    if ages is None:
        return ""
    text = _("ages {low} and up") if ages[1] > 30 else _("ages {low}–{high}")
    return text.format(low=ages[0], high=ages[1])


def _up_to(answers: Mapping[int, Choices], at: int) -> dict[int, Choices]:
    """Returns the answers up to and including this step's.

    Once a step gives different clues, the later answers were to different questions.
    """
    return {step: choices for step, choices in answers.items() if step <= at}
