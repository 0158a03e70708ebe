"""This module lays out a lesson's guide, as the console and the printer both show it."""

from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.questions import Question
from ikyd.teaching.steps.logic.argument_task import VerdictTask


class Noted(NamedTuple):
    """This is a step in the teacher's guide: its title, its question, and each note under its heading."""

    title: str
    question: Question
    notes: dict[str, str]


def opening_argument(lesson: LessonSetup) -> tuple[str, ...]:
    """Returns the lines that state the argument with which a lesson begins, unless a step states it first."""
    first = lesson.steps[0]
    if first.begins_puzzle or isinstance(first, VerdictTask):
        return ()
    return lesson.puzzle.stated


def guide_parts(lesson: LessonSetup) -> tuple[dict[str, str], list[Noted], dict[str, str]]:
    """Returns what comes before the steps, the steps, and what comes after them.

    All of it is Markdown, with every blank filled.
    """
    walked_steps = walk(lesson)
    guide = lesson.guide.at(lesson.puzzle, walked_steps[-1].after)
    # A guide with fewer than three explanations leaves out the weakest.
    levels = [_("Weak"), _("Fair"), _("Strong")][3 - len(guide.explanations) :]
    before = {
        _("Goal"): guide.goal or lesson.idea,
        _("Key question"): guide.question,
        _("Materials"): guide.materials,
        _("Timing"): "\n".join(
            _("{phase}: {n} min").format(phase=name, n=n) for name, n in guide.timing.items()
        ),
        _("Words to know"): "\n".join(f"**{word}:** {meaning}" for word, meaning in guide.words.items()),
        _("Warm-up"): guide.warm_up,
        _("The argument"): "\n".join(opening_argument(lesson)),
        _("The first secret"): filled("{{secret}}", lesson.puzzle) if lesson.puzzle.secrets else "",
    }
    after = {
        _("Exit task"): guide.exit_task,
        _("Sample explanations"): "\n".join(
            f"**{level}:** {text}" for level, text in zip(levels, guide.explanations, strict=True)
        ),
        _("Closing discussion"): guide.closing,
        _("Support"): guide.support,
        _("Extension"): guide.extension,
        _("Unplugged"): guide.unplugged,
        _("Standards"): "\n".join(guide.standards),
    }
    steps = []
    for number, walked in enumerate(walked_steps, 1):
        step = walked.step
        notes = {
            _("The secret"): walked.filled("{{secret}}")
            if step.begins_puzzle and walked.after.secrets
            else "",
            _("Say"): walked.filled(step.say),
            _("Do"): walked.filled(step.do),
            _("Watch for"): walked.filled(step.watch),
            _("Answer"): walked.answer_in_markdown,
            _("Talk"): walked.filled(step.talk),
        }
        steps.append(Noted(f"{number}. {step.name}", walked.question, _without_empty(notes)))
    return _without_empty(before), steps, _without_empty(after)


def _without_empty(parts: dict[str, str]) -> dict[str, str]:
    return {heading: text for heading, text in parts.items() if text}
