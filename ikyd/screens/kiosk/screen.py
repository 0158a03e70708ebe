"""A kiosk's screen invites a visitor, offers the activities, and starts again for the next person."""

from collections.abc import Callable
from secrets import token_hex

from ikyd.classroom.session import Session
from ikyd.classroom.store.database import Store
from ikyd.common.chance import Dice
from ikyd.common.translation import _
from ikyd.files.paths import BUILT_IN
from ikyd.screens.activity import Context
from ikyd.screens.kiosk.forgetting import forget_the_visit
from ikyd.screens.kiosk.kiosk import Kiosk, KioskActivity, KioskNotebook
from ikyd.screens.screen import Confirm, DisplayOptions, Page, Screen, whole_number
from ikyd.teaching.library import Library

WARNING_SECONDS = 20
_NEXT = _("Next person")


def opened(activity: KioskActivity, store: Store, *, has_menu: bool) -> Screen:
    """Returns an activity's screen for one visitor, who can't project it, set it up or hand it in."""
    display = DisplayOptions(may_project=False, has_lobby=False, may_give_up=True, home=_NEXT)
    if has_menu:
        display.home = _("Menu")
        display.home_at_the_end = _("More to try")
    # A session's token decides which version of a problem set it is dealt.
    session = Session.alone(store, token_hex())
    return activity.open(Context(session, Library(BUILT_IN), display), Dice(None))


class KioskMenuScreen(Screen):
    """The menu has a tile for each activity, and shows the one that was chosen as its child."""

    template = "kiosk_menu"
    child_actions = ("home",)

    def __init__(
        self, kiosk: Kiosk, begin: Callable[[KioskActivity], Screen], end: Callable[[], None]
    ) -> None:
        super().__init__()
        self.title = kiosk.title
        self._kiosk = kiosk
        self._begin = begin
        self._end = end

    def names(self) -> dict[str, object]:
        return {"kiosk": self._kiosk}

    def on_choose(self, value: str) -> None:
        place = whole_number(value)
        if place in range(len(self._kiosk.activities)):
            self.show(self._begin(self._kiosk.activities[place]))

    def on_home(self, _value: str) -> None:
        """Ends the activity, since whoever comes to the menu may be someone else."""
        self.show(None)
        self._end()


class _LicensesScreen(Screen):
    title = _("Licenses")
    template = "kiosk_licenses"

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def names(self) -> dict[str, object]:
        return {"text": self._text}


class KioskScreen(Screen):
    """This shows the invitation. During a visit its child is the menu, or else the only activity."""

    template = "kiosk"
    child_actions = ("home", "next-person", "idle")
    wraps_child = True

    def __init__(self, kiosk: Kiosk, licenses: str = "") -> None:
        """Only a published kiosk has `licenses`, since only that holds copies of other people's code."""
        super().__init__()
        self._licenses = licenses
        self.title = kiosk.title
        self.focus = "go"
        self._kiosk = kiosk
        self._has_menu = len(kiosk.activities) > 1
        # While an activity is open, this holds its moves, in memory only.
        self._store: Store | None = None

    @property
    def is_wiped(self) -> bool:
        return self._store is None

    def names(self) -> dict[str, object]:
        # A notebook's own header scrolls away, and a lesson's has room for only one way out.
        needs_a_bar = self._has_menu or isinstance(self._kiosk.activities[0], KioskNotebook)
        return {
            "kiosk": self._kiosk,
            "has_menu": self._has_menu,
            "has_bar": needs_a_bar and self._store is not None,
            "warning": WARNING_SECONDS,
            "has_licenses": bool(self._licenses),
        }

    def page(self) -> Page:
        try:
            return super().page()
        except Exception:
            # An activity that can't be drawn could not be left either, so the next frame is the invitation.
            self.confirm = None
            self.on_next_person()
            raise

    def _begin(self, activity: KioskActivity) -> Screen:
        store = Store()
        try:
            screen = opened(activity, store, has_menu=self._has_menu)
        except Exception:
            store.close()
            raise
        self._store = store
        return screen

    def _end(self) -> None:
        if self._store:
            self._store.close()
            self._store = None
            forget_the_visit()

    def on_begin(self, _value: str) -> None:
        if self._has_menu:
            self.show(KioskMenuScreen(self._kiosk, self._begin, self._end))
        else:
            self.show(self._begin(self._kiosk.activities[0]))

    def on_licenses(self, _value: str) -> None:
        if self._licenses:
            self.show(_LicensesScreen(self._licenses))

    def on_next_person(self, _value: str = "") -> None:
        self.show(None, "go")
        self._end()

    def on_home(self, _value: str) -> None:
        """Leaves the menu, or the only activity. An activity on a menu is left by the menu's own handler."""
        self.on_next_person()

    def on_idle(self, _value: str) -> Confirm | None:
        """Gives a warning before any work is lost. The menu has none to lose."""
        if self._store is None:
            self.on_next_person()
            return None
        text = _("In {n} seconds, this starts again for the next person.").format(n=WARNING_SECONDS)
        return Confirm(_("Are you still there?"), text, _NEXT, self.on_next_person, _("I’m still here"))
