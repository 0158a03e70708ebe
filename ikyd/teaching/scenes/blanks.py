"""The engine fills the {{blanks}} in a lesson's prose, so that the prose can't disagree with the clues."""

import re

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.teaching.scenes.scene import Scene

BLANK = re.compile(r"\{\{\s*([a-z ]+?)\s*(?::\s*([^{}]*?)\s*)?\}\}")


def percent(share: float) -> str:
    """Returns a share as a whole percentage, which is 0% or 100% only if the share is exactly that."""
    if 0 < share < 0.005:
        return _("under 1%")
    if 0.995 <= share < 1:
        return _("over 99%")
    return f"{share:.0%}"


def as_markdown(text: str) -> str:
    """Returns plain text with the characters escaped that Markdown would take for emphasis or code."""
    return re.sub(r"([\\*_`])", r"\\\1", text)


def names_the_secret(text: str) -> bool:
    return any(blank[1] == "secret" for blank in BLANK.finditer(text))


def filled(text: str, scene: Scene, latest: Scene | None = None, *, is_strict: bool = False) -> str:
    """Returns the text with its blanks filled. A blank that this scene lacks is left as it was typed.

    Counts come from `scene`, and verdicts from `latest`, which may have a clue more. A blank that can't be
    worked out becomes "?", or raises an IkydError if `is_strict`.
    """
    if "{{" not in text:
        return text
    blanks = scene.blanks(latest or scene, is_strict=is_strict)

    def fill(blank: re.Match[str]) -> str:
        as_typed, name, argument = blank.group(0, 1, 2)
        if name not in blanks:
            return as_typed
        try:
            with within(as_typed):
                value = blanks[name](argument or "")
        except IkydError:
            if is_strict:
                raise
            value = "?"
        return f"{value:,}" if isinstance(value, int) else as_markdown(str(value))

    return BLANK.sub(fill, text)
