"""Where decks, lessons and notebooks are kept, and which file a name means."""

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


def _named(data: Path, kind: str, suffixes: Iterable[str]) -> dict[str, Path]:
    """A file in the teacher's `data` stands in for a built-in one. "~$" begins a spreadsheet's lock file."""
    return {
        path.name[: -len(suffix)]: path
        for folder in (BUILT_IN / kind, data / kind)
        for suffix in suffixes
        for path in sorted(folder.glob("*"))
        if path.name.lower().endswith(suffix) and not path.name.startswith((".", "~$"))
    }


def lesson_files(data: Path) -> dict[str, Path]:
    return {
        name: path for name, path in _named(data, "lessons", [".toml"]).items() if not name.endswith(".deck")
    }


def deck_files(data: Path) -> dict[str, Path]:
    return dict(sorted(_named(data, "decks", [*TABLE_SUFFIXES[::-1], DECK_SUFFIX]).items()))


def notes_of(deck: Path) -> Path:
    """Returns where a deck's TOML file is or would be, given that file or the deck's table."""
    return deck if deck.suffix.lower() == ".toml" else deck.parent / (deck.stem + DECK_SUFFIX)


def deck_name_of(deck: Path) -> str:
    return re.sub(r"(?i)\.deck$", "", notes_of(deck).stem)


def table_of(deck: Path) -> Path:
    """Returns where a deck's table is or would be, given that table or the deck's TOML file."""
    if deck != notes_of(deck):
        return deck
    tables = [deck.parent / (deck_name_of(deck) + suffix) for suffix in TABLE_SUFFIXES]
    return next(filter(Path.exists, tables), tables[0])


def is_built_in(path: Path) -> bool:
    """Or an unchanged copy, as `ikyd lab` makes."""
    original = BUILT_IN / path.parent.name / path.name
    try:
        return path == original or path.read_bytes() == original.read_bytes()
    except OSError:
        return False


def fingerprint(data: Path) -> list[tuple[Path, int, int]]:
    """Changes whenever one of the teacher's own decks or lessons does."""
    found = []
    for path in sorted(path for kind in ("decks", "lessons") for path in (data / kind).glob("*")):
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_size))
    return found


def located(given: str | os.PathLike[str], known: dict[str, Path], missing: str) -> Path:
    """The file for a name or a path. `missing` is the message for a name that is not known."""
    text = os.fspath(given)
    if isinstance(given, str):
        for name, path in known.items():
            if name.casefold() == text.casefold():
                return path
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if path.suffix or len(path.parts) > 1:
        return path
    raise IkydError(f"{missing.format(name=quoted(text))} {hint(text, known)}")
