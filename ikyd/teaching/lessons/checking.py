"""This module plays a lesson with the engine's own answers, to prove that it works and say how it goes."""

import re
from functools import reduce

from ikyd.common.activity import Activity
from ikyd.common.errors import IkydError, within
from ikyd.common.tex.finding import without_tex
from ikyd.common.translation import _, and_list, quoted
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.teaching.lessons.leeway import remarks_on_versions
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.lessons.tex_checking import tex_remarks
from ikyd.teaching.scenes.blanks import BLANK, blanks_in, filled
from ikyd.teaching.scenes.moves import Move, Next
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.step import Task, Walked

YOUNG_WORDS = 12
# This is a letter with a number, such as p1, or else TeX.
_IN_A_FORMULA = re.compile(r"\b[^\W\d]+\d+\b|\$[^$]+\$")


def walk(lesson: LessonSetup) -> list[Walked]:
    """Returns each step with its key. It raises an IkydError at a step that has no right answer."""
    with within(_("step {number}").format(number=1)):
        activity: Activity[Progress, Move] = Activity.replay(lesson)
    walked = []
    for number, step in enumerate(lesson.steps, 1):
        key = None
        with within(_("step {number}").format(number=number)):
            # Going on to a step opens any argument that it brings, whose faults are then this step's.
            if number > 1:
                activity = activity.play(Next())
            scene = activity.state.here.scene
            if refusal := scene.why_unsuited(step.kind, step.scene_type):
                raise IkydError(refusal)
            step.check(scene)
            if isinstance(step, Task):
                key = step.key(scene)
                activity = reduce(Activity.play, step.moves_of(key), activity)
            after = lesson.scene_after(number - 1, activity.state.here)
            walked.append(Walked(step.asked(scene), scene, after, step, key))
            # These are called only to raise an error at any blank that is untrue or can't be filled.
            step.asked(scene, is_strict=True)
            for text in step.notes:
                filled(text, after, is_strict=True)
    with within("[guide]"):
        lesson.guide.at(lesson.puzzle, walked[-1].after, is_strict=True)
    return walked


def walked_problem_step(lesson: LessonSetup, at: int) -> Walked:
    """Returns one step of a problem in a set, as `walk` would, and plays no other problem to reach it."""
    first = next(place for place in range(at, -1, -1) if lesson.begins_problem(place))
    alone = LessonSetup(lesson.name, lesson.title, lesson.puzzle, lesson.steps[first : at + 1])
    return walk(alone)[-1]


def unproved_prose(lesson: LessonSetup) -> list[str]:
    """Returns a remark on each place whose prose has a number or a verdict typed in, and so not proved."""
    walked_steps = walk(lesson)
    listed_labels = {rule: rule.label for walked in walked_steps for rule in walked.after.listed_rules}
    labels = [*(rule.label for rule in lesson.deck.rules), *listed_labels.values()]
    # A grid's items are names too, though they may be numbers.
    grids = [getattr(form, "grid", None) for form in (lesson.source, *lesson.steps)]
    labels += [str(item) for grid in grids if grid for items in grid.categories.values() for item in items]
    # Each place has its texts, and the scene from which their blanks are filled.
    places = [
        (_("step {number}").format(number=number), [walked.step.own_prompt, *walked.step.notes], walked.after)
        for number, walked in enumerate(walked_steps, 1)
    ]
    guide, in_guide = lesson.guide, _("the guide or the summary")
    at_the_start = [text for name, text in guide.prose.items() if name != "exit_task"]
    places.append((in_guide, [*at_the_start, *guide.words.values()], lesson.puzzle))
    if not lesson.is_puzzle:  # The summary of a practice puzzle quotes its code, which has digits.
        places.append((in_guide, [lesson.idea, lesson.takeaway, guide.exit_task], walked_steps[-1].after))
    remarks = []
    for place, texts, scene in places:
        if unknown := _unknown_blanks(texts, scene):
            remark = _("{place} has {blanks}, which this puzzle can’t fill in, so it shows as typed.")
            remarks.append(remark.format(place=place, blanks=and_list(unknown)))
        if typed := _typed_claims(_without_formulas(texts, scene), lesson.deck, labels):
            remark = _("{place} has {claims} typed in, which the engine can’t prove. Use a {{{{blank}}}}.")
            remarks.append(remark.format(place=place, claims=and_list(typed)))
    return remarks


def _without_formulas(texts: list[str], scene: Scene) -> list[str]:
    """Returns an argument's prose without the letters and the TeX whose digits would look like claims."""
    if not scene.has_premises:
        return texts
    return [_IN_A_FORMULA.sub("…", text) for text in texts]


def _unknown_blanks(texts: list[str], scene: Scene) -> list[str]:
    known = scene.blanks(scene, is_strict=False)
    return [quoted(blank[0]) for text in texts for blank in blanks_in(text) if blank[1] not in known]


def _typed_claims(texts: list[str], deck: Deck, labels: list[str]) -> list[str]:
    """Returns each number or verdict in the texts that a blank should give."""
    names, claims = [card.name for card in deck], []
    for text in texts:
        prose = BLANK.sub("…", without_tex(text, "…")).replace("*", "")
        claims += [quoted(claim) for claim in language().claims_in(prose, labels, names)]
    return claims


def unfair(lesson: LessonSetup) -> list[str]:
    """Returns a remark on each secret that is shown as another rule."""
    remarks = []
    openings = [lesson.source, *(step for step in lesson.steps if step.begins_puzzle)]
    for form, puzzle in zip(openings, lesson.puzzles, strict=True):
        secret = getattr(form, "secret", None)
        if secret and (flaw := puzzle.secret_flaw(secret)):
            remarks.append(flaw)
    return remarks


def _denied_clues(number: int, walked: Walked) -> list[str]:
    """Returns a remark on each statement that a step turns around, because it is false of the secret.

    A clue that is worded as a question is meant to be answered, and so is one that flips down cards.
    """
    scene, kind = walked.after, walked.step.kind
    if not (isinstance(scene, ToldScene) and scene.secrets) or kind not in ("tell", "solve", "rule-out"):
        return []
    if kind == "rule-out" and not scene.deck.worlds:
        return []
    text = _(
        "step {number}: {rule} is false of the secret, so students are told the opposite: {told} If you "
        "mean that, write it with “not”. To take clues as given, use an “argument” or a “grid”."
    )
    denied = [clue for clue in walked.new_clues if not (clue.holds or clue.is_an_answer)]
    return [
        text.format(number=number, rule=quoted(clue.rule.shown_text), told=quoted(str(clue), 200))
        for clue in denied
    ]


def advice(lesson: LessonSetup) -> list[str]:
    """Returns remarks on whatever works but may not be what the author meant."""
    remarks = unfair(lesson)
    for number, walked in enumerate(walk(lesson), 1):
        step = walked.step
        prompt = walked.filled(step.own_prompt) if step.has_clues_in_prompt else walked.question.prompt
        talk = walked.filled(step.talk)
        longest = max(len(without_tex(text, "").split()) for text in (prompt, talk))
        if lesson.is_for_young and longest > YOUNG_WORDS:
            text = _("step {number} has a prompt of {words} words. Young readers manage about {limit}.")
            remarks.append(text.format(number=number, words=longest, limit=YOUNG_WORDS))
        if flaw := step.flaw(walked.before):
            remarks.append(flaw.format(number=number))
        remarks += _denied_clues(number, walked)
    return remarks + remarks_on_versions(lesson) + tex_remarks(lesson) + unproved_prose(lesson)
