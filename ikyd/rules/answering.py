"""This module finds what a rule says of every card of a deck at once, as bitsets.

It agrees with `evaluation.answer`, but works on whole columns, and only once for cards that are alike.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from operator import is_, neg
from typing import Any, NamedTuple

from ikyd.common.bitsets import Answers, bitset_of, tally
from ikyd.common.giving_way import give_way
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, folded
from ikyd.rules.evaluation import FUNCTIONS, NUMBER_KINDS, SIGNS, all_differ, answer, comparable, value_of
from ikyd.rules.sides import ComparedSides, sides_of
from ikyd.rules.words.seeking import search_of

# As a byte, an answer is 0 for no, 1 for yes, or this.
_UNKNOWN = 2
# These tables turn such bytes into the binary digits of the yes bitset, and of the no bitset.
_YES_DIGITS = bytes.maketrans(bytes([False, True, _UNKNOWN]), b"010")
_NO_DIGITS = bytes.maketrans(bytes([False, True, _UNKNOWN]), b"100")
# A ranking keeps up to this many bitsets, one for each run of cards.
_MOST_RUNS = 1000
# A sorter remembers the kinds of about this many cards, over all its sortings.
_KEPT_KINDS = 200_000


class _Values(NamedTuple):
    """This holds a value for each of some cards. None is an unknown value, which most decks never have."""

    each: Sequence[Any]
    has_unknowns: bool = False

    @classmethod
    def of(cls, each: Sequence[Any]) -> "_Values":
        return cls(each, any(map(is_, each, repeat(None))))


class CardKinds(NamedTuple):
    """These are the cards, sorted into kinds by the values that they give some terms."""

    total: int
    # For each term, its value for each kind.
    values: list[_Values]
    # Each card's kind. The last card's comes first, as its digit does in a binary number.
    backward: list[int]


class Sorter:
    """A sorter sorts cards into kinds. It remembers its latest work, as most rules read the same columns."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.kinds = lru_cache(maxsize=_KEPT_KINDS // (len(cards) + 1000))(self._kinds)

    def __reduce__(self) -> tuple[object, ...]:
        return Sorter, (self.cards,)  # A cache can't be pickled.

    def _kinds(self, parts: tuple[s.Term, ...]) -> CardKinds:
        columns = [_of_each(part, self.cards).each for part in parts]
        places: dict[tuple[Any, ...], int] = {}
        rows: Iterable[tuple[Any, ...]] = zip(*columns, strict=True) if columns else [()] * len(self.cards)
        kind_of_each = [places.setdefault(row, len(places)) for row in rows]
        values_by_term = [_Values.of(values) for values in zip(*places, strict=True)]
        return CardKinds(len(places), values_by_term, kind_of_each[::-1])


class Answering:
    """This holds a formula that is ready to be answered for all the cards, after any previous card."""

    def __init__(self, formula: s.Formula, sorter: Sorter, known: Mapping[s.Formula, Answers] = {}) -> None:
        """Prepares the formula's parts. A test whose answers are `known` is never put to the cards."""
        self._formula = formula
        self._cards = sorter.cards
        self._known = known
        self._parts: list[Answering] = []
        self._test: _Counted | _Ranked | _Grouped | None = None
        match formula:
            case s.Not(part):
                self._parts = [Answering(part, sorter, known)]
            case s.And(parts) | s.Or(parts):
                self._parts = [Answering(part, sorter, known) for part in parts]
            case s.If(condition, then, otherwise):
                self._parts = [Answering(part, sorter, known) for part in (condition, then, otherwise)]
            case s.Iff(one, other):
                self._parts = [Answering(part, sorter, known) for part in (one, other)]
            case _ if isinstance(formula, s.Test) and s.counts_in(formula):
                self._test = _Counted(formula, sorter, known)
            case _ if isinstance(formula, s.Test) and not (known and formula in known):
                sides = sides_of(formula)
                if sides.is_a_plain_comparison:
                    self._test = _Ranked(sides, sorter)
                else:
                    self._test = _Grouped(sides, sorter)

    def after(self, previous: Card | None) -> Answers:
        """Returns the cards that fit and those that don't, when each is played after `previous`."""
        if self._test:
            give_way()
            return self._test.after(previous)
        formula = self._formula
        of_parts = [part.after(previous) for part in self._parts]
        match formula:
            case s.Not():
                return Answers(of_parts[0].no, of_parts[0].yes)
            case s.And() | s.Or():
                yes, no = of_parts[0]
                for other in of_parts[1:]:
                    if isinstance(formula, s.And):
                        yes &= other.yes
                        no |= other.no
                    else:
                        yes |= other.yes
                        no &= other.no
                return Answers(yes, no)
            case s.If():
                condition, then, otherwise = of_parts
                # Where the condition is unknown, there is still an answer if the two branches agree.
                yes = (condition.yes & then.yes) | (condition.no & otherwise.yes) | (then.yes & otherwise.yes)
                no = (condition.yes & then.no) | (condition.no & otherwise.no) | (then.no & otherwise.no)
                return Answers(yes, no)
            case s.Iff():
                left, right = of_parts
                agreeing = (left.yes & right.yes) | (left.no & right.no)
                differing = (left.yes & right.no) | (left.no & right.yes)
                return Answers(agreeing, differing)
            case s.Always(always):
                everything = (1 << len(self._cards)) - 1
                return Answers(everything, 0) if always else Answers(0, everything)
            case s.Knows():
                return formula.answers
            case s.Function():
                by_card = [answer(formula, card, previous) for card in self._cards]
                yes = bitset_of(fits is True for fits in by_card)
                no = bitset_of(fits is False for fits in by_card)
                return Answers(yes, no)
        return self._known[formula]


