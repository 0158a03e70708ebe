"""A generated space. It keeps only how each rule joins two others, and makes the rest when asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ikyd.common.bitsets import Answers, members
from ikyd.common.giving_way import give_way
from ikyd.common.translation import ngettext
from ikyd.inference.induction.situations import (
    NO,
    UNKNOWN,
    YES,
    Bytes,
    Flags,
    answers,
    bitset,
    distinct,
    flags,
    lanes,
    situations,
)
from ikyd.inference.induction.spaces import Space, Tallies
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule

BitWords = NDArray[np.uint64]
# Tables and bitsets that can be made again are kept up to about this many bytes.
_KEPT_BYTES = 50_000_000


class Joins(Sequence[Rule]):
    """The leaves, and then each rule as the places of its two parts."""

    def __init__(
        self, leaves: Sequence[Rule], left: NDArray[np.intp], right: NDArray[np.intp], is_or: Flags
    ) -> None:
        self.leaves, self.left, self.right, self.is_or = leaves, left, right, is_or
        self._made = lru_cache(maxsize=4096)(self._make)

    def __reduce__(self) -> tuple[object, ...]:
        return Joins, (self.leaves, self.left, self.right, self.is_or)

    def __len__(self) -> int:
        return len(self.leaves) + len(self.left)

    @overload
    def __getitem__(self, place: int) -> Rule: ...
    @overload
    def __getitem__(self, place: slice) -> list[Rule]: ...
    def __getitem__(self, place: int | slice) -> Rule | list[Rule]:
        at = range(len(self))[place]
        return self._made(at) if isinstance(at, int) else [*map(self._made, at)]

    def _make(self, place: int) -> Rule:
        if (at := place - len(self.leaves)) < 0:
            return self.leaves[place]
        joint = s.Or if self.is_or[at] else s.And
        parts = (self._made(int(side[at])).formula for side in (self.left, self.right))
        return self.leaves[0].deck.rule_of(s.joined(joint, parts))

    def texts(self, places: Iterator[int]) -> list[str]:
        """Each rule's `text`, many times faster than making the rule."""
        left, right, is_or = self.left.tolist(), self.right.tolist(), self.is_or.tolist()
        leaves = len(self.leaves)

        def joined(at: int) -> str:
            return f"{part(left[at], is_or[at])} {'or' if is_or[at] else 'and'} {part(right[at], is_or[at])}"

        @cache
        def part(place: int, of_or: bool) -> str:
            if place < leaves:
                return s.spelled(self.leaves[place].formula, s.BINDINGS[s.Or if of_or else s.And])
            text = joined(place - leaves)
            return f"({text})" if is_or[place - leaves] and not of_or else text

        return [self.leaves[place].text if place < leaves else joined(place - leaves) for place in places]


class Votes(NamedTuple):
    """After one previous card: each kind of card's votes, as rows of bits over the rules."""

    kind_of_card: NDArray[np.intp]
    surely: BitWords
    # The same array as `surely`, if no test is unknown.
    may: BitWords
    # The two again, with no word shared by rules of two sizes, over a row for every rule.
    by_size: BitWords


