"""A scene: the secret and what is known of it so far. It plays the Rule Keeper, and is never shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, quoted
from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


@dataclass(frozen=True)
class Scene:
    secret: Rule = field(hash=False)
    seen: Hypotheses

    def cards(self, names: Iterable[object]) -> tuple[Card, ...]:
        return tuple(self.seen.deck.card(str(name)) for name in names)

    def verdict(self, card: Card) -> bool | None:
        """What the Keeper would say of a card played next. None if the deck can't say."""
        return self.secret.verdict(card, self.seen.last)

    def tested(self, card: Card) -> "Scene":
        """The scene after the Keeper has judged a card."""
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
