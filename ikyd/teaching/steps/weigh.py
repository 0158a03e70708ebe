"""To weigh rules, the student says which the clues make likeliest, then sees the probabilities."""

from math import isclose
from typing import Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.inference.panel import Note
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.blanks import percent
from ikyd.teaching.scenes.figures import Chance, Chances
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Namer, Outcome, Printed, Question, headed, right_or_wrong
from ikyd.teaching.scenes.rule_lists import RuleText
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Task, Walked, only

_TIE = "a tie"


class Weigh(Task, tag="weigh"):
    """The student says which rule is likeliest, then sees the probabilities.

    rules: 2 to 4 from the list.
    sampling: "strong" if each yes was drawn from the secret's own cards, "weak" if it was only tested.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Weigh")
    answer_type = Choice
    rules: Annotated[list[RuleText], Meta(min_length=2, max_length=4)]
    sampling: Literal["strong", "weak"] = "strong"

    def _rules(self, scene: RuleScene) -> list[Rule]:
        space = scene.remaining.space
        return [space.rules[space.place(text)] for text in self.rules]

    def check(self, scene: RuleScene) -> None:
        if len(set(self._rules(scene))) < len(self.rules):
            raise IkydError(_("it offers the same rule twice."))
        if scene.remaining.space.looks_back:
            raise IkydError(_("rules on the previous card can’t be weighed."))

    def question(self, scene: RuleScene) -> Question:
        how = {
            "strong": _("The Rule Keeper drew each example at random from the cards that fit."),
            "weak": _("The cards were picked without knowing the rule, and then tested."),
        }
        prompt = self.prompt or _("Which of these rules is likeliest now?")
        options = {rule.text: rule.label for rule in self._rules(scene)} | {_TIE: _("It is a tie")}
        return Question(prompt, how[self.sampling], options=options)

    def _chances(self, scene: RuleScene) -> list[Chance]:
        from ikyd.inference.induction.belief import posterior

        seen = scene.remaining
        rules = self._rules(scene)
        places = [*map(seen.space.place, rules)]
        shares = posterior(seen, self.sampling, 0)[places].tolist() if seen.alive else [0] * len(rules)
        return [
            Chance(rule, rule.answers(seen.last).yes.bit_count(), share, percent(share))
            for rule, share in zip(rules, shares, strict=True)
        ]

    def key(self, scene: RuleScene) -> Choices:
        best, rival = _two_likeliest(self._chances(scene))
        return (_TIE if isclose(best.share, rival.share) else best.rule.text,)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        (key,) = self.key(scene)
        chances = self._chances(scene)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in self.question(scene).options:
            raise IllegalMove(_("Choose one of the answers."))
        best, rival = _two_likeliest(chances)
        if key == _TIE:
            finding = _("It is a tie.")
            line = self._why_a_tie()
        else:
            finding = _("{rule} is likeliest.").format(rule=quoted(best.rule.label))
            line = self._why_likelier(scene, best, rival)
        mark = right_or_wrong(answer, key)
        space = scene.remaining.space
        notes = {
            space.place(chance.rule): Note("unsure", chance.percentage) for chance in chances if chance.share
        }
        misjudged = tuple(rule for rule in self._rules(scene) if mark == "wrong" and rule.text == answer)
        return Outcome(
            mark, scene.remaining, headed(mark, finding), (line,), notes, Chances(chances), misjudged
        )

    def _why_a_tie(self) -> str:
        if self.sampling == "weak":
            return _("A tested card tells us only whether a rule allows it. Size plays no part.")
        return _("Each makes these examples just as likely.")

    def _why_likelier(self, scene: RuleScene, best: Chance, rival: Chance) -> str:
        if not rival.share:
            return _("The clues cross out the others.")
        has_examples = any(clue.fits for clue in scene.remaining.clues)
        if self.sampling == "strong" and best.size < rival.size and has_examples:
            text = _("Each example had a chance of 1 in {small} under it, but 1 in {large} under {rival}.")
        else:
            text = _("It had more weight than {rival} from the start.")
        return text.format(small=best.size, large=rival.size, rival=quoted(rival.rule.label))

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (printed,) = super().on_paper(walked, named)
        printed.parts["help"] = walked.question.help
        return [printed]


def _two_likeliest(chances: list[Chance]) -> tuple[Chance, Chance]:
    best, rival, *_rest = sorted(chances, key=lambda chance: -chance.share)
    return best, rival
