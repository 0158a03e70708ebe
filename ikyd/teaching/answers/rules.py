"""Rules as an answer: a set of those on the list, or one that is picked, built or typed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from ikyd.common.activity import Presses
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.inference.induction.panel import RulePanel, Tile
from ikyd.inference.induction.rule_lookup import rule_among
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.builder import RuleBuilder
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.chips.wrong_guess import wrong_guess
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.moves import Answer, Choices
from ikyd.teaching.scenes.questions import Namer, Printed, Worked
from ikyd.teaching.view import LessonView


def _tiles(view: LessonView) -> list[Tile]:
    return cast(RulePanel, view.panel).tiles


class Crossing(Draft):
    tap, pick_action = "cross", "cross"

    @property
    def pickable(self) -> set[str]:
        return {tile.rule.text for tile in _tiles(self.view) if not tile.clue}

    def on_cross(self, value: str) -> None:
        self.picks ^= {value} & self.pickable


class RuleSet(Crossing):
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
    """A rule that is built from chips or typed. The question's options are the ways that are open."""

    def restore(self, earlier: Choices) -> None:
        self.way = next(iter(self.view.question.options))
        self.clear_rule()

    def clear_rule(self) -> None:
        self.builder, self.typed = RuleBuilder(self.view.deck, self.view.question.rows), ""

    @property
    def parts(self) -> Sequence[object]:
        return self, self.builder

    @property
    def example(self) -> Rule | None:
        return wrong_guess(self.view.deck, self.builder.rows, self.view.clues)

    @property
    def listed(self) -> Sequence[Rule]:
        """The rules that the student can see, which may be typed by name and are offered after a slip."""
        return ()

    def read_typed(self) -> Rule:
        return rule_among(self.typed, self.view.deck, self.listed)

    @property
    def rule(self) -> Rule | None:
        """The one that is built, or what the typed text is understood to mean."""
        if self.way == "build":
            return self.builder.rule
        with suppress(IkydError):
            return self.read_typed()
        return None

    @property
    def rule_presses(self) -> Presses:
        return [*self.builder.presses, *[("type", self.typed)] * bool(self.typed)]

    def on_way(self, value: str) -> None:
        self.way = value if value in self.view.question.options else self.way

    def on_type(self, value: str) -> None:
        self.typed = value


class OneRule(RuleMaker):
    """It can be picked from the list, too."""

    macro = "one_rule"

    def restore(self, earlier: Choices) -> None:
        super().restore(earlier)
        self.picks = set(earlier) & self.pickable
        self.typed = earlier[0] if earlier and not self.picks and "type" in self.view.question.options else ""
        self.on_way("type" if self.typed else self.way)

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
        """The log gets what was understood. Text that was not still counts, so that Check can say why."""
        if rule := self.rule:
            return (rule.text,)
        return (self.typed,) if self.way == "type" and self.typed.strip() else ()

    @property
    def presses(self) -> Presses:
        made = [*(("pick", one) for one in self.picks), *self.rule_presses]
        return [*made, ("way", self.way)] if made else []

    def answer(self, *, may_reveal: bool) -> Answer:
        if self.way == "type" and self.typed.strip():
            self.read_typed()  # The step would take a slow rule, since a stored log may hold one.
        return super().answer(may_reveal=may_reveal)

    def on_way(self, value: str) -> None:
        super().on_way(value)
        self.tap = "pick" if self.way == "pick" else ""

    def on_pick(self, value: str) -> None:
        self.picks = {value} & self.pickable or self.picks

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["blank"], printed.key = _("The rule:"), as_markdown(named(worked.before.secret))
