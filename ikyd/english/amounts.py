"""This module says how many of some things a test asks for, and what a number leaves when it is divided."""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.english.joins import listed
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Value, readable_value, written

_BOUNDS = {
    "=": "exactly",
    "!=": "not exactly",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
_KINDS = {
    "odd": "an odd number",
    "even": "an even number",
    "prime": "a prime number",
    "square": "a square number",
}


def of_term(term: s.Term, value: Value, deck: CardSet) -> str:
    """Returns a value that a term has or is compared with. A column's number has its unit: "30 cm"."""
    if isinstance(term, s.Cell) and not isinstance(value, str | bool):
        return deck.column(term.column).shown(value)
    return readable_value(value)


class Share(NamedTuple):
    """A share is how many of some things are meant, in words that come before "of": "at least 2"."""

    words: str
    is_plural: bool


def share(sign: str, number: Value) -> Share:
    """Returns the share that a count has when it compares in this way with the number."""
    if (sign, number) in (("=", 0), ("<", 1), ("<=", 0)):
        return Share("none", is_plural=False)
    if (sign, number) in (("!=", 0), (">", 0)):
        return Share("at least 1", is_plural=False)
    return Share(f"{_BOUNDS[sign]} {written(number)}", is_plural=number != 1)


def share_asked(test: s.Test, holds: bool) -> tuple[s.HowMany, Share] | None:
    """Returns a count and what a test that holds, or fails, asks of it, if a share can say that."""
    if compared := s.count_compared(test):
        count, sign, number = compared
        return count, share(sign if holds else s.OPPOSITE[sign], number)
    match test:
        case s.OneOf(s.HowMany() as count, [number]):
            return count, share("=" if holds else "!=", number)
        case s.OneOf(s.HowMany() as count, numbers) if holds:
            words = f"exactly {listed([*map(written, numbers)], 'or')}"
            return count, Share(words, is_plural=numbers[-1] != 1)
        case s.IsKind(s.HowMany() as count, kind) if holds:
            return count, Share(_KINDS[kind], is_plural=True)
        case s.IsKind(s.HowMany() as count, "odd" | "even" as kind):
            return count, Share(_KINDS["even" if kind == "odd" else "odd"], is_plural=True)
    return None


def share_known(possible: range, total: int) -> Share:
    """Returns the share that a count of `total` parts is known to have, given what it could be."""
    least, most = possible[0], possible[-1]
    if least == most:
        return share("=", least)
    if most == total:
        return share(">=", least)
    if least == 0:
        return share("<=", most)
    return Share(f"from {least} to {most}", is_plural=True)


class Remainders(NamedTuple):
    """These are the remainders that a test wants a term to leave, or if not `are_wanted`, to avoid."""

    term: s.Term
    divisor: int
    values: Sequence[Value]
    are_wanted: bool

    def words(self, holds: bool) -> str:
        """Returns words such as "ends in 6", for a test that holds or that fails."""
        values = listed([*map(written, self.values)], "or")
        leaves_one = holds == self.are_wanted
        if self.divisor == 10:
            return f"ends in {values}" if leaves_one else f"does not end in {values}"
        verb = "leaves" if leaves_one else "does not leave"
        return f"{verb} a remainder of {values} when divided by {self.divisor}"


def remainders_asked(test: s.Test, deck: CardSet) -> Remainders | None:
    """Returns the remainders that a test asks about, if they are those of division as children learn it.

    That rules out decimals and negative numbers: -4 mod 10 is 6, but -4 does not end in 6. A test for
    multiples has better words of its own.
    """
    values: Sequence[Value]
    match test:
        case s.Compare(remainder, "=" | "!=" as sign, s.Constant(value)) if value != 0:
            values, are_wanted = [value], sign == "="
        case s.OneOf(remainder, values):
            are_wanted = True
        case _:
            return None
    match remainder:
        case s.Arithmetic(term, [("mod", s.Constant(int(divisor)))]) if _is_a_counting_number(term, deck):
            if all(isinstance(value, int) and 0 <= value < divisor for value in values):
                return Remainders(term, divisor, values, are_wanted)
    return None


def _is_a_counting_number(term: s.Term, deck: CardSet, *, may_be_negative: bool = False) -> bool:
    """Says whether the term is sure to be a whole number, and unless it `may_be_negative`, 0 or more."""
    values: Sequence[Value]
    match term:
        case s.Cell(column):
            values = deck.column(column).values
        case s.Constant(value):
            values = [value]
        case s.Call("abs", inner):
            return _is_a_counting_number(inner, deck, may_be_negative=True)
        case s.Negative(inner):
            return may_be_negative and _is_a_counting_number(inner, deck, may_be_negative=True)
        case s.Arithmetic(first, rest):
            if not may_be_negative and any(sign == "-" for sign, _operand in rest):
                return False
            operands = (first, *(operand for _sign, operand in rest))
            return all(_is_a_counting_number(one, deck, may_be_negative=may_be_negative) for one in operands)
        case _:  # Any other number is a count of tests or of letters.
            return True
    return all(isinstance(value, int) and (may_be_negative or value >= 0) for value in values)
