"""This module builds the screen for each public call, after checking the call's arguments.

Each screen keeps its work where it can: in a served page's store, or beside the notebook.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast
from weakref import WeakKeyDictionary

from ikyd.authoring.released_readings import released_hypotheses
from ikyd.classroom.homework.notebooks.sitting import NotebookSitting, key_for_lesson
from ikyd.classroom.homework.notebooks.work import notebook_sitting
from ikyd.classroom.homework.signing import Signer
from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Store
from ikyd.common.activity import Running
from ikyd.common.chance import Dice, checked_dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.settings import Notebook, Settings
from ikyd.common.translation import _, quoted
from ikyd.files.decks import as_released, load_deck
from ikyd.games.arguments import secrets_given, with_arguments
from ikyd.games.notebook_game import Game
from ikyd.games.options import KEEPERS, Options
from ikyd.games.spec import GameSpec
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.remaining import Remaining
from ikyd.rules.deck import Deck
from ikyd.screens.activity import ActivitySpec, Context, SoloGame
from ikyd.screens.booklets import recipe_making
from ikyd.screens.booklets.recipes import AnyRecipe
from ikyd.screens.explorer import EXPLORER, ExplorerScreen
from ikyd.screens.games.game import PANEL_MODES, usual_panel
from ikyd.screens.games.lobby import WAYS
from ikyd.screens.games.opening import GameCall
from ikyd.screens.home import HomeScreen
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.notebook.owner import NotebookOwnerScreen
from ikyd.screens.presenter import log
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS
from ikyd.screens.screen import DisplayOptions, Screen, Standing
from ikyd.screens.seat import SeatScreen
from ikyd.screens.steppers.opening import StepperCall
from ikyd.screens.stored_lesson import StoredLessonScreen
from ikyd.screens.work_keys import (
    key_for_game,
    key_for_solo_game,
    key_for_start,
)
from ikyd.teaching.lessons.dealing import as_dealt, new_version
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library

# The solo games, by the names that `ikyd.play` takes.
_SOLO_GAMES = {key.partition("/")[2]: activity for key, activity in ACTIVITIES.items() if activity.solo_game}
_MOST_TITLE = 200
Build = Callable[[Session], Screen]
# This gives the key of a call's work, and what builds its screen, on its table as the releases read that.
Released = Callable[[], tuple[str, Build]]
# What makes the recipe of each screen that a public call gave. Most recipes are never asked for.
_RECIPES: WeakKeyDictionary[Screen, Callable[[], AnyRecipe]] = WeakKeyDictionary()


def recipe_of(screen: Screen) -> AnyRecipe:
    """Returns the recipe of a widget's screen, or raises an IkydError that says why it can have none."""
    if screen not in _RECIPES:
        raise IkydError(_("It works only while its notebook is running, as in JupyterLab."))
    return _RECIPES[screen]()


def _with_recipe(screen: Screen, recipe: Callable[[], AnyRecipe]) -> Screen:
    _RECIPES[screen] = recipe
    return screen


def seated(
    title: str, settings: Settings, build: Callable[[Session], Screen], unbegun: Screen | None = None
) -> Screen | None:
    """Returns a screen that keeps each visitor's work in the store, or None if the settings name no store."""
    if not settings.store:
        return None
    user = f"hub {settings.hub_user}" if settings.hub_user else ""
    store = Store(settings.store, create=not settings.is_served)
    return SeatScreen(title, store, build, user, unbegun)


def _kept(notebook: Notebook | None, key: str, build: Build, released: Released | None = None) -> Screen:
    """Returns a screen whose work is kept beside the notebook. With no notebook, nothing is kept."""
    if sitting := notebook_sitting(notebook, key):
        return NotebookOwnerScreen(sitting, _resuming(sitting, key, build, released))
    return build(Session.alone())


def _resuming(sitting: NotebookSitting, key: str, build: Build, released: Released | None) -> Build:
    """Returns `build`, but for someone whose only moves were made on the table as a release read it."""

    def resume(session: Session) -> Screen:
        if released and sitting.has_released_work() and not session.last_moved(key):
            with suppress(IkydError):
                old_key, build_as_released = released()
                if session.last_moved(old_key):
                    return build_as_released(session)
        return build(session)

    return resume


def homes(settings: Settings) -> Callable[[Session], Screen]:
    """Returns a function that builds a session's home page. All those pages share one library."""
    library = Library(settings.data, log.warning)  # A fault may quote a secret, so the page only counts them.

    def build(session: Session) -> Screen:
        # Whole-class mode would show a student the answers.
        return HomeScreen(Context(session, library, DisplayOptions(may_project=not settings.is_class)))

    build(Session.alone()).page()  # Compiles the templates now, before anyone is waiting.
    return build


def home(settings: Settings) -> Screen:
    def refuse() -> AnyRecipe:
        text = _(
            "The home page can’t go inside a notebook’s page. Name its lessons and games beside the notebook."
        )
        raise IkydError(text)

    build = homes(settings)
    screen = seated(HomeScreen.title, settings, build) or _kept(settings.notebook, "", build)
    return _with_recipe(screen, refuse)


