"""An exercise, its mark, and what all the checks have in common."""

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
    """Says what is off in an answer."""


@dataclass(frozen=True, repr=False)
class Marked(Displayable):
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
    """`judge` returns a line about a right answer, and raises `Off` at a wrong one."""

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
    if answer is None or answer is ...:
        raise _Unanswered
    return answer


def shown(value: object) -> str:
    text = f"{value:.4g}" if isinstance(value, float) else " ".join(repr(value).split())
    return text if len(text) <= 120 else text[:120] + "…"


def called(function: object, case: str, *arguments: object, copied: bool = True) -> Any:
    """What a student's function returns. `case` puts the arguments in words."""
    if not callable(function):
        raise Off(_("Give the function itself, with no brackets after its name."))
    try:
        result = function(*(deepcopy(arguments) if copied else arguments))
    except Exception as error:
        cause = _("For {case}, your function stopped with {kind}: {error}")
        raise Off(cause.format(case=case, kind=type(error).__name__, error=error)) from None
    if result is None:
        refusal = _("For {case}, your function returned nothing. Fill it in, and end with return.")
        raise Off(refusal.format(case=case))
    return result


def number(value: object) -> float:
    if not isinstance(value, Real) or isinstance(value, bool):
        raise Off(_("A number is wanted, not {value}.").format(value=quoted(shown(value))))
    return float(value)


def expect(
    value: object, right: float, slips: Mapping[float, str], advice: str, *, case: str = "", within: float = 0
) -> None:
    """`slips` are the numbers that known mistakes lead to, each with what to say about it."""
    given = number(value)

    def matches(other: float) -> bool:
        return isclose(given, other, rel_tol=1e-6, abs_tol=within)

    if not matches(right):
        said = _("For {case}, you get {value}.") if case else _("It is not {value}.")
        why = next((words for slip, words in slips.items() if matches(slip)), advice)
        raise Off(f"{said.format(case=case, value=shown(value if isinstance(value, int) else given))} {why}")
