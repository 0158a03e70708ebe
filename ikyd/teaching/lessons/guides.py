"""A teacher's guide has the author's advice, with its blanks filled by the engine."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from ikyd.common.form import Form
from ikyd.teaching.scenes.blanks import filled
from ikyd.teaching.scenes.scene import Scene


class Guide(Form):
    goal: str = ""
    question: str = ""
    words: dict[str, str] = {}
    warm_up: str = ""
    support: str = ""
    extension: str = ""
    unplugged: str = ""
    exit_task: str = ""
    standards: tuple[str, ...] = ()
    materials: str = ""
    # Each phase's minutes.
    timing: dict[str, Annotated[int, Meta(ge=1)]] = {}
    closing: str = ""
    # What a student might write, from weak to strong.
    explanations: Annotated[tuple[str, ...], Meta(max_length=3)] = ()

    @property
    def prose(self) -> dict[str, str]:
        """Returns the fields that are plain text, by their names."""
        return {name: text for name, text in asdict(self).items() if isinstance(text, str)}

    def at(self, first: Scene, last: Scene, *, is_strict: bool = False) -> Self:
        """Returns the guide with its blanks filled from the `first` scene. The exit task uses `last`."""
        prose = {
            name: filled(text, last if name == "exit_task" else first, is_strict=is_strict)
            for name, text in self.prose.items()
        }
        return replace(self, **prose)
