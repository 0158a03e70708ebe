"""The table companion's screen: someone enters each real play and its verdict."""

from collections.abc import Sequence
from functools import partialmethod
from typing import cast

from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.line.companion import Enter, Flip, LineCompanion, LineNotes, Move, Strike
from ikyd.games.line.record import EventKind, check_once_each, line_of
from ikyd.games.line.reviewing import review_entries
from ikyd.games.review import Review
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.screens.games.game import CompanionScreen, swapped
from ikyd.screens.screen import whole_number
from ikyd.teaching.answers.cards import CardPicker


class LineCompanionScreen(CompanionScreen):
    running: Running[LineNotes, Move]
    table_template, _is_trade = "games/line_companion", False

    def _forget_choices(self) -> None:
        self._companion = cast(LineCompanion, self.running.activity.setup)
        self._picker = CardPicker(self._companion.rules.deck)
        # The cards of this entry, before the one that is being chosen.
        self._cards: list[str] = []

    def review(self) -> Review:
        return review_entries(self._companion.rules, self.running.state.entries)

    def _seens(self) -> Sequence[Hypotheses]:
        return [self.running.state.seen]

    @property
    def presses(self) -> Presses:
        trade = [("kind", "trade")] if self._is_trade else []
        entered = [*trade, *(("entered", name) for name in self._cards)]
        return [*entered, *super().presses]

    def press_again(self, presses: Presses) -> None:
        names = {card.name for card in self._picker.deck}
        self._cards = [name for do, name in presses if do == "entered" and name in names]
        super().press_again(presses)

    @property
    def _entered(self) -> list[str]:
        return [*self._cards, card.name] if (card := self._picker.card) else self._cards

    @property
    def _kind(self) -> EventKind:
        return "first" if not self.running.state.has_begun else "trade" if self._is_trade else "play"

    def names(self) -> dict[str, object]:
        notes = self.running.state
        return super().names() | {
            "entries": notes.entries,
            "line": line_of(notes.seen),
            "doubtful_entries": self._companion.doubtful_entries(notes),
            "kind": self._kind,
            "chosen": [*map(self._picker.deck.card, self._entered)],
            "picker": self._picker,
        }

    def on_kind(self, value: str) -> None:
        self._is_trade = value == "trade"

    def on_earlier(self, name: str) -> None:
        if self._kind != "first":
            check_once_each(map(self._picker.deck.card, self._entered))
            self._cards, self._picker = swapped(self._entered, name), CardPicker(self._picker.deck)

    # Either puts the card that was being chosen with the others.
    on_more = on_earlier

    def on_clear(self, _value: str) -> None:
        self._forget_choices()

    def _enter(self, _value: str, *, fits: bool) -> None:
        if self._picker.chips and not self._picker.card:
            raise IllegalMove(_("Finish choosing the card first."))
        cards = tuple(self._entered)
        added = () if not fits else cards[-1:] if self._kind == "trade" else cards
        self.play(Enter(self._kind, cards, added))
        self._forget_choices()
        self._is_trade = False

    on_yes, on_no = partialmethod(_enter, fits=True), partialmethod(_enter, fits=False)

    def on_strike(self, value: str) -> None:
        self._correct(Strike(whole_number(value)))

    def on_flip(self, value: str) -> None:
        self._correct(Flip(whole_number(value)))
