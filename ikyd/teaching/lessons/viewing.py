"""This module builds the view of a lesson from a student's progress."""

from collections.abc import Mapping
from itertools import takewhile

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _
from ikyd.inference.panel import Note, PanelMode
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.rules import RuleMaker
from ikyd.teaching.lessons.scoring import hint_note
from ikyd.teaching.lessons.setup import LessonSetup, Progress, Visit
from ikyd.teaching.lessons.shown_names import rules_named_at
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.questions import SCORED, Mark, Outcome, Question
from ikyd.teaching.scenes.scene import Scene, Solved
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.formula_task import FormulaTask
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.step import Step, Task
from ikyd.teaching.steps.tell import Tell
from ikyd.teaching.view import LessonSummary, LessonView


def lesson_view(lesson: LessonSetup, progress: Progress) -> LessonView:
    step = lesson.step(progress)
    scene, outcome = progress.here
    asking = isinstance(step, Task) and not outcome
    is_conjecture = isinstance(step, Conjecture)
    tests = progress.answers.get(progress.at, ())
    now, notes = _on_table(lesson, progress)
    question = step.asked(scene) if step else Question("")
    # While a question is open the panel lags behind the clues, so that it never does the thinking.
    judged = scene.remaining if asking and not is_conjecture else now.remaining
    mode = _panel_mode(lesson, progress.at, progress.here)
    if mode == "list" and len(judged.clues) < now.clue_count:
        panel = scene.lagging_panel(question.among)
    elif step and outcome and step.shows_the_secret(outcome):
        panel = scene.revealed().panel_of(judged, notes, mode, question.among)
    else:
        # A step that begins a puzzle may have changed its kind.
        owner = now if step and step.begins_puzzle else scene
        panel = owner.panel_of(judged, notes, mode, question.among)
    if is_conjecture:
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
        panel=step.beside(scene, panel) if step else panel,
        panel_mode=mode,
        acts=tests,
        inquiry=lesson.ask(progress.at, "inquiry", scene, tests) if is_conjecture and asking else None,
        question=question,
        outcome=outcome,
        talk=filled(step.talk, now) if step and not asking else "",
        summary=None if step else _summary(lesson, progress),
        has_panel=has_panel(lesson, progress.at),
        asking=asking,
        named_rules=_named_rules(lesson, progress),
    )


def _panel_mode(lesson: LessonSetup, at: int, visit: Visit) -> PanelMode:
    if at == len(lesson.steps):
        return "off" if visit.scene.is_blank else "list"
    step = lesson.steps[at]
    # Once a conjecture is over, our list is shown for comparison.
    if isinstance(step, Conjecture) and visit.outcome:
        return "list"
    # A puzzle that has just been solved has nothing left to hide.
    if step.kind == "solve" and visit.outcome and step.panel != "off":
        return "list"
    opened = lesson.ask(at, "opened", visit.scene)
    if opened.is_blank:
        return "off"
    if step.panel:
        return step.panel
    if opened.has_premises:
        return _beside_an_argument(lesson, at, visit)
    # The worlds of a step that rules some out are its question, so they have to be shown.
    if visit.scene.guards_its_panel and step.kind != "rule-out":
        unanswered = lesson.steps[at + 1 :] if visit.outcome else lesson.steps[at:]
        in_this_puzzle = takewhile(lambda later: not later.begins_puzzle, unanswered)
        if any(later.is_answered_by_marks for later in in_this_puzzle):
            return "count"
    return "list"


def _beside_an_argument(lesson: LessonSetup, at: int, visit: Visit) -> PanelMode:
    """Returns the panel that answers no question that is yet to be asked about the premises as they stand.

    Even a count would tell that the premises clash, so there is none before a question on validity.
    """
    step = lesson.steps[at]
    if step.kind == "rule-out":
        return "list"
    # A diagram that the student has just drawn stays, since the verdict is to be read from it.
    if at and isinstance(lesson.steps[at - 1], Shade) and not step.begins_puzzle:
        return "list"
    unanswered = [] if visit.outcome else [step]
    unanswered += takewhile(_keeps_the_premises, lesson.steps[at + 1 :])
    asking = [later for later in unanswered if later.is_answered_by_marks]
    if not asking:
        return "list"
    return "off" if isinstance(asking[0], ArgumentTask) else "count"


