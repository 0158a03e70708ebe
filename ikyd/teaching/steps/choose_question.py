"""The student picks a question from a few, then sees how each would have split the suspects."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import found, together
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _, or_list
from ikyd.inference.deduction.deductions import question_bits, votes
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Asked, Questions
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Namer, Outcome, Printed, Question, clue_line
from ikyd.teaching.scenes.rule_lists import WrittenClue, worded
from ikyd.teaching.steps.step import Task, Walked, only


class ChooseQuestion(Task, tag="choose-question"):
    """The student picks a question to ask. The mark is for the choice, not for the luck of its answer.

    questions: 2 to 4 rules. One may be a dict of its "rule" and your own "text".
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Choose a question")
    scene_type = CardScene
    has_clues_in_prompt = True
    answer_type = Choice
    chooses_clues = True
    questions: Annotated[list[WrittenClue], Meta(min_length=2, max_length=4)]

    def offered(self, scene: CardScene) -> dict[str, tuple[Rule, str]]:
        """Returns each question's rule and wording, by the rule's text."""
        offered = {}
        for question in map(worded, self.questions):
            rule = scene.remaining.rule(question.rule)
            offered[rule.text] = (rule, authored(question.text) or rule.question)
        return offered

    def check(self, scene: CardScene) -> None:
        offered = self.offered(scene)
        if len(offered) < len(self.questions):
            raise IkydError(_("it offers the same question twice."))
        for rule, text in offered.values():
            scene.told(rule, text)  # There must be an answer to whichever question is chosen.

    def flaw(self, scene: CardScene) -> str:
        is_telling = any(question_bits(scene.remaining, rule) for rule, _text in self.offered(scene).values())
        return "" if is_telling else _("step {number} offers no question that splits the suspects.")

    def question(self, scene: CardScene) -> Question:
        options = {name: text for name, (_rule, text) in self.offered(scene).items()}
        return Question(
            self.prompt or _("Which question is the best one to ask?"),
            _("Count how many would say yes."),
            options=options,
        )

    def key(self, scene: CardScene) -> Choices:
        rules = [rule for rule, _text in self.offered(scene).values()]
        best = max(rules, key=lambda rule: question_bits(scene.remaining, rule))
        return (best.text,)

    def cards_tested(self, choices: Choices) -> Choices:
        return ()

    def judge(self, scene: CardScene, choices: Choices | None) -> Outcome:
        left = scene.remaining
        offered = self.offered(scene)
        chosen = only(self.key(scene) if choices is None else choices)
        if chosen not in offered:
            raise IllegalMove(_("Choose one of the questions."))
        bits = {name: question_bits(left, rule) for name, (rule, _text) in offered.items()}
        mark: Mark
        if not any(bits.values()):
            mark = "shown" if choices is None else "right"
            headline = found("deduce-no-question-helps", _("None of these can tell us more."))
        elif choices is None:
            mark = "shown"
            headline = found("deduce-best-shown", _("The best question is closest to half and half."))
        elif bits[chosen] == max(bits.values()):
            mark = "right"
            yes, no = votes(left, offered[chosen][0])
            if 2 * yes == 2 * no == left.count:
                headline = found(
                    "deduce-halving-question", _("Good question! Half say yes, and half say no.")
                )
            else:
                text = _("Good question! No other is closer to half and half.")
                headline = found("deduce-best-question", text)
        elif bits[chosen]:
            mark = "partly"
            text = _("That helps. But the best question is closer to half and half.")
            headline = found("deduce-weaker-question", text)
        else:
            mark = "wrong"
            headline = found("deduce-idle-question", _("That can’t help. It does not split them at all."))
        after = scene.told(*offered[chosen]).remaining
        figure = Questions(
            tuple(Asked(text, *votes(left, rule), name == chosen) for name, (rule, text) in offered.items())
        )
        if after.clues[-1].holds:
            answer = found("deduce-answer-yes", _("The answer is yes."))
        else:
            answer = found("deduce-answer-no", _("The answer is no."))
        return Outcome(mark, after, headline, (together(answer, after.effect),), figure=figure)

    def key_in_words(self, scene: CardScene, key: Choices) -> str:
        offered = self.offered(scene).items()
        return or_list(
            [text for name, (_rule, text) in offered if self.judge(scene, (name,)).mark == "right"]
        )

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (asked,) = super().on_paper(walked, named)
        clue = walked.after.remaining.clues[-1]
        asked.key += "\n" + _("Tell them: {clue}").format(clue=clue_line(clue))
        # To print the question that was asked would answer the one above it.
        text = _("Ask your teacher for clue {n}. Cross out those that must go.").format(n=clue.number)
        return [asked, Printed(text, [], {"blank": _("The clue:")})]
