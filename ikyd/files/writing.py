"""This module writes decks and lessons as readable TOML, and saves each file whole or not at all."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from ikyd.common.errors import IkydError, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.files.text import check_size

# Windows keeps these names for its devices.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class AlreadyThere(IkydError):
    """Saving would replace a file."""


def toml_text(form: Form, version: int) -> str:
    """Returns the text of a new file that holds the form."""
    # A student's kernel needs no tomlkit, and a published page has none.
    from ikyd.files.toml.editing import settings_of
    from ikyd.files.toml.layout import laid_out

    return laid_out(settings_of(form, version))


def file_stem(title: str) -> str:
    """Returns a name that is safe on every system, and can't lead out of its folder."""
    lowercase = unicodedata.normalize("NFC", title).casefold()
    stem = re.sub(r"[\W_]+", "-", lowercase)[:60].strip("-")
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
    """Saves the file whole, or leaves it as it was.

    Without `replace`, it raises AlreadyThere if the name is taken.
    """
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
    """Links the draft to a name that must be free at that instant. Returns False on a drive with no links."""
    with suppress(OSError):
        path.hardlink_to(draft)
        return True
    if os.path.lexists(path):
        raise AlreadyThere(_("There is already a file called {name}.").format(name=quoted(path.name)))
    return False


def toml_over(old: bytes, form: Form, version: int) -> bytes:
    """Returns a file that holds the form, with the comments of the `old` file that it was read from."""
    from ikyd.files.toml.editing import rewritten

    return rewritten(old, form, version)


def save_form(path: Path, form: Form, version: int, *, replace: bool, old: bytes = b"") -> None:
    """Saves the form as a TOML file. It keeps the comments of `old`, the file that it was read from."""
    content = toml_over(old, form, version) if old else toml_text(form, version).encode()
    with within(path.name):
        check_size(len(content))  # A larger file could not be read back.
    save(path, content, replace=replace)
