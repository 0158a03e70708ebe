"""The widgets of activities, whose traits say where each stands. Those traits stay in Python, unsynced."""

from __future__ import annotations

import os
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets
from ipywidgets.widgets.valuewidget import ValueWidget

from ikyd.classroom.homework.handed_in import handed_in
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.writing import save
from ikyd.screens.screen import Screen, Standing
from ikyd.widgets.window import Window

if TYPE_CHECKING:
    import pandas as pd


class RefusedValue(IkydError, traitlets.TraitError):
    """A value that a trait can't take."""


class _Followed(traitlets.Any):
    """It follows the activity, so to assign to it is only to ask."""

    def __set__(self, window: Any, value: Any) -> None:
        window._assign(self.name, value)


class ActivityWindow(Window, ValueWidget):  # type: ignore[misc]
    """`value` is `hypotheses` under the name that `interact` looks for."""

    _counter: ClassVar[str]
    hypotheses, value, answers = _Followed(), _Followed(), _Followed()

    def __init__(self, screen: Screen, *, has_work: bool = True) -> None:
        super().__init__(screen, has_work=has_work)
        self._version: object = None
        self._drawn()

    @property
    def _standing(self) -> Standing:
        standing = self._presenter.screen.standing()
        assert standing, "Every activity has one."
        return standing

    # The table is made only for code that reads or observes it, as pandas is heavy for a student's kernel.
    @traitlets.default("answers")
    def _first_answers(self) -> pd.DataFrame:
        return self._standing.answers()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        if names is traitlets.All or "answers" in names:
            _primed = self.answers
        super().observe(handler, names, type)

    def _moment(self) -> object:
        return super()._moment(), self._standing.step, self._standing.hypotheses

    def _drawn(self) -> None:
        super()._drawn()
        now = self._standing
        values: dict[str, object] = {
            self._counter: now.step,
            "hypotheses": now.hypotheses,
            "value": now.hypotheses,
        }
        is_due = now.version is not self._version and self.trait_has_value("answers")
        if is_due and not (answers := now.answers()).equals(self.answers):
            values["answers"] = answers
        self._version = now.version
        with self.hold_trait_notifications():  # So that an observer of one finds the others up to date.
            for name, value in values.items():
                self.set_trait(name, value)

    def _assign(self, name: str, value: object) -> None:
        now = self._standing
        is_step = name == self._counter and isinstance(value, Integral | float)
        if value is getattr(self, name) or (is_step and value == now.step):
            return
        if name != self._counter or now.go_to is None:
            cause = _("{name} can be read and observed, but not set. To follow it, use ipywidgets.dlink.")
            raise RefusedValue(cause.format(name=name))
        if not is_step or value not in range(now.last + 1):
            cause = _("{name}: give a whole number from 0 to {last}, not {value}.")
            raise RefusedValue(cause.format(name=name, last=now.last, value=quoted(repr(value))))
        now.go_to(range(now.last + 1).index(value))  # type: ignore[arg-type]
        self._deliver([self._presenter.redraw()])


class StepWindow(ActivityWindow):
    _counter, step = "step", _Followed()


class LessonWindow(StepWindow):
    def hand_in(self, path: str | os.PathLike[str]) -> None:
        """Saves the answers so far as a .json file, which `ikyd.read_answers` reads."""
        if (path := Path(path).expanduser()).suffix.lower() != ".json":
            raise IkydError(_("{path} must end in .json.").format(path=path))
        activity: Any = self._standing.version
        save(
            path,
            handed_in(activity.setup, activity.log, self._presenter.screen.display.hands_in_as),
            replace=True,
        )


class GameWindow(ActivityWindow):
    _counter, turn = "turn", _Followed()

    def review(self) -> pd.DataFrame:
        """The latest game's moves so far: the rules before and after each, its skill and its luck."""
        return self._standing.answers()
