"""Opens a game for `ikyd.play`, checking each argument, and for the home page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from hashlib import sha256
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ikyd.files.decks import load_deck
from ikyd.files.shelf import Shelf
from ikyd.games.dealing import Dice
from ikyd.games.options import KEEPERS, Options
from ikyd.games.rings.kinds import USUAL_RINGS, on_offer
from ikyd.games.seats import SITTERS, Sitter
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, one_of, within
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.naming import rule_meant
from ikyd.logic.rules import Rule
from ikyd.logic.spaces import listed_space
from ikyd.logic.syntax import Function, nodes
from ikyd.logic.translation import _, ngettext, quoted
from ikyd.widgets.games.catalog import GAMES, Boxed
from ikyd.widgets.games.choosing import Asked
from ikyd.widgets.games.game_screen import PANEL_MODES, Look, usual_panel
from ikyd.widgets.games.lobby import Lobby
from ikyd.widgets.live import LiveWindow
from ikyd.widgets.screen import Manner
from ikyd.widgets.seat_screen import seat
from ikyd.widgets.window import Window

if TYPE_CHECKING:
    import pandas as pd


class GameWindow(Window):
    _lobby: Lobby

    def review(self) -> pd.DataFrame:
        """The latest game's moves so far: the rules before and after each, its skill and its luck."""
        from ikyd.games.frames import review_frame

        return review_frame(self._lobby.game.review() if self._lobby.game else None)


class _KeptGameWindow(GameWindow, LiveWindow):
    pass


def first_options(boxed: Boxed, deck: Deck) -> Options:
    rules = _rules(deck)
    return Options(rules, difficulty=_easiest(rules), rings=_rings(None, rules) if boxed.has_rings else ())


def home_lobby(boxed: Boxed, shelf: Shelf, manner: Manner) -> Lobby:
    def on_deck(name: str) -> Options:
        shelf.refresh()
        return first_options(boxed, shelf.deck(name))

    return Lobby(boxed, on_deck(boxed.deck), Look(boxed.title, **asdict(manner)), on_deck)


def open_game(name: str, given: dict[str, Any]) -> GameWindow:
    boxed = GAMES[one_of("game", name, GAMES)]
    for argument in ("close_calls",) if boxed.has_rings else ("rings", "coop"):
        if given[argument]:
            raise IkydError(
                _("{argument}: this is not a choice in {game}.").format(argument=argument, game=boxed.title)
            )
    rules = _rules(boxed.deck if given["deck"] is None else given["deck"])
    keeper = one_of("keeper", given["keeper"], KEEPERS)
    usual = boxed.ways["keeper" if keeper == "person" else "alone"].players
    options = Options(
        rules,
        usual if given["players"] is None else _players(given["players"], boxed),
        keeper,
        _difficulty(given["difficulty"], rules),
        bool(given["close_calls"]),
        _rings(given["rings"], rules) if boxed.has_rings else (),
        bool(given["coop"]),
    )
    panel = one_of("panel", given["panel"] or usual_panel(options), PANEL_MODES)
    seed = given["seed"]
    if seed is not None and not isinstance(seed, Integral | str):
        raise IkydError(_("seed: give a whole number, not {value}.").format(value=quoted(repr(seed))))
    lobby = Lobby(boxed, options, Look(boxed.title, panel, bool(given["whole_class"])))
    asks = boxed.asks(options)
    with within("secret"):
        secrets = _secrets(given["secret"], asks, options)
    lobby.start(Dice(None if seed is None else str(seed)), secrets)
    # Each different call has its own stored game. A secret that is a Python function can't be stored.
    call = repr([(name, value) for name, value in given.items() if name != "deck"]) + rules.deck.name
    activity = f"game/{boxed.name}/{sha256(call.encode(errors='replace')).hexdigest()[:12]}"
    can_be_kept = not any(isinstance(node, Function) for secret in secrets for node in nodes(secret.formula))
    kept = seat(boxed.title, lambda desk: lobby.kept(desk, activity)) if can_be_kept else None
    window = _KeptGameWindow(kept) if kept else GameWindow(lobby)
    window._lobby = lobby
    return window


def _rules(deck: Any) -> Hypotheses:
    deck = deck if isinstance(deck, Deck) else load_deck(deck)
    if not deck.rules:
        raise IkydError(
            _("A game needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
        )
    return Hypotheses.of(listed_space(deck, None))


def _rings(given: object, rules: Hypotheses) -> tuple[str, ...]:
    kinds = [*on_offer(rules)]
    if given is None or (isinstance(given, Integral) and 1 <= int(given) <= len(kinds)):
        return tuple(kinds[: USUAL_RINGS if given is None else int(given)])
    if not isinstance(given, list | tuple | str):
        cause = _("rings: give 1, 2 or 3, or a list such as ['attribute', 'context'], not {value}.")
        raise IkydError(cause.format(value=quoted(repr(given))))
    known = dict.fromkeys([*kinds, *(rule.family for rule in rules if rule.family)])
    return tuple(one_of("rings", kind, known) for kind in ([given] if isinstance(given, str) else given))


def _players(given: object, boxed: Boxed) -> tuple[Sitter, ...]:
    if isinstance(given, int) and 1 <= given <= boxed.most_players:
        given = ["person"] * given
    if not isinstance(given, list | tuple):
        cause = _("players: give 1 to {most}, or a list such as ['person', 'reasoner'], not {value}.")
        raise IkydError(cause.format(most=boxed.most_players, value=quoted(repr(given))))
    sitters: list[Sitter] = [one_of("players", one, SITTERS) for one in given]
    return tuple(sitters)


def _easiest(rules: Hypotheses) -> int | None:
    return min((rule.difficulty for rule in rules if rule.difficulty), default=None)


def _difficulty(given: object, rules: Hypotheses) -> int | None:
    if given is None:
        return _easiest(rules)
    marks = [str(mark) for mark in sorted({rule.difficulty for rule in rules if rule.difficulty})]
    word = one_of("difficulty", given, [*marks, "any"])
    return None if word == "any" else int(word)


def _secrets(given: Any, asks: Sequence[Asked], options: Options) -> tuple[Rule, ...]:
    if given is None:
        return ()
    if options.keeper == "table":
        raise IkydError(_("the table companion is not told the secret."))
    written = given if isinstance(given, list | tuple) else [given]
    if len(written) != len(asks):
        text = ngettext("give one rule.", "give a list of {count} rules, one for each ring.", len(asks))
        raise IkydError(text.format(count=len(asks)))
    secrets = []
    for one, asked in zip(written, asks, strict=True):
        rule = rule_meant(one, asked.rules) if isinstance(one, str) else asked.rules.deck.rule(one)
        asked.check(rule)
        secrets.append(asked.rules.space.as_listed(rule))
    return tuple(secrets)
