"""Writes decks and lessons as TOML that a person can read, and saves them whole or not at all."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import msgspec

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.files.text import check_size

_LINE = 100
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*''', re.S
)
_NEXT_SETTING = re.compile(r"^[ \t]*[^#\s].*", re.M)


class AlreadyThere(IkydError):
    """Saving would replace a file."""


def toml_text(form: Form, version: int) -> str:
    """tomli-w spells each value. Its own layout would give every cell of a deck a line."""
    return "\n".join(_table({"format": version, **msgspec.to_builtins(form)}, "")) + "\n"


def _inline(value: Any) -> str:
    import tomli_w  # A published page writes no TOML, and goes without it.

    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_inline(one)}" for key, one in value.items() if one is not None)
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and len(value) > 1000 and re.fullmatch(r"[\w+/=]+", value, re.ASCII):
        return f"'{value}'"  # A photo. In these quotes it is read a hundred times faster.
    # The reader takes the first of these for a pasted space, and the second for the end of a line.
    return tomli_w.dumps({"v": value})[4:-1].replace("\xa0", r"\u00a0").replace("\u2028", r"\u2028")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _inline(key)


def _table(data: dict[str, Any], path: str) -> Iterator[str]:
    later = {
        key: value for key, value in data.items() if isinstance(value, dict) or (key == "steps" and not path)
    }
    for key, value in data.items():
        if key not in later and value is not None:
            is_rows = isinstance(value, list) and key in ("rules", "cards") and path in ("", "deck.")
            line = "" if is_rows and value else f"{_key(key)} = {_inline(value)}"
            if line and (len(line) <= _LINE or not isinstance(value, list)):
                yield line
            else:
                yield from (f"{_key(key)} = [", *(f"  {_inline(one)}," for one in value), "]")
    # These are long, so they come last.
    for key, value in sorted(later.items(), key=lambda pair: pair[0] in ("deck", "photos")):
        name = path + _key(key)
        for one in value if isinstance(value, list) else [value] * bool(value):
            yield from (
                "",
                f"[[{name}]]" if isinstance(value, list) else f"[{name}]",
                *_table(one, f"{name}."),
            )


def file_stem(title: str) -> str:
    """A name that is safe on every system, and can't lead out of its folder."""
    stem = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title).casefold())[:60].strip("-")
    if not stem:
        raise IkydError(_("Give it a name with some letters in it."))
    return f"{stem}-1" if _RESERVED.fullmatch(stem) else stem


def write_whole(path: Path, content: bytes) -> None:
    """Replaces a file without waiting for the disk. If that fails, it leaves no part of the new one."""
    part = path.with_name(f".{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(content)
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()


def save(path: Path, content: bytes, *, replace: bool) -> None:
    """The file appears whole, or is left as it was."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace or not _linked(draft, path):
            draft.replace(path)
    except OSError as error:
        cause = _("{name} could not be saved ({why}).")
        raise IkydError(cause.format(name=path, why=error.strerror)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _linked(draft: Path, path: Path) -> bool:
    """A link is refused if the name is taken, even a moment ago. False on a drive that has no links."""
    with suppress(OSError):
        path.hardlink_to(draft)
        return True
    if os.path.lexists(path):
        raise AlreadyThere(_("There is already a file called {name}.").format(name=quoted(path.name)))
    return False


def with_comments(text: str, old: str) -> str:
    """Each comment of the `old` text goes above the line that it was on or above, or else to the top."""
    lines, above = text.split("\n"), dict[str, list[str]]()
    for found in _STRING_OR_COMMENT.finditer(old):
        if found[0].startswith("#"):
            before = old[old.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
            following = _NEXT_SETTING.search(old, found.end())
            line = before or (following[0].strip() if following else "")
            same = (one for one in map(str.strip, lines) if one and line.startswith(one))
            above.setdefault(next(same, lines[0]), []).append(found[0])
    return "\n".join(one for line in lines for one in (*above.pop(line.strip(), ()), line))


def save_form(path: Path, form: Form, version: int, *, replace: bool, old: str = "") -> None:
    """`old` is the text that it was read from."""
    content = with_comments(toml_text(form, version), old).encode()
    with within(path.name):
        check_size(len(content))  # Or it could not be read back.
    save(path, content, replace=replace)
