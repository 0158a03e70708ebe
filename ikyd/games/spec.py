"""A spec holds what the rest of the kit needs to know of a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ikyd.common.activity import Running, Setup
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.games.match import Match, Secrets
from ikyd.games.options import Options
from ikyd.games.results import Result
from ikyd.games.seats import Strength
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import listed_space
from ikyd.rules.deck import Deck


def rule_cards(deck: Deck) -> Hypotheses:
    """Returns the deck's rule cards as hypotheses, and refuses a deck that has none."""
    if not deck.rules:
        cause = _("A game needs rule cards, but the deck {name} has none.")
        raise IkydError(cause.format(name=quoted(deck.name)))
    return Hypotheses.of(listed_space(deck, None))


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    # The name is part of the store's format.
    name: str
    title: str
    picture: str
    idea: str
    deck: str
    options: type[Options]
    match: Callable[[Any, Secrets, Dice], Match[Any, Any]]
    companion: Callable[[Any], Setup[Any, Any]]
    simulate: Callable[[Any, int, int, Sequence[Strength]], Iterable[Result]]

    def first_options(self, deck: Deck, **own: object) -> Options:
        """Returns the options with which the game starts on a deck.

        `own` may name the options of any game, but it is an error to switch on one that this game lacks.
        """
        rules = rule_cards(deck)
        options = self.options(rules).with_rules(rules)
        for name, value in own.items():
            if value and name not in options.own_names():
                cause = _("{argument}: this is not a choice in {game}.")
                raise IkydError(cause.format(argument=name, game=self.title))
            options = options.with_own(name, value)
        return options

    def start(self, options: Options, secrets: Secrets, dice: Dice) -> Running[Any, Any]:
        """Returns a match, or a table companion."""
        if options.keeper == "table":
            return Running(self.companion(options))
        return self.match(options, secrets, dice)
