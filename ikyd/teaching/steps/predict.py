"""To predict, the student says yes, no or can't tell of a new card, then sees how the survivors vote."""

from dataclasses import replace

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.advice import Split, split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.panel import Note
from ikyd.teaching.answers.choices import VerdictChoice
from ikyd.teaching.scenes.figures import Splits, Why
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task, only

OPTIONS = {"yes": _("Yes"), "no": _("No"), "can't tell": _("Can’t tell yet")}


def foreseen(votes: Split) -> str:
    """Returns the option that the votes bear out: "yes" or "no" if they all agree, or else "can't tell"."""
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
        (card,) = scene.cards([self.card])
        return (foreseen(split(scene.remaining, card)),)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        seen = scene.remaining
        (card,) = scene.cards([self.card])
        votes = split(seen, card)
        key = foreseen(votes)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in OPTIONS:
            raise IllegalMove(_("Answer yes, no or can’t tell."))

        def explain(place: int) -> Why:
            rule = seen.space.rules[place]
            if clue := seen.felled_by(place):
                return replace(Why.of_clue(rule, clue), votes=votes)
            text = rule.reason(card, seen.last)
            return Why(rule, (card,), rule.fits(card, seen.last), None, text, votes)

        mark = right_or_wrong(answer, key)
        headline = headed(mark, _finding(seen, votes))
        if self.hides_the_list:
            return Outcome(mark, seen, headline, figure=Splits((votes,)))
        notes = {place: Note("yes", _("Says yes")) for place in members(votes.yes)}
        notes |= {place: Note("no", _("Says no")) for place in members(votes.no)}
        notes |= {place: Note("unsure", _("Can’t say")) for place in members(votes.unknown)}
        # The figure starts with a rule that speaks against the student's answer, if any does.
        against = votes.yes if answer == "no" else votes.no
        telling = against or votes.unknown or seen.alive
        figure = explain(next(members(telling))) if telling else Splits((votes,))
        overlooked = against if answer in ("yes", "no") else 0
        misjudged = tuple(seen.space.rules[place] for place in members(overlooked))
        return Outcome(mark, seen, headline, (), notes, figure, misjudged, explain=explain)


def _finding(seen: Hypotheses, votes: Split) -> str:
    """Returns a sentence on how the rules that are left vote."""
    key = foreseen(votes)
    is_alone = len(seen) == 1
    if key == "yes":
        return _("The only rule left says yes.") if is_alone else _("Every rule that is left says yes.")
    if key == "no":
        return _("The only rule left says no.") if is_alone else _("Every rule that is left says no.")
    if votes.yes and votes.no:
        return _("The rules disagree. We can’t tell yet.")
    if seen.alive:
        return _("Not every rule can say, so we can’t tell yet.")
    return _("No rule is left to ask, so we can’t tell.")
