"""In deduction the secret is a card or a world, and the scene says which statements are true of it."""

from dataclasses import dataclass, replace
from typing import Self

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.rule_lists import SuspectList
from ikyd.teaching.scenes.scene import SecretScene, Solved
from ikyd.teaching.scenes.suspect_scene import SuspectScene, only_fitting, secret_among, suspects_of
from ikyd.teaching.scenes.told_scene import check_wording


@dataclass(frozen=True)
class CardScene(SuspectScene, SecretScene):
    """This is the scene of a puzzle in deduction, where what remains is the suspects."""

    remaining: Suspects

    @classmethod
    def of_card(cls, secret: Card, suspects: Suspects) -> Self:
        """Returns the scene whose secret is this card, which it holds as a rule that only the card fits."""
        return cls(only_fitting(secret, suspects.deck), suspects)

    @classmethod
    def opening(cls, deck: Deck, suspects: SuspectList | None, secret: GivenRule) -> Self:
        """Returns a puzzle with no clue yet. The secret is a card's name, or a rule that one card fits."""
        left = suspects_of(deck, suspects)
        return cls.of_card(secret_among(left, secret), left)

    @property
    def secret_card(self) -> Card:
        return self.deck.card(self.secret.title)

    def told(self, rule: GivenRule, text: str = "") -> Self:
        """Returns the scene after hearing whether a rule is true of the secret card."""
        statement = self.remaining.rule(rule)
        holds = statement.fits(self.secret_card)
        if holds is None:
            cause = _("the deck can’t say whether {rule} is true of the secret.")
            raise IkydError(cause.format(rule=quoted(statement.text)))
        left = self.remaining.told(statement, holds, text=text)
        check_wording(left.clues[-1])
        return self.leaving(left)

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        scene = self.opening(self.deck, [card.name for card in self.remaining.after(0)], secret)
        return replace(scene, own_spaces=self.own_spaces)

    @property
    def solution(self) -> Card:
        return self.secret_card

    def solved(self) -> Solved | None:
        return Solved(self.secret, self.summary, self.secret_card) if self.clue_count else None
