"""On the table companion of Things in Rings, someone enters where each real thing ended up."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import cast

from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.games.doubtful_entries import why_none_is_left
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
    table_template = "games/rings_companion"
    has_many_secrets = True
    dialogs = (*CompanionScreen.dialogs, "talk")

    def _forget_choices(self) -> None:
        self._companion = cast(RingsCompanion, self.running.activity.setup)
        self._picker = CardPicker(self._companion.rings[0].rules.deck)
        self._picker.is_grid = False  # Any thing can be typed.
        self._overruling: Card | None = None

    @property
    def presses(self) -> Presses:
        """Returns the text first, since typing chooses the thing that it names in place of any other."""
        picker = self._picker
        presses = [("search", picker.typed)] if picker.typed else []
        if picker.tapped and picker.tapped != self._typed_thing:
            presses.append(("card", picker.tapped.name))
        return presses

    @property
    def _typed_thing(self) -> Card | None:
        """Returns the thing that the typed text names, which may be new, or None if it is no name."""
        with suppress(IkydError):
            return self.running.state.thing(self._picker.typed)
        return None

    def _next_entry(self) -> Feedback:
        """Names the thing that a tap on the rings would record, or says why a tap would record nothing."""
        if self._picker.card is None:
            return NOTHING
        thing = quoted(self._picker.card.name)
        if self._picker.card in self._placed_things():
            sentence = _("{thing} is on the board already. To move it, open Entries.")
            return found("rings-entered-already", sentence, thing=thing)
        return found("rings-entering", _("Tap where {thing} ended up."), thing=thing)

    def review(self) -> Review:
        return review_entries(self.running.state.rings, self.running.state.board)

    def _placed_things(self) -> Sequence[Card]:
        return [placement.thing for placement in self.running.state.board.placements]

    def _hypothesis_sets(self) -> Sequence[Hypotheses]:
        return self.running.state.hypothesis_sets

    def names(self) -> dict[str, object]:
        notes = self.running.state
        typed = self._typed_thing
        questions = notes.questions
        by_thing = groupby(questions[:_MOST_QUESTIONS], lambda question: question.thing)
        unanswered = [
            question
            for question in questions
            if question.answer is None and question.thing == notes.board.placements[-1].thing
        ]
        doubtful = {
            ring: self._companion.doubtful_entries(notes, ring)
            for ring, seen in enumerate(notes.hypothesis_sets)
            if not seen.alive
        }
        return super().names() | {
            "board": notes.board,
            "deck": self._picker.deck,
            "doubts": [
                why_none_is_left(entries, notes.board.labels[ring].name) for ring, entries in doubtful.items()
            ],
            "doubtful_places": [entry.place for entries in doubtful.values() for entry in entries],
            "overruling": self._overruling,
            "picker": self._picker,
            "typed": typed if typed and typed.name not in self._picker.deck else None,
            "next_entry": self._next_entry(),
            "questions": [(thing, list(its_questions)) for thing, its_questions in by_thing],
            "unanswered": len(unanswered),
        }

    def on_search(self, value: str) -> None:
        """Chooses the thing that the text names, so that what is on show is what gets recorded."""
        if value != self._picker.typed:
            self._picker.on_search(value)
            self._picker.tapped = self._typed_thing

    def on_typed_thing(self, _value: str) -> None:
        self._picker.tapped = self.running.state.thing(self._picker.typed)

    def on_region(self, value: str) -> None:
        if self._picker.typed.strip() and not (self._overruling or self._picker.card):
            self.on_typed_thing("")  # This says why the text is no name.
        thing = self._overruling or self._picker.card
        if thing is None:
            raise IllegalMove(_("Choose a thing first."))
        region = whole_number(value)
        self.play(Overrule(thing.name, region) if self._overruling else Enter(thing.name, region))

    def on_say(self, value: str) -> None:
        """Records the table's answer to a question. Pressing the same answer again takes it back.

        The value is such as "yes:240:alive", with the answer, the thing's index and the rule.
        """
        word, _colon, rest = value.partition(":")
        index, _colon, rule = rest.partition(":")
        is_yes = word == "yes"
        for question in self.running.state.questions:
            if str(question.thing.index) == index and question.rule.text == rule:
                answer = None if question.answer == is_yes else is_yes
                self._correct(Say(question.thing.name, rule, answer))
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
