"""This module reads a formula of letters. It has the rule language's grammar, and the textbooks' signs."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedToken

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.rules.grammar import MAX_DEPTH, MAX_LENGTH, check_depth, mistake, rule_parser, too_deep
from ikyd.rules.logic.propositions import Connective, Proposition

# Each terminal of the grammar, with its spellings. Of two that begin alike, the longer comes first.
_SPELLINGS = {
    "_IFF": r"↔|⇔|⟷|≡|<->|<=>|iff\b|if\s+and\s+only\s+if\b",
    "_ARROW": r"→|⇒|⟶|⊃|->|=>|implies\b",
    "_XOR": r"⊕|⊻|xor\b",
    "_OR": r"∨|\|\|?|or\b",
    "_AND": r"∧|&&?|·|•|and\b",
    "_NOT": r"¬|~|∼|!|not\b",
    "_IF": r"if\b",
    "_THEN": r"(?:,\s*)?then\b",
    "_OPEN": r"[(\[{]",
    "_CLOSE": r"[)\]}]",
    "ALWAYS": r"⊤|⊥|true\b|false\b",
    "WORD": r"[^\W\d]\w*['′]*",
    "STRAY": r"\S",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{signs})" for kind, signs in _SPELLINGS.items()), re.IGNORECASE)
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
def read_proposition(text: str) -> Proposition:
    """Returns the formula that a text spells, with that very text."""
    if len(text) > MAX_LENGTH:
        raise IkydError(_("it is longer than the limit of {limit:,} characters.").format(limit=MAX_LENGTH))
    tokens = list(_tokens(text))
    if not tokens:
        raise IkydError(_("it is empty. Write a formula, such as: p → q"))
    parser = rule_parser(keeps_every_token=True).parse_interactive()
    for token in tokens:
        # Many textbooks write a small v for "or". It is a letter wherever a letter can stand.
        if token == "v" and "WORD" not in parser.choices():
            token.type = "_OR"
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            raise mistake(token, _("{word} can’t stand here.").format(word=quoted(token))) from None
    try:
        tree = parser.feed_eof(tokens[-1])
    except UnexpectedToken:
        raise IkydError(_("it ends too soon, after {word}.").format(word=quoted(tokens[-1]))) from None
    check_depth(tree)
    whole = _built(tree, text)
    if whole.connective == "letter":
        return whole
    return Proposition(text.strip(), whole.connective, whole.parts)


def _tokens(text: str) -> Iterator[Token]:
    depth = 0
    for match in _TOKEN.finditer(text):
        token = Token(str(match.lastgroup), match[0], start_pos=match.start(), end_pos=match.end())
        if token.type == "STRAY":
            raise mistake(token, _("{sign} is not a letter or a connective.").format(sign=quoted(token)))
        if token.type == "_OPEN":
            depth += 1
        elif token.type == "_CLOSE":
            depth -= 1
        if depth > MAX_DEPTH:
            raise too_deep()
        yield token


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
    if node.data not in _CONNECTIVES:
        raise mistake(tokens[1], _("a connective is missing before {word}.").format(word=quoted(tokens[1])))
    return Proposition(written, _CONNECTIVES[str(node.data)], parts)
