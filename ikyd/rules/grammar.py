"""This module reads rule text into a parse tree, before any name in it is looked up."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedToken

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.rules import syntax
from ikyd.rules.evaluation import FUNCTIONS

MAX_LENGTH = 2000
MAX_DEPTH = 50

# Tests and sums share one grammar, since "(" may open either; binding tells them apart.
# The parser shifts where it could also reduce, so an "else" belongs to the nearest "if".
_GRAMMAR = """
?rule: _IF rule _THEN rule _ELSE rule -> choice
     | _IF rule _THEN rule -> implies
     | same
?same: same _IFF arrow -> iff
     | arrow
?arrow: just_one _ARROW arrow -> implies
      | just_one
?just_one: just_one _XOR either -> xor
         | either
?either: both (_OR both)*
?both: negated (_AND negated)*
?negated: _NOT negated -> negation
        | word _KNOWS _THAT negated -> knows_that
        | word _KNOWS _WHETHER negated -> knows_whether
        | word _KNOWS -> knows
        | test
?test: sum SIGN sum -> compare
     | sum _IN values -> one_of
     | sum _NOT _IN values -> none_of
     | sum _IS WORD -> is_kind
     | sum _IS _NOT WORD -> is_not_kind
     | sum (STARTS | ENDS) _WITH word -> spelling
     | sum CONTAINS word -> spelling
     | ALWAYS -> always
     | sum
values: _OPEN value (_COMMA value)* _CLOSE
value: MINUS? word
?sum: product ((PLUS | MINUS) product)*
?product: factor ((TIMES | MOD) factor)*
?factor: MINUS factor -> negative
       | FUNCTION _OPEN sum _CLOSE -> call
       | (WORD | QUOTED) _OPEN rule (_COMMA rule)* _CLOSE -> call_of_many
       | WORD _DOT word -> previous
       | _OPEN rule _CLOSE
       | word -> name
?word: WORD | QUOTED | NUMBER
%declare _ARROW _XOR _IF _IFF _THEN _ELSE _OR _AND _NOT _IN _IS _WITH STARTS ENDS CONTAINS MOD ALWAYS
%declare _KNOWS _THAT _WHETHER
%declare SIGN PLUS MINUS TIMES _OPEN _CLOSE _COMMA _DOT FUNCTION WORD QUOTED NUMBER
"""
# The kinds of node that count toward MAX_DEPTH.
_NESTING = {
    "choice",
    "implies",
    "iff",
    "xor",
    "either",
    "both",
    "negation",
    "knows_that",
    "knows_whether",
    "sum",
    "product",
    "negative",
    "call",
    "call_of_many",
}

# A name needs no quotes to be called "xor" or "knows", since stored rules spell those without them.
INFIX_WORDS = syntax.INFIX_WORDS | {"xor"}
KEYWORDS = syntax.KEYWORDS | {"xor", "knows", "that", "whether"}
# The terminal that each of logic's connectives stands for.
_CONNECTIVES = {
    "¬": "_NOT", "~": "_NOT", "!": "_NOT", "∧": "_AND", "&": "_AND", "∨": "_OR", "|": "_OR",
    "→": "_ARROW", "->": "_ARROW", "↔": "_IFF", "<->": "_IFF", "⊕": "_XOR",
}  # fmt: skip
# These connectives are not ASCII, so they can also be letters of a name that has no quotes.
SYMBOLS = "¬∧∨→↔⊕"
_SAME_SIGN = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "×": "*"}
# The keywords that stay in the parse tree.
_KEPT_WORDS = {"starts", "ends", "contains", "mod"}


@lru_cache(maxsize=32)
def _token_pattern(symbols_are_letters: bool, phrases: tuple[str, ...]) -> re.Pattern[str]:
    symbols = "" if symbols_are_letters else SYMBOLS
    letter = rf"[^\s\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f“”≠≤≥−×{symbols}]"
    longest_first = "|".join(map(_as_typed, sorted(phrases, key=len, reverse=True))) or "(?!)"
    return re.compile(
        rf"""(?P<PHRASE>(?:{longest_first})(?!{letter}))
        |(?P<ALWAYS>(?:any|no)\s+card(?!{letter}))
        |(?P<NUMBER>(?:[0-9]+(?:\.[0-9]+e[-+]?|e[-+])[0-9]{{1,3}}|[0-9]+(?:\.[0-9]+)?|(?<!{letter})\.[0-9]+)(?!{letter}))
        |(?P<WORD>{letter}+)
        |(?P<QUOTED>"(?:[^"]|"")*"|“[^”]*”)
        |(?P<CONNECTIVE><->|->|!(?!=)|[~&|{SYMBOLS}])
        |(?P<SIGN><=|>=|!=|<>|==|[=<>≠≤≥])
        |(?P<PLUS>\+)|(?P<MINUS>[-−])|(?P<TIMES>[*×])
        |(?P<_OPEN>\()|(?P<_CLOSE>\))|(?P<_COMMA>,)|(?P<_DOT>\.)
        |(?P<STRAY>\S)""",
        re.VERBOSE | re.IGNORECASE,
    )


def _as_typed(phrase: str) -> str:
    """Returns the pattern of a phrase, with any spacing and either kind of apostrophe."""
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())


@cache
def rule_parser(*, keeps_every_token: bool = False) -> Lark:
    """Returns the parser. A tree with every token can tell just how each of its parts was written."""
    return Lark(_GRAMMAR, start="rule", parser="lalr", lexer="basic", keep_all_tokens=keeps_every_token)


def mistake(token: Token, cause: str) -> IkydError:
    """Returns an error that points at a token."""
    start = token.start_pos or 0
    return IkydError(_("at character {place}: {cause}").format(place=start + 1, cause=cause))


def parse(
    text: str,
    is_column: Callable[[str], bool],
    *,
    symbols_are_letters: bool,
    phrases: Iterable[str] = (),
    longest: int = MAX_LENGTH,
) -> Tree[Token]:
    """Returns the parse tree of a rule. No word is reserved: a keyword counts only where one can stand.

    Each of the `phrases` is read as one name, as if it were in quotes.
    """
    if len(text) > longest:
        cause = _("it is longer than the limit of {limit:,} characters.")
        raise IkydError(cause.format(limit=longest))
    tokens = list(_tokens(text, _token_pattern(symbols_are_letters, tuple(phrases))))
    if not tokens:
        raise IkydError(_("it is empty. Write a test on a column, such as: color = pink"))
    parser = rule_parser().parse_interactive()
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        token.type = _role(token, following, parser.choices(), is_column)
        try:
            parser.feed_token(token)
        except UnexpectedToken as error:
            raise _unexpected(token, error.expected) from None
    try:
        tree: Tree[Token] = parser.feed_eof(tokens[-1])
    except UnexpectedToken as error:
        raise _unfinished(tokens[-1], error.expected) from None
    check_depth(tree)
    return tree


def _tokens(text: str, pattern: re.Pattern[str]) -> Iterator[Token]:
    depth = 0
    for match in pattern.finditer(text):
        kind = _CONNECTIVES[match[0]] if match.lastgroup == "CONNECTIVE" else str(match.lastgroup)
        value = _SAME_SIGN.get(match[0], match[0])
        if kind == "QUOTED":
            value = value[1:-1].replace('""', '"')
        elif kind == "PHRASE":
            kind = "QUOTED"
        token = Token(kind, value, start_pos=match.start())
        if kind == "STRAY":
            if value in '"“':
                raise mistake(token, _("this quotation mark is never closed."))
            cause = _("{sign} is not part of the rule language. Put a name with signs in double quotes.")
            raise mistake(token, cause.format(sign=quoted(value)))
        if kind == "_OPEN":
            depth += 1
        elif kind == "_CLOSE":
            depth -= 1
        if depth > MAX_DEPTH:
            raise too_deep()
        yield token


def _terminal(keyword: str) -> str:
    """Returns the grammar's name for a keyword. Lark leaves out of the tree any name that begins with "_"."""
    return keyword.upper() if keyword in _KEPT_WORDS else f"_{keyword.upper()}"


