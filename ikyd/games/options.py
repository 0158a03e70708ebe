"""The choices that are made before a game is dealt."""

from dataclasses import dataclass
from typing import Literal

from ikyd.games.seats import Seat, Sitter, seated
from ikyd.logic.hypotheses import Hypotheses

# At "table" the Keeper sits with real cards, and the program is only a companion.
Keeper = Literal["computer", "person", "table"]
KEEPERS: tuple[Keeper, ...] = ("computer", "person", "table")


@dataclass(frozen=True)
class Options:
    # The deck's rule cards, before any clue.
    rules: Hypotheses
    players: tuple[Sitter, ...] = ("person",)
    keeper: Keeper = "computer"
    # None is any difficulty.
    difficulty: int | None = 1
    # Only the line game has this variant.
    close_calls: bool = False
    # Only Things in Rings has these: the kind of each ring, and its co-op variant.
    rings: tuple[str, ...] = ()
    coop: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return seated(self.players, with_keeper=self.keeper == "person")

    @property
    def people(self) -> int:
        return self.players.count("person") + (self.keeper == "person")
