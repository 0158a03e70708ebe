"""This module knows where decks, lessons and notebooks are kept, and which file a name means."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import quoted

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the data inside the package. A checkout holds it at the top level.
BUILT_IN = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DECK_SUFFIX = ".deck.toml"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def _files_by_name(data: Path, kind: str, suffixes: Iterable[str]) -> dict[str, Path]:
    """Returns the built-in and the teacher's files of one kind, by their names without the suffix.

    Of two with one name, a file in the teacher's `data` wins, and then the one with the later suffix.
    """
    files = {}
    for folder in (BUILT_IN / kind, data / kind):
        for suffix in suffixes:
            for path in sorted(folder.glob("*")):
                # "~$" begins a spreadsheet's lock file.
                if path.name.lower().endswith(suffix) and not path.name.startswith((".", "~$")):
                    files[path.name[: -len(suffix)]] = path
    return files


def lesson_files(data: Path) -> dict[str, Path]:
    """Returns the file of each lesson, built-in or the teacher's, by the lesson's name."""
    files = _files_by_name(data, "lessons", [".toml"])
    return {name: path for name, path in files.items() if not name.endswith(".deck")}


def deck_files(data: Path) -> dict[str, Path]:
    """Returns each deck's TOML file, or its table if it has none, by the deck's name."""
    files = _files_by_name(data, "decks", [*reversed(TABLE_SUFFIXES), DECK_SUFFIX])
    return dict(sorted(files.items()))


def deck_file_of(deck: Path) -> Path:
    """Returns where a deck's TOML file is or would be, given that file or the deck's table."""
    return deck if deck.suffix.lower() == ".toml" else deck.parent / (deck.stem + DECK_SUFFIX)


def deck_name_of(deck: Path) -> str:
    return re.sub(r"(?i)\.deck$", "", deck_file_of(deck).stem)


def table_of(deck: Path) -> Path:
    """Returns where a deck's table is or would be, given that table or the deck's TOML file."""
    if deck != deck_file_of(deck):
        return deck
    tables = [deck.parent / (deck_name_of(deck) + suffix) for suffix in TABLE_SUFFIXES]
    return next(filter(Path.exists, tables), tables[0])


def is_built_in(path: Path) -> bool:
    """Says whether a file is built in, or is an unchanged copy of such a file, as `ikyd lab` makes."""
    original = BUILT_IN / path.parent.name / path.name
    try:
        return path == original or path.read_bytes() == original.read_bytes()
    except OSError:
        return False


def fingerprint(data: Path) -> list[tuple[Path, int, int]]:
    """Returns a value that changes whenever one of the teacher's own decks or lessons does."""
    stamps = []
    for path in sorted([*(data / "decks").glob("*"), *(data / "lessons").glob("*")]):
        with suppress(OSError):
            status = path.stat()
            stamps.append((path, status.st_mtime_ns, status.st_size))
    return stamps


def located(given: str | os.PathLike[str], known: dict[str, Path], missing: str) -> Path:
    """Returns the file for a name or a path. `missing` is the message for a name that is not known."""
    text = os.fspath(given)
    if isinstance(given, str):
        for name, path in known.items():
            if name.casefold() == text.casefold():
                return path
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if path.suffix or len(path.parts) > 1:
        return path
    raise IkydError(f"{missing.format(name=quoted(text))} {hint(text, known)}")
