"""A recipe is plain data from which a widget's screen can be built again, where its cell can't be run."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import msgspec

from ikyd.classroom.kinds.copies import keep_published_copy
from ikyd.classroom.session import Session
from ikyd.classroom.store.digests import Material, outline
from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.common.form import Form, texts_in
from ikyd.common.remembered import remembered
from ikyd.common.tex.finding import tex_in
from ikyd.files.deck_forms import RuleForm
from ikyd.games.options import Keeper
from ikyd.games.seats import PlayerKind
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.panel import PanelMode
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated
from ikyd.rules.rule import Rule
from ikyd.screens.activity import Context, SoloGame
from ikyd.screens.booklets.remaining_forms import (
    CarriedDeck,
    HypothesesForm,
    ListedRules,
    SteppedForm,
    rule_from,
)
from ikyd.screens.explorer import ExplorerScreen
from ikyd.screens.games.opening import GameCall
from ikyd.screens.lesson import LessonScreen
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS
from ikyd.screens.screen import Screen
from ikyd.screens.steppers.opening import StepperCall
from ikyd.screens.stored_lesson import StoredLessonScreen
from ikyd.teaching.lessons.checking import judged_rules
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.lessons.tex_checking import all_tex

# While a notebook is run for a booklet, each of our widgets displays its recipe under this type.
RECIPE_TYPE = "application/vnd.ikyd.recipe+json"
# This finds, in a lesson's JSON, whatever can't be run without NumPy.
_NEEDS_NUMPY = re.compile(r'"rules":"conjunctions"|"kind":"weigh"|\{\{\s*(strong|weak|most )')


def needs_numpy(lesson: LessonForm) -> bool:
    return bool(_NEEDS_NUMPY.search(msgspec.json.encode(lesson).decode()))


class Recipe(Form, tag_field="kind", kw_only=True, dict=True):
    """Each call that gives a widget has a subclass. A recipe holds no code, and needs no other file.

    It builds its lesson, deck or rules only once, however many visitors open it.
    """

    # The key of the activity under which its work is stored.
    key: str
    # What a teacher calls it.
    title: str
    whole_class: bool = False

    @property
    def needs_numpy(self) -> bool:
        return False

    @property
    def tex(self) -> list[str]:
        """Returns the TeX that it may show, which a published page carries ready-made."""
        return []

    @property
    def judged_rules(self) -> Sequence[Rule]:
        """Returns the listed rules by which it asks a student to judge cards."""
        return ()

    def material(self) -> Material | None:
        """Returns what its work is marked against, or None if none of that is ever handed in."""
        return None

    def keep_copy(self, data: Path) -> None:
        """Keeps, in the teacher's folder, whatever is needed to mark the work that is handed in on it."""
        material = self.material()
        if material is not None:
            keep_published_copy(material, data)

    def open(self, context: Context) -> Screen:
        """Returns its screen, with the work of the context's student. It has display options of its own."""
        display = replace(context.display, home="", home_at_the_end="")
        if not self.whole_class:
            return self._screen(context._replace(display=display))
        # On a projector, the next class must not begin where the last one stopped.
        display = replace(display, whole_class=True, may_project=True, hands_in_as="")
        return self._screen(Context(Session.alone(), context.library, display))

    def _screen(self, context: Context) -> Screen:
        raise NotImplementedError


class LessonRecipe(Recipe, tag="lesson", kw_only=True):
    """Its key is the lesson's name."""

    lesson: LessonForm
    functions: tuple[Tabulated, ...] = ()

    @remembered
    def _setup(self) -> LessonSetup:
        return lesson_of(self.key, self.lesson, None, [table.as_function() for table in self.functions])

    @property
    def needs_numpy(self) -> bool:
        return needs_numpy(self.lesson)

    @property
    def tex(self) -> list[str]:
        return all_tex(self._setup)

    @property
    def judged_rules(self) -> Sequence[Rule]:
        return judged_rules(self._setup)

    def material(self) -> LessonSetup:
        return self._setup

    def _screen(self, context: Context) -> Screen:
        if self.whole_class:  # A class sees a problem set as it was written.
            return LessonScreen(Running(self._setup), context.display)
        return StoredLessonScreen(context.session, self.key, self.material, context.display)