class _Counted:
    """This answers a test that has counts in it.

    It groups the cards by their counts, and answers the test once for each group, with those numbers put in.
    """

    def __init__(self, test: s.Test, sorter: Sorter, known: Mapping[s.Formula, Answers]) -> None:
        self._test, self._sorter, self._known = test, sorter, known
        self._everything = (1 << len(sorter.cards)) - 1
        # The parts of each count.
        self._counts = [
            [Answering(part, sorter, known) for part in count.parts] for count in s.counts_in(test)
        ]
        self._settled_tests: dict[tuple[int, ...], Answering] = {}

    def after(self, previous: Card | None) -> Answers:
        yes = no = unsure = 0
        for numbers, cards in self._groups(previous).items():
            if numbers not in self._settled_tests:
                self._settled_tests[numbers] = self._settled(numbers)
            answers = self._settled_tests[numbers].after(previous)
            yes |= cards & answers.yes
            no |= cards & answers.no
            unsure |= cards & ~(answers.yes | answers.no)
        # A card with an unsure count is in several groups, which must all give it the same answer.
        return Answers(yes & ~(no | unsure), no & ~(yes | unsure))

    def _settled(self, numbers: tuple[int, ...]) -> Answering:
        """Returns the test with these numbers in place of its counts, ready to be answered."""
        test = s.with_counts(self._test, numbers)
        if not any(s.cells(test)):  # What it says of one card, it says of all.
            says = answer(test, self._sorter.cards[0], None)
            if says is not None:
                return Answering(s.Always(says), self._sorter)
        return Answering(test, self._sorter, self._known)

    def _groups(self, previous: Card | None) -> dict[tuple[int, ...], int]:
        """Returns the bitset of the cards whose counts could be some numbers, by those numbers."""
        groups: dict[tuple[int, ...], int] = {(): self._everything}
        for parts in self._counts:
            give_way()
            by_number = self._cards_by_number([part.after(previous) for part in parts])
            groups = {
                (*numbers, number): both
                for numbers, cards in groups.items()
                for number, others in by_number.items()
                if (both := cards & others)
            }
        return groups

    def _cards_by_number(self, of_parts: list[Answers]) -> dict[int, int]:
        """Returns the bitset of the cards for which one count could be a number, by that number."""
        least = tally([part.yes for part in of_parts], self._everything)
        most = tally([self._everything ^ part.no for part in of_parts], self._everything)
        if len(self._counts) > 1:  # Each of several counts must be sure.
            return {number: cards & most.get(number, 0) for number, cards in least.items()}
        by_number = {}
        in_range = 0
        for number in range(len(of_parts) + 1):
            in_range |= least.get(number, 0)
            by_number[number] = in_range
            in_range &= ~most.get(number, 0)
        return by_number


class _Grouped:
    """This answers any test that has no count.

    It works once for each kind of card after each kind of previous card.
    """

    def __init__(self, sides: ComparedSides, sorter: Sorter) -> None:
        self._count, values, self._kinds_backward = sorter.kinds(tuple(sides.own.values()))
        self._sides = sides
        self._own = dict(zip(sides.own, values, strict=False))
        self._answers: dict[tuple[Any, ...], Answers] = {}

    def after(self, previous: Card | None) -> Answers:
        parts = self._sides.earlier
        if previous is None:
            earlier = dict.fromkeys(parts)
        else:
            earlier = {key: value_of(part, previous, previous) for key, part in parts.items()}
        previous_kind = tuple(earlier.values())
        if previous_kind not in self._answers:
            # Only "different" can have an answer while one of its terms is unknown.
            is_unknown = None in previous_kind and not isinstance(self._sides.test, s.Different)
            if is_unknown or self._count == 0:
                self._answers[previous_kind] = Answers(0, 0)
            else:
                self._answers[previous_kind] = self._worked(earlier)
        return self._answers[previous_kind]

    def _worked(self, earlier: Mapping[str, Any]) -> Answers:
        """Works out the answers, given the values of what the test reads of the previous card."""

        def read(cell: s.Cell) -> _Values:
            if cell.previous:
                value = earlier[cell.column]
                return _Values([value] * self._count, has_unknowns=value is None)
            return self._own[cell.column]

        passes, has_unknowns = _passing(self._sides.test, read, self._count)
        if has_unknowns:
            passes = [_UNKNOWN if fits is None else fits for fits in passes]
        by_kind = bytes(passes)
        if self._count == len(self._kinds_backward):  # Each card is a kind of its own.
            by_card = by_kind[::-1]
        else:
            by_card = bytes(map(by_kind.__getitem__, self._kinds_backward))
        return Answers(int(by_card.translate(_YES_DIGITS), 2), int(by_card.translate(_NO_DIGITS), 2))


