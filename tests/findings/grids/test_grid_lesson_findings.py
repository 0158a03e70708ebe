"""Each sentence that a lesson on a grid says is true, as worked out from a list of all its worlds."""

import re
from functools import cache
from random import Random
from types import SimpleNamespace

import ikyd
from ikyd import steps
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.moves import Answer, GoTo
from tests.findings.checks import Checks
from tests.grids import all_worlds, random_clue, sample_grid, true_clue

GRID = sample_grid(2, 3)
WORLDS = all_worlds(GRID)
BLANK = ikyd.suspects(GRID)
checks = Checks()


@cache
def where_true(rule):
    return set(filter(BLANK.rule(rule).fits, WORLDS))


def fitting(rules):
    return set(WORLDS).intersection(*map(where_true, rules))


def numbered(now, words):
    return [now.clues[int(number) - 1] for number in re.findall(r"\d+", words)]


def verdict(now, worlds):
    says = {BLANK.rule(now.step.claim).fits(world) for world in worlds}
    return {(True,): "must", (False,): "can't"}.get(tuple(says), "can't tell")


def supposed(now):
    return [now.step.suppose] if now.step.suppose else []


def kept(now):
    return fitting([*now.clues, *supposed(now)])


def falling(now):
    return {world.name for world in fitting(now.clues[:-1]) - fitting(now.clues)}


def is_right(now):
    if now.step.kind == "follows":
        return now.answer == (verdict(now, kept(now)),)
    if now.step.kind == "rule-out":
        return set(now.answer) == falling(now)
    return {world.name for world in fitting(now.clues)} == set(now.answer)


def given(now):
    return next(world for world in WORLDS if world.name == now.answer[0])


def says_here(now):
    return BLANK.rule(now.step.claim).fits(now.world) if now.world in kept(now) else None


checks.of("mark-right")(is_right)
checks.of("mark-wrong")(lambda now: not is_right(now))
checks.of("deduce-must", "deduce-true-in-all", "deduce-true-in-all-kept")(
    lambda now, claim="": verdict(now, kept(now)) == "must"
)
checks.of("deduce-cannot", "deduce-false-in-all", "deduce-false-in-all-kept")(
    lambda now, claim="": verdict(now, kept(now)) == "can't"
)
checks.of("deduce-cannot-tell")(lambda now: verdict(now, kept(now)) == "can't tell")
checks.of("deduce-true-here", "deduce-instance-true")(lambda now, claim="": says_here(now) is True)
checks.of("deduce-false-here", "deduce-instance-false")(lambda now, claim="": says_here(now) is False)
checks.of("deduce-suppose", "deduce-supposed")(
    lambda now, clue: str(BLANK.rule(now.step.suppose)).rstrip(".") in clue
)
checks.of("deduce-sets-aside")(
    lambda now, **counts: counts == {"kept": len(kept(now)), "aside": len(fitting(now.clues) - kept(now))}
)
checks.of("deduce-by-clues", "deduce-by-nothing")(
    lambda now, clues="": verdict(now, fitting(numbered(now, clues))) != "can't tell"
)
checks.of("deduce-by-both", "deduce-by-supposition")(
    lambda now, clues="": verdict(now, fitting([*numbered(now, clues), *supposed(now)])) != "can't tell"
)
checks.of("deduce-goes")(lambda now, reason: now.world.name in falling(now))
checks.of("deduce-stays")(lambda now, reason: now.world in fitting(now.clues))
checks.of("deduce-rules-out", "deduce-rules-out-nothing")(lambda now, n=0: len(falling(now)) == n)
checks.of("deduce-flipped-all")(lambda now, spared: len(now.answer) == spared + len(falling(now)))
checks.of("deduce-spared", "deduce-missed", "deduce-missed-and-spared", "deduce-flipped-none")(
    lambda now, missed=0, spared=0: (
        (len(falling(now) - {*now.answer}), len({*now.answer} - falling(now))) == (missed, spared)
    )
)
checks.of("deduce-flipped-others")(lambda now, missed: len(falling(now) - {*now.answer}) == missed)
checks.of("deduce-answer-against")(lambda now, n: given(now) not in fitting([now.clues[n - 1]]))
checks.of("deduce-quotation")(lambda now, n, clue: str(BLANK.rule(now.clues[n - 1])) == clue)
checks.of("deduce-your-answer")(lambda now: now.world == given(now))
checks.of("deduce-breaks")(lambda now, reason: now.world not in fitting(now.clues))
checks.of("deduce-fits-all")(lambda now: now.world in fitting(now.clues))
checks.of("deduce-answer-fits")(is_right)


def random_steps(chance):
    """Yields the steps of a puzzle, each with the clues that have been told by its end and some answers."""
    solution, clues = chance.choice(WORLDS), []
    while len(left := fitting(clues)) > 1:
        clue = true_clue(BLANK, solution, chance)
        clues = [*clues, clue]
        names = sorted(world.name for world in left)
        if len(left) > 24:
            yield steps.Tell("Look.", told=[clue]), clues, []
        else:
            answers = [chance.sample(names, chance.randint(0, len(names))) for _answer in range(2)]
            yield steps.RuleOut(clue), clues, answers
        suppose = chance.choice([None, true_clue(BLANK, solution, chance)])
        claim = random_clue(GRID, chance)
        yield steps.Follows(claim, suppose=suppose), clues, [["must"], ["can't"], ["can't tell"]]
    yield steps.Solve(), clues, [[solution.name], [chance.choice(WORLDS).name]]


def test_whatever_is_answered_on_a_grid_each_sentence_is_true():
    chance = Random(3)
    for _puzzle in range(3):
        made = [*random_steps(chance)]
        lesson = ikyd.Lesson(BLANK, steps=[step for step, _clues, _answers in made])._lesson
        for at, (step, clues, answers) in enumerate(made):
            for answer in map(tuple, answers):
                view = lesson_view(
                    lesson, lesson.apply(lesson.apply(lesson.start(), GoTo(at)), Answer(answer))
                )
                now = SimpleNamespace(step=step, clues=clues, answer=answer)
                supposition = getattr(view.panel, "supposition", ())
                checks.hear(now, view.outcome.headline, *view.outcome.lines, *supposition)
                for now.world, line in view.outcome.figure.shown:
                    checks.hear(now, line)
    wanted = ["deduce-goes", "deduce-sets-aside", "deduce-by-clues", "deduce-true-here", "deduce-breaks"]
    assert [name for name in wanted if not checks.heard[name]] == []
