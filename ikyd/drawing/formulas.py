"""This module marks up the signs of logic, so that a screen reader says them in words.

The words are in an attribute, which logic/symbols.css gives to a screen reader. So a page's text is still
just what its author wrote, for whoever copies it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lark import Token
from markupsafe import Markup

from ikyd.common.errors import IkydError
from ikyd.common.tex.connectives import CONNECTIVE_WORDS
from ikyd.rules.logic.reading import checked_tokens, tokens_in

_USUAL_SIGNS = {
    "_NOT": "¬",
    "_AND": "∧",
    "_OR": "∨",
    "_XOR": "⊕",
    "_ARROW": "→",
    "_IFF": "↔",
    "_OPEN": "(",
    "_CLOSE": ")",
}
# These mean nothing else in prose, as an arrow may.
_SURE_SIGN = re.compile("[¬∧∨⊕∴]")
_JOINT = r"[∧∨⊕→↔⇒⇔⊃≡&|^]|<[-=]>|[-=]>|(?<= )v(?= )"
_ANY_SIGN = re.compile(rf"[¬~∴]|{_JOINT}")
# Prose may only mention a sign, as "A ¬ before it" and "Write ∧ (and)" do. Its next word is then no part.
_MENTION = r"[¬~] \(?[^\W\d]{2}|(?<= )\([^\W\d]{2,}\)"
_PART = rf"(?:(?!{_MENTION})[¬~(\[] ?){{0,50}}+[^\W\d]\w*+(?: ?[)\]])*+"
# A stretch of prose that may be a formula, or else a sign by itself.
_STRETCH = re.compile(rf"(?<!\w){_PART}(?: ?(?:{_JOINT}) ?{_PART})*+|{_SURE_SIGN.pattern}")
# A sign between plain words sounds the same by itself, and may only be mentioned, as in "the ∨ did".
_BETWEEN_WORDS = re.compile(r"\w+ ([∧∨⊕]) [^\W\d]{2,}")
_LETTER = re.compile(r"[^\W\d]\d*")
# A formula of up to this many characters fits on a phone's line, so it is kept on one.
_LONGEST_UNBROKEN = 20
_OPENING = Markup('<span class="formula">')

# Some text, with the words that are said in its place, if any are.
Piece = tuple[str, str]


def formula(text: str, *, in_prose: bool = False) -> Markup:
    """Returns a formula as it was written, or with `in_prose`, a sentence about formulas."""
    return with_signs(text, is_logic=True) if in_prose else _formula(text)


def has_a_formula(html: str) -> bool:
    return str(_OPENING) in html


@lru_cache(maxsize=256)
def _formula(text: str) -> Markup:
    try:
        inner = _marked_up(_pieces(text, checked_tokens(text)))
    except IkydError:  # A premise may be in its author's own words.
        inner = with_signs(text)
    return _OPENING + inner + Markup("</span>")


def with_signs(text: str, *, is_logic: bool = False) -> Markup:
    """Returns any prose, with words for its signs. If it `is_logic`, an arrow between words is a sign too."""
    parts = []
    for stretch, pieces in _stretches(text, is_logic):
        if pieces and len(stretch) <= _LONGEST_UNBROKEN:
            parts.append(Markup('<span class="symbols-unbroken">{}</span>').format(_marked_up(pieces)))
        else:
            parts.append(_marked_up(pieces or [(stretch, "")]))
    return Markup().join(parts)


def spoken(prose: str, *, is_logic: bool = False) -> str:
    """Returns plain text with words in place of the signs of its formulas, for an announcement."""
    pieces = [piece for stretch, pieces in _stretches(prose, is_logic) for piece in pieces or [(stretch, "")]]
    if len(pieces) == 1:
        return prose
    return " ".join("".join(f" {words} " if words else text for text, words in pieces).split())


def _marked_up(pieces: Iterable[Piece]) -> Markup:
    sign = Markup('<span data-said="{1}"><span aria-hidden="true">{0}</span></span>')
    return Markup().join(sign.format(text, words) if words else text for text, words in pieces)


def _pieces(text: str, tokens: Iterable[Token]) -> Iterator[Piece]:
    done = 0
    for token in tokens:
        words = CONNECTIVE_WORDS.get(_USUAL_SIGNS.get(token.type, token))
        if words and words != token.casefold():
            yield text[done : token.start_pos], ""
            yield str(token), words
            done = token.end_pos or 0
    yield text[done:], ""


def _stretches(prose: str, is_logic: bool) -> Iterator[tuple[str, list[Piece]]]:
    """Yields all of some prose, a stretch at a time. Only a stretch that is a formula has any pieces."""
    done = 0
    for stretch in _STRETCH.finditer(prose) if _ANY_SIGN.search(prose) else ():
        if sign := _BETWEEN_WORDS.fullmatch(stretch[0]):
            yield prose[done : stretch.start() + sign.start(1)], []
            yield sign[1], [(sign[1], CONNECTIVE_WORDS[sign[1]])]
            done = stretch.start() + sign.end(1)
        elif _is_a_formula(stretch[0], is_logic):
            yield prose[done : stretch.start()], []
            yield stretch[0], [*_pieces(stretch[0], _without_unpaired_brackets([*tokens_in(stretch[0])]))]
            done = stretch.end()
    yield prose[done:], []


def _is_a_formula(stretch: str, is_logic: bool) -> bool:
    """Says whether a stretch is a formula. Outside logic, "pink → blue" is not, and nor is "A → B → C"."""
    if _SURE_SIGN.search(stretch):
        return True
    if not _ANY_SIGN.search(stretch):
        return False
    tokens = [*tokens_in(stretch)]
    signs = [token.type for token in tokens if token.type != "WORD"]
    if is_logic and {"_ARROW", "_IFF"} & set(signs):
        return True
    if len(signs) > 1 and set(signs) == {"_ARROW"}:
        return False
    return all(_LETTER.fullmatch(token) for token in tokens if token.type == "WORD")


def _without_unpaired_brackets(tokens: list[Token]) -> list[Token]:
    """Leaves out the brackets that belong to the sentence, as the last does in "(such as p → q)"."""
    kinds = [token.type for token in tokens]
    surplus = kinds.count("_OPEN") - kinds.count("_CLOSE")
    if surplus > 0 and kinds[:surplus] == ["_OPEN"] * surplus:
        return tokens[surplus:]
    if surplus < 0 and kinds[surplus:] == ["_CLOSE"] * -surplus:
        return tokens[:surplus]
    return tokens
