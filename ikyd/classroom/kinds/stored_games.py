"""A game's set-up as the store holds it, and the game that a stored work comes back as."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from ikyd.classroom.store.logs import Work
from ikyd.classroom.store.works import Works
from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.games.bots import Bot
from ikyd.games.dealing import Deal
from ikyd.games.match import Match
from ikyd.games.options import Keeper, Options
from ikyd.games.seats import PlayerKind
from ikyd.games.spec import GameSpec, rule_cards
from ikyd.games.who import game as who
from ikyd.rules.deck import Deck

# In format 1, each game's set-up has the options of both the first two games.
_FORMAT_1 = {"close_calls": False, "rings": (), "coop": False}


class _Setup(msgspec.Struct):
    """A game's own options stand beside these."""

    players: tuple[PlayerKind, ...]
    keeper: Keeper
    difficulty: int | None
    # For the shuffles and computer moves that are still to come.
    seed: str
    # A table companion has none.
    deal: Deal | None


class Dealt(NamedTuple):
    """A game, and what it was dealt from."""

    options: Options
    dice: Dice
    running: Running[Any, Any]


def keep_game(
    works: Works,
    owner: tuple[int, int | None],
    key: str,
    game: GameSpec,
    dealt: Dealt,
    follows: int | None = None,
) -> Work:
    """Stores a game that has just been dealt, and from now on each of its moves."""
    options, dice, running = dealt
    deal = running.deal if isinstance(running, Match) else None
    common = _Setup(options.players, options.keeper, options.difficulty, str(dice.seed), deal)
    setup = msgspec.to_builtins(common)
    own = {name: getattr(options, name) for name in options.own_names()}
    own = {name: value for name, value in own.items() if value or name in _FORMAT_1}
    own |= {"bots": sorted(options.bots)} if options.bots else {}
    text = msgspec.json.encode(setup | _FORMAT_1 | own)
    kind = game.name if deal else f"{game.name} companion"
    work = works.begin(owner, key, kind, options.rules.deck, text.decode(), running.activity.log, follows)
    works.follow(work, running)
    return work


def resume_game(works: Works, work: Work, game: GameSpec, bots: Mapping[int, Bot] | None = None) -> Dealt:
    """A function can't be stored, so those of `bots` that had a seat take it again."""
    with works.reading_back(work):
        stored = msgspec.json.decode(work.setup)
        setup = msgspec.convert(stored, _Setup)
        options = game.options(rule_cards(works.deck(work)), setup.players, setup.keeper, setup.difficulty)
        for name in stored.keys() & set(options.own_names()):
            options = options.with_own(name, stored[name])
        seated = {seat: bot for seat, bot in (bots or {}).items() if seat in stored.get("bots", ())}
        options, dice = replace(options, bots=seated), Dice(setup.seed)
        return Dealt(options, dice, works.follow(work, game.start(options, setup.deal or (), dice)))


def keep_who(works: Works, owner: tuple[int, int], key: str, deck: Deck, dice: Dice) -> Work:
    return works.begin(owner, key, who.KIND, deck, msgspec.json.encode(who.dealt(deck, dice)).decode())


def resume_who(works: Works, work: Work) -> Running[who.WhoState, who.Move]:
    with works.reading_back(work):
        game = who.WhoGame(works.deck(work), msgspec.json.decode(work.setup, type=who.WhoDeal))
        return works.follow(work, Running(game))
