"""A student's Python function as a test on cards."""

import inspect
from collections.abc import Callable
from functools import cache

from ikyd.logic.cards import Card
from ikyd.logic.errors import IkydError
from ikyd.logic.syntax import Function
from ikyd.logic.translation import _, quoted


def name_of(function: Callable[..., object]) -> str:
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def as_test(function: Callable[..., object], name: str) -> Function:
    """It takes a card, or a card and the previous one. It is asked about each only once."""
    looks_back = not _takes(function, 1) or "previous" in _parameters(function)
    if not _takes(function, 1 + looks_back):
        raise IkydError(_("The rule {name} must take (card) or (card, previous).").format(name=quoted(name)))

    @cache
    def says(card: Card, previous: Card | None) -> bool | None:
        place = _("The rule {name}, on the card {card}").format(name=quoted(name), card=quoted(card.name))
        try:
            said = function(card, previous) if looks_back else function(card)
            if said is None or said in (True, False):
                return None if said is None else bool(said)
        except Exception as error:
            raise IkydError(f"{place}: {type(error).__name__}: {error}") from error
        raise IkydError(
            _("{place}: it gave {said}, not True, False or None.").format(
                place=place, said=quoted(repr(said))
            )
        )

    return Function(name, says, looks_back)


def _parameters(function: Callable[..., object]) -> list[str]:
    return [*inspect.signature(function).parameters][1:2]


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True
