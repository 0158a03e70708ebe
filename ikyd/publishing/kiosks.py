"""This module publishes a kiosk, as a page that holds its whole menu and keeps nothing of a visitor's."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import json

from ikyd.common.tex.finding import tex_in
from ikyd.common.translation import _
from ikyd.files.paths import BUILT_IN
from ikyd.publishing.contents import built_in_deck_files, offers_decks, typeset_files
from ikyd.publishing.packing import Cargo, page_files
from ikyd.publishing.runtime import Runtime
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import needs_numpy
from ikyd.screens.console.publishing import Published
from ikyd.screens.kiosk.kiosk import Kiosk, KioskExplorer, KioskLesson, KioskNotebook
from ikyd.screens.kiosk.resolving import kiosk_of
from ikyd.screens.published.serving import KIOSK_DATA
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.tex_checking import all_tex
from ikyd.teaching.library import Library

# Anyone who walks by can begin these, and none of them holds anything of the teacher's.
USUAL_MENU = ("who", "rings", "line", "W1", "G1", "K1")


def cargo_of(kiosk: Kiosk) -> Cargo:
    """Returns a kiosk's data, with whatever else its activities need where there is no server."""
    lessons = [one for one in kiosk.activities if isinstance(one, KioskLesson)]
    booklets = [one.booklet for one in kiosk.activities if isinstance(one, KioskNotebook)]
    recipes = [recipe for booklet in booklets for recipe in booklet.recipes]
    has_explorer = any(isinstance(one, KioskExplorer) for one in kiosk.activities)
    data = {KIOSK_DATA: json.encode(kiosk)}
    if has_explorer or offers_decks(recipes):
        library = Library(BUILT_IN)
        data |= built_in_deck_files(library.deck_names, library)
    words = [kiosk.welcome, *(one.idea for one in kiosk.activities)]
    written = [tex[0] for text in words for tex in tex_in(text)]
    written += [tex for one in lessons for tex in all_tex(lesson_of(one.name, one.lesson))]
    written += [tex for recipe in recipes for tex in recipe.tex]
    numpy_is_used = (
        has_explorer
        or any(needs_numpy(one.lesson) for one in lessons)
        or any(recipe.needs_numpy for recipe in recipes)
    )
    about: dict[str, object] = {"isKiosk": True, "keys": [], "needNumPy": []}
    return Cargo(kiosk.title, about, data, typeset_files(written), numpy_is_used)


def publish_kiosk(
    names: Sequence[str],
    data: Path,
    folder: Path | None,
    *,
    is_site: bool = False,
    tell: Callable[[str], object] = str,
    **words: str | None,
) -> Published:
    """Returns the files of a kiosk. No work comes back from it, so no copy of a lesson is kept.

    `folder` has the runtime, if that is not to be fetched. `words` may have a title, welcome and picture.
    """
    remarks = []

    def run(path: Path) -> Booklet:
        from ikyd.publishing.notebooks.booklets import booklet_of

        tell(_("Running {name}.").format(name=path.name))
        booklet, its_remarks = booklet_of(path, data)
        remarks.extend(its_remarks)
        return booklet

    if not names:
        text = _("No activity was named, so the menu has these: {names}.")
        remarks.append(text.format(names=", ".join(USUAL_MENU)))
    kiosk = kiosk_of(names or USUAL_MENU, data, run, is_published=True, **words)
    files, more_remarks = page_files(cargo_of(kiosk), Runtime(folder), tell, is_site=is_site)
    return Published(files, {}, remarks + more_remarks)
