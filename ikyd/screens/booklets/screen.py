"""A booklet's screen shows a notebook's prose and outputs, with each of its widgets live in place."""

from ikyd.classroom.session import Session
from ikyd.common.chance import Dice
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context, Exhibit
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.screen import DisplayOptions, Screen
from ikyd.teaching.library import Library


class BookletScreen(Screen):
    template = "booklet"

    def __init__(self, booklet: Booklet, context: Context) -> None:
        super().__init__(context.display)
        self.title = booklet.title
        self.booklet = booklet

    def names(self) -> dict[str, object]:
        return {"parts": [part for part in self.booklet.parts if isinstance(part, str)]}


def booklet_activity(booklet: Booklet) -> ActivitySpec:
    """Returns a booklet's entry for a home page or a kiosk."""

    def exhibit(library: Library) -> Exhibit:
        def begin(_dice: Dice, display: DisplayOptions) -> Screen:
            return BookletScreen(booklet, Context(Session.alone(), library, display))

        return Exhibit(booklet.title, (), begin, has_new_secrets=False)

    return ActivitySpec(
        booklet.key,
        booklet.title,
        "📓",
        _("Read along, and try things as you go."),
        _("Notebook"),
        lambda context: BookletScreen(booklet, context),
        exhibit=exhibit,
        strand="own",
    )
