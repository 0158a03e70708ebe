"""This module says what a change to some of a lesson's steps does to the others."""

from collections.abc import Iterator
from typing import NamedTuple

from ikyd.common.translation import _, capitalized, quoted
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Step, Task, Walked


class WalkedLesson(NamedTuple):
    """This is a lesson that has been played through. Its form's steps are known by their identity."""

    form: LessonForm
    setup: LessonSetup
    walked: list[Walked]

    def opener(self, at: int) -> Step | None:
        """Returns the step that began the puzzle at this place, or None in the first puzzle."""
        return next((step for step in self.form.steps[at::-1] if step.begins_puzzle), None)


def played(form: LessonForm, deck: Deck) -> WalkedLesson:
    setup = lesson_of("", form, deck)
    return WalkedLesson(form, setup, walk(setup))


def effects(old: WalkedLesson, new: WalkedLesson) -> list[str]:
    """Returns a sentence for each harm that the change does, to the steps that both lessons have."""
    places = {id(step): at for at, step in enumerate(old.form.steps)}
    # A step that was edited is another object, but its puzzle is still the same one.
    is_edit = len(old.walked) == len(new.walked) and any(id(step) not in places for step in new.form.steps)
    lines: dict[object, str] = {}
    for at, (step, now) in enumerate(zip(new.form.steps, new.walked, strict=True)):
        if id(step) not in places:
            continue
        was = old.walked[places[id(step)]]
        name = _("Step {n} ({name})").format(n=at + 1, name=step.name)
        is_moved = not is_edit and old.opener(places[id(step)]) is not new.opener(at)
        if is_moved and (step.is_about_the_secret or "{{" in step.own_prompt):
            text = _("{step} and the rest of its puzzle are about another puzzle than they were written for.")
            lines.setdefault(id(new.opener(at)), text.format(step=name))
        elif _is_revealed(now) and not _is_revealed(was) and step.is_about_the_secret:
            lines.setdefault("shown", _("{step} comes after the secret is shown.").format(step=name))
        elif not is_moved and (harm := next(_harms(was, now, name, at + 1), "")):
            lines[at] = harm
    has_fewer_problems = len(new.setup.problem_set.problems) < len(old.setup.problem_set.problems)
    if has_fewer_problems and len(new.walked) >= len(old.walked):
        lines["set"] = _("Some problems no longer stand alone, so they are the same in every version.")
    return [*lines.values()]


def _is_revealed(walked: Walked) -> bool:
    return isinstance(walked.before, RuleScene) and walked.before.is_revealed


def _removes_any(walked: Walked) -> bool:
    return bool(walked.after.remaining.count < walked.before.remaining.count)


def _harms(was: Walked, now: Walked, name: str, number: int) -> Iterator[str]:
    step = now.step
    if was.new_clues and not step.begins_puzzle and _removes_any(was) and not _removes_any(now):
        yield _("{step} has nothing left to rule out.").format(step=name)
    if (flaw := step.flaw(now.before)) and not was.step.flaw(was.before):
        yield capitalized(flaw.format(number=number))
    if isinstance(now.before, RuleScene) and step.hides_the_list and not was.step.hides_the_list:
        yield _("{step} no longer shows the list of rules.").format(step=name)
    # A step that gives clues is as good with another answer. Any other may have been there for its answer.
    is_asked = isinstance(step, Task) and not (
        step.answer_type.is_prose or step.chooses_clues or was.new_clues
    )
    if is_asked and was.answer != now.answer:
        text = _("{step} has the answer {new}, where it had {old}.")
        yield text.format(step=name, new=quoted(now.answer), old=quoted(was.answer))
