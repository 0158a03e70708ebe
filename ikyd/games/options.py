"""The choices that are made before a game is dealt."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ikyd.games.seats import Seat, Sitter, seated
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.translation import _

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
    # At a table of several devices: each player's nickname and picture, the Keeper's name, and whose this is.
    names: tuple[tuple[str, str], ...] = ()
    keeper_name: str = ""
    device: int | Literal["keeper"] | None = None

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        if not self.names:
            return seated(self.players, with_keeper=self.keeper == "person")
        return tuple(
            Seat(number, sitter, _("You") if number == self.device else name, picture, number == self.device)
            for number, (sitter, (name, picture)) in enumerate(zip(self.players, self.names, strict=True))
        )

    @property
    def people(self) -> int:
        return self.players.count("person") + (self.keeper == "person")
