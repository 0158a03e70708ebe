"""This module builds the view of a lesson from a student's progress."""

from ikyd.common.translation import _
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.questions import SCORED, Question
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.step import Task
from ikyd.teaching.view import LessonSummary, LessonView


def lesson_view(lesson: LessonSetup, progress: Progress) -> LessonView:
    step, scene, outcome = lesson.step(progress), progress.here.scene, progress.here.outcome
    asking, tests = isinstance(step, Task) and not outcome, progress.answers.get(progress.at, ())
    if outcome:
        now, notes = scene.leaving(outcome.after), outcome.notes
    elif step:
        now, notes = lesson.ask(progress.at, "on_table", scene, tests), {}
    else:
        now, notes = scene, scene.secret_notes()
    question, is_own = step.asked(scene) if step else Question(""), isinstance(step, Conjecture)
    # While a question is open the panel lags behind the clues, so that it never does the thinking.
    judged = scene.remaining if asking and not is_own else now.remaining
    mode = "list" if step is None or (is_own and outcome) else step.panel or "list"
    if is_own:
        old_clues = now.clue_count - 1 if tests else now.clue_count
    elif step and step.begins_puzzle:
        old_clues = 0
    else:
        old_clues = scene.clue_count
    return LessonView(
        title=lesson.title,
        deck=now.deck,
        young=lesson.is_for_young,
        at=progress.at,
        steps=len(lesson.steps),
        known=now.remaining,
        old_clues=old_clues,
        judged=judged,
        panel=judged.panel(notes, mode, question.among),
        panel_mode=mode,
        acts=tests,
        inquiry=lesson.ask(progress.at, "inquiry", scene, tests) if is_own and asking else None,
        question=question,
        outcome=outcome,
        talk=filled(step.talk, now) if step and not asking else "",
        summary=None if step else _summary(lesson, progress),
        has_panel=has_panel(lesson, progress.at),
        asking=asking,
    )


def has_panel(lesson: LessonSetup, at: int) -> bool:
    """A step that only talks goes with the next that does more, or if it looks back, with the last."""
    looks_back = at < len(lesson.steps) and lesson.steps[at].looks_back
    around = lesson.steps[at::-1] if looks_back else lesson.steps[at:]
    return next((about for step in around if (about := step.is_about_the_secret) is not None), True)


def _summary(lesson: LessonSetup, progress: Progress) -> LessonSummary:
    ends = [v.scene for step, v in zip(lesson.steps, progress.visits, strict=False) if step.begins_puzzle]
    record = progress.records[-1]
    marks = tuple(
        (at + 1, step.name, record[at].mark)
        for at, step in enumerate(lesson.steps)
        if isinstance(step, Task) and at in record and record[at].mark in SCORED
    )
    scores = [
        [outcome.mark for outcome in one.values() if outcome.mark in SCORED] for one in progress.records
    ]
    score = ""
    if scores[-1]:
        text = _("Right on the first try: {right} of {n}.")
        score = text.format(right=scores[-1].count("right"), n=len(scores[-1]))
        if len(scores) > 1 and scores[0]:
            before = _("Before you started again: {right} of {n}.")
            score += " " + before.format(right=scores[0].count("right"), n=len(scores[0]))
    takeaway = filled(lesson.takeaway or lesson.idea, progress.here.scene)
    headline = _("You finished the puzzle!") if lesson.is_puzzle else _("You finished the lesson!")
    solved = [end.solved() for end in [*ends, progress.here.scene]]
    return LessonSummary(tuple(filter(None, solved)), marks, score, takeaway, headline)
