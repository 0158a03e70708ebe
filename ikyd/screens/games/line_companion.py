"""On the line game's table companion, someone enters each real play and its verdict."""

from collections.abc import Sequence
from functools import partialmethod
from typing import cast

from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.doubtful_entries import doubts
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
    table_template = "games/line_companion"
    _is_trade = False

    def _forget_choices(self) -> None:
        self._companion = cast(LineCompanion, self.running.activity.setup)
        self._picker = CardPicker(self._companion.rules.deck)
        # The cards of this entry, before the one that is being chosen.
        self._cards: list[str] = []

    def review(self) -> Review:
        return review_entries(self._companion.rules, self.running.state.entries)

    def _hypothesis_sets(self) -> Sequence[Hypotheses]:
        return [self.running.state.seen]

    @property
    def presses(self) -> Presses:
        trade = [("kind", "trade")] if self._is_trade else []
        entered = [("entered", name) for name in self._cards]
        # The text comes first, since typing drops a tapped card.
        choosing = sorted(super().presses, key=lambda press: press[0] != "search")
        return [*trade, *entered, *choosing]

    def press_again(self, presses: Presses) -> None:
        """Repeats saved presses. An "entered" card has no handler, so it is put back here."""
        names = {card.name for card in self._picker.deck}
        self._cards = [name for do, name in presses if do == "entered" and name in names]
        super().press_again(presses)

    @property
    def _entered(self) -> list[str]:
        """Returns the names of this entry's cards, with the one that is being chosen last."""
        card = self._picker.card
        return [*self._cards, card.name] if card else self._cards

    @property
    def _kind(self) -> EventKind:
        if not self.running.state.has_begun:
            return "first"
        return "trade" if self._is_trade else "play"

    def names(self) -> dict[str, object]:
        notes = self.running.state
        doubtful_entries = self._companion.doubtful_entries(notes)
        return super().names() | {
            "entries": notes.entries,
            "line": line_of(notes.seen),
            "labels": notes.labels,
            "clues_by_entry": notes.clues_by_entry,
            "doubtful_places": [entry.place for entry in doubtful_entries],
            "doubts": [] if notes.seen.alive else doubts(doubtful_entries),
            "kind": self._kind,
            "chosen": [*map(self._picker.deck.card, self._entered)],
            "picker": self._picker,
        }

    def on_search(self, value: str) -> None:
        """Drops a tapped card when the text changes, so that what is typed is never recorded as another."""
        picker = self._picker
        if value != picker.typed:
            picker.on_search(value)
            picker.tapped = picker.deck.card(value) if value in picker.deck else None

    def on_kind(self, value: str) -> None:
        self._is_trade = value == "trade"

    def on_earlier(self, name: str) -> None:
        if self._kind != "first":
            check_once_each(map(self._picker.deck.card, self._entered))
            self._cards = swapped(self._entered, name)
            self._picker = CardPicker(self._picker.deck)

    # Both actions put the card that was being chosen with the others. "more" names no card, so it moves none.
    on_more = on_earlier

    def on_clear(self, _value: str) -> None:
        self._forget_choices()

    def _enter(self, _value: str, *, fits: bool) -> None:
        """Enters the chosen cards with their verdict. In a trade, a yes is for the last card alone."""
        if self._picker.chips and not self._picker.card:
            raise IllegalMove(_("Finish choosing the card first."))
        cards = tuple(self._entered)
        added: tuple[str, ...] = ()
        if fits:
            added = cards[-1:] if self._kind == "trade" else cards
        self.play(Enter(self._kind, cards, added))
        self._forget_choices()
        self._is_trade = False

    on_yes = partialmethod(_enter, fits=True)
    on_no = partialmethod(_enter, fits=False)

    def on_strike(self, value: str) -> None:
        self._correct(Strike(whole_number(value)))

    def on_flip(self, value: str) -> None:
        self._correct(Flip(whole_number(value)))
