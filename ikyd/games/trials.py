"""A trial is a seeded game in which a strategy tests cards until it knows the secret."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.chance import Dice, seeded, shuffled
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.frames import frame_of
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.advice import ranked
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.rules.cards import Card
from ikyd.rules.functions import PlainCard, player_name
from ikyd.rules.rule import Rule

if TYPE_CHECKING:
    import pandas as pd

Strategy = Callable[[Hypotheses, list[Any]], Any]
MOST_TESTS = 100


def _positive(seen: Hypotheses, cards: list[Card]) -> Card:
    """Chooses a card that the first rule left expects to fit, for as long as there is such a card."""
    guess = next(iter(seen))
    return next((card for card in cards if guess.fits(card, seen.last)), cards[0])


# A strategy gets its cards already shuffled, so the first of them is a random choice.
BUILT_IN: dict[str, Strategy] = {
    "random": lambda seen, cards: cards[0],
    "positive": _positive,
    "information": lambda seen, cards: ranked(seen, cards)[0].card,
}


class Trial(NamedTuple):
    strategy: str
    game: int
    secret: str
    tests: int
    solved: bool
    rules_left: int


@dataclass(frozen=True, repr=False)
class Trials(Displayable):
    """These are the results of some strategies over many games. They display as a plot."""

    results: tuple[Trial, ...]

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each strategy in each game."""
        return frame_of(self.results, Trial._fields)

    def by_strategy(self) -> dict[str, list[Trial]]:
        trials: dict[str, list[Trial]] = {}
        for trial in self.results:
            trials.setdefault(trial.strategy, []).append(trial)
        return trials

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {summary(trials)}" for name, trials in self.by_strategy().items())


def summary(trials: Sequence[Trial]) -> str:
    text = _("solved {solved} of {games}, in {mean:.1f} tests on average")
    mean = sum(trial.tests for trial in trials) / len(trials)
    return text.format(solved=sum(trial.solved for trial in trials), games=len(trials), mean=mean)


def run_trials(start: Hypotheses, given: object, games: int, seed: int | str) -> Trials:
    """Plays the games. Every strategy meets the same secrets, drawn by weight, and the same shuffles."""
    if not isinstance(start, Hypotheses) or not start.alive:
        raise IkydError(_("Start from some hypotheses that have a rule left, such as ikyd.hypotheses(deck)."))
    check_games(games)
    dice = Dice(seed)
    places = list(members(start.alive))
    weights = start.space.prior()[places].tolist()
    if not any(weights):
        raise IkydError(_("Every rule that is left has a weight of 0."))
    secrets = [start.space.rules[place] for place in dice("secrets").choices(places, weights, k=games)]
    results = []
    for name, strategy in _strategies(given).items():
        for game, secret in enumerate(secrets, 1):
            with (
                within(_("The strategy {name}, in game {game}").format(name=quoted(name), game=game)),
                seeded(f"{seed}/{game}"),
            ):
                seen = _played(start, secret, strategy, dice("game", game))
            tests = len(seen.clues) - len(start.clues)
            results.append(Trial(name, game, secret.shown_text, tests, is_settled(seen, secret), len(seen)))
    return Trials(tuple(results))


def check_games(games: object) -> None:
    if not isinstance(games, Integral) or int(games) < 1:
        cause = _("games must be a whole number, 1 or more, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(games))))


def named(given: object, twice: str, numbered: str) -> dict[str, Any]:
    """Returns the given functions and built-in names in a dict, by name.

    `given` is one of them, several, or already a dict. `twice` is the error's text if two share a name.
    A function with no name is known by its place, which is put into the text `numbered`.
    """
    pairs: Iterable[tuple[Any, Any]]
    if isinstance(given, Mapping):
        pairs = given.items()
    else:
        items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = [
            (player_name(item, numbered.format(number=number)) if callable(item) else item, item)
            for number, item in enumerate(items, 1)
        ]
    by_name: dict[str, Any] = {}
    for name, item in pairs:
        if str(name) in by_name:
            raise IkydError(twice.format(name=quoted(str(name))))
        by_name[str(name)] = item
    return by_name


def _strategies(given: object) -> dict[str, Strategy]:
    by_name = named(
        given,
        _("Two strategies are called {name}. Give a dict from name to strategy."),
        _("Strategy {number}"),
    )
    if not by_name:
        raise IkydError(_("Give at least one strategy."))
    return {
        name: strategy if callable(strategy) else BUILT_IN[one_of("strategy", strategy, BUILT_IN)]
        for name, strategy in by_name.items()
    }


def _played(seen: Hypotheses, secret: Rule, strategy: Strategy, chance: random.Random) -> Hypotheses:
    """Plays one game, and returns the hypotheses at its end."""
    tried: set[tuple[Card, Card | None]] = set()
    for _test in range(MOST_TESTS):
        previous = seen.last if seen.space.looks_back else None
        cards = [card for card in shuffled(seen.deck, chance) if secret.verdict(card, seen.last) is not None]
        untried = [card for card in cards if (card, previous) not in tried]
        if is_settled(seen, secret) or not untried:
            break
        card = _chosen_card(strategy, seen, untried)
        if card not in cards:
            refusal = _("the Rule Keeper can’t judge {card}. Choose from the cards given.")
            raise IkydError(refusal.format(card=quoted(card.name)))
        tried.add((card, previous))
        seen = seen.yes(card) if secret.verdict(card, seen.last) else seen.no(card)
    return seen


def _chosen_card(strategy: Strategy, seen: Hypotheses, untried: list[Card]) -> Card:
    """Asks a strategy for its next test. A student's strategy is given plain cards."""
    try:
        offered = untried if strategy in BUILT_IN.values() else [*map(PlainCard, untried)]
        chosen = strategy(seen, offered)
    except Exception as error:
        raise IkydError(f"{type(error).__name__}: {error}") from error
    if not isinstance(chosen, str | Card | PlainCard):
        cause = _("it must return a card or a card’s name, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(chosen))))
    return seen.deck.card(str(chosen))
