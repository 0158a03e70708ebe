"""This module writes a widget's recipe, or says why it can have none. A published page never needs it."""

from collections.abc import Callable, Iterable
from typing import Any

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import RuleForm
from ikyd.files.decks import packed
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.steps import FoldedStep, GridWalk
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.generated.enumeration import TooLarge
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.inference.remaining import Remaining
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated, tabulated
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function
from ikyd.screens.activity import ActivitySpec
from ikyd.screens.booklets import remaining_forms as forms
from ikyd.screens.booklets.recipes import (
    ExplorerRecipe,
    GameRecipe,
    LessonRecipe,
    SoloGameRecipe,
    StepperRecipe,
)
from ikyd.screens.explorer import EXPLORER
from ikyd.screens.games.opening import GameCall, has_a_function
from ikyd.screens.steppers.opening import StepperCall
from ikyd.teaching.lessons.loading import form_with_deck
from ikyd.teaching.lessons.setup import LessonSetup

_NOT_FROM_A_CALL = _(
    "What it shows can’t be built again outside the notebook. Make that afresh, as with ikyd.hypotheses, "
    "ikyd.suspects or ikyd.argument, and then give it its clues."
)


def _carried(deck: Deck, rules: Iterable[Rule] = ()) -> forms.CarriedDeck:
    """Returns a deck's form, with the answers of those of these rules that are Python functions."""
    functions: dict[str, Tabulated] = {}
    for rule in rules:
        if isinstance(rule.formula, Function):
            functions[rule.text] = tabulated(rule)
        elif has_a_function(rule):
            cause = _("{text} joins a Python function to other tests. Write one function for all of it.")
            raise IkydError(cause.format(text=quoted(rule.label)))
    cards = None if deck.worlds else packed(deck)
    return forms.CarriedDeck(cards, deck.worlds, tuple(functions.values()))


def _written(rule: Rule) -> RuleForm:
    return RuleForm(rule.text, **rule.carried_keys)


def _rules(space: Space) -> tuple[forms.ListedRules | forms.AllConjunctions | forms.AllFormulas, list[Rule]]:
    """Returns the form of a space's rules, and the rules that this spells out."""
    origin = space.made_from
    if not space.is_generated:
        weights = [float(space.weight(1 << place)) for place in range(len(space.rules))]
        return forms.ListedRules([*map(_written, space.rules)], weights), [*space.rules]
    if origin is None:
        raise IkydError(_NOT_FROM_A_CALL)
    if origin.tests:
        return forms.AllFormulas([*map(_written, origin.tests)], origin.max_tests), [*origin.tests]
    return forms.AllConjunctions([*origin.columns], origin.is_of_every_combination), []


def _hypotheses(seen: Hypotheses) -> forms.HypothesesForm:
    rules, spelled = _rules(seen.space)
    clues = [forms.JudgedCards([card.name for card in clue.cards], clue.fits) for clue in seen.clues]
    return forms.HypothesesForm(_carried(seen.deck, spelled), rules, clues)


def _suspects(left: Suspects) -> forms.SuspectsForm:
    return forms.SuspectsForm(
        deck=_carried(left.deck, [clue.rule for clue in left.clues]),
        start=f"{left.start:x}",
        clues=[forms.JudgedStatement(clue.rule.text, clue.text, clue.holds) for clue in left.clues],
        sees={sight.who: [*sight.columns] for sight in left.sights},
    )


def _grid(grid: LogicGrid, clues: Iterable[GridClue]) -> forms.ToldGridForm:
    told = [forms.JudgedStatement(clue.rule.text, clue.text, clue.holds) for clue in clues]
    return forms.ToldGridForm(grid.form, told)


def _stepped(seen: Remaining | GridWalk) -> forms.SteppedForm:
    if isinstance(seen, Hypotheses):
        return _hypotheses(seen)
    if isinstance(seen, Suspects):
        return _suspects(seen)
    if isinstance(seen, Argument):
        return forms.CarriedArgument(seen.form)
    if isinstance(seen, GridWalk):
        is_shortened = any(isinstance(step, FoldedStep) for step in seen)
        return forms.GridWalkForm(_grid(seen.grid, seen.clues), is_shortened)
    assert isinstance(seen, GridSuspects), "Nothing else remains."
    return _grid(seen.grid, seen.clues)


def _check_builds(original: Remaining | GridWalk, build: Callable[[], Any]) -> None:
    """Builds what a recipe holds, as a page will, and raises an IkydError unless it is like the original."""

    def course(seen: Remaining | GridWalk) -> object:
        return [*map(str, seen)] if isinstance(seen, GridWalk) else seen.counts

    try:
        rebuilt = build()
    except TooLarge as error:
        cause = _("It has too many rules for a student’s browser or a kiosk.")
        raise IkydError(f"{cause} {error}") from None
    if course(rebuilt) != course(original):
        raise IkydError(_NOT_FROM_A_CALL)


def of_lesson(lesson: LessonSetup, *, whole_class: bool) -> LessonRecipe:
    return LessonRecipe(
        key=lesson.name,
        title=lesson.title,
        whole_class=whole_class,
        lesson=form_with_deck(lesson),
        functions=tuple(map(tabulated, lesson.functions)),
    )


def of_stepper(call: StepperCall, step: int) -> StepperRecipe:
    recipe = StepperRecipe(
        key=call.key(step),
        title=call.title,
        through=_stepped(call.seen),
        predict=call.predict,
        sampling=call.sampling,
        given_title=call.given_title,
        step=step,
    )
    _check_builds(call.seen, lambda: recipe.call.seen)
    return recipe


def of_game(call: GameCall, seed: str | None, *, whole_class: bool) -> GameRecipe:
    options = call.options
    for bot in options.bots.values():
        cause = _(
            "The player {name} is Python code, which runs only in a notebook. Give that seat to one of the "
            "computer’s own players, such as 'reasoner'."
        )
        raise IkydError(cause.format(name=quoted(bot.name)))
    return GameRecipe(
        key=call.key,
        title=call.screens.game.title,
        whole_class=whole_class,
        game=call.screens.game.name,
        deck=_carried(options.rules.deck, call.secrets),
        seed=seed,
        players=options.players,
        keeper=options.keeper,
        difficulty=options.difficulty,
        own_options={name: getattr(options, name) for name in options.own_names()},
        secrets=[*map(_written, call.secrets)],
        panel=call.panel,
    )


def of_solo_game(
    activity: ActivitySpec, key: str, deck: Deck, seed: str | None, *, whole_class: bool
) -> SoloGameRecipe:
    return SoloGameRecipe(
        key=key,
        title=activity.title,
        whole_class=whole_class,
        activity=activity.key,
        deck=_carried(deck),
        seed=seed,
    )


def of_explorer(start: Hypotheses | Deck | None, key: str) -> ExplorerRecipe:
    if not isinstance(start, Hypotheses):
        return ExplorerRecipe(key=key, title=EXPLORER.title, deck=None if start is None else _carried(start))
    recipe = ExplorerRecipe(key=key, title=EXPLORER.title, hypotheses=_hypotheses(start))
    _check_builds(start, lambda: recipe.start)
    return recipe