def _kept_lesson(shown: LessonSetup, notebook: Notebook) -> Screen | None:
    """Returns a lesson whose work is kept beside the notebook, or None if it can't be kept."""
    key = key_for_lesson(shown)
    sitting = notebook_sitting(notebook, key)
    if sitting is None:
        return None

    def build(lesson: LessonSetup, session: Session) -> Screen:
        own_key = key_for_lesson(lesson)
        work = session.latest(own_key) or LESSON.begin(
            session.works, session.owner, own_key, lesson, session.deal_of(lesson)
        )
        with session.works.reading_back(work):
            running = Running(as_dealt(lesson, work.setup))
        return LessonScreen(session.works.follow(work, running), DisplayOptions(signer=sitting))

    def released() -> tuple[str, Build]:
        lesson = shown.as_released() if shown.as_released else shown
        return key_for_lesson(lesson), partial(build, lesson)

    return NotebookOwnerScreen(sitting, _resuming(sitting, key, partial(build, shown), released))


def lesson(shown: LessonSetup, settings: Settings, *, whole_class: bool) -> Screen:
    """Returns the screen for a lesson that Python code asked to show."""
    screen = _lesson(shown, settings, whole_class=whole_class)
    return _with_recipe(screen, partial(recipe_making.of_lesson, shown, whole_class=bool(whole_class)))


def _lesson(shown: LessonSetup, settings: Settings, *, whole_class: bool) -> Screen:
    may_project = whole_class or not settings.is_class
    # On a projector, the next class must not begin where the last one stopped.
    if settings.notebook and not whole_class and (kept := _kept_lesson(shown, settings.notebook)):
        return kept
    display = DisplayOptions(whole_class, may_project, signer=None if settings.is_served else Signer())
    screen = LessonScreen(Running(shown if whole_class else new_version(shown, Dice(None)())), display)

    def build(session: Session) -> Screen:
        return StoredLessonScreen(session, shown.name, lambda: shown, display)

    return seated(shown.title, settings, build, screen) or screen


def explorer(start: Any, settings: Settings) -> Screen:
    """Returns the explorer. `start` is hypotheses, a deck, anything that a deck is loaded from, or None."""
    if not isinstance(start, Hypotheses | Deck | None):
        start = load_deck(start, settings.data, {})
    start_key = "any" if start is None else key_for_start(start)
    key = f"{EXPLORER.key}/{start_key}"

    def build(session: Session, start: Any = start, key: str = key) -> Screen:
        return ExplorerScreen(Context(session, Library(settings.data), DisplayOptions()), start, key)

    def released() -> tuple[str, Build]:
        old = as_released(start) if isinstance(start, Deck) else released_hypotheses(start)
        old_key = f"{EXPLORER.key}/{key_for_start(old)}"
        return old_key, partial(build, start=old, key=old_key)

    screen = _kept(settings.notebook, key, build, None if start is None else released)
    screen = seated(screen.title, settings, build, screen) or screen
    return _with_recipe(screen, partial(recipe_making.of_explorer, start, key))


