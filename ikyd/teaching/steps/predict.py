"""To predict, the student says yes, no or can't tell of a new card, then sees how the survivors vote."""

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.advice import Split, split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.reasons import why_it_says
from ikyd.inference.panel import Note
from ikyd.rules.cards import Card
from ikyd.teaching.answers.choices import VerdictChoice
from ikyd.teaching.scenes.figures import Splits, Why
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed, right_or_wrong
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
        if scene.is_revealed:
            advice = _("The secret rule is {rule}.").format(rule=quoted(scene.secret.label))
        elif self.hides_the_list:
            advice = ""
        else:
            advice = _("Ask each rule that is left.")
        return Question(prompt, advice, scene.cards([self.card]), options=OPTIONS)

    def key(self, scene: RuleScene) -> Choices:
        (card,) = scene.cards([self.card])
        fits = _known_verdict(scene, card)
        if fits is None:
            return (foreseen(split(scene.remaining, card)),)
        return ("yes" if fits else "no",)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        seen = scene.remaining
        (card,) = scene.cards([self.card])
        votes = split(seen, card)
        (key,) = self.key(scene)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in OPTIONS:
            raise IllegalMove(_("Answer yes, no or can’t tell."))

        def explain(place: int) -> Why:
            rule = seen.space.rules[place]
            if clue := seen.felled_by(place):
                return Why.of_clue(rule, clue)
            text = why_it_says(rule, card, seen.last)
            return Why(rule, (card,), rule.fits(card, seen.last), None, text, votes)

        mark = right_or_wrong(answer, key)
        fits = _known_verdict(scene, card)
        if fits is not None:
            return _known_outcome(scene, card, mark, fits=fits)
        headline = headed(mark, _finding(seen, votes))
        if self.hides_the_list:
            return Outcome(mark, seen, headline, self.about_the_list(), figure=Splits((votes,)))
        notes = dict.fromkeys(members(votes.yes), Note("yes", found("note-says-yes", _("Says yes"))))
        notes |= dict.fromkeys(members(votes.no), Note("no", found("note-says-no", _("Says no"))))
        silent = Note("unsure", found("note-cant-say", _("Can’t say")))
        notes |= dict.fromkeys(members(votes.unknown), silent)
        # The figure starts with a rule that speaks against the student's answer, if any does.
        against = votes.yes if answer == "no" else votes.no
        telling = against or votes.unknown or seen.alive
        figure = explain(next(members(telling))) if telling else Splits((votes,))
        overlooked = against if answer in ("yes", "no") else 0
        misjudged = tuple(seen.space.rules[place] for place in members(overlooked))
        return Outcome(mark, seen, headline, (), notes, figure, misjudged, explain=explain)


def _known_verdict(scene: RuleScene, card: Card) -> bool | None:
    """Returns the Keeper's verdict if the student knows better than the list does, and otherwise None."""
    if scene.is_revealed:
        return scene.verdict(card)
    if foreseen(split(scene.remaining, card)) == "can't tell":
        return scene.earlier_verdict(card)
    return None


def _known_outcome(scene: RuleScene, card: Card, mark: Mark, *, fits: bool) -> Outcome:
    """Returns the outcome for a card whose verdict was known without asking the list."""
    if fits:
        verdict = found("predict-fits", _("This card fits."))
    else:
        verdict = found("predict-does-not-fit", _("This card does not fit."))
    last = scene.remaining.last
    if not scene.is_revealed:
        line = found("predict-was-a-clue", _("It is one of the clues."))
    elif scene.secret.fits(card, last) is None:
        line = found("predict-starts-the-line", _("No card is before it, so it can start the line."))
    else:
        line = why_it_says(scene.secret, card, last)
    return Outcome(mark, scene.remaining, headed(mark, verdict), (line,))


def _finding(seen: Hypotheses, votes: Split) -> Feedback:
    """Returns a sentence on how the rules that are left vote."""
    key = foreseen(votes)
    is_alone = len(seen) == 1
    if key == "yes" and is_alone:
        return found("predict-last-says-yes", _("The only rule left says yes."))
    if key == "yes":
        return found("predict-all-say-yes", _("Every rule that is left says yes."))
    if key == "no" and is_alone:
        return found("predict-last-says-no", _("The only rule left says no."))
    if key == "no":
        return found("predict-all-say-no", _("Every rule that is left says no."))
    if votes.yes and votes.no:
        return found("predict-disagree", _("The rules disagree. We can’t tell yet."))
    if seen.alive:
        return found("predict-some-silent", _("Not every rule can say, so we can’t tell yet."))
    return found("predict-none-left", _("No rule is left to ask, so we can’t tell."))
