"""What every game's screen does alike: the panel's three modes, dialogs, hints, the peek and the review."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from ikyd.drawing.pages import page
from ikyd.games.hints import Hint
from ikyd.games.options import Options
from ikyd.games.review import Review
from ikyd.logic.activity import Running
from ikyd.logic.errors import IkydError
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.panel import Panel, panel
from ikyd.widgets.screen import Page

PanelMode = Literal["off", "count", "list"]
PANEL_MODES: tuple[PanelMode, ...] = ("off", "count", "list")
HINT_STAGES = 3


def usual_panel(options: Options) -> PanelMode:
    """A list would do the players' thinking, but it is what the table companion is for."""
    return "list" if options.keeper == "table" else "count"


@dataclass
class Look:
    """How this device shows its games. It outlasts any one of them."""

    title: str
    panel: PanelMode = "count"
    whole_class: bool = False
    # What the way out is called, if there is one.
    home: str = ""
    has_lobby: bool = True
    may_project: bool = True
    # At a table of several devices.
    is_shared: bool = False
    knows_how: bool = False
    figures: bool = False


class GameScreen:
    template: ClassVar[str]
    dialogs: ClassVar[tuple[str, ...]] = ("how", "moves")
    brief_panels: ClassVar[bool] = False

    def __init__(self, running: Running[Any, Any], look: Look) -> None:
        self.title, self.running = look.title, running
        self._look = look
        self._panel_mode = look.panel
        self._dialog = "" if look.knows_how else "how"
        self._turn = self._hint_stage = 0
        self._focus = "close" if self._dialog else "heading"
        self._notice = self._announcement = ""
        self._peeking = False
        self._review: Review | None = None
        self._panels: tuple[Sequence[Hypotheses], list[Panel]] = ((), [])

    @property
    def is_over(self) -> bool:
        return False

    def review(self) -> Review:
        """The review of the moves so far."""
        raise NotImplementedError

    def _seens(self) -> Sequence[Hypotheses]:
        """What everyone knows of each secret."""
        raise NotImplementedError

    def _names(self) -> dict[str, object]:
        """What the game's own template needs."""
        raise NotImplementedError

    def _act(self, do: str, value: str) -> None:
        raise NotImplementedError

    def _may_review(self) -> bool:
        return self.is_over

    def moved_elsewhere(self) -> None:
        """To be called when moves have come from another device."""
        self._moved("")

    def notify(self, notice: str) -> None:
        self._notice = notice

    def page(self) -> Page:
        seens = self._seens()
        if self._panel_mode == "list" and self._panels[0] != seens:
            self._panels = (seens, [panel(seen, brief=self.brief_panels) for seen in seens])
        html = page(
            "games/review" if self._review else self.template,
            look=self._look,
            seens=seens,
            panel_mode=self._panel_mode,
            panel_views=self._panels[1] if self._panel_mode == "list" else [],
            dialog=self._dialog,
            turn=self._turn,
            notice=self._notice,
            hint_stage=self._hint_stage,
            review=self._review,
            **{"secrets": [], "ending": ""} | self._names(),
        )
        return Page(html, str(self._turn), self._focus, self._notice or self._announcement)

    def act(self, do: str, value: str) -> None:
        self._notice = self._announcement = ""
        self._peeking = (do, value) == ("peek", "on") and not self._look.whole_class
        try:
            self._act_on_frame(do, value)
        except IkydError as error:
            self._notice = str(error)

    def _act_on_frame(self, do: str, value: str) -> None:
        match do:
            case "open" if value in self.dialogs:
                self._dialog = value
                self._new_turn("close")
            case "close":
                self._look.knows_how |= self._dialog == "how"
                self._dialog, self._review = "", None
                self._new_turn()
            case "panel":
                self._panel_mode = next((mode for mode in PANEL_MODES if mode == value), self._panel_mode)
                self._new_turn("panel")
            case "review" if self._may_review():
                self._dialog, self._review = "", self.review()
                self._new_turn()
            case "figures":
                self._look.figures = not self._look.figures
            case _ if not self._review:
                self._act(do, value)

    def _hinted(self, hint: Hint) -> None:
        self._hint_stage = min(self._hint_stage + 1, HINT_STAGES)
        self._announcement = (hint.nudge, hint.advice, hint.why)[self._hint_stage - 1]

    def _new_turn(self, focus: str = "heading") -> None:
        self._turn += 1
        self._focus = focus

    def _moved(self, announcement: str) -> None:
        """Clears what belonged to the last move."""
        self._hint_stage, self._dialog, self._announcement = 0, "", announcement
        self._new_turn()


def swapped(cards: list[str], name: str) -> list[str]:
    """The cards with this one moved a place earlier."""
    at = cards.index(name) if name in cards else 0
    return [*cards[: at - 1], name, cards[at - 1], *cards[at + 1 :]] if at else cards
