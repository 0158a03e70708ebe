"""This module finds the problems of a problem set: the steps that no other step rests on, nor they on any.

A set's outline holds its problems, so a change in what counts as one would strand students' work.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.teaching.lessons.lesson_form import Draw, LessonForm
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.formula_task import FormulaTask
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.step import Step, Task
from ikyd.teaching.steps.tell import NewSecret, Tell


class ProblemPool(NamedTuple):
    """Each student gets `take` of these problems. A problem is the places of its steps, counted from 0."""

    problems: tuple[range, ...]
    take: int


class ProblemSet(NamedTuple):
    """This has a set's pools, in the order written. A problem that everyone gets is alone in its pool."""

    pools: tuple[ProblemPool, ...] = ()

    @property
    def problems(self) -> list[range]:
        return [problem for pool in self.pools for problem in pool.problems]

    @property
    def spares(self) -> set[int]:
        """Returns the places that a student would lack if they got the first problems of each pool."""
        return {at for pool in self.pools for problem in pool.problems[pool.take :] for at in problem}

    @property
    def sections(self) -> list[list[ProblemPool]]:
        """Returns the pools in runs, which end wherever a step is no problem."""
        sections: list[list[ProblemPool]] = []
        for pool in self.pools:
            if sections and sections[-1][-1].problems[-1].stop == pool.problems[0].start:
                sections[-1].append(pool)
            else:
                sections.append([pool])
        return sections

    def pool_with(self, at: int) -> ProblemPool | None:
        return next((pool for pool in self.pools if any(at in one for one in pool.problems)), None)

    def problem_with(self, at: int) -> range | None:
        return next((problem for problem in self.problems if at in problem), None)


def problem_set_of(form: LessonForm) -> ProblemSet:
    """Returns a lesson's problems. It has none unless it asks for versions."""
    if not form.versions:
        return ProblemSet()
    if not form.argument:
        raise IkydError(_("“versions” is only for a lesson on logic, with arguments or formulas."))
    alone = {problem.start: problem for problem in _problems(form.steps)}
    with within("“draws”"):
        pools = [_pool(draw, alone, form.steps) for draw in form.draws]
    pools += [ProblemPool((problem,), 1) for problem in alone.values()]
    return ProblemSet(tuple(sorted(pools, key=lambda pool: pool.problems[0].start)))


def _pool(draw: Draw, alone: dict[int, range], steps: Sequence[Step]) -> ProblemPool:
    """Returns the pool that a draw describes, and takes its problems out of those that are `alone`."""
    problems: list[range] = []
    for number in sorted(draw.steps):
        if number - 1 not in alone:
            cause = _("step {number} is listed twice, or does not begin a problem that stands alone.")
            raise IkydError(cause.format(number=number))
        problem = alone.pop(number - 1)
        if problems and problems[-1].stop != problem.start:
            cause = _("the problems of one draw must follow one another, and step {number} is apart.")
            raise IkydError(cause.format(number=number))
        if problems and _worth(problems[0], steps) != _worth(problem, steps):
            cause = _("the problem at step {number} has other steps or points than the rest of its draw.")
            raise IkydError(cause.format(number=number))
        problems.append(problem)
    if draw.take > len(problems):
        raise IkydError(_("it can’t take {take} of only {n}.").format(take=draw.take, n=len(problems)))
    return ProblemPool(tuple(problems), draw.take)


def _worth(problem: range, steps: Sequence[Step]) -> list[tuple[bool, bool]]:
    return [(isinstance(steps[at], Task), steps[at].answer_type.is_prose) for at in problem]


def _problems(steps: Sequence[Step]) -> list[range]:
    groups: list[range] = []
    standing_alone = set()
    # A step without English for its letters takes that of an argument which was laid out for it.
    is_table_laid = False
    for at, step in enumerate(steps):
        if groups and groups[-1].start in standing_alone and _goes_on(steps[groups[-1].start], step):
            groups[-1] = range(groups[-1].start, at + 1)
            continue
        if groups and len(groups[-1]) == 1 and steps[at - 1].begins_puzzle:
            is_table_laid = isinstance(steps[at - 1], NewSecret)
        groups.append(range(at, at + 1))
        if step.begins_puzzle or (_has_own_formulas(step) and (_has_own_key(step) or not is_table_laid)):
            standing_alone.add(at)
    problems = []
    is_table_needed = False
    for group in reversed(groups):
        first = steps[group.start]
        if group.start not in standing_alone:
            is_table_needed = is_table_needed or not _only_talks(first)
        elif not is_table_needed and isinstance(steps[group[-1]], Task):
            problems.append(group)
        elif first.begins_puzzle:
            is_table_needed = False
    return problems[::-1]


def _has_own_formulas(step: Step) -> bool:
    return bool(step.formulas) if isinstance(step, FillTable) else isinstance(step, FormulaTask)


def _has_own_key(step: Step) -> bool:
    return isinstance(step, FormulaTask) and bool(step.letters)


def says_more_of_its_argument(step: Step) -> bool:
    """Says whether a step has a sentence of its own, besides any whole argument."""
    return any(getattr(step, field, "") for field in ("conclusion", "premise", "formulas", "given"))


def _goes_on(first: Step, step: Step) -> bool:
    """Says whether a step only asks more about the problem that `first` began."""
    if isinstance(step, Explain):
        return True
    asks_about_the_table = isinstance(step, ArgumentTask | FillTable) and not step.begins_puzzle
    return first.begins_puzzle and asks_about_the_table and not says_more_of_its_argument(step)


def _only_talks(step: Step) -> bool:
    """Says whether a step needs nothing of the argument on the table."""
    if not isinstance(step, Tell | Explain | MultipleChoice) or (isinstance(step, Tell) and step.told):
        return False
    return not any("{{" in text for text in (*step.own_words, *step.notes))
