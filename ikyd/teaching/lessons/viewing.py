"""This module builds the view of a lesson from a student's progress."""

from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.lineup import lineup
from ikyd.inference.induction.panel import counted, panel
from ikyd.inference.induction.twins import twin_groups
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.questions import SCORED, Question
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.state_rule import secret_note
from ikyd.teaching.steps.step import Task
from ikyd.teaching.view import LessonSummary, LessonView, Solved


def lesson_view(lesson: LessonSetup, progress: Progress) -> LessonView:
    step, scene, outcome = lesson.step(progress), progress.here.scene, progress.here.outcome
    asking, tests = isinstance(step, Task) and not outcome, progress.answers.get(progress.at, ())
    now = (
        outcome.scene(scene)
        if outcome
        else lesson.ask(progress.at, "on_table", scene, tests)
        if step
        else scene
    )
    on_table, question = now.seen, step.asked(scene) if step else Question("")
    # While a question is open the panel lags behind the clues, so that it never does the thinking.
    judged = scene.seen if asking else on_table
    is_own = isinstance(step, Conjecture)
    mode = "list" if step is None or (is_own and outcome) else step.panel or "list"
    judged = on_table if is_own else judged
    notes = outcome.notes if outcome else {} if step or now.is_deduction else secret_note(scene)
    suspects = scene.left if asking else now.left
    return LessonView(
        title=lesson.title,
        deck=on_table.deck,
        young=lesson.is_for_young,
        at=progress.at,
        steps=len(lesson.steps),
        clues=on_table.clues,
        old_clues=len(on_table.clues) - bool(tests)
        if is_own
        else scene.clue_count * (not (step and step.begins_puzzle)),
        order_matters=on_table.space.looks_back,
        judged=judged,
        panel=panel(judged, notes) if mode == "list" and suspects is None else counted(judged),
        panel_mode=mode,
        acts=tests,
        inquiry=lesson.ask(progress.at, "inquiry", scene, tests) if is_own and asking else None,
        question=question,
        outcome=outcome,
        talk=filled(step.talk, now) if step and not asking else "",
        summary=None if step else _summary(lesson, progress),
        has_panel=has_panel(lesson, progress.at),
        asking=asking,
        suspects=suspects,
        lineup=None if suspects is None else lineup(suspects, notes, mode, among=question.among),
        told=() if now.left is None else now.left.clues,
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
    return LessonSummary(
        tuple(_solved(one) for one in [*ends, progress.here.scene] if one.clue_count or not one.is_deduction),
        marks,
        score,
        takeaway,
        headline,
    )


def _solved(scene: Scene) -> Solved:
    if (suspects := scene.left) is not None:
        text = ngettext(
            "After {n} clue: {left:,} of {total:,} left.",
            "After {n} clues: {left:,} of {total:,} left.",
            scene.clue_count,
        )
        text = text.format(n=scene.clue_count, left=len(suspects), total=suspects.start.bit_count())
        return Solved(scene.secret, text, scene.secret_card)
    seen = scene.seen
    left, total, clues = len(twin_groups(seen)), len(seen.space.rules), len(seen.clues)
    text = ngettext("{n} clue.", "{n} clues.", clues).format(n=clues) + " "
    text += ngettext("{n} of {total} rules was left.", "{n} of {total} rules were left.", left).format(
        n=left, total=total
    )
    if scene.secret not in seen.space.rules:
        text += " " + _("The secret was not on the list!")
    return Solved(scene.secret, text)
