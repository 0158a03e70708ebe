"""State the rule: the student picks, builds or types one, and learns whether it is the secret."""

from dataclasses import dataclass
from typing import Literal

from ikyd.logic.naming import rule_meant
from ikyd.logic.panel import Note
from ikyd.logic.reasons import says_of, why_it_says
from ikyd.logic.translation import _, quoted
from ikyd.logic.twins import difference, twin_groups
from ikyd.teaching.building import chip_columns
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.step import Choices, Outcome, Question, Task, Why, only

Way = Literal["pick", "build", "type"]
WAYS: dict[Way, str] = {"pick": _("Pick it"), "build": _("Build it"), "type": _("Type it")}


@dataclass(frozen=True, kw_only=True)
class StateRule(Task):
    kind = "state-rule"
    name = _("State the rule")
    ways: tuple[Way, ...] = tuple(WAYS)

    def question(self, scene: Scene) -> Question:
        ways = [way for way in self.ways if way != "build" or chip_columns(scene.seen.deck)] or ["type"]
        prompt = self.prompt or _("What is the secret rule?")
        return Question(prompt, options=tuple((way, WAYS[way]) for way in ways))

    def key(self, scene: Scene) -> Choices:
        return (scene.secret.text,)

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        seen, secret = scene.seen, scene.secret
        notes = secret_note(scene)
        if choices is None:
            return Outcome("shown", seen, _("Here is the secret rule."), notes=notes, secret=secret)

        guess = rule_meant(only(choices), seen)
        for clue in seen.clues:
            if says_of(guess, clue) == (not clue.fits):
                headline = _("Not that one. Look at clue {number}.").format(number=clue.number)
                why = Why.of_clue(guess, clue)
                return Outcome("wrong", seen, headline, why=why, misjudged=(guess,), retry=_("Try again"))

        if apart := difference(secret, guess, seen.last):
            card, previous = apart.card, apart.previous
            fits = secret.fits(card, previous)
            text = " ".join(
                [
                    why_it_says(guess, card, previous),
                    _("But the Rule Keeper says yes.") if fits else _("But the Rule Keeper says no."),
                ]
            )
            if previous and (guess.looks_back or secret.looks_back):
                text = _("Play it after {card}. {why}").format(card=quoted(previous.name), why=text)
            why = Why(guess, (card,), guess.fits(card, previous), fits, text)
            headline = _("That fits every clue, but it is not the secret.")
            return Outcome("partly", seen, headline, why=why, retry=_("Try again"))

        lines = []
        if guess != secret:
            lines.append(_("Your rule says the same thing in another way."))
        if (left := len(twin_groups(seen))) > 1:
            lines.append(_("You were a little lucky: {n} rules were still possible.").format(n=left))
        return Outcome("right", seen, _("That is it!"), tuple(lines), notes, secret=secret)

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        return {rule_meant(only(choices), scene.seen).label: self.judge(scene, choices).mark == "right"}


def secret_note(scene: Scene) -> dict[int, Note]:
    """Marks the secret in the panel, if it is there."""
    rules = enumerate(scene.seen.space.rules)
    return {place: Note("secret", _("The secret")) for place, rule in rules if rule == scene.secret}