def _keeps_the_premises(step: Step) -> bool:
    if isinstance(step, Shade) and step.premise:
        return False
    return not (step.begins_puzzle or step.kind == "rule-out" or (isinstance(step, Tell) and step.told))


def _named_rules(lesson: LessonSetup, progress: Progress) -> list[Rule]:
    """Returns the rules whose names have been on show, latest first, if this step asks for a rule."""
    current = lesson.step(progress)
    if current is None or not issubclass(current.answer_type, RuleMaker):
        return []
    # Rules are equal whatever their names, and one rule may have had two.
    named: dict[tuple[str, str], Rule] = {}
    for at, visit in reversed([*enumerate(progress.visits)]):
        step = lesson.steps[at]
        has_own_panel = isinstance(step, Conjecture) and not visit.outcome
        is_listed = has_panel(lesson, at) and _panel_mode(lesson, at, visit) == "list"
        for rule in rules_named_at(lesson, at, visit, shows_the_list=is_listed and not has_own_panel):
            if rule.deck is progress.here.scene.deck:
                named.setdefault((rule.text, rule.title), rule)
    return [*named.values()]


def _on_table(lesson: LessonSetup, progress: Progress) -> tuple[Scene, Mapping[int, Note]]:
    """Returns the scene with every clue that the student has seen, and the notes for its panel."""
    scene, outcome = progress.here
    if outcome:
        return scene.leaving(outcome.after), outcome.notes
    if lesson.step(progress):
        tests = progress.answers.get(progress.at, ())
        return lesson.ask(progress.at, "on_table", scene, tests), {}
    return scene, scene.secret_notes()


def has_panel(lesson: LessonSetup, at: int) -> bool:
    """Says whether the step at this place shows the panel, as it does if it is about the secret.

    A step that only talks goes with the next step that does more or, if it looks back, with the last.
    """
    is_about_earlier_steps = at < len(lesson.steps) and lesson.steps[at].is_about_earlier_steps
    nearest_first = lesson.steps[at::-1] if is_about_earlier_steps else lesson.steps[at:]
    for step in nearest_first:
        # A step on formulas has no panel of its own, but the words beside it may ask for the table.
        if isinstance(step, FormulaTask) and step is not nearest_first[0]:
            return nearest_first[0].panel in ("list", "count")
        if step.is_about_the_secret is not None:
            return step.is_about_the_secret
    return True


def _summary(lesson: LessonSetup, progress: Progress) -> LessonSummary:
    record = progress.records[-1]
    marks = tuple(
        (at + 1, step.name, record[at].mark, hint_note(step.kind, record[at].mark))
        for at, step in enumerate(lesson.steps)
        if isinstance(step, Task) and at in record and record[at].mark in SCORED
    )
    takeaway = filled(lesson.takeaway or lesson.idea, progress.here.scene)
    if lesson.is_puzzle:
        headline = found("summary-puzzle", _("You finished the puzzle!"))
    else:
        headline = found("summary-lesson", _("You finished the lesson!"))
    return LessonSummary(_solved_puzzles(lesson, progress), marks, _score(progress), takeaway, headline)


def _solved_puzzles(lesson: LessonSetup, progress: Progress) -> tuple[Solved, ...]:
    # A puzzle ends with the scene that is left by the step before the next one's first.
    firsts = [at for at, step in enumerate(lesson.steps) if step.begins_puzzle]
    ends = [lesson.scene_after(at - 1, progress.visits[at - 1]) if at else lesson.puzzle for at in firsts]
    ends.append(progress.here.scene)
    return tuple(filter(None, (scene.solved() for scene in ends)))


def _score(progress: Progress) -> Feedback:
    """Says how many first answers were right this time through, and how many were the first time."""
    *earlier, latest = map(_scored_marks, progress.records)
    if not latest:
        return NOTHING
    right = latest.count("right")
    first = next(filter(None, earlier), None)
    if not first:
        return found(
            "summary-score", _("Right on the first try: {right} of {n}."), right=right, n=len(latest)
        )
    now = found("summary-score-again", _("Right this time: {right} of {n}."), right=right, n=len(latest))
    text = _("The first time: {right} of {n}.")
    return together(now, found("summary-first-score", text, right=first.count("right"), n=len(first)))


def _scored_marks(record: Mapping[int, Outcome]) -> list[Mark]:
    return [outcome.mark for outcome in record.values() if outcome.mark in SCORED]
