"""This module says a formula in words, for a screen reader and for reading aloud."""

import re
import unicodedata
from copy import deepcopy
from xml.etree.ElementTree import Element

from ikyd.common.tex.connectives import CONNECTIVE_WORDS
from ikyd.common.translation import _

# Any other sign is said by its name in Unicode.
_SIGNS = {
    **{sign: CONNECTIVE_WORDS[sign] for sign in "¬∨∴⊤⊥"},
    "∧&": CONNECTIVE_WORDS["∧"],
    "⊕⊻": CONNECTIVE_WORDS["⊕"],
    "→⟶": _("arrow"),
    "⇒⟹": CONNECTIVE_WORDS["→"],
    "↔⟷⇔⟺": CONNECTIVE_WORDS["↔"],
    "≡": _("is equivalent to"),
    "≢": _("is not equivalent to"),
    "∀": _("for all"),
    "∃": _("there exists"),
    "∄": _("there is no"),
    "⊨": _("entails"),
    "⊭": _("does not entail"),
    "⊢": _("proves"),
    "⊬": _("does not prove"),
    "□◻": _("box"),
    "◇◊⋄": _("diamond"),
    "∼~": _("tilde"),
    "∈": _("is in"),
    "∉": _("is not in"),
    "⊂⊆": _("is a subset of"),
    "⊄⊈": _("is not a subset of"),
    "⊃": _("horseshoe"),
    "⊇": _("is a superset of"),
    "\u2216\u29f5": _("without"),
    "∅⌀": _("the empty set"),
    "=": _("equals"),
    "≠": _("does not equal"),
    "≈": _("is about"),
    "<": _("is less than"),
    ">": _("is greater than"),
    "≤": _("is at most"),
    "≥": _("is at least"),
    "+": _("plus"),
    "−": _("minus"),
    "±": _("plus or minus"),
    "×·⋅": _("times"),
    "*\u2217": _("star"),
    "/÷": _("divided by"),
    "!": _("factorial"),
    "%": _("percent"),
    "$": _("dollars"),
    "∑": _("the sum"),
    "∏": _("the product"),
    "|\u2223¯―‾": _("bar"),
    "\u0302": _("hat"),
    "\u0303": _("tilde"),
    "…⋯": _("and so on"),
    "([⟨": _("open bracket"),
    ")]⟩": _("close bracket"),
    "{": _("open brace"),
    "}": _("close brace"),
}
_WORDS = {sign: words for signs, words in _SIGNS.items() for sign in signs}
# In logic, each of these is another way to write the sign that is its key.
_IN_LOGIC = {"¬": "∼~", "∧": "·⋅•∙", "→": "→⟶⊃", "↔": "≡", "(": "([", ")": ")]"}
_LOGIC_WORDS = {sign: CONNECTIVE_WORDS[usual] for usual, signs in _IN_LOGIC.items() for sign in signs}
# Logic has only letters and these signs, and its tilde never stands between two things.
_ONLY_LOGIC = re.compile(r"(?:[^\W\d](?![∼~])|[¬∼~∧&·⋅•∙∨⊕⊻→⟶⊃⇒⟹↔⟷⇔⟺≡∀∃⊨⊭⊢⊬∴⊤⊥□◻◇◊⋄()\[\],.;/])+")
# A dot or a triple bar is not enough, since algebra has those too.
_SIGN_OF_LOGIC = re.compile("[¬∼~∧&∨→⟶⊃↔⟷⊨⊭⊢⊬∴]")
_POWERS = {"2": _("{0} squared"), "3": _("{0} cubed"), "prime": _("{0} prime")}
_FORMS = {
    "mfrac": _("the fraction {0} over {1}, end of fraction,"),
    "mroot": _("root {1} of {0}, end of root,"),
    "msub": _("{0} sub {1}"),
    "msup": _("{0} to the power {1},"),
    "msubsup": _("{0} sub {1} to the power {2},"),
    "munderover": _("{0} from {1} to {2} of"),
}


def in_words(math: Element) -> str:
    """Returns what a teacher would say for some MathML."""
    if _is_logic(math):
        math = _with_words_of_logic(math)
    return " ".join(_said(math).split()).replace(" ,", ",").replace(",,", ",").strip(",; ")


def _signs(element: Element) -> str:
    """Returns a formula's signs and letters, without its words and subscripts. A comma ends each cell."""
    if element.tag == "mtext":
        return ","
    parts = element[:1] if element.tag == "msub" else element
    text = element.text or "".join(map(_signs, parts))
    if element.tag in ("mtd", "mspace"):
        return f"{text},"
    # A name such as "lim", a fraction and an accent all belong to other mathematics.
    if len(element.text or "") > 1 or element.tag in ("mfrac", "mover", "msup"):
        return "?"
    return text


def _is_logic(math: Element) -> bool:
    # A quantifier's letter may come just before a tilde.
    signs = re.sub(r"([∀∃])\w", r"\1", _signs(math))
    return bool(_ONLY_LOGIC.fullmatch(signs) and _SIGN_OF_LOGIC.search(signs))


def _with_words_of_logic(math: Element) -> Element:
    """Returns a copy that has words for its connectives, and for the line over a conclusion."""
    math = deepcopy(math)
    for table in math.iter("mtable"):
        if (
            len(table) > 1
            and table[-1].get("ruled")
            and _signs(table[-1]).strip(",")
            and "∴" not in _signs(table)
        ):
            table[-1].insert(0, Element("mo"))
            table[-1][0].text = "∴"
    for sign in math.iter():
        if sign.tag != "mtext" and sign.text in _LOGIC_WORDS:
            sign.tag, sign.text = "mtext", _LOGIC_WORDS[sign.text]
    return math


def _said(element: Element) -> str:
    if element.tag == "mtext":
        return element.text or ""
    if element.tag == "mspace":
        # A wide space parts one formula from the next.
        return "," if element.get("width") in ("1em", "2em") or element.get("linebreak") else ""
    if element.text:
        return _sign(element.text)
    parts = [_said(child).strip() for child in element]
    match element.tag, parts:
        case "msup", [base, power] if power in _POWERS:
            return _POWERS[power].format(base)
        case "msubsup", [base, below, power] if power in _POWERS and element[0].tag != "mo":
            return _POWERS[power].format(_FORMS["msub"].format(base, below))
        case "mover", [base, _accent] if element[1].text == "→":
            return _("vector {0}").format(base)
        case "mfrac", [above, below] if element.get("linethickness") == "0":
            return _("{0} choose {1}").format(above, below)
        case "mfrac", [above, below] if " " not in above + below:
            return _("{0} over {1}").format(above, below)
        case "msubsup", [_base, _first, _last] if element[0].text in (
            "∑",
            "∏",
            "∫",
            "\u22c3",
            "⋂",
            "⋀",
            "\u22c1",
        ):
            return _FORMS["munderover"].format(*parts)
        case "msqrt", _:
            return _("the square root of {0}, end of root,").format(" ".join(parts))
        case "mtable", _:
            return "; ".join(filter(None, parts))
        case tag, _ if tag in _FORMS:
            # A part that is missing is refused when the formula is drawn.
            return _FORMS[tag].format(*parts, "", "", "")
    return " ".join(parts)


def _sign(text: str) -> str:
    if text in _WORDS:
        return _WORDS[text]
    # This makes a plain letter of one that is bold or hollow.
    plain = unicodedata.normalize("NFKC", text)
    if plain.isascii() or len(plain) > 1:
        return plain
    return unicodedata.name(plain, "").lower().rpartition("letter ")[2].replace("lamda", "lambda")
