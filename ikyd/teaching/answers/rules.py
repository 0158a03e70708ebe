"""These answers are rules: a set of those on the list, or one that is picked, built or typed."""

from collections.abc import Sequence
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.panel import RulePanel, Tile
from ikyd.inference.induction.rule_lookup import rule_named
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.builder import RuleBuilder
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.rule_box import RuleBox
from ikyd.teaching.chips.wrong_guess import wrong_guess
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView


def _tiles(view: LessonView) -> list[Tile]:
    return cast(RulePanel, view.panel).tiles


class Crossing(Draft):
    """In this draft, a tap crosses out a rule that is still standing, or brings it back."""

    tap = "cross"
    pick_action = "cross"

    @property
    def pickable(self) -> set[str]:
        return {tile.rule.text for tile in _tiles(self.view) if not tile.clue}

    def on_cross(self, value: str) -> None:
        if value in self.pickable:
            self.picks ^= {value}


class RuleSet(Crossing):
    """The answer is the rules that the student has crossed out, which may be none."""

    macro = "rule_set"

    def on_none(self, _value: str) -> None:
        self.play(Answer(()))

    def answer(self, *, may_reveal: bool) -> Answer:
        if not (self.picks or may_reveal):
            raise IllegalMove(_("Tap a rule first, or press “None of them”."))
        return Answer(self.choices or None)

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["blank"] = _("Their letters, or “none”:")
        printed.key = as_markdown(", ".join(sorted(map(named, worked.fallen)))) or _("None")


class RuleMaker(Draft):
    """This draft holds a rule that is built from chips or typed.

    The question's options are the ways of giving a rule that are open to the student.
    """

    def restore(self, earlier: Choices) -> None:
        self.way = next(iter(self.view.question.options))
        self.clear_rule()

    def clear_rule(self) -> None:
        view = self.view
        self.builder = RuleBuilder(view.deck, view.question.rows)
        self.box = RuleBox(view.deck, [*self.listed, *view.named_rules], hand_over=self._hand_over)

    def _hand_over(self, part: Rule) -> bool:
        if "build" not in self.view.question.options or not self.builder.take_up(part):
            return False
        self.on_way("build")
        return True

    @property
    def parts(self) -> Sequence[object]:
        return self, self.builder, self.box

    @property
    def example(self) -> Rule | None:
        """Returns a rule to show beside the box for typing. The clues have already ruled it out."""
        return wrong_guess(self.view.deck, self.builder.rows, self.view.clues)

    @property
    def listed(self) -> Sequence[Rule]:
        """Returns the rules in the panel."""
        return ()

    @property
    def rule(self) -> Rule | None:
        """Returns the rule that is built, or that the typed text is understood to mean, if there is one."""
        return self.builder.rule if self.way == "build" else self.box.rule

    @property
    def rule_presses(self) -> Presses:
        return [*self.builder.presses, *self.box.presses]

    def on_way(self, value: str) -> None:
        if value in self.view.question.options and value != self.way:
            self.way = value
            self.box.refusal = ""


class OneRule(RuleMaker):
    """The answer is one rule, which is built, typed, or picked from the list."""

    macro = "one_rule"

    def restore(self, earlier: Choices) -> None:
        super().restore(earlier)
        self.picks = set(earlier) & self.pickable
        if earlier and not self.picks and "type" in self.view.question.options:
            self.box.on_type(earlier[0])
            self.box.on_mean(earlier[0])
        self.on_way("type" if self.box.text else self.way)

    @property
    def listed(self) -> Sequence[Rule]:
        return [tile.rule for tile in _tiles(self.view)]

    @property
    def pickable(self) -> set[str]:
        return {rule.text for rule in self.listed}

    @property
    def rule(self) -> Rule | None:
        if self.way != "pick":
            return super().rule
        return next((tile.rule for tile in _tiles(self.view) if tile.rule.text in self.picks), None)

    @property
    def choices(self) -> Choices:
        """Returns the rule as it was understood, since that is what the log gets.

        Text that was not understood still counts as a choice, so that Check can say what is wrong with it.
        """
        if rule := self.rule:
            return (self._stored_text(rule),)
        if self.way == "type" and self.box.text.strip():
            return (self.box.text,)
        return ()

    def _stored_text(self, rule: Rule) -> str:
        """Returns the rule's text, in brackets if it would otherwise be read back as another rule's name."""
        if rule in self.listed or rule_named(rule.text, rule.deck, self.box.listed) in (None, rule):
            return rule.text
        return f"({rule.text})"

    @property
    def presses(self) -> Presses:
        presses = [*(("pick", pick) for pick in self.picks), *self.rule_presses]
        return [*presses, ("way", self.way)] if presses else []

    def answer(self, *, may_reveal: bool) -> Answer:
        if self.way == "type" and self.box.text.strip():
            # This refuses a rule that is too slow. The step can't, since a stored log may hold such a rule.
            with self.box.committing():
                return Answer(self.choices)
        return super().answer(may_reveal=may_reveal)

    def on_way(self, value: str) -> None:
        super().on_way(value)
        self.tap = "pick" if self.way == "pick" else ""

    def on_pick(self, value: str) -> None:
        if value in self.pickable:
            self.picks = {value}

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["blank"] = _("The rule:")
        printed.key = as_markdown(named(worked.before.secret))
