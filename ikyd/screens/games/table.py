"""What both games do alike at a table: who holds the device, the cover, the peek, and hints."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from ikyd.common.translation import _
from ikyd.games.hints import Hint
from ikyd.games.match import Match, Mover
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.screens.games.game import GameScreen
from ikyd.screens.screen import DisplayOptions

HINT_STAGES = 3
OneMatch = TypeVar("OneMatch", bound=Match[Any, Any])
Table = TypeVar("Table", bound="TableScreen[Any]")


class Cover(NamedTuple):
    picture: str
    title: str
    button: str


def keepers_cover(options: Options) -> Cover:
    title, button = _("Pass the device to the {keeper}."), _("I am the {keeper}")
    return Cover("🔑", title.format(keeper=options.keeper_role), button.format(keeper=options.keeper_role))


def during(*stages: str) -> Callable[[Callable[[Table, str], None]], Callable[[Table, str], None]]:
    """For a handler that does nothing at any other stage."""
    return lambda handler: lambda screen, value: handler(screen, value) if screen.stage in stages else None


class TableScreen(GameScreen, Generic[OneMatch]):
    """One device is passed round, unless the match's options say whose own device this is."""

    def __init__(self, match: OneMatch, title: str, display: DisplayOptions) -> None:
        super().__init__(match, title, display)
        self.match = match
        # Who lifted the last cover, for as long as nobody else has been asked to take the device.
        self.holder: Mover = None
        # The name of a player who is awaited, but has lost their connection.
        self.away = ""
        # Whether the Keeper's last answer went against the secret, and they have yet to keep or undo it.
        self._has_slipped = self._is_peeking = False
        self._hint_stage = 0

    def _news(self) -> str:
        """What has just happened, in a sentence or two."""
        raise NotImplementedError

    def _hint(self) -> Hint:
        raise NotImplementedError

    def _peek(self) -> dict[str, object]:
        """The secret `rules`, any `names` for them, and `why` a slip was one."""
        raise NotImplementedError

    def review(self) -> Review:
        return self.match.review()

    @property
    def moves_made(self) -> int:
        return self.match.moves_of()

    @property
    def is_over(self) -> bool:
        return bool(self.match.state.phase == "over")

    @property
    def _device(self) -> Mover:
        return self.match.options.device

    @property
    def _is_passed_round(self) -> bool:
        return self._device is None and self.match.options.people > 1

    @property
    def _mover(self) -> Mover:
        """Who must hold the device now. On a projector a verdict is public, as there is no peeking."""
        return None if self.display.whole_class and self.match.state.phase == "verdict" else self.match.mover

    @property
    def stage(self) -> str:
        """The game's own phase, if whoever holds the device is to move. Or "slip", "waiting" or "cover"."""
        if self._has_slipped or self.match.awaits_computer:
            return "slip" if self._has_slipped else "waiting"
        phase = str(self.match.state.phase)
        if self._device is not None:
            is_mine = self._mover == self._device or (self._mover is None and self._device != "keeper")
            return phase if is_mine or self.is_over else "waiting"
        return "cover" if self._is_passed_round and self._mover not in (None, self.holder) else phase

    @property
    def _viewer(self) -> Mover:
        """Whose cards are on show. On a device that is passed round, only its holder's in their own turn."""
        if self._is_passed_round:
            is_their_turn = self.holder == self._mover and self.stage == self.match.state.phase != "verdict"
            return self.holder if is_their_turn else None
        people = [seat.number for seat in self.match.seats if seat.is_person]
        if self._device is not None or people:
            return people[0] if self._device is None else self._device
        return None if self.match.awaits_computer or self.match.state.phase == "verdict" else self._mover

    @property
    def _is_keeper(self) -> bool:
        return self.match.options.keeper == "person" and self._device in (None, "keeper")

    def names(self) -> dict[str, object]:
        match, options = self.match, self.match.options
        player = match.seats[match.state.turn]
        title, button = _("Pass the device to {who}."), _("I am {who}")
        cover = Cover(player.picture, title.format(who=player.name), button.format(who=player.name))
        may_peek = self._is_keeper and (self.holder == "keeper" or not self._is_passed_round)
        return super().names() | {
            "stage": self.stage,
            "seats": match.seats,
            "player": player,
            "cover": keepers_cover(options) if self._mover == "keeper" else cover,
            "news": self._news(),
            "is_keeper": self._is_keeper,
            "keeper_name": options.keeper_name,
            "is_watched": not options.people,
            "is_shared": self._device is not None,
            "may_peek": may_peek,
            "peek": self._peek() if may_peek and self._is_peeking and not self.display.whole_class else None,
            "hint_stage": self._hint_stage,
            "hint": self._hint() if self._hint_stage and self.stage == "turn" else None,
            "awaits_computer": match.awaits_computer,
            "away": self.away,
        }

    def act(self, do: str, value: str) -> None:
        self._is_peeking = False
        super().act(do, value)
        if self._mover != self.holder and not (self._has_slipped or self.match.awaits_computer):
            self.holder = None

    def enter(self, *, whole_class: bool) -> None:
        """The device may have changed hands since the game was left."""
        self.holder, self._is_peeking = None, False
        if self._is_passed_round:
            self._hint_stage, self._has_slipped = 0, False
            self._forget_choices()

    @during("cover")
    def on_uncover(self, _value: str) -> None:
        self.holder = self._mover
        self.new_turn()

    def on_ask(self, value: str) -> None:
        for seat in self.match.seats:
            if str(seat.number) == value and seat.can_be_asked:
                said = self.match.belief(seat.number)
                self.notice = _("{who} says:").format(who=seat.name) + ("\n" if "\n" in said else " ") + said

    def on_peek(self, value: str) -> None:
        self._is_peeking = value == "on"

    @during("slip")
    def on_keep(self, _value: str) -> None:
        self._has_slipped = False
        self.new_turn()

    @during("waiting")
    def on_step(self, _value: str) -> None:
        if self.match.awaits_computer:
            self.play(self.match.computer_move())

    on_forward = on_step

    def on_back(self, _value: str) -> None:
        """A clicker's Back takes no move back."""

    @during("turn")
    def on_hint(self, _value: str) -> None:
        self._hint_stage, hint = min(self._hint_stage + 1, HINT_STAGES), self._hint()
        self.announcement = (hint.nudge, hint.advice, hint.why)[self._hint_stage - 1]

    def on_review(self, value: str) -> None:
        if self.is_over:
            super().on_review(value)

    def _played(self, *, has_slipped: bool, goes_on: bool = False, is_news: bool) -> None:
        """A player gets a cover even before their own next turn, unless this one `goes_on`."""
        self._has_slipped, self._hint_stage = has_slipped, 0
        self.holder = self.holder if self.holder == "keeper" or goes_on else None
        self._forget_choices()
        self._moved(self._news() if is_news else "")

    def moved_elsewhere(self) -> None:
        # Whoever is reading the rules or the review must not be thrown out of them.
        if self._dialog not in GameScreen.dialogs and not self._review:
            self._moved(self._news())
        self._hint_stage = 0
        self._forget_choices()
