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

_MOST_WORDS, _MOST_NUMBERS, _LARGEST_NUMBER = 45, 8, 10**40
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
    cards, words = _rule_cards_by_words(deck), words_of(text, deck)
    if named := cards.get(without(words, ",")):
        return (named,)
    if not deck.find_column("number") and (named := cards.get(without(words, ",", "number"))):
        return (named,)
    try:
        formula = _Reader(deck).read(text)
        return (bound(formula, deck),) if formula else ()
    except IkydError:
        return ()


def point_the_same_way(one: str, other: str, deck: CardSet) -> bool:
    """Returns whether two texts agree in the words that turn a rule into its opposite."""

    def turns(text: str) -> list[str]:
        return [word for word in words_of(text, deck) if word in ("not", "more", "less", "up", "down")]

    return turns(one) == turns(other)


@lru_cache(maxsize=16)
def _rule_cards_by_words(deck: CardSet) -> dict[Words, s.Formula]:
    return {
        without(words_of(said, deck), ","): formula
        for formula, title in deck.titles.items()
        for said in (title or label(formula, deck), sentence(formula, deck))
    }


class _Reader:
    def __init__(self, deck: CardSet) -> None:
        self._deck, self._tables = deck, [plain_phrases(deck).tests]
        self._spellings: dict[Words, s.Formula] = {}
        self._whole, self._pieces_left = cache(self._parse), _MOST_PIECES
        self._column_words = {
            name: column_words(deck, name) for name in (*(one.name for one in deck.columns), NAME)
        }

    def read(self, text: str) -> s.Formula | None:
        words = words_of(_SPELLING.sub(self._spelling, folded(text)), self._deck)
        amounts = {amount for word in words if (amount := to_number(word)) is not None}
        if len(words) > _MOST_WORDS or len(amounts) > _MOST_NUMBERS:
            return None
        if any(max(abs(one.numerator), one.denominator) > _LARGEST_NUMBER for one in amounts):
            return None
        self._tables += [phrases_with(amount, self._deck).tests for amount in amounts]
        return self._whole(words, "")

    def _spelling(self, found: re.Match[str]) -> str:
        """Letters must not be boiled down, so a word of our own takes their place."""
        if len(letters := found[2] or found[4]) > 3 or (
            letters in ("a", "two") and re.match(r" \w{4}", found.string[found.end() :])
        ):
            return found[0]
        word = f"spelling{len(self._spellings)}"
        self._spellings[word,] = s.Spelling(s.Cell(NAME), _HOWS.get(found[1], "contains"), letters)
        return word

    def _parse(self, words: Words, subject: str) -> s.Formula | None:
        """`subject` is the column of the clause before, as in "the water is cool or warm"."""
        give_way()
        self._pieces_left -= 1
        if self._pieces_left < 0:
            raise IkydError("There are too many ways to read that.")
        while words[:1] in (("IT",), (",",)) or words[-1:] == (",",):
            words = words[:-1] if words[-1] == "," else words[1:]
        if not words:
            return None
        return (
            self._test(words, subject)
            or self._list(words, subject)
            or next(filter(None, self._joined(words, subject)), None)
        )

    def _test(self, words: Words, subject: str) -> s.Formula | None:
        bare = without(words, "not", ",", "IT")
        present = set(bare)
        named = [
            (column, without(bare, *its_words))
            for column, its_words in self._column_words.items()
            if not present.isdisjoint(its_words)
        ]
        keys = [(subject, bare), ("", bare), *named]
        found = [table.get(key) for key in keys for table in self._tables]
        test = next(filter(None, [self._spellings.get(without(bare, "name", "word")), *found]), None)
        if test is None or words.count("not") > 1 or "IT" in words:
            return None
        return s.negated(test) if "not" in words else test

    def _list(self, words: Words, subject: str) -> s.Formula | None:
        """Returns a test for values of one column, such as "not 1, 2 or 3", and "cats and goats"."""
        first, *others = (
            tuple(part.split()) for part in re.split(r"(?:,? ?\b(?:or|and)\b|,)", " ".join(words))
        )
        opening = self._test(without(first, "not"), subject)
        if not others or not isinstance(opening, s.Compare) or not isinstance(cell := opening.term, s.Cell):
            return None
        values = []
        for test in (opening, *(self._tables_say(cell.column, part) for part in others)):
            if not (isinstance(test, s.Compare) and test.sign == "=" and isinstance(test.other, s.Constant)):
                return None
            values.append(test.other.value)
        listed = s.OneOf(cell, tuple(values))
        return s.Not(listed) if "not" in first else listed

    def _tables_say(self, column: str, words: Words) -> s.Formula | None:
        return next(filter(None, (table.get((column, words)) for table in self._tables)), None)

    def _pair(
        self, joint: type[s.And] | type[s.Or], left: Words, right: Words, subject: str
    ) -> s.Formula | None:
        one = self._whole(left, subject)
        other = one and self._whole(right, [subject, *(cell.column for cell in s.cells(one))][-1])
        return one and other and s.joined(joint, (one, other))

    def _joined(self, words: Words, subject: str) -> Iterator[s.Formula | None]:
        """The loosest join is tried first."""
        depths = [words[:at].count("(") - words[:at].count(")") for at in range(len(words))]
        outer = [at for at, depth in enumerate(depths) if not depth]
        if words[0] == "(" and words[-1] == ")" and outer == [0]:
            yield self._whole(words[1:-1], subject)
        if words[0] == "if":
            yield self._choice(words, outer)
            return
        for at in outer[1:]:
            if words[at : at + 3] == ("if", "and", "if"):  # What is left of "if and only if".
                one, other = self._whole(words[:at], subject), self._whole(words[at + 3 :], "")
                yield one and other and s.Iff(one, other)
        if words[-1] == "not":  # What is left of "but not both".
            either = self._whole(words[: -2 if words[-2:-1] == ("and",) else -1], subject)
            if isinstance(either, s.Or) and len(either.parts) == 2:
                yield s.If(either.parts[0], s.Not(either.parts[1]), either.parts[1])
        if words[:2] == ("not", "(") and words[-1] == ")" and len(outer) == 2:
            yield (inner := self._whole(words[1:], subject)) and s.negated(inner)
        joints: dict[str, type[s.And] | type[s.Or]] = {"or": s.Or, "and": s.And}
        places = [at for at in outer[1:] if words[at] in joints]
        for at in sorted(places, key=lambda at: (words[at - 1] != ",", words[at] != "or")):
            joint, left = joints[words[at]], words[:at]
            if left[-1] != ",":  # In "A, B or C" the comma is an "or" too.
                left = tuple(
                    words[at] if word == "," and not depths[n] else word for n, word in enumerate(left)
                )
            yield self._pair(
                joint, words[:at] if self._list(words[:at], subject) else left, words[at + 1 :], subject
            )
        if not places and "not" not in words:  # As in "big red stars".
            yield from (self._pair(s.And, words[:at], words[at:], "") for at in outer[1:])

    def _choice(self, words: Words, outer: list[int]) -> s.Formula | None:
        then, otherwise = (
            next((at for at in outer if words[at] == word), 0) for word in ("then", "otherwise")
        )
        if then and not otherwise:
            one, two = self._whole(words[1:then], ""), self._whole(words[then + 1 :], "")
            return one and two and s.Implies(one, two)
        if not 0 < then < otherwise:
            return None
        one, two, three = (
            self._whole(part, "")
            for part in (words[1:then], words[then + 1 : otherwise], words[otherwise + 1 :])
        )
        return one and two and three and s.If(one, two, three)
