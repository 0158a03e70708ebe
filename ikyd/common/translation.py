"""This module holds the gettext catalog, and the small joins of language that every sentence needs."""

import gettext
from collections.abc import Sequence
from pathlib import Path

catalog = gettext.translation("ikyd", Path(__file__).parents[1] / "locale", fallback=True)
_ = catalog.gettext
ngettext = catalog.ngettext


def N_(message: str) -> str:
    """Returns the message untranslated, for storing. pybabel collects it, so `_` can translate it later."""
    return message


def and_list(items: Sequence[str]) -> str:
    """Returns "a", "a and b", or "a, b and c"."""
    return _joined(items, _("{items} and {last}"))


def or_list(items: Sequence[str]) -> str:
    """Returns "a", "a or b", or "a, b or c"."""
    return _joined(items, _("{items} or {last}"))


def _joined(items: Sequence[str], ending: str) -> str:
    if len(items) < 2:
        return "".join(items)
    pair = _("{items}, {next}")
    text = items[0]
    for item in items[1:-1]:
        text = pair.format(items=text, next=item)
    return ending.format(items=text, last=items[-1])


def quoted(text: str, most: int = 80) -> str:
    """Returns the text in quotation marks, cut short if it would swamp a message.

    Any quotation marks within it become single ones.
    """
    if len(text) > most:
        text = text[: most - 1] + "…"
    inner = text.replace("“", "‘").replace("”", "’")
    return f"“{inner}”"


def capitalized(text: str) -> str:
    """Returns the text with a capital first letter. Unlike str.capitalize, it leaves later names alone."""
    return text[:1].upper() + text[1:]
