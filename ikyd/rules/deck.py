"""A deck holds cards, the columns that describe them, and its rule cards."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ikyd.common.display import DeckFiles, Displayable
from ikyd.common.errors import IkydError, suggesting, within
from ikyd.common.remembered import remembered
from ikyd.common.translation import _, quoted
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME, Card, Column, folded
from ikyd.rules.examples import example_rules
from ikyd.rules.functions import (
    NamedFunction,
    as_test,
    free_name,
    is_nameless,
    name_of,
    numbered_title,
    own_title,
)
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.grids.column_grids import ColumnGrid
from ikyd.rules.grids.column_rules import read_of_columns, short_form
from ikyd.rules.human_language import language
from ikyd.rules.rule import CARD_KEYS, GivenRule, Rule, checked_keys, with_keys
from ikyd.rules.syntax import Formula, Function, is_of_knowledge, nodes, spelled

if TYPE_CHECKING:
    import pandas as pd

MOST_CARDS = 20_000


class RuleCard(NamedTuple):
    """This is a rule card as a deck's author writes it."""

    text: str
    title: str = ""
    family: str | None = None
    difficulty: int | None = None
    note: str = ""
    needs_color: bool = False


class Deck(CardSet, Displayable):
    """A deck has cards in a fixed order, and makes rules to judge them. `rules` holds its rule cards."""

    # What it was read from, so that it can be stored as it is now.
    source: object = None
    # For a deck of worlds, the logic grid that its columns make, if they make one.
    as_a_grid: ColumnGrid | None = None

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        cards: Sequence[Card],
        rule_cards: Iterable[RuleCard] = (),
        color_column: str | None = None,
        noun: str = "",
        *,
        needs_units: bool = False,
    ) -> None:
        super().__init__(name, columns, cards, color_column, noun)
        self.needs_units = needs_units
        # The rules made from functions, each kept under the function itself and under its rule's text.
        self._functions: dict[object, Rule] = {}
        self._rule_cards: dict[Formula, Rule] = {}
        # A whole class gives the same few answers.
        self._parsed = lru_cache(maxsize=512)(self._parse)
        for number, rule_card in enumerate(rule_cards, 1):
            with within(_("rule card {number}").format(number=number)):
                self._add(rule_card)
        self.rules = tuple(self._rule_cards.values())
        self.titles = {rule.formula: rule.title for rule in self.rules}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_parsed": self._parse}  # A cache can't be pickled.

    def _add(self, rule_card: RuleCard) -> None:
        rule = self._parse(rule_card.text)
        if rule.formula in self._rule_cards:
            raise IkydError(_("the deck already has the rule {text}.").format(text=quoted(rule.text)))
        self._rule_cards[rule.formula] = Rule(rule.formula, self, rule.text, *rule_card[1:])

    @remembered
    def examples(self) -> tuple[Rule, Rule]:
        """Returns two rules to show how a game is played, neither of which is one of the rule cards."""
        return example_rules(self, self.rules, self.rule)

    def unseen(self, rule: Rule) -> list[str]:
        """Returns the columns that a rule reads and a card doesn't show."""
        if self.on_show is None:
            return []
        return [name for name in rule.columns if name not in self.on_show]

    @suggesting
    def rule(
        self,
        text: GivenRule,
        *,
        title: str | None = None,
        family: str | None = None,
        difficulty: int | None = None,
        note: str | None = None,
        needs_color: bool | None = None,
    ) -> Rule:
        """Returns the rule that a text spells in the rule language, or that a function of a card decides.

        It takes the keys of a rule card in a deck file:
        title: its name, wherever it is shown.
        note: small print, which is shown in place of its sentence.
        family, difficulty: the group that it is listed in, and a mark from 1 to 5.
        needs_color: True if it can be judged only by seeing a picture's colors.
        """
        keys = checked_keys(dict(zip(CARD_KEYS, (title, family, difficulty, note, needs_color), strict=True)))
        return with_keys(self._rule(text, keys.get("title", "")), keys)

    def _rule(self, text: object, title: str = "") -> Rule:
        """Returns the rule as the deck knows it. A function with no words of its own is known by `title`."""
        if isinstance(text, Rule):
            return text if text.deck is self and not text.is_of_knowledge else self._adopted(text)
        if callable(text):
            return self._functions.get(text) or self._function_rule(text, title)
        if not isinstance(text, str):
            cause = _("A rule is written as text, such as 'color = pink', but this is {value}.")
            raise IkydError(cause.format(value=quoted(repr(text))))
        return self._functions.get(text) or self._parsed(text)

    def listed(self, given: Iterable[GivenRule | Mapping[str, Any]]) -> list[Rule]:
        """Returns the rules of a list, in which an entry may be a rule card as a deck file gives one.

        A function with no title is known by its place. No two functions are left with the same title.
        """
        rules = []
        for number, entry in enumerate(given, 1):
            if not isinstance(entry, Mapping):
                rules.append(self._rule(entry, numbered_title(number)))
                continue
            with within(_("rule {number}").format(number=number)):
                if "rule" not in entry:
                    raise IkydError(_("{name} is missing.").format(name=quoted("rule")))
                keys = checked_keys({str(key): value for key, value in entry.items() if key != "rule"})
                rules.append(
                    with_keys(self._rule(entry["rule"], keys.get("title") or numbered_title(number)), keys)
                )
        namesakes: dict[str, list[Rule]] = {}
        for place, rule in enumerate(rules):
            if isinstance(rule.formula, Function):
                alike = namesakes.setdefault(rule.title, [])
                if rule not in alike:
                    alike.append(rule)
                if rule != alike[0]:
                    rules[place] = with_keys(rule, {"title": f"{rule.title} ({alike.index(rule) + 1})"})
        return rules

    def readings(self, text: str) -> list[Rule]:
        """Returns the rules that some everyday words could mean, with the likeliest first.

        There is one if the words are clear, up to three if they are ambiguous, and none if they are not
        understood. The rule language is understood too.
        """
        if not isinstance(text, str):
            cause = _("A rule is written as text, such as 'pink cats', but this is {value}.")
            raise IkydError(cause.format(value=quoted(repr(text))))
        return [*map(self.rule_of, language().understood(text, self).formulas)]

    def _parse(self, text: str) -> Rule:
        try:
            with within(_("In the rule {text}").format(text=quoted(text))):
                formula = read_of_columns(text, self, self.as_a_grid)
        except IkydError:
            for card in self._rule_cards.values():
                if card.title and folded(card.title) == folded(text):
                    cause = _("{title} is a rule card’s title. Did you mean {text}?")
                    raise IkydError(
                        cause.format(title=quoted(text), text=quoted(card.text, MAX_LENGTH))
                    ) from None
            raise
        rule = self.rule_of(formula)
        # Tidying adds spaces, which must not push a rule's text over the limit.
        return replace(rule, text=text) if len(rule.text) > MAX_LENGTH else rule

    def _adopted(self, rule: Rule) -> Rule:
        """Returns this deck's version of another deck's rule.

        A function is handed over itself, because its text would mean something else here, or nothing.
        """
        if isinstance(rule.formula, Function):
            adopted = self._rule(rule.formula.given, rule.title)
        elif any(isinstance(node, Function) for node in nodes(rule.formula)):
            cause = _("The rule {text} has a Python function in it, and belongs to another copy of the deck.")
            raise IkydError(cause.format(text=quoted(rule.label)))
        else:
            adopted = self._rule(rule.text)
        return with_keys(adopted, {key: value for key, value in rule.card_keys.items() if value})

    def rule_of(self, formula: Formula) -> Rule:
        """Returns the rule card with this formula, or else a new rule."""
        return self._rule_cards.get(formula) or Rule(formula, self, spelled(formula))

    def sentence(self, formula: Formula) -> str:
        """Returns a rule in words. A grid words any that it can shorten, and all if there is no verb."""
        columns = self.as_a_grid
        if columns and self.worlds and not is_of_knowledge(formula):
            with suppress(IkydError):
                short = short_form(formula, columns)
                if short.is_shortened or (columns.has_topics and not self.worlds.verb):
                    return language().grid_sentence(short.formula, columns.grid)
        return language().sentence(formula, self)

    def _function_rule(self, given: Callable[..., object], title: str) -> Rule:
        """Makes a rule of a function, and remembers it. Those that share a name get texts that differ."""
        function = given.function if isinstance(given, NamedFunction) else given
        keys = {key: getattr(given, key) for key in CARD_KEYS} if isinstance(given, NamedFunction) else {}
        title = keys.pop("title", "") or own_title(function) or title
        if not title:
            title = numbered_title(len({*self._functions.values()}) + 1)
        if isinstance(given, NamedFunction):
            name = given.name
        elif is_nameless(function):
            name = free_name("_".join(re.findall(r"\w+", title.lower())) or "rule", self._functions)
        else:
            name = free_name(name_of(function), self._functions)
        test = as_test(function, name, title, self.cards)
        rule = Rule(test, self, spelled(test), title, **keys)
        self._functions |= {given: rule, function: rule, rule.text: rule}
        return rule

    def to_frame(self) -> pd.DataFrame:
        """Returns a DataFrame with a row for each card and a column for each attribute.

        Unknown cells are NA.
        """
        import pandas as pd

        from ikyd.common.readable_frame import ReadableFrame

        def series(column: Column) -> pd.Series:
            values = [card.cells[column.name] for card in self.cards]
            if column.kind != "number":
                return pd.Series(values, dtype="string" if column.kind == "text" else "boolean")
            if all(isinstance(value, int) and abs(value) < 2**63 for value in column.values):
                return pd.Series(values, dtype="Int64")
            return pd.Series([None if cell is None else float(cell) for cell in values], dtype="Float64")

        frame = pd.DataFrame({column.name: series(column) for column in self.columns}, range(len(self)))
        return ReadableFrame(frame.set_axis(pd.Index([card.name for card in self.cards], name=NAME)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the whole deck as one .deck.toml file, in place of any file of that name."""
        DeckFiles.save(path, self)

    @suggesting
    def print(
        self,
        path: str | os.PathLike[str],
        parts: Sequence[str] = (),
        *,
        paper: str = "a4",
        small: bool = False,
    ) -> None:
        """Writes a PDF of its cards and rule cards.

        parts: any of "cards", "rules" and "mats".
        paper: "a4" or "letter".
        small: True for small cards, which suit the mats.
        """
        DeckFiles.print_to(path, self, parts, paper=paper, small_cards=small)

    def __repr__(self) -> str:
        return f"<Deck {self.name}: {len(self)} cards, {len(self.rules)} rule cards>"
