"""The Knower's work: the deal, the secrets, and the choice of clues."""

from collections.abc import Sequence
from math import prod
from random import Random

from ikyd.games.dealing import hand_size, of_difficulty, shuffled
from ikyd.games.options import Options
from ikyd.games.rings.board import Placement, region_of
from ikyd.games.rings.game import Game, State
from ikyd.games.rings.kinds import Ring, rings_of
from ikyd.games.rings.moves import GiveClue
from ikyd.logic.cards import Card
from ikyd.logic.errors import IkydError
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _

FULL_HAND = 5
MOST_FINDERS, MOST_COOP_FINDERS = 5, 3


def is_coop(options: Options) -> bool:
    """A Finder alone always plays co-op."""
    return options.coop or len(options.players) == 1


def checked_rings(options: Options) -> tuple[Ring, ...]:
    """The table's rings. It refuses a table that no secrets could make playable."""
    finders, most = len(options.players), MOST_COOP_FINDERS if options.coop else MOST_FINDERS
    if not 1 <= finders <= most:
        cause = (
            _("Co-op is for 1 to {most} Finders besides the Knower, not {finders}.")
            if options.coop
            else _("Things in Rings is for 1 to {most} Finders besides the Knower, not {finders}.")
        )
        raise IkydError(cause.format(most=most, finders=finders))
    if options.keeper != "table":
        _hand_size(len(options.rules.deck), options)
    return rings_of(options.rules, options.rings)


def _hand_size(things: int, options: Options) -> int:
    # The Knower takes one hand, or in co-op two, and a hand's worth is left to draw from.
    return hand_size(things, len(options.players) + 2 + is_coop(options), spare=0, full=FULL_HAND)


def draw_secrets(rings: Sequence[Ring], difficulty: int | None, chance: Random) -> tuple[Rule, ...]:
    """A rule card for each ring. Rings that share their rule cards get different ones if they can."""
    secrets: list[Rule] = []
    for ring in rings:
        marked = of_difficulty(list(ring.rules), difficulty)
        secrets.append(chance.choice([rule for rule in marked if rule not in secrets] or marked))
    return tuple(secrets)


def check_secret(secret: Rule) -> None:
    if secret.looks_back:
        raise IkydError(_("A ring’s rule can’t look at the previous card."))


def deal(options: Options, secrets: tuple[Rule, ...], chance: Random) -> Game:
    """Shuffles and deals, leaving out each thing that is arguable under a secret."""
    rings, coop = checked_rings(options), is_coop(options)
    decided = -1
    for secret in secrets:
        check_secret(secret)
        answers = secret.answers(None)
        decided &= answers.yes | answers.no
    order = shuffled((thing for thing in options.rules.deck if decided >> thing.index & 1), chance)
    size = _hand_size(len(order), options)
    first = size * (1 + coop)
    last = first + size * len(options.players)
    hands = tuple(order[start : start + size] for start in range(first, last, size))
    return Game(rings, secrets, hands, order[:first], order[last:], coop)


def best_clue(game: Game, state: State) -> GiveClue:
    """The thing in the Knower's hand that leaves the fewest ways for the rings' rules to be."""

    def ways_left(thing: Card) -> int:
        after = Placement(thing, region_of(thing, game.secrets)).taught(state.seens)
        # A ring whose secret is off the list may have no rule left, which must not hide the others.
        return prod(len(seen) or 1 for seen in after)

    thing = min(state.knower_hand, key=ways_left)
    return GiveClue(thing.name, region_of(thing, game.secrets))
