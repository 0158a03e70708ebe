"""Every published page shows one student's home page inside a frame."""

from pathlib import Path

import msgspec

from ikyd.classroom.session import Session
from ikyd.screens.activity import Context
from ikyd.screens.booklets.booklet import BOOKLET_KEY, Booklet
from ikyd.screens.booklets.screen import booklet_activity
from ikyd.screens.home import HomeScreen
from ikyd.screens.registry import ACTIVITIES, activities
from ikyd.screens.screen import DisplayOptions, Download, Screen
from ikyd.teaching.library import Library

ROOT = Path("/ikyd")


def _read_booklet(data: Path, key: str) -> Booklet:
    path = data / "booklets" / f"{key.removeprefix(BOOKLET_KEY)}.json"
    return msgspec.json.decode(path.read_bytes(), type=Booklet)


class PageFrame(Screen):
    """This frames a home page. `keys` names the page's activities, and `first` its only one, if any."""

    wraps_child = True

    def __init__(self, library: Library, keys: list[str], first: str) -> None:
        super().__init__()
        self.library = library
        self._offered = keys
        booklets = [_read_booklet(library.data, key) for key in keys if key.startswith(BOOKLET_KEY)]
        self._booklets = [booklet_activity(booklet) for booklet in booklets]
        self.recipes = {recipe.key: recipe for booklet in booklets for recipe in booklet.recipes}
        library.carried = {key: recipe.material for key, recipe in self.recipes.items()}
        # These cover all that a student may work on here, which takes in the booklets' widgets.
        self.keys = [*keys, *self.recipes]
        self._first = first
        # Whether the work is being kept, and whether it was at the last refresh.
        self.is_kept = self._was_kept = True

    def show_home(self, session: Session, display: DisplayOptions, link: str = "") -> None:
        """Shows a new home page for a student, and opens the linked activity or the only one."""
        student = session.student
        session.roster.replan(hidden=tuple(key for key in ACTIVITIES if key not in self._offered))
        session.plan = session.roster.plan_of(student.class_id)
        has_gone_home = not student.activity and session.has_work
        home = HomeScreen(Context(session, self.library, display), self._booklets)
        # A link may leave out a booklet's prefix. One that names nothing here is passed over.
        offered = {*self._offered, *self.library.listings}
        key = next((key for key in (link, BOOKLET_KEY + link) if key in offered), "")
        if not key and not has_gone_home:
            key = self._first
        if key and key != student.activity:
            home.on_open(key, whole_class=display.may_project)
        self.show(home)

    def titles(self) -> dict[str, str]:
        """Returns the title of everything that a student may work on here, by its key."""
        return {key: one.title for key, one in (self.recipes | activities(self.library.listings)).items()}

    @property
    def is_at_home(self) -> bool:
        return isinstance(self.child, HomeScreen) and self.child.child is None

    def refresh(self) -> bool:
        has_changed = self.is_kept != self._was_kept
        self._was_kept = self.is_kept
        return super().refresh() or has_changed

    def on_licenses(self, _value: str) -> Download:
        return Download("LICENSES.txt", (ROOT / "LICENSES.txt").read_bytes())
