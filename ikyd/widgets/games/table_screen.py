"""What the screens of both games do alike at a table: whose turn it is, and who is holding the device."""

from typing import Any, Generic, TypeVar

from ikyd.games.sitting import Sitting, Who
from ikyd.widgets.games.game_screen import GameScreen, Look

Table = TypeVar("Table", bound=Sitting[Any, Any])


class TableScreen(GameScreen, Generic[Table]):
    """One device is passed round, unless the table's options say whose own device this is."""

    def __init__(self, table: Table, look: Look, *, keeper_is_here: bool = False) -> None:
        super().__init__(table, look)
        self.table = table
        # Who last lifted the cover.
        self._holder: Who = "keeper" if keeper_is_here else None
        # The name of a player who is awaited, but has lost their connection.
        self.away = ""
        self._forget_choices()

    def _forget_choices(self) -> None:
        raise NotImplementedError

    def _news(self) -> str:
        """What has just happened, in a sentence or two."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        return bool(self.table.state.phase == "over")

    @property
    def _device(self) -> Who:
        return self.table.options.device

    @property
    def _mover(self) -> Who:
        """Who must hold the device now. On a projector a verdict is public, as there is no peeking."""
        return None if self._look.whole_class and self.table.state.phase == "verdict" else self.table.mover

    @property
    def _phase(self) -> str:
        """The game's own phase, if it is for whoever holds the device to move. Else "waiting" or "cover"."""
        table, phase = self.table, str(self.table.state.phase)
        if table.awaits_computer:
            return "waiting"
        if self._device is not None:
            is_mine = self._mover == self._device or (self._mover is None and self._device != "keeper")
            return phase if is_mine or self.is_over else "waiting"
        return "cover" if table.options.people > 1 and self._mover not in (None, self._holder) else phase

    @property
    def _viewer(self) -> Who:
        """Whose cards are on show. Nobody's are while the device is passed on."""
        table = self.table
        if self._device is not None:
            return self._device
        people = [seat.number for seat in table.seats if seat.is_person]
        if table.options.people == 1 and people:
            return people[0]
        return None if self._phase in ("waiting", "cover", "verdict") else self._mover

    @property
    def _is_keeper(self) -> bool:
        return self.table.options.keeper == "person" and self._device in (None, "keeper")

    @property
    def _may_peek(self) -> bool:
        return self._is_keeper and (
            self.table.options.people == 1 or "keeper" in (self._holder, self._device)
        )

    def _table_names(self) -> dict[str, object]:
        table = self.table
        return {
            "seats": table.seats,
            "news": self._news(),
            "is_keeper": self._is_keeper,
            "keeper_name": table.options.keeper_name,
            "is_watched": not table.options.people,
            "may_peek": self._may_peek,
            "awaits_computer": table.awaits_computer,
            "away": self.away,
        }

    def _uncover(self) -> None:
        self._holder = self._mover
        self._new_turn()

    def moved_elsewhere(self) -> None:
        # Whoever is reading the rules or the review must not be thrown out of them.
        if self._dialog not in GameScreen.dialogs and not self._review:
            self._moved(self._news())
        self._hint_stage = 0
        self._forget_choices()
