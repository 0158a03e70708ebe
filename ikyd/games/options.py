"""The choices that are made before a game is dealt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

from ikyd.common.translation import _
from ikyd.games.bots import Bot
from ikyd.games.seats import ANIMALS, Player, PlayerKind
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

# At "table" the Keeper sits with real cards, and the program is only a companion.
Keeper = Literal["computer", "person", "table"]
KEEPERS: tuple[Keeper, ...] = ("computer", "person", "table")


class SecretPrompt(NamedTuple):
    """One secret that is to be chosen: from which rules, and a check that may refuse it."""

    text: str
    rules: Hypotheses
    check: Callable[[Rule], None] = lambda rule: None


@dataclass(frozen=True)
class Options:
    """What every game has. Each game's subclass adds its own."""

    keeper_role: ClassVar[str]
    most_players: ClassVar[int]

    # The deck's rule cards, before any clue.
    rules: Hypotheses
    players: tuple[PlayerKind, ...] = ("person",)
    keeper: Keeper = "computer"
    # None is any difficulty.
    difficulty: int | None = 1
    # At a table of several devices: each player's nickname and picture, the Keeper's name, and whose this is.
    names: tuple[tuple[str, str], ...] = ()
    keeper_name: str = ""
    device: int | Literal["keeper"] | None = None
    # The functions that play some of the computers' seats, by seat.
    bots: Mapping[int, Bot] = field(default_factory=dict, hash=False)

    @cached_property
    def seats(self) -> tuple[Player, ...]:
        """Clockwise from the Keeper's left. "You" have this device, or else are the only person here."""
        alone = self.players.index("person") if self.people == 1 and "person" in self.players else None
        you, names = self.device if self.names else alone, (*self.names, *ANIMALS[len(self.names) :])
        taken_over = {at for at, kind in enumerate(self.players[: len(self.names)]) if kind != "person"}
        return tuple(
            Player(
                number,
                kind,
                self.bots[number].name if number in self.bots else _("You") if number == you else name,
                "🤖" if number in self.bots else picture,
                number == you,
                number in taken_over,
                number in self.bots,
            )
            for number, (kind, (name, picture)) in enumerate(zip(self.players, names, strict=False))
        )

    @property
    def people(self) -> int:
        return self.players.count("person") + (self.keeper == "person")

    @property
    def levels(self) -> list[int]:
        return sorted({rule.difficulty for rule in self.rules if rule.difficulty})

    @property
    def largest_table(self) -> int:
        """How many players this variant can seat."""
        return self.most_players

    @classmethod
    def own_names(cls) -> list[str]:
        return [one.name for one in fields(cls)[len(fields(Options)) :]]

    def with_own(self, name: str, value: Any) -> Self:
        """With one of the game's own options, from `ikyd.play` or from a press. Most are switches."""
        switch: dict[str, Any] = {name: bool(value)} if name in self.own_names() else {}
        return replace(self, **switch)

    def with_rules(self, rules: Hypotheses) -> Self:
        """On another deck, at its easiest."""
        options = replace(self, rules=rules)
        return replace(options, difficulty=min(options.levels, default=None))

    def simplest(self) -> Self:
        """For a kiosk's visitor."""
        return self

    def prompts(self) -> Sequence[SecretPrompt]:
        """What to ask of a person for each secret. It refuses options that no secret could make playable."""
        raise NotImplementedError