class GeneratedSpace(Space):
    """Its rules run from short to long. Each test divides a rule's weight by the number of leaves."""

    is_generated = True
    rules: Joins

    def __init__(self, rules: Joins, ends: Sequence[int], judged_on: Deck | None = None) -> None:
        """Two rules have one meaning if they agree on the cards of `judged_on`, by default their own."""
        super().__init__(rules.leaves[0].deck, rules.leaves)
        self._judged_on = judged_on or self.deck
        self.rules, self.everything = rules, (1 << len(rules)) - 1
        self._ends = ends
        self._levels = {
            size: range(*span) for size, span in enumerate(pairwise([0, *ends])) if span[0] < span[1]
        }
        self._level_weights = np.array([float(max(len(rules.leaves), 2)) ** -size for size in self._levels])
        self._or_mask = rules.is_or.view(np.uint8) * np.uint8(255)
        self._words = (len(rules) + 63) // 64
        spans = [np.arange(level.start // 64, (level.stop + 63) // 64) for level in self._levels.values()]
        self._word_places = np.concatenate(spans)
        self._word_masks = np.concatenate(
            [
                self._as_words(_span(level))[span]
                for level, span in zip(self._levels.values(), spans, strict=True)
            ]
        )
        self._word_levels = np.repeat(np.eye(len(spans), dtype=np.float32), [*map(len, spans)], axis=0)
        table_bytes = 5 * len(self.deck) * self._words * 8
        self._table = lru_cache(maxsize=max(1, _KEPT_BYTES // table_bytes))(self._make_table)
        self._most_votes = max(8, _KEPT_BYTES // (2 * self._words * 8))
        if not self.looks_back and len(self.deck) <= self._most_votes:
            for card in self.deck:
                self.spared(card, None)

    def __reduce__(self) -> tuple[object, ...]:
        """Its caches can't be pickled, and needn't be."""
        return GeneratedSpace, (self.rules, self._ends, self._judged_on)

    def _as_words(self, rules: int) -> BitWords:
        return np.frombuffer(rules.to_bytes(self._words * 8, "little"), "<u8")

    def _evaluated(self, of_leaves: Flags) -> Iterator[Bytes]:
        """From the leaves' bits in some lanes, every rule's: a byte a rule for each eight lanes."""
        rules, leaves = self.rules, len(self.rules.leaves)
        for eight in np.packbits(of_leaves, axis=0, bitorder="little"):
            give_way()
            values = np.zeros(self._words * 64, np.uint8)
            values[:leaves] = eight
            for level in self._levels.values():
                if level.start >= leaves:
                    span = slice(level.start - leaves, level.stop - leaves)
                    one, other = values.take(rules.left[span]), values.take(rules.right[span])
                    values[level.start : level.stop] = one & other | (one | other) & self._or_mask[span]
            yield values

    def _rows(self, of_leaves: Flags) -> BitWords:
        rows = np.empty((len(of_leaves), self._words * 8), np.uint8)
        for first, values in zip(range(0, len(rows), 8), self._evaluated(of_leaves), strict=True):
            for bit in range(min(8, len(rows) - first)):
                rows[first + bit] = np.packbits(values & np.uint8(1 << bit), bitorder="little")
        return rows.view("<u8")

    def _make_table(self, previous: Card | None) -> Votes:
        said, kind_of_card = distinct(answers(self.rules.leaves, previous))
        surely = self._rows(said == YES)
        may = self._rows(said != NO) if (said == UNKNOWN).any() else surely
        stacked = np.concatenate(
            [surely, *([] if may is surely else [may]), self._as_words(self.everything)[None]]
        )
        return Votes(kind_of_card, surely, may, stacked.take(self._word_places, axis=1) & self._word_masks)

    def _after(self, previous: Card | None) -> Votes:
        return self._table(previous if self.looks_back else None)

    def _vote(self, card: Card, previous: Card | None) -> Answers:
        if len(self._votes) >= self._most_votes:
            self._votes.clear()
            self._spared.clear()
        table = self._after(previous)
        kind = table.kind_of_card[card.index]
        yes = int.from_bytes(table.surely[kind].tobytes(), "little")
        may = yes if table.may is table.surely else int.from_bytes(table.may[kind].tobytes(), "little")
        return Answers(yes, self.everything ^ may)

    def all_votes(self, previous: Card | None) -> list[Answers]:
        return [self.votes(card, previous) for card in self.deck]

    def tallies(self, rules: int, previous: Card | None) -> Tallies:
        table = self._after(previous)
        ones = np.bitwise_count(table.by_size & self._as_words(rules).take(self._word_places))
        # Counts below 16 million are exact as float32, which has the fastest product.
        by_size = ones.astype(np.float32) @ self._word_levels
        sums = by_size @ np.array([np.ones(len(self._levels)), self._level_weights]).T
        yes = sums.take(table.kind_of_card, axis=0)
        may = yes if table.may is table.surely else sums.take(table.kind_of_card + len(table.surely), axis=0)
        return Tallies(yes.T, (sums[-1] - may).T, sums[-1])

    def weight(self, rules: int) -> float:
        counts = [(rules & _span(level)).bit_count() for level in self._levels.values()]
        return float(self._level_weights @ counts)

    def prior(self) -> NDArray[np.float64]:
        return np.repeat(self._level_weights, [*map(len, self._levels.values())])

    def sizes(self, previous: Card | None) -> NDArray[np.int64]:
        table, sizes = self._after(previous), np.zeros(len(self.rules), np.int64)
        for row, cards in zip(table.may, np.bincount(table.kind_of_card), strict=True):
            sizes += cards * np.unpackbits(row.view(np.uint8), count=len(sizes), bitorder="little")
        return sizes

    def _lanes(self, rules: Sequence[Rule]) -> Flags:
        deck = self._judged_on
        return lanes(situations(rules if deck is self.deck else [deck.rule_of(one.formula) for one in rules]))

    def meanings(self, rules: int) -> Bytes:
        wanted = np.flatnonzero(flags(rules, len(self.rules)))
        every = self._lanes(self.rules.leaves)
        return np.stack([values[wanted] for values in self._evaluated(every)], axis=1)

    def find(self, wanted: Rule) -> int | None:
        both = self._lanes([*self.rules.leaves, wanted])
        alike = np.ones(len(self.rules), np.bool_)
        for values, eight in zip(
            self._evaluated(both[:, :-1]), np.packbits(both[:, -1], bitorder="little"), strict=True
        ):
            alike &= values[: len(alike)] == eight
        return int(alike.argmax()) if alike.any() else None

    def texts(self, rules: int) -> list[str]:
        return self.rules.texts(members(rules))

    def families(self, rules: int) -> dict[str, int]:
        named = {
            ngettext("{n} condition", "{n} conditions", n).format(n=n): rules & _span(one)
            for n, one in self._levels.items()
        }
        return {name: some for name, some in named.items() if some}

    def mentioning(self, word: str) -> int:
        """A rule mentions whatever one of its tests does."""
        found = flags(Space(self.deck, self.rules.leaves).mentioning(word), len(self.rules.leaves))
        found = np.concatenate([found, np.zeros(len(self.rules.left), np.bool_)])
        for level in self._levels.values():
            if (start := level.start - len(self.rules.leaves)) >= 0:
                span = slice(start, start + len(level))
                found[level.start : level.stop] = found[self.rules.left[span]] | found[self.rules.right[span]]
        return bitset(found)


def _span(places: range) -> int:
    return (1 << places.stop) - (1 << places.start)
