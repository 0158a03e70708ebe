"""This module reads a rule from English: our own sentences, and the ordinary ways of saying the same."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from ikyd.common.errors import IkydError
from ikyd.common.giving_way import give_way
from ikyd.english.phrases import (
    Words,
    bound,
    column_words,
    phrases_with,
    plain_phrases,
    without,
    words_of,
)
from ikyd.english.sentences import label, sentence
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME, folded, to_number
from ikyd.rules.human_language import Understood, Unread

_MOST_WORDS = 45
_MOST_NUMBERS = 8
_LARGEST_NUMBER = 10**40
# A jumble of commas, ands and ors can be cut up in very many ways, of which this many are tried.
_MOST_PIECES = 1500
_SPELLING = re.compile(
    r"\b(start|begin|end|contain)s?(?: with| in)? (?:the letter |an? (?=\w\b))?[“\"']?(\w+)[”\"']?"
    r"|\b(ha)(?:s|ve) (?:the letter|an?) [“\"']?(\w)\b[”\"']?(?! sound)(?: in it)?"
)
_HOWS = {"start": "starts with", "begin": "starts with", "end": "ends with"}


@lru_cache(maxsize=256)
def readings(text: str, deck: CardSet) -> tuple[s.Formula, ...]:
    """Returns one reading if every word has found its place, or else none, so that nothing is guessed."""
    cards = _rule_cards_by_words(deck)
    words = words_of(text, deck)
    named = cards.get(without(words, ","))
    if not named and not deck.find_column("number"):
        named = cards.get(without(words, ",", "number"))
    if named:
        return (named,)
    try:
        formula = _Reader(deck).read(text)
        return (bound(formula, deck),) if formula else ()
    except IkydError:
        return ()


def understood(text: str, deck: CardSet) -> Understood:
    return Understood(readings(text, deck))


def unread(text: str, deck: CardSet) -> Unread:
    return Unread("unknown", text.split()[0])


def point_the_same_way(one: str, other: str, deck: CardSet) -> bool:
    """Says whether two texts agree in the words that turn a rule into its opposite."""

    def turns(text: str) -> list[str]:
        return [word for word in words_of(text, deck) if word in ("not", "more", "less", "up", "down")]

    return turns(one) == turns(other)


@lru_cache(maxsize=16)
def _rule_cards_by_words(deck: CardSet) -> dict[Words, s.Formula]:
    """Returns each rule card's formula, by the words of its name and by those of its sentence."""
    formulas = {}
    for formula, title in deck.titles.items():
        for text in (title or label(formula, deck), sentence(formula, deck)):
            formulas[without(words_of(text, deck), ",")] = formula
    return formulas


