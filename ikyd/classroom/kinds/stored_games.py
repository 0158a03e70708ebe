"""A game with seats is stored as its options and its deal, and comes back from them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from ikyd.classroom.kinds.kind import Owner
from ikyd.classroom.store.logs import Work, decoded
from ikyd.classroom.store.works import Works
from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.games.bots import Bot
from ikyd.games.dealing import Deal
from ikyd.games.match import Match
from ikyd.games.options import Keeper, Options
from ikyd.games.seats import PlayerKind
from ikyd.games.spec import GameSpec, rule_cards


class _Setup(msgspec.Struct, omit_defaults=True):
    """These fields are stored for every game. A game's own options are stored beside them."""

    players: tuple[PlayerKind, ...]
    keeper: Keeper
    difficulty: int | None
    # The seed of the shuffles and computer moves that are still to come.
    seed: str
    # A table companion has no deal.
    deal: Deal | None
    # The seats that were played by functions.
    bots: tuple[int, ...] = ()


class Dealt(NamedTuple):
    """This holds a game, and what it was dealt from."""

    options: Options
    dice: Dice
    running: Running[Any, Any]


def companion_name(game: GameSpec) -> str:
    """Returns the name of the kind that a game's table companion is stored as."""
    return f"{game.name} companion"


def _kind_name(game: GameSpec, options: Options) -> str:
    return companion_name(game) if options.keeper == "table" else game.name


def keep_game(
    works: Works, owner: Owner, key: str, game: GameSpec, dealt: Dealt, follows: int | None = None
) -> Work:
    """Stores a game that has just been dealt, and each of its later moves."""
    options, dice, running = dealt
    deal = running.deal if isinstance(running, Match) else None
    bots = tuple(sorted(options.bots))
    common = _Setup(options.players, options.keeper, options.difficulty, str(dice.seed), deal, bots)
    game_options = {name: getattr(options, name) for name in options.own_names()}
    setup = msgspec.json.encode(msgspec.to_builtins(common) | game_options).decode()
    kind = _kind_name(game, options)
    work = works.begin(owner, key, kind, options.rules.deck, setup, running.activity.log, follows)
    _follow(works, work, running)
    return work


def as_dealt(works: Works, work: Work, game: GameSpec, bots: Mapping[int, Bot] | None = None) -> Dealt:
    """Returns a stored game without its moves. It raises an IkydError if the set-up is unsound."""
    setup = decoded(work.setup, _Setup)
    all_fields = decoded(work.setup, dict[str, Any])
    options = game.options(rule_cards(works.deck(work)), setup.players, setup.keeper, setup.difficulty)
    for name in all_fields.keys() & set(options.own_names()):
        options = options.with_own(name, all_fields[name])
    seated = {seat: bot for seat, bot in (bots or {}).items() if seat in setup.bots}
    options = replace(options, bots=seated)
    dice = Dice(setup.seed)
    if options.keeper == "table":
        return Dealt(options, dice, Running(game.companion(options)))
    # A computer Keeper would open the game at once. Its opening is in the log, where it can be checked.
    match = game.match(replace(options, keeper="person"), _checked(setup.deal, options), dice)
    match.options = options
    return Dealt(options, dice, match)


def _checked(deal: Deal | None, options: Options) -> Deal:
    """Returns the deal, or refuses one that no game with these options could have begun with."""
    if deal is None or len(deal.secrets) != len(options.prompts()) or len(deal.hands) != len(options.players):
        raise IkydError(_("The deal does not have a hand for each player, and each of its secrets."))
    hands, pile, keeper_hand = deal.cards(options.rules.deck)
    cards = list(chain(*hands, pile, keeper_hand))
    has_a_card_twice = len(set(cards)) < len(cards)
    if not all(hands) or not pile or has_a_card_twice:
        raise IkydError(_("The deal has an empty hand or pile, or has a card twice."))
    return deal


def resume_game(works: Works, work: Work, game: GameSpec, bots: Mapping[int, Bot] | None = None) -> Dealt:
    """Returns a stored game after its last move. A function can't be stored, so `bots` sit down again."""
    with works.reading_back(work):
        dealt = as_dealt(works, work, game, bots)
        if work.kind != _kind_name(game, dealt.options):
            raise IkydError(_("The set-up is for another kind of work."))
    _follow(works, work, dealt.running)
    return dealt


def _follow(works: Works, work: Work, running: Running[Any, Any]) -> None:
    # A match can't go back to before a bad move, since its players have seen the cards that came later.
    works.follow(work, running, must_be_whole=isinstance(running, Match))
