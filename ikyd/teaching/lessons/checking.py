"""Plays a lesson with the engine's own answers, to prove that it works and to say how it goes."""

from functools import reduce

from ikyd.common.activity import Activity
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, listed, quoted
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.lessons.typed_facts import typed_claims
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.moves import Move, Next
from ikyd.teaching.steps.step import Task, Walked

YOUNG_WORDS = 12


def walk(lesson: LessonSetup) -> list[Walked]:
    """Each step with its key. Raises an IkydError at a step that has no right answer."""
    activity: Activity[Progress, Move] = Activity.replay(lesson)
    walked = []
    for number, step in enumerate(lesson.steps, 1):
        scene, key = activity.state.here.scene, None
        with within(_("step {number}").format(number=number)):
            if step.deduces is False and scene.is_deduction:
                cause = _("{step} is about a secret rule, but this puzzle’s secret is a card.")
                raise IkydError(cause.format(step=quoted(step.kind)))
            step.check(scene)
            if isinstance(step, Task):
                key = step.key(scene)
                activity = reduce(Activity.play, step.moves_of(key), activity)
            activity = activity.play(Next())
            walked.append(one := Walked(step.asked(scene), scene, activity.state.here.scene, step, key))
            step.asked(scene, is_strict=True)
            for text in step.notes:
                filled(text, one.after, is_strict=True)
    with within("[guide]"):
        lesson.guide.at(lesson.puzzle, walked[-1].after, is_strict=True)
    return walked


def claims(lesson: LessonSetup) -> list[str]:
    """Each place where a number or a verdict is typed into the prose, and so is not proved."""
    walked = walk(lesson)
    spaces = {one.after.seen.space for one in walked if not one.after.seen.space.is_generated}
    labels = [
        rule.label for rules in (lesson.deck.rules, *(space.rules for space in spaces)) for rule in rules
    ]
    places = {
        _("step {number}").format(number=number): [one.step.own_prompt, *one.step.notes]
        for number, one in enumerate(walked, 1)
    }
    places[_("the guide or the summary")] = [
        lesson.idea,
        lesson.takeaway,
        *lesson.guide.prose.values(),
        *lesson.guide.words.values(),
    ]
    return [
        _("{place} has {claims} typed in, which the engine can’t prove. Use a {{{{blank}}}}.").format(
            place=place, claims=listed(found, _("and"))
        )
        for place, texts in places.items()
        if (found := [claim for text in texts for claim in typed_claims(text, lesson.deck, labels)])
    ]


def unfair(lesson: LessonSetup) -> list[str]:
    """Rules that a student can't judge from the cards, and secrets that are shown as another rule."""
    puzzles, first = lesson.puzzles, dict[str, Rule]()
    walked = walk(lesson) if any(one.is_deduction for one in puzzles) else []
    told = [clue.rule for one in walked if one.after.is_deduction for clue in one.after.suspects.clues]
    secrets = [one.secret for one in puzzles if not one.is_deduction]
    for rule in (*secrets, *lesson.listed_rules, *told):
        first = dict.fromkeys(rule.deck.unseen(rule), rule) | first
    text = _("{rule} can’t be judged from the cards, which don’t show {column}.")
    remarks = [text.format(rule=quoted(rule.label), column=quoted(name)) for name, rule in first.items()]
    written = [getattr(one, "secret", None) for one in (lesson.source, *lesson.steps)]
    text = _("The secret {rule} is shown as its twin on the list, {twin}. To keep yours, put it on the list.")
    return remarks + [
        text.format(rule=quoted(rule.label), twin=quoted(scene.secret.label))
        for secret, scene in zip(filter(None, written), puzzles, strict=False)
        if not (scene.is_deduction or scene.seen.space.is_generated)
        and (rule := scene.seen.deck.rule(secret)) != scene.secret
    ]


def advice(lesson: LessonSetup) -> list[str]:
    """What works but may not be what the author meant."""
    remarks = unfair(lesson)
    for number, walked in enumerate(walk(lesson), 1):
        step = walked.step
        longest = max(
            len(walked.said(step.own_prompt).split() if step.deduces else walked.question.prompt.split()),
            len(walked.said(step.talk).split()),
        )
        if lesson.is_for_young and longest > YOUNG_WORDS:
            text = _("step {number} has a prompt of {words} words. Young readers manage about {limit}.")
            remarks.append(text.format(number=number, words=longest, limit=YOUNG_WORDS))
        if flaw := step.flaw(walked.before):
            remarks.append(flaw.format(number=number))
    return remarks + claims(lesson)
