"""A rule builder keeps the chips that a student has tapped, and the word that joins their rows."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.partial_rules import chips_toward
from ikyd.teaching.chips.rule_chips import JOINTS, ChipPlace, ChipRow, built_rule


class RuleBuilder:
    def __init__(self, deck: Deck, rows: Sequence[ChipRow]) -> None:
        self.deck = deck
        self.rows = rows
        self.joint = "and"
        self.chips: set[ChipPlace] = set()

    @property
    def joints(self) -> dict[str, str]:
        """Returns the joints that make sense for the rows in use. "xor" joins only two rows."""
        rows_in_use = len({row for row, _place in self.chips})
        if rows_in_use < 2:
            return {}
        return {name: word for name, word in JOINTS.items() if rows_in_use == 2 or name != "xor"}

    @property
    def rule(self) -> Rule | None:
        return built_rule(self.deck, self.rows, self.chips, self.joint)

    @property
    def presses(self) -> Presses:
        presses = [("part", f"{row}.{place}") for row, place in sorted(self.chips)]
        if self.joint != "and":
            presses.append(("join", self.joint))
        return presses

    def take_up(self, rule: Rule) -> bool:
        """Taps the chips for as much of a rule as it can, and says whether there were any."""
        found = chips_toward(rule, self.rows)
        if found is None:
            return False
        self.chips, joint = found
        self.joint = joint if joint in self.joints else "and"
        return True

    def on_part(self, value: str) -> None:
        """Turns on or off the chip that a value such as "0.2" names."""
        for at, row in enumerate(self.rows):
            for place in range(len(row.options)):
                if value == f"{at}.{place}":
                    self.chips ^= {(at, place)}
        if self.joint not in self.joints:
            self.joint = "and"

    def on_join(self, value: str) -> None:
        if value in self.joints:
            self.joint = value
