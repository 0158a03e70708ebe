"""This module defines what a booklet holds: a notebook's prose, its outputs and its widgets' recipes."""

from ikyd.common.form import Form
from ikyd.screens.booklets.recipes import AnyRecipe

# A booklet's key as an activity is its name after this.
BOOKLET_KEY = "notebook/"


class Booklet(Form):
    # The name of the notebook's file, without its suffix.
    name: str
    title: str
    # A text is HTML that is safe to show as it is: a cell's prose, or an output as it was saved.
    parts: list[str | AnyRecipe]

    @property
    def key(self) -> str:
        return BOOKLET_KEY + self.name

    @property
    def recipes(self) -> list[AnyRecipe]:
        return [part for part in self.parts if not isinstance(part, str)]
