"""Who sits at a table: people, and computer players of three strengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ikyd.logic.translation import _

Strength = Literal["random", "cautious", "reasoner"]
Sitter = Literal["person"] | Strength
STRENGTHS: tuple[Strength, ...] = ("random", "cautious", "reasoner")
SITTERS: dict[Sitter, str] = {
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
    sitter: Sitter
    name: str
    picture: str
    # The only person at the table is called "You".
    is_you: bool = False

    @property
    def is_person(self) -> bool:
        return self.sitter == "person"

    @property
    def role(self) -> str:
        return SITTERS[self.sitter]

    @property
    def wins(self) -> str:
        return _("You win!") if self.is_you else _("{who} wins!").format(who=self.name)


def seated(sitters: Sequence[Sitter], *, with_keeper: bool = False) -> tuple[Seat, ...]:
    """The seats, clockwise from the Keeper's left. `with_keeper` says that the Keeper is a person too."""
    alone = sitters.count("person") == 1 and not with_keeper
    return tuple(
        Seat(number, sitter, _("You"), picture, is_you=True)
        if alone and sitter == "person"
        else Seat(number, sitter, name, picture)
        for number, (sitter, (name, picture)) in enumerate(zip(sitters, _ANIMALS, strict=False))
    )
