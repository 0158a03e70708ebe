"""This module has latex2mathml read TeX. It refuses whatever would be drawn wrongly, or at great cost."""

import re
import unicodedata
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from latex2mathml.commands import FUNCTIONS
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted

MOST_LETTERS = 1000
_MOST_LEVELS = 20
# ziamath lays out whatever is in one of these twice, so its work doubles with each that is within another.
_ROWS = ("math", "mrow", "mtd", "msqrt", "menclose", "mpadded")
_MOST_WORK = 8000
# Besides these, only symbols and the names of functions are known. So no macro, link, color or style is.
_COMMANDS = """frac dfrac tfrac binom sqrt left right big Big bigl bigr Bigl Bigr not begin end quad qquad
    text textrm textit textbf mbox operatorname mathrm mathit mathbf mathsf mathtt mathbb mathcal mathscr
    mathfrak boldsymbol bar overline underline hat tilde vec dot overset underset stackrel overbrace
    underbrace boxed lim max min sup inf det gcd Pr bmod pmod limits displaystyle textstyle hline"""
_ENVIRONMENTS = ("align*", "array", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix")
# Between them, the libraries give these signs more or less room than TeX does. It is in ems, on each side.
_ROOM = {
    **dict.fromkeys("∀∃∄⊤⊥⟨⟩", 0),
    **dict.fromkeys(["∧", "∨", "⊻", "∩", "\u222a", "\u2216", "\u29f5", "×", "mod"], 0.2),
    **dict.fromkeys("⟵⟶⟷⟸⟹⟺⟼⊭⊬↑↓", 0.25),
}
_ACCENTS = {"^": "\u0302", "~": "\u0303"}
_STRUCK_OUT = "\u29f8"
# The library loses count of which rows have a line above them, so this stands in each such row.
_LINE = "\ue000"


def read(source: str, *, is_display: bool) -> Element:
    """Returns TeX as MathML, or raises an IkydError that says what is wrong with it."""
    if len(source) > MOST_LETTERS:
        raise IkydError(_("It has more than {n} characters.").format(n=f"{MOST_LETTERS:,}"))
    source = re.sub(r"(\\(?:begin|end)) ?\{align(?:ed)?\}", r"\1{align*}", source)
    _check_commands(source)
    # Without the space, the library leaves a single letter in italics.
    source = source.replace(r"\mathrm{", r"\mathrm {")
    source = re.sub(r"(?:\\hline\b ?)+", rf"\\text{{{_LINE}}}", source)
    if not is_display:
        source = source.replace(r"\binom", r"\tbinom")
    try:
        math = convert_to_element(source, display="block" if is_display else "inline")
    except Exception:  # The library has a dozen errors with no common base, and raises Python's too.
        raise incomplete() from None
    del math.attrib["xmlns"]
    _mark_ruled_rows(math)
    _mend(math, 0)
    if _work(math) > _MOST_WORK:
        raise _too_deep()
    return math


def incomplete() -> IkydError:
    return IkydError(_("A part of it is missing or out of place."))


def _too_deep() -> IkydError:
    return IkydError(_("It has too many parts within parts."))


def _work(element: Element) -> int:
    """Returns how many times a letter or a part is laid out in drawing this."""
    return len(element.text or " ") + sum(map(_work, element)) * (2 if element.tag in _ROWS else 1)


def _unknown(name: str) -> IkydError:
    return IkydError(_("ikyd does not know {command}.").format(command=quoted(name)))


def _check_commands(source: str) -> None:
    tokens = re.findall(r"\\[a-zA-Z]+|\\.|.", source)
    for token in tokens:
        is_known = token[1:] in _COMMANDS.split() or token in FUNCTIONS or convert_symbol(token)
        if token[1:].isalpha() and not is_known:
            raise _unknown(token)
    for name in re.findall(r"\\begin ?\{([^}]*)\}", source):
        if name not in _ENVIRONMENTS:
            raise _unknown(rf"\begin{{{name}}}")
    if "&#" in source:
        # The library would pass this on as the start of an entity.
        raise _unknown("&#")
    if "%" in tokens:
        raise IkydError(_("Write a percent sign as {command}.").format(command=quoted(r"\%")))
    levels = [0, *accumulate((token == "{") - (token == "}") for token in tokens)]
    if min(levels) < 0 or levels[-1]:
        raise IkydError(_("Its braces don’t match."))
    if re.search(r"\\begin ?\{array\} ?\{[^}]*\|", source):
        raise IkydError(_("An array can’t have lines between its columns."))


def _mark_ruled_rows(math: Element) -> None:
    """Marks each row that has a line above it, and refuses a line that is anywhere else."""
    for row in math.iter("mtr"):
        if len(row) and len(row[0]) and row[0][0].text == _LINE:
            # A line at the foot is in an empty row, which the library can't measure.
            row[0][0].text = "\u00a0"
            if len(row[0]) > 1:
                del row[0][0]
            row.set("ruled", "above")
    if _LINE in "".join(math.itertext()):
        raise incomplete()


def _mend(element: Element, level: int) -> None:
    """Turns the library's entities into characters, and mends what would be drawn badly."""
    if level > _MOST_LEVELS:
        raise _too_deep()
    if element.text:
        element.text = _characters(element)
    if element.tag == "mtable":
        is_aligned = element.get("columnspacing", "").startswith("0em")
        element.attrib |= {"columnspacing": "0em 1em" if is_aligned else "0.7em", "rowspacing": "0.4em"}
    for child in element:
        _mend(child, level + 1)
    if element.tag == "mover" and element[-1].text in _ACCENTS:
        element[-1].text = _ACCENTS[element[-1].text]
    for stroke, sign in [*pairwise(element)]:
        if stroke.findtext("mtext") == _STRUCK_OUT and sign.text:
            sign.text = unicodedata.normalize("NFC", f"{sign.text}\u0338")
            element.remove(stroke)
    for sign in element:
        # A bracket that follows \left or \right is meant to stretch.
        if sign.tag in ("mi", "mo") and sign.text in _ROOM and not sign.get("fence"):
            room = f"{_ROOM[sign.text]}em"
            sign.tag = "mo"
            sign.attrib |= {"lspace": room, "rspace": room, "stretchy": "false", "form": "infix"}


def _characters(element: Element) -> str:
    text = element.text or ""
    if element.tag == "mi" and text in ("&", "^", "_"):
        raise incomplete()
    if command := re.search(r"\\(?![$%&#_])[a-zA-Z]*", text):
        raise _unknown(command[0])
    text = re.sub(r"&#x([0-9A-Fa-f]+);", lambda code: chr(int(code[1], 16)), text.replace("\\", ""))
    # The second double turnstile is the one that TeX has.
    return text.replace("⊧", "⊨")
