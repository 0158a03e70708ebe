"""Reads a lesson file, and proves that it can be played."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal, cast

from msgspec import structs

from ikyd.files.deck_forms import PackedDeck
from ikyd.files.decks import packed, read_deck, unpacked
from ikyd.files.lesson_forms import (
    FORMAT,
    AnyStepForm,
    CardName,
    ChooseTestForm,
    CountForm,
    CrossOutForm,
    ExplainForm,
    InvestigateForm,
    LessonForm,
    NewSecretForm,
    PlaceForm,
    PredictForm,
    Rules,
    StateRuleForm,
    TellForm,
    TitledRule,
    WeighForm,
)
from ikyd.files.places import DECK_SUFFIX, deck_files, lesson_files, located
from ikyd.files.schema import read_form
from ikyd.games.rings.board import MOST_RINGS
from ikyd.logic.cards import Card
from ikyd.logic.deck import Deck
from ikyd.logic.enumeration import SEAT
from ikyd.logic.errors import IkydError, hint, within
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.rules import Rule
from ikyd.logic.spaces import Space, listed_space
from ikyd.logic.translation import _, quoted
from ikyd.teaching.checking import walk
from ikyd.teaching.guides import Guide
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.place import Place
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.state_rule import WAYS, StateRule
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh


def load_lesson(source: str | os.PathLike[str]) -> Lesson:
    """A lesson from a built-in name or a path."""
    if not isinstance(source, str | os.PathLike):
        raise IkydError(
            _("A lesson comes from a name or a path, not from {value}.").format(value=repr(source))
        )
    return read_lesson(located(source, lesson_files(), _("There is no lesson called {name}.")))


def read_lesson(path: Path, read: Callable[[Path], Deck] = read_deck) -> Lesson:
    with within(str(path)):
        form = read_form(path, LessonForm, FORMAT)
        deck = read(_deck_file(form.deck, path)) if isinstance(form.deck, str) else None
        lesson = lesson_of(path.stem, form, deck)
        walk(lesson)
    return lesson


def lesson_of(name: str, form: LessonForm, deck: Deck | None = None) -> Lesson:
    """Without a `deck`, the form must hold its own."""
    if form.ages and form.ages[0] > form.ages[1]:
        raise IkydError(_("“ages” goes from youngest to oldest, as in: ages = [7, 10]"))
    if deck is None:
        with within("“deck”"):
            deck = unpacked(cast(PackedDeck, form.deck))
    first = puzzle = _puzzle(form, _space(deck, form.rules))
    steps = []
    for number, written in enumerate(form.steps, 1):
        with within(_("step {number}").format(number=number)):
            step = _step(written, puzzle.seen.space)
        steps.append(replace(step, talk=written.talk, say=written.say, watch=written.watch))
        puzzle = step.puzzle if isinstance(step, NewSecret) else puzzle
    return Lesson(
        name, form.title, first, tuple(steps),
        form.idea, form.takeaway, form.ages, form.minutes, form.picture, form.order,
        Guide(**structs.asdict(form.guide)) if form.guide else Guide(), form.lab_only, form,
    )  # fmt: skip


def whole(lesson: Lesson) -> LessonForm:
    """The lesson as one file, deck included."""
    return structs.replace(cast(LessonForm, lesson.source), deck=packed(lesson.deck))


def _deck_file(name: str, lesson: Path) -> Path:
    """A lesson names its deck and never gives a path, so it can't be made to read any other file."""
    folder = lesson.absolute().parent
    nearby = (path for near in (folder.parent / "decks", folder) for path in sorted(near.glob("*.csv")))
    known = deck_files() | {path.stem: path for path in nearby if not path.is_symlink() and _is_a_deck(path)}
    for known_name, path in known.items():
        if name.casefold() in (known_name.casefold(), f"{known_name}.csv".casefold(), path.name.casefold()):
            return path
    cause = _("there is no deck called {name}, built in or beside the lesson.").format(name=quoted(name))
    raise IkydError(f"{cause} {hint(name, known)}")


def _is_a_deck(path: Path) -> bool:
    """Any text reads as a table. A stray one beside a lesson must not be shown to a class for that."""
    if path.parent.name == "decks" or path.with_name(path.stem + DECK_SUFFIX).exists():
        return True
    try:
        with path.open("rb") as file:
            top = file.read(4000).replace(b"\0", b"")
    except OSError:
        return False
    return bool(re.search(rb'(?im)(^|[,;\t|\r\xbf\xfe])[ "]*name[ "]*($|[,;\t|\r])', top))


def _space(deck: Deck, written: Rules | Literal["conjunctions"] | None) -> Space:
    if isinstance(written, str):
        from ikyd.logic.generating import conjunction_space

        return conjunction_space(deck, None, SEAT)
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
        return Tell(prompt=form.text, picture=form.picture, cards=shown, clues=clues)
    if isinstance(form, NewSecretForm):
        puzzle = _puzzle(form, _space(space.deck, form.rules) if form.rules else space)
        return NewSecret(prompt=form.text, puzzle=puzzle)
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
        case ExplainForm():
            task = Explain(cards=cards(form.cards), starter=form.starter, sample=form.sample)
        case CountForm():
            rows, columns, rule = (
                _space(space.deck, [one]).rules[0] for one in (form.rows, form.columns, form.rule)
            )
            task = Count(rows=rows, columns=columns, rule=rule)
        case WeighForm():
            if len(weighed := dict.fromkeys(space.rules[space.place(text)] for text in form.rules)) < len(
                form.rules
            ):
                raise IkydError(_("it offers the same rule twice."))
            task = Weigh(rules=tuple(weighed), sampling=form.sampling)
        case StateRuleForm():
            task = StateRule(ways=tuple(dict.fromkeys(form.ways or WAYS)))
    return replace(task, prompt=form.prompt)


def _place(form: PlaceForm, deck: Deck) -> Place:
    secret_ring = not form.rings if form.secret_ring is None else form.secret_ring
    if not 1 <= len(form.rings) + secret_ring <= MOST_RINGS:
        raise IkydError(_("it needs one to three rings, the secret’s included."))
    if secret_ring and form.placed:
        raise IkydError(_("a secret ring shows the clues so far, so it takes no “placed” cards."))
    card, *placed = (deck.card(str(name)) for name in (form.card, *form.placed))
    rules = _space(deck, form.rings).rules if form.rings else ()
    return Place(card=card, rules=tuple(rules), secret_ring=secret_ring, placed=tuple(placed))
