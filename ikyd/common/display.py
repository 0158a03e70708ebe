"""This module holds the one hook through which the engine's values reach the drawing layer above it."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    """A notebook shows such a value as a picture. Importing ikyd sets `draw`."""

    __slots__ = ()
    draw: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayable.draw(self)
