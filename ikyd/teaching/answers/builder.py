"""A rule that is being built from chips."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.rule_chips import JOINTS, ChipPlace, ChipRow, built_rule


class RuleBuilder:
    def __init__(self, deck: Deck, rows: Sequence[ChipRow]) -> None:
        self.deck, self.rows, self.joint = deck, rows, "and"
        self.chips: set[ChipPlace] = set()

    @property
    def joints(self) -> dict[str, str]:
        """Those that make sense for the rows in use."""
        count = len({row for row, _place in self.chips})
        return {name: word for name, word in JOINTS.items() if count == 2 or (count > 2 and name != "xor")}

    @property
    def rule(self) -> Rule | None:
        return built_rule(self.deck, self.rows, self.chips, self.joint)

    @property
    def presses(self) -> Presses:
        made = [("part", f"{row}.{place}") for row, place in sorted(self.chips)]
        return made + [("join", self.joint)] * (self.joint != "and")

    def on_part(self, value: str) -> None:
        places = ((at, n) for at, row in enumerate(self.rows) for n in range(len(row.options)))
        self.chips ^= {place for place in places if value == "{}.{}".format(*place)}
        self.joint = self.joint if self.joint in self.joints else "and"

    def on_join(self, value: str) -> None:
        self.joint = value if value in self.joints else self.joint
