"""The screen of the rings' table companion: someone enters where each real thing ended up."""

from collections.abc import Sequence

from ikyd.games.review import Review
from ikyd.games.rings.companion import Companion, Enter, Move, Notes, Strike
from ikyd.games.rings.kinds import Ring
from ikyd.games.rings.moves import Overrule
from ikyd.games.rings.reviewing import review_entries
from ikyd.logic.activity import Running
from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.translation import _
from ikyd.teaching.views import Draft
from ikyd.widgets import answering
from ikyd.widgets.games.game_screen import GameScreen, Look


class RingsCompanionScreen(GameScreen):
    running: Running[Notes, Move]
    template = "games/rings_companion"
    brief_panels = True

    def __init__(self, rings: tuple[Ring, ...], look: Look) -> None:
        self._companion, self._deck = Companion(rings), rings[0].rules.deck
        super().__init__(Running(self._companion), look)
        self._draft = Draft()
        self._overruling: Card | None = None

    def _may_review(self) -> bool:
        return bool(self.running.state.board.placements)

    def review(self) -> Review:
        return review_entries(self._companion.rings, self.running.state.board)

    def _seens(self) -> Sequence[Hypotheses]:
        return self.running.state.seens

    def _names(self) -> dict[str, object]:
        notes = self.running.state
        return {
            "board": notes.board,
            "suspects": [self._companion.suspects(notes, ring) for ring in range(len(notes.seens))],
            "overruling": self._overruling,
            "draft": self._draft,
            "form": answering.card_form(self._deck, self._draft),
        }

    def _act(self, do: str, value: str) -> None:
        board = self.running.state.board
        match do:
            case "region":
                thing = self._overruling or answering.card_form(self._deck, self._draft).card
                if thing is None:
                    raise IllegalMove(_("Choose a thing first."))
                self._play(
                    (Overrule if self._overruling else Enter)(
                        thing.name, answering.region_named(value, board)
                    )
                )
            case "overrule" | "cancel":
                self._overruling = (
                    board.placements[board.place_of(self._deck.card(value))].thing if value else None
                )
                self._moved("")
            case "strike":
                dialog = self._dialog
                self._play(Strike(value))
                self._dialog, self._focus = dialog, "close" if dialog else "heading"
            case _:
                answering.find_card(self._draft, self._deck, do, value)

    def _play(self, move: Move) -> None:
        self.running.play(move)
        self._draft, self._overruling = Draft(), None
        counts = ", ".join(str(len(seen)) for seen in self.running.state.seens)
        self._moved(_("Rules left: {count}.").format(count=counts))
