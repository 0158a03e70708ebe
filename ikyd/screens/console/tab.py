"""What every tab of the console has in common."""

from typing import ClassVar

from ikyd.screens.console.class_state import ClassState


class Tab:
    """A part of the console, with handlers of its own."""

    title: ClassVar[str]
    template: ClassVar[str]

    def __init__(self, room: ClassState) -> None:
        self.room = room

    def names(self) -> dict[str, object]:
        """What its template needs."""
        raise NotImplementedError
