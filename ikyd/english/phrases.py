"""This module lists the phrases for a deck's simple tests, each boiled down to the words that matter."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, permutations

from ikyd.common.giving_way import give_way
from ikyd.english.sentences import label, sentence
from ikyd.rules import syntax as s
from ikyd.rules.binding import read_formula
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME, Number, folded
from ikyd.rules.syntax import gap, is_multiple, negated, plus

Words = tuple[str, ...]
_MOST_VALUES = 60
_MOST_TO_COMPARE = 6
_SIGNS = ("=", "<", "<=", ">", ">=")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_IDLE = """the a an card cards is are be must should has have had does do all only just on than as of each
    time every go goes going that which they its exactly fits fit rule any with both either thing things"""
_ALIKE = {
    "not": "no non never neither except without",
    "or": "nor",
    "and": "but",
    "more": "greater bigger higher larger over above",
    "less": "smaller lower fewer under below",
    "previous": "before",
    "not same": "different new",
    "same": "equal equals",
    "up": "increasing ascending rising increase increases",
    "down": "decreasing descending falling decrease decreases",
    "color": "colour colours",
    "multiple": "divisible",
    "otherwise": "else",
}
_SWAPS = {word: usual for usual, words in _ALIKE.items() for word in words.split()}
_SWAPS |= {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SWAPS |= dict.fromkeys(_IDLE.split(), "")
_REWRITES = {
    r"y is not a vowel here": "",
    r"\bcan[’']?t\b|\bcannot\b": "can not",
    r"n[’']t\b": " not",
    r"[’']s\b": "",
    r"\b(anything|everything) but\b": "not",
    r"\b(last|previous) (card|one)\b|\bone before\b": "previous",
    r"\bat least (\d+)": r"\1 or more",
    r"\b(at most|up to) (\d+)": r"\2 or less",
    r"\b(\d+) and up\b": r"\1 or more",
    r"\bdivisible by\b": "multiple",
    r"\b(or|and|but) it\b": r"\1 IT",
    r"\bit\b": "",
}


def words_of(text: str, deck: CardSet) -> Words:
    """Returns the text boiled down to the words that matter, with one word for each set of synonyms.

    Commas and brackets count as words. So does "IT", which begins a new clause.
    """
    text = folded(text).replace("_", " ")
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    tokens = re.findall(r"(?<![\w-])-?\d+(?:\.\d+)?\b|\w+|[(),<>=]", text)
    swapped = " ".join(_SWAPS.get(word, word) for word in tokens if word != deck.noun).split()
    return tuple(re.sub(r"(?<=\w\w[^s])s$", "", word) for word in swapped)


def without(words: Words, *unwanted: str) -> Words:
    return tuple(word for word in words if word not in unwanted)


def bound(formula: s.Formula, deck: CardSet) -> s.Formula:
    """Returns the formula as the rule language would read it: checked, and with its columns' nouns."""
    return read_formula(s.spelled(formula), deck)


def _plain_tests(deck: CardSet) -> Iterator[s.Formula]:
    """Yields the deck's simple tests that name no number."""
    for column in deck.columns:
        cell = s.Cell(column.name)
        is_number = column.kind == "number"
        if not is_number and len(column.values) <= _MOST_VALUES:
            yield from (
                s.Compare(cell, "=", s.Constant(value)) for value in column.values if value is not False
            )
        for group in column.wording.groups.values():
            yield s.OneOf(cell, tuple(value for value in column.values if value in group))
        if is_number:
            yield from (s.IsKind(cell, kind) for kind in ("odd", "even", "prime", "square"))
        signs = _SIGNS if is_number else ("=",)
        yield from (s.Compare(cell, sign, s.Cell(column.name, True)) for sign in signs)
    for one, other in permutations(deck.number_columns[:_MOST_TO_COMPARE], 2):
        yield from (s.Compare(s.Cell(one.name), sign, s.Cell(other.name)) for sign in _SIGNS)


def _tests_with(amount: Number, deck: CardSet) -> Iterator[s.Formula]:
    """Yields the deck's simple tests that name this number."""
    columns = deck.number_columns
    terms: list[s.Term] = [
        *(s.Cell(column.name) for column in columns),
        *(s.Call(function, s.Cell(NAME)) for function in ("letters", "vowels")),
    ]
    for term in terms:
        yield from (s.Compare(term, sign, s.Constant(amount)) for sign in _SIGNS)
    if amount != 0:
        yield from (is_multiple(s.Cell(column.name), amount) for column in columns)
    for column in columns:
        yield from (s.Compare(gap(column), sign, s.Constant(amount)) for sign in _SIGNS)
    for one, other in permutations(columns[:_MOST_TO_COMPARE], 2):
        yield from (
            s.Compare(s.Cell(one.name), "=", plus(s.Cell(other.name), by)) for by in (amount, -amount)
        )


class Phrases:
    """This table finds tests by their words, without "not". Words that two meanings share lead to None."""

    def __init__(self, deck: CardSet, tests: Iterable[s.Formula]) -> None:
        self.deck = deck
        # By the column that was named, if one was, and the other words.
        self.tests: dict[tuple[str, Words], s.Formula | None] = {}
        for test in tests:
            give_way()
            formula = bound(test, deck)
            for meant in (formula, negated(formula)):
                self.add(sentence(meant, deck), meant)

    def add(self, text: str, formula: s.Formula) -> None:
        """Stores a formula under the words of a text that says it, with and without its column's words."""
        words = words_of(text, self.deck)
        if words.count("not") % 2 == 1:
            formula = negated(formula)
        words = without(words, "not", ",")
        columns = {cell.column for cell in s.cells(formula)}
        keys = [("", words)]
        if len(columns) == 1:
            column = columns.pop()
            bare = without(words, *column_words(self.deck, column))
            keys += [(column, bare), ("", bare)]
            if bare == ("same", "previous"):
                keys.append((column, ("same",)))
        for key in keys:
            if self.tests.setdefault(key, formula) != formula:
                self.tests[key] = None


@lru_cache(maxsize=1024)
def column_words(deck: CardSet, name: str) -> Words:
    """Returns the words by which a text may name a column."""
    if name == NAME:
        return ("name", "word")
    return words_of(f"{name} {deck.column(name).noun}", deck)


@lru_cache(maxsize=16)
def plain_phrases(deck: CardSet) -> Phrases:
    """Returns the phrases for tests that name no number, and for rule cards that are a single test."""
    phrases = Phrases(deck, _plain_tests(deck))
    for formula, title in deck.titles.items():
        if isinstance(formula, s.Test):
            for text in filter(None, (title, sentence(formula, deck), label(formula, deck))):
                phrases.add(text, formula)
    for column in deck.columns:
        if column.kind == "yes/no":
            phrases.add(column.name, bound(s.Compare(s.Cell(column.name), "=", s.Constant(True)), deck))
    return phrases


@lru_cache(maxsize=64)
def phrases_with(amount: Number, deck: CardSet) -> Phrases:
    """Returns the phrases for tests that name this number, such as "3 or more" and "up by 3"."""
    phrases = Phrases(deck, _tests_with(amount, deck))
    cells = [s.Cell(column.name) for column in deck.number_columns]
    if len(cells) > 2:
        for way, by in (("up", amount), ("down", -amount)):
            steps = (s.Compare(later, "=", plus(earlier, by)) for earlier, later in pairwise(cells))
            phrases.add(f"{way} by {amount}", s.And(tuple(steps)))
    return phrases