def _stepper_call(seen: object, *, predict: bool, belief: bool | str, title: object) -> StepperCall:
    if not isinstance(seen, Remaining | GridWalk):
        cause = _("The stepper takes hypotheses, suspects, an argument or a truth table, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(seen))))
    if belief and not isinstance(seen, Hypotheses):
        raise IkydError(_("belief is only for hypotheses."))
    if predict and not isinstance(seen, Hypotheses | Suspects | Argument):
        raise IkydError(_("predict is not for a logic grid. For that, make a Lesson that asks."))
    if not isinstance(title, str) or len(title) > _MOST_TITLE:
        cause = _("title: give a text of up to {most} characters, not {value}.")
        raise IkydError(cause.format(most=_MOST_TITLE, value=quoted(repr(title))))
    if belief is True:
        belief = "weak"
    sampling = one_of("belief", belief, ("weak", "strong")) if belief else ""
    return StepperCall(seen, bool(predict), sampling, " ".join(title.split()))


def stepper(
    seen: object, settings: Settings, *, predict: bool, belief: bool | str, title: str = ""
) -> Screen:
    """Returns a stepper through `seen`, which is hypotheses, suspects, an argument or a grid's walk."""
    call = _stepper_call(seen, predict=predict, belief=belief, title=title)

    def released() -> tuple[str, Build]:
        old = replace(call, seen=released_hypotheses(seen)) if isinstance(seen, Hypotheses) else call
        return old.key(), old.open

    if predict and settings.notebook:
        own = _kept(settings.notebook, call.key(), call.open, released)
    else:  # Without predictions there is no work to lose.
        own = call.open(None)

    def step() -> int:
        """Returns the step that the notebook's code has set, at which a served or published one begins."""
        return cast(Standing, own.standing()).step

    seat = seated(own.title, settings, lambda session: call.open(session, step()), own) if predict else None
    return _with_recipe(seat or own, lambda: recipe_making.of_stepper(call, step()))


def game_options(given: dict[str, Any], settings: Settings) -> tuple[GameSpec, Options]:
    """Returns the game and its options, from `given`, which has some of the arguments of `ikyd.play`."""
    spec = GAME_SCREENS[one_of("game", given["game"], GAME_SCREENS)].game
    deck = spec.deck if given["deck"] is None else given["deck"]
    if not isinstance(deck, Deck):
        deck = load_deck(deck, settings.data, {})
    # These are the arguments that belong to one game or another, and not to all.
    special_names: set[str] = set()
    for screens in GAME_SCREENS.values():
        special_names.update(screens.game.options.own_names())
    special_arguments = {name: value for name, value in given.items() if name in special_names}
    options = spec.first_options(deck, **special_arguments)
    keeper = one_of("keeper", given.get("keeper", "computer"), KEEPERS)
    players = WAYS["keeper" if keeper == "person" else "alone"].players
    return spec, with_arguments(replace(options, keeper=keeper, players=players), given)


def _solo_game(activity: ActivitySpec, given: dict[str, Any], settings: Settings) -> Screen:
    """Returns a solo game's screen, and refuses any argument that only a game with seats can use."""
    solo = cast(SoloGame, activity.solo_game)
    defaults = {"keeper": "computer"}
    for name in given.keys() - {"game", "seed", "deck", "whole_class"}:
        if given[name] and given[name] != defaults.get(name):
            cause = _("{argument}: this is not a choice in {game}.")
            raise IkydError(cause.format(argument=name, game=activity.title))
    deck = given["deck"]
    if not isinstance(deck, Deck):
        deck = load_deck(deck or solo.usual_deck, settings.data, {})
    key = f"{activity.key}/{key_for_solo_game(given['seed'], deck)}"
    dice = checked_dice(given["seed"])

    def build(session: Session, deck: Deck = deck, key: str = key) -> Screen:
        context = Context(session, Library(settings.data), DisplayOptions(bool(given["whole_class"])))
        return solo.open(context, key, deck, dice)

    def released() -> tuple[str, Build]:
        old = as_released(deck)
        old_key = f"{activity.key}/{key_for_solo_game(given['seed'], old)}"
        return old_key, partial(build, deck=old, key=old_key)

    whole_class = bool(given["whole_class"])
    screen = _kept(None if whole_class else settings.notebook, key, build, released)
    screen = seated(screen.title, settings, build, screen) or screen
    recipe = partial(recipe_making.of_solo_game, activity, key, deck, _seed(given), whole_class=whole_class)
    return _with_recipe(screen, recipe)


def _seed(given: dict[str, Any]) -> str | None:
    return None if given["seed"] is None else str(given["seed"])


def game(given: dict[str, Any], settings: Settings) -> Screen:
    """Returns the screen for a call of `ikyd.play`, whose arguments are `given`."""
    name = one_of("game", given["game"], [*GAME_SCREENS, *_SOLO_GAMES])
    if name in _SOLO_GAMES:
        return _solo_game(_SOLO_GAMES[name], given, settings)
    spec, options = game_options(given, settings)
    panel = one_of("panel", given["panel"] or usual_panel(options), PANEL_MODES)
    dice = checked_dice(given["seed"])
    secrets = secrets_given(given["secret"], options)
    whole_class = bool(given["whole_class"])

    def key(deck: Deck = options.rules.deck, *, is_in_notebook: bool) -> str:
        return f"game/{spec.name}/{key_for_game(given, options, deck, is_in_notebook=is_in_notebook)}"

    call = GameCall(
        GAME_SCREENS[spec.name], key(is_in_notebook=bool(settings.notebook)), options, secrets, panel
    )

    def build(session: Session, call: GameCall = call) -> Screen:
        return call.open(session, DisplayOptions(whole_class), dice)

    def released() -> tuple[str, Build]:
        # A stored game has its own copy of the deck, so only its key is needed.
        old_key = key(as_released(options.rules.deck), is_in_notebook=True)
        return old_key, partial(build, call=call._replace(key=old_key))

    def recipe() -> AnyRecipe:
        # Two decks of one name may be on one page, so its key goes by the cards.
        on_a_page = call._replace(key=key(is_in_notebook=True))
        return recipe_making.of_game(on_a_page, _seed(given), whole_class=whole_class)

    if not call.can_be_stored:
        return _with_recipe(build(Session.alone()), recipe)
    lobby = _kept(None if whole_class else settings.notebook, call.key, build, released)
    return _with_recipe(seated(lobby.title, settings, build, lobby) or lobby, recipe)


def table_of(game: Game) -> Screen:
    """Returns the table of a game from `ikyd.new_game`, as the seat that is to move would see it."""
    screens = GAME_SCREENS[game.name]
    match = game.copy_of_match()
    table = screens.table(match, screens.game.title, DisplayOptions(knows_how=True, panel="list"))
    table.holder = match.mover
    return table
