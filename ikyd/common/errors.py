"""This module holds the errors that a user can cause, and helps them to name a place and a near miss."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import wraps
from typing import ParamSpec, TypeVar

from ikyd.common.translation import _, and_list, or_list, quoted

Word = TypeVar("Word", bound=str)

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")


class IkydError(ValueError):
    """This error is a mistake in a user's input. Its message names the place and the cause."""

    def _render_traceback_(self) -> list[str]:
        """Returns the lines that IPython shows in place of a traceback through our own code."""
        return [f"IkydError: {self}"]


class IllegalMove(IkydError):
    """This error refuses a well-formed move that the activity does not allow at this point."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Puts `place` in front of the message of any IkydError raised inside."""
    try:
        yield
    except IkydError as error:
        raise type(error)(f"{place}: {error}") from None


def hint(word: str, known: Iterable[str], also: Iterable[str] = ()) -> str:
    """Returns a sentence that offers the nearest of the `known` and `also` names, or else lists the known."""
    choices = list(known)
    names = {name.casefold(): name for name in (*also, *choices)}
    # "mass" is meant for "Mass (kg)", though it is spelled more like "Class".
    begun = [name for name in names if name.startswith(f"{word.casefold()} ")]
    near = begun if len(begun) == 1 else get_close_matches(word[:100].casefold(), names, n=1)
    if near:
        return _("Did you mean {name}?").format(name=quoted(names[near[0]]))
    if len(choices) > 12:
        return _("Some that exist are {names}.").format(names=and_list([*map(quoted, choices[:3])]))
    if choices:
        return _("Choose from {names}.").format(names=or_list([*map(quoted, choices)]))
    return ""


def one_of(argument: str, given: object, known: Iterable[Word]) -> Word:
    """Returns the known word that was given for an argument, in any letter case, or raises an IkydError."""
    words = list(known)
    for word in words:
        if word.casefold() == str(given).casefold():
            return word
    cause = _("{argument}: there is no {given}.").format(argument=argument, given=quoted(str(given)))
    raise IkydError(f"{cause} {hint(str(given), words)}")


def check_arguments(named: Iterable[str], known: Sequence[str]) -> None:
    """Refuses a misspelled argument as a file's key is refused, with the nearest."""
    for name in named:
        if name not in known:
            cause = _("There is no argument {name}.").format(name=quoted(name))
            raise IkydError(f"{cause} {hint(name, known)}")


def suggesting(function: Callable[_Given, _Result]) -> Callable[_Given, _Result]:
    """Makes a public function check its arguments' names."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]

    @wraps(function)
    def checked(*given: _Given.args, **named: _Given.kwargs) -> _Result:
        check_arguments(named, known)
        return function(*given, **named)

    return checked
