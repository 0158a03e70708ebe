"""This module reads a user's text file, however their editor saved it."""

import re
import unicodedata
from pathlib import Path

import chardet

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted

MAX_MEGABYTES = 20
# Spreadsheets save in these, when they don't use UTF-8.
ENCODINGS = (
    *("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "koi8_r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp932", "gb18030", "big5", "cp949"),
)
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_KNOWN = (*_UNICODE, *ENCODINGS)


def read_data(path: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    """Returns a file's bytes, unless there are too many. Errors leave it to the caller to name the file."""
    try:
        with path.open("rb") as file:
            limit = megabytes * 10**6
            size = path.stat().st_size or limit  # A pipe or a device tells no size.
            # One more byte shows whether the file is over the limit.
            data = file.read(min(size, limit) + 1)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob("*")]
        cause = _("there is no such file.")
        raise IkydError(f"{cause} {hint(path.name, [], also=beside)}".strip()) from None
    except OSError as error:
        cause = _("it is a folder, not a file.") if path.is_dir() else _("it can't be read ({why}).")
        raise IkydError(cause.format(why=error.strerror)) from None
    check_size(len(data), megabytes)
    return data


def check_size(size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes * 10**6:
        raise IkydError(_("it is larger than the limit of {limit} MB.").format(limit=megabytes))


def refuse_a_notebook(data: bytes) -> None:
    """Raises an IkydError that says what to do, if a notebook was given in place of some other file."""
    if data.lstrip().startswith(b"{") and b'"nbformat":' in data:
        cause = _(
            "it is a notebook. “ikyd publish” checks one and makes a page of it, and “ikyd serve” shows it "
            "to a class. To print one of its decks or lessons, or to make a file of it, add a line such as "
            'deck.print("cards.pdf") or deck.save("mine.deck.toml") to the notebook.'
        )
        raise IkydError(cause)


def read_text(path: Path, encoding: str | None = None) -> str:
    return decoded(read_data(path), encoding)[0]


def _likely_encoding(data: bytes) -> str:
    likely = chardet.detect(data, max_bytes=len(data) + 1, compat_names=False, include_encodings=_KNOWN)
    # chardet names none for what looks like a picture, as a table that begins with "BMI" does.
    return likely["encoding"] or "utf-8"


def is_unicode(data: bytes) -> bool:
    """Says whether there is only one way to read this text."""
    return data.isascii() or _likely_encoding(data) in _UNICODE


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Returns the tidied text, and its encoding if that had to be guessed, or else ""."""
    codec = encoding or _likely_encoding(data)
    try:
        text = data.decode(codec)
    except LookupError:
        cause = _("there is no encoding {name}.").format(name=quoted(codec))
        raise IkydError(f"{cause} {hint(codec, ['utf-8', *ENCODINGS])}") from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise IkydError(_("it is not a text file that can be read. Save it as UTF-8 text."))
    text = _tidied(text)
    is_certain = encoding or codec in _UNICODE or text.isascii()
    return text, "" if is_certain else codec


def _tidied(text: str) -> str:
    """Returns the text with no byte order mark, with accents joined to letters, and with plain line ends."""
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff"))
    text = re.sub("(?<!\r)\r++\n|[\r\u2028]", "\n", text)
    # Text that was copied from a chat or a README may still be in its fence.
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        text = "\n" + text.strip().partition("\n")[2].removesuffix("```")
    return text
