"""Where decks, lessons and notebooks are kept, and which file a name means."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from ikyd.logic.errors import IkydError, hint
from ikyd.logic.translation import quoted

# `ikyd serve` and `ikyd lab` tell their kernels of the teacher's own folder through this variable.
OWN_FOLDER = "IKYD_DATA"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the data inside the package. A checkout holds it at the top level.
BUILT_IN = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DECK_SUFFIX = ".deck.toml"


def named_files(kind: str, suffix: str, nearby: Iterable[Path] = ()) -> dict[str, Path]:
    """The "decks" or "lessons" on offer by name. A teacher's own file stands in for a built-in one."""
    folders = [BUILT_IN / kind]
    if own := os.environ.get(OWN_FOLDER):
        folders.append(Path(own, kind))
    return {
        path.stem: path
        for folder in (*folders, *nearby)
        for path in sorted(folder.glob(f"*{suffix}"))
        if not path.name.endswith(DECK_SUFFIX) and not path.name.startswith(".")
    }


def fingerprint() -> list[tuple[Path, int, int]]:
    """Changes whenever one of the teacher's own decks or lessons does."""
    own, found = os.environ.get(OWN_FOLDER), []
    for path in sorted(path for kind in ("decks", "lessons") if own for path in Path(own, kind).glob("*")):
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_size))
    return found


def usual_folder() -> Path:
    """Where a teacher's own files and classes are kept, unless --data says otherwise."""
    return platformdirs.user_data_path("ikyd", appauthor=False)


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
