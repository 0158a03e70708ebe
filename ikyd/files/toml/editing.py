"""This module rewrites a file after a change, with each of its comments still on what it was written on."""

from contextlib import suppress
from typing import Any

from msgspec import json

from ikyd.common.errors import IkydError
from ikyd.common.form import Form
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import decoded
from ikyd.files.toml.carrying import carried
from ikyd.files.toml.comments import comments_in
from ikyd.files.toml.layout import laid_out


def settings_of(form: Form, version: int) -> dict[str, Any]:
    """Returns the form as a reader of its file would find it, with lists in place of tuples."""
    return {"format": version, **json.decode(json.encode(form))}


def rewritten(content: bytes, form: Form, version: int) -> bytes:
    """Returns the file that holds the form in place of `content`. It is the same bytes if nothing differs."""
    new = settings_of(form, version)
    try:
        # The reader takes a no-break space for a plain one, and tomlkit must be given the same text.
        text = decoded(content)[0].replace("\xa0", " ")
        written = old = toml_data(text)
    except IkydError:  # There is no telling what the comments of a broken file are on.
        return laid_out(new).encode()
    with suppress(IkydError):  # It may hold another form, as the notes on a table do beside a whole deck.
        old = settings_of(as_form(dict(written), type(form), version), version)
    if json.encode(old) == json.encode(new):  # Unlike dicts, these differ if the columns are reordered.
        return content
    comments = carried(comments_in(text), written, old, new)
    return laid_out(new, comments).encode()
