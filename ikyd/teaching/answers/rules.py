"""Rules as an answer: a set of those on the list, or one that is picked, built or typed."""

from ikyd.common.activity import Presses
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.rules.rule import Rule
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.blanks import as_markdown
from ikyd.teaching.chips import Chip, built_rule, chip_columns, chip_named, chip_presses, example_test
from ikyd.teaching.moves import Answer, Choices
from ikyd.teaching.questions import Namer, Printed, Worked


class Crossing(Draft):
    tap, pick_action = "cross", "cross"

    @property
    def pickable(self) -> set[str]:
        return {tile.rule.text for tile in self.view.panel.tiles if not tile.clue}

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


class OneRule(Draft):
    """The question's options are the ways to give it: "pick", "build" and "type"."""

    macro = "one_rule"

    def restore(self, earlier: Choices) -> None:
        super().restore(earlier)
        ways, deck = self.view.question.options, self.view.deck
        self.columns, self.example = chip_columns(deck), example_test(deck)
        self.chips: set[Chip] = set()
        self.either, self.tap = False, ""
        self.typed = earlier[0] if earlier and not self.picks and "type" in ways else ""
        self.on_way("type" if self.typed else next(iter(ways)))

    @property
    def pickable(self) -> set[str]:
        return {tile.rule.text for tile in self.view.panel.tiles}

    @property
    def rule(self) -> Rule | None:
        """The one that is picked or built."""
        if self.way == "build":
            return built_rule(self.view.deck, self.chips, either=self.either)
        return next((tile.rule for tile in self.view.panel.tiles if tile.rule.text in self.picks), None)

    @property
    def choices(self) -> Choices:
        if self.way == "type":
            return (self.typed,) if self.typed.strip() else ()
        return (rule.text,) if (rule := self.rule) else ()

    @property
    def presses(self) -> Presses:
        made = [*super().presses, *chip_presses(self.columns, self.chips), *[("join", "or")] * self.either]
        return [*made, ("way", self.way)] if made else []

    def on_way(self, value: str) -> None:
        if value in self.view.question.options:
            self.way, self.tap = value, "pick" if value == "pick" else ""

    def on_pick(self, value: str) -> None:
        self.picks = {value} & self.pickable or self.picks

    def on_chip(self, value: str) -> None:
        self.chips ^= chip_named(self.columns, value)

    def on_join(self, value: str) -> None:
        self.either = value == "or"

    def on_type(self, value: str) -> None:
        self.typed = value

    @staticmethod
    def add_to_paper(printed: Printed, worked: Worked, named: Namer) -> None:
        printed.parts["blank"], printed.key = _("The rule:"), as_markdown(named(worked.before.secret))
