"""Builds the screen for a public call, checking its arguments. It keeps its work where it can."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex
from typing import Any, cast

from ikyd.classroom.homework.notebook_work import notebook_session
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Store, StoreError
from ikyd.classroom.store.digests import outline
from ikyd.common.activity import Running
from ikyd.common.chance import checked_dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.settings import Settings
from ikyd.common.translation import _, quoted
from ikyd.files.decks import load_deck
from ikyd.games.arguments import secrets_given, with_arguments
from ikyd.games.notebook_game import Game
from ikyd.games.options import KEEPERS, Options
from ikyd.games.spec import GameSpec
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.remaining import Remaining
from ikyd.rules.deck import Deck
from ikyd.rules.syntax import Function, nodes
from ikyd.screens.activity import ActivitySpec, Context, SoloGame
from ikyd.screens.explorer import EXPLORER, ExplorerScreen
from ikyd.screens.games.game import PANEL_MODES, usual_panel
from ikyd.screens.games.lobby import WAYS, Lobby
from ikyd.screens.home import HomeScreen
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.predicting_stepper import PredictingStepperScreen
from ikyd.screens.presenter import log
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS
from ikyd.screens.screen import DisplayOptions, Screen
from ikyd.screens.seat import SeatScreen
from ikyd.screens.stepper import STEPPER_KIND, StepperScreen
from ikyd.screens.stored_lesson import StoredLessonScreen
from ikyd.screens.work_keys import key_for_game, key_for_solo_game, key_for_start
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.stepper import Stepper

# By the names that `ikyd.play` takes.
_SOLO_GAMES = {key.partition("/")[2]: one for key, one in ACTIVITIES.items() if one.solo_game}


def seated(
    title: str, settings: Settings, build: Callable[[Session], Screen], unbegun: Screen | None = None
) -> Screen | None:
    """A screen that keeps each visitor's work, if this is a served page."""
    user = settings.hub_user and f"hub {settings.hub_user}"
    store = settings.store and Store(settings.store, create=not settings.is_served)
    return SeatScreen(title, store, build, user, unbegun) if store else None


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
    return seated(HomeScreen.title, settings, build) or build(notebook_session(settings.notebook))


def lesson(shown: LessonSetup, settings: Settings, *, whole_class: bool) -> Screen:
    may_project = whole_class or not settings.is_class
    display = DisplayOptions(
        whole_class, may_project, hands_in_as="" if settings.is_served else token_hex(16)
    )
    running: Running[Any, Any] = Running(shown)
    # On a projector, the next class must not begin where the last one stopped.
    if settings.notebook and not whole_class:
        session = notebook_session(settings.notebook, key := f"{LESSON.key}/{outline(shown)}")
        store = session.works.store
        with suppress(StoreError):
            store.remember("student", store.setting("student") or display.hands_in_as)
            display.hands_in_as = store.setting("student") or ""
        session.works.follow(
            session.latest(key) or LESSON.begin(session.works, session.owner, key, shown), running
        )
    screen = LessonScreen(running, display)

    def build(session: Session) -> Screen:
        return StoredLessonScreen(session, shown.name, lambda: shown, display)

    return seated(shown.title, settings, build, screen) or screen


def explorer(start: Any, settings: Settings) -> Screen:
    if not isinstance(start, Hypotheses | Deck | None):
        start = load_deck(start, settings.data, {})
    given = "any" if start is None else key_for_start(start)
    session = notebook_session(settings.notebook, key := f"{EXPLORER.key}/{given}")
    return ExplorerScreen(Context(session, Library(settings.data), DisplayOptions()), start, key)


