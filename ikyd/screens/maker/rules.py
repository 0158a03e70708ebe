"""The maker's second stage: the proposed rule cards, to strike, reword and add to."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import RuleForm
from ikyd.files.decks import deck_of, source_of
from ikyd.maker.rule_proposals import rule_warnings
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.screens.screen import whole_number
from ikyd.teaching.chips import example_test

MOST_TITLE = 80


@dataclass
class Proposed:
    rule: Rule
    title: str
    difficulty: int
    is_struck: bool = False

    def form(self) -> RuleForm:
        rule, title, mark = self.rule, self.title.strip(), self.difficulty
        return RuleForm(rule=rule.text, title=title, family=rule.family, difficulty=mark, note=rule.note)


class RulesStage:
    def __init__(self, deck: Deck, earlier: "RulesStage | None" = None) -> None:
        """What the teacher did to `earlier` rules is kept, for those that still make sense."""
        self.source, self._typed = deck, ""
        self.name: str = earlier.name if earlier else deck.name
        self._added: list[str] = [*earlier._added] if earlier else []
        self.cards: list[Proposed] = [Proposed(rule, rule.title, rule.difficulty or 1) for rule in deck.rules]
        for text in self._added:
            with suppress(IkydError):
                self._add(text)
        edits = {one.rule.text: one for one in earlier.cards} if earlier else {}
        for one in self.cards:
            if edit := edits.get(one.rule.text):
                one.title, one.difficulty, one.is_struck = edit.title, edit.difficulty, edit.is_struck

    @property
    def kept(self) -> list[Proposed]:
        return [one for one in self.cards if not one.is_struck]

    def deck(self, name: str) -> Deck:
        table, form, _read = source_of(self.source)
        return deck_of(name, table, structs.replace(form, rules=[one.form() for one in self.kept]))

    def names(self) -> dict[str, object]:
        return {
            "deck": self.source,
            "name": self.name,
            "cards": self.cards,
            "kept": len(self.kept),
            "warnings": rule_warnings([one.rule for one in self.kept]),
            "typed": self._typed,
            "example": example_test(self.source),
            "most_title": MOST_TITLE,
        }

    def _add(self, text: str) -> None:
        rule = self.source.rule(text)
        if any(one.rule == rule for one in self.cards):
            raise IkydError(_("{rule} is on the list already.").format(rule=quoted(rule.label)))
        self.cards.insert(0, Proposed(rule, "", 2))

    def _card(self, value: str) -> tuple[Proposed, str]:
        """Places count from the end, so that adding a rule changes none."""
        place, _colon, rest = value.partition(":")
        if whole_number(place) not in range(len(self.cards)):
            raise IkydError(_("There is no such rule card."))
        return self.cards[-1 - int(place)], rest

    def on_name(self, value: str) -> None:
        self.name = value[:MOST_TITLE]

    def on_type(self, value: str) -> None:
        self._typed = value

    def on_add(self, _value: str) -> None:
        self._add(self._typed)
        self._added, self._typed = [*self._added, self._typed], ""

    def on_strike(self, value: str) -> None:
        self._card(value)[0].is_struck ^= True

    def on_reword(self, value: str) -> None:
        card, title = self._card(value)
        card.title = title[:MOST_TITLE]

    def on_grade(self, value: str) -> None:
        card, grade = self._card(value)
        card.difficulty = int(one_of("difficulty", grade, "12345"))
