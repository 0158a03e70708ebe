"""This module says which kinds of step can go at a place in a lesson, and finds the best draft of one."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple, get_args

from msgspec import structs, to_builtins

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized
from ikyd.files.schema import converted
from ikyd.maker.arguments.draws import followed
from ikyd.maker.steps.drafts import Spot, drafts_of
from ikyd.maker.steps.effects import WalkedLesson, effects, played
from ikyd.rules.deck import Deck
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret

KINDS: dict[str, type[Step]] = {str(kind.__struct_config__.tag): kind for kind in get_args(AnyStep)}
# So many drafts of a kind are looked at, and so many of those are tried in the whole lesson.
_MOST_DRAFTS = 12
_MOST_TRIED = 8

# This says what students do in each kind of step, in the order that they are offered.
LINES = {
    "tell": _("Students read your words, with any cards or clues that you give."),
    "cross-out": _("Students see a clue, and cross out the rules that it removes."),
    "predict": _("Students say whether a card will fit: yes, no or can’t tell yet."),
    "choose-test": _("Students pick the best of a few cards to test."),
    "investigate": _("Students test cards of their own choice until they are sure."),
    "state-rule": _("Students say what the secret rule is."),
    "conjecture": _("Students make up their own rules and test them, with no list."),
    "place": _("Students put a card into overlapping rings."),
    "count": _("Students read from a two-way table how many cards fit a rule."),
    "weigh": _("Students say which of a few rules is likeliest."),
    "rule-out": _("Students hear a clue or a premise, and mark what it rules out."),
    "choose-question": _("Students pick the best of a few questions to ask."),
    "follows": _("Students say whether a claim must be true, can’t be, or is still open."),
    "solve": _("Students use the clues to find the one answer."),
    "valid": _("Students say whether a conclusion follows from its premises."),
    "counterexample": _("Students make the premises true and the conclusion false."),
    "fill-table": _("Students fill in a truth table."),
    "shade": _("Students draw premises with all, some or none on rings."),
    "same-meaning": _("Students say whether two formulas mean the same."),
    "symbolize": _("Students write a sentence as a formula."),
    "selection": _("Students pick the half-hidden cards that could break a rule."),
    "multiple-choice": _("Students pick one of your answers."),
    "explain": _("Students write a few sentences for you to read."),
    "new-secret": _("Students begin a fresh puzzle. The steps after it are about that."),
}


class StepOffer(NamedTuple):
    kind: str
    name: str
    line: str
    # Whether it is on formal logic, in a puzzle that is not.
    is_aside: bool
    # If the kind suits the puzzle but can't be played just here, this says why.
    why_not: str


class Addition(NamedTuple):
    """An addition is a new step, after any that it needs, with what they would do to the lesson's others."""

    steps: list[Step]
    effects: list[str]


def spot_in(lesson: WalkedLesson, at: int) -> Spot:
    """Returns the spot that a step would have if it came after so many others."""
    scene = lesson.walked[at - 1].after if at else lesson.setup.puzzle
    rest = [*takewhile(lambda one: not one.step.begins_puzzle, lesson.walked[at:])]
    secrets = frozenset(puzzle.secret_in_words for puzzle in lesson.setup.puzzles)
    return Spot(scene, rest[-1].after if rest else scene, secrets)


def _suits(kind: type[Step], spot: Spot) -> bool:
    """Says whether a kind suits the puzzle, as one always does that can bring an argument of its own."""
    if kind is not NewSecret and "argument" in kind.__struct_fields__:
        return True
    return not spot.scene.why_unsuited(str(kind.__struct_config__.tag), kind.scene_type)


def _playable(kind: type[Step], spot: Spot) -> Iterator[Step]:
    """Yields the drafts that can be played at the spot. If there is none, it raises an IkydError."""
    faults = []
    is_any = False
    for draft in islice(drafts_of(kind, spot), _MOST_DRAFTS):
        try:
            step = converted(to_builtins(draft), kind)
            scene = step.arrival(spot.scene)
            if refusal := scene.why_unsuited(step.kind, step.scene_type):
                raise IkydError(refusal)
            step.check(scene)
            step.asked(scene)
        except IkydError as error:
            faults.append(capitalized(str(error)))
            continue
        is_any = True
        yield step
    if not is_any:
        raise IkydError(faults[0] if faults else _("This puzzle has too few cards or rules for it."))


def offers(spot: Spot) -> list[StepOffer]:
    listed = []
    for tag, line in LINES.items():
        kind = KINDS[tag]
        if not _suits(kind, spot):
            continue
        is_aside = tag in LOGIC_STEPS and not spot.scene.has_premises
        try:
            listed.append(StepOffer(tag, next(_playable(kind, spot)).name, line, is_aside, ""))
        except IkydError as error:
            name = _("New secret") if kind is NewSecret else kind.name
            listed.append(StepOffer(tag, name, line, is_aside, str(error)))
    return listed


def _runs(kind: type[Step], spot: Spot) -> Iterator[list[Step]]:
    """Yields each draft by itself, and then with any step that it may need beside it."""
    if not (kind is Conjecture and spot.scene.is_revealed):
        for step in islice(_playable(kind, spot), _MOST_TRIED):
            yield [step]
            if isinstance(step, CrossOut | RuleOut):  # Its puzzle may hide the list that it needs.
                yield [structs.replace(step, panel="list")]
    # A conjecture hides its puzzle's list, and a guide may name the last grid's solution.
    if kind is Conjecture or (kind is NewSecret and isinstance(spot.scene, GridScene)):
        for opening in islice(drafts_of(NewSecret, spot), 1):
            scene = opening.opened(spot.scene)
            task = Conjecture if kind is Conjecture else Solve
            yield [opening, next(_playable(task, Spot(scene, scene, spot.secrets)))]


def addition(kind: type[Step], lesson: WalkedLesson, at: int, deck: Deck) -> Addition:
    """Returns the draft that does least to other steps, or raises an IkydError if each would break one."""
    spot, form = spot_in(lesson, at), lesson.form
    if not _suits(kind, spot):
        raise IkydError(_("That kind of step does not suit this puzzle."))
    found, faults = [], []
    for new in _runs(kind, spot):
        steps = [*form.steps[:at], *new, *form.steps[at:]]
        try:
            changed = played(
                structs.replace(form, steps=steps, draws=followed(form.draws, form.steps, steps)), deck
            )
        except IkydError as error:
            faults.append(error)
            continue
        found.append(Addition(new, effects(lesson, changed)))
        if not found[-1].effects:
            break
    if not (found or faults):
        raise IkydError(_("This puzzle has too few cards or rules for it."))
    if not found:
        raise IkydError(_("It can’t go here, as it would break the lesson: {why}").format(why=faults[0]))
    return min(found, key=lambda one: len(one.effects))
