"""Predict: the student says yes, no or can't tell of a new card, then sees how the survivors vote."""

from dataclasses import replace

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.advice import Split, split
from ikyd.inference.panel import Note
from ikyd.teaching.answers.choices import VerdictChoice
from ikyd.teaching.scenes.figures import Splits, Why
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task, only

OPTIONS = {"yes": _("Yes"), "no": _("No"), "can't tell": _("Can’t tell yet")}


def foreseen(votes: Split) -> str:
    """The option that the votes bear out."""
    if votes.unknown or bool(votes.yes) == bool(votes.no):
        return "can't tell"
    return "yes" if votes.yes else "no"


class Predict(Task, tag="predict"):
    """The student says yes, no or can't tell yet of a card, then sees how the rules vote.

    card: it is not tested, so it gives no clue.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Predict")
    answer_type = VerdictChoice
    card: CardName

    def question(self, scene: RuleScene) -> Question:
        prompt = self.prompt or _("Will this card fit the secret rule?")
        return Question(
            prompt,
            "" if self.hides_the_list else _("Ask each rule that is left."),
            scene.cards([self.card]),
            options=OPTIONS,
        )

    def key(self, scene: RuleScene) -> Choices:
        return (foreseen(split(scene.remaining, *scene.cards([self.card]))),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        seen, (key,), (card,) = scene.remaining, self.key(scene), scene.cards([self.card])
        votes = split(seen, card)
        said = None if choices is None else only(choices)
        if said is not None and said not in OPTIONS:
            raise IllegalMove(_("Answer yes, no or can’t tell."))

        def explain(place: int) -> Why:
            rule = seen.space.rules[place]
            if clue := seen.felled_by(place):
                return replace(Why.of_clue(rule, clue), votes=votes)
            text = rule.reason(card, seen.last)
            return Why(rule, (card,), rule.fits(card, seen.last), None, text, votes)

        if len(seen) == 1 and key != "can't tell":
            finding = _("The only rule left says yes.") if key == "yes" else _("The only rule left says no.")
        elif key == "yes":
            finding = _("Every rule that is left says yes.")
        elif key == "no":
            finding = _("Every rule that is left says no.")
        elif votes.yes and votes.no:
            finding = _("The rules disagree. We can’t tell yet.")
        elif seen.alive:
            finding = _("Not every rule can say, so we can’t tell yet.")
        else:
            finding = _("No rule is left to ask, so we can’t tell.")
        mark: Mark = "shown" if said is None else "right" if said == key else "wrong"
        if self.hides_the_list:
            return Outcome(mark, seen, headed(mark, finding), figure=Splits((votes,)))
        notes = {place: Note("yes", _("Says yes")) for place in members(votes.yes)}
        notes |= {place: Note("no", _("Says no")) for place in members(votes.no)}
        notes |= {place: Note("unsure", _("Can’t say")) for place in members(votes.unknown)}
        # Start with a rule that speaks against the student's answer.
        telling = (votes.yes if said == "no" else votes.no) or votes.unknown or seen.alive
        figure = explain(next(members(telling))) if telling else Splits((votes,))
        overlooked = {"yes": votes.no, "no": votes.yes}.get(said or "", 0)
        misjudged = tuple(seen.space.rules[place] for place in members(overlooked))
        return Outcome(mark, seen, headed(mark, finding), (), notes, figure, misjudged, explain=explain)
