"""Fills the {{blanks}} in a lesson's prose from the engine, so that the prose can't disagree with the
clues."""

import re

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.teaching.scenes.scene import Scene

BLANK = re.compile(r"\{\{\s*([a-z ]+?)\s*(?::\s*([^{}]*?)\s*)?\}\}")


def percent(share: float) -> str:
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return _("under 1%") if share < 0.5 else _("over 99%")
    return f"{share:.0%}"


def as_markdown(text: str) -> str:
    return re.sub(r"([\\*_`])", r"\\\1", text)


def filled(text: str, scene: Scene, latest: Scene | None = None, *, is_strict: bool = False) -> str:
    """Returns the text with its blanks filled. One that this scene doesn't have is left as it was typed."""
    if "{{" not in text:
        return text
    blanks = scene.blanks(latest or scene, is_strict=is_strict)

    def fill(blank: re.Match[str]) -> str:
        if blank[1] not in blanks:
            return blank[0]
        try:
            with within(blank[0]):
                value = blanks[blank[1]](blank[2] or "")
        except IkydError:
            if is_strict:
                raise
            value = "?"
        return f"{value:,}" if isinstance(value, int) else as_markdown(str(value))

    return BLANK.sub(fill, text)
