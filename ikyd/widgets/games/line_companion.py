"""The table companion's screen: someone enters each real play and its verdict."""

from collections.abc import Sequence

from ikyd.games.line.companion import Companion, Enter, Flip, Move, Notes, Strike
from ikyd.games.line.record import Kind, check_once_each, line_of
from ikyd.games.line.reviewing import review_entries
from ikyd.games.review import Review
from ikyd.logic.activity import Running
from ikyd.logic.errors import IllegalMove
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.translation import _
from ikyd.teaching.views import Draft
from ikyd.widgets import answering
from ikyd.widgets.games.game_screen import GameScreen, Look, swapped


class LineCompanionScreen(GameScreen):
    running: Running[Notes, Move]
    template = "games/line_companion"

    def __init__(self, rules: Hypotheses, look: Look) -> None:
        self._companion = Companion(rules)
        super().__init__(Running(self._companion), look)
        self._deck = rules.deck
        self._draft = Draft()
        # The cards of this entry, before the one that is being chosen.
        self._cards: list[str] = []
        self._is_trade = False

    def _may_review(self) -> bool:
        return bool(self.running.state.entries)

    def review(self) -> Review:
        return review_entries(self._companion.rules, self.running.state.entries)

    def _seens(self) -> Sequence[Hypotheses]:
        return [self.running.state.seen]

    @property
    def _entered(self) -> list[str]:
        card = answering.card_form(self._deck, self._draft).card
        return [*self._cards, card.name] if card else self._cards

    @property
    def _kind(self) -> Kind:
        return "first" if not self.running.state.has_begun else "trade" if self._is_trade else "play"

    def _names(self) -> dict[str, object]:
        notes = self.running.state
        return {
            "entries": notes.entries,
            "line": line_of(notes.seen),
            "suspects": self._companion.suspects(notes),
            "kind": self._kind,
            "chosen": [self._deck.card(name) for name in self._entered],
            "draft": self._draft,
            "form": answering.card_form(self._deck, self._draft),
        }

    def _act(self, do: str, value: str) -> None:
        entries, cards = self.running.state.entries, tuple(self._entered)
        match do:
            case "kind":
                self._is_trade = value == "trade"
            case "more" | "earlier" if self._kind != "first":
                check_once_each(map(self._deck.card, cards))
                self._cards, self._draft = swapped(list(cards), value), Draft()
            case "clear":
                self._cards, self._draft = [], Draft()
            case "yes" | "no":
                if self._draft.chips and len(cards) == len(self._cards):
                    raise IllegalMove(_("Finish choosing the card first."))
                added = () if do == "no" else cards[-1:] if self._kind == "trade" else cards
                self._play(Enter(self._kind, cards, added))
                self._cards, self._draft, self._is_trade = [], Draft(), False
            case "strike" | "flip" if value in map(str, range(len(entries))):
                dialog = self._dialog
                self._play((Strike if do == "strike" else Flip)(int(value)))
                self._dialog, self._focus = dialog, "close" if dialog else "heading"
            case _:
                answering.find_card(self._draft, self._deck, do, value)

    def _play(self, move: Move) -> None:
        self.running.play(move)
        self._moved(_("Rules left: {count}.").format(count=len(self.running.state.seen)))
