"""The server's own notebooks get their widgets from this module."""

from pathlib import Path

from msgspec import json

from ikyd.common.settings import Settings
from ikyd.screens import launch
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.projector import ProjectorScreen
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.screen import KioskScreen
from ikyd.widgets.window import TeacherWindow, Window


def window(app: str) -> Window:
    """Returns the widget for "kiosk", "teach" or "projector". Any other name gets the console."""
    settings = Settings.from_environment()
    if app == "kiosk":
        return Window(KioskScreen(json.decode(Path(settings.kiosk).read_bytes(), type=Kiosk)))
    if app == "teach":  # The big screen is nobody's seat, so it keeps no work.
        home = launch.home(Settings(settings.data))
        home.display.whole_class = True
        return Window(home)
    from ikyd.publishing.publish import publisher  # The other pages are spared its imports.

    room = ClassState(settings)
    if app == "projector":
        return TeacherWindow(ProjectorScreen(room))
    return TeacherWindow(ConsoleScreen(room, publisher(settings)))
