"""A statement: a clue in deduction, which says that a rule holds of the secret card, or that it does not."""

from dataclasses import dataclass

from ikyd.common.translation import _, capitalized
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column
from ikyd.rules.english import sentences
from ikyd.rules.english.reasons import facts_said
from ikyd.rules.rule import Rule
from ikyd.rules.worlds import KNIGHT, is_an_islander


@dataclass(frozen=True, repr=False)
class Statement:
    """The `number`th clue. `text` is its author's own wording, which may be a question."""

    number: int
    rule: Rule
    holds: bool = True
    text: str = ""

    @property
    def removes(self) -> int:
        """A card of which the rule can't say is never among them."""
        answers = self.rule.answers(None)
        return answers.no if self.holds else answers.yes

    @property
    def is_an_answer(self) -> bool:
        return self.text.rstrip().endswith("?")

    @property
    def speaker(self) -> Column | None:
        """What an islander says is true just if they are a knight."""
        match self.rule.formula:
            case s.Iff(s.Compare(s.Cell(name), "=", s.Constant(value))) if self.holds and value == KNIGHT:
                return column if is_an_islander(column := self.rule.deck.column(name)) else None
        return None

    @property
    def words(self) -> str:
        """Without its speaker, or the answer to its question."""
        formula = self.rule.formula
        if self.text and (self.holds or self.is_an_answer):
            return self.text
        if self.text:
            return _("This is false: {text}").format(text=self.text)
        formula = formula.other if self.speaker and isinstance(formula, s.Iff) else formula
        return sentences.sentence(formula if self.holds else s.Not(formula), self.rule.deck)

    def reason(self, card: Card) -> str:
        """The facts about a card that go against this clue, or with it."""
        deck, formula, says = self.rule.deck, self.rule.formula, self.rule.fits(card)
        if says is None:
            return _("We can’t be sure about {name}.").format(name=card.name)
        if (who := self.speaker) and isinstance(formula, s.Iff):
            text = (
                _("{who} is a {kind}, and what {who} says is true here.")
                if deck.rule_of(formula.other).fits(card)
                else _("{who} is a {kind}, and what {who} says is false here.")
            )
            return text.format(who=who.noun, kind=card.cells[who.name])
        speaker = sentences.Speaker(_("this world") if deck.worlds else card.name)
        return capitalized(facts_said(self.rule, card, None, speaker)) + "."

    def __str__(self) -> str:
        if who := self.speaker:
            return _("{who} says: “{words}”").format(who=who.noun, words=self.words)
        return f"{self.words} {_('Yes.') if self.holds else _('No.')}" if self.is_an_answer else self.words

    def __repr__(self) -> str:
        return f"<Clue {self.number}: {self}>"
