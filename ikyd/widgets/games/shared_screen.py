"""One student's device at a table of several."""

from ikyd.classroom.desk import Desk
from ikyd.classroom.tables import SharedTable
from ikyd.classroom.works import Work
from ikyd.drawing.pages import page
from ikyd.logic.errors import IkydError
from ikyd.widgets.games.catalog import GAMES
from ikyd.widgets.games.game_screen import Look
from ikyd.widgets.screen import Page


class SharedScreen:
    def __init__(self, desk: Desk, work: Work) -> None:
        self._desk, self._boxed = desk, GAMES[work.kind]
        self.title = self._boxed.title
        self._look = Look(self.title, has_lobby=False, may_project=False, is_shared=True)
        self._notice = ""
        self._sit(work)

    def _sit(self, work: Work) -> None:
        self._shared = SharedTable(self._desk.works, work, self._desk.student.id)
        self._screen = self._boxed.table_screen(self._shared.table, self._look)
        self._moves, self._is_followed = len(self._shared.table.activity.log), False

    def refresh(self) -> bool:
        has_changed = self._shared.refresh()
        if (moves := len(self._shared.table.activity.log)) != self._moves:
            self._moves, has_changed = moves, True
            self._screen.moved_elsewhere()
        was_followed, self._is_followed = self._is_followed, self._screen.is_over and self._shared.is_followed
        return has_changed or was_followed != self._is_followed

    @property
    def _away(self) -> int | None:
        """The seat of a tablemate who is holding up the game by being gone."""
        place = self._shared.awaited
        return place.seat if place and place != self._shared.own and not place.student.is_here else None

    def page(self) -> Page:
        own, awaited = self._shared.own, self._shared.awaited
        if own and own.is_taken_over and not self._screen.is_over:
            return Page(page("games/taken_over", notice=self._notice), "taken over", "go")
        self._screen.away = awaited.student.nickname if awaited and self._away is not None else ""
        inner = self._screen.page()
        html = inner.html + page("games/followed") if self._is_followed else inner.html
        return inner._replace(html=html, turn=f"{self._shared.work.id}/{inner.turn}")

    def act(self, do: str, value: str) -> None:
        shared, own, self._notice = self._shared, self._shared.own, ""
        try:
            if do == "take-back" and own:
                shared.hand_over(own.seat, to_computer=False)
            elif do == "take-over" and (seat := self._away) is not None:
                shared.hand_over(seat, to_computer=True)
                self.refresh()
            elif do == "play-again" and self._screen.is_over:
                self._sit(shared.next_game())
            elif own and (self._screen.is_over or not own.is_taken_over):
                self._screen.act(do, value)
                self._moves = len(shared.table.activity.log)
        except IkydError as error:
            self._notice = str(error)
            self._screen.notify(self._notice)
