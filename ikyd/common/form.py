"""The base of whatever is read from a file of settings."""

import msgspec


class Form(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A table in a file. A misspelled key is an error, never ignored."""
