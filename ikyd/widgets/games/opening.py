"""Opens a game for `ikyd.play`, checking each argument, and for the home page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeVar

from ikyd.files.decks import load_deck
from ikyd.games.dealing import Dice
from ikyd.games.options import KEEPERS, Options
from ikyd.games.seats import SITTERS, Sitter
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, hint, within
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.naming import rule_meant
from ikyd.logic.rules import Rule
from ikyd.logic.spaces import listed_space
from ikyd.logic.translation import _, quoted
from ikyd.widgets.games.catalog import GAMES, Boxed
from ikyd.widgets.games.game_screen import PANEL_MODES, Look, usual_panel
from ikyd.widgets.games.lobby import Lobby
from ikyd.widgets.window import Window

if TYPE_CHECKING:
    import pandas as pd

Word = TypeVar("Word", bound=str)


class GameWindow(Window):
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        super().__init__(lobby)

    def review(self) -> pd.DataFrame:
        """The latest game's moves so far: the rules before and after each, its skill and its luck."""
        from ikyd.games.frames import review_frame

        return review_frame(self._lobby.game.review() if self._lobby.game else None)


def home_lobby(boxed: Boxed) -> Lobby:
    rules = _rules(boxed.deck)
    return Lobby(boxed, Options(rules, difficulty=_easiest(rules)), Look(boxed.title, has_home=True))


def open_game(name: str, given: dict[str, Any]) -> GameWindow:
    boxed = GAMES[_one_of("game", name, GAMES)]
    rules = _rules(boxed.deck if given["deck"] is None else given["deck"])
    keeper = _one_of("keeper", given["keeper"], KEEPERS)
    usual = boxed.ways["keeper" if keeper == "person" else "alone"].players
    options = Options(
        rules,
        usual if given["players"] is None else _players(given["players"], boxed),
        keeper,
        _difficulty(given["difficulty"], rules),
        bool(given["close_calls"]),
    )
    panel = _one_of("panel", given["panel"] or usual_panel(options), PANEL_MODES)
    look = Look(boxed.title, panel, bool(given["whole_class"]))
    if given["seed"] is not None and not isinstance(given["seed"], Integral | str):
        raise IkydError(
            _("seed: give a whole number, not {value}.").format(value=quoted(repr(given["seed"])))
        )
    lobby = Lobby(boxed, options, look)
    lobby.start(
        Dice(None if given["seed"] is None else str(given["seed"])),
        _secrets(given["secret"], boxed.lists(options), options),
    )
    return GameWindow(lobby)


def _rules(deck: Any) -> Hypotheses:
    deck = deck if isinstance(deck, Deck) else load_deck(deck)
    if not deck.rules:
        raise IkydError(
            _("A game needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
        )
    return Hypotheses.of(listed_space(deck, None))


def _one_of(argument: str, given: object, known: Iterable[Word]) -> Word:
    for word in known:
        if word == str(given).casefold():
            return word
    cause = _("{argument}: there is no {given}.").format(argument=argument, given=quoted(str(given)))
    raise IkydError(f"{cause} {hint(str(given), known)}")


def _players(given: object, boxed: Boxed) -> tuple[Sitter, ...]:
    if isinstance(given, int) and 1 <= given <= boxed.most_players:
        given = ["person"] * given
    if not isinstance(given, list | tuple):
        cause = _("players: give 1 to {most}, or a list such as ['person', 'reasoner'], not {value}.")
        raise IkydError(cause.format(most=boxed.most_players, value=quoted(repr(given))))
    sitters: list[Sitter] = [_one_of("players", one, SITTERS) for one in given]
    return tuple(sitters)


def _easiest(rules: Hypotheses) -> int | None:
    return min((rule.difficulty for rule in rules if rule.difficulty), default=None)


def _difficulty(given: object, rules: Hypotheses) -> int | None:
    if given is None:
        return _easiest(rules)
    marks = [str(mark) for mark in sorted({rule.difficulty for rule in rules if rule.difficulty})]
    word = _one_of("difficulty", given, [*marks, "any"])
    return None if word == "any" else int(word)


def _secrets(given: object, lists: Sequence[Hypotheses], options: Options) -> tuple[Rule, ...]:
    if given is None:
        return ()
    if options.keeper == "table":
        raise IkydError(_("secret: the table companion is not told the secret."))
    (rules,) = lists
    with within("secret"):
        rule = rule_meant(given, rules) if isinstance(given, str) else rules.deck.rule(given)  # type: ignore[arg-type]
    return (rules.space.as_listed(rule),)
