"""The engine fills the {{blanks}} in a lesson's prose, so that the prose can't disagree with the clues."""

import re
from collections.abc import Iterator

from ikyd.common.errors import IkydError, within
from ikyd.common.tex.finding import authored, pieces, tex_in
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
    """Returns plain text with the characters escaped that Markdown would take for emphasis, code or TeX.

    The TeX that a lesson's author wrote in it stays TeX.
    """
    return "".join(
        piece if is_tex else re.sub(r"([\\*_`$])", r"\\\1", piece) for piece, is_tex in pieces(text)
    )


def blanks_in(text: str) -> Iterator[re.Match[str]]:
    """Yields the blanks in an author's text. Double braces within TeX are TeX's own."""
    spans = [range(*tex.span()) for tex in tex_in(text)]
    return (blank for blank in BLANK.finditer(text) if not any(blank.start() in span for span in spans))


def names_the_secret(text: str) -> bool:
    return any(blank[1] == "secret" for blank in blanks_in(text))


def filled(
    text: str, scene: Scene, latest: Scene | None = None, *, is_strict: bool = False, is_markdown: bool = True
) -> str:
    """Returns the text with its blanks filled. A blank that this scene lacks is left as it was typed.

    Counts come from `scene`, and verdicts from `latest`, which may have a clue more. A blank that can't be
    worked out becomes "?", or raises an IkydError if `is_strict`.
    """
    if "{{" not in text:
        return text
    blanks = scene.blanks(latest or scene, is_strict=is_strict)

    starts = {blank.start() for blank in blanks_in(text)}

    def fill(blank: re.Match[str]) -> str:
        as_typed, name, argument = blank.group(0, 1, 2)
        if name not in blanks or blank.start() not in starts:
            return as_typed
        try:
            with within(as_typed):
                value = blanks[name](argument or "")
        except IkydError:
            if is_strict:
                raise
            value = "?"
        if isinstance(value, int):
            return f"{value:,}"
        return as_markdown(str(value)) if is_markdown else str(value)

    return BLANK.sub(fill, text)


def filled_plainly(text: str, scene: Scene) -> str:
    """Returns an author's text with its blanks filled, for a place that shows TeX but not Markdown."""
    return authored(filled(text, scene, is_markdown=False), text)
