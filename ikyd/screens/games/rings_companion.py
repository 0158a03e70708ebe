"""The screen of the rings' table companion: someone enters where each real thing ended up."""

from collections.abc import Sequence
from typing import cast

from ikyd.common.activity import Running
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.review import Review
from ikyd.games.rings.companion import Companion, Enter, Move, Notes, Strike
from ikyd.games.rings.moves import Overrule
from ikyd.games.rings.reviewing import review_entries
from ikyd.inference.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.screens.games.game import CompanionScreen
from ikyd.screens.screen import whole_number
from ikyd.teaching.answers.cards import CardPicker


class RingsCompanionScreen(CompanionScreen):
    running: Running[Notes, Move]
    table_template, has_many_secrets = "games/rings_companion", True

    def _forget_choices(self) -> None:
        self._companion = cast(Companion, self.running.activity.setup)
        self._picker = CardPicker(self._companion.rings[0].rules.deck)
        self._overruling: Card | None = None

    def review(self) -> Review:
        return review_entries(self._companion.rings, self.running.state.board)

    def _seens(self) -> Sequence[Hypotheses]:
        return self.running.state.seens

    def names(self) -> dict[str, object]:
        notes = self.running.state
        return super().names() | {
            "board": notes.board,
            "suspects": [self._companion.suspects(notes, ring) for ring in range(len(notes.seens))],
            "overruling": self._overruling,
            "picker": self._picker,
        }

    def on_region(self, value: str) -> None:
        if (thing := self._overruling or self._picker.card) is None:
            raise IllegalMove(_("Choose a thing first."))
        self.play((Overrule if self._overruling else Enter)(thing.name, whole_number(value)))

    def on_overrule(self, name: str) -> None:
        self._overruling = self.running.state.board.placed(self._picker.deck.card(name))
        self._moved("")

    def on_cancel(self, _value: str) -> None:
        self._overruling = None
        self._moved("")

    def on_strike(self, name: str) -> None:
        self._correct(Strike(name))

    def play(self, move: Move) -> None:
        super().play(move)
        self._forget_choices()
