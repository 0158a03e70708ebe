"""A page's booklets carry their own lessons and decks, which count as the page's but get no tiles."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from ikyd.common.errors import IkydError
from ikyd.rules.deck import Deck
from ikyd.screens.booklets.booklet import BOOKLET_KEY, Booklet
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library


def booklets_in(data: Path, keys: Sequence[str]) -> list[Booklet]:
    """Reads the booklets that are among a page's keys."""
    names = [key.removeprefix(BOOKLET_KEY) for key in keys if key.startswith(BOOKLET_KEY)]
    return [
        msgspec.json.decode((data / "booklets" / f"{name}.json").read_bytes(), type=Booklet) for name in names
    ]


class BookletLibrary(Library):
    """This library also has the lessons and decks of some booklets, so that work on those is known again."""

    def __init__(self, data: Path, booklets: Sequence[Booklet]) -> None:
        super().__init__(data)
        self._recipes = [recipe for booklet in booklets for recipe in booklet.recipes]
        self._lesson_recipes = {one.key: one for one in self._recipes if isinstance(one, LessonRecipe)}
        self._carried_lessons: dict[str, LessonSetup] = {}
        self._carried_decks: dict[str, Deck] | None = None

    @property
    def listings(self) -> dict[str, LessonForm]:
        return {key: recipe.lesson for key, recipe in self._lesson_recipes.items()} | super().listings

    def lesson(self, name: str) -> LessonSetup | None:
        if name in self._lesson_recipes and name not in self._carried_lessons:
            with suppress(IkydError):
                self._carried_lessons[name] = lesson_of(name, self._lesson_recipes[name].lesson)
        return self._carried_lessons.get(name) or super().lesson(name)

    @property
    def deck_names(self) -> list[str]:
        return [*self._decks(), *super().deck_names]

    def deck(self, name: str) -> Deck:
        return self._decks().get(name) or super().deck(name)

    def _decks(self) -> dict[str, Deck]:
        return {}
