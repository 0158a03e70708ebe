"""People sit at a table, and so do computer players of several strengths."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

Strength = Literal["random", "beginner", "learner", "thinker", "expert", "cautious", "reasoner"]
PlayerKind = Literal["person"] | Strength
# Who earned a seat's win: its own player, the computer that stood in for them, or the two between them.
Earner = Literal["player", "computer", "both"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
# Each of these strengths beats the one before it in about seven games of ten. "cautious" is left out, because
# it is nearly as strong as "reasoner".
LADDER: tuple[Strength, ...] = ("random", "beginner", "learner", "thinker", "expert", "reasoner")
# The usual opponent.
GENTLE: Strength = "learner"
# The computer that takes over a seat plays sensibly, but doesn't do the table's reasoning for it.
STAND_IN: PlayerKind = GENTLE
# The strengths that `ikyd simulate` seats unless it is told otherwise.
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
    # The seat has a student's name, but the computer is playing it.
    is_taken_over: bool = False
    is_bot: bool = False

    @property
    def stand_in(self) -> "Player":
        """Returns the computer, as the maker of the moves that it played in this person's seat."""
        return replace(self, kind=STAND_IN, name=_("The computer"), is_you=False, is_taken_over=True)

    @property
    def in_person(self) -> "Player":
        """Returns the player as the maker of their own moves, even if the computer has their seat now."""
        return replace(self, kind="person", is_taken_over=False) if self.is_taken_over else self

    @property
    def is_person(self) -> bool:
        return self.kind == "person"

    @property
    def can_be_asked(self) -> bool:
        """Says whether a person may ask this player what it thinks.

        Only a learner may be asked, since it may well be wrong. A stronger player would do the person's
        thinking.
        """
        return self.kind in LADDER[1:-1]

    @property
    def role(self) -> str:
        return _("Bot") if self.is_bot else PLAYER_KINDS[self.kind]

    def wins(self, earner: Earner) -> Feedback:
        """Returns the sentence that announces the win of this player's seat."""
        if earner == "computer":
            return found("win-computer", _("The computer wins!"))
        if earner == "both":
            return found("win-with-computer", _("{who} and the computer win together!"), who=self.name)
        if self.is_you:
            return found("win-you", _("You win!"))
        return found("win-player", _("{who} wins!"), who=self.name)


def simplest(seen: Hypotheses) -> Rule | None:
    """Returns the cautious player's guess: the shortest rule left, preferring any that don't look back.

    It ignores the rule cards' difficulty, so that simulated games can be a check on those marks.
    """
    return min(seen, key=lambda rule: (rule.looks_back, len(rule.text.split())), default=None)
