"""A deal is one student's version of a problem set. It is stored with their work, as the work's set-up.

It spells out every choice, so playing it again needs no seed, and a reworded set still asks the same.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import msgspec
from msgspec import structs

from ikyd.common.chance import shuffled
from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.common.translation import _
from ikyd.teaching.lessons.leeway import Leeway, changed, leeway_in
from ikyd.teaching.lessons.setup import NO_DEAL, LessonSetup
from ikyd.teaching.steps.logic.renaming import ALPHABETS
from ikyd.teaching.steps.step import Step


class DealtProblem(msgspec.Struct, array_like=True):
    """This is a problem as one student has it. Whatever is empty stays as it was written."""

    # The place of its first step in the set as it was written, counted from 0.
    start: int
    # The new letter for each of the author's.
    letters: dict[str, str] = {}
    # The author's premises by their places from 0, in their new order.
    order: list[int] = []


class SetDeal(Form):
    problems: list[DealtProblem]


def new_version(lesson: LessonSetup, chance: Random) -> LessonSetup:
    """Returns a version of a problem set. Any other lesson is returned as it is."""
    lesson = lesson.as_written
    if not lesson.problem_set.pools:
        return lesson
    leeway = leeway_in(lesson)
    problems = []
    for section in lesson.problem_set.sections:
        drawn = [one for pool in section for one in sorted(chance.sample(pool.problems, pool.take), key=min)]
        moved = iter(shuffled((problem for problem in drawn if leeway[problem].may_move), chance))
        problems += [next(moved) if leeway[problem].may_move else problem for problem in drawn]
    return _version(lesson, [_varied(problem, leeway[problem], chance) for problem in problems])


def first_version(lesson: LessonSetup) -> LessonSetup:
    """Returns a set in its author's own order and letters, with the first problems of each draw."""
    pools = lesson.problem_set.pools
    problems = [DealtProblem(problem.start) for pool in pools for problem in pool.problems[: pool.take]]
    return _version(lesson, problems) if problems else lesson


def _varied(problem: range, leeway: Leeway, chance: Random) -> DealtProblem:
    dealt = DealtProblem(problem.start)
    if leeway.may_rename:
        old = (*leeway.letters, *leeway.spare_letters)
        alphabets = [alphabet[: len(old)] for alphabet in ALPHABETS if len(alphabet) >= len(old)]
        new = chance.choice(alphabets) if alphabets else "".join(old)
        dealt.letters = dict(
            zip(old, shuffled(new.upper() if old[0].isupper() else new, chance), strict=True)
        )
    if leeway.may_reorder and leeway.lines > 1:
        dealt.order = [*shuffled(range(leeway.lines), chance)]
    return dealt


def as_dealt(lesson: LessonSetup, deal: str) -> LessonSetup:
    """Returns the version that a stored deal describes. It raises an IkydError if the set has no such one."""
    lesson = lesson.as_written
    if deal == NO_DEAL or not lesson.problem_set.pools:
        return lesson
    try:
        problems = msgspec.json.decode(deal, type=SetDeal).problems
    except (msgspec.MsgspecError, RecursionError):
        raise _no_such_version() from None
    return replace(_version(lesson, problems), deal=deal)


def _no_such_version() -> IkydError:
    return IkydError(_("The problem set has no such version."))


def _version(lesson: LessonSetup, problems: Sequence[DealtProblem]) -> LessonSetup:
    dealt = {problem.start: problem for problem in problems}
    pools = lesson.problem_set.pools
    is_each_pool_drawn = all(sum(one.start in dealt for one in pool.problems) == pool.take for pool in pools)
    if not is_each_pool_drawn or len(problems) != sum(pool.take for pool in pools):
        raise _no_such_version()
    # Each step is kept with its place in the set as it was written.
    steps: list[tuple[int, Step]] = []
    done = 0
    for section in lesson.problem_set.sections:
        by_start = {problem.start: problem for pool in section for problem in pool.problems}
        steps += [(at, lesson.steps[at]) for at in range(done, min(by_start))]
        for start in dealt:
            if problem := by_start.get(start):
                steps += zip(problem, _steps_of(lesson, problem, dealt[start]), strict=True)
        done = by_start[max(by_start)].stop
    steps += [(at, lesson.steps[at]) for at in range(done, len(lesson.steps))]
    return replace(
        lesson,
        steps=tuple(step for _at, step in steps),
        written=lesson,
        places=tuple(at for at, _step in steps),
        deal=msgspec.json.encode(SetDeal([*problems])).decode(),
    )


def _steps_of(lesson: LessonSetup, problem: range, dealt: DealtProblem) -> list[Step]:
    steps = [*lesson.steps[problem.start : problem.stop]]
    if not (dealt.letters or dealt.order):
        return steps
    leeway = leeway_in(lesson)[problem]
    if dealt.order and sorted(dealt.order) != [*range(leeway.lines)]:
        raise _no_such_version()
    if dealt.letters and not _is_a_renaming(dealt.letters, leeway.letters):
        raise _no_such_version()
    steps[0] = changed(steps[0], lesson, dealt.letters, dealt.order)
    # The teacher's notes are about the set as it was written.
    unsaid = ["say", "do", "watch"]
    # Words that were added after the deal may be untrue of it.
    if (dealt.letters and not leeway.may_rename) or (dealt.order and not leeway.may_reorder):
        unsaid += ["prompt", "talk", "why", "sample"]
    return [structs.replace(step, **{name: "" for name in unsaid if hasattr(step, name)}) for step in steps]


def _is_a_renaming(letters: dict[str, str], used: Sequence[str]) -> bool:
    """Says whether each letter that a problem uses gets a new one, which no other letter gets."""
    is_single = all(re.fullmatch("[A-Za-z]", letter) for pair in letters.items() for letter in pair)
    is_distinct = len({letter.lower() for letter in letters.values()}) == len(letters)
    return is_single and is_distinct and bool(used) and letters.keys() >= set(used)
