"""A teacher gets an editable copy of the notebooks, lessons and decks. No update overwrites their changes."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.paths import BUILT_IN
from ikyd.files.writing import write_whole

FORMAT = 1
# This has the digest of each file as it was copied. A file that still matches is ours to update.
RECORD = ".ikyd-copies.json"


class Copied(NamedTuple):
    """These are the files that were written, and those that were kept as the teacher had changed them."""

    written: list[Path]
    kept: list[Path]


def copy_kit(
    folder: Path, source: Path = BUILT_IN, read: Callable[[Path], bytes] = Path.read_bytes
) -> Copied:
    """Adds the files that are missing, and updates those that the teacher has not changed.

    `read` returns what the copy of a file is to hold.
    """
    record = _record(folder)
    result = Copied([], [])
    try:
        for kind in ("notebooks", "lessons", "decks"):
            for original in sorted(path for path in (source / kind).glob("[!.]*") if path.is_file()):
                name = f"{kind}/{original.name}"
                copy = folder / name
                content = read(original)
                digest = sha256(content).hexdigest()
                digest_of_copy = sha256(copy.read_bytes()).hexdigest() if copy.exists() else None
                if digest_of_copy not in (None, digest, record.get(name)):
                    result.kept.append(copy)
                    continue
                if digest_of_copy != digest:
                    write_whole(copy, content)
                    result.written.append(copy)
                record[name] = digest
        write_whole(folder / RECORD, json.dumps({"format": FORMAT, "files": record}, indent=1).encode())
    except OSError as error:
        cause = _("{path}: the kit can't be copied there ({why}).")
        raise IkydError(cause.format(path=error.filename or folder, why=error.strerror)) from None
    return result


def _record(folder: Path) -> dict[str, str]:
    """Returns each file's digest as it was copied.

    Without a readable record, every file that differs counts as the teacher's.
    """
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
