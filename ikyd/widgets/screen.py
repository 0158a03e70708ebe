"""What the window needs of a screen. Screens are plain Python, so nothing they hold is sent to a browser."""

import sys
from typing import NamedTuple, Protocol


class Page(NamedTuple):
    html: str
    # It changes when the screen moves on. A request made before that is too late, and is dropped.
    turn: str
    # The data-focus or data-key of the element that takes the keyboard when the turn changes.
    focus: str = "heading"
    # For a screen reader.
    announcement: str = ""


class Screen(Protocol):
    title: str

    def page(self) -> Page: ...

    def act(self, do: str, value: str) -> None:
        """Carries out a request from the browser, which may be anything at all."""


def log_trouble(text: str) -> None:
    """Writes to the terminal that started the server, past the streams that a kernel sends to its browser."""
    original = getattr(sys.stderr, "_original_stdstream_copy", 2)
    with open(original, "w", encoding="utf-8", closefd=False) as terminal:
        print(text, file=terminal)
