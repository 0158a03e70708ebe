"""This helper gives a widget's recipe as a page would get it."""

import msgspec

from ikyd.screens import launch
from ikyd.screens.booklets.recipes import AnyRecipe


def recipe_from(window):
    return msgspec.json.decode(
        msgspec.json.encode(launch.recipe_of(window._presenter.screen)), type=AnyRecipe
    )
