"""This module makes a page: one HTML file that holds everything, a static site, or a SCORM package."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from ikyd.classroom.kinds.copies import published_copy
from ikyd.classroom.people.sittings import IDLE_SECONDS
from ikyd.classroom.store.digests import outline
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.common.translation import _, quoted
from ikyd.drawing.pages import page
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.files.writing import file_stem, save_form
from ikyd.publishing import scorm
from ikyd.publishing.code import Files
from ikyd.publishing.contents import Contents, chosen, data_files, migration_files, tex_files
from ikyd.publishing.packing import Cargo, digest, page_files
from ikyd.publishing.runtime import Runtime
from ikyd.publishing.sites import TEACHERS_PAGE
from ikyd.screens.activity import ActivitySpec
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.screens.booklets.screen import booklet_activity
from ikyd.screens.console.publishing import Published, Publisher, Shape
from ikyd.screens.kiosk.kiosk_file import is_a_kiosk_file
from ikyd.screens.registry import activities
from ikyd.teaching.lessons.guide_views import guide_parts
from ikyd.teaching.lessons.lesson_form import FORMAT, LessonForm
from ikyd.teaching.lessons.loading import form_with_deck
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library


def _activities(contents: Contents) -> dict[str, ActivitySpec]:
    """Returns the activities on a page's home page, by their keys."""
    forms = {name: cast(LessonForm, lesson.source) for name, lesson in contents.lessons.items()}
    listed = {key: activity for key, activity in activities(forms).items() if key in contents.keys}
    return listed | {booklet.key: booklet_activity(booklet) for booklet in contents.booklets}


def _lessons_in_booklets(contents: Contents) -> list[tuple[ActivitySpec, LessonSetup]]:
    """Returns each lesson that is only in a booklet, with an entry whose links lead to that booklet."""
    found = {}
    for booklet in contents.booklets:
        for recipe in booklet.recipes:
            if isinstance(recipe, LessonRecipe) and recipe.key not in contents.lessons:
                idea = _("This lesson is in {title}.").format(title=quoted(booklet.title))
                entry = booklet_activity(booklet)._replace(title=recipe.title, idea=idea, facts="")
                found[recipe.key] = (entry, recipe.material())
    return [*found.values()]


def _for_teachers(contents: Contents, remarks: list[str]) -> Files:
    """Returns the teachers' page and each lesson's PDFs. It remarks on any lesson that can't be printed."""
    kinds = {
        "worksheet": (["worksheet"], _("Worksheet (PDF)")),
        "guide": (["key", "guide"], _("Key and guide (PDF)")),
    }
    files = {}
    rows: list[object] = []
    listed = [(activity, contents.lessons.get(key)) for key, activity in _activities(contents).items()]
    for activity, lesson in [*listed, *_lessons_in_booklets(contents)]:
        links = {}
        if lesson:
            # A notebook's lesson is named by its title, which may have any sign in it.
            stem = (
                activity.key if activity.key in contents.lessons else f"{len(rows)}-{file_stem(lesson.name)}"
            )
            try:
                for kind, (parts, label) in kinds.items():
                    name = f"pdf/{stem}-{kind}.pdf"
                    files[name] = pdf_of(lesson, PrintOptions(parts))
                    links[name] = label
            except IkydError as error:
                remarks.append(_("{title} has no PDF: {why}").format(title=quoted(activity.title), why=error))
        guide = guide_parts(lesson) if lesson else None
        rows.append((activity, guide, links))
    return files | {TEACHERS_PAGE: page("published/teachers", activities=rows).encode()}


def keep_published(lesson: LessonSetup, data: Path) -> None:
    """Keeps a copy, so that homework can still be marked once its lesson has been changed or deleted."""
    save_form(published_copy(data, outline(lesson)), form_with_deck(lesson), FORMAT, replace=True)


def publish(
    names: Sequence[str],
    library: Library,
    folder: Path | None,
    *,
    shape: Shape,
    tell: Callable[[str], object] = str,
) -> Published:
    """Returns the files that publish the named activities in a shape, and keeps a copy of each lesson.

    `folder` has the runtime, if that is not to be fetched. `tell` hears how it is going.
    """
    contents = chosen(names, library, tell)
    remarks = [_("Left out: {why}").format(why=why) for why in contents.left_out] + contents.remarks
    if shape == "scorm":
        remarks += scorm.remarks_on(contents)
    files, more_remarks = page_files(
        _cargo(contents, library, shape), Runtime(folder), tell, is_site=shape == "site"
    )
    if shape == "scorm":
        files[scorm.MANIFEST] = scorm.manifest(_title(contents), _id(contents))
    for_teachers = {}
    if shape == "site":
        tell(_("Making the guides and PDFs."))
        for_teachers = _for_teachers(contents, remarks)
    for lesson in contents.lessons.values():
        keep_published(lesson, library.data)
    for recipe in contents.recipes:
        recipe.keep_copy(library.data)
    return Published(files, for_teachers, remarks + more_remarks)


def _title(contents: Contents) -> str:
    if len(contents.keys) == 1:
        return _activities(contents)[contents.keys[0]].title
    if contents.booklets:
        return contents.booklets[0].title
    return _("Can you find the secret?")


def _id(contents: Contents) -> str:
    """Returns the name of the page's own store. See classroom/homework/pages/work.py."""
    return digest(json.dumps(sorted(contents.keys)).encode())


def _cargo(contents: Contents, library: Library, shape: Shape) -> Cargo:
    about: dict[str, object] = {
        "id": _id(contents),
        "keys": contents.keys,
        # The browser looks for work under these, which take in the widgets of each notebook.
        "workKeys": [*contents.keys, *(recipe.key for recipe in contents.recipes)],
        # A page with only one activity opens on it.
        "first": contents.keys[0] if len(contents.keys) == 1 else "",
        # Only a SCORM package has these, by which it knows its lessons in what the course has kept.
        "outlines": scorm.outlines(contents) if shape == "scorm" else None,
        "idleSeconds": IDLE_SECONDS,
        "needNumPy": contents.needing_numpy,
    }
    others = migration_files(contents) | tex_files(contents)
    return Cargo(_title(contents), about, data_files(contents, library), others, bool(contents.needing_numpy))


def publisher(settings: Settings) -> Publisher:
    """Returns what the console publishes with."""

    def publish_named(names: Sequence[str], shape: Shape) -> Published:
        if any(map(is_a_kiosk_file, names)):
            from ikyd.publishing.kiosks import publish_kiosk

            return publish_kiosk(names, settings.data, settings.runtime, is_site=shape == "site")
        return publish(names, Library(settings.data), settings.runtime, shape=shape)

    return publish_named
