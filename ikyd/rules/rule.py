"""A rule is a formula, tied to the deck whose cards it judges."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ikyd.common.bitsets import Answers
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError, hint
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, quoted
from ikyd.rules import syntax
from ikyd.rules.answering import Answering
from ikyd.rules.cards import Card, Value
from ikyd.rules.evaluation import answer
from ikyd.rules.human_language import language

if TYPE_CHECKING:
    from ikyd.rules.deck import Deck

CARD_KEYS = ("title", "family", "difficulty", "note", "needs_color")
# A lesson stores Python's own word for a function that has no name.
_NAMELESS = re.compile(r"\b((?:lambda|partial)(?:_\d+)?)\(\)")


def _cells_read(formula: syntax.Formula) -> Iterator[syntax.Cell]:
    nodes = syntax.nodes(formula)
    for node in nodes:
        if isinstance(node, syntax.Function):
            yield from node.reads
            # The two nodes beneath a function are the cards' names, which stand for the whole cards.
            next(nodes), next(nodes)
        elif isinstance(node, syntax.Cell):
            yield node


@dataclass(frozen=True, repr=False)
class Rule(Displayable):
    """A rule judges cards. `text` is its spelling in the rule language, and str() gives a sentence.

    Rules are equal when they are spelled alike, apart from letter case, spacing and needless brackets.
    A rule card has a `family` and a `difficulty`, and so has any rule that was given them.
    """

    formula: syntax.Formula
    deck: Deck = field(compare=False)
    text: str = field(compare=False)
    title: str = field(default="", compare=False)
    family: str | None = field(default=None, compare=False)
    difficulty: int | None = field(default=None, compare=False)
    # The small print of a rule card, which is shown in place of its sentence.
    note: str = field(default="", compare=False)
    needs_color: bool = field(default=False, compare=False)

    def fits(self, card: str | Card, previous: str | Card | None = None) -> bool | None:
        """Says whether a card fits: True, False, or None where the deck can't say."""
        before = None if previous is None else self.deck.card(previous)
        return answer(self.formula, self.deck.card(card), before)

    def verdict(self, card: Card, last: Card | None) -> bool | None:
        """Returns what a Keeper says of a card that follows `last`, with this rule as the secret.

        If the rule looks back, any card that it doesn't refuse can start the line.
        """
        fits = self.answers(last).of(card.index)
        if fits is None and last is None and self.looks_back:
            return True
        return fits

    def answers(self, previous: Card | None) -> Answers:
        """Returns the deck's cards that fit and those that don't, after `previous`."""
        # Previous cards that look alike to this rule share one answer.
        columns = self._previous_columns
        seen_as: tuple[Value | None, ...] = ()
        if columns:
            seen_as = tuple([previous.cells[column] if previous else None for column in columns])
        if seen_as not in self._answers:
            # Only a rule that looks back is asked again, so no other keeps its workings.
            if columns:
                answering = self._answering
            else:
                answering = Answering(self.formula, self.deck.sorter, self.deck.known)
            self._answers[seen_as] = answering.after(previous)
        return self._answers[seen_as]

    @property
    def looks_back(self) -> bool:
        """Says whether the rule reads the previous card."""
        return bool(self._previous_columns)

    @remembered
    def columns(self) -> tuple[str, ...]:
        """Returns the columns that the rule reads. A function's are those that it was seen to read."""
        return tuple(dict.fromkeys(cell.column for cell in _cells_read(self.formula)))

    @property
    def card_keys(self) -> dict[str, Any]:
        """Returns all that a deck file could say of the rule, apart from its text."""
        return {key: getattr(self, key) for key in CARD_KEYS}

    @property
    def as_given(self) -> str:
        """Returns what its author knows the rule by, for a message: its text, or a function's title."""
        return self.label if isinstance(self.formula, syntax.Function) else self.text

    @property
    def shown_text(self) -> str:
        """Returns the text for a table or a repr. A function that has no name of its own gives its title."""
        if "()" not in self.text:
            return self.text
        functions = (node for node in syntax.nodes(self.formula) if isinstance(node, syntax.Function))
        titles = {function.name: function.title for function in functions}
        return _NAMELESS.sub(lambda call: titles.get(call[1], call[0]), self.text)

    @remembered
    def reads_other_letters(self) -> bool:
        """Says whether it is about the spelling of words with letters beyond a to z.

        A stored lesson may have been proved on other answers to such a rule, and must open all the same.
        """
        nodes = syntax.nodes(self.formula)
        terms = [node.term for node in nodes if isinstance(node, syntax.Spelling | syntax.Call)]
        columns = [self.deck.column(term.column) for term in terms if isinstance(term, syntax.Cell)]
        return not all(str(value).isascii() for column in columns for value in column.values)

    @remembered
    def is_of_knowledge(self) -> bool:
        """Says whether the rule is about what someone knows, so that its answers hold for one moment only."""
        return syntax.is_of_knowledge(self.formula)

    @property
    def simplicity(self) -> float:
        """Returns how readily people think of the rule.

        Each step of its difficulty halves that. If it has no difficulty, each test does, and so does looking
        back.
        """
        if self.difficulty:
            return 0.5**self.difficulty
        halvings = sum(isinstance(node, syntax.Test) for node in syntax.nodes(self.formula))
        if self.looks_back:
            halvings += 1
        return 0.5**halvings

    @remembered
    def label(self) -> str:
        """Returns the rule's name on a rule card."""
        return self.title or language().label(self.formula, self.deck)

    @property
    def question(self) -> str:
        """Returns the rule as a question about the secret card."""
        return language().question(self.formula, self.deck)

    def reason(self, card: Card, previous: Card | None) -> str:
        """Returns a sentence that says why the rule answers as it does of a card."""
        return language().why_it_says(self.formula, self.deck, card, previous, self.label)

    @remembered
    def _previous_columns(self) -> tuple[str, ...]:
        return tuple({cell.column for cell in syntax.cells(self.formula) if cell.previous})

    @remembered
    def _answers(self) -> dict[tuple[Value | None, ...], Answers]:
        return {}

    @remembered
    def _answering(self) -> Answering:
        return Answering(self.formula, self.deck.sorter, self.deck.known)

    @remembered
    def _sentence(self) -> str:
        return self.deck.sentence(self.formula)

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        return f"<Rule: {self.shown_text}>"


