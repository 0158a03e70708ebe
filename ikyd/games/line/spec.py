"""The rest of the kit knows the line game through this spec."""

from ikyd.common.translation import _
from ikyd.games.line.companion import LineCompanion
from ikyd.games.line.match import LineMatch
from ikyd.games.line.options import LineOptions
from ikyd.games.line.simulation import matches, result
from ikyd.games.spec import GameSpec

LINE = GameSpec(
    name="line",
    title=_("I Know…You Don’t"),
    picture="🌮",
    idea=_("Play cards, find the rule, and empty your hand."),
    deck="characters",
    options=LineOptions,
    match=LineMatch,
    companion=lambda options: LineCompanion(options.rules),
    simulate=lambda *arguments: map(result, matches(*arguments)),
)
