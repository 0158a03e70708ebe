"""This module joins words into an English list."""

from collections.abc import Sequence


def listed(words: Sequence[str], joint: str) -> str:
    """Returns "a", "a or b", or "a, b or c", if the `joint` is "or"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"
