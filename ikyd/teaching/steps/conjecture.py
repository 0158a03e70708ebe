"""In a conjecture the list is the student's own. They make rules, test cards, and announce one rule."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from ikyd.common.errors import IkydError, IllegalMove, within
from ikyd.common.feedback import NOTHING, found
from ikyd.common.translation import _
from ikyd.inference.panel import Note
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.own_rules import OwnRules
from ikyd.teaching.chips.rule_chips import ChipRow, chip_rows, chips_for
from ikyd.teaching.conjecture.inquiry import (
    EXPECTATIONS,
    Inquiry,
    inquiry_after,
    refuting,
)
from ikyd.teaching.conjecture.missed_rules import missed_rules
from ikyd.teaching.conjecture.model_inquiry import model_acts
from ikyd.teaching.conjecture.news import headline
from ikyd.teaching.conjecture.skills import SKILLS, Marked, Skill, slip
from ikyd.teaching.scenes.figures import MissedRules
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Namer, Outcome, Printed, Question, with_verdict
from ikyd.teaching.scenes.rule_lists import TitledRule, own_space
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.state_rule import WAYS
from ikyd.teaching.steps.step import CardName, Task, Walked


class Conjecture(Task, tag="conjecture"):
    """The student makes rules of their own, tests cards, and announces one. Our list is shown only afterward.

    clues: cards that the Keeper judges first. A list among them is a run.
    ways: "build" from chips, "type", or both.
    columns: those that the chips are about. "name" gives chips about spelling.
    skill: what it is marked on: "use-clues", "be-sure", "expect-no", "change-one", "split" or "start-small".
    look_for: or else a rule with a title. It is marked on testing a card that fits it.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Conjecture")
    answer_type = OwnRules
    chooses_clues = True
    clues: list[CardName | Annotated[list[CardName], Meta(min_length=2, max_length=7)]] = []
    ways: Annotated[list[Literal["build", "type"]], Meta(min_length=1)] | None = None
    columns: list[str] = []
    skill: Skill | None = None
    look_for: TitledRule | None = None

    def rows(self, scene: RuleScene) -> tuple[ChipRow, ...]:
        """Returns the rows of chips from which the student can build rules."""
        return chip_rows(scene.deck, scene.remaining.space.looks_back, tuple(self.columns))

    def check(self, scene: RuleScene) -> None:
        with within("“columns”"):
            rows = self.rows(scene)
        if self.skill and self.look_for:
            raise IkydError(_("it can be marked on a “skill” or on “look_for”, but not on both."))
        if "type" not in self._ways(scene) and not chips_for(scene.secret, rows):
            raise IkydError(_("the secret can’t be built from chips, so “ways” must include “type”."))

    def _ways(self, scene: RuleScene) -> Sequence[Literal["build", "type"]]:
        """Returns the author's ways, or both if the chips lack the letters that the secret needs."""
        lacks_chips = scene.secret.reads_other_letters and not chips_for(scene.secret, self.rows(scene))
        return self.ways if self.ways and not lacks_chips else ("build", "type")

    def opened(self, scene: RuleScene) -> RuleScene:
        for clue in self.clues:
            names = clue if isinstance(clue, list) else [clue]
            scene = scene.ran(scene.cards(names))
        return scene

    def inquiry(self, scene: RuleScene, acts: Choices) -> Inquiry:
        return inquiry_after(self.opened(scene), acts)

    def cards_tested(self, choices: Choices) -> Choices:
        acts = (choice.partition(":") for choice in choices)
        return tuple(card for kind, _colon, card in acts if kind in EXPECTATIONS)

    def on_table(self, scene: RuleScene, tests: Choices) -> RuleScene:
        return self.inquiry(scene, tests).scene

    def question(self, scene: RuleScene) -> Question:
        ways = [way for way in self._ways(scene) if way != "build" or self.rows(scene)]
        prompt = self.prompt or _("What could the secret rule be?")
        return Question(prompt, options={way: WAYS[way] for way in ways or ["type"]}, rows=self.rows(scene))

    def _looked_for(self, scene: RuleScene) -> Rule | None:
        """Returns the rule that `look_for` describes, if the step has one."""
        return own_space(scene, [self.look_for]).rules[0] if self.look_for else None

    def key(self, scene: RuleScene) -> Choices:
        return model_acts(Inquiry(self.opened(scene)), self.skill, self._looked_for(scene))

    def key_in_words(self, scene: RuleScene, key: Choices) -> str:
        cards = "; ".join(str(test.card) for test in self.inquiry(scene, key).tests)
        text = _("{rule}. For example, test: {cards}") if cards else "{rule}"
        return text.format(rule=scene.secret.label, cards=cards)

    def _marked(self, scene: RuleScene, inquiry: Inquiry) -> Marked:
        """Marks the work on `look_for`, or else on the `skill`, or else on finding the secret at once."""
        if wanted := self._looked_for(scene):
            for test in inquiry.tests:
                if test.card and wanted.fits(test.card, test.before.scene.remaining.last):
                    text = _("Good thinking: you tested {what}.")
                    return "right", found("conjecture-looked", text, what=wanted.label)
            text = _("Next time, try testing {what}.")
            return "wrong", found("conjecture-did-not-look", text, what=wanted.label)
        if self.skill:
            return SKILLS[self.skill](inquiry)
        if not inquiry.is_solved:
            return "wrong", NOTHING
        wrong_guesses = inquiry.announcements[:-1]
        if not wrong_guesses:
            return "right", NOTHING
        # The Keeper gives no new clue against a rule that an old one refutes.
        if all(map(slip, wrong_guesses)):
            return "partly", slip(wrong_guesses[0])
        return "partly", found("conjecture-guess-gave-clue", _("A wrong guess gave you a new clue."))

    def judge(self, scene: RuleScene, choices: Choices | None) -> Outcome:
        inquiry = self.inquiry(scene, choices or ())
        mark: Mark
        if choices is None:
            mark, line = "shown", NOTHING
        elif inquiry.statements:
            mark, line = self._marked(scene, inquiry)
        else:
            raise IllegalMove(_("Make a rule of your own first."))
        if mark == "right" and not inquiry.is_solved:
            mark = "partly"
        # To find the secret must never earn less than to give up.
        if mark == "wrong" and inquiry.is_solved:
            mark = "partly"
        lines = (line,) if line else ()
        seen = inquiry.scene.remaining
        stated = [act.rule for act in inquiry.statements if act.rule]
        notes = {}
        for rule in stated:
            place = seen.space.find(rule)
            if place is not None:
                notes[place] = Note("unsure", found("conjecture-had-it", _("Your idea")))
        notes |= scene.secret_notes()
        figure = MissedRules(scene.secret, missed_rules(inquiry) if choices else ())
        return Outcome(mark, seen, headline(inquiry), lines, notes, figure, _misjudged(inquiry))

    def answer_in_words(self, scene: RuleScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        inquiry = self.inquiry(scene, choices)
        first = next((act.rule for act in inquiry.announcements if act.rule), None)
        is_right = inquiry.is_solved and len(inquiry.announcements) == 1
        return {first.label if first else _("Asked to be shown"): is_right}

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        clues = self.opened(walked.before).remaining.clues
        cards = []
        for clue in clues[walked.before.clue_count :]:
            cards += with_verdict(clue.cards, clue.fits)
        rules = Printed(walked.question.prompt, cards)
        rules.parts = {"help": _("Write rules that fit every clue."), "lines": 3}
        titles = [_("My card"), _("I expect / It fits?"), _("My rules that go")]
        tests = Printed(_("Say what you expect, then ask your Rule Keeper."), [])
        tests.parts = {"tests": titles, "rows": 5, "blank": _("I announce:")}
        tests.key = walked.answer_in_markdown
        return [rules, tests]


def _misjudged(inquiry: Inquiry) -> tuple[Rule, ...]:
    """Returns each rule that the student stated when a clue had already refuted it."""
    rules = []
    for act in inquiry.statements:
        if act.rule and act.rule not in rules and refuting(act.rule, act.before.scene.remaining):
            rules.append(act.rule)
    return tuple(rules)
