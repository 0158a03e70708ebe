"""Reads a lesson file, and proves that it can be played."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from ikyd.files.decks import read_deck
from ikyd.files.places import located, named_files
from ikyd.files.schema import Form, read_form
from ikyd.games.rings.board import MOST_RINGS
from ikyd.logic.cards import Card
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, hint, within
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.rules import Rule
from ikyd.logic.spaces import Space, listed_space
from ikyd.logic.translation import _, quoted
from ikyd.teaching.checking import walk
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.place import Place
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.state_rule import WAYS, StateRule, Way
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell

FORMAT = 1

Text = Annotated[str, Meta(min_length=1)]
Age = Annotated[int, Meta(ge=1, le=120)]
# A card of the deck "numbers" may well be written without quotes.
CardName = str | int


class TitledRule(Form):
    rule: str
    title: str = ""


Rules = Annotated[list[str | TitledRule], Meta(min_length=1)]


class StepForm(Form, tag_field="kind", kw_only=True):
    talk: str = ""


class TellForm(StepForm, tag=Tell.kind):
    text: Text
    picture: str = ""
    cards: Annotated[list[CardName], Meta(max_length=6)] = []
    clues: list[CardName] = []


class NewSecretForm(StepForm, tag=NewSecret.kind):
    secret: str
    text: str = ""
    rules: Rules | None = None
    secret_is_listed: bool = True


class TaskForm(StepForm, kw_only=True):
    prompt: str = ""


class CrossOutForm(TaskForm, tag=CrossOut.kind):
    card: CardName | None = None
    run: Annotated[list[CardName], Meta(min_length=2, max_length=7)] | None = None


class PredictForm(TaskForm, tag=Predict.kind):
    card: CardName


class ChooseTestForm(TaskForm, tag=ChooseTest.kind):
    cards: Annotated[list[CardName], Meta(min_length=2, max_length=4)]


class InvestigateForm(TaskForm, tag=Investigate.kind):
    pass


class PlaceForm(TaskForm, tag=Place.kind):
    card: CardName
    rings: list[str | TitledRule] = []
    secret_ring: bool | None = None
    placed: Annotated[list[CardName], Meta(max_length=30)] = []


class StateRuleForm(TaskForm, tag=StateRule.kind):
    ways: Annotated[list[Way], Meta(min_length=1)] | None = None


AnyStepForm = (
    TellForm
    | NewSecretForm
    | CrossOutForm
    | PredictForm
    | ChooseTestForm
    | InvestigateForm
    | PlaceForm
    | StateRuleForm
)


class LessonForm(Form, kw_only=True):
    title: Text
    deck: Text
    secret: str
    steps: Annotated[list[AnyStepForm], Meta(min_length=1, max_length=200)]
    rules: Rules | None = None
    secret_is_listed: bool = True
    idea: str = ""
    takeaway: str = ""
    ages: tuple[Age, Age] | None = None
    minutes: Annotated[int, Meta(ge=1)] | None = None
    picture: str = ""
    order: int | None = None


def load_lesson(source: str | os.PathLike[str]) -> Lesson:
    """A lesson from a built-in name or a path."""
    if not isinstance(source, str | os.PathLike):
        raise IkydError(
            _("A lesson comes from a name or a path, not from {value}.").format(value=repr(source))
        )
    return read_lesson(
        located(source, named_files("lessons", ".toml"), _("There is no lesson called {name}."))
    )


def lessons_on_offer() -> tuple[list[Lesson], list[IkydError]]:
    """Every lesson that can be read, in course order, and the fault in each that can't."""
    lessons, faults, read_once = [], [], cache(read_deck)
    for path in named_files("lessons", ".toml").values():
        try:
            lessons.append(read_lesson(path, read_once))
        except IkydError as fault:
            faults.append(fault)
    return sorted(lessons, key=lambda one: (one.order is None, one.order, one.title)), faults


def read_lesson(path: Path, read: Callable[[Path], Deck] = read_deck) -> Lesson:
    with within(str(path)):
        form = read_form(path, LessonForm, FORMAT)
        if form.ages and form.ages[0] > form.ages[1]:
            raise IkydError(_("“ages” goes from youngest to oldest, as in: ages = [7, 10]"))
        deck = read(_deck_file(form.deck, path))
        first = puzzle = _puzzle(form, _space(deck, form.rules))
        steps = []
        for number, written in enumerate(form.steps, 1):
            with within(_("step {number}").format(number=number)):
                steps.append(step := _step(written, puzzle.seen.space))
            puzzle = step.puzzle if isinstance(step, NewSecret) else puzzle
        lesson = Lesson(
            path.stem, form.title, first, tuple(steps),
            form.idea, form.takeaway, form.ages, form.minutes, form.picture, form.order,
        )  # fmt: skip
        walk(lesson)
    return lesson