class _Ranked:
    """This answers a plain comparison. With the cards in order of value, those that fit lie together."""

    def __init__(self, sides: ComparedSides, sorter: Sorter) -> None:
        test = sides.test
        assert isinstance(test, s.Compare)
        assert isinstance(test.term, s.Cell)
        (own_term,) = sides.own.values()
        (self._earlier,) = sides.earlier.values()
        # This is the sign as it reads with the card on the left, and the previous card on the right.
        self._sign = s.MIRRORED[test.sign] if test.term.previous else test.sign
        values = _each(comparable, _of_each(own_term, sorter.cards)).each
        known_places = (place for place, value in enumerate(values) if value is not None)
        self._order = sorted(known_places, key=values.__getitem__)
        self._values = [values[place] for place in self._order]
        # A bitset for every rank would take memory by the square of a large deck. So the ranks are cut into
        # runs, and each run has one bitset, of all the cards that come before it.
        self._run_length = 1 + len(sorter.cards) // _MOST_RUNS
        starts = range(0, len(self._order), self._run_length)
        runs = (_bitset(self._order[start : start + self._run_length]) for start in starts)
        self._before_run = [*accumulate(runs, initial=0)]

    def _lowest(self, count: int) -> int:
        """Returns the bitset of the `count` cards with the lowest values."""
        whole_runs = count // self._run_length
        return self._before_run[whole_runs] | _bitset(self._order[whole_runs * self._run_length : count])

    def after(self, previous: Card | None) -> Answers:
        if previous is None:
            return Answers(0, 0)
        value = value_of(self._earlier, previous, previous)
        if value is None:
            return Answers(0, 0)
        value = comparable(value)
        known = self._before_run[-1]
        below = self._lowest(bisect_left(self._values, value))
        up_to = self._lowest(bisect_right(self._values, value))
        match self._sign:
            case "<":
                fitting = below
            case "<=":
                fitting = up_to
            case ">":
                fitting = known ^ up_to
            case ">=":
                fitting = known ^ below
            case "=":
                fitting = up_to ^ below
            case _:
                fitting = known ^ (up_to ^ below)
        return Answers(fitting, known ^ fitting)


def _bitset(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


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
    """Returns a term's values for `count` cards, or kinds of card. `read` gives the values of a cell."""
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
        case s.Place(term=inner):
            return _each(term.of, _values(inner, read, count))
        case s.Call(name, inner):
            function = FUNCTIONS[name]
            return _each(function.compute, _values(inner, read, count), may_not_know=function.takes == "text")
    raise AssertionError("A count is replaced by a number before its test gets here.")


def _folded(values: _Values) -> _Values:
    """Returns the values as they are compared, which for numbers is just as they are."""
    first_known = next((value for value in values.each if value is not None), None)
    if not isinstance(first_known, str):
        return values
    by_text = {text: folded(text) for text in set(values.each) if text is not None}
    return _Values([*map(by_text.get, values.each)], values.has_unknowns)


def _passing(test: s.Test, read: Callable[[s.Cell], _Values], count: int) -> _Values:
    """Returns a test's answers for `count` cards, or kinds of card. `read` gives the values of a cell."""
    if isinstance(test, s.Different):
        columns = [_folded(_values(term, read, count)).each for term in test.terms]
        return _Values.of([*map(all_differ, zip(*columns, strict=True))])
    if search := search_of(test):
        return _each(search.answer, _values(search.word, read, count), may_not_know=True)
    values = _values(test.term, read, count)
    match test:
        case s.Compare(_, sign, other):
            return _each(SIGNS[sign], _folded(values), _folded(_values(other, read, count)))
        case s.OneOf(_, listed):
            return _each(frozenset(listed).__contains__, values)
        case s.IsKind(_, kind):
            is_of_kind = NUMBER_KINDS[kind]
            return _each(
                lambda value: value.denominator == 1 and is_of_kind(int(value)), values, may_not_know=True
            )
    raise AssertionError(test)
