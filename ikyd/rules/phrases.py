"""The phrases that name a deck's simple tests, each boiled down to the words that matter."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, permutations

from ikyd.common.giving_way import give_way
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, Column, Number, folded
from ikyd.rules.deck import Deck
from ikyd.rules.english.sentences import OPPOSITE, label, sentence

Words = tuple[str, ...]
_MOST_VALUES, _MOST_TO_COMPARE = 60, 6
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
_SWAPS |= {word: str(number) for number, word in enumerate(_NUMBERS.split())} | dict.fromkeys(
    _IDLE.split(), ""
)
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


def words_of(text: str, deck: Deck) -> Words:
    """Commas and brackets are words. So is "IT", which begins a new clause."""
    text = folded(text).replace("_", " ")
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    found = re.findall(r"(?<![\w-])-?\d+(?:\.\d+)?\b|\w+|[(),<>=]", text)
    swapped = " ".join(_SWAPS.get(word, word) for word in found if word != deck.noun).split()
    return tuple(re.sub(r"(?<=\w\w[^s])s$", "", word) for word in swapped)


def without(words: Words, *unwanted: str) -> Words:
    return tuple(word for word in words if word not in unwanted)


def negated(formula: s.Formula) -> s.Formula:
    if isinstance(formula, s.Compare):
        return s.Compare(formula.term, OPPOSITE[formula.sign], formula.other)
    return formula.part if isinstance(formula, s.Not) else s.Not(formula)


def number_columns(deck: Deck) -> list[Column]:
    return [column for column in deck.columns if column.kind == "number"]


def plus(term: s.Term, amount: Number) -> s.Term:
    return s.Arithmetic(term, (("+" if amount >= 0 else "-", s.Constant(max(amount, -amount))),))


def is_multiple(term: s.Term, of: Number) -> s.Formula:
    return s.Compare(s.Arithmetic(term, (("mod", s.Constant(of)),)), "=", s.Constant(0))


def gap(column: Column) -> s.Term:
    return s.Call("abs", s.Arithmetic(s.Cell(column.name), (("-", s.Cell(column.name, True)),)))


def _plain_tests(deck: Deck) -> Iterator[s.Formula]:
    for column in deck.columns:
        cell, is_number = s.Cell(column.name), column.kind == "number"
        if not is_number and len(column.values) <= _MOST_VALUES:
            yield from (
                s.Compare(cell, "=", s.Constant(value)) for value in column.values if value is not False
            )
        for group in column.wording.groups.values():
            yield s.OneOf(cell, tuple(value for value in column.values if value in group))
        yield from (s.IsKind(cell, kind) for kind in ("odd", "even", "prime", "square") if is_number)
        yield from (
            s.Compare(cell, sign, s.Cell(column.name, True)) for sign in _SIGNS[: 5 if is_number else 1]
        )
    for one, other in permutations(number_columns(deck)[:_MOST_TO_COMPARE], 2):
        yield from (s.Compare(s.Cell(one.name), sign, s.Cell(other.name)) for sign in _SIGNS)


def _tests_with(amount: Number, deck: Deck) -> Iterator[s.Formula]:
    columns = number_columns(deck)
    terms: list[s.Term] = [
        *(s.Cell(column.name) for column in columns),
        *(s.Call(f, s.Cell(NAME)) for f in ("letters", "vowels")),
    ]
    yield from (s.Compare(term, sign, s.Constant(amount)) for term in terms for sign in _SIGNS)
    yield from (is_multiple(s.Cell(column.name), amount) for column in columns if amount)
    yield from (s.Compare(gap(column), sign, s.Constant(amount)) for column in columns for sign in _SIGNS)
    for one, other in permutations(columns[:_MOST_TO_COMPARE], 2):
        yield from (
            s.Compare(s.Cell(one.name), "=", plus(s.Cell(other.name), by)) for by in (amount, -amount)
        )


class Phrases:
    """Tests by their words, without "not". Words that two meanings share are kept as None."""

    def __init__(self, deck: Deck, tests: Iterable[s.Formula]) -> None:
        self.deck = deck
        # By the column that was named, if one was, and the other words.
        self.tests: dict[tuple[str, Words], s.Formula | None] = {}
        for test in tests:
            give_way()
            formula = deck.rule(s.spelled(test)).formula
            for meant in (formula, negated(formula)):
                self.add(sentence(meant, deck), meant)

    def add(self, text: str, formula: s.Formula) -> None:
        words = words_of(text, self.deck)
        formula = negated(formula) if words.count("not") % 2 else formula
        words, columns = without(words, "not", ","), {cell.column for cell in s.cells(formula)}
        keys = [("", words)]
        if len(columns) == 1:
            bare = without(words, *column_words(self.deck, column := columns.pop()))
            keys += [(column, bare), ("", bare), *[(column, ("same",))] * (bare == ("same", "previous"))]
            keys += [(column, ("multiple", *bare[1:]))] * (bare[:1] == ("multiple",))
        for key in keys:
            if self.tests.setdefault(key, formula) != formula:
                self.tests[key] = None


@lru_cache(maxsize=1024)
def column_words(deck: Deck, name: str) -> Words:
    return words_of(f"{name} {deck.column(name).noun}", deck) if name != NAME else ("name", "word")


@lru_cache(maxsize=16)
def plain_phrases(deck: Deck) -> Phrases:
    phrases = Phrases(deck, _plain_tests(deck))
    for rule in deck.rules:
        if isinstance(rule.formula, s.Test):
            for text in (rule.label, str(rule), label(rule.formula, deck)):
                phrases.add(text, rule.formula)
    for column in deck.columns:
        if column.kind == "yes/no":
            phrases.add(
                column.name,
                deck.rule(s.spelled(s.Compare(s.Cell(column.name), "=", s.Constant(True)))).formula,
            )
    return phrases


@lru_cache(maxsize=64)
def phrases_with(amount: Number, deck: Deck) -> Phrases:
    phrases, cells = (
        Phrases(deck, _tests_with(amount, deck)),
        [s.Cell(one.name) for one in number_columns(deck)],
    )
    for way, by in (("up", amount), ("down", -amount)) if len(cells) > 2 else ():
        steps = (s.Compare(later, "=", plus(earlier, by)) for earlier, later in pairwise(cells))
        phrases.add(f"{way} by {amount}", s.And(tuple(steps)))
    return phrases
