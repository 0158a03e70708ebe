"""Reads a user's text file, however their editor saved it."""

import codecs
import unicodedata
from pathlib import Path

from ikyd.logic.errors import IkydError, hint
from ikyd.logic.translation import _

MAX_MEGABYTES = 20


def read_text(path: Path) -> str:
    """The file's text with plain line ends. Errors leave it to the caller to name the file."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 10**6 + 1)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob("*")]
        raise IkydError(f"{_('there is no such file.')} {hint(path.name, [], also=beside)}".strip()) from None
    except OSError as error:
        cause = _("it is a folder, not a file.") if path.is_dir() else _("it can't be read ({why}).")
        raise IkydError(cause.format(why=error.strerror)) from None
    if len(data) > MAX_MEGABYTES * 10**6:
        raise IkydError(_("it is larger than the limit of {limit} MB.").format(limit=MAX_MEGABYTES))
    text = _decoded(data)
    if text is None or "\0" in text:
        raise IkydError(_("it is not a text file that can be read. Save it as UTF-8 text."))
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str | None:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
