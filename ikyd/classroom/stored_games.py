"""A game's set-up as the store holds it, and the game that a stored work comes back as."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from ikyd.classroom.works import Work, Works, reading_back
from ikyd.games.dealing import Deal, Dice
from ikyd.games.line import table as line
from ikyd.games.options import Keeper, Options
from ikyd.games.rings import table as rings
from ikyd.games.seats import Sitter
from ikyd.games.sitting import Sitting
from ikyd.logic.activity import Running
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.spaces import listed_space

AnyTable = Sitting[Any, Any]
# Each game's table, from an earlier deal or else with secrets drawn afresh.
TABLES: dict[str, Callable[[Options, Deal | None, Dice], AnyTable]] = {
    "line": lambda options, deal, dice: line.Table(options, deal or line.random_secret(options, dice), dice),
    "rings": lambda options, deal, dice: rings.Table(options, deal or (), dice),
}


class _Setup(msgspec.Struct):
    players: tuple[Sitter, ...]
    keeper: Keeper
    difficulty: int | None
    close_calls: bool
    rings: tuple[str, ...]
    coop: bool
    # For the shuffles and computer moves that are still to come.
    seed: str
    deal: Deal | None


class Dealt(NamedTuple):
    """A game before its first move. A table companion has no deal."""

    options: Options
    dice: Dice
    deal: Deal | None


def keep_game(
    works: Works,
    owner: tuple[int, int | None],
    activity: str,
    game: str,
    dealt: Dealt,
    running: Running[Any, Any],
    follows: int | None = None,
) -> Work:
    """Stores a game that has just been dealt, and from now on each of its moves."""
    options, dice, deal = dealt
    setup = _Setup(
        options.players, options.keeper, options.difficulty, options.close_calls, options.rings, options.coop,
        str(dice.seed), deal,
    )  # fmt: skip
    kind, text = game if deal else f"{game} companion", msgspec.json.encode(setup).decode()
    work = works.begin(owner, activity, kind, options.rules.deck, text, running.activity.log, follows)
    running.follow(works.log(work))
    return work


def as_dealt(works: Works, work: Work) -> Dealt:
    with reading_back():
        setup = msgspec.json.decode(work.setup, type=_Setup)
        rules = Hypotheses.of(listed_space(works.deck(work), None))
    options = Options(
        rules, setup.players, setup.keeper, setup.difficulty, setup.close_calls, setup.rings, setup.coop
    )
    return Dealt(options, Dice(setup.seed), setup.deal)


def as_played(works: Works, work: Work) -> AnyTable:
    options, dice, deal = as_dealt(works, work)
    with reading_back():
        table = TABLES[work.kind](options, deal, dice)
        table.follow(works.log(work))
    return table
