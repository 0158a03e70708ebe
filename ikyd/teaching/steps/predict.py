"""Predict: the student says yes, no or can't tell of a new card, then sees how the survivors vote."""

from dataclasses import dataclass

from ikyd.logic.advice import split
from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.panel import Note
from ikyd.logic.reasons import why_it_says
from ikyd.logic.translation import _
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Mark, Outcome, Question, Task, Why, only

OPTIONS = {"yes": _("Yes"), "no": _("No"), "can't tell": _("Can’t tell yet")}


@dataclass(frozen=True, kw_only=True)
class Predict(Task):
    """The card is not tested, so it gives no clue."""

    kind = "predict"
    name = _("Predict")
    card: Card

    def question(self, scene: Scene) -> Question:
        prompt = self.prompt or _("Will this card fit the secret rule?")
        return Question(
            prompt, _("Ask each rule that is left."), (self.card,), options=tuple(OPTIONS.items())
        )

    def key(self, scene: Scene) -> Choices:
        votes, alive = split(scene.seen, self.card), scene.seen.alive
        return (
            "yes" if alive and votes.yes == alive else "no" if alive and votes.no == alive else "can't tell",
        )

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        seen, (key,) = scene.seen, self.key(scene)
        votes = split(seen, self.card)
        said = None if choices is None else only(choices)
        if said is not None and said not in OPTIONS:
            raise IllegalMove(_("Answer yes, no or can’t tell."))

        def explain(place: int) -> Why:
            rule = seen.space.rules[place]
            if clue := seen.felled_by(place):
                return Why.of_clue(rule, clue)
            text = why_it_says(rule, self.card, seen.last)
            return Why(rule, (self.card,), rule.fits(self.card, seen.last), None, text)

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
        opening = {"shown": "", "right": _("Right!"), "wrong": _("Not quite.")}[mark]
        notes = {place: Note("yes", _("Says yes")) for place in members(votes.yes)}
        notes |= {place: Note("no", _("Says no")) for place in members(votes.no)}
        notes |= {place: Note("unsure", _("Can’t say")) for place in members(votes.unknown)}
        # Start with a rule that speaks against the student's answer.
        telling = (votes.yes if said == "no" else votes.no) or votes.unknown or seen.alive
        why = explain(next(members(telling))) if telling else None
        overlooked = {"yes": votes.no, "no": votes.yes}.get(said or "", 0)
        misjudged = tuple(seen.space.rules[place] for place in members(overlooked))
        headline = f"{opening} {finding}".strip()
        return Outcome(
            mark, seen, headline, notes=notes, why=why, splits=(votes,), explain=explain, misjudged=misjudged
        )

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        return {OPTIONS[only(choices)]: choices == self.key(scene)}