class _Reader:
    """A reader reads one text. It cuts the words at their joins until each piece is a known phrase."""

    def __init__(self, deck: CardSet) -> None:
        self._deck = deck
        self._tables = [plain_phrases(deck).tests]
        self._spellings: dict[Words, s.Formula] = {}
        self._whole = cache(self._parse)
        self._pieces_left = _MOST_PIECES
        names = [column.name for column in deck.columns] + [NAME]
        self._column_words = {name: column_words(deck, name) for name in names}

    def read(self, text: str) -> s.Formula | None:
        words = words_of(_SPELLING.sub(self._spelling, folded(text)), self._deck)
        amounts = {amount for amount in map(to_number, words) if amount is not None}
        if len(words) > _MOST_WORDS or len(amounts) > _MOST_NUMBERS:
            return None
        if any(max(abs(amount.numerator), amount.denominator) > _LARGEST_NUMBER for amount in amounts):
            return None
        self._tables += [phrases_with(amount, self._deck).tests for amount in amounts]
        return self._whole(words, "")

    def _spelling(self, match: re.Match[str]) -> str:
        """Notes a test on spelling, and returns a word of our own to stand for it.

        That keeps its letters from being boiled down with the other words.
        """
        letters = match[2] or match[4]
        # In "starts with a vowel", the "a" is no letter.
        is_a_count = letters in ("a", "two") and re.match(r" \w{4}", match.string[match.end() :])
        if len(letters) > 3 or is_a_count:
            return match[0]
        word = f"spelling{len(self._spellings)}"
        self._spellings[word,] = s.Spelling(s.Cell(NAME), _HOWS.get(match[1], "contains"), letters)
        return word

    def _parse(self, words: Words, subject: str) -> s.Formula | None:
        """Returns what all these words mean, if anything. `_whole` is this method with a cache.

        `subject` is the column of the clause before, as in "the water is cool or warm".
        """
        give_way()
        self._pieces_left -= 1
        if self._pieces_left < 0:
            raise IkydError("There are too many ways to read that.")
        while words and words[-1] == ",":
            words = words[:-1]
        while words and words[0] in ("IT", ","):
            words = words[1:]
        if not words:
            return None
        return (
            self._test(words, subject)
            or self._list(words, subject)
            or next(filter(None, self._joined(words, subject)), None)
        )

    def _test(self, words: Words, subject: str) -> s.Formula | None:
        """Returns the single test that the words are a phrase for, or its opposite if they have a "not"."""
        bare = without(words, "not", ",", "IT")
        present = set(bare)
        named = [
            (column, without(bare, *its_words))
            for column, its_words in self._column_words.items()
            if not present.isdisjoint(its_words)
        ]
        keys = [(subject, bare), ("", bare), *named]
        spelling = self._spellings.get(without(bare, "name", "word"))
        looked_up = [table.get(key) for key in keys for table in self._tables]
        test = next(filter(None, [spelling, *looked_up]), None)
        if test is None or words.count("not") > 1 or "IT" in words:
            return None
        return s.negated(test) if "not" in words else test

    def _list(self, words: Words, subject: str) -> s.Formula | None:
        """Returns a test for values of one column, such as "not 1, 2 or 3", and "cats and goats"."""
        first, *others = (
            tuple(part.split()) for part in re.split(r"(?:,? ?\b(?:or|and)\b|,)", " ".join(words))
        )
        opening = self._test(without(first, "not"), subject)
        if not others or not isinstance(opening, s.Compare) or not isinstance(opening.term, s.Cell):
            return None
        cell = opening.term
        values = []
        for test in (opening, *(self._tables_say(cell.column, part) for part in others)):
            if not (isinstance(test, s.Compare) and test.sign == "=" and isinstance(test.other, s.Constant)):
                return None
            values.append(test.other.value)
        listed = s.OneOf(cell, tuple(values))
        return s.Not(listed) if "not" in first else listed

    def _tables_say(self, column: str, words: Words) -> s.Formula | None:
        """Returns the test on this column that the words are a phrase for, if there is one."""
        return next(filter(None, (table.get((column, words)) for table in self._tables)), None)

    def _pair(
        self, joint: type[s.And] | type[s.Or], left: Words, right: Words, subject: str
    ) -> s.Formula | None:
        """Returns the two sides joined, if both can be read. The right may go on about the left's column."""
        one = self._whole(left, subject)
        if one is None:
            return None
        columns = [cell.column for cell in s.cells(one)]
        other = self._whole(right, columns[-1] if columns else subject)
        if other is None:
            return None
        return s.joined(joint, (one, other))

    def _joined(self, words: Words, subject: str) -> Iterator[s.Formula | None]:
        """Yields a reading, or None, for each way to cut the words at a join. The loosest is tried first."""
        depths = [words[:at].count("(") - words[:at].count(")") for at in range(len(words))]
        outer = [at for at, depth in enumerate(depths) if not depth]
        if words[0] == "(" and words[-1] == ")" and outer == [0]:
            yield self._whole(words[1:-1], subject)
        if words[0] == "if":
            yield self._choice(words, outer)
            return
        for at in outer[1:]:
            if words[at : at + 3] == ("if", "and", "if"):  # This is what is left of "if and only if".
                one = self._whole(words[:at], subject)
                other = self._whole(words[at + 3 :], "")
                yield s.Iff(one, other) if one and other else None
        if words[-1] == "not":  # This is what is left of "but not both".
            end = -2 if words[-2:] == ("and", "not") else -1
            either = self._whole(words[:end], subject)
            if isinstance(either, s.Or) and len(either.parts) == 2:
                yield s.If(either.parts[0], s.Not(either.parts[1]), either.parts[1])
        if words[:2] == ("not", "(") and words[-1] == ")" and len(outer) == 2:
            inner = self._whole(words[1:], subject)
            yield s.negated(inner) if inner else None
        joints: dict[str, type[s.And] | type[s.Or]] = {"or": s.Or, "and": s.And}
        places = [at for at in outer[1:] if words[at] in joints]
        for at in sorted(places, key=lambda at: (words[at - 1] != ",", words[at] != "or")):
            left = words[:at]
            if left[-1] != ",":  # In "A, B or C" the comma is an "or" too.
                left = tuple(
                    words[at] if word == "," and not depths[n] else word for n, word in enumerate(left)
                )
            if self._list(words[:at], subject):  # A list of values keeps its commas.
                left = words[:at]
            yield self._pair(joints[words[at]], left, words[at + 1 :], subject)
        if not places and "not" not in words:  # Tests may just be side by side: "big red stars".
            yield from (self._pair(s.And, words[:at], words[at:], "") for at in outer[1:])

    def _choice(self, words: Words, outer: list[int]) -> s.Formula | None:
        """Reads "if … then …", with or without "otherwise". `outer` holds the places outside brackets."""
        # A place of 0 means that the word is missing, since the first word is "if".
        then = next((at for at in outer if words[at] == "then"), 0)
        otherwise = next((at for at in outer if words[at] == "otherwise"), 0)
        if then and not otherwise:
            condition = self._whole(words[1:then], "")
            if_so = self._whole(words[then + 1 :], "")
            return s.Implies(condition, if_so) if condition and if_so else None
        if not 0 < then < otherwise:
            return None
        condition = self._whole(words[1:then], "")
        if_so = self._whole(words[then + 1 : otherwise], "")
        if_not = self._whole(words[otherwise + 1 :], "")
        return s.If(condition, if_so, if_not) if condition and if_so and if_not else None
