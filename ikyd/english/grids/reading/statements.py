"""This module reads a clue that may say several things, by cutting it into clauses in each way that works."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Literal

from ikyd.english.grids.reading.accounting import left_out
from ikyd.english.grids.reading.markers import COMPARATIVES, FILLER, ITEM, ClueBit, marker_in, text_of
from ikyd.english.grids.reading.phrases import SimpleClause, all_together
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import words
from ikyd.english.grids.reading.vocabulary import (
    AUXILIARIES,
    COMMON_VERBS,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    POSSESSIVES,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
)
from ikyd.rules.grids.drafts import ClueCandidate, ClueProviso

Bits = tuple[ClueBit, ...]
_BREAKS = words(". ; , and but while whereas although though yet however")
_MOST_CANDIDATES = 12
# A clue is cut into no more clauses than this, in all the ways that are tried.
MOST_CLAUSES = 600


class StatementReader:
    """It reads one clue, with its items taken in any number of ways."""

    def __init__(self, setting: PuzzleSetting) -> None:
        self.setting = setting
        self.clauses_left = MOST_CLAUSES
        self._known: dict[Bits, list[ClueCandidate]] = {}
        self._simple: dict[Bits, list[ClueCandidate]] = {}

    def whole(self, bits: Bits) -> list[ClueCandidate]:
        """Returns the candidates for a whole clue, one half of which may depend on the other."""
        bits = _trimmed(bits)
        found = self.candidates(bits)
        if any(not one.doubts for one in found) or {".", ";"} & {bit.key for bit in bits}:
            return found
        for left, right, sign, is_turned, cost in _halves(bits):
            # In "If Ann has the cat, she is 7", the second half borrows its subject.
            subject = [bit for bit in left if bit.key == ITEM][:1]
            if right and right[0].key in PRONOUNS | POSSESSIVES:
                right = (*subject, *right)
            halves = self.candidates(left), self.candidates(right)
            for first, second in product(*(halves[::-1] if is_turned else halves)):
                # What is passed over in a proviso can't be left out safely.
                if first.readings and second.readings:
                    link = ClueCandidate(
                        (), cost, doubts=first.cautions, proviso=ClueProviso(first.readings, sign)
                    )
                    found = [*found, replace(first, readings=()) + second + link]
        return found

    def candidates(self, bits: Bits) -> list[ClueCandidate]:
        bits = _trimmed(bits)
        if bits not in self._known:
            found = self._with_a_relative(bits) or self._clause(bits)
            if not any(one.cost < 1 for one in found):
                found = [*found, *self._cut(bits), *self._with_a_plain_and(bits)]
            self._known[bits] = sorted(found, key=lambda one: one.cost)[:_MOST_CANDIDATES]
        return self._known[bits]

    def _clause(self, bits: Bits) -> list[ClueCandidate]:
        if bits not in self._simple:
            self.clauses_left -= 1
            self._simple[bits] = (
                SimpleClause(self.setting, bits).candidates() if self.clauses_left > 0 else []
            )
        return self._simple[bits]

    def _with_a_relative(self, bits: Bits) -> list[ClueCandidate]:
        """Reads "Ann, who has the cat, is 7" as two statements about Ann."""
        keys = [bit.key for bit in bits]
        for start in range(1, len(keys) - 1):
            if (
                keys[start] == ","
                and keys[start + 1] in ("who", "whose", "which", "not")
                and ITEM in keys[:start]
            ):
                end = keys.index(",", start + 1) if "," in keys[start + 1 :] else len(keys)
                main, aside = bits[:start] + bits[end + 1 :], bits[start + 2 : end]
                named = [bit for bit in bits[:start] if bit.key == ITEM]
                if keys[start + 1] == "not":
                    # In "Ann, not Bo, has the cat", the rest is denied of Bo.
                    if len(named) > 1 or end == len(keys):
                        continue
                    said = self.candidates((*aside, bits[start + 1], *bits[end + 1 :]))
                else:
                    said = self.candidates((named[-1], *aside))
                said = said or [left_out(text_of(bits[start + 1 : end]), 4)]
                return all_together([self.candidates(main) or [left_out(text_of(main), 4)], said])
        return []

    def _cut(self, bits: Bits) -> list[ClueCandidate]:
        found = []
        for at, bit in enumerate(bits):
            is_a_second_denial = (
                bit.key == "nor" and bits[at + 1 : at + 2] and bits[at + 1].key in AUXILIARIES
            )
            if self.clauses_left <= 0 or not at or bits[at - 1].key in _BREAKS:
                continue
            if bit.key in _BREAKS or is_a_second_denial:
                left, right = bits[:at], _trimmed(bits[at:])
                first = self._with_a_relative(left) or self._clause(left)
                is_a_sentence = bit.key in (".", ";")
                if first:
                    rest = self._continued(
                        left, right, is_against="but" in [one.key for one in bits[at : at + 2]]
                    )
                    # To leave out an "or" would be to claim more than the clue does.
                    if not rest and (
                        is_a_sentence or not {"or", "unless", "if"} & {one.key for one in right}
                    ):
                        rest = [left_out(text_of(right), 5)]
                    found += all_together([first, [ClueCandidate(cost=0.2)], rest])
                elif is_a_sentence:
                    rest = self._continued(left, right, is_against=False)
                    found += all_together([[left_out(text_of(left), 5)], rest])
        return found

    def _continued(self, left: Bits, right: Bits, *, is_against: bool) -> list[ClueCandidate]:
        """Reads what follows a break, which may borrow its subject or more from what went before."""
        named = [at for at, bit in enumerate(left) if bit.key == ITEM]
        keys = [bit.key for bit in right]
        if ITEM not in keys and not marker_in(right):
            return []
        if not named:
            return self.candidates(right)
        subject = left[named[0]]
        has_one_subject = not {"and", "or", "nor"} & {
            bit.key for bit in left[: named[min(1, len(named) - 1)]]
        }
        if keys[0] in ("nor", "neither", "so") and keys[1] in AUXILIARIES:
            if PRONOUNS & {*keys[2:3]}:
                return self.candidates((subject, replace(right[0], key="not"), *right[2:]))
            is_bare = keys.count(ITEM) == 1 and has_one_subject
            return self._clause((*right[2:], *left[named[0] + 1 :])) if is_bare else []
        if keys[0] not in DETERMINERS - POSSESSIVES | PREPOSITIONS | {
            ITEM,
            "neither",
            "either",
            "none",
            "no",
            FILLER,
        }:
            # After a comparison, "but not Cy" may be about either side. "But not in red" can't be.
            is_a_fragment = keys[0] == "not" and not marker_in(right) and bool(marker_in(left))
            is_a_fragment &= not {"in", "at", "on", "with"} & {*keys[1:2]}
            if has_one_subject and not is_a_fragment and keys[0] not in ("or", "nor"):
                return self.candidates((subject, *right))
            return self.candidates(right)
        found = self.candidates(right)
        end = next((at for at, key in enumerate(keys) if key in _BREAKS), len(keys))
        if "or" not in keys[:end] and _is_a_noun_phrase(keys[:end], left[named[-1] + 1 :]):
            if is_against or keys[0] == "no" or (marker_in(right[:end]) and not marker_in(left)):
                borrowed: Bits = (subject,) if has_one_subject and not marker_in(left) else ()
            else:
                # Whatever was said of the last item is said of this one too.
                marker = marker_in(left)
                borrowed = (
                    left[: marker.at + 1] if marker else (*left[: named[-1]], replace(subject, key=FILLER))
                )
                if not marker and {"or", "either"} & {bit.key for bit in left}:
                    borrowed = (subject,)
            if borrowed:
                cost = 0 if keys[:end].count(ITEM) == 1 else 0.5
                found = [
                    *found,
                    *all_together([self.candidates((*borrowed, *right)), [ClueCandidate(cost=cost)]]),
                ]
        return found

    def _with_a_plain_and(self, bits: Bits) -> list[ClueCandidate]:
        """Reads a clause in which an "and" may be part of the theme, as in "the bed and breakfast"."""
        found = []
        for at in range(1, len(bits) - 1):
            near = [bits[at - 1].key, bits[at + 1].key]
            is_between_nouns = all(
                key.isalpha() and key not in FUNCTION_WORDS | COMMON_VERBS | NEGATIONS | COMPARATIVES
                for key in near
            )
            if bits[at].key == "and" and is_between_nouns:
                doubt = left_out(text_of(bits[at - 1 : at + 2]), 4)
                found += all_together([self._clause(bits[:at] + bits[at + 1 :]), [doubt]])
        return found


def _halves(bits: Bits) -> Iterator[tuple[Bits, Bits, Literal["->", "<->", "or", "xor"], bool, float]]:
    """Yields each way to cut a clue in two, with its sign, whether its proviso comes last, and a cost."""
    keys = [bit.key for bit in bits]
    for at in range(1, len(bits) - 1):
        left, right = bits[:at], bits[at + 1 :]
        if keys[0] in ("if", "unless"):
            if keys[at] == "then" or (keys[at] == "," and "then" not in keys):
                yield left[1:], right, "->" if keys[0] == "if" else "or", False, 0
        elif keys[at : at + 4] == ["if", "and", "only", "if"]:
            yield left, right[3:], "<->", False, 0
            return
        elif keys[at : at + 2] == ["only", "if"]:
            yield left, right[1:], "->", False, 0
        elif keys[at] == "if" and keys[at - 1] not in ("only", "even", "as"):
            yield left, right, "->", True, 0
        elif keys[at] == "unless":
            yield left, right, "or", False, 0
            yield left, right, "xor", False, 2
        elif keys[at] == "or" and not _is_a_noun_phrase(keys[at + 1 :], ()):
            left = left[1:] if keys[0] == "either" else left
            right = right[1:] if keys[at + 1] == "else" else right
            if keys[-2:] == ["not", "both"]:
                yield left, right[: -3 if keys[-3] == "but" else -2], "xor", False, 0
                continue
            yield left, right, "or", False, 0.3
            yield left, right, "xor", False, 0.8


def _is_a_noun_phrase(keys: list[str], usual_ending: Bits) -> bool:
    """Says whether some words only name a thing, as "the red hat" does and "a girl has the dog" doesn't."""
    if ITEM not in keys:
        return False
    opening = keys[: next(at for at, key in enumerate(keys) if key == ITEM or key in RELATIVES)]
    ending = keys[len(keys) - keys[::-1].index(ITEM) :]
    usual = {bit.key for bit in usual_ending} | {"'s", "old"}
    inside = keys[keys.index(ITEM) :] if not RELATIVES & {*keys} else ending
    return COMMON_VERBS.isdisjoint([*opening, *inside]) and len({*ending} - usual) <= 1


def _trimmed(bits: Bits) -> Bits:
    while bits and bits[0].key in _BREAKS:
        bits = bits[1:]
    while bits and bits[-1].key in (".", ";", ",", "however", "though"):
        bits = bits[:-1]
    return bits
