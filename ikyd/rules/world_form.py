"""This module holds what a lesson file says of its possible worlds."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.form import Form


class Worlds(Form):
    """Worlds are given as columns, each with the values that it may take."""

    columns: Annotated[dict[str, list[str | bool | int | float]], Meta(min_length=1)]
    # Groups of columns in which no value comes twice.
    distinct: list[list[str]] = []
    # What sentences put between a column and its value, such as "has the".
    verb: str = ""
    # An emoji for any value.
    pictures: dict[str, str] = {}