class StepperRecipe(Recipe, tag="stepper", kw_only=True):
    through: SteppedForm
    predict: bool = False
    sampling: str = ""
    given_title: str = ""
    # The step at which the notebook left it.
    step: int = 0

    @remembered
    def call(self) -> StepperCall:
        return StepperCall(self.through.built(), self.predict, self.sampling, self.given_title)

    @property
    def needs_numpy(self) -> bool:
        through = self.through
        is_generated = isinstance(through, HypothesesForm) and not isinstance(through.rules, ListedRules)
        return is_generated or bool(self.sampling)

    @property
    def tex(self) -> list[str]:
        return [tex[0] for text in texts_in(self.through) for tex in tex_in(text)]

    @property
    def judged_rules(self) -> Sequence[Rule]:
        seen = self.call.seen
        if self.predict and isinstance(seen, Hypotheses) and not seen.space.is_generated:
            return seen.space.rules
        return ()

    def material(self) -> Material | None:
        return self.call.sheet(self.step) if self.predict else None

    def _screen(self, context: Context) -> Screen:
        return self.call.open(context.session, self.step)


class GameRecipe(Recipe, tag="game", kw_only=True):
    game: str
    deck: CarriedDeck
    # With no seed, each student gets a deal of their own.
    seed: str | None
    players: tuple[PlayerKind, ...]
    keeper: Keeper
    difficulty: int | None
    # The options that only this game has.
    own_options: dict[str, Any]
    secrets: list[RuleForm]
    panel: PanelMode

    @remembered
    def _call(self) -> GameCall:
        screens = GAME_SCREENS[self.game]
        deck = self.deck.built()
        options = screens.game.first_options(deck, **self.own_options)
        options = replace(options, players=self.players, keeper=self.keeper, difficulty=self.difficulty)
        secrets = tuple(rule_from(secret, deck) for secret in self.secrets)
        return GameCall(screens, self.key, options, secrets, self.panel)

    def material(self) -> Deck:
        return self._call.options.rules.deck

    def _screen(self, context: Context) -> Screen:
        return self._call.open(context.session, context.display, Dice(self.seed))


class SoloGameRecipe(Recipe, tag="solo game", kw_only=True):
    # The game's key in the registry.
    activity: str
    deck: CarriedDeck
    seed: str | None

    @remembered
    def _deck(self) -> Deck:
        return self.deck.built()

    def material(self) -> Deck:
        return self._deck

    def _screen(self, context: Context) -> Screen:
        solo = cast(SoloGame, ACTIVITIES[self.activity].solo_game)
        return solo.open(context, self.key, self._deck, Dice(self.seed))


class ExplorerRecipe(Recipe, tag="explorer", kw_only=True):
    """With neither hypotheses nor a deck, the explorer opens on a deck of the library's."""

    hypotheses: HypothesesForm | None = None
    deck: CarriedDeck | None = None

    @remembered
    def start(self) -> Hypotheses | Deck | None:
        form = self.hypotheses or self.deck
        return form.built() if form else None

    @property
    def needs_numpy(self) -> bool:
        return True

    def _screen(self, context: Context) -> Screen:
        return ExplorerScreen(context, self.start, self.key)


AnyRecipe = LessonRecipe | StepperRecipe | GameRecipe | SoloGameRecipe | ExplorerRecipe


def with_keys_apart(parts: Iterable[str | AnyRecipe], taken: dict[str, str]) -> list[str | AnyRecipe]:
    """Returns a booklet's parts, with a new name for any lesson that has the name of a different one.

    `taken` has the outline of each lesson that the page has so far, by its name, and gains these.
    """
    apart: list[str | AnyRecipe] = []
    for part in parts:
        if isinstance(part, LessonRecipe):
            digest = outline(part.material())
            if taken.setdefault(part.key, digest) != digest:
                apart.append(msgspec.structs.replace(part, key=f"{part.key}-{digest[:6]}"))
                continue
        apart.append(part)
    return apart
