"""The home page of activities, and the way into and out of each."""

from ikyd.drawing.pages import page
from ikyd.files.lessons import lessons_on_offer
from ikyd.logic.errors import IkydError
from ikyd.logic.translation import _
from ikyd.widgets.explorer_screen import ExplorerScreen
from ikyd.widgets.games.catalog import GAMES
from ikyd.widgets.games.lobby import Lobby
from ikyd.widgets.games.opening import home_lobby
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.screen import Page, log_trouble

EXPLORER = "tool/explorer"


class HomeScreen:
    title = _("Home")

    def __init__(self) -> None:
        lessons, faults = lessons_on_offer()
        for fault in faults:
            log_trouble(str(fault))  # A fault may quote a secret, so the page only counts them.
        self._lessons = {lesson.name: lesson for lesson in lessons}
        self._broken = len(faults)
        # A file's name has no slash, so no lesson can take a game's key.
        self._games = {f"game/{name}": boxed for name, boxed in GAMES.items()}
        # An activity that was left is kept, so that a slip of the finger loses nothing.
        self._visited: dict[str, LessonScreen | Lobby | ExplorerScreen] = {}
        self._open: str | None = None
        self._notice = ""

    def page(self) -> Page:
        if self._open is not None:
            inner = self._visited[self._open].page()
            return inner._replace(turn=f"{self._open}/{inner.turn}")
        lessons = list(self._lessons.values())
        html = page(
            "home",
            lessons=lessons,
            games=self._games,
            explorer=(EXPLORER, ExplorerScreen),
            cards=lessons[0].deck.cards if lessons else (),
            begun={name for name, screen in self._visited.items() if screen.is_under_way},
            broken=self._broken,
            notice=self._notice,
        )
        return Page(html, "home", announcement=self._notice)

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        if do == "home":
            self._open = None
        elif self._open is not None:
            self._visited[self._open].act(do, value)
        elif do in ("open", "project") and value in (*self._lessons, *self._games, EXPLORER):
            try:
                self._enter(value, whole_class=do == "project")
            except IkydError as error:  # The teacher's own copy of a game's deck may have a mistake.
                self._notice = str(error)

    def _enter(self, key: str, *, whole_class: bool) -> None:
        if key not in self._visited:
            if key in self._games:
                self._visited[key] = home_lobby(self._games[key])
            elif key == EXPLORER:
                self._visited[key] = ExplorerScreen(has_home=True)
            else:
                self._visited[key] = LessonScreen(self._lessons[key], home=self.title)
        self._visited[key].enter(whole_class=whole_class)
        self._open = key
