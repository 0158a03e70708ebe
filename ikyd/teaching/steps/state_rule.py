"""To state the rule, the student picks, builds or types one, and learns whether it is the secret."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError
from ikyd.common.feedback import found, together
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.panel import FEW
from ikyd.inference.induction.reasons import says_of, why_it_says
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import difference, mean_the_same
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.rules import OneRule
from ikyd.teaching.chips.rule_chips import chip_rows
from ikyd.teaching.scenes.figures import Reveal, Why
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Task, only

Way = Literal["pick", "build", "type"]
WAYS: dict[Way, str] = {"pick": _("Pick it"), "build": _("Build it"), "type": _("Type it")}


class StateRule(Task, tag="state-rule"):
    """The student gives a rule, and learns whether it is the secret.

    ways: any of "pick", "build" and "type". Without it, all three.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("State the rule")
    answer_type = OneRule
    tally_is_secret = True
    ways: Annotated[list[Way], Meta(min_length=1)] | None = None

    def check(self, scene: RuleScene) -> None:
        if "type" not in (self.ways or WAYS) and scene.secret not in scene.remaining.space.rules:
            raise IkydError(_("the secret is not on the list, so “ways” must include “type”."))

    def flaw(self, scene: RuleScene) -> str:
        seen = scene.remaining
        if self.hides_the_list or len(seen) > FEW or scene.secret not in seen or len(twin_groups(seen)) > 1:
            return ""
        return _('step {number} has its answer on show in the list. Use a conjecture, or: panel = "off"')

    def _listed(self, scene: RuleScene) -> Sequence[Rule]:
        return () if self.hides_the_list else scene.remaining.space.rules

    def question(self, scene: RuleScene) -> Question:
        rows = chip_rows(scene.deck, scene.remaining.space.looks_back)
        is_open = {"pick": not self.hides_the_list, "build": bool(rows), "type": True}
        ways = [way for way in self.ways or WAYS if is_open[way]]
        if not ways:
            ways = [way for way in WAYS if is_open[way]]
        prompt = self.prompt or _("What is the secret rule?")
        return Question(prompt, options={way: WAYS[way] for way in ways}, rows=rows)

    def key(self, scene: RuleScene) -> Choices:
        return (scene.secret.text,)

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        seen = scene.remaining
        secret = scene.secret
        notes = scene.secret_notes()
        if choices is None:
            headline = found("state-shown", _("Here is the secret rule."))
            return Outcome("shown", seen, headline, notes=notes, figure=Reveal(secret))

        guess = read_rule(only(choices), seen.deck, self._listed(scene))
        for clue in seen.clues:
            if says_of(guess, clue) == (not clue.fits):
                headline = found(
                    "state-refuted", _("Not that one. Look at clue {number}."), number=clue.number
                )
                why = Why.of_clue(guess, clue)
                return Outcome("wrong", seen, headline, figure=why, misjudged=(guess,), retry=_("Try again"))

        if apart := difference(secret, guess, seen.last):
            why = _why_it_differs(guess, secret, apart.card, apart.previous)
            if seen.clues and all(says_of(guess, clue) == clue.fits for clue in seen.clues):
                headline = found("state-fits-the-clues", _("That fits every clue, but it is not the secret."))
            else:
                headline = found("state-unrefuted", _("No clue rules that out, but it is not the secret."))
            return Outcome("partly", seen, headline, figure=why, retry=_("Try again"))

        lines = []
        if guess != secret and mean_the_same(guess, secret):
            lines.append(found("state-same", _("Your rule says the same thing in another way.")))
        elif guess != secret:
            lines.append(found("state-twin", _("No new clue could tell your rule from the secret.")))
        if not self.hides_the_list and len(twin_groups(seen)) > 1:
            # It may not be luck. They may have seen the secret, or a card that an earlier try was given.
            text = _("By the clues alone, {n} rules were still possible.")
            lines.append(found("state-unsettled", text, n=len(seen)))
        headline = found("state-right", _("That is it!"))
        return Outcome("right", seen, headline, tuple(lines), notes, Reveal(secret))

    def answer_in_words(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        guess = read_rule(only(choices), scene.deck, self._listed(scene))
        return {guess.label: mark == "right"}


def _why_it_differs(guess: Rule, secret: Rule, card: Card, previous: Card | None) -> Why:
    """Returns the figure for a card on which a guess and the secret differ, when it follows `previous`."""
    fits = secret.fits(card, previous)
    if fits:
        but = found("state-keeper-says-yes", _("But the secret rule says yes."))
    else:
        but = found("state-keeper-says-no", _("But the secret rule says no."))
    text = together(why_it_says(guess, card, previous), but)
    if previous and (guess.looks_back or secret.looks_back):
        text = together(
            found("state-play-after", _("Play it after {card}."), card=quoted(previous.name)), text
        )
    return Why(guess, (card,), guess.fits(card, previous), fits, text)
