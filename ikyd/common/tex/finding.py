"""This module finds TeX between dollar signs, and leaves alone the dollar signs that are money."""

import re
from collections.abc import Iterator

from ikyd.common.feedback import Feedback

# As in Pandoc, single dollar signs must touch their formula, and no digit may follow the second one.
_DOLLARS = re.compile(
    r"(?<!\$)\$\$(?:\\.|[^$\\])++\$\$(?!\$)"
    r"|(?<![^\W_])(?<!\$)\$(?! )(?:\\[^\n]|[^$\\\n])++(?<! )\$(?![\d$])",
    re.DOTALL,
)
# Markdown's escapes and code are passed over.
_NEXT_SIGN = re.compile(r"\\.|(?<!`)(`++)[^`]++\1|\$", re.DOTALL)
_SIGN_OF_MATH = re.compile(r"[\\^_{=+<>¬\u2190-\u22ff\x08\x0c\x1b]| - |\t\w")
_WORDS = re.compile(r"\s[^\W\d]{2,}|^[^\W\d]{2,}\s|^\W*$|^[).,;/]")
# This is how the text between two prices ends, as in "$5–$.99".
_LEADS_TO_A_PRICE = re.compile(r"(?<![\\^_])[-–—/(,“\"]$")
# In TOML's double quotes and in Python, a backslash and one of these letters make another character.
_ESCAPES = {"\t": "t", "\n": "n", "\r": "r", "\f": "f", "\b": "b", "\x1b": "e", "\a": "a", "\v": "v"}
_SWALLOWED = re.compile(
    r"(?:[\f\b\x1b\a\v\r]|(?<![\n\t])\t)[a-zA-Z]+|\n(?:eg|eq|ot|otin|mid|exists|abla|v[dD]ash|subseteq)\b"
)


def tex_at(text: str, start: int) -> re.Match[str] | None:
    """Returns the TeX that begins at this place, with its dollar signs, if any does."""
    tex = _DOLLARS.match(text, start)
    if not tex:
        return None
    source = source_of(tex[0])
    if _LEADS_TO_A_PRICE.search(source) and not is_display(tex[0]):
        return None
    if _WORDS.search(source) and not _SIGN_OF_MATH.search(tex[0]):
        return None
    return tex


def tex_in(text: str) -> Iterator[re.Match[str]]:
    """Yields each piece of TeX in an author's text, with its dollar signs."""
    at = 0
    while sign := _NEXT_SIGN.search(text, at):
        at = sign.end()
        if tex := tex_at(text, sign.start()):
            at = tex.end()
            yield tex


def is_display(tex: str) -> bool:
    """Says whether TeX is to have a line of its own."""
    return tex.startswith("$$")


def source_of(tex: str) -> str:
    """Returns what is between the dollar signs, on one line."""
    signs = 2 if is_display(tex) else 1
    return " ".join(tex[signs:-signs].split())


def without_tex(text: str, instead: str) -> str:
    """Returns an author's text with `instead` in place of each piece of TeX."""
    return "".join(instead if is_tex else piece for piece, is_tex in pieces(authored(text)))


def swallowed_command(text: str) -> str:
    """Returns the first command between dollar signs whose backslash was read as an escape, or ""."""
    for between in text.split("$")[1:-1]:
        if swallowed := _SWALLOWED.search(between):
            return f"\\{_ESCAPES[swallowed[0][0]]}{swallowed[0][1:]}"
    return ""


class _Authored(str):
    """This is plain text that knows which of its TeX a lesson's author wrote. No other is ever typeset."""

    tex: frozenset[str]


def authored(text: str, own: str | None = None) -> str:
    """Returns plain text whose TeX is to be typeset. `own` is the author's part, if more was filled in."""
    if "$" not in text:
        return text
    marked = _Authored(text)
    marked.tex = frozenset(tex[0] for tex in tex_in(text if own is None else own))
    return marked


def _authors_tex(value: object) -> frozenset[str]:
    if isinstance(value, _Authored):
        return value.tex
    if isinstance(value, Feedback):
        blanks = [blank for finding in value.findings for blank in finding.blanks.values()]
        return frozenset().union(*map(_authors_tex, blanks))
    return frozenset()


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Yields each stretch of plain text, and whether it is TeX.

    Only text from `authored` has any, and feedback that quotes some.
    """
    own = _authors_tex(text) if "$" in text else frozenset()
    at = 0
    for tex in tex_in(text) if own else ():
        if tex[0] in own:
            yield text[at : tex.start()], False
            yield tex[0], True
            at = tex.end()
    yield text[at:], False
