"""The home page of activities, and the way into and out of each."""

from ikyd.drawing.pages import page
from ikyd.files.lessons import lessons_on_offer
from ikyd.logic.translation import _
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.screen import Page, log_trouble


class HomeScreen:
    title = _("Home")

    def __init__(self) -> None:
        lessons, faults = lessons_on_offer()
        for fault in faults:
            log_trouble(str(fault))  # A fault may quote a secret, so the page only counts them.
        self._lessons = {lesson.name: lesson for lesson in lessons}
        self._broken = len(faults)
        # A lesson that was left is kept, so that a slip of the finger loses nothing.
        self._visited: dict[str, LessonScreen] = {}
        self._open: str | None = None

    def page(self) -> Page:
        if self._open is not None:
            inner = self._visited[self._open].page()
            return inner._replace(turn=f"{self._open}/{inner.turn}")
        lessons = list(self._lessons.values())
        deck = lessons[0].deck.cards if lessons else ()
        cards = [deck[int(len(deck) * share)] for share in (0.28, 0.6, 0.93) if deck]
        begun = {name for name, screen in self._visited.items() if screen.is_under_way}
        return Page(page("home", lessons=lessons, cards=cards, begun=begun, broken=self._broken), "home")

    def act(self, do: str, value: str) -> None:
        if do == "home":
            self._open = None
        elif self._open is not None:
            self._visited[self._open].act(do, value)
        elif do in ("open", "project") and value in self._lessons:
            if value not in self._visited:
                self._visited[value] = LessonScreen(self._lessons[value], has_home=True)
            self._visited[value].enter(whole_class=do == "project")
            self._open = value
