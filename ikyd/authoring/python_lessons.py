"""Turns the arguments of `ikyd.Lesson` into what a lesson file would hold, and checks it as one."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from msgspec import Struct, structs, to_builtins

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.card_facts import with_facts
from ikyd.files.decks import unpacked
from ikyd.files.photos import photo_at
from ikyd.files.schema import converted
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.writing import file_stem
from ikyd.inference.deduction.deductions import question_bits
from ikyd.inference.deduction.lineup import MOST_SUSPECTS
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.maker.blueprint import BANDS, Blueprint, Given
from ikyd.maker.lesson_drafting import drafted_steps
from ikyd.rules.cards import Card, Photo
from ikyd.rules.functions import PlainCard
from ikyd.rules.rule import Rule
from ikyd.rules.simple_tests import simple_tests
from ikyd.rules.syntax import Function, nodes
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of, outline
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.clue_choice import teaching_clues
from ikyd.teaching.scenes.rule_lists import Worded, space_of
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell

MOST_RULES = 2000


class _Writer:
    """Spells Python's values as a file would.

    The lesson has its own copy of the deck, so that a function keeps its name when its cell is run again.
    """

    def __init__(self, start: Hypotheses | Suspects) -> None:
        deck = start.deck
        self.space = start.space if isinstance(start, Hypotheses) else Space(deck, ())
        self.is_of_worlds = isinstance(start, Suspects) and bool(deck.worlds)
        # Any column may come up in a statement.
        shown = self.space.rules[:MOST_RULES] if isinstance(start, Hypotheses) else simple_tests(deck)
        self.packed = None if self.is_of_worlds else with_facts(deck, shown)
        self.deck = unpacked(self.packed) if self.packed else deck
        self.photos: dict[str, object] = {}
        self.functions: dict[Callable[..., object], None] = {}

    def text(self, rule: Rule | Callable[..., object]) -> str:
        if isinstance(rule, Rule) and not isinstance(rule.formula, Function):
            if any(isinstance(node, Function) for node in nodes(rule.formula)):
                cause = _("{text} joins a Python function to other tests. Write one function for all of it.")
                raise IkydError(cause.format(text=quoted(rule.text)))
            return rule.text
        own = self.deck.rule(rule)
        assert isinstance(own.formula, Function)
        self.functions[own.formula.given] = None
        return own.text

    def picture(self, given: object) -> object:
        """An emoji as it is. A photo, from a path or from another lesson's step, is taken in and named."""
        name = f"picture {len(self.photos) + 1}"
        if isinstance(given, Photo):
            self.photos[name] = {"jpeg": given.partition(",")[2]}
        elif isinstance(given, Path) or is_picture_file(str(given)):
            self.photos[name] = to_builtins(photo_at(Path(str(given)).expanduser()))
        return name if name in self.photos else given

    def plain(self, value: Any) -> Any:
        if isinstance(value, Step):
            own = {"picture": self.picture(value.picture)} if isinstance(value, Tell) else {}
            return {"kind": value.kind, **self.plain(structs.asdict(value) | own)}
        if isinstance(value, Struct | Mapping):
            pairs = structs.asdict(value) if isinstance(value, Struct) else value
            return {key: self.plain(one) for key, one in pairs.items()}
        if isinstance(value, type):
            raise IkydError(_("{name} needs its brackets: {name}()").format(name=value.__name__))
        if isinstance(value, Rule) or callable(value):
            return self.text(value)
        if isinstance(value, Card | PlainCard | str):
            return str(value)
        if isinstance(value, Integral) and not isinstance(value, bool):
            return int(value)
        return [*map(self.plain, value)] if isinstance(value, Iterable) else value

    def rules(self) -> object:
        space = self.space
        if space.is_generated:
            with suppress(IkydError):
                usual = space_of(self.deck, "conjunctions")
                if usual.everything == space.everything and usual.texts(usual.everything) == space.texts(
                    space.everything
                ):
                    return "conjunctions"
        if len(space.rules) > MOST_RULES:
            cause = _(
                "A lesson takes up to {most:,} rules, or all of a deck’s conjunctions, not {n:,} others."
            )
            raise IkydError(cause.format(most=MOST_RULES, n=len(space.rules)))
        weights = [space.weight(1 << place) for place in range(len(space.rules))]
        written: list[object] = []
        for rule, weight in zip(space.rules, weights, strict=True):
            text = self.text(rule)
            is_titled = rule.title and not isinstance(rule.formula, Function)
            more = {"title": rule.title} if is_titled and rule.title != self.deck.rule(text).title else {}
            weighted = {"weight": weight / max(weights)} if len({*weights}) > 1 else {}
            written.append({"rule": text, **more, **weighted} if more or weighted else text)
        return written


