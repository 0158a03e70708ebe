"""A statement: a clue in deduction, which says that a rule holds of the secret card, or that it does not."""

from dataclasses import dataclass

from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule
from ikyd.rules.worlds import KNIGHT, is_an_islander

# By whether the speaker is a knight, and whether they speak the truth.
_ISLANDER_REASONS = {
    (True, True): _("{who} is a knight, and what {who} says is true here."),
    (True, False): _("{who} is a knight, and what {who} says is false here."),
    (False, True): _("{who} is a knave, and what {who} says is true here."),
    (False, False): _("{who} is a knave, and what {who} says is false here."),
}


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
        return language().is_a_question(self.text)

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
        return language().sentence(formula if self.holds else s.Not(formula), self.rule.deck)

    def reason(self, card: Card) -> str:
        """The facts about a card that go against this clue, or with it."""
        deck, formula, says = self.rule.deck, self.rule.formula, self.rule.fits(card)
        if says is None:
            return _("We can’t be sure about {name}.").format(name=card.name)
        if (who := self.speaker) and isinstance(formula, s.Iff):
            is_true = bool(deck.rule_of(formula.other).fits(card))
            return _ISLANDER_REASONS[card.cells[who.name] == KNIGHT, is_true].format(who=who.noun)
        return language().deciding_facts(formula, deck, card)

    def __str__(self) -> str:
        if who := self.speaker:
            return _("{who} says: “{words}”").format(who=who.noun, words=self.words)
        if self.is_an_answer:
            return (_("{question} Yes.") if self.holds else _("{question} No.")).format(question=self.words)
        return self.words

    def __repr__(self) -> str:
        return f"<Clue {self.number}: {self}>"
