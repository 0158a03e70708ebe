"""This module holds `ikyd.Lesson`, which is a lesson as its author's code holds it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from ikyd.authoring.python_lessons import lesson_with_its_release
from ikyd.authoring.saving import print_to
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, suggesting, within
from ikyd.common.translation import _, and_list, quoted
from ikyd.files import writing
from ikyd.inference.panel import PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import GivenRule
from ikyd.teaching.lessons import lesson_form, loading, setup
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.steps.step import Step


class Lesson:
    """A lesson made in Python is checked as a lesson file is. `ikyd.lesson` shows it as a widget.

    start: hypotheses, suspects, an argument or a truth table. Any clues that they have are given first.
    Or a deck, of whose rule cards the maker lists a few. It can choose the secret too.
    A lesson of only texts and questions needs none.
    secret: one of their rules, as text or as a function of a card. For suspects, a card.
    A grid needs none, and an argument has none.
    steps: a list from `ikyd.steps`. Without it, the maker drafts them.
    rivals: for a deck, how many rules to list beside the secret. Without it, the ages decide.
    secret_is_listed: False if the secret is off the list on purpose.
    panel: how much of the list its steps show: "list", "count" or "off".
    idea, picture, ages, minutes: for the home page: a line, an emoji, a pair such as (7, 10), and a number.
    takeaway: a line for the closing summary.
    guide: the teacher's guide, as a dict with keys such as "goal" and "warm_up".
    credit: a line that says who made its pictures, which is shown and printed with them.
    photos: a picture's path for each name that a Tell step gives as its picture.
    suspects: for a secret card, the names of the only cards in play.
    order, lab_only: its place on the home page, and True to keep it out of a served class.
    versions, draws: for a problem set in logic, True, and a list such as [{"steps": [1, 2], "take": 1}].
    """

    @suggesting
    def __init__(
        self,
        start: Deck | Remaining | None = None,
        secret: GivenRule | Card | None = None,
        *,
        title: str | None = None,
        steps: Iterable[Step] | None = None,
        rivals: int | None = None,
        secret_is_listed: bool = True,
        panel: PanelMode | None = None,
        idea: str = "",
        takeaway: str = "",
        picture: str = "",
        ages: tuple[int, int] | None = None,
        minutes: int | None = None,
        guide: Mapping[str, Any] | None = None,
        credit: str = "",
        photos: Mapping[str, Any] | None = None,
        suspects: Iterable[str | Card] | None = None,
        order: int | None = None,
        lab_only: bool = False,
        versions: bool = False,
        draws: Iterable[Mapping[str, Any]] | None = None,
    ) -> None:
        settings = {
            "secret": secret,
            "title": title,
            "secret_is_listed": secret_is_listed,
            "panel": panel,
            "idea": idea,
            "takeaway": takeaway,
            "picture": picture,
            "ages": ages,
            "minutes": minutes,
            "guide": guide,
            "credit": credit,
            "photos": photos,
            "suspects": suspects,
            "order": order,
            "lab_only": lab_only,
            "versions": versions,
            "draws": draws,
        }
        given = {name: value for name, value in settings.items() if value is not None}
        self._lesson = lesson_with_its_release(start, steps, given, rivals)

    @classmethod
    def _of(cls, checked: setup.LessonSetup) -> Lesson:
        """Wraps a lesson that has been checked already."""
        lesson = cls.__new__(cls)
        lesson._lesson = checked
        return lesson

    @property
    def title(self) -> str:
        return self._lesson.title

    @property
    def start(self) -> Any:
        """Returns the first puzzle's hypotheses or suspects before any clue, or its argument."""
        return self._lesson.puzzle.remaining

    @property
    def steps(self) -> list[Step]:
        """Returns copies of the steps, to change and hand to another Lesson."""
        written = cast(LessonForm, self._lesson.source).steps
        return [
            deepcopy(structs.replace(shown, panel=step.panel))
            for shown, step in zip(self._lesson.steps, written, strict=True)
        ]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the lesson as one lesson file, deck included, in place of any file of that name."""
        if functions := [quoted(rule.label) for rule in self._lesson.functions]:
            cause = _(
                "A lesson file can’t hold a Python function, so {names} can’t be saved. Write it in the rule "
                "language, or make it a column of the deck. Or serve the lesson from its notebook."
            )
            raise IkydError(cause.format(names=and_list(functions)))
        path = Path(path).expanduser()
        with within(str(path)):
            loading.check_name(path)
        writing.save_form(path, loading.form_with_deck(self._lesson), lesson_form.FORMAT, replace=True)

    def print(
        self,
        path: str | os.PathLike[str],
        parts: Sequence[str] = (),
        *,
        paper: str = "a4",
        versions: int = 1,
        seed: int = 0,
    ) -> None:
        """Writes a PDF of its worksheet, key and guide.

        parts: any of "worksheet", "key", "guide", "cards", "rules" and "mats".
        paper: "a4" or "letter".
        versions: how many versions of the worksheet, each with its key. Another seed gives others.
        """
        print_to(path, self._lesson, parts, paper=paper, versions=versions, seed=seed)

    def _repr_html_(self) -> str:
        return Displayable.draw(self._lesson)

    def __repr__(self) -> str:
        count = len(self._lesson.steps)
        return f"<Lesson {self.title}: {count} {'step' if count == 1 else 'steps'}>"