# A user may give a rule as text, as a Rule, or as a function of a card.
GivenRule = str | Rule | Callable[..., object]


def checked_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the keys that Python code gives a rule, if a deck file could hold them. None is left out."""
    checked = {}
    for key, value in keys.items():
        if key not in CARD_KEYS:
            cause = _("A rule has no setting {name}.").format(name=quoted(key))
            raise IkydError(f"{cause} {hint(key, CARD_KEYS)}")
        if value is None:
            continue
        if key == "difficulty":
            is_allowed = isinstance(value, Integral) and not isinstance(value, bool) and 1 <= int(value) <= 5
            cause = _("{argument}: give a whole number from 1 to 5, not {value}.")
        elif key == "needs_color":
            is_allowed = isinstance(value, bool)
            cause = _("{argument}: give True or False, not {value}.")
        else:
            is_allowed = isinstance(value, str)
            cause = _("{argument}: give text, not {value}.")
        if not is_allowed:
            raise IkydError(cause.format(argument=key, value=quoted(repr(value))))
        checked[key] = int(value) if key == "difficulty" else value
    return checked


def with_keys(rule: Rule, keys: Mapping[str, Any]) -> Rule:
    """Returns the same rule, with these of a rule card's keys in place of its own."""
    if all(getattr(rule, key) == value for key, value in keys.items()):
        return rule
    if not isinstance(rule.formula, syntax.Function):
        return replace(rule, **keys)
    # A function's sentence is made of its title, so it always needs one.
    title = keys.get("title") or rule.title
    return replace(rule, **{**keys, "title": title, "formula": replace(rule.formula, title=title)})
