"""The Knower's work: the deal, the secrets, and the choice of clues."""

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
    """A rule card for each ring. If they can, they differ, and can judge as many things as are `needed`."""
    secrets: list[Rule] = []
    for ring in rings:
        marked = of_difficulty(list(ring.rules), difficulty)
        marked = [rule for rule in marked if _decided([*secrets, rule]).bit_count() >= needed] or marked
        secrets.append(chance.choice([rule for rule in marked if rule not in secrets] or marked))
    return tuple(secrets)


def _decided(secrets: Sequence[Rule]) -> int:
    """The things that are arguable under none of them."""
    return reduce(and_, (yes | no for yes, no in (secret.answers(None) for secret in secrets)))


def deal(options: RingsOptions, secrets: tuple[Rule, ...], chance: Random) -> RingsGame:
    """Shuffles and deals, leaving out each thing that is arguable under a secret."""
    rings, coop = options.checked_rings(), options.is_coop
    for secret in secrets:
        check_secret(secret)
    decided = _decided(secrets)
    order = shuffled((thing for thing in options.rules.deck if decided >> thing.index & 1), chance)
    size = options.hand_size(len(order))
    first = size * (1 + coop)
    last = first + size * len(options.players)
    hands = tuple(order[start : start + size] for start in range(first, last, size))
    return RingsGame(rings, secrets, hands, order[:first], order[last:], coop)


def best_clue(game: RingsGame, state: RingsState) -> GiveClue:
    """The thing in the Knower's hand that leaves the fewest ways for the rings' rules to be."""

    def ways_left(thing: Card) -> int:
        after = Placement(thing, region_of(thing, game.secrets)).taught(state.hypothesis_sets)
        # A ring whose secret is off the list may have no rule left, which must not hide the others.
        return prod(len(seen) or 1 for seen in after)

    thing = min(state.knower_hand, key=ways_left)
    return GiveClue(thing.name, region_of(thing, game.secrets))
