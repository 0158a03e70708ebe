"""What a rule says of every card of a deck at once, as bitsets.

It agrees with `evaluation.answer`, but works on whole columns, and only once for cards that are alike.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from operator import is_, neg
from typing import Any, NamedTuple

from ikyd.common.bitsets import Answers, packed
from ikyd.common.giving_way import give_way
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, folded
from ikyd.rules.evaluation import FUNCTIONS, NUMBER_KINDS, SIGNS, answer, value_of
from ikyd.rules.sides import ComparedSides, sides_of

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
_UNKNOWN = 2
# From an answer as a byte to a binary digit.
_YES_DIGITS, _NO_DIGITS = (bytes.maketrans(bytes([False, True, _UNKNOWN]), to) for to in (b"010", b"100"))
_MOST_RUNS, _KEPT_KINDS = 1000, 200_000


class _Values(NamedTuple):
    """A value for each of some cards. None is an unknown one, and most decks have none to look out for."""

    each: Sequence[Any]
    has_unknowns: bool = False

    @classmethod
    def of(cls, each: Sequence[Any]) -> "_Values":
        return cls(each, any(map(is_, each, repeat(None))))


class Kinds(NamedTuple):
    """The cards, sorted into kinds by the values that they give some terms."""

    total: int
    # For each term, its value for each kind.
    values: list[_Values]
    # Each card's kind. The last card's comes first, as its digit does in a binary number.
    backward: list[int]


class Sorter:
    """Sorts some cards into kinds. It remembers the latest ways, as most rules read the same columns."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.kinds = lru_cache(maxsize=_KEPT_KINDS // (len(cards) + 1000))(self._kinds)

    def __reduce__(self) -> tuple[object, ...]:
        return Sorter, (self.cards,)  # A cache can't be pickled.

    def _kinds(self, parts: tuple[s.Term, ...]) -> Kinds:
        columns = [_of_each(part, self.cards).each for part in parts]
        places: dict[tuple[Any, ...], int] = {}
        rows: Iterable[tuple[Any, ...]] = zip(*columns, strict=True) if columns else [()] * len(self.cards)
        which = [places.setdefault(row, len(places)) for row in rows]
        return Kinds(len(places), [*map(_Values.of, zip(*places, strict=True))], which[::-1])


class Answering:
    """A formula that is ready to be answered for all the cards, after any previous card."""

    def __init__(self, formula: s.Formula, sorter: Sorter, known: Mapping[s.Formula, Answers] = {}) -> None:
        """A test whose answers are `known` is never put to the cards."""
        self._formula, self._cards, self._known = formula, sorter.cards, known
        self._parts: list[Answering] = []
        self._test: _Ranked | _Grouped | None = None
        match formula:
            case s.Not(part):
                self._parts = [Answering(part, sorter, known)]
            case s.And(parts) | s.Or(parts):
                self._parts = [Answering(part, sorter, known) for part in parts]
            case s.If(condition, then, otherwise):
                self._parts = [Answering(part, sorter, known) for part in (condition, then, otherwise)]
            case s.Iff(one, other):
                self._parts = [Answering(part, sorter, known) for part in (one, other)]
            case s.Compare() | s.OneOf() | s.IsKind() | s.Spelling() if not (known and formula in known):
                sides = sides_of(formula)
                self._test = (_Ranked if sides.is_a_plain_comparison else _Grouped)(sides, sorter)

    def after(self, previous: Card | None) -> Answers:
        if self._test:
            give_way()
            return self._test.after(previous)
        formula, said = self._formula, [part.after(previous) for part in self._parts]
        match formula:
            case s.Not():
                return Answers(said[0].no, said[0].yes)
            case s.And() | s.Or():
                yes, no = said[0]
                for other in said[1:]:
                    if isinstance(formula, s.And):
                        yes, no = yes & other.yes, no | other.no
                    else:
                        yes, no = yes | other.yes, no & other.no
                return Answers(yes, no)
            case s.If():
                c, a, b = said
                return Answers(
                    c.yes & a.yes | c.no & b.yes | a.yes & b.yes, c.yes & a.no | c.no & b.no | a.no & b.no
                )
            case s.Iff():
                a, b = said
                return Answers(a.yes & b.yes | a.no & b.no, a.yes & b.no | a.no & b.yes)
            case s.Always(always):
                everything = (1 << len(self._cards)) - 1
                return Answers(everything, 0) if always else Answers(0, everything)
            case s.Function():
                each = [answer(formula, card, previous) for card in self._cards]
                return Answers(packed(one is True for one in each), packed(one is False for one in each))
        return self._known[formula]


