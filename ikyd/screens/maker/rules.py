"""At the maker's rules stage, a teacher strikes, rewords and adds to the proposed or saved rule cards."""

from typing import Any

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import RuleForm
from ikyd.games.rings.kinds import USUAL
from ikyd.inference.rule_proposals import rule_warnings
from ikyd.maker.project_decks import Candidate
from ikyd.rules.syntax import word
from ikyd.screens.maker.stage import MOST_TITLE, Stage, placed
from ikyd.teaching.answers.rule_box import RuleBox
from ikyd.teaching.chips.card_chips import example_test


class RulesStage(Stage):
    _last_box: RuleBox | None = None

    @property
    def _box(self) -> RuleBox:
        """Returns the box for a new rule. When the cards have changed, its text is read afresh."""
        deck = self.bench.built.cards
        if self._last_box is None or self._last_box.deck is not deck:
            text = self._last_box.text if self._last_box else ""
            self._last_box = RuleBox(deck)
            self._last_box.on_type(text)
        return self._last_box

    def names(self) -> dict[str, object]:
        built = self.bench.built
        cards = built.candidates
        kept = [card.rule for card in cards if not card.is_struck]
        text = _("{rule} is left out, as the cards no longer have what it speaks of.")
        return {
            "deck": built.cards,
            "name": self.project.deck_name,
            "cards": cards,
            "kept": len(kept),
            "rings": {kind: label.name for kind, label in USUAL.items()},
            "warnings": [text.format(rule=quoted(rule)) for rule in built.set_aside] + rule_warnings(kept),
            "box": self._box,
            "example": example_test(built.cards),
            "most_title": MOST_TITLE,
        }

    def _card(self, value: str) -> tuple[Candidate, str]:
        """Reads a value such as "2:text", and returns the rule card at that place, and the text.

        Places count from the end, so that adding a rule changes none.
        """
        _at, card, text = placed(value, self.bench.built.candidates[::-1])
        return card, text

    def _edit(self, card: Candidate, **changes: Any) -> None:
        self.project.edits[card.rule.text] = structs.replace(card.form, **changes)
        self.bench.changed_rules()

    def on_name(self, value: str) -> None:
        self.project.deck_name = value[:MOST_TITLE]
        self.bench.changed_rules()

    def on_type(self, value: str) -> None:
        self._box.on_type(value)

    def on_mean(self, value: str) -> None:
        self._box.on_mean(value)

    def on_add(self, _value: str) -> None:
        with self._box.committing() as rule:
            if any(card.rule == rule for card in self.bench.built.candidates):
                raise IkydError(_("{rule} is on the list already.").format(rule=quoted(rule.label)))
        notes = self.project.notes
        notes.rules = [RuleForm(rule=rule.text, difficulty=2), *(notes.rules or ())]
        self._box.clear()
        self.bench.changed_rules()

    def on_add_judged(self, _value: str) -> None:
        """Adds a rule card in any words. It gets a column, to be filled in or left for a table to answer."""
        sheet = self.project.sheet
        notes = self.project.notes
        title = self._box.text.strip()[:MOST_TITLE]
        assert sheet is not None
        column = sheet.add_column(title, "yes/no")
        notes.rules = [RuleForm(rule=word(column.title), title=title, difficulty=2), *(notes.rules or ())]
        self._box.clear()
        self.project.upload = None
        self.bench.changed_cards()

    def on_strike_all(self, _value: str) -> None:
        self.project.struck |= {card.rule.text for card in self.bench.built.candidates}
        self.bench.changed_rules()

    def on_ring(self, value: str) -> None:
        card, family = self._card(value)
        self._edit(card, family=family[:MOST_TITLE] or None)

    def on_strike(self, value: str) -> None:
        """Strikes a rule card out, or brings a struck one back."""
        card, _text = self._card(value)
        self.project.struck ^= {card.rule.text}
        self.bench.changed_rules()

    def on_reword(self, value: str) -> None:
        card, title = self._card(value)
        self._edit(card, title=title.strip()[:MOST_TITLE])

    def on_grade(self, value: str) -> None:
        card, grade = self._card(value)
        self._edit(card, difficulty=int(one_of("difficulty", grade, "12345")))
