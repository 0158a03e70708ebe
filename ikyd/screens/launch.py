"""Builds the screen for a public call, checking its arguments. On a served page it keeps its work."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from numbers import Integral
from typing import Any

from ikyd.classroom.session import Session
from ikyd.classroom.store import Store
from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, one_of, within
from ikyd.common.settings import Settings
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.decks import load_deck
from ikyd.files.library import Library
from ikyd.games.options import KEEPERS, Options
from ikyd.games.seats import PLAYER_KINDS, PlayerKind
from ikyd.inference.hypotheses import Hypotheses
from ikyd.inference.rule_lookup import rule_meant
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, nodes
from ikyd.screens.activity import Context
from ikyd.screens.explorer import ExplorerScreen
from ikyd.screens.games.game import PANEL_MODES, usual_panel
from ikyd.screens.games.lobby import WAYS, Lobby
from ikyd.screens.home import HomeScreen
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.presenter import log
from ikyd.screens.registry import GAME_SCREENS
from ikyd.screens.screen import DisplayOptions, Screen
from ikyd.screens.seat import SeatScreen
from ikyd.screens.stored_lesson import StoredLessonScreen
from ikyd.teaching.lesson import Lesson

# A served call of `ikyd.play` keeps its game under a digest of these arguments. This is part of the store's
# format: an argument that is added later may join the digest only where it is given.
_IN_THE_KEY = "game seed players keeper difficulty secret rings coop close_calls panel whole_class"


def seated(title: str, settings: Settings, build: Callable[[Session], Screen]) -> Screen | None:
    """A screen that keeps its work, if this is a served page. In JupyterLab none does."""
    user = settings.hub_user and f"hub {settings.hub_user}"
    store = settings.store and Store(settings.store, create=not settings.is_served)
    return SeatScreen(title, store, build, user) if store else None


def homes(settings: Settings) -> Callable[[Session], Screen]:
    """Makes home pages, which share one library."""
    library = Library(settings.data, log.warning)  # A fault may quote a secret, so the page only counts them.

    def build(session: Session) -> Screen:
        # Whole-class mode would show a student the answers.
        return HomeScreen(Context(session, library, DisplayOptions(may_project=not settings.is_class)))

    build(Session.alone()).page()  # Compiles the templates now, before anyone is waiting.
    return build


def home(settings: Settings) -> Screen:
    build = homes(settings)
    return seated(HomeScreen.title, settings, build) or build(Session.alone())


def lesson(shown: Lesson, settings: Settings, *, whole_class: bool) -> Screen:
    display = DisplayOptions(whole_class, may_project=whole_class or not settings.is_class)
    kept = seated(
        shown.title, settings, lambda session: StoredLessonScreen(session, shown.name, lambda: shown, display)
    )
    return kept or LessonScreen(Running(shown), display)


def explorer(start: Any, settings: Settings) -> Screen:
    if not isinstance(start, Hypotheses | Deck | None):
        start = load_deck(start, settings.data, {})
    return ExplorerScreen(Context(Session.alone(), Library(settings.data), DisplayOptions()), start)


def game(given: dict[str, Any], settings: Settings) -> tuple[Screen, Callable[[], Lobby]]:
    """`given` has the arguments of `ikyd.play`. The function gives the lobby that is in use."""
    screens = GAME_SCREENS[one_of("game", given["game"], GAME_SCREENS)]
    deck, seed = screens.game.deck if given["deck"] is None else given["deck"], given["seed"]
    names = {name for other in GAME_SCREENS.values() for name in other.game.options.own_names()}
    own = {name: value for name, value in given.items() if name in names}
    deck = deck if isinstance(deck, Deck) else load_deck(deck, settings.data, {})
    options = screens.game.first_options(deck, **own)
    options = replace(options, keeper=one_of("keeper", given["keeper"], KEEPERS))
    players, difficulty = _players(given["players"], options), _difficulty(given["difficulty"], options)
    options = replace(options, players=players, difficulty=difficulty)
    panel = one_of("panel", given["panel"] or usual_panel(options), PANEL_MODES)
    if seed is not None and not isinstance(seed, Integral | str):
        raise IkydError(_("seed: give a whole number, not {value}.").format(value=quoted(repr(seed))))
    secrets, dice = _secrets(given["secret"], options), Dice(None if seed is None else str(seed))
    call = repr([(name, given[name]) for name in _IN_THE_KEY.split()]) + options.rules.deck.name
    key = f"game/{screens.game.name}/{sha256(call.encode(errors='replace')).hexdigest()[:12]}"
    lobbies: list[Lobby] = []

    def build(session: Session) -> Lobby:
        lobby = Lobby(screens, session, key, options, DisplayOptions(bool(given["whole_class"]), panel=panel))
        if lobby.game is None:
            lobby.deal(options, dice, secrets)
        lobbies.append(lobby)
        return lobby

    unkept = build(Session.alone())
    # A secret that is a Python function can't be stored.
    can_be_kept = not any(isinstance(node, Function) for secret in secrets for node in nodes(secret.formula))
    return (can_be_kept and seated(unkept.title, settings, build)) or unkept, lambda: lobbies[-1]


def _players(given: object, options: Options) -> tuple[PlayerKind, ...]:
    if given is None:
        return WAYS["keeper" if options.keeper == "person" else "alone"].players
    if isinstance(given, int) and 1 <= given <= options.most_players:
        given = ["person"] * given
    if not isinstance(given, list | tuple):
        cause = _("players: give 1 to {most}, or a list such as ['person', 'reasoner'], not {value}.")
        raise IkydError(cause.format(most=options.most_players, value=quoted(repr(given))))
    kinds: list[PlayerKind] = [one_of("players", one, PLAYER_KINDS) for one in given]
    return tuple(kinds)


def _difficulty(given: object, options: Options) -> int | None:
    if given is None:
        return options.difficulty
    word = one_of("difficulty", given, [*map(str, options.levels), "any"])
    return None if word == "any" else int(word)


def _secrets(given: Any, options: Options) -> tuple[Rule, ...]:
    prompts, secrets = options.prompts(), []
    if given is None:
        return ()
    with within("secret"):
        if options.keeper == "table":
            raise IkydError(_("the table companion is not told the secret."))
        written = given if isinstance(given, list | tuple) else [given]
        if len(written) != len(prompts):
            text = ngettext("give one rule.", "give a list of {n} rules, one for each ring.", len(prompts))
            raise IkydError(text.format(n=len(prompts)))
        for one, prompt in zip(written, prompts, strict=True):
            rule = rule_meant(one, prompt.rules) if isinstance(one, str) else prompt.rules.deck.rule(one)
            prompt.check(rule)
            secrets.append(prompt.rules.space.as_listed(rule))
    return tuple(secrets)
