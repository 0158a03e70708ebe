"""To weigh rules, the student says which the clues make likeliest, then sees the probabilities."""

from math import isclose
from typing import Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.panel import Note
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.choices import Choice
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
        shares = [0.0] * len(rules)
        if seen.space.weight(seen.alive):
            shares = posterior(seen, self.sampling, 0)[places].tolist()
        return [Chance.of(rule, share, seen.last) for rule, share in zip(rules, shares, strict=True)]

    def key(self, scene: RuleScene) -> Choices:
        best, rival = _two_likeliest(self._chances(scene))
        return (_TIE if isclose(best.share, rival.share) else best.rule.text,)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        (key,) = self.key(scene)
        chances = self._chances(scene)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in self.question(scene).options:
            raise IllegalMove(_("Choose one of the answers."))
        if key == _TIE:
            finding, line = self._about_a_tie(scene, chances)
        else:
            best, _rival = _two_likeliest(chances)
            finding = found(
                "weigh-likeliest", _("Of these, {rule} is likeliest."), rule=quoted(best.rule.label)
            )
            line = self._why_likelier(scene, chances)
        lines = [line]
        if scene.is_revealed:
            text = _("That goes by the clues alone, as if you had not seen the secret.")
            lines.append(found("weigh-secret-aside", text))
        mark = right_or_wrong(answer, key)
        notes = {}
        for chance in chances:
            if chance.share:
                tag = found("note-chance", "{percentage}", percentage=chance.percentage)
                notes[scene.remaining.space.place(chance.rule)] = Note("unsure", tag)
        misjudged = tuple(rule for rule in self._rules(scene) if mark == "wrong" and rule.text == answer)
        headline = headed(mark, finding)
        return Outcome(mark, scene.remaining, headline, tuple(lines), notes, Chances(chances), misjudged)

    def _about_a_tie(self, scene: RuleScene, chances: list[Chance]) -> tuple[Feedback, Feedback]:
        """Says which rules tie, and why."""
        top = max(chance.share for chance in chances)
        tied = [chance for chance in chances if isclose(chance.share, top)]
        if len(tied) == len(chances):
            finding = found("weigh-tie", _("It is a tie."))
        else:
            names = and_list([quoted(chance.rule.label) for chance in tied])
            finding = found("weigh-tie-at-the-top", _("It is a tie between {rules}."), rules=names)
        seen = scene.remaining
        if not any(chance.rule in seen for chance in chances):
            why = found("weigh-all-fallen", _("The clues cross out all of them."))
        elif not top:
            why = found("weigh-no-chance", _("None of them has any chance."))
        elif not any(clue.fits for clue in seen.clues):
            why = found("weigh-no-example", _("No card has fit yet, and they began with the same weight."))
        elif self.sampling == "weak":
            text = _("A tested card tells us only whether a rule allows it. Size plays no part.")
            why = found("weigh-size-aside", text)
        elif len({chance.size for chance in tied}) == 1:
            why = found("weigh-same-size", _("Each makes these examples just as likely."))
        else:
            text = _("A larger rule began with more weight, and the examples have evened that out.")
            why = found("weigh-evened-out", text)
        return finding, why

    def _why_likelier(self, scene: RuleScene, chances: list[Chance]) -> Feedback:
        seen = scene.remaining
        best, _rival = _two_likeliest(chances)
        rivals = [chance for chance in chances if chance is not best and chance.rule in seen]
        if not rivals:
            text = ngettext(
                "The clues cross out the other.", "The clues cross out the others.", len(chances) - 1
            )
            return found("weigh-others-fallen", text)
        rival = max(rivals, key=lambda chance: chance.share)
        name = quoted(rival.rule.label)
        has_examples = any(clue.fits for clue in seen.clues)
        if self.sampling == "strong" and best.size < rival.size and has_examples:
            text = _("Each example had a chance of 1 in {small} under it, but 1 in {large} under {rival}.")
            return found("weigh-smaller", text, small=best.size, large=rival.size, rival=name)
        return found("weigh-heavier", _("It had more weight than {rival} from the start."), rival=name)

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        (printed,) = super().on_paper(walked, named)
        printed.parts["help"] = walked.question.help
        return [printed]


def _two_likeliest(chances: list[Chance]) -> tuple[Chance, Chance]:
    best, rival, *_rest = sorted(chances, key=lambda chance: -chance.share)
    return best, rival
