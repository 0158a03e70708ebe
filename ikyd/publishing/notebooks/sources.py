"""This module decides what becomes of the files and addresses that a notebook names."""

import os
import re
import sys
import tempfile
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.paths import BUILT_IN

MOST_BYTES = 20_000_000
_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp")},
    **{".jpg": "image/jpeg", ".svg": "image/svg+xml", ".mp3": "audio/mpeg", ".wav": "audio/wav"},
    **{".ogg": "audio/ogg", ".mp4": "video/mp4", ".webm": "video/webm"},
}


def too_large() -> IkydError:
    cause = _("with this, the notebook is over {n} MB. Make its pictures smaller, or split it in two.")
    return IkydError(cause.format(n=MOST_BYTES // 1_000_000))


class Surroundings:
    """These are the folders and files around a notebook, on its author's computer."""

    def __init__(self, folder: Path, data: Path, keys: Mapping[Path, str]) -> None:
        """`keys` has the key of each notebook in the same page, by its resolved path."""
        self._folder = folder
        self._keys = keys
        # A folder such as /tmp or /usr is the same on every computer, so an author may well write of it.
        programs = (BUILT_IN, *map(Path, (sys.prefix, sys.base_prefix, tempfile.gettempdir())))
        own = (folder, data, Path.home(), *(path for path in programs if len(path.parts) > 2))
        folders = {
            spelled
            for path in own
            for whole in (path.absolute(), path.resolve())
            if whole.parent != whole
            # Python's repr doubles the backslashes of Windows.
            for spelled in (str(whole), whole.as_posix(), repr(str(whole))[1:-1], quote(whole.as_posix()))
        }
        longest_first = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
        self._paths = re.compile(rf"(;base64,[\w+/]+)|(?<!\w)(?:{longest_first})(?![\w-])")

    def without_paths(self, text: str) -> str:
        """Returns the text with an ellipsis for each of this computer's folders, which may name its owner."""
        return self._paths.sub(lambda found: found[1] or "…", text)

    def address_of(self, kind: str, content: bytes) -> str:
        """Returns a data address that holds a picture, a sound or a film."""
        if kind == "image/svg+xml":
            content = self.without_paths(content.decode(errors="surrogateescape")).encode(
                errors="surrogateescape"
            )
        return f"data:{kind};base64,{b64encode(content).decode()}"

    def _path(self, address: str) -> Path:
        name = unquote(re.split("[?#]", address)[0]).replace("\0", "")
        return Path(os.path.realpath(self._folder / name))

    def inlined(self, address: str) -> str | None:
        """Returns a data address for a file, or None if it is missing or is no picture, sound or film."""
        path = self._path(address)
        kind = _TYPES.get(path.suffix.lower())
        try:
            if not (kind and path.is_file()):
                return None
            if path.stat().st_size > MOST_BYTES:
                raise too_large()
            return self.address_of(kind, path.read_bytes())
        except OSError:
            return None

    def link_to(self, address: str) -> str | None:
        """Returns the link to a notebook in the same page, or None if the address is of any other file."""
        key = self._keys.get(self._path(address))
        return f"#{quote(key)}" if key else None
