"""A statement is a clue in deduction. It says that a rule holds of the secret card, or that it does not."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ikyd.common.display import Displayable
from ikyd.common.feedback import Feedback, found
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule
from ikyd.rules.worlds import KNIGHT, box, by_subject, is_an_islander

# Each key says whether the speaker is a knight, and whether they speak the truth.
_ISLANDER_REASONS = {
    (True, True): _("{who} is a knight, and what {who} says is true here."),
    (True, False): _("{who} is a knight, and what {who} says is false here."),
    (False, True): _("{who} is a knave, and what {who} says is true here."),
    (False, False): _("{who} is a knave, and what {who} says is false here."),
}


AnyRule = TypeVar("AnyRule")


@dataclass(frozen=True, repr=False)
class WordedClue(Displayable, ABC, Generic[AnyRule]):
    """This is the `number`th clue. `text` is its author's own wording, which may be a question."""

    number: int
    rule: AnyRule
    holds: bool = True
    text: str = ""

    @property
    @abstractmethod
    def our_words(self) -> str:
        """Returns the sentence that we make of it, whatever its author wrote."""

    @abstractmethod
    def reason(self, member: Any, /) -> str:
        """Returns the facts about a card or a world that go against this clue, or with it."""

    @property
    def is_an_answer(self) -> bool:
        """Says whether the text is a question, to which `holds` is the answer."""
        return language().is_a_question(self.text)

    @property
    def words(self) -> str:
        """Returns the clue in words, without any speaker or the answer to its question."""
        if not self.text:
            return self.our_words
        if self.holds or self.is_an_answer:
            return authored(self.text)
        return authored(_("This is false: {text}").format(text=self.text))

    @property
    def quotation(self) -> Feedback:
        """Returns the clue after its number, for where the list of clues may be out of sight."""
        return found("deduce-quotation", _("Clue {n}: {clue}"), n=self.number, clue=str(self))

    def __str__(self) -> str:
        if self.is_an_answer:
            text = _("{question} Yes.") if self.holds else _("{question} No.")
            return authored(text.format(question=self.words))
        return self.words

    def __repr__(self) -> str:
        return f"<Clue {self.number}: {self}>"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(self.quotation)


@dataclass(frozen=True, repr=False)
class Statement(WordedClue[Rule]):
    """A statement is a clue about the cards of a deck."""

    @property
    def removes(self) -> int:
        """Returns the bitset of the cards that it rules out. A card that the rule can't judge stays."""
        answers = self.rule.answers(None)
        return answers.no if self.holds else answers.yes

    @property
    def speaker(self) -> Column | None:
        """Returns the column of the islander who says this, if one does.

        Such a clue has the form "they are a knight if and only if what they say is true".
        """
        match self.rule.formula:
            case s.Iff(s.Compare(s.Cell(name), "=", s.Constant(value))) if self.holds and value == KNIGHT:
                column = self.rule.deck.column(name)
                if is_an_islander(column):
                    return column
        return None

    @property
    def our_words(self) -> str:
        formula = self.rule.formula
        if self.speaker and isinstance(formula, s.Iff):
            formula = formula.other
        return self.rule.deck.sentence(formula if self.holds else s.Not(formula))

    def reason(self, card: Card) -> str:
        """Returns the facts about a card that go against this clue, or with it."""
        if self.rule.fits(card) is None:
            vantages = [node.vantage for node in s.nodes(self.rule.formula) if isinstance(node, s.Knows)]
            if vantages and not vantages[0].among >> card.index & 1:
                return _("{name} was already out.").format(name=card.name)
            return _("We can’t be sure about {name}.").format(name=card.name)
        deck, formula = self.rule.deck, self.rule.formula
        speaker = self.speaker
        if speaker and isinstance(formula, s.Iff):
            is_a_knight = card.cells[speaker.name] == KNIGHT
            is_true = bool(deck.rule_of(formula.other).fits(card))
            return _ISLANDER_REASONS[is_a_knight, is_true].format(who=speaker.noun)
        if facts := self._of_one_subject(card):
            return deck.sentence(facts)
        return language().deciding_facts(formula, deck, card)

    def _of_one_subject(self, card: Card) -> s.Formula | None:
        """Returns the facts about one person that settle this clue in a world, if the clue ties two together.

        "Whoever has the dog also has the pretzel" lists a case for each person, but only one case matters.
        """
        deck, formula = self.rule.deck, self.rule.formula
        if not deck.worlds or self.rule.is_of_knowledge:
            return None
        read = {cell.column for cell in s.cells(formula)}
        subjects = [[one for one in columns if one.name in read] for columns in by_subject(deck).values()]
        subjects = [columns for columns in subjects if len(columns) > 1]
        if len(subjects) < 2:
            return None
        answers = self.rule.answers(None)
        otherwise = answers.no if self.rule.fits(card) else answers.yes
        settling = []
        for columns in subjects:
            values = [
                next(one for one in column.values if one == card.cells[column.name]) for column in columns
            ]
            facts = s.And(tuple(map(box, columns, values)))
            if not deck.rule_of(facts).answers(None).yes & otherwise:
                settling.append((values, facts))
        # The person who has what the clue names first is the one that the clue is about.
        named = [node.value for node in s.nodes(formula) if isinstance(node, s.Constant)]
        return next((facts for value in named for values, facts in settling if value in values), None)

    def __str__(self) -> str:
        if who := self.speaker:
            return authored(_("{who} says: “{words}”").format(who=who.noun, words=self.words), self.text)
        return super().__str__()
