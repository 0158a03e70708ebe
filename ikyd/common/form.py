"""The bases of whatever is read from a file or from the store."""

from typing import dataclass_transform

import msgspec


class Form(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A table in a file. A misspelled key is an error, never ignored."""


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True):
    """Plain data that is stored, such as a move. Its class's name and its fields are part of the format."""
