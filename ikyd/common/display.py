"""This module holds the hooks through which the engine's values reach the layers above it."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    """A notebook shows such a value as a picture. Importing ikyd sets `draw`."""

    __slots__ = ()
    draw: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayable.draw(self)


class DeckFiles:
    """A deck is printed and saved through these. Importing ikyd points them at authoring/saving.py."""

    print_to: ClassVar[Callable[..., None]]
    save: ClassVar[Callable[..., None]]
