"""A generated space keeps only how each rule joins two others, and makes the rest when asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ikyd.common.bit_arrays import flags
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
    """This list of rules has the leaves, and then holds each rule as only the places of its two parts."""

    def __init__(
        self, leaves: Sequence[Rule], left: NDArray[np.intp], right: NDArray[np.intp], is_or: Flags
    ) -> None:
        self.leaves = leaves
        self.left = left
        self.right = right
        self.is_or = is_or
        self._rule_at = lru_cache(maxsize=4096)(self._make)

    def __reduce__(self) -> tuple[object, ...]:
        return Joins, (self.leaves, self.left, self.right, self.is_or)

    def __len__(self) -> int:
        return len(self.leaves) + len(self.left)

    @overload
    def __getitem__(self, place: int) -> Rule: ...
    @overload
    def __getitem__(self, place: slice) -> list[Rule]: ...
    def __getitem__(self, place: int | slice) -> Rule | list[Rule]:
        # A range deals with negative places and slices, and raises the IndexError.
        wanted = range(len(self))[place]
        if isinstance(wanted, int):
            return self._rule_at(wanted)
        return [*map(self._rule_at, wanted)]

    def _make(self, place: int) -> Rule:
        if place < len(self.leaves):
            return self.leaves[place]
        join = place - len(self.leaves)
        joint = s.Or if self.is_or[join] else s.And
        parts = (self._rule_at(int(side[join])).formula for side in (self.left, self.right))
        return self.leaves[0].deck.rule_of(s.joined(joint, parts))

    def texts(self, places: Iterator[int]) -> list[str]:
        """Returns the `text` of the rule at each place, many times faster than making the rule would."""
        left, right, is_or = self.left.tolist(), self.right.tolist(), self.is_or.tolist()
        leaves = len(self.leaves)

        def joined(join: int) -> str:
            of_or = is_or[join]
            word = "or" if of_or else "and"
            return f"{part(left[join], of_or)} {word} {part(right[join], of_or)}"

        @cache
        def part(place: int, of_or: bool) -> str:
            """Returns a rule's text as part of an "or" or of an "and", in brackets if it needs them."""
            if place < leaves:
                return s.spelled(self.leaves[place].formula, s.BINDINGS[s.Or if of_or else s.And])
            text = joined(place - leaves)
            return f"({text})" if is_or[place - leaves] and not of_or else text

        return [self.leaves[place].text if place < leaves else joined(place - leaves) for place in places]


class Votes(NamedTuple):
    """This table has the votes on each kind of card after one previous card, as rows of bits over the rules.

    Two cards are of one kind if every leaf answers them alike.
    """

    kind_of_card: NDArray[np.intp]
    surely: BitWords
    # This is the same array as `surely`, if no test is unknown.
    may: BitWords
    # This has the rows of `surely`, then any of `may`'s own, and last a row with every rule's bit set. Its
    # words are regrouped so that none holds rules of two sizes.
    by_size: BitWords


