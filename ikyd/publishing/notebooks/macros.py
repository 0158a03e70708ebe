"""This module expands the TeX macros that a notebook defines.

latex2mathml has macros too, but it would expand them after our checks of what it can draw, and with no bound.
"""

import re

from ikyd.common.errors import IkydError
from ikyd.common.tex.engine.mathml import incomplete
from ikyd.common.translation import _

_MOST_USES = 500
_MOST_TOKENS = 10_000
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|#\d|.", re.DOTALL)
_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\DeclareMathOperator")


def _takes(tokens: list[str], sign: str) -> bool:
    """Takes the next token if it is this sign, and says whether it was."""
    while tokens[:1] == [" "]:
        del tokens[0]
    return tokens[:1] == [sign] and bool(tokens.pop(0))


def _up_to(tokens: list[str], closing: str) -> list[str]:
    """Takes the tokens up to a closing sign that is in no inner braces, and returns them without it."""
    level = 0
    for at, token in enumerate(tokens):
        if token == closing and not level:
            taken = tokens[:at]
            del tokens[: at + 1]
            return taken
        level += (token == "{") - (token == "}")
    raise incomplete()


def _argument(tokens: list[str]) -> list[str]:
    if _takes(tokens, "{"):
        return _up_to(tokens, "}")
    if not tokens:
        raise incomplete()
    return [tokens.pop(0)]


class Macros:
    """As in JupyterLab, a macro holds from its definition to the end of the notebook."""

    def __init__(self) -> None:
        # Each has its number of arguments, the default of the first if that is optional, and its body.
        self._known: dict[str, tuple[int, list[str] | None, list[str]]] = {}

    def expanded(self, source: str) -> str:
        """Notes the definitions in TeX, and returns the rest with each macro written out."""
        tokens = _TOKEN.findall(source)
        done = ""
        uses = 0
        while tokens:
            token = tokens.pop(0)
            if token in _DEFINERS:
                self._define(token, tokens)
            elif token in self._known:
                tokens[:0] = self._use(token, tokens)
                uses += 1
                if uses > _MOST_USES or len(tokens) > _MOST_TOKENS:
                    raise IkydError(_("Its macros go on for too long."))
            else:
                # A letter must not run into the name of a command before it.
                is_joined = token.isalpha() and token.isascii() and re.search(r"(?<!\\)\\[a-zA-Z]+$", done)
                done += f" {token}" if is_joined else token
        return done.strip()

    def _define(self, definer: str, tokens: list[str]) -> None:
        _takes(tokens, "*")
        name = "".join(_argument(tokens)).strip()
        count = 0
        while _takes(tokens, f"#{count + 1}"):
            count += 1
        if _takes(tokens, "["):
            digit = "".join(_up_to(tokens, "]")).strip()
            if not re.fullmatch("[0-9]", digit):
                raise incomplete()
            count = int(digit)
        default = _up_to(tokens, "]") if _takes(tokens, "[") else None
        if not name.startswith("\\") or (definer == r"\def" and tokens[:1] != ["{"]):
            raise incomplete()
        body = _argument(tokens)
        if definer == r"\DeclareMathOperator":
            body = [r"\operatorname", "{", *body, "}"]
        if definer != r"\providecommand" or name not in self._known:
            self._known[name] = count, default, body

    def _use(self, name: str, tokens: list[str]) -> list[str]:
        count, default, body = self._known[name]
        given = [] if default is None else [_up_to(tokens, "]") if _takes(tokens, "[") else default]
        given += [_argument(tokens) for _each in range(count - len(given))]
        by_mark = {f"#{number}": argument for number, argument in enumerate(given, 1)}
        return [one for token in body for one in by_mark.get(token, [token])]
