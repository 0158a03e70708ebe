"""Reads a user's text file, however their editor saved it."""

import codecs
import re
import unicodedata
from itertools import islice
from pathlib import Path

from ikyd.logic.errors import IkydError, hint
from ikyd.logic.translation import _, quoted

MAX_MEGABYTES = 20


# What spreadsheets save in, where not UTF-8. The first is by far the commonest.
ENCODINGS = (
    *("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "koi8_r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp932", "gb18030", "big5", "cp949"),
)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16", codecs.BOM_UTF8: "utf-8-sig",
}  # fmt: skip
# What Western text doesn't have, but another encoding read as one does: rare signs, capitals inside a word,
# a sign inside a word, and runs of accented letters.
_GARBLED = re.compile(
    r"[ƒ†‡ˆ‰Šš‹›Žž˜Ÿ¤¦¨¬¯¸¹¶¼¾Ðð÷ÝýÞþ]|[a-z][À-Ý]|[A-Za-z][‚„“”•™¡-¬®-³µ-¿][a-z]|[À-ÿ]{3}"  # noqa: RUF001
)


def read_data(path: Path) -> bytes:
    """Errors leave it to the caller to name the file."""
    try:
        with path.open("rb") as file:
            most = MAX_MEGABYTES * 10**6
            data = file.read(min(path.stat().st_size or most, most) + 1)
    except FileNotFoundError:
        beside = [other.name for other in path.parent.glob("*")]
        raise IkydError(f"{_('there is no such file.')} {hint(path.name, [], also=beside)}".strip()) from None
    except OSError as error:
        cause = _("it is a folder, not a file.") if path.is_dir() else _("it can't be read ({why}).")
        raise IkydError(cause.format(why=error.strerror)) from None
    check_size(len(data))
    return data


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise IkydError(_("it is larger than the limit of {limit} MB.").format(limit=MAX_MEGABYTES))


def read_text(path: Path) -> str:
    return decoded(read_data(path))[0]


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text with plain line ends, and its encoding if that had to be guessed."""
    known = encoding or _known_encoding(data)
    guess = "" if known else _guessed_encoding(data)
    try:
        text = data.decode(known or guess or "utf-8")
    except LookupError:
        raise IkydError(
            _("there is no encoding {name}.").format(name=quoted(str(known)))
            + " "
            + hint(str(known), ["utf-8", *ENCODINGS])
        ) from None
    except UnicodeError:
        text = "\0"
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise IkydError(_("it is not a text file that can be read. Save it as UTF-8 text."))
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff"))
    text = re.sub("\r+\n?|\u2028", "\n", text)
    # Text that was copied from a chat or a README may still be in its fence.
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        text = "\n" + text.strip().partition("\n")[2].removesuffix("```")
    return text, guess


def _known_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    for newline, encoding in ((b"\n\0", "utf-16-le"), (b"\0\n", "utf-16-be")):
        if any(data[at : at + 2] == newline for at in range(0, 4000, 2)):
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def _guessed_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A few accented words are too little for statistics, so the usual Western encodings get the first try.
    sample = b" ".join(
        islice((word[0][:200] for word in re.finditer(rb"[^\s,;]+", data) if not word[0].isascii()), 500)
    )
    for encoding in ENCODINGS[:3]:
        text = sample.decode(encoding, errors="replace")
        if (
            "\ufffd" not in text
            and not _GARBLED.search(text)
            and all(ord(sign) < 0x100 or sign in "€‘’“”„–—…•™œŒ" for sign in text)
        ):
            return encoding
    best = from_bytes(sample, cp_isolation=[*ENCODINGS]).best()
    return best.encoding if best else ENCODINGS[0]
