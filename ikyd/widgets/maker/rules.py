"""The maker's second stage: the proposed rule cards, to strike, reword and add to."""

from dataclasses import dataclass

from msgspec import structs

from ikyd.files.deck_forms import RuleForm
from ikyd.files.decks import deck_of, source_of
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.proposing import rule_warnings
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, quoted
from ikyd.widgets.answering import example_test

MOST_TITLE = 80


@dataclass
class Proposed:
    rule: Rule
    title: str
    difficulty: int
    is_struck: bool = False


class RulesStage:
    def __init__(self, deck: Deck, earlier: "RulesStage | None" = None) -> None:
        """What the teacher did to `earlier` rules is kept, for those that still make sense."""
        self.source, self._typed = deck, ""
        self.name: str = earlier.name if earlier else deck.name
        self._added: list[str] = [*earlier._added] if earlier else []
        self.cards: list[Proposed] = [Proposed(rule, rule.title, rule.difficulty or 1) for rule in deck.rules]
        for text in self._added:
            try:
                self._add(text)
            except IkydError:
                continue
        edits = {one.rule.text: one for one in earlier.cards} if earlier else {}
        for one in self.cards:
            if edit := edits.get(one.rule.text):
                one.title, one.difficulty, one.is_struck = edit.title, edit.difficulty, edit.is_struck

    @property
    def kept(self) -> list[Proposed]:
        return [one for one in self.cards if not one.is_struck]

    def deck(self, name: str) -> Deck:
        table, form, _read = source_of(self.source)
        rules = [
            RuleForm(
                rule=one.rule.text,
                title=one.title.strip(),
                family=one.rule.family,
                difficulty=one.difficulty,
                note=one.rule.note,
            )
            for one in self.kept
        ]
        return deck_of(name, table, structs.replace(form, rules=rules))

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

    def act(self, do: str, value: str) -> None:
        place, _colon, rest = value.partition(":")
        one = next((one for at, one in enumerate(self.cards[::-1]) if str(at) == place), None)
        match do:
            case "name":
                self.name = value[:MOST_TITLE]
            case "type":
                self._typed = value[: MAX_LENGTH + 1]
            case "add":
                self._add(self._typed)
                self._added, self._typed = [*self._added, self._typed], ""
            case "strike" if one:
                one.is_struck = not one.is_struck
            case "reword" if one:
                one.title = rest[:MOST_TITLE]
            case "grade" if one and rest in ("1", "2", "3", "4", "5"):
                one.difficulty = int(rest)