def _role(
    token: Token, following: Token | None, allowed: Collection[str], is_column: Callable[[str], bool]
) -> str:
    """Returns the terminal that a token stands for, given the terminals that the parser allows here."""
    word = token.casefold()
    opens_a_bracket = following is not None and following.type == "_OPEN"
    # No test can stand in such a function's brackets, so "not" and "if" are always names there.
    if token.type == "WORD" and word in FUNCTIONS and opens_a_bracket and "FUNCTION" in allowed:
        return "FUNCTION"
    if token.type != "WORD" or word not in KEYWORDS:
        return token.type
    test_follows = following is not None and _can_begin_a_test(following, is_column)
    if _terminal(word) not in allowed:
        if word == "if" and "_NOT" in allowed and test_follows and not is_column(word):
            raise mistake(token, _("put brackets around the whole “if … then … else …”."))
        return "WORD"
    # Only "not" and "if" can stand where a column can. They are columns if no test follows them.
    if "WORD" in allowed and is_column(word) and not test_follows:
        return "WORD"
    return _terminal(word)


def _can_begin_a_test(token: Token, is_column: Callable[[str], bool]) -> bool:
    if token.type == "WORD":
        return token.casefold() not in INFIX_WORDS or is_column(token)
    return token.type in ("QUOTED", "NUMBER", "ALWAYS", "_OPEN", "_NOT")


def _unexpected(token: Token, expected: Collection[str]) -> IkydError:
    """Returns the error for a token that can't stand where it does, with advice on what was meant."""
    cause = _("{word} can't stand here.").format(word=quoted(token))
    keywords = sorted(word for word in KEYWORDS if _terminal(word) in expected)
    if "WORD" in expected:
        advice = _("A column or a value is missing before it.")
    elif token.type == "_CLOSE":
        advice = _("It closes no bracket, or something is missing before it.")
    elif "_OPEN" in expected and not keywords:
        advice = _("A list goes in brackets, as in: character in (cat, goat)")
    elif "_WHETHER" in expected:
        advice = _("Put “that” or “whether” after “knows”, or else end the test there.")
    elif token.type == "SIGN":
        advice = _("Join two tests with “and” or “or”.")
    else:
        advice = hint(token, [], also=set(keywords) - {token.casefold()})
        if not advice:
            advice = _("Join tests with “and” or “or”, and put a name with spaces in double quotes.")
    return mistake(token, f"{cause} {advice}")


def _unfinished(last: Token, expected: Collection[str]) -> IkydError:
    """Returns the error for a rule that ends too soon."""
    if "WORD" not in expected:
        for terminal, missing in (("_CLOSE", ")"), ("_THEN", "then"), ("_WITH", "with")):
            if terminal in expected:
                return IkydError(_("it ends without its {word}.").format(word=quoted(missing)))
    return IkydError(_("it ends too soon: something must follow {word}.").format(word=quoted(last)))


def check_depth(tree: Tree[Token]) -> None:
    waiting = [(tree, 0)]
    while waiting:
        node, depth = waiting.pop()
        if node.data in _NESTING:
            depth += 1
        if depth > MAX_DEPTH:
            raise too_deep()
        waiting += [(child, depth) for child in node.children if isinstance(child, Tree)]


def too_deep() -> IkydError:
    return IkydError(_("it is nested more than {limit} deep.").format(limit=MAX_DEPTH))
