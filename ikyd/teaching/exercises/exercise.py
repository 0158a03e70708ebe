"""This module defines an exercise and its mark, and has what all the checks have in common."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from math import isclose
from numbers import Real
from typing import Any

from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue


class Off(IkydError):
    """A check raises this to say what is off in an answer."""


@dataclass(frozen=True, repr=False)
class Marked(Displayable):
    """This is an answer's mark and its feedback. It is true only if the answer is right."""

    mark: str
    feedback: str

    def __bool__(self) -> bool:
        return self.mark == "right"

    def __str__(self) -> str:
        return self.feedback

    def __repr__(self) -> str:
        # nbgrader reads a cell's plain result as its points, and gives full marks for any other text.
        return "1" if self else "0"


@dataclass(frozen=True, repr=False)
class Exercise(Displayable):
    """An exercise is a task, the data that is `given` with it, and a way to `check` an answer.

    `judge` returns a line about a right answer, and raises `Off` at a wrong one.
    """

    task: str
    judge: Callable[[Any], str]
    data: Mapping[str, Any]
    clues: tuple[Clue, ...] = ()

    @property
    def given(self) -> dict[str, Any]:
        return dict(self.data)

    def check(self, answer: object) -> Marked:
        try:
            return Marked("right", f"{_('Right!')} {self.judge(_present(answer))}")
        except _Unanswered:
            return Marked("shown", _("No answer yet. Fill in the cell above, run it, and check again."))
        except IkydError as error:
            return Marked("wrong", str(error))

    def __repr__(self) -> str:
        return self.task


class _Unanswered(Exception):
    pass


def _present(answer: object) -> object:
    """Returns the answer, unless the student has left it as None or as three dots."""
    if answer is None or answer is ...:
        raise _Unanswered
    return answer


def shown(value: object) -> str:
    """Returns a short form of any value, to quote in feedback."""
    text = f"{value:.4g}" if isinstance(value, float) else " ".join(repr(value).split())
    return text if len(text) <= 120 else text[:120] + "…"


def called(function: object, case: str, *arguments: object, copied: bool = True) -> Any:
    """Returns what a student's function returns, and raises `Off` if it fails or returns nothing.

    `case` puts the arguments in words. If `copied`, the function gets copies, which it can't spoil for later
    checks.
    """
    if not callable(function):
        raise Off(_("Give the function itself, with no brackets after its name."))
    try:
        if copied:
            arguments = deepcopy(arguments)
        result = function(*arguments)
    except Exception as error:
        cause = _("For {case}, your function stopped with {kind}: {error}")
        raise Off(cause.format(case=case, kind=type(error).__name__, error=error)) from None
    if result is None:
        refusal = _("For {case}, your function returned nothing. Fill it in, and end with return.")
        raise Off(refusal.format(case=case))
    return result


def number(value: object) -> float:
    """Returns the value as a float, and raises `Off` if it is not a number."""
    if not isinstance(value, Real) or isinstance(value, bool):
        raise Off(_("A number is wanted, not {value}.").format(value=quoted(shown(value))))
    return float(value)


def expect(
    value: object, right: float, slips: Mapping[float, str], advice: str, *, case: str = "", within: float = 0
) -> None:
    """Raises `Off` unless the value is the right number, or is `within` a margin of it.

    `slips` are the numbers that known mistakes lead to, each with what to say about it. Any other wrong
    number gets the `advice`.
    """
    given = number(value)

    def matches(other: float) -> bool:
        return isclose(given, other, rel_tol=1e-6, abs_tol=within)

    if not matches(right):
        opening = _("For {case}, you get {value}.") if case else _("It is not {value}.")
        why = next((words for slip, words in slips.items() if matches(slip)), advice)
        value_in_words = shown(value if isinstance(value, int) else given)
        raise Off(f"{opening.format(case=case, value=value_in_words)} {why}")
