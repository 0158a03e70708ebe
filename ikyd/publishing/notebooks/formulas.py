"""This module finds the TeX in a notebook's text, in each of the ways that JupyterLab takes, and typesets it.

Until the HTML around it is safe, a formula is spelled in signs that mean nothing to Markdown or to HTML.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from html import escape

from ikyd.common.errors import IkydError
from ikyd.common.tex.finding import is_display, source_of, tex_at
from ikyd.common.tex.typesetting import checked
from ikyd.common.translation import _, quoted
from ikyd.drawing.prose import formula
from ikyd.publishing.notebooks.macros import Macros

_HIDDEN = re.compile("\ue000((?:[0-9a-f]{2})+)\ue001")
# No formula goes on past a blank line, or into code.
_WITHIN = r"(?:(?!\n\s*\n)[^`]){1,4000}?"
_NEXT = re.compile(
    r"(?P<code>^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?(?:^[ \t>]*(?P=fence)|\Z)"
    r"|(?P<ticks>`++)(?:(?!\n\s*\n).)+?(?<!`)(?P=ticks)(?!`)|\]\([^\s)]*|https?://[^\s<]*)"
    r"|(?P<tex>\$\$[^$`]{1,4000}(?:\$[^$`]+\$[^$`]+)*\$\$"
    rf"|\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}{_WITHIN}\\end\{{(?P=name)\}}"
    rf"|(?P<slashes>\\\\?)(?:\({_WITHIN}(?P=slashes)\)|\[{_WITHIN}(?P=slashes)\])"
    r"|\$(?:\\.|(?!\n\s*\n)[^$\\`])+\$)"
    r"|\\.",
    re.DOTALL | re.MULTILINE,
)
_SIGN_OF_MATH = re.compile(r"\\[a-zA-Z]|[\^_=<>]")
# Our typesetter has no numbered equations, and knows these environments by other names.
_PLAINER = {
    r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^}]*\}|\\no(?:number|tag)\b": "",
    r"\\(begin|end)\{(?:split|eqnarray|flalign)\*?\}": r"\\\1{aligned}",
    r"\\(begin|end)\{(?:gather|gathered|multline)\*?\}": r"\\\1{matrix}",
    r"\\tag\{([^}]*)\}": r"\\qquad\\text{(\1)}",
}


def _is_tex(found: re.Match[str]) -> bool:
    """Tells a formula from the text between two prices, and from Markdown's way of writing [1]."""
    text = found[0]
    if found["slashes"] == "\\":
        inner = text[2:-2]
        return bool(_SIGN_OF_MATH.search(inner) or not re.search(r"^[\d\W]*$|[^\W\d]{3}", inner))
    if not re.match(r"\$[^$]", text):
        return True
    if re.search(r"</[a-zA-Z]|<br\b", text):
        return False
    if tex_at(found.string, found.start()):
        return True
    if found.string[found.end() : found.end() + 1].isdigit():
        return False
    return bool(_SIGN_OF_MATH.search(text) or tex_at(f"${text[1:-1].strip()}$", 0))


def hidden(text: str) -> str:
    """Returns the text with each formula spelled so that nothing else will read it."""
    stretches = []
    done = at = 0
    while found := _NEXT.search(text, at):
        if not found["tex"]:
            at = found.end()
        elif _is_tex(found):
            stretches += [text[done : found.start()], f"\ue000{found[0].encode().hex()}\ue001"]
            done = at = found.end()
        else:
            at = found.start() + 1
    return "".join([*stretches, text[done:]])


def _source(spelled: re.Match[str]) -> str:
    return bytes.fromhex(spelled[1]).decode(errors="replace")


def as_typed(html: str) -> str:
    """Returns HTML with each hidden formula as its author typed it."""
    return _HIDDEN.sub(lambda spelled: escape(_source(spelled)), html)


def _between_dollars(typed: str, macros: Macros) -> str:
    # A formula in a quotation has the quotation's mark on each line.
    tex = " ".join(re.sub(r"\n(?:> ?)+", " ", typed).split())
    tex = re.sub(r"^\\\\?\((.*?)\\\\?\)$", r"$\1$", tex)
    tex = re.sub(r"^\\\\?\[(.*?)\\\\?\]$", r"$$\1$$", tex)
    if not tex.startswith("$"):
        tex = f"$${tex}$$"
    signs = "$$" if is_display(tex) else "$"
    tex = f"{signs}{macros.expanded(source_of(tex))}{signs}"
    for pattern, plainer in _PLAINER.items():
        tex = re.sub(pattern, plainer, tex)
    return tex


def note_macros(text: str, macros: Macros) -> None:
    """Notes the definitions in Markdown that is not to be shown."""
    for spelled in _HIDDEN.finditer(hidden(text)):
        with suppress(IkydError):
            _between_dollars(_source(spelled), macros)


def typeset_in(html: str, macros: Macros, remark: Callable[[str], None]) -> str:
    """Returns HTML with each hidden formula as a picture, or as it was typed if it can't be typeset."""

    def shown(spelled: re.Match[str]) -> str:
        typed = _source(spelled)
        try:
            tex = _between_dollars(typed, macros)
            if not tex.strip("$"):
                return ""
            return str(formula(tex, checked(tex)))
        except IkydError as error:
            text = _("{formula} is shown as it was typed. {why}")
            remark(text.format(formula=quoted(" ".join(typed.split())), why=error))
            return escape(typed)

    return _HIDDEN.sub(shown, html)
