"""Options are the choices that are made before a game is dealt."""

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
    """A prompt asks for one secret. It has the rules to choose from, and a check that may refuse one."""

    text: str
    rules: Hypotheses
    check: Callable[[Rule], None] = lambda rule: None


@dataclass(frozen=True)
class Options:
    """Every game has these options. Each game's subclass adds its own."""

    keeper_role: ClassVar[str]
    most_players: ClassVar[int]

    # The deck's rule cards, before any clue.
    rules: Hypotheses
    players: tuple[PlayerKind, ...] = ("person",)
    keeper: Keeper = "computer"
    # None is any difficulty.
    difficulty: int | None = 1
    # These three are for a table of several devices. They give each player's nickname and picture, the
    # Keeper's name, and whose device this is.
    names: tuple[tuple[str, str], ...] = ()
    keeper_name: str = ""
    device: int | Literal["keeper"] | None = None
    # The functions that play some of the computers' seats, by seat.
    bots: Mapping[int, Bot] = field(default_factory=dict, hash=False)

    @cached_property
    def seats(self) -> tuple[Player, ...]:
        """Returns the players, clockwise from the Keeper's left."""
        your_seat = self._your_seat()
        names = (*self.names, *ANIMALS[len(self.names) :])
        seats = []
        for number, (kind, (name, picture)) in enumerate(zip(self.players, names, strict=False)):
            is_bot = number in self.bots
            is_you = number == your_seat
            if is_bot:
                name = self.bots[number].name
                picture = "🤖"
            elif is_you:
                name = _("You")
            is_taken_over = number < len(self.names) and kind != "person"
            seats.append(Player(number, kind, name, picture, is_you, is_taken_over, is_bot))
        return tuple(seats)

    def _your_seat(self) -> int | Literal["keeper"] | None:
        """Returns who is called "You": whoever has this device, or else the only person in the game."""
        if self.names:
            return self.device
        if self.people == 1 and "person" in self.players:
            return self.players.index("person")
        return None

    @property
    def people(self) -> int:
        """Returns how many people take part, counting the Keeper."""
        return [*self.players, self.keeper].count("person")

    @property
    def levels(self) -> list[int]:
        """Returns the difficulties that the rule cards are marked with."""
        return sorted({rule.difficulty for rule in self.rules if rule.difficulty})

    @property
    def largest_table(self) -> int:
        """Returns how many players this variant can seat."""
        return self.most_players

    @classmethod
    def own_names(cls) -> list[str]:
        """Returns the names of the options that this game adds to the shared ones."""
        shared_count = len(fields(Options))
        return [option.name for option in fields(cls)[shared_count:]]

    def with_own(self, name: str, value: Any) -> Self:
        """Returns a copy with one of the game's own options set, from `ikyd.play` or from a press.

        It takes each option to be a switch, so a subclass deals with any other sort. It ignores an unknown
        name.
        """
        changes: dict[str, Any] = {}
        if name in self.own_names():
            changes[name] = bool(value)
        return replace(self, **changes)

    def with_rules(self, rules: Hypotheses) -> Self:
        """Returns a copy for another deck's rule cards, at their easiest difficulty."""
        options = replace(self, rules=rules)
        return replace(options, difficulty=min(options.levels, default=None))

    def simplest(self) -> Self:
        """Returns the options of the simplest variant, which a kiosk's visitor plays."""
        return self

    def prompts(self) -> Sequence[SecretPrompt]:
        """Returns what to ask a person for each secret. It refuses options that no secret makes playable."""
        raise NotImplementedError
