"""The screen of the rings' table companion: someone enters where each real thing ended up."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import cast

from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.games.review import Review
from ikyd.games.rings.companion import Enter, Move, RingsCompanion, RingsNotes, Say, Strike
from ikyd.games.rings.moves import Overrule
from ikyd.games.rings.reviewing import review_entries
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card
from ikyd.screens.games.game import CompanionScreen
from ikyd.screens.screen import whole_number
from ikyd.teaching.answers.cards import CardPicker

_MOST_QUESTIONS = 80


class RingsCompanionScreen(CompanionScreen):
    running: Running[RingsNotes, Move]
    table_template, has_many_secrets = "games/rings_companion", True
    dialogs = (*CompanionScreen.dialogs, "talk")

    def _forget_choices(self) -> None:
        self._companion = cast(RingsCompanion, self.running.activity.setup)
        self._picker = CardPicker(self._companion.rings[0].rules.deck)
        self._picker.is_grid = False  # Any thing can be typed.
        self._overruling: Card | None = None

    @property
    def presses(self) -> Presses:
        thing, presses = self._picker.card, super().presses
        is_own = thing is not None and thing.name not in self._picker.deck
        return [*presses, ("typed-thing", "")] if is_own else presses

    def review(self) -> Review:
        return review_entries(self.running.state.rings, self.running.state.board)

    def _seens(self) -> Sequence[Hypotheses]:
        return self.running.state.hypothesis_sets

    def names(self) -> dict[str, object]:
        notes, typed = self.running.state, None
        with suppress(IkydError):
            typed = None if self._picker.typed in self._picker.deck else notes.thing(self._picker.typed)
        questions = notes.questions
        return super().names() | {
            "board": notes.board,
            "deck": self._picker.deck,
            "doubtful_entries": [
                self._companion.doubtful_entries(notes, ring) for ring in range(len(notes.hypothesis_sets))
            ],
            "overruling": self._overruling,
            "picker": self._picker,
            "typed": typed,
            "questions": [
                (thing, [*some])
                for thing, some in groupby(questions[:_MOST_QUESTIONS], lambda one: one.thing)
            ],
            "unanswered": sum(
                one.answer is None and one.thing == notes.board.placements[-1].thing for one in questions
            ),
        }

    def on_typed_thing(self, _value: str) -> None:
        self._picker.tapped = self.running.state.thing(self._picker.typed)

    def on_region(self, value: str) -> None:
        if self._picker.typed and not (self._overruling or self._picker.card):
            self.on_typed_thing("")
        if (thing := self._overruling or self._picker.card) is None:
            raise IllegalMove(_("Choose a thing first."))
        self.play((Overrule if self._overruling else Enter)(thing.name, whole_number(value)))

    def on_say(self, value: str) -> None:
        """The value is such as "yes:240:alive". Pressing an answer again takes it back."""
        word, index, rule = [*value.split(":", 2), "", ""][:3]
        for one in self.running.state.questions:
            if (str(one.thing.index), one.rule.text) == (index, rule):
                self._correct(
                    Say(one.thing.name, rule, None if one.answer == (word == "yes") else word == "yes")
                )
                self.focus = ""
                return

    def on_overrule(self, name: str) -> None:
        self._overruling = self.running.state.board.placed(self.running.state.thing(name))
        self._moved("")

    def on_cancel(self, _value: str) -> None:
        self._overruling = None
        self._moved("")

    def on_strike(self, name: str) -> None:
        self._correct(Strike(name))

    def play(self, move: Move) -> None:
        super().play(move)
        self._forget_choices()
