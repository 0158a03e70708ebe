"""This module holds what a lesson file says of a logic grid."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.form import Form


class GridForm(Form):
    """A grid is given as categories, each with its items. The first category heads the rows."""

    categories: Annotated[dict[str, list[str | int | float]], Meta(min_length=1)]
    # The categories of words whose listed order counts. Numbers are always ordered.
    ordered: list[str] = []
    # For a category of words, the number that each stands for, such as [1, 3, 4] for three months.
    amounts: dict[str, list[int | float]] = {}
    # What a category's numbers count, such as "years".
    units: dict[str, str] = {}
    # An emoji for any item.
    pictures: dict[str, str] = {}