def _deck_file(name: str, lesson: Path) -> Path:
    """A lesson names its deck and never gives a path, so it can't be made to read any other file."""
    folder = lesson.absolute().parent
    known = named_files("decks", ".csv", nearby=[folder.parent / "decks", folder])
    for known_name, path in known.items():
        if name.casefold() in (known_name.casefold(), path.name.casefold()):
            return path
    cause = _("there is no deck called {name}, built in or beside the lesson.").format(name=quoted(name))
    raise IkydError(f"{cause} {hint(name, known)}")


def _space(deck: Deck, written: Rules | None) -> Space:
    if written is None:
        return listed_space(deck, None)
    rules: dict[Rule, None] = {}
    for number, one in enumerate(written, 1):
        with within(_("rule {number}").format(number=number)):
            rule = deck.rule(one if isinstance(one, str) else one.rule)
            if isinstance(one, TitledRule) and one.title:
                rule = replace(rule, title=one.title)
            if rule in rules:
                raise IkydError(_("{text} is on the list twice.").format(text=quoted(rule.text)))
        rules[rule] = None
    return Space(deck, [*rules])


def _puzzle(form: LessonForm | NewSecretForm, space: Space) -> Scene:
    with within("“secret”"):
        secret = space.deck.rule(form.secret)
        place = space.find(secret)
        if place is None and form.secret_is_listed:
            cause = _(
                "{text} is not among the lesson's rules. Add it to them, or if you mean that, write: {line}"
            )
            raise IkydError(cause.format(text=quoted(secret.text), line="secret_is_listed = false"))
        if place is not None and not form.secret_is_listed:
            cause = _("{text} is among the lesson's rules, so remove the line: {line}")
            raise IkydError(cause.format(text=quoted(secret.text), line="secret_is_listed = false"))
    return Scene(secret if place is None else space.rules[place], Hypotheses.of(space))


def _step(form: AnyStepForm, space: Space) -> Step:
    def cards(names: list[CardName]) -> tuple[Card, ...]:
        return tuple(space.deck.card(str(name)) for name in names)

    if isinstance(form, TellForm):
        shown, clues = cards(form.cards), cards(form.clues)
        return Tell(prompt=form.text, talk=form.talk, picture=form.picture, cards=shown, clues=clues)
    if isinstance(form, NewSecretForm):
        puzzle = _puzzle(form, _space(space.deck, form.rules) if form.rules else space)
        return NewSecret(prompt=form.text, talk=form.talk, puzzle=puzzle)
    task: Step
    match form:
        case CrossOutForm():
            if (form.card is None) == (form.run is None):
                raise IkydError(_("it needs either one “card” or a “run” of cards."))
            task = CrossOut(cards=cards(form.run or [str(form.card)]))
        case PredictForm():
            task = Predict(card=space.deck.card(str(form.card)))
        case ChooseTestForm():
            if len(set(offered := cards(form.cards))) < len(offered):
                raise IkydError(_("it offers the same card twice."))
            task = ChooseTest(cards=offered)
        case InvestigateForm():
            task = Investigate()
        case PlaceForm():
            task = _place(form, space.deck)
        case StateRuleForm():
            task = StateRule(ways=tuple(dict.fromkeys(form.ways or WAYS)))
    return replace(task, prompt=form.prompt, talk=form.talk)


def _place(form: PlaceForm, deck: Deck) -> Place:
    secret_ring = not form.rings if form.secret_ring is None else form.secret_ring
    if not 1 <= len(form.rings) + secret_ring <= MOST_RINGS:
        raise IkydError(_("it needs one to three rings, the secret’s included."))
    if secret_ring and form.placed:
        raise IkydError(_("a secret ring shows the clues so far, so it takes no “placed” cards."))
    card, *placed = (deck.card(str(name)) for name in (form.card, *form.placed))
    rules = _space(deck, form.rings).rules if form.rings else ()
    return Place(card=card, rules=tuple(rules), secret_ring=secret_ring, placed=tuple(placed))
