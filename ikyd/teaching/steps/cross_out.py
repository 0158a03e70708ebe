"""In this step the student sees a clue, and crosses out the rules that they think it removes."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.induction.panel import count_crossed_out
from ikyd.inference.induction.reasons import against
from ikyd.inference.panel import Note
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.rules import RuleSet
from ikyd.teaching.scenes.figures import Why
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import (
    Mark,
    Outcome,
    Question,
    fallen_notes,
    headed,
    mark_for_crossing_out,
)
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import CardName, Task

_MOST_NAMED = 2


class CrossOut(Task, tag="cross-out"):
    """The student sees a clue, and marks the rules that it removes.

    card: the clue. The Keeper says whether it fits.
    run: in its place, 2 to 7 cards that are judged together.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Cross out")
    answer_type = RuleSet
    must_ask = "which rules"
    card: CardName | None = None
    run: Annotated[list[CardName], Meta(min_length=2, max_length=7)] | None = None

    def _cards(self, scene: RuleScene) -> tuple[Card, ...]:
        if (self.card is None) == (self.run is None):
            raise IkydError(_("it needs either one “card” or a “run” of cards."))
        return scene.cards(self.run or [str(self.card)])

    def check(self, scene: RuleScene) -> None:
        if self.hides_the_list:
            raise IkydError(_('it can’t be answered without the list, so give it: panel = "list"'))

    def opened(self, scene: RuleScene) -> RuleScene:
        return scene.ran(self._cards(scene))

    def question(self, scene: RuleScene) -> Question:
        fits = self.opened(scene).remaining.clues[-1].fits
        if self.run is None:
            clue = _("This card fits.") if fits else _("This card does not fit.")
        else:
            clue = _("These all fit, in this order.") if fits else _("At least one of these does not fit.")
        prompt = self.prompt or f"{clue} {_('Which rules must go?')}"
        return Question(prompt, _("Tap each rule you want to cross out."), self._cards(scene), fits=fits)

    def key(self, scene: RuleScene) -> Choices:
        fallen = scene.remaining.alive ^ self.opened(scene).remaining.alive
        return tuple(scene.remaining.space.rules[place].text for place in members(fallen))

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        before = scene.remaining
        after = self.opened(scene).remaining
        rules = before.space.rules
        fallen = before.alive ^ after.alive

        def rules_in(bitset: int) -> list[Rule]:
            return [rules[place] for place in members(bitset)]

        def explain(place: int) -> Why:
            return Why.of_clue(rules[place], after.felled_by(place) or after.clues[-1])

        def explain_first(bitset: int) -> Why:
            """Explains the first rule in the bitset, or else the first that is left, or else any."""
            return explain(next(members(bitset or after.alive), 0))

        if choices is None:
            headline = count_crossed_out(fallen.bit_count())
            notes = fallen_notes(before, after)
            return Outcome("shown", after, headline, (), notes, explain_first(fallen), explain=explain)

        marked = sum({1 << before.space.place(text) for text in choices})
        if marked & ~before.alive:
            raise IllegalMove(_("That rule is already crossed out."))
        caught = marked & fallen
        missed = fallen & ~marked
        spared = marked & ~fallen
        mark = mark_for_crossing_out(marked, fallen, before.alive)
        notes = fallen_notes(before, after)
        if mark != "wrong":
            notes |= dict.fromkeys(members(caught), Note("found", found("note-caught", _("You found it"))))
        notes |= dict.fromkeys(members(missed), Note("missed", found("note-missed", _("Look again"))))
        can_stay = found("note-can-stay", _("It can stay"))
        for place in members(spared):
            notes[place] = Note("stays", can_stay, against(rules[place], after.clues[-1]))
        if mark != "wrong" or not caught:
            headline = _about_the_fallen(caught.bit_count(), rules_in(missed))
        elif marked == before.alive:
            headline = found("cross-everything", _("Look again: you crossed out every rule."))
        else:
            headline = found("cross-mostly-spared", _("Look again: most of your crosses are wrong."))
        if spared:
            headline = together(headline, _about_the_spared(rules_in(spared)))
        if mark == "right":
            headline = headed(mark, headline)
        why = explain_first(missed or spared or caught)
        misjudged = tuple(rules_in(missed | spared))
        return Outcome(mark, after, headline, (), notes, why, misjudged, explain=explain)

    def answer_in_words(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        space = scene.remaining.space
        key = self.key(scene)
        crossed = (space.rules[space.place(text)] for text in choices)
        return {rule.label: rule.text in key for rule in crossed} or {_("None of them"): not key}


def _about_the_fallen(caught: int, missed: list[Rule]) -> Feedback:
    """Returns a sentence on how many of the rules that must go the student crossed out."""
    fallen = caught + len(missed)
    if not fallen:
        return count_crossed_out(0)
    if not caught and fallen > _MOST_NAMED:
        return found("cross-missed-many", _("Look again: {n} rules must go."), n=fallen)
    if not caught:
        return found("cross-missed", _("Look again: {rules} must go."), rules=_names(missed))
    if missed:
        text = _("You found {caught} of the {n} rules that must go.")
        return found("cross-caught-some", text, caught=caught, n=fallen)
    if fallen == 2:
        return found("cross-caught-both", _("You found both rules that must go."))
    text = ngettext("You found the rule that must go.", "You found all {n} rules that must go.", fallen)
    return found("cross-caught-all", text, n=fallen)


def _about_the_spared(spared: list[Rule]) -> Feedback:
    """Returns a sentence on the rules that the student crossed out wrongly."""
    if len(spared) > _MOST_NAMED:
        return found("cross-spared-many", _("{n} rules that you crossed out can stay."), n=len(spared))
    return found("cross-spared", _("{rules} can stay."), rules=_names(spared))


def _names(rules: list[Rule]) -> str:
    return and_list([quoted(rule.label) for rule in rules])
