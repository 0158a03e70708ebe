"""This module reads a formula of letters. It has the rule language's grammar, and the textbooks' signs.

Students read its errors too, so none of them says how a piece of English is put into symbols.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.rules.grammar import MAX_DEPTH, MAX_LENGTH, check_depth, rule_parser, too_deep
from ikyd.rules.logic.propositions import Connective, Proposition


def _tex(names: str) -> str:
    return rf"\\(?:{names})(?![a-z])"


# Each kind of token, with its spellings. Of two that begin alike, the longer comes first. Those after WORD
# are no terminals of the grammar, and are known only so that they can be refused well.
_SPELLINGS = {
    "_IFF": r"↔\ufe0f?|[⇔⟷⟺≡]|<[-–—=]{1,2}>|==?(?![=>])|iff\b|if\s+and\s+only\s+if\b|"
    + _tex("(?:long)?leftrightarrow|iff|equiv"),
    "_ARROW": r"[→⇒⟶⟹⊃]|[-–—=]{0,2}>|implies\b|" + _tex("to|(?:long)?rightarrow|implies|supset"),
    "_XOR": r"[⊕⊻]|xor\b|" + _tex("oplus"),
    "_OR": r"∨|\|\|?|\\/|or\b|" + _tex("lor|vee"),
    "_AND": r"[∧·•⋅^]|&&?|/\\|and\b|" + _tex("land|wedge"),
    "_NOT": r"[-–−¬~∼]|!(?!=)|not\b|" + _tex("neg|lnot|sim"),
    "_IF": r"if\b",
    "_THEN": r"(?:,\s*)?then\b",
    "_OPEN": r"[(\[{]",
    "_CLOSE": r"[)\]}]",
    "ALWAYS": r"[⊤⊥]|true\b|false\b|" + _tex("top|bot"),
    "WORD": r"(?!(?:unless|only|neither|nor|either|but)\b)[^\W\d]\w*['′]*",
    "ENGLISH": r"only\s+if\b|[^\W\d]+",
    "QUANTIFIER": r"[∀∃]|" + _tex("forall|exists"),
    "STRAY": r"\\[a-z]+|<[-=]|!=|\S",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{signs})" for kind, signs in _SPELLINGS.items()), re.IGNORECASE)
# Python and TOML turn the \t of "\to" into a tab, and likewise for these others.
_LOST_BACKSLASH = re.compile(r"(?:\top?|\neg|\rightarrow|\vee|\x08ot)\b")
_TEX_COMMAND = re.compile(r"\\[a-z]+", re.IGNORECASE)
# A TeX command is shown as the usual sign of its kind, unless it names another.
_USUAL_SIGNS = {"_IFF": "↔", "_ARROW": "→", "_XOR": "⊕", "_OR": "∨", "_AND": "∧", "_NOT": "¬"}
_TEX_SIGNS = {
    r"\top": "⊤", r"\bot": "⊥", r"\sim": "∼", r"\supset": "⊃", r"\equiv": "≡",
    r"\Rightarrow": "⇒", r"\implies": "⇒", r"\Leftrightarrow": "⇔", r"\iff": "⇔",
}  # fmt: skip
_PREDICATE = re.compile(r"\w+\(\s*\w+(?:\s*,\s*\w+)*\s*\)")
_QUANTIFYING = ("all", "every", "some", "no", "forall", "exists")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# The kinds of token that can begin a formula, and those that can end one.
_FIRSTS = ("WORD", "ALWAYS", "_NOT", "_OPEN", "_IF")
_LASTS = ("WORD", "ALWAYS", "_CLOSE")
_CONNECTIVES: dict[str, Connective] = {
    "negation": "not",
    "both": "and",
    "either": "or",
    "xor": "xor",
    "implies": "if",
    "iff": "iff",
}


def proposition(given: object) -> Proposition:
    """Returns the formula that an author gave. An error quotes it."""
    if isinstance(given, Proposition):
        return given
    if not isinstance(given, str):
        cause = _("A formula is written as text, such as 'p → q', but this is {value}.")
        raise IkydError(cause.format(value=quoted(repr(given))))
    with within(_("In the formula {text}").format(text=quoted(given))):
        return read_proposition(given)


@lru_cache(maxsize=1024)
def read_proposition(given: str) -> Proposition:
    """Returns the formula that a text spells. It keeps that very text, but for signs in place of any TeX."""
    text = given.strip("$") if given.startswith("$") and given.endswith("$") else given
    tokens = checked_tokens(text)
    if any(_TEX_COMMAND.fullmatch(token) for token in tokens):
        text = _without_tex(tokens)
        tokens = [*tokens_in(text)]
    parser = rule_parser(keeps_every_token=True).parse_interactive()
    for token in tokens:
        parser.feed_token(token)
    tree = parser.feed_eof(tokens[-1])
    check_depth(tree)
    whole = _built(tree, text)
    if whole.connective == "letter":
        return whole
    return Proposition(text.strip(), whole.connective, whole.parts, given.strip())


def _without_tex(tokens: list[Token]) -> str:
    """Returns a formula as TeX would show it, except that braces which group become parentheses."""
    pieces = []
    for token in tokens:
        sign = str(token)
        if _TEX_COMMAND.fullmatch(token):
            sign = _TEX_SIGNS.get(token) or _USUAL_SIGNS.get(token.type) or _TEX_SIGNS[token.casefold()]
        is_tight = token.type in ("WORD", "ALWAYS", "_OPEN", "_CLOSE") or (
            token.type == "_NOT" and not sign.isalpha()
        )
        pieces.append(sign if is_tight else f" {sign} ")
    spaced = " ".join("".join(pieces).split())
    return re.sub(r"\{(\w+)\}", r"\1", spaced).replace("{", "(").replace("}", ")")


def tokens_in(text: str) -> Iterator[Token]:
    """Yields the tokens of any text, whether or not they make a formula."""
    last = ""
    for match in _TOKEN.finditer(text):
        # Many textbooks write a v for "or". It is a letter wherever a letter can stand.
        last = "_OR" if match[0] in ("v", "V") and last in _LASTS else str(match.lastgroup)
        yield Token(last, match[0], start_pos=match.start(), end_pos=match.end())


def checked_tokens(text: str) -> list[Token]:
    """Returns the tokens of a formula, or raises an IkydError that says why they make none."""
    if len(text) > MAX_LENGTH:
        raise IkydError(_("it is longer than the limit of {limit:,} characters.").format(limit=MAX_LENGTH))
    if _LOST_BACKSLASH.search(text):
        raise IkydError(_("a TeX command has lost its backslash. Write the backslash twice."))
    tokens = list(tokens_in(text))
    if not tokens:
        raise IkydError(_("it is empty. Write a formula, such as: p → q"))
    for token in tokens:
        _check_is_known(token)
    for before, token in zip([None, *tokens], tokens, strict=False):
        _check_can_follow(before, token, text)
    if tokens[-1].type not in _LASTS:
        raise IkydError(_("something is missing after {sign}.").format(sign=quoted(tokens[-1])))
    _check_pairs(tokens)
    return tokens


def _check_is_known(token: Token) -> None:
    if token.type == "ENGLISH":
        cause = _("{word} has no sign of its own. Say what it means with ¬, ∧, ∨, → or ↔.")
        raise IkydError(cause.format(word=quoted(token)))
    if token.type == "QUANTIFIER":
        raise _about_things(token)
    if token in ("<-", "<=", "←", "⇐"):
        raise IkydError(
            _("an arrow can’t point only to the left, as {sign} does.").format(sign=quoted(token))
        )
    if token.type == "STRAY":
        cause = _("{sign} is not a letter or a connective. The connectives are ¬, ∧, ∨, → and ↔.")
        raise IkydError(cause.format(sign=quoted(token)))


def _about_things(words: str) -> IkydError:
    cause = _("{words} speaks of things, but here each letter stands for a whole sentence.")
    return IkydError(cause.format(words=quoted(words)))


def _check_can_follow(before: Token | None, token: Token, text: str) -> None:
    """Raises an IkydError unless a token can stand just after another, or with None, at the start."""
    if before is None:
        if token.type not in _FIRSTS:
            raise IkydError(_("something is missing before {sign}.").format(sign=quoted(token)))
        return
    neighbors = {"one": quoted(before), "other": quoted(token)}
    if token.type == "_IF" and before.type not in ("_OPEN", "_IF", "_THEN"):
        if before.type in _LASTS:
            raise IkydError(_("“if” can’t stand between two parts. Use an arrow, or “if … then …”."))
        raise IkydError(_("put parentheses around the whole “if … then …”."))
    if before.type not in _LASTS and token.type not in _FIRSTS:
        raise IkydError(_("something is missing between {one} and {other}.").format(**neighbors))
    if before.type in _LASTS and token.type in _FIRSTS:
        if predicate := _PREDICATE.match(text, before.start_pos or 0):
            raise _about_things(predicate[0])
        if before.casefold() in _QUANTIFYING:
            raise _about_things(before)
        raise IkydError(_("nothing joins {one} to {other}. A connective is missing.").format(**neighbors))


def _check_pairs(tokens: list[Token]) -> None:
    """Raises an IkydError unless each bracket has its partner, and each "if" its "then"."""
    waiting: list[Token] = []
    for token in tokens:
        if token.type in ("_OPEN", "_IF"):
            waiting.append(token)
            if len(waiting) > MAX_DEPTH:
                raise too_deep()
        elif token.type == "_THEN":
            if not waiting or waiting.pop().type != "_IF":
                raise IkydError(_("“then” has no “if” to go with it."))
        elif token.type == "_CLOSE":
            if not waiting:
                raise IkydError(_("there is a {sign} with nothing to close.").format(sign=quoted(token)))
            opener = waiting.pop()
            if opener.type == "_IF":
                raise _unclosed(opener)
            if token != _CLOSERS[opener]:
                cause = _("{one} is closed by {other}, which doesn’t match it.")
                raise IkydError(cause.format(one=quoted(opener), other=quoted(token)))
    if waiting:
        raise _unclosed(waiting[-1])


def _unclosed(opener: Token) -> IkydError:
    if opener.type == "_IF":
        return IkydError(_("“if” has no “then” to go with it."))
    cause = _("a {one} is never closed. It needs a {other}.")
    return IkydError(cause.format(one=quoted(opener), other=quoted(_CLOSERS[opener])))


def _built(node: Tree[Any], text: str) -> Proposition:
    tokens: list[Any] = list(node.scan_values(lambda value: isinstance(value, Token)))
    written = text[tokens[0].start_pos : tokens[-1].end_pos]
    parts = tuple(_built(child, text) for child in node.children if isinstance(child, Tree))
    if node.data == "name":
        return Proposition(written, "letter")
    if node.data == "always":
        return Proposition(written, "true" if written.casefold() in ("⊤", "true") else "false")
    if node.data == "factor":  # These are brackets.
        return parts[0]
    return Proposition(written, _CONNECTIVES[str(node.data)], parts)
