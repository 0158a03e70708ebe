"""In a course's system, a published page reports the score and keeps nothing in the browser."""

from collections.abc import Mapping

from ikyd.classroom.scorm.tracking import CourseTracker, Launch
from ikyd.classroom.session import Session
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.screens.published.frame import PageFrame
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import DisplayOptions
from ikyd.teaching.library import Library


class CourseScreen(PageFrame):
    """This screen frames the home page with the score, and with what the course does not keep.

    `outlines` has the outline of each of the page's lessons, by its name.
    """

    template = "published_course"
    child_actions = ("licenses",)

    def __init__(
        self, library: Library, keys: list[str], first: str, outlines: Mapping[str, str], launch: Launch
    ) -> None:
        super().__init__(library, keys, first)
        self._launch = launch
        session = Session.alone()
        carried = {key: one.lesson for key, one in self.recipes.items() if isinstance(one, LessonRecipe)}
        self.tracker = CourseTracker(session, library, carried | library.listings, outlines, KINDS, launch)
        if self.tracker.location in keys:
            session.note_activity(self.tracker.location)
        self.show_home(session, DisplayOptions(may_project=False))
        self._last_news: object = None

    def _news(self) -> object:
        self.tracker.catch_up()
        return self.tracker.lesson_scores(), self.tracker.is_full

    def refresh(self) -> bool:
        """Also notices a new score, since a press in a booklet's widget draws only that widget."""
        has_changed = super().refresh()
        if not self.insets:
            return has_changed
        before, self._last_news = self._last_news, self._news()
        return has_changed or before != self._last_news

    def names(self) -> dict[str, object]:
        tracker = self.tracker
        tracker.catch_up()
        return {
            "is_kept": self.is_kept,
            "is_at_home": self.is_at_home,
            "launch": self._launch,
            "lessons": tracker.lesson_scores(),
            "is_full": tracker.is_full,
            "was_unreadable": tracker.was_unreadable,
        }
