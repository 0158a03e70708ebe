"""A sieve is a condition in the form that the search uses. It says which of the open boxes can stay open."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import combinations, product

from ikyd.inference.deduction.grids.allowance import Allowance
from ikyd.inference.deduction.grids.box_bits import BoxBits
from ikyd.rules.grids.conditions import Condition, Quota, Relation
from ikyd.rules.grids.grid import Pairing


class Sieve(ABC):
    # The boxes that settle it, the boxes that it looks at, and the steps that one look takes.
    about: int
    reads: int
    steps: int

    @abstractmethod
    def sift(self, boxes: int) -> tuple[int, int]:
        """Returns the boxes that can stay if its condition is true, and if it is false.

        Either is 0 if that can't be, and one of them is 0 once the boxes that it is about are settled.
        """


def sieve_of(condition: Condition, bits: BoxBits, allowance: Allowance) -> Sieve:
    if isinstance(condition, Quota):
        return _QuotaSieve([sieve_of(part, bits, allowance) for part in condition.parts], condition.numbers)
    if isinstance(condition, Relation):
        # This is dear, so that the allowance also bounds the memory that the cases take.
        allowance.spend(20 * bits.size ** len(condition.terms))
        return _RelationSieve(condition, bits)
    allowance.spend(10)
    return _PairingSieve(condition, bits)


def roll_calls(parts: Sequence[Condition], bits: BoxBits) -> list[Sieve]:
    """Returns a further sieve if a clue's parts keep apart one item for each row: "The five are…"."""
    crosses = {
        part.parts[0]
        for part in parts
        if isinstance(part, Quota) and part.wants_none and part.parts and isinstance(part.parts[0], Pairing)
    }
    items = sorted({item for box in crosses for item in box})
    if len(items) != bits.size:
        return []
    for one, other in combinations(items, 2):
        if one // bits.size != other // bits.size and (one, other) not in crosses:
            return []
    return [_RollCallSieve(items, bits)]


class _RollCallSieve(Sieve):
    """Every row has one of its items, just as every row has one of a category's."""

    def __init__(self, items: list[int], bits: BoxBits) -> None:
        self._items = items
        self._bits = bits
        self.about = 0
        for item in items:
            self.about |= bits.line(item, 0)
        self.reads = bits.everything
        self.steps = 2 + len(items)

    def sift(self, boxes: int) -> tuple[int, int]:
        is_settled = not boxes & self.about & ~self._bits.ticks(boxes)
        return boxes & self._bits.sharing(boxes, self._items), 0 if is_settled else boxes


class _PairingSieve(Sieve):
    def __init__(self, box: Pairing, bits: BoxBits) -> None:
        self.about = bits.box(*box)
        self.reads = bits.line(box.one, box.other // bits.size)
        self.steps = 1
        self._ticked = bits.ticking(*box)
        self._crossed = bits.everything ^ self.about

    def sift(self, boxes: int) -> tuple[int, int]:
        if not boxes & self.about:
            return 0, boxes
        if boxes & self.reads == self.about:
            return boxes, 0
        return boxes & self._ticked, boxes & self._crossed


class _RelationSieve(Sieve):
    """It has a case for each combination of its terms' values, which is the boxes that would be ticked."""

    def __init__(self, relation: Relation, bits: BoxBits) -> None:
        size = bits.size
        items = [item for _category, item in relation.terms]
        choices = [range(category * size, (category + 1) * size) for category, _item in relation.terms]
        pairs = [*combinations(range(len(items)), 2)]
        self._true_cases: list[int] = []
        self._false_cases: list[int] = []
        self.reads = 0
        for values in product(*choices):
            case = 0
            for item, value in zip(items, values, strict=True):
                case |= bits.box(item, value)
            for one, other in pairs:
                if values[one] == values[other]:
                    case |= bits.box(items[one], items[other])
            cases = self._true_cases if values in relation.allowed else self._false_cases
            cases.append(case)
            self.reads |= case
        self.about = 0
        for category, item in relation.terms:
            self.about |= bits.line(item, category)
        self.steps = 2 + size ** len(items) // 5
        self._elsewhere = bits.everything ^ self.reads

    def sift(self, boxes: int) -> tuple[int, int]:
        return self._kept(self._true_cases, boxes), self._kept(self._false_cases, boxes)

    def _kept(self, cases: list[int], boxes: int) -> int:
        kept = 0
        for case in cases:
            if boxes & case == case:
                kept |= case
        return kept | boxes & self._elsewhere if kept else 0


class _QuotaSieve(Sieve):
    def __init__(self, parts: list[Sieve], numbers: frozenset[int]) -> None:
        self._parts = parts
        self._numbers = numbers
        self.about = self.reads = 0
        for part in parts:
            self.about |= part.about
            self.reads |= part.reads
        self.steps = 2 + len(parts) ** 2 // 4 + sum(part.steps for part in parts)

    def sift(self, boxes: int) -> tuple[int, int]:
        # By how many of the parts so far are true, the boxes that can stay.
        kept = [boxes]
        for part in self._parts:
            if_true, if_false = part.sift(boxes)
            kept.append(0)
            for number in range(len(kept) - 1, 0, -1):
                kept[number] = kept[number] & if_false | kept[number - 1] & if_true
            kept[0] &= if_false
        if_true = if_false = 0
        for number, some in enumerate(kept):
            if number in self._numbers:
                if_true |= some
            else:
                if_false |= some
        return if_true, if_false
