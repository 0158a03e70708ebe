"""Saves the maker's deck or lesson, asking first wherever that would replace something else."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.decks import packed
from ikyd.files.paths import lesson_files
from ikyd.files.writing import file_stem
from ikyd.maker.own_files import OwnFiles, free_name
from ikyd.maker.project import Origin
from ikyd.maker.project_lessons import OWN_DECK, proved
from ikyd.screens.maker.stage import Workbench
from ikyd.screens.screen import Confirm
from ikyd.teaching.lessons.lesson_form import LessonForm

_TAKEN = _("There is one of that name already. To keep both, go back and change the name.")
_CHANGED = _("It was changed somewhere else after you opened it here.")


def _asking(
    question: str, saving: Callable[[], None], *, is_taken: bool, has_changed: bool
) -> Confirm | None:
    """Returns the question if saving would replace something else. Otherwise it saves at once."""
    if is_taken or has_changed:
        return Confirm(question, _TAKEN if is_taken else _CHANGED, _("Yes, replace it"), saving)
    saving()
    return None


def save_deck(bench: Workbench, own: OwnFiles, then: Callable[[str], None]) -> Confirm | None:
    """A built-in name counts as taken, as the new file would stand in for it."""
    project, origin = bench.project, bench.project.deck_origin
    name = origin.name if origin.name and project.deck_name == origin.name else file_stem(project.deck_name)
    is_taken = name != origin.name and name in own.library.deck_names

    def saving() -> None:
        if origin.name in own.decks and name != origin.name and not is_taken:
            own.rename_deck(origin.name, name)
        own.save_deck(bench.built.deck(name))
        project.deck_name, project.deck_origin = name, Origin(name, own.stamp("deck", name))
        project.unsaved.discard("deck")
        bench.forget("deck", "lesson")
        then(
            _("The deck {name} is saved. Both games and the explorer now offer it.").format(name=quoted(name))
        )

    has_changed = name == origin.name and own.stamp("deck", name) not in ("", origin.stamp)
    question = _("Replace the deck {name}?").format(name=quoted(name))
    return _asking(question, saving, is_taken=is_taken, has_changed=has_changed)


def save_lesson(bench: Workbench, own: OwnFiles, then: Callable[[str], None]) -> Confirm | None:
    project, origin = bench.project, bench.project.lesson_origin
    form = cast(LessonForm, proved(project, bench.deck).source)
    assert project.lesson
    if project.lesson.deck != OWN_DECK and form.deck == packed(bench.deck):
        form = structs.replace(form, deck=project.lesson.deck)
    same = None
    for name in own.lessons if not origin.name else ():
        with suppress(IkydError):
            same = name if own.form(name).title == form.title else same

    def saving(name: str) -> None:
        path = own.save_lesson(name, form)
        project.lesson_origin = Origin(name, own.stamp("lesson", name))
        project.unsaved.clear()  # The lesson holds its deck.
        text = _("{title} is now on the home page. It is saved as {path}")
        then(text.format(title=quoted(form.title), path=path))

    name = origin.name or same or free_name(form.title, lesson_files(own.library.data))
    has_changed = name == origin.name and own.stamp("lesson", name) not in ("", origin.stamp)
    question = _("Replace the lesson {name}?").format(name=quoted(form.title))
    return _asking(question, partial(saving, name), is_taken=bool(same), has_changed=has_changed)
