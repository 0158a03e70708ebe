"""The rest of the kit knows Things in Rings through this spec."""

from ikyd.common.translation import _
from ikyd.games.rings.companion import RingsCompanion
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.simulation import matches, result
from ikyd.games.spec import GameSpec

RINGS = GameSpec(
    name="rings",
    title=_("Things in Rings"),
    picture="⭕",
    idea=_("Put each thing in its place. Every ring has a secret rule."),
    deck="things",
    options=RingsOptions,
    match=RingsMatch,
    companion=lambda options: RingsCompanion(options.checked_rings()),
    simulate=lambda *arguments: map(result, matches(*arguments)),
)
