"""These lists and tuples of clues are ordinary ones, but for how a notebook shows them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ikyd.common.display import Displayable
from ikyd.common.translation import _


class _Quotable(Protocol):
    @property
    def quotation(self) -> str: ...


Quoted = TypeVar("Quoted", bound=_Quotable)


class ShownClues(Displayable):
    """A notebook draws these clues as a lesson does. As plain text, each has a line, after its number."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Any]: ...

    def __str__(self) -> str:
        return "\n".join(clue.quotation for clue in self) or _("No clues.")

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


class ClueList(ShownClues, list[Quoted]):
    """This holds some of a puzzle's clues, such as those that settle a claim."""


class ClueTuple(ShownClues, tuple[Quoted, ...]):
    """This holds all of a puzzle's clues."""

    __slots__ = ()
