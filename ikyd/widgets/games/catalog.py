"""The games on offer: what the home page and the set-up screen say of each, and how each is dealt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ikyd.games.dealing import Deal, Dice
from ikyd.games.line import keeper
from ikyd.games.line import table as line
from ikyd.games.options import Keeper, Options
from ikyd.games.rings import knower
from ikyd.games.rings import table as rings
from ikyd.games.seats import Sitter
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _
from ikyd.widgets.games.choosing import Asked
from ikyd.widgets.games.game_screen import GameScreen, Look
from ikyd.widgets.games.line_companion import LineCompanionScreen
from ikyd.widgets.games.line_screen import LineScreen
from ikyd.widgets.games.rings_companion import RingsCompanionScreen
from ikyd.widgets.games.rings_screen import RingsScreen
from ikyd.widgets.games.table_screen import TableScreen

# The secrets that were chosen, if any were, or else a whole earlier deal.
Secrets = tuple[Rule, ...] | Deal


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
    # What to ask of a person for each secret. It refuses options that no secret could make playable.
    asks: Callable[[Options], Sequence[Asked]]
    # Deals. The last argument says that the person who keeps the secrets is holding the device.
    screen: Callable[[Options, Dice, Secrets, Look, bool], GameScreen]
    table_screen: Callable[[Any, Look], TableScreen[Any]]
    has_rings: bool = False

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
        "companion": Way(_("Table companion"), "🃏", "table", ("person",)),
    }


def _line_asks(options: Options) -> Sequence[Asked]:
    keeper.check_table(options.rules, len(options.players))
    return [Asked(_("Rule Keeper"), _("Rule Keeper, choose your secret rule."), options.rules)]


def _line_screen(options: Options, dice: Dice, secrets: Secrets, look: Look, here: bool) -> GameScreen:
    if options.keeper == "table":
        return LineCompanionScreen(options.rules, look)
    secret = (
        secrets if isinstance(secrets, Deal) else secrets[0] if secrets else line.random_secret(options, dice)
    )
    return LineScreen(line.Table(options, secret, dice), look, keeper_is_here=here)


def _rings_asks(options: Options) -> Sequence[Asked]:
    prompt = _("Knower, choose the rule for {ring}.")
    return [
        Asked(_("Knower"), prompt.format(ring=ring.label.name), ring.rules, knower.check_secret)
        for ring in knower.checked_rings(options)
    ]


def _rings_screen(options: Options, dice: Dice, secrets: Secrets, look: Look, here: bool) -> GameScreen:
    if options.keeper == "table":
        return RingsCompanionScreen(knower.checked_rings(options), look)
    return RingsScreen(rings.Table(options, secrets, dice), look, keeper_is_here=here)


LINE = Boxed(
    name="line",
    title=_("I Know…You Don’t"),
    picture="🌮",
    idea=_("Play cards, find the rule, and empty your hand."),
    deck="characters",
    most_players=keeper.MOST_PLAYERS,
    ways=_ways(_("Be the Rule Keeper")),
    asks=_line_asks,
    screen=_line_screen,
    table_screen=LineScreen,
)
RINGS = Boxed(
    name="rings",
    title=_("Things in Rings"),
    picture="⭕",
    idea=_("Put each thing in its place. Every ring has a secret rule."),
    deck="things",
    most_players=knower.MOST_FINDERS,
    ways=_ways(_("Be the Knower")),
    asks=_rings_asks,
    screen=_rings_screen,
    table_screen=RingsScreen,
    has_rings=True,
)
GAMES = {boxed.name: boxed for boxed in (LINE, RINGS)}
