"""Both games share this part of a table: who holds the device, the cover, the peek, and hints."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _
from ikyd.games.hints import Hint
from ikyd.games.match import Match, Mover
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.rules.rule import Rule
from ikyd.screens.games.game import GameScreen
from ikyd.screens.screen import Confirm, DisplayOptions

HINT_STAGES = 3
OneMatch = TypeVar("OneMatch", bound=Match[Any, Any])
Table = TypeVar("Table", bound="TableScreen[Any]")


class Cover(NamedTuple):
    """A cover hides the table until the right person has the device."""

    picture: str
    title: str
    button: str


def keepers_cover(options: Options) -> Cover:
    title = _("Pass the device to the {keeper}.")
    button = _("I am the {keeper}")
    return Cover("🔑", title.format(keeper=options.keeper_role), button.format(keeper=options.keeper_role))


def during(*stages: str) -> Callable[[Callable[[Table, str], None]], Callable[[Table, str], None]]:
    """Decorates a handler so that it does nothing except at these stages."""

    def decorate(handler: Callable[[Table, str], None]) -> Callable[[Table, str], None]:
        def guarded(screen: Table, value: str) -> None:
            if screen.stage in stages:
                handler(screen, value)

        return guarded

    return decorate


class TableScreen(GameScreen, Generic[OneMatch]):
    """This screen shows a match. Its device is passed round, unless the options say whose device it is."""

    # These stay open when another device moves.
    lasting_dialogs: ClassVar[tuple[str, ...]] = GameScreen.dialogs

    def __init__(self, match: OneMatch, title: str, display: DisplayOptions) -> None:
        super().__init__(match, title, display)
        self.match = match
        # Who lifted the last cover, for as long as nobody else has been asked to take the device.
        self.holder: Mover = None
        # The name of a player who is awaited, but has lost their connection.
        self.away = ""
        # Whether the Keeper's last answer went against the secret, and they have yet to keep or undo it.
        self._has_slipped = False
        self._is_peeking = False
        # How much of the hint has been asked for in this turn, from 0 to HINT_STAGES.
        self._hint_stage = 0
        # What a computer player last said that it believes.
        self._belief = ""

    def _news(self) -> str:
        """Returns what has just happened, in a sentence or two."""
        raise NotImplementedError

    def _hint(self) -> Hint:
        raise NotImplementedError

    def _peek(self) -> dict[str, object]:
        """Returns the secret `rules`, any `names` for them, and `why` the Keeper's slip was wrong."""
        raise NotImplementedError

    @property
    def _can_undo(self) -> bool:
        raise NotImplementedError

    def _undoing(self) -> tuple[object, list[Feedback]]:
        """Returns the move that Undo would make, and a sentence for each thing that it would take back."""
        raise NotImplementedError

    @property
    def _secret_rules(self) -> Sequence[Rule]:
        return [*map(self.match.options.rules.deck.rule, self.match.deal.secrets)]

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
        """Returns whose own device this is, or None if the whole table uses it."""
        return self.match.options.device

    @property
    def _is_passed_round(self) -> bool:
        return self._device is None and self.match.options.people > 1

    @property
    def _mover(self) -> Mover:
        """Returns who must hold the device. On a projector nobody peeks, so a verdict needs no holder."""
        if self.display.whole_class and self.match.state.phase == "verdict":
            return None
        return self.match.mover

    @property
    def stage(self) -> str:
        """Returns "slip", "waiting" or "cover", or the game's own phase if the device's holder may act."""
        if self._has_slipped:
            return "slip"
        if self.match.awaits_computer:
            return "waiting"
        phase = str(self.match.state.phase)
        if self._device is not None:
            is_mine = self._mover == self._device or (self._mover is None and self._device != "keeper")
            return phase if is_mine or self.is_over else "waiting"
        if self._is_passed_round and self._mover not in (None, self.holder):
            return "cover"
        return phase

    @property
    def _viewer(self) -> Mover:
        """Returns whose cards are on show, if anyone's are.

        A device that is passed round shows only its holder's cards, and only in the holder's own turn.
        """
        phase = self.match.state.phase
        if self._is_passed_round:
            is_their_turn = self.holder == self._mover and self.stage == phase and phase != "verdict"
            return self.holder if is_their_turn else None
        if self._device is not None:
            return self._device
        people = [seat.number for seat in self.match.seats if seat.is_person]
        if people:
            return people[0]
        if self.match.awaits_computer or phase == "verdict":
            return None
        return self._mover

    @property
    def _is_keeper(self) -> bool:
        """Says whether a person keeps the secret, and uses this device."""
        return self.match.options.keeper == "person" and self._device in (None, "keeper")

    def names(self) -> dict[str, object]:
        match = self.match
        options = self.match.options
        player = match.seats[match.state.turn]
        if self._mover == "keeper":
            cover = keepers_cover(options)
        else:
            title = _("Pass the device to {who}.").format(who=player.name)
            cover = Cover(player.picture, title, _("I am {who}").format(who=player.name))
        may_peek = self._is_keeper and (self.holder == "keeper" or not self._is_passed_round)
        return super().names() | {
            "stage": self.stage,
            "seats": match.seats,
            "player": player,
            "player_of": match.player_of,
            "cover": cover,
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
            "is_belief": self.notice == self._belief,
        }

    def act(self, do: str, value: str) -> None:
        self._is_peeking = False
        super().act(do, value)
        if self._mover != self.holder and not (self._has_slipped or self.match.awaits_computer):
            self.holder = None

    def enter(self, *, whole_class: bool) -> None:
        """Hides what is private, since the device may have changed hands after the game was left."""
        self.holder = None
        self._is_peeking = False
        if self._is_passed_round:
            self._hint_stage = 0
            self._has_slipped = False
            self._forget_choices()

    @during("cover")
    def on_uncover(self, _value: str) -> None:
        self.holder = self._mover
        self.new_turn()

    def on_ask(self, value: str) -> None:
        """Shows what the computer player in this seat believes about the secret."""
        for seat in self.match.seats:
            if str(seat.number) == value and seat.can_be_asked:
                belief = self.match.belief(seat.number)
                separator = "\n" if "\n" in belief else " "
                self.notice = _("{who} says:").format(who=seat.name) + separator + belief
                self._belief = self.notice

    def on_peek(self, value: str) -> None:
        self._is_peeking = value == "on"

    @during("slip")
    def on_keep(self, _value: str) -> None:
        """Keeps an answer of the Keeper's that went against the secret."""
        self._has_slipped = False
        self.new_turn()

    def on_undo(self, _value: str) -> None:
        self._undo(agreed=[])

    def _undo(self, agreed: list[Feedback]) -> None:
        """Takes back the last answer, and says so. If more must go with it, that has to be `agreed` first.

        Another device may move while the question is open, so what was agreed may no longer be what would go.
        """
        if not self._can_undo:
            return
        move, undone = self._undoing()
        if undone == agreed or (len(undone) == 1 and not agreed):
            self.play(move)
            # Whoever agreed has just read the list, which is too long for the table.
            self.notice = found("undo-all", _("All of that is taken back.")) if agreed else undone[0]
        else:
            title = _("Undo all of this?")
            self.ask(
                Confirm(title, together(*undone), _("Yes, undo"), lambda: self._undo(undone), icon="undo")
            )

    @during("waiting")
    def on_step(self, _value: str) -> None:
        """Plays the computer's move, if one is due."""
        if self.match.awaits_computer:
            self.play(self.match.computer_move())

    on_forward = on_step

    def on_back(self, _value: str) -> None:
        """Does nothing, since a clicker's Back must not take a move back."""

    @during("turn")
    def on_hint(self, _value: str) -> None:
        hint = self._hint()
        self._hint_stage = min(self._hint_stage + 1, HINT_STAGES)
        self.announcement = (hint.nudge, hint.advice, hint.why)[self._hint_stage - 1]

    def on_review(self, value: str) -> None:
        if self.is_over:
            super().on_review(value)

    def _played(self, *, has_slipped: bool, goes_on: bool = False, is_news: bool) -> None:
        """Tidies the screen after a move, and announces the move if it `is_news`.

        A player gets a cover even before their own next turn, unless this turn `goes_on`.
        """
        self._has_slipped = has_slipped
        self._hint_stage = 0
        if self.holder != "keeper" and not goes_on:
            self.holder = None
        self._forget_choices()
        self._moved(self._news() if is_news else "")

    def moved_elsewhere(self) -> None:
        # Whoever is reading the rules or the review, or typing advice, must not be thrown out.
        if self._dialog not in self.lasting_dialogs and not self._review:
            self._moved(self._news())
        self._hint_stage = 0
        self._forget_choices()
