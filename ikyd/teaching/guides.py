"""A teacher's guide: the author's advice, with the engine's answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Self

from ikyd.teaching.quoting import filled
from ikyd.teaching.scene import Scene


@dataclass(frozen=True)
class Guide:
    goal: str = ""
    question: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    warm_up: str = ""
    support: str = ""
    extension: str = ""
    unplugged: str = ""
    exit_task: str = ""
    standards: tuple[str, ...] = ()

    @property
    def prose(self) -> dict[str, str]:
        return {one.name: text for one in fields(self) if isinstance(text := getattr(self, one.name), str)}

    def at(self, first: Scene, last: Scene, *, is_strict: bool = False) -> Self:
        """With its blanks filled: the exit task's from the last puzzle, and the others' from the first."""
        prose = {
            name: filled(text, last if name == "exit_task" else first, is_strict=is_strict)
            for name, text in self.prose.items()
        }
        return replace(self, **prose)  # type: ignore[arg-type]
