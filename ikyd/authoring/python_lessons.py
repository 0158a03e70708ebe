"""This module turns the arguments of `ikyd.Lesson` into what a lesson file holds, and checks it as one."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from msgspec import to_builtins

from ikyd.authoring.argument_writer import ArgumentLessonWriter
from ikyd.authoring.card_writer import CardLessonWriter
from ikyd.authoring.deck_lessons import is_proposed, planned_writer, with_the_secret
from ikyd.authoring.grid_writer import GridLessonWriter
from ikyd.authoring.python_decks import given_photos
from ikyd.authoring.released_readings import released_hypotheses
from ikyd.authoring.rule_writer import RuleLessonWriter
from ikyd.authoring.writer import LessonWriter
from ikyd.classroom.store.digests import outline
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.decks import source_of
from ikyd.files.schema import converted
from ikyd.files.writing import file_stem
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import FEW
from ikyd.inference.remaining import Remaining
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.step import Step

WRITERS: dict[type, Callable[[Any], LessonWriter]] = {
    Hypotheses: RuleLessonWriter,
    Suspects: CardLessonWriter,
    GridSuspects: GridLessonWriter,
    Argument: ArgumentLessonWriter,
}


def lesson_with_its_release(
    start: object, steps: object, settings: dict[str, Any], rivals: object
) -> LessonSetup:
    """Returns the written lesson, which can be written again on its table as the releases read that.

    A lesson on a table's proposed rule cards is given that reading if it plays on no other.
    """
    if not isinstance(start, Hypotheses) or source_of(start.deck).read_as_released is None:
        return written_lesson(start, steps, settings, rivals)
    if isinstance(steps, Iterator | list):
        steps = [*steps]
    given = dict(settings)
    if isinstance(secret := given.get("secret"), Rule):
        given["secret"] = secret.text

    @cache
    def as_released() -> LessonSetup:
        with warnings.catch_warnings(action="ignore"):
            return written_lesson(released_hypotheses(start), steps, given, rivals)

    try:
        return replace(written_lesson(start, steps, settings, rivals), as_released=as_released)
    except IkydError:
        if is_proposed(start):
            with suppress(IkydError):
                lesson = as_released()
                text = _(
                    "This lesson plays only with its table read just as it stands, so it is read that way. "
                    'To choose that yourself, use load_deck with literal=True and cells="all".'
                )
                warnings.warn(text, stacklevel=4)
                return lesson
        raise


def written_lesson(
    start: object, steps: object, settings: dict[str, Any], rivals: object = None
) -> LessonSetup:
    """Returns the lesson, once it is proved to play.

    `settings` are the other arguments that were given, by their names in a lesson file.
    """
    if start is None and steps is not None and "secret" not in settings:
        start = TruthTable()
    planned = None
    if isinstance(start, Deck):
        planned = planned_writer(start, settings, rivals)
        start = planned.start
    elif rivals is not None:
        raise IkydError(
            _("“rivals” is for a lesson that starts from a deck, as in ikyd.Lesson(deck, secret).")
        )
    elif isinstance(start, Hypotheses):
        if steps is None and is_proposed(start) and len(start) > FEW:
            text = _("This lesson lists all {n} rule cards. For a short list, use ikyd.Lesson(deck, secret).")
            warnings.warn(text.format(n=len(start.space.rules)), stacklevel=5)
        start = with_the_secret(start, settings.get("secret"))
    kind = Argument if isinstance(start, Argument) else type(start)
    if not isinstance(start, Remaining) or kind not in WRITERS:
        cause = _(
            "A lesson starts from a deck, hypotheses, suspects or an argument, such as ikyd.suspects(deck), "
            "not from {value}."
        )
        raise IkydError(cause.format(value=quoted(repr(start))))
    if steps is not None and (isinstance(steps, str) or not isinstance(steps, Iterable)):
        raise IkydError(
            _("Give the steps as a list, such as [steps.CrossOut('pink cat 3'), steps.StateRule()].")
        )
    writer = planned or WRITERS[kind](start)
    usual_title = writer.usual_title.format(deck=start.deck.name)
    data: dict[str, Any] = {
        "title": usual_title,
        **writer.puzzle(),
    }
    writer.photos |= given_photos(settings.get("photos", {}))
    for name in settings.keys() - {"photos"}:
        with within(quoted(name)):
            data[name] = writer.plain(settings[name])
    data["photos"] = writer.photos
    draws = data.pop("draws", [])  # They name steps, which the bare lesson lacks.

    def built(steps: Iterable[object]) -> LessonSetup:
        """Returns the lesson with these steps, loaded as it would be from a file."""
        data["steps"] = []
        for number, step in enumerate(steps, 1):
            with within(_("step {number}").format(number=number)):
                if not isinstance(step, Step | Mapping | type):
                    raise IkydError(
                        _("{value} is not a step from ikyd.steps.").format(value=quoted(repr(step)))
                    )
                data["steps"].append(writer.plain(step))
        writer.add_rule_cards()
        data["deck"] = to_builtins(writer.packed or "")
        return lesson_of("", converted(data, LessonForm), writer.deck, writer.functions.values())

    opening = writer.opening(_("Here are some clues to start you off."))
    bare = built([opening])
    writer.check_opening(bare)
    if kind is Hypotheses and (flaw := bare.puzzle.secret_flaw(data["secret"])):
        warnings.warn(flaw, stacklevel=5)
    data["draws"] = draws
    if steps is None:
        lesson = built(writer.drafted_steps(bare, opening))
    elif start.clues and kind is not Argument:
        lesson = built([opening, *steps])
    else:
        lesson = built(steps)
    walk(lesson)
    # A class's work is kept under this name, which two untitled lessons must not share.
    is_named = lesson.title != usual_title and any(map(str.isalnum, lesson.title))
    name = file_stem(lesson.title) if is_named else f"lesson-{outline(lesson)[:6]}"
    return replace(lesson, name=name)