def stepper(seen: object, settings: Settings, *, predict: bool, belief: bool | str) -> Screen:
    if not isinstance(seen, Remaining):
        cause = _("The stepper takes hypotheses, such as ikyd.hypotheses(deck).yes(card), not {value}.")
        raise IkydError(cause.format(value=quoted(repr(seen))))
    running: Running[Any, Any] = Running(Stepper(seen))
    if not isinstance(seen, Hypotheses):
        if predict or belief:
            raise IkydError(
                _("predict and belief are for hypotheses. For suspects, make a Lesson that asks.")
            )
        return StepperScreen(running)
    sampling = one_of("belief", "weak" if belief is True else belief, ("weak", "strong")) if belief else ""
    if predict and settings.notebook:  # Without predictions there is no work to lose.
        session = notebook_session(settings.notebook, key := f"{STEPPER_KIND.key}/{key_for_start(seen)}")
        session.works.follow(session.work_with(seen.deck, key, STEPPER_KIND), running)
    return PredictingStepperScreen(running, seen, predict=predict, sampling=sampling)


def game_options(given: dict[str, Any], settings: Settings) -> tuple[GameSpec, Options]:
    """`given` has some of the arguments of `ikyd.play`."""
    spec = GAME_SCREENS[one_of("game", given["game"], GAME_SCREENS)].game
    deck = spec.deck if given["deck"] is None else given["deck"]
    names = {name for other in GAME_SCREENS.values() for name in other.game.options.own_names()}
    own = {name: value for name, value in given.items() if name in names}
    options = spec.first_options(
        deck if isinstance(deck, Deck) else load_deck(deck, settings.data, {}), **own
    )
    keeper = one_of("keeper", given.get("keeper", "computer"), KEEPERS)
    players = WAYS["keeper" if keeper == "person" else "alone"].players
    return spec, with_arguments(replace(options, keeper=keeper, players=players), given)


def _solo_game(activity: ActivitySpec, given: dict[str, Any], settings: Settings) -> Screen:
    solo, usual = cast(SoloGame, activity.solo_game), {"keeper": "computer"}
    for name in given.keys() - {"game", "seed", "deck", "whole_class"}:
        if given[name] and given[name] != usual.get(name):
            cause = _("{argument}: this is not a choice in {game}.")
            raise IkydError(cause.format(argument=name, game=activity.title))
    deck = given["deck"]
    if not isinstance(deck, Deck):
        deck = load_deck(deck or solo.usual_deck, settings.data, {})
    key, dice = f"{activity.key}/{key_for_solo_game(given['seed'], deck)}", checked_dice(given["seed"])

    def build(session: Session) -> Screen:
        context = Context(session, Library(settings.data), DisplayOptions(bool(given["whole_class"])))
        return solo.open(context, key, deck, dice)

    screen = build(notebook_session(None if given["whole_class"] else settings.notebook, key))
    return seated(screen.title, settings, build, screen) or screen


def game(given: dict[str, Any], settings: Settings) -> Screen:
    if (name := one_of("game", given["game"], [*GAME_SCREENS, *_SOLO_GAMES])) in _SOLO_GAMES:
        return _solo_game(_SOLO_GAMES[name], given, settings)
    spec, options = game_options(given, settings)
    panel = one_of("panel", given["panel"] or usual_panel(options), PANEL_MODES)
    dice, secrets = checked_dice(given["seed"]), secrets_given(given["secret"], options)
    key = f"game/{spec.name}/{key_for_game(given, options, is_in_notebook=bool(settings.notebook))}"

    def build(session: Session) -> Lobby:
        display = DisplayOptions(bool(given["whole_class"]), panel=panel)
        lobby = Lobby(GAME_SCREENS[spec.name], session, key, options, display)
        if lobby.game is None:
            lobby.deal(options, dice, secrets)
        return lobby

    # A secret that is a Python function can't be stored.
    if any(isinstance(node, Function) for secret in secrets for node in nodes(secret.formula)):
        return build(Session.alone())
    lobby = build(notebook_session(None if given["whole_class"] else settings.notebook, key))
    return seated(lobby.title, settings, build, lobby) or lobby


def table_of(game: Game) -> Screen:
    """A game value's table, as the seat to move would see it."""
    screens, match = GAME_SCREENS[game.name], game.copy_of_match()
    table = screens.table(match, screens.game.title, DisplayOptions(knows_how=True, panel="list"))
    table.holder = match.mover
    return table
