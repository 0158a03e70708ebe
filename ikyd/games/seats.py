"""Who sits at a table: people, and computer players of three strengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ikyd.common.translation import _

Strength = Literal["random", "cautious", "reasoner"]
PlayerKind = Literal["person"] | Strength
STRENGTHS: tuple[Strength, ...] = ("random", "cautious", "reasoner")
PLAYER_KINDS: dict[PlayerKind, str] = {
    "person": _("Person"),
    "random": _("Guesser"),
    "cautious": _("Careful"),
    "reasoner": _("Detective"),
}
# Seats have animals' names, so that nobody has to type their own.
_ANIMALS = (
    (_("Fox"), "🦊"),
    (_("Owl"), "🦉"),
    (_("Panda"), "🐼"),
    (_("Frog"), "🐸"),
    (_("Tiger"), "🐯"),
    (_("Koala"), "🐨"),
)


@dataclass(frozen=True)
class Seat:
    number: int
    kind: PlayerKind
    name: str
    picture: str
    # The only person at the table is called "You".
    is_you: bool = False

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def role(self) -> str:
        return PLAYER_KINDS[self.kind]

    @property
    def wins(self) -> str:
        return _("You win!") if self.is_you else _("{who} wins!").format(who=self.name)


def seated(kinds: Sequence[PlayerKind], *, with_keeper: bool = False) -> tuple[Seat, ...]:
    """The seats, clockwise from the Keeper's left. `with_keeper` says that the Keeper is a person too."""
    alone = kinds.count("person") == 1 and not with_keeper
    return tuple(
        Seat(number, kind, _("You"), picture, is_you=True)
        if alone and kind == "person"
        else Seat(number, kind, name, picture)
        for number, (kind, (name, picture)) in enumerate(zip(kinds, _ANIMALS, strict=False))
    )
