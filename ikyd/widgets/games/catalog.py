"""The games on offer: what the home page and the set-up screen say of each, and how each is dealt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ikyd.games.dealing import Dice
from ikyd.games.line import keeper
from ikyd.games.line.table import Table, random_secret
from ikyd.games.options import Keeper, Options
from ikyd.games.seats import Sitter
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _
from ikyd.widgets.games.game_screen import GameScreen, Look
from ikyd.widgets.games.line_companion import LineCompanionScreen
from ikyd.widgets.games.line_screen import LineScreen


class Way(NamedTuple):
    """A way to play, and the seats that it begins with."""

    title: str
    picture: str
    keeper: Keeper
    players: tuple[Sitter, ...]


@dataclass(frozen=True)
class Boxed:
    """A game in its box."""

    name: str
    title: str
    picture: str
    idea: str
    deck: str
    most_players: int
    ways: Mapping[str, Way]
    # The list of rules for each secret. It refuses options that no secret could make playable.
    lists: Callable[[Options], Sequence[Hypotheses]]
    # Deals. The last argument says that the person who keeps the secrets is holding the device.
    screen: Callable[[Options, Dice, tuple[Rule, ...], Look, bool], GameScreen]

    def way_of(self, options: Options) -> str:
        if options.keeper != "computer":
            return "keeper" if options.keeper == "person" else "companion"
        return "pass" if options.people > 1 else "alone" if options.players == ("person",) else "against"


def _ways(keeper_title: str) -> dict[str, Way]:
    return {
        "alone": Way(_("Play alone"), "🔍", "computer", ("person",)),
        "against": Way(_("Play the computer"), "🤖", "computer", ("person", "cautious")),
        "pass": Way(_("Pass the device"), "🤝", "computer", ("person", "person")),
        "keeper": Way(keeper_title, "🔑", "person", ("reasoner",)),
        "companion": Way(_("Table companion"), "🎴", "table", ("person",)),
    }


def _line_lists(options: Options) -> Sequence[Hypotheses]:
    keeper.check_table(options.rules, len(options.players))
    return [options.rules]


def _line_screen(
    options: Options, dice: Dice, secrets: tuple[Rule, ...], look: Look, here: bool
) -> GameScreen:
    if options.keeper == "table":
        return LineCompanionScreen(options.rules, look)
    secret = secrets[0] if secrets else random_secret(options, dice)
    return LineScreen(Table(options, secret, dice), look, keeper_is_here=here)


LINE = Boxed(
    name="line",
    title=_("I Know…You Don’t"),
    picture="🌮",
    idea=_("Play cards, find the rule, and empty your hand."),
    deck="characters",
    most_players=keeper.MOST_PLAYERS,
    ways=_ways(_("Be the Rule Keeper")),
    lists=_line_lists,
    screen=_line_screen,
)
GAMES = {boxed.name: boxed for boxed in (LINE,)}
