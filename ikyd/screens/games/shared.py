"""One student's device at a table of several."""

from ikyd.classroom.kinds.game_tables import SharedTable, TableSeat
from ikyd.classroom.session import Session
from ikyd.classroom.store.logs import Work
from ikyd.screens.games.lobby import GameScreens
from ikyd.screens.screen import DisplayOptions, Screen


class SharedScreen(Screen):
    template, child_actions, wraps_child = "games/shared", ("take-over", "play-again"), True

    def __init__(self, session: Session, work: Work, screens: GameScreens) -> None:
        super().__init__(DisplayOptions(has_lobby=False, may_project=False))
        self.title, self._session, self._screens = screens.game.title, session, screens
        self._sit(work)

    def _sit(self, work: Work) -> None:
        self._shared = SharedTable(self._session.works, work, self._screens.game, self._session.student.id)
        self._table = self._screens.table(self._shared.match, self.title, self.display)
        self._is_followed = False
        self._table.take_up_draft()
        self.refresh()

    def refresh(self) -> bool:
        shared, table = self._shared, self._table
        has_changed = shared.refresh() | table.refresh()
        was_followed, self._is_followed = self._is_followed, table.is_over and shared.is_followed
        table.away = self._away.student.nickname if self._away else ""
        self.show(table if table.is_over or (shared.own and not shared.own.is_taken_over) else None, "go")
        return has_changed or was_followed != self._is_followed

    @property
    def _away(self) -> TableSeat | None:
        """A tablemate who is holding up the game by being gone."""
        place = self._shared.awaited
        return place if place and place != self._shared.own and not place.student.is_here else None

    def names(self) -> dict[str, object]:
        return {"is_followed": self._is_followed}

    def act(self, do: str, value: str) -> None:
        super().act(do, value)
        self.refresh()

    def on_take_back(self, _value: str) -> None:
        if own := self._shared.own:
            self._shared.hand_over(own.seat, to_computer=False)

    def on_take_over(self, _value: str) -> None:
        if away := self._away:
            self._shared.hand_over(away.seat, to_computer=True)

    def on_play_again(self, _value: str) -> None:
        if self._table.is_over:
            self._sit(self._shared.next_game())
