"""A scene: the secret and what is known of it so far. It plays the Rule Keeper, and is never shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import GivenRule, Space
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Card
from ikyd.rules.rule import Rule


@dataclass(frozen=True)
class Scene:
    secret: Rule = field(hash=False)
    seen: Hypotheses
    # In deduction the secret is one of these cards. `secret` then names it, and `seen` is empty.
    left: Suspects | None = None

    @classmethod
    def of_card(cls, secret: Card, left: Suspects) -> "Scene":
        deck = left.deck
        named = deck.rule_of(s.Compare(s.Cell(NAME), "=", s.Constant(secret.name)))
        return cls(replace(named, title=secret.name), Hypotheses.of(Space(deck, ())), left)

    @property
    def is_deduction(self) -> bool:
        return self.left is not None

    @property
    def suspects(self) -> Suspects:
        if self.left is None:
            raise IkydError(_("it is about a secret card, so its puzzle needs “suspects” or “worlds”."))
        return self.left

    @property
    def secret_card(self) -> Card:
        return self.suspects.deck.card(self.secret.title)

    @property
    def clue_count(self) -> int:
        return len((self.seen if self.left is None else self.left).clues)

    def told(self, rule: GivenRule, text: str = "") -> "Scene":
        """The scene after hearing whether a rule is true of the secret card."""
        left, card = self.suspects, self.secret_card
        if (holds := (said := left.rule(rule)).fits(card)) is None:
            cause = _("the deck can’t say whether {rule} is true of the secret.")
            raise IkydError(cause.format(rule=quoted(said.text)))
        left = left.told(said, holds, text=text)
        if text and not (holds or left.clues[-1].is_an_answer):
            cause = _("{text} is false of the secret. Change the rule, or word it as a question.")
            raise IkydError(cause.format(text=quoted(text)))
        return replace(self, left=left)

    def cards(self, names: Iterable[object]) -> tuple[Card, ...]:
        return tuple(self.seen.deck.card(str(name)) for name in names)

    def verdict(self, card: Card) -> bool | None:
        """What the Keeper would say of a card played next. None if the deck can't say."""
        return self.secret.verdict(card, self.seen.last)

    def tested(self, card: Card) -> "Scene":
        """The scene after the Keeper has judged a card."""
        if self.is_deduction:
            raise IkydError(_("here the secret is a card, so a clue is a statement: give it in “told”."))
        fits = self.verdict(card)
        if fits is None:
            cause = _("The Rule Keeper can’t say whether {card} fits: the deck doesn’t know enough about it.")
            raise IllegalMove(cause.format(card=quoted(card.name)))
        return Scene(self.secret, self.seen.yes(card) if fits else self.seen.no(card))

    def ran(self, cards: tuple[Card, ...]) -> "Scene":
        """The scene after a run: a yes for each card, or else one clue that some card failed."""
        scene = self
        for card in cards:
            scene = scene.tested(card)
            if not scene.seen.clues[-1].fits:
                return Scene(self.secret, self.seen.failed_run(*cards))
        return scene
