"""This module checks the arguments that `ikyd.play`, `ikyd.new_game` and `ikyd.tournament` share."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.bots import Bot
from ikyd.games.options import Options
from ikyd.games.seats import PLAYER_KINDS, PlayerKind
from ikyd.inference.induction.rule_lookup import rule_meant
from ikyd.rules.functions import player_name
from ikyd.rules.rule import Rule


def with_players(options: Options, given: object) -> Options:
    """Returns the options with the `given` players in the seats.

    `given` is a number of people, or a list that has for each seat a kind of player, a function or a Bot.
    """
    if isinstance(given, Integral) and 1 <= int(given) <= options.most_players:
        given = ["person"] * int(given)
    if not isinstance(given, list | tuple):
        cause = _("players: give 1 to {most}, or a list such as ['person', 'reasoner'], not {value}.")
        raise IkydError(cause.format(most=options.most_players, value=quoted(repr(given))))
    bots: dict[int, Bot] = {}
    for seat, player in enumerate(given):
        if isinstance(player, Bot):
            bots[seat] = player
        elif callable(player):
            bots[seat] = Bot(player_name(player, _("Bot {number}").format(number=seat + 1)), player)
    # To all but `Match.computer_move`, a bot's seat is a computer's like any other.
    kinds: list[PlayerKind] = [
        "reasoner" if seat in bots else one_of("players", player, PLAYER_KINDS)
        for seat, player in enumerate(given)
    ]
    return replace(options, players=tuple(kinds), bots=bots)


def with_arguments(options: Options, given: Mapping[str, Any]) -> Options:
    """Returns the options with the "players" and the "difficulty" that were given, if any were."""
    if given.get("players") is not None:
        options = with_players(options, given["players"])
    if given.get("difficulty") is not None:
        word = one_of("difficulty", given["difficulty"], [*map(str, options.levels), "any"])
        options = replace(options, difficulty=None if word == "any" else int(word))
    return options


def secrets_given(given: Any, options: Options) -> tuple[Rule, ...]:
    """Returns the checked rules that a `secret` argument names, or no rules if it was left out."""
    prompts = options.prompts()
    if given is None:
        return ()
    secrets = []
    with within("secret"):
        if options.keeper == "table":
            raise IkydError(_("the table companion is not told the secret."))
        given_rules = given if isinstance(given, list | tuple) else [given]
        if len(given_rules) != len(prompts):
            text = ngettext("give one rule.", "give a list of {n} rules, one for each ring.", len(prompts))
            raise IkydError(text.format(n=len(prompts)))
        for given_rule, prompt in zip(given_rules, prompts, strict=True):
            if isinstance(given_rule, str):
                rule = rule_meant(given_rule, prompt.rules)
            else:
                rule = prompt.rules.deck.rule(given_rule)
            prompt.check(rule)
            secrets.append(rule)
    return tuple(secrets)
