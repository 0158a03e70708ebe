"""Who sits at a table: people, and computer players of several strengths."""

from dataclasses import dataclass
from typing import Literal, get_args

from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

Strength = Literal["random", "beginner", "learner", "thinker", "expert", "cautious", "reasoner"]
PlayerKind = Literal["person"] | Strength
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
# Each rung beats the one below in about seven games of ten. Careful is too near the top to be one.
LADDER: tuple[Strength, ...] = ("random", "beginner", "learner", "thinker", "expert", "reasoner")
GENTLE: Strength = "learner"
# Those that `ikyd simulate` seats unless it is told otherwise.
USUAL_STRENGTHS: tuple[Strength, ...] = ("random", "cautious", "reasoner")
PLAYER_KINDS: dict[PlayerKind, str] = {
    "person": _("Person"),
    "random": _("Guesser"),
    "beginner": _("Beginner"),
    "learner": _("Learner"),
    "thinker": _("Thinker"),
    "expert": _("Expert"),
    "cautious": _("Careful"),
    "reasoner": _("Detective"),
}
# Seats have animals' names, so that nobody has to type their own.
ANIMALS = (
    (_("Fox"), "🦊"),
    (_("Owl"), "🦉"),
    (_("Panda"), "🐼"),
    (_("Frog"), "🐸"),
    (_("Tiger"), "🐯"),
    (_("Koala"), "🐨"),
)


@dataclass(frozen=True)
class Player:
    number: int
    kind: PlayerKind
    name: str
    picture: str
    # The only person at the table is called "You".
    is_you: bool = False
    # It has a student's name, but the computer is playing it.
    is_taken_over: bool = False
    is_bot: bool = False

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def can_be_asked(self) -> bool:
        """A learner may well be wrong. The others' word would do a person's thinking."""
        return self.kind in LADDER[1:-1]

    @property
    def role(self) -> str:
        return _("Bot") if self.is_bot else PLAYER_KINDS[self.kind]

    @property
    def wins(self) -> str:
        if self.is_taken_over:
            return _("The computer wins!")
        return _("You win!") if self.is_you else _("{who} wins!").format(who=self.name)


def simplest(seen: Hypotheses) -> Rule | None:
    """The cautious player's guess: the shortest survivor. It ignores difficulty, so games can check that."""
    return min(seen, key=lambda rule: (rule.looks_back, len(rule.text.split())), default=None)
