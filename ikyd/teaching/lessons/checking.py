"""Plays a lesson with the engine's own answers, to prove that it works and to say how it goes."""

from collections.abc import Container, Iterator
from functools import reduce

from ikyd.common.activity import Activity
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, and_list, quoted
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.scenes.blanks import BLANK, filled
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
            if not isinstance(scene, step.scene_type):
                raise IkydError(step.scene_type.refusal(step.kind))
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
    listed_rules = {rule: rule.label for one in walked for rule in one.after.listed_rules}
    labels = [*(rule.label for rule in lesson.deck.rules), *listed_rules.values()]
    blanks = {name for puzzle in lesson.puzzles for name in puzzle.blanks(puzzle, is_strict=False)}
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
            place=place, claims=and_list(found)
        )
        for place, texts in places.items()
        if (found := [claim for text in texts for claim in _typed_claims(text, lesson.deck, labels, blanks)])
    ]


def _typed_claims(text: str, deck: Deck, labels: list[str], blanks: Container[str]) -> Iterator[str]:
    """Yields each blank that the engine doesn't know, and each number or verdict that a blank should give."""
    yield from (quoted(blank[0]) for blank in BLANK.finditer(text) if blank[1] not in blanks)
    prose = BLANK.sub("…", text).replace("*", "")
    yield from map(quoted, language().claims_in(prose, labels, [card.name for card in deck]))


def unfair(lesson: LessonSetup) -> list[str]:
    """Rules that a student can't judge from the cards, and secrets that are shown as another rule."""
    scenes = [lesson.puzzle, *(one.after for one in walk(lesson))]
    # Each column that the cards don't show is reported once, with the first rule that needs it.
    needing: dict[str, Rule] = {}
    for rule in dict.fromkeys(rule for scene in scenes for rule in scene.rules_to_judge):
        for column in rule.deck.unseen(rule):
            needing.setdefault(column, rule)
    text = _("{rule} can’t be judged from the cards, which don’t show {column}.")
    remarks = [text.format(rule=quoted(rule.label), column=quoted(name)) for name, rule in needing.items()]
    written = [getattr(one, "secret", None) for one in (lesson.source, *lesson.steps)]
    for secret, puzzle in zip(filter(None, written), lesson.puzzles, strict=False):
        if flaw := puzzle.secret_flaw(secret):
            remarks.append(flaw)
    return remarks


def advice(lesson: LessonSetup) -> list[str]:
    """What works but may not be what the author meant."""
    remarks = unfair(lesson)
    for number, walked in enumerate(walk(lesson), 1):
        step = walked.step
        longest = max(
            len(
                walked.filled(step.own_prompt).split()
                if step.has_clues_in_prompt
                else walked.question.prompt.split()
            ),
            len(walked.filled(step.talk).split()),
        )
        if lesson.is_for_young and longest > YOUNG_WORDS:
            text = _("step {number} has a prompt of {words} words. Young readers manage about {limit}.")
            remarks.append(text.format(number=number, words=longest, limit=YOUNG_WORDS))
        if flaw := step.flaw(walked.before):
            remarks.append(flaw.format(number=number))
    return remarks + claims(lesson)
