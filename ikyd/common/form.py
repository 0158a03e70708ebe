"""This module holds the base classes of whatever is read from a file or from the store."""

from collections.abc import Iterator
from typing import dataclass_transform

import msgspec


class Form(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A form is a table in a file. A misspelled key is an error, and is never ignored."""


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True):
    """A record is plain stored data, such as a move. Its class's name and fields are part of the format."""


def texts_in(data: object) -> Iterator[str]:
    """Yields every text among a form's values, at any depth."""
    if isinstance(data, msgspec.Struct):
        data = msgspec.to_builtins(data)
    if isinstance(data, dict):
        data = [*data.values()]
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | tuple):
        for part in data:
            yield from texts_in(part)
