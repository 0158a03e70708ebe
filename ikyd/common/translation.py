"""The gettext catalog, and the small joins of language that every sentence needs."""

import gettext
from collections.abc import Sequence
from pathlib import Path

catalog = gettext.translation("ikyd", Path(__file__).parents[1] / "locale", fallback=True)
_ = catalog.gettext
ngettext = catalog.ngettext


def listed(words: Sequence[str], joint: str) -> str:
    """'a', 'a or b', 'a, b or c'."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def quoted(text: str, most: int = 80) -> str:
    """The text in quotation marks, cut short if it would swamp a message."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def capitalized(text: str) -> str:
    """Unlike str.capitalize, this leaves the names later in the text alone."""
    return text[:1].upper() + text[1:]
