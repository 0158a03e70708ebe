"""A recipe is plain data from which a widget's screen can be built again, where its cell can't be run."""

from pathlib import Path

from ikyd.common.form import Form
from ikyd.screens.activity import Context
from ikyd.screens.screen import Screen
from ikyd.screens.stored_lesson import StoredLessonScreen
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of

# While a notebook is run for a booklet, each of our widgets displays its recipe under this type.
RECIPE_TYPE = "application/vnd.ikyd.recipe+json"


class Recipe(Form, tag_field="kind"):
    """Each call that gives a widget has a subclass. A recipe holds no code, and needs no other file."""

    @property
    def key(self) -> str:
        """Returns the key of the activity under which its work is stored."""
        raise NotImplementedError

    @property
    def title(self) -> str:
        """Returns what a teacher calls it."""
        raise NotImplementedError

    @property
    def needs_numpy(self) -> bool:
        return False

    @property
    def tex(self) -> list[object]:
        """Returns the TeX that it may show, which a published page carries ready-made."""
        return []

    def open(self, context: Context) -> Screen:
        """Returns its screen, with the work of the context's student."""
        raise NotImplementedError

    def keep_copy(self, data: Path) -> None:
        """Keeps, in the teacher's folder, whatever is needed to mark the work that is handed in on it."""


class LessonRecipe(Recipe, tag="lesson"):
    name: str
    lesson: LessonForm

    @property
    def key(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.lesson.title

    def open(self, context: Context) -> Screen:
        lesson = lesson_of(self.name, self.lesson)
        return StoredLessonScreen(context.session, self.name, lambda: lesson, context.display)


AnyRecipe = LessonRecipe