class _Grouped:
    """Any test. It is worked out once for each kind of card after each kind of previous card."""

    def __init__(self, sides: ComparedSides, sorter: Sorter) -> None:
        self._count, values, self._kinds_backward = sorter.kinds(tuple(sides.own.values()))
        self._sides, self._own = sides, dict(zip(sides.own, values, strict=False))
        self._answers: dict[tuple[Any, ...], Answers] = {}

    def after(self, previous: Card | None) -> Answers:
        parts = self._sides.earlier
        earlier = {key: previous and value_of(part, previous, previous) for key, part in parts.items()}
        if (kind := tuple(earlier.values())) not in self._answers:
            self._answers[kind] = Answers(0, 0) if None in kind or not self._count else self._worked(earlier)
        return self._answers[kind]

    def _worked(self, earlier: Mapping[str, Any]) -> Answers:
        def read(cell: s.Cell) -> _Values:
            return _Values([earlier[cell.column]] * self._count) if cell.previous else self._own[cell.column]

        said, has_unknowns = _passing(self._sides.test, read, self._count)
        by_kind = bytes([_UNKNOWN if one is None else one for one in said] if has_unknowns else said)
        if self._count == len(self._kinds_backward):
            by_card = by_kind[::-1]
        else:
            by_card = bytes(map(by_kind.__getitem__, self._kinds_backward))
        return Answers(int(by_card.translate(_YES_DIGITS), 2), int(by_card.translate(_NO_DIGITS), 2))


class _Ranked:
    """A plain comparison. With the cards in order of their values, those that fit are at one end."""

    def __init__(self, sides: ComparedSides, sorter: Sorter) -> None:
        test, cards = sides.test, sorter.cards
        assert isinstance(test, s.Compare)
        assert isinstance(test.term, s.Cell)
        (own,), (self._earlier,) = sides.own.values(), sides.earlier.values()
        self._sign = _MIRRORED[test.sign] if test.term.previous else test.sign
        values = _each(_comparable, _of_each(own, cards)).each
        self._order = sorted((at for at, one in enumerate(values) if one is not None), key=values.__getitem__)
        self._values = [values[at] for at in self._order]
        # A bitset for every rank would take memory by the square of a large deck.
        self._run = run = 1 + len(cards) // _MOST_RUNS
        runs = (_bitset(self._order[at : at + run]) for at in range(0, len(self._order), run))
        self._before_run = [*accumulate(runs, initial=0)]

    def _lowest(self, count: int) -> int:
        runs = count // self._run
        return self._before_run[runs] | _bitset(self._order[runs * self._run : count])

    def after(self, previous: Card | None) -> Answers:
        if previous is None or (value := value_of(self._earlier, previous, previous)) is None:
            return Answers(0, 0)
        value, known = _comparable(value), self._before_run[-1]
        below = self._lowest(bisect_left(self._values, value))
        up_to = self._lowest(bisect_right(self._values, value))
        match self._sign:
            case "<" | ">=":
                some = below
            case "<=" | ">":
                some = up_to
            case _:
                some = up_to ^ below
        return Answers(some, known ^ some) if self._sign in ("<", "<=", "=") else Answers(known ^ some, some)


def _bitset(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def _comparable(value: Any) -> Any:
    return folded(value) if isinstance(value, str) else value


def _of_each(part: s.Term, cards: Sequence[Card]) -> _Values:
    """Returns each card's value for a term that reads only one card, whichever that is."""
    names = {cell.column for cell in s.cells(part)}
    columns = {name: _Values.of([card.cells[name] for card in cards]) for name in names}
    return _values(part, lambda cell: columns[cell.column], len(cards))


def _each(function: Callable[..., Any], *operands: _Values, may_not_know: bool = False) -> _Values:
    """Applies the function along one or two operands. Wherever one of them is unknown, so is the result."""
    columns = [operand.each for operand in operands]
    if any(operand.has_unknowns for operand in operands):
        rows = zip(*columns, strict=True)
        return _Values([None if row[0] is None or row[-1] is None else function(*row) for row in rows], True)
    results = [*map(function, *columns)]
    return _Values.of(results) if may_not_know else _Values(results)


def _values(term: s.Term, read: Callable[[s.Cell], _Values], count: int) -> _Values:
    match term:
        case s.Cell():
            return read(term)
        case s.Constant(value):
            return _Values([value] * count)
        case s.Arithmetic(first, rest):
            total = _values(first, read, count)
            for sign, other in rest:
                total = _each(SIGNS[sign], total, _values(other, read, count), may_not_know=sign == "mod")
            return total
        case s.Negative(inner):
            return _each(neg, _values(inner, read, count))
        case s.Call(name, inner):
            function = FUNCTIONS[name]
            return _each(function.compute, _values(inner, read, count), may_not_know=function.gives == "text")


def _passing(test: s.Test, read: Callable[[s.Cell], _Values], count: int) -> _Values:
    values = _values(test.term, read, count)
    match test:
        case s.Compare(_, sign, other):
            others = _values(other, read, count)
            if isinstance(next((one for one in others.each if one is not None), None), str):
                values, others = _each(folded, values), _each(folded, others)
            return _each(SIGNS[sign], values, others)
        case s.OneOf(_, listed):
            return _each(frozenset(listed).__contains__, values)
        case s.IsKind(_, kind):
            is_of_kind = NUMBER_KINDS[kind]
            return _each(lambda one: one.denominator == 1 and is_of_kind(int(one)), values, may_not_know=True)
        case s.Spelling(_, how, text):
            return _each(lambda one: SIGNS[how](folded(one), text), values)