def written_lesson(start: object, steps: object, settings: dict[str, Any]) -> LessonSetup:
    """`settings` are the other arguments that were given, by their names in a lesson file."""
    if not isinstance(start, Hypotheses | Suspects):
        cause = _(
            "A lesson starts from hypotheses or suspects, such as ikyd.suspects(deck), not from {value}."
        )
        raise IkydError(cause.format(value=quoted(repr(start))))
    if steps is not None and (isinstance(steps, str) or not isinstance(steps, Iterable)):
        raise IkydError(
            _("Give the steps as a list, such as [steps.CrossOut('pink cat 3'), steps.StateRule()].")
        )
    title = _("A secret rule: {deck}") if isinstance(start, Hypotheses) else _("Work it out: {deck}")
    writer, title = _Writer(start), title.format(deck=start.deck.name)
    data: dict[str, Any] = {"title": title, "deck": writer.plain(writer.packed or "")}
    if isinstance(start, Hypotheses):
        data["rules"] = writer.rules()
    elif writer.is_of_worlds:
        data["worlds"] = writer.plain(start.deck.worlds)
    else:
        data["suspects"] = (
            "all" if len(start.after(0)) == len(start.deck) else writer.plain([*start.after(0)])
        )
    data["photos"] = writer.photos
    for name, value in settings.items():
        with within(quoted(name)):
            data[name] = writer.plain(value)

    def built(steps: Iterable[object]) -> LessonSetup:
        data["steps"] = []
        for number, step in enumerate(steps, 1):
            with within(_("step {number}").format(number=number)):
                if not isinstance(step, Step | Mapping | type):
                    raise IkydError(
                        _("{value} is not a step from ikyd.steps.").format(value=quoted(repr(step)))
                    )
                data["steps"] += [writer.plain(step)]
        return lesson_of("", converted(data, LessonForm), writer.deck, [*writer.functions])

    opening = Tell(_("Here are some clues to start you off."))
    if isinstance(start, Suspects):
        opening.told = [Worded(clue.rule, clue.text) for clue in start.clues]
        first = built([opening]).puzzle
        if clue := start.why_not(first.secret_card):
            raise IkydError(_("The clue {clue} goes against the secret.").format(clue=quoted(str(clue))))
        draft = partial(_drafted_deduction, first, opening)
    else:
        opening.clues = [clue.cards[0] for clue in start.clues]
        bare = built([opening])
        draft = partial(_drafted, bare, _after_clues(bare.puzzle, start))
    lesson = built(draft() if steps is None else [*[opening] * bool(start.clues), *steps])
    walk(lesson)
    # A class's work is kept under this name, which two untitled lessons must not share.
    is_named = lesson.title != title and any(map(str.isalnum, lesson.title))
    return replace(lesson, name=file_stem(lesson.title) if is_named else f"lesson-{outline(lesson)[:6]}")


def _after_clues(scene: Scene, start: Hypotheses) -> Scene:
    for clue in start.clues:
        if clue.kind == "failed run":
            raise IkydError(_("A lesson can’t start after a failed run. Make it a step: CrossOut(run=[…])"))
        scene = scene.tested(*scene.cards(clue.cards))
        if scene.seen.clues[-1].fits != clue.fits:
            raise IkydError(_("The clue {clue} goes against the secret.").format(clue=quoted(str(clue))))
    return scene


def _drafted(bare: LessonSetup, scene: Scene) -> list[Step]:
    cards = [*(clue.cards[0] for clue in scene.seen.clues), *teaching_clues(scene)]
    band = "7-10" if bare.is_for_young and scene.secret in scene.seen.space.rules else [*BANDS][1]
    draft = Blueprint(scene.secret, tuple(scene.seen.space.rules), tuple(map(Given, cards)), band, bare.title)
    if scene.secret not in draft.rules:
        raise IkydError(_("The maker drafts steps only for a secret that is on the list. Give the steps."))
    return drafted_steps(draft)


def _drafted_deduction(scene: Scene, opening: Tell) -> list[Step]:
    """A puzzle if its clues settle it. Otherwise, the most telling questions follow one by one."""
    scene, tests = opening.opened(scene), simple_tests(scene.suspects.deck)
    if len(scene.suspects) == 1:
        return [Solve(opening.told)]
    steps: list[Step] = [opening] * bool(opening.told)
    tests = [rule for rule in tests if rule.fits(scene.secret_card) is not None]
    while tests and question_bits(
        left := scene.suspects, best := max(tests, key=partial(question_bits, scene.suspects))
    ):
        steps.append(RuleOut(best) if len(left) <= MOST_SUSPECTS else Tell(_("Here is a clue."), told=[best]))
        scene = scene.told(best)
        tests.remove(best)
    return [*steps, Tell(_("The secret was {{secret}}."), "🔑")]
