"""This module saves the maker's deck or lesson, asking first if that would replace or lose something."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, count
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
from ikyd.maker.project_words import settle_words, warning_of_lost_words
from ikyd.screens.maker.stage import Workbench
from ikyd.screens.screen import Confirm
from ikyd.teaching.lessons.lesson_form import LessonForm

_TAKEN = _("There is one of that name already. To keep both, go back and change the name.")
_CHANGED = _("It was changed somewhere else after you opened it here.")


def _asking(
    bench: Workbench, question: str, save: Callable[[], None], *, is_taken: bool, has_changed: bool
) -> Confirm | None:
    """Returns a question if saving would replace something else or lose words. Otherwise it saves at once."""
    warning = warning_of_lost_words(bench.project, bench.built) if bench.project.has_cards else ""
    if is_taken or has_changed:
        text = _TAKEN if is_taken else _CHANGED
        return Confirm(question, f"{text} {warning}".strip(), _("Yes, replace it"), save)
    if warning:
        return Confirm(_("Save without some of the other words?"), warning, _("Yes, save without them"), save)
    save()
    return None


def _after_saving(bench: Workbench, notice: str) -> str:
    """Settles the project's other words as they were saved, and returns the notice with any news of them."""
    if not bench.project.has_cards:
        return notice
    news = settle_words(bench.project, bench.built)
    bench.forget("built")
    return f"{news} {notice}".strip()


def save_deck(bench: Workbench, own_files: OwnFiles, then: Callable[[str], None]) -> Confirm | None:
    """Saves the deck and calls `then` with a notice, or returns a question to ask first.

    A built-in deck's name counts as taken, as the new file would stand in for that deck.
    """
    project = bench.project
    origin = bench.project.deck_origin
    name = origin.name if origin.name and project.deck_name == origin.name else file_stem(project.deck_name)
    is_taken = name != origin.name and name in own_files.library.deck_names

    def save() -> None:
        if origin.name in own_files.decks and name != origin.name and not is_taken:
            own_files.rename_deck(origin.name, name)
        own_files.save_deck(bench.built.deck(name))
        project.deck_origin = Origin(name, own_files.stamp("deck", name))
        project.deck_name = name
        project.unsaved.discard("deck")
        bench.forget("deck", "lesson")
        text = _("The deck {name} is saved. The games and the explorer now offer it.")
        then(_after_saving(bench, text.format(name=quoted(name))))

    has_changed = name == origin.name and own_files.stamp("deck", name) not in ("", origin.stamp)
    question = _("Replace the deck {name}?").format(name=quoted(name))
    return _asking(bench, question, save, is_taken=is_taken, has_changed=has_changed)


def lacks_a_deck(bench: Workbench, own_files: OwnFiles) -> bool:
    """Says whether the open lesson is saved with cards that no deck has.

    Its deck is never saved unasked, since the whole class can open any deck.
    """
    if name := bench.project.lesson_origin.name:
        with suppress(IkydError):
            return own_files.lacks_a_deck(own_files.form(name))
    return False


def _lesson_titled(title: str, own_files: OwnFiles) -> str | None:
    """Returns the name of the teacher's own lesson with this title, or of the last if there are several."""
    namesake = None
    for name in own_files.lessons:
        with suppress(IkydError):
            if own_files.form(name).title == title:
                namesake = name
    return namesake


def free_title(title: str, own_files: OwnFiles) -> str:
    """Returns the title, with a number added if one of the teacher's lessons has it."""
    titles = chain([title], (f"{title} ({number})" for number in count(2)))
    return next(one for one in titles if not _lesson_titled(one, own_files))


def save_lesson(bench: Workbench, own_files: OwnFiles, then: Callable[[str], None]) -> Confirm | None:
    """Saves the lesson and calls `then` with a notice, or returns a question to ask first."""
    project = bench.project
    origin = bench.project.lesson_origin
    form = cast(LessonForm, proved(project, bench.deck).source)
    assert project.lesson
    if form.needs_a_deck and project.lesson.deck != OWN_DECK and form.deck == packed(bench.deck):
        form = structs.replace(form, deck=project.lesson.deck)
    namesake = None if origin.name else _lesson_titled(form.title, own_files)

    def save(name: str) -> None:
        path = own_files.save_lesson(name, form)
        project.lesson_origin = Origin(name, own_files.stamp("lesson", name))
        project.unsaved -= {"deck", "lesson"}  # The lesson holds its deck.
        text = _("{title} is now on the home page. It is saved as {path}")
        then(_after_saving(bench, text.format(title=quoted(form.title), path=path)))

    name = origin.name or namesake or free_name(form.title, lesson_files(own_files.library.data))
    has_changed = name == origin.name and own_files.stamp("lesson", name) not in ("", origin.stamp)
    question = _("Replace the lesson {name}?").format(name=quoted(form.title))
    return _asking(bench, question, partial(save, name), is_taken=bool(namesake), has_changed=has_changed)