class GeneratedSpace(Space):
    """The rules run from short to long. Each test divides a rule's weight by the number of leaves."""

    is_generated = True
    rules: Joins

    def __init__(self, rules: Joins, ends: Sequence[int], judged_on: Deck | None = None) -> None:
        """`ends` has the place at which the rules of each size end, from size 0.

        Two rules have one meaning if they agree on the cards of `judged_on`, which is by default their own
        deck.
        """
        super().__init__(rules.leaves[0].deck, rules.leaves)
        self._judged_on = judged_on or self.deck
        self.rules = rules
        self.everything = (1 << len(rules)) - 1
        self._ends = ends
        # A level has the places of all the rules of one size.
        self._levels = {
            size: range(start, stop)
            for size, (start, stop) in enumerate(pairwise([0, *ends]))
            if start < stop
        }
        self._level_weights = np.array([float(max(len(rules.leaves), 2)) ** -size for size in self._levels])
        self._or_mask = rules.is_or.view(np.uint8) * np.uint8(255)
        # A bitset of the rules takes this many words of 64 bits.
        self._words = (len(rules) + 63) // 64
        self._group_words_by_level()
        table_bytes = 5 * len(self.deck) * self._words * 8
        self._table = lru_cache(maxsize=max(1, _KEPT_BYTES // table_bytes))(self._make_table)
        self._most_votes = max(8, _KEPT_BYTES // (2 * self._words * 8))
        # If every card's votes can be kept, they are worked out at once.
        if not self.looks_back and len(self.deck) <= self._most_votes:
            for card in self.deck:
                self.spared(card, None)

    def _group_words_by_level(self) -> None:
        """Lists the words of each level, so that a bitset's rules can be counted by size.

        A word that two levels share is listed for each, with a mask that keeps only that level's bits.
        """
        places = []
        masks = []
        for level in self._levels.values():
            level_words = np.arange(level.start // 64, (level.stop + 63) // 64)
            places.append(level_words)
            masks.append(self._as_words(_span(level))[level_words])
        self._word_places = np.concatenate(places)
        self._word_masks = np.concatenate(masks)
        # This has a row for each listed word, with a 1 in the column of its level.
        self._word_levels = np.repeat(np.eye(len(places), dtype=np.float32), [*map(len, places)], axis=0)

    def __reduce__(self) -> tuple[object, ...]:
        """Leaves out the caches, which can't be pickled and needn't be."""
        return GeneratedSpace, (self.rules, self._ends, self._judged_on), {"made_from": self.made_from}

    def _as_words(self, rules: int) -> BitWords:
        return np.frombuffer(rules.to_bytes(self._words * 8, "little"), "<u8")

    def _evaluated(self, of_leaves: Flags) -> Iterator[Bytes]:
        """Works out every rule's bits in some lanes, from the leaves' bits in them.

        For each eight lanes, it yields an array with a byte for each rule.
        """
        rules = self.rules
        leaves = len(rules.leaves)
        for leaf_bytes in np.packbits(of_leaves, axis=0, bitorder="little"):
            give_way()
            values = np.zeros(self._words * 64, np.uint8)
            values[:leaves] = leaf_bytes
            for level in self._levels.values():
                if level.start >= leaves:
                    span = slice(level.start - leaves, level.stop - leaves)
                    one, other = values.take(rules.left[span]), values.take(rules.right[span])
                    # The mask keeps the second term only for an "or".
                    values[level.start : level.stop] = (one & other) | ((one | other) & self._or_mask[span])
            yield values

    def _rows(self, of_leaves: Flags) -> BitWords:
        """Returns a row of bits over all the rules for each lane, given the leaves' bits in it."""
        rows = np.empty((len(of_leaves), self._words * 8), np.uint8)
        for first, values in zip(range(0, len(rows), 8), self._evaluated(of_leaves), strict=True):
            for bit in range(min(8, len(rows) - first)):
                rows[first + bit] = np.packbits(values & np.uint8(1 << bit), bitorder="little")
        return rows.view("<u8")

    def _make_table(self, previous: Card | None) -> Votes:
        by_kind, kind_of_card = distinct(answers(self.rules.leaves, previous))
        surely = self._rows(by_kind == YES)
        may = surely
        blocks = [surely]
        if (by_kind == UNKNOWN).any():
            may = self._rows(by_kind != NO)
            blocks.append(may)
        blocks.append(self._as_words(self.everything)[None])
        by_size = np.concatenate(blocks).take(self._word_places, axis=1) & self._word_masks
        return Votes(kind_of_card, surely, may, by_size)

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
        # Each row of the table has become a count and a weight.
        yes = sums.take(table.kind_of_card, axis=0)
        may = yes if table.may is table.surely else sums.take(table.kind_of_card + len(table.surely), axis=0)
        total = sums[-1]
        return Tallies(yes.T, (total - may).T, total)

    def weight(self, rules: int) -> float:
        counts = [(rules & _span(level)).bit_count() for level in self._levels.values()]
        return float(self._level_weights @ counts)

    def prior(self) -> NDArray[np.float64]:
        return np.repeat(self._level_weights, [*map(len, self._levels.values())])

    def sizes(self, previous: Card | None) -> NDArray[np.int64]:
        table = self._after(previous)
        sizes = np.zeros(len(self.rules), np.int64)
        for row, cards in zip(table.may, np.bincount(table.kind_of_card), strict=True):
            sizes += cards * np.unpackbits(row.view(np.uint8), count=len(sizes), bitorder="little")
        return sizes

    def _lanes(self, rules: Sequence[Rule]) -> Flags:
        """Returns the rules' lanes, on the deck by which meanings are judged."""
        if self._judged_on is not self.deck:
            rules = [self._judged_on.rule_of(rule.formula) for rule in rules]
        return lanes(situations(rules))

    def meanings(self, rules: int) -> Bytes:
        wanted = np.flatnonzero(flags(rules, len(self.rules)))
        leaf_lanes = self._lanes(self.rules.leaves)
        return np.stack([values[wanted] for values in self._evaluated(leaf_lanes)], axis=1)

    def find(self, wanted: Rule) -> int | None:
        all_lanes = self._lanes([*self.rules.leaves, wanted])
        wanted_bytes = np.packbits(all_lanes[:, -1], bitorder="little")
        alike = np.ones(len(self.rules), np.bool_)
        for values, wanted_byte in zip(self._evaluated(all_lanes[:, :-1]), wanted_bytes, strict=True):
            agreeing = values[: len(alike)] == wanted_byte
            alike &= agreeing
        return int(alike.argmax()) if alike.any() else None

    def texts(self, rules: int) -> list[str]:
        return self.rules.texts(members(rules))

    def families(self, rules: int) -> dict[str, int]:
        """Splits a bitset of rules by their sizes, since generated rules have no families of their own."""
        families = {}
        for size, level in self._levels.items():
            of_this_size = rules & _span(level)
            if of_this_size:
                name = ngettext("{n} condition", "{n} conditions", size).format(n=size)
                families[name] = of_this_size
        return families

    def mentioning(self, word: str) -> int:
        """Returns the bitset of the rules that have a test which mentions a word."""
        rules = self.rules
        leaves = len(rules.leaves)
        mentions = np.zeros(len(rules), np.bool_)
        mentions[:leaves] = flags(Space(self.deck, rules.leaves).mentioning(word), leaves)
        for level in self._levels.values():
            if level.start >= leaves:
                span = slice(level.start - leaves, level.stop - leaves)
                mentions[level.start : level.stop] = mentions[rules.left[span]] | mentions[rules.right[span]]
        return bitset(mentions)


def _span(places: range) -> int:
    """Returns the bitset of a range of places."""
    return (1 << places.stop) - (1 << places.start)
