"""A lesson's names for its rules can be typed back once they have been on show, and never before."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from ikyd.common.translation import quoted
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.setup import LessonSetup, Visit
from ikyd.teaching.scenes.blanks import as_markdown, filled
from ikyd.teaching.scenes.figures import Reveal
from ikyd.teaching.scenes.rule_lists import TitledRule, own_space
from ikyd.teaching.steps.conjecture import Conjecture


def rules_named_at(lesson: LessonSetup, at: int, visit: Visit, *, shows_the_list: bool) -> Iterator[Rule]:
    """Yields each rule whose name was on show during a visit to the step at this place."""
    scene, outcome = visit
    opened = lesson.ask(at, "opened", scene)
    if shows_the_list:
        yield from opened.listed_rules
    if outcome and isinstance(outcome.figure, Reveal):
        yield outcome.figure.secret
    yield from _of_the_step(lesson, at, visit)
    # A new puzzle's first page names the last puzzle's secret.
    rules = (*opened.listed_rules, *scene.listed_rules, *scene.secrets)
    yield from _quoted_in_prose(lesson, at, visit, [rule for rule in rules if rule.title])


def _of_the_step(lesson: LessonSetup, at: int, visit: Visit) -> Iterator[Rule]:
    """Yields the rules that a step names for itself, such as those of its rings."""
    step = lesson.steps[at]
    # A new puzzle's rules are its list, and what a conjecture looks for is told only at its end.
    if step.begins_puzzle or (isinstance(step, Conjecture) and not visit.outcome):
        return
    for setting in structs.astuple(step):
        for written in setting if isinstance(setting, list) else [setting]:
            if isinstance(written, TitledRule):
                yield from own_space(visit.scene, [written]).rules


def _quoted_in_prose(lesson: LessonSetup, at: int, visit: Visit, titled: Sequence[Rule]) -> Iterator[Rule]:
    """Yields those of the rules that the step's words name in quotation marks, as a blank does."""
    if not titled:
        return
    step = lesson.steps[at]
    scene, outcome = visit
    question = lesson.ask(at, "asked", scene)
    texts = [question.prompt, question.help]
    if outcome:
        texts += [outcome.headline, *outcome.lines, filled(step.talk, scene.leaving(outcome.after))]
    elif step.is_about_the_secret is None:
        texts.append(filled(step.talk, lesson.ask(at, "opened", scene)))
    prose = "\n".join(texts)
    for rule in titled:
        name = quoted(rule.title)
        if any(spelling in prose for spelling in (name, as_markdown(name), f'"{rule.title}"')):
            yield rule
