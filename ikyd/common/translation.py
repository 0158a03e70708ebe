"""The gettext catalog, and the small joins of language that every sentence needs."""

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
    text, pair = items[0], _("{items}, {next}")
    for item in items[1:-1]:
        text = pair.format(items=text, next=item)
    return ending.format(items=text, last=items[-1])


def quoted(text: str, most: int = 80) -> str:
    """The text in quotation marks, cut short if it would swamp a message."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def capitalized(text: str) -> str:
    """Unlike str.capitalize, this leaves the names later in the text alone."""
    return text[:1].upper() + text[1:]
