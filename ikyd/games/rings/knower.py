"""The Knower draws the secrets, deals, and chooses clues."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from operator import and_
from random import Random

from ikyd.common.chance import shuffled
from ikyd.games.dealing import of_difficulty
from ikyd.games.rings.board import Placement, region_of
from ikyd.games.rings.game import RingsGame, RingsState
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import GiveClue
from ikyd.games.rings.options import RingsOptions, check_secret
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


def draw_secrets(
    rings: Sequence[Ring], difficulty: int | None, chance: Random, needed: int = 0
) -> tuple[Rule, ...]:
    """Draws a rule card for each ring. If they can, they differ, and can all judge `needed` things."""
    secrets: list[Rule] = []
    for ring in rings:
        marked = of_difficulty(list(ring.rules), difficulty)
        decisive = [rule for rule in marked if _decided([*secrets, rule]).bit_count() >= needed]
        candidates = decisive or marked
        unused = [rule for rule in candidates if rule not in secrets]
        secrets.append(chance.choice(unused or candidates))
    return tuple(secrets)


def _decided(secrets: Sequence[Rule]) -> int:
    """Returns the bitset of the things to which every secret gives a yes or a no."""
    answers = (secret.answers(None) for secret in secrets)
    return reduce(and_, (yes | no for yes, no in answers))


def deal(options: RingsOptions, secrets: tuple[Rule, ...], chance: Random) -> RingsGame:
    """Shuffles and deals, leaving out each thing that is arguable under a secret."""
    rings = options.checked_rings()
    for secret in secrets:
        check_secret(secret)
    decided = _decided(secrets)
    order = shuffled((thing for thing in options.rules.deck if decided >> thing.index & 1), chance)
    size = options.hand_size(len(order))
    knower_size = 2 * size if options.is_coop else size
    pile_start = knower_size + size * len(options.players)
    hands = tuple(order[start : start + size] for start in range(knower_size, pile_start, size))
    return RingsGame(rings, secrets, hands, order[:knower_size], order[pile_start:], options.is_coop)


def best_clue(game: RingsGame, state: RingsState) -> GiveClue:
    """Returns the clue from the Knower's hand that leaves the fewest combinations of the rings' rules."""

    def ways_left(thing: Card) -> int:
        after = Placement(thing, region_of(thing, game.secrets)).taught(state.hypothesis_sets)
        # A ring whose secret is off the list may have no rule left, which must not hide the others.
        return prod(len(seen) or 1 for seen in after)

    thing = min(state.knower_hand, key=ways_left)
    return GiveClue(thing.name, region_of(thing, game.secrets))
