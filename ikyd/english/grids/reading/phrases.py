"""This module reads one clause. Its shape is told by its items and its small words, and the rest is theme."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, product

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.accounting import left_out, leftovers, link_in, trouble_with_a_plain_clause
from ikyd.english.grids.reading.choices import doubted
from ikyd.english.grids.reading.comparisons import compared
from ikyd.english.grids.reading.markers import ITEM, ClauseMarker, ClueBit, marker_in
from ikyd.english.grids.reading.odd_words import parting_in, with_odd_words
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import words
from ikyd.english.grids.reading.vocabulary import AVERSIONS, COPULAS, JOINTS, NEGATIONS, RELATIVES
from ikyd.rules.grids.drafts import ClueCandidate
from ikyd.rules.grids.readings import ClueReading

# A clause's outline has a letter for each item and each of these, and ">" for its marker.
_LETTERS = {
    **dict.fromkeys(JOINTS | {".", ";"}, "B"),
    **dict.fromkeys(NEGATIONS, "n"),
    **{ITEM: "@", ",": ",", "and": "A", "or": "O", "nor": "R", "either": "E", "neither": "N", "none": "N"},
}
_SUBJECTS = {
    "neither": r"N@(?:[,ROA]@)*[ROA]@",
    "either": r"E?@(?:[,O]@)*O@",
    "each": r"@(?:[,A]@)*A@",
}
_DIFFERENT = words("different distinct separate")
_MOST_CANDIDATES = 12


def all_together(parts: Iterable[Sequence[ClueCandidate]]) -> list[ClueCandidate]:
    """Returns the cheapest ways to take one candidate from each of some lists."""
    found = [ClueCandidate()]
    for part in parts:
        sums = [one + other for one, other in product(found, part)]
        found = sorted((one for one in sums if one.is_consistent), key=lambda one: one.cost)[
            :_MOST_CANDIDATES
        ]
    return found


class SimpleClause:
    def __init__(self, setting: PuzzleSetting, bits: Sequence[ClueBit]) -> None:
        self.setting = setting
        self.bits = _without_repeats(bits)
        self.keys = [bit.key for bit in self.bits]
        self.items = tuple(bit.item for bit in self.bits if bit.key == ITEM)
        self.marker: ClauseMarker | None = None
        # The places of the bits that the reading accounts for, beside its marker's.
        self.used: set[int] = set()
        self.unexplained = ClueCandidate()

    def candidates(self) -> list[ClueCandidate]:
        if not self.items or not self._negations_are_plain():
            return []
        found = self._pairs() or self._all_different()
        if not found:
            self.used = set()
            self.marker = marker_in(self.bits)
            self.used |= self.marker.used if self.marker else set()
            found = self._statement()
            if not self.marker and re.fullmatch("@[,nEN]*@[@,ORn]*", self._outline()):
                found = [with_odd_words(self.setting, self.bits, one) for one in found]
        return all_together([found, [leftovers(self.setting, self.bits, self.used) + self.unexplained]])

    def _outline(self) -> str:
        letters = []
        for at, key in enumerate(self.keys):
            if self.marker and at == self.marker.at:
                letters.append(">")
            if at not in self.used:
                letters.append(_LETTERS.get(key, ""))
        outline = re.sub(",+", ",", "".join(letters))
        return re.sub(r"(?<!@),|,(?!@)", "", outline).removesuffix("E")

    def _negations_are_plain(self) -> bool:
        """Says whether each "not" reaches an item, which it doesn't in "The boy who can't swim is 7"."""
        for at, key in enumerate(self.keys):
            if key in ("not", "never", "without") and RELATIVES & {*self.keys[max(at - 2, 0) : at]}:
                for word in self.keys[at + 2 :]:
                    if word == ITEM or word in RELATIVES:
                        break
                    if word in words("is was has does owns likes lives"):
                        return False
        return True

    def _is(self, one: int, other: int, *, holds: bool = True) -> list[ClueCandidate]:
        if self.setting.category_of(one) != self.setting.category_of(other):
            return [ClueCandidate((ClueReading("is", (one, other), holds),))]
        return []

    def _as_one(self, items: Sequence[int]) -> list[ClueCandidate]:
        """Returns the candidate that the items of one phrase go together, as in "Ann's cat"."""
        if len({self.setting.category_of(item) for item in items}) < len(items):
            return []
        readings = tuple(ClueReading("is", (items[0], other)) for other in items[1:])
        return [ClueCandidate(readings, len(readings))]

    def _pairs(self) -> list[ClueCandidate]:
        """Reads "Of A and B, one is C and the other is D", and "A and B are C and D, in some order"."""
        text = " ".join(self.keys)
        if len(self.items) != 4:
            return []
        one, other, third, fourth = self.items
        outline = self._outline().replace(",", "")
        if outline == "@A@@A@" and "respectively" in self.keys:
            self.used.add(self.keys.index("respectively"))
            return all_together([self._is(one, third), self._is(other, fourth)])
        has_its_words = re.search(r"(=1|one) .*@.* (other|another) .*@|in (some|either|any) order", text)
        if not has_its_words or not re.fullmatch(r"@[AO]@B?@[AB]?@E?", outline):
            return []
        if one == other or third == fourth:
            return []
        self.used |= {at for at, key in enumerate(self.keys) if key == "other" or (key, at) == ("between", 0)}
        self.used |= {at for at, bit in enumerate(self.bits) if bit.token.text.casefold() == "one"}
        return [ClueCandidate((ClueReading("pairs", self.items),))]

    def _all_different(self) -> list[ClueCandidate]:
        """Reads "A, B and C are different people", and "The three people are A, B and C"."""
        first, last = self.keys.index(ITEM), len(self.keys) - self.keys[::-1].index(ITEM)
        counts = [
            at
            for at, bit in enumerate(self.bits)
            if bit.is_a_number and bit.token.value > 1 and not (first < at < last or bit.is_an_amount)
        ]
        is_said = not _DIFFERENT.isdisjoint(self.keys)
        is_a_roll = bool(counts or len(self.items) == self.setting.grid.size) and not COPULAS.isdisjoint(
            self.keys
        )
        if is_said:
            self.used |= {at for at, key in enumerate(self.keys) if key == "than" or key in _DIFFERENT}
        outline = self._outline().strip("B")
        if is_said and outline == "@@":
            return self._is(*self.items[:2], holds=False)
        if not (is_said or is_a_roll) or not re.fullmatch(r"@(?:[,AB]@)+", outline):
            return []
        if len({*self.items}) < len(self.items) or len(self.items) > self.setting.grid.size:
            return []
        right_counts = [at for at in counts if self.bits[at].token.value == len(self.items)]
        if not is_said and (marker_in(self.bits) or not (right_counts or self._is_a_bare_roll(first))):
            return []
        self.used |= {*right_counts[:1]} | {at for at in range(first) if self.keys[at] == "following"}
        found = ClueCandidate((ClueReading("different", self.items),))
        members = re.split(r"(?:,|\band\b)(?: and\b)?", " ".join(self.keys[first:last]))
        if not all(ITEM in member for member in members):
            found += doubted(_("Part of its list names no item, so our reading leaves that part out."))
        return [found]

    def _is_a_bare_roll(self, first: int) -> bool:
        """Says whether the clause lists everyone with no number, as in "The children are A, B and C"."""
        is_a_copula = [key in ("are", "were") for key in self.keys[:first]]
        return len(self.items) == self.setting.grid.size > 2 and any(is_a_copula)

    def _statement(self) -> list[ClueCandidate]:
        outline = self._outline()
        ones = {at for at, bit in enumerate(self.bits) if bit.token.text.casefold() == "one"}
        if self.marker:
            if found := self._inverted(outline):
                return found
        elif found := self._linked(outline) or self._of_parity(outline):
            return found
        elif outline == "n@@":
            outline = "@n@"
        elif outline == "@A@" and "same" in self.keys:
            outline = "@@"
        elif outline == "@A@n" and "same" in self.keys:
            outline = "@n@"
        elif outline in ("@A@@", "@A@,@") and ones and {"of", "between", "among"} & {*self.keys[:2]}:
            self.used |= ones
            return self._one_of(self.items[2], self.items[:2], is_exclusive=True)
        for kind, pattern in _SUBJECTS.items():
            if match := re.match(pattern, outline):
                count = match[0].count("@")
                return self._of_several(kind, self.items[:count], outline[match.end() :].lstrip(","))
        found = []
        for match in (re.match(rf"@(?:,?@){{{extra}}}", outline) for extra in range(min(len(self.items), 4))):
            if match:
                count = match[0].count("@")
                said = self._predicate(self.items[0], outline[match.end() :], self.items[count:])
                commas = [ClueCandidate(cost=match[0].count(",") / 2)]
                found += all_together([self._as_one(self.items[:count]), commas, said])
        if not self.marker and re.fullmatch("[@,n]+", outline):
            trouble = trouble_with_a_plain_clause(self.setting, self.bits)
            if trouble.doubts and outline == "@@":
                # "Ann thinks that the tuba is too big" may be a denial.
                found += [one + ClueCandidate(cost=1) for one in self._is(*self.items, holds=False)]
            return all_together([found, [trouble]])
        return found

    def _linked(self, outline: str) -> list[ClueCandidate]:
        """Reads a clause that may only be saying that its items are apart, as "Ann met the pilot" is."""
        if len(self.items) < 2 or not (link := link_in(self.setting, self.bits)):
            return []
        is_a_group = (link.words, outline) in (("with", "@A@@"), ("same", "@A@"))
        if outline == ("@A@" if link.words == "and" else "@@") or is_a_group:
            self.used |= link.used
            found = link.candidates(self.items)
            apart = found[0].readings
            kept = tuple(one for one in apart if self._is(*one.items))
            return [replace(found[0], readings=kept), *found[1:]] if kept else []
        is_plain = re.fullmatch("[@,n]+", outline) and link.words != "and"
        is_a_denial = link.words in AVERSIONS or parting_in(self.setting, self.bits)
        if (is_plain or is_a_denial) and (link.together is None or link.together > link.apart):
            self.unexplained = left_out(link.words)
        return []

    def _of_parity(self, outline: str) -> list[ClueCandidate]:
        """Reads "Ann's number is odd"."""
        said = [at for at, key in enumerate(self.keys) if key in ("even", "odd")]
        scales = {place: scale for place, scale in self.setting.scales.items() if not scale.is_as_listed}
        named = [place for place in scales if self.setting.is_named_by(place, self.keys)] or [*scales]
        is_of_a_number = len(said) == 1 and not {*self.keys[said[0] + 1 :][:1]} - {"number", "numbered"}
        if outline not in ("@", "@n") or len(named) != 1 or not is_of_a_number:
            return []
        remainder = int((self.keys[said[0]] == "odd") == (outline == "@"))
        pairs = zip(self.setting.grid.categories[named[0]].items, scales[named[0]].amounts, strict=True)
        fitting = tuple(item.id for item, amount in pairs if amount % 2 == remainder)
        self.used |= {*said}
        if len(fitting) < 2:
            return self._is(self.items[0], *fitting) if fitting else []
        return self._one_of(self.items[0], fitting, is_exclusive=True)

    def _inverted(self, outline: str) -> list[ClueCandidate]:
        """Reads a marker that doesn't stand between the two sides, as in "Next to Ann is Bo"."""
        assert self.marker is not None
        holds, shape = "n" not in outline, outline.replace("n", "", 1).replace(",", "")
        if self.marker.form == "beside" and shape in ("@A@>", "@A@", "@@>") and "n" not in shape:
            return self._compared(self.items, holds=holds)
        if self.marker.form == "end" and shape == ">@":
            return self._compared(self.items, holds=holds)
        if self.marker.form == "between" and outline in (">@A@@", ">@A@,@"):
            return self._compared((self.items[2], *self.items[:2]), holds=True)
        if self.marker.form in ("comparison", "beside") and shape == ">@@" and not outline.startswith("n"):
            # "The house to the left of" some house is the very next one, or else any on that side.
            found = self._compared(self.items[::-1], holds=holds)
            return all_together([found, [ClueCandidate(cost=0.5)]])
        return []

    def _compared(self, items: tuple[int, ...], *, holds: bool) -> list[ClueCandidate]:
        assert self.marker is not None
        found = compared(self.setting, self.bits, self.marker, items, holds=holds)
        if found or len(items) != 2 or not holds or self.marker.is_denied:
            return found
        # Whatever they are compared by, nobody is taller than herself.
        doubt = _("The grid has no order for {word}, so all that we take from it is that they are different.")
        doubts = doubted(doubt.format(word=quoted(self.marker.word)), 4)
        return [one + doubts for one in self._is(*items, holds=False)]

    def _of_several(self, kind: str, subjects: tuple[int, ...], outline: str) -> list[ClueCandidate]:
        others = self.items[len(subjects) :]
        if kind == "either":
            return self._one_of(others[0], subjects, is_exclusive=True) if outline == "@" else []
        if kind == "each":
            # Two things that are both one thing would be the same thing.
            if not re.search("[nN>]", outline):
                return []
            return all_together(self._predicate(one, outline, others) for one in subjects)
        if outline != "@":
            return all_together(self._predicate(one, f"n{outline}", others) for one in subjects)
        apt = tuple(one for one in subjects if self._is_apt(others[0], [one]))
        found = self._none_of(others[0], subjects)
        if len(apt) == 1 and others[0] not in subjects:
            found = self._is(apt[0], others[0], holds=False)
        if len({*map(self.setting.category_of, subjects)}) == 1:
            return found
        # Whoever says "neither A nor B" has two things in mind, and a puzzle may rest on that.
        apart = ClueCandidate(
            (ClueReading("different", (*subjects, others[0])),), 0.1, frozenset({("neither", 1)})
        )
        return [
            *all_together([found, [ClueCandidate(assumptions=frozenset({("neither", 0)}))]]),
            *([apart] if found else []),
        ]

    def _predicate(self, subject: int, outline: str, others: tuple[int, ...]) -> list[ClueCandidate]:
        if self.marker:
            return self._set_against(subject, outline, others)
        if outline in ("@", ",@", "n@"):
            return self._is(subject, others[0], holds=outline != "n@")
        if re.fullmatch(r"E?@(?:[,O]@)*O@", outline):
            return self._one_of(subject, others, is_exclusive="E" in outline)
        if re.fullmatch(r"(?:nE?|N)@(?:[,OR]@|Rn?@)*[OR]@", outline):
            return self._none_of(subject, others)
        return []

    def _is_apt(self, subject: int, others: Sequence[int]) -> bool:
        categories = {*map(self.setting.category_of, others)}
        return len({*others}) == len(others) and self.setting.category_of(subject) not in categories

    def _one_of(self, subject: int, others: tuple[int, ...], *, is_exclusive: bool) -> list[ClueCandidate]:
        if not self._is_apt(subject, others):
            return []
        either, some = (ClueReading(form, (subject, *others)) for form in ("either", "any"))
        if len({*map(self.setting.category_of, others)}) == 1:
            return [ClueCandidate((either if len(others) == 2 else some,))]
        return [ClueCandidate((either,)), ClueCandidate((some,), 2 if is_exclusive else 0.5)]

    def _none_of(self, subject: int, others: tuple[int, ...]) -> list[ClueCandidate]:
        if not self._is_apt(subject, others):
            return []
        return [ClueCandidate((ClueReading("any", (subject, *others), holds=False),))]

    def _set_against(self, subject: int, outline: str, others: tuple[int, ...]) -> list[ClueCandidate]:
        assert self.marker is not None
        holds, outline = not outline.startswith("n"), outline.removeprefix("n")
        if self.marker.form == "end" or self.marker.bound:
            return self._compared((subject,), holds=holds) if outline == ">" else []
        if self.marker.form == "between":
            if outline != ">@A@":
                return []
            found = self._compared((subject, *others), holds=holds)
            return self._in_that_order(found) if "that order" in " ".join(self.keys) else found
        if re.fullmatch(">@+", outline) and (holds or len(others) == 1):
            return all_together([self._compared((subject, others[0]), holds=holds), self._as_one(others)])
        if re.fullmatch(r">@(?:[,A]@)*A@" if holds else r">E?@(?:[,OR]@)*[OR]@", outline):
            return all_together(self._compared((subject, other), holds=holds) for other in others)
        return []

    @staticmethod
    def _in_that_order(found: list[ClueCandidate]) -> list[ClueCandidate]:
        ordered = []
        for candidate in found:
            (reading,) = candidate.readings
            middle, first, last = reading.items
            readings = tuple(
                ClueReading("comparison", pair, scale=reading.scale, amount=reading.amount, direction="less")
                for pair in pairwise((first, middle, last))
            )
            if reading.holds:
                ordered.append(
                    ClueCandidate(readings, candidate.cost, candidate.assumptions, candidate.doubts)
                )
        return ordered


def _without_repeats(bits: Sequence[ClueBit]) -> list[ClueBit]:
    """Returns the bits without a small word that was typed twice, or an item that is named in two parts."""
    kept: list[ClueBit] = []
    latest: ClueBit | None = None
    for bit in bits:
        if bit.key == ITEM:
            if latest and latest.item == bit.item:
                continue
            latest = bit
        elif kept and kept[-1].key == bit.key and (bit.key.isalpha() or bit.is_an_amount):
            continue
        elif bit.key in _LETTERS or bit.key in ("than", "before", "after"):
            latest = None
        kept.append(bit)
    return kept
