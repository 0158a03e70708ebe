"""The maker's stage for rule cards: those proposed or saved, to strike, reword and add to."""

from typing import Any

from msgspec import structs

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.files.deck_forms import RuleForm
from ikyd.games.rings.kinds import USUAL
from ikyd.inference.induction.rule_lookup import rule_among
from ikyd.inference.rule_proposals import rule_warnings
from ikyd.maker.project_decks import Candidate
from ikyd.rules.syntax import word
from ikyd.screens.maker.stage import MOST_TITLE, Stage, placed
from ikyd.teaching.chips.card_chips import example_test


class RulesStage(Stage):
    _typed = ""

    def names(self) -> dict[str, object]:
        built = self.bench.built
        cards = built.candidates
        kept = [one.rule for one in cards if not one.is_struck]
        text = _("{rule} is left out, as the cards no longer have what it speaks of.")
        return {
            "deck": built.cards,
            "name": self.project.deck_name,
            "cards": cards,
            "kept": len(kept),
            "rings": {kind: label.name for kind, label in USUAL.items()},
            "warnings": [text.format(rule=quoted(one)) for one in built.set_aside] + rule_warnings(kept),
            "typed": self._typed,
            "example": example_test(built.cards),
            "most_title": MOST_TITLE,
        }

    def _card(self, value: str) -> tuple[Candidate, str]:
        """Places count from the end, so that adding a rule changes none."""
        return placed(value, self.bench.built.candidates[::-1])[1:]

    def _edit(self, card: Candidate, **changes: Any) -> None:
        self.project.edits[card.rule.text] = structs.replace(card.form, **changes)
        self.bench.changed_rules()

    def on_name(self, value: str) -> None:
        self.project.deck_name = value[:MOST_TITLE]
        self.bench.changed_rules()

    def on_type(self, value: str) -> None:
        self._typed = value

    def on_add(self, _value: str) -> None:
        rule, notes = rule_among(self._typed, self.bench.built.cards), self.project.notes
        if any(one.rule == rule for one in self.bench.built.candidates):
            raise IkydError(_("{rule} is on the list already.").format(rule=quoted(rule.label)))
        notes.rules, self._typed = [RuleForm(rule=rule.text, difficulty=2), *(notes.rules or ())], ""
        self.bench.changed_rules()

    def on_add_judged(self, _value: str) -> None:
        """A rule card in any words. It gets a column, to be filled in or left for a table to answer."""
        sheet, notes, title = self.project.sheet, self.project.notes, self._typed.strip()[:MOST_TITLE]
        assert sheet is not None
        column = sheet.add_column(title, "yes/no")
        notes.rules, self._typed = (
            [RuleForm(rule=word(column.title), title=title, difficulty=2), *(notes.rules or ())],
            "",
        )
        self.project.upload = None
        self.bench.changed_cards()

    def on_strike_all(self, _value: str) -> None:
        self.project.struck |= {one.rule.text for one in self.bench.built.candidates}
        self.bench.changed_rules()

    def on_ring(self, value: str) -> None:
        card, family = self._card(value)
        self._edit(card, family=family[:MOST_TITLE] or None)

    def on_strike(self, value: str) -> None:
        self.project.struck ^= {self._card(value)[0].rule.text}
        self.bench.changed_rules()

    def on_reword(self, value: str) -> None:
        card, title = self._card(value)
        self._edit(card, title=title.strip()[:MOST_TITLE])

    def on_grade(self, value: str) -> None:
        card, grade = self._card(value)
        self._edit(card, difficulty=int(one_of("difficulty", grade, "12345")))
