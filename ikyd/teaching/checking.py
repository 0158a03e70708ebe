"""Plays a lesson with the engine's own answers, to prove that it works and to say how it goes."""

from dataclasses import dataclass

from ikyd.logic.activity import Activity
from ikyd.logic.errors import IkydError, within
from ikyd.logic.translation import _, listed
from ikyd.teaching.claims import typed_claims
from ikyd.teaching.lesson import Answer, Lesson, Move, Next, Progress, Try
from ikyd.teaching.quoting import filled
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Choices, Question, Step, Task

YOUNG_WORDS = 12


@dataclass(frozen=True)
class Walked:
    """A step on the best path through a lesson."""

    step: Step
    key: Choices | None
    before: Scene
    after: Scene

    @property
    def question(self) -> Question:
        return self.step.asked(self.before)

    def said(self, text: str) -> str:
        """Prose about this step, with its blanks filled as things stand after it."""
        return filled(text, self.after)

    @property
    def prose(self) -> list[str]:
        """What its author wrote, besides the prompt."""
        step = self.step
        return [
            step.talk,
            step.say,
            step.watch,
            *((step.starter, step.sample) if isinstance(step, Explain) else ()),
        ]

    @property
    def answer(self) -> str:
        """The key in a teacher's words."""
        step, key = self.step, self.key
        if not isinstance(step, Task) or key is None:
            return ""
        if isinstance(step, Investigate):
            return (
                _("For example, test: {cards}").format(cards="; ".join(key))
                if key
                else _("No test is needed.")
            )
        if isinstance(step, ChooseTest):
            best = [card.name for card in step.cards if step.judge(self.before, (card.name,)).mark == "right"]
            return listed(best, _("or"))
        return "; ".join(step.worded(self.before, key))


def walk(lesson: Lesson) -> list[Walked]:
    """Each step with its key. Raises an IkydError at a step that has no right answer."""
    activity: Activity[Progress, Move] = Activity.replay(lesson)
    walked = []
    for number, step in enumerate(lesson.steps, 1):
        scene, key = activity.state.here.scene, None
        with within(_("step {number}").format(number=number)):
            if isinstance(step, Task):
                key = step.key(scene)
                _check(step, scene)
                for card in key if isinstance(step, Investigate) else ():
                    activity = activity.play(Try(card))
                activity = activity.play(Answer(key))
            activity = activity.play(Next())
            walked.append(one := Walked(step, key, scene, activity.state.here.scene))
            step.asked(scene, is_strict=True)
            for text in one.prose:
                filled(text, one.after, is_strict=True)
    with within("[guide]"):
        lesson.guide.at(lesson.puzzle, walked[-1].after, is_strict=True)
    return walked


def claims(lesson: Lesson) -> list[str]:
    """Each place where a number or a verdict is typed into the prose, and so is not proved."""
    walked = walk(lesson)
    spaces = {one.after.seen.space for one in walked if not one.after.seen.space.is_generated}
    labels = [
        rule.label for rules in (lesson.deck.rules, *(space.rules for space in spaces)) for rule in rules
    ]
    places = {
        _("step {number}").format(number=number): [one.step.prompt, *one.prose]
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


def _check(step: Task, scene: Scene) -> None:
    if isinstance(step, ChooseTest):
        for card in step.cards:
            scene.tested(card)  # The Keeper must be able to judge whichever card is chosen.
    elif (
        isinstance(step, StateRule) and "type" not in step.ways and scene.secret not in scene.seen.space.rules
    ):
        raise IkydError(_("the secret is not on the list, so “ways” must include “type”."))


def advice(lesson: Lesson) -> list[str]:
    """What works but may not be what the author meant."""
    remarks = []
    for number, walked in enumerate(walk(lesson), 1):
        step = walked.step
        longest = max(len(walked.question.prompt.split()), len(walked.said(step.talk).split()))
        if lesson.is_for_young and longest > YOUNG_WORDS:
            text = _("step {number} has a prompt of {words} words. Young readers manage about {limit}.")
            remarks.append(text.format(number=number, words=longest, limit=YOUNG_WORDS))
        if isinstance(step, ChooseTest) and not any(
            one.bits for one in step.judge(walked.before, None).splits
        ):
            remarks.append(_("step {number} offers no card that splits the rules.").format(number=number))
    return remarks + claims(lesson)
