"""What the window needs of a screen. Screens are plain Python, so nothing they hold is sent to a browser."""

import sys
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable


class Page(NamedTuple):
    html: str
    # It changes when the screen moves on. A request made before that is too late, and is dropped.
    turn: str
    # The data-focus or data-key of the element that takes the keyboard when the turn changes.
    focus: str = "heading"
    # For a screen reader.
    announcement: str = ""


class Download(NamedTuple):
    """A file for the browser to save."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Manner:
    """How an activity is being shown."""

    whole_class: bool = False
    # What the way out is called, if there is one.
    home: str = ""
    may_project: bool = True


class Screen(Protocol):
    title: str

    def page(self) -> Page: ...

    def act(self, do: str, value: str) -> Download | None:
        """Carries out a request from the browser, which may be anything at all."""


@runtime_checkable
class Receiving(Protocol):
    def receive(self, name: str, data: bytes) -> None:
        """Takes a file that was uploaded or pasted."""


class Following(Screen, Protocol):
    def refresh(self) -> bool:
        """Takes in what has happened elsewhere, and says whether the page may have changed."""


class LiveScreen(Following, Protocol):
    def greet(self, cookie: str) -> None:
        """Hears the page's pulse, with the cookie that holds its seat."""


def log_trouble(text: str) -> None:
    """Writes to the terminal that started the server, past the streams that a kernel sends to its browser."""
    original = getattr(sys.stderr, "_original_stdstream_copy", 2)
    with open(original, "w", encoding="utf-8", closefd=False) as terminal:
        print(text, file=terminal)
