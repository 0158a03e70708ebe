"""Sets of cards or of rules as the bits of an int, and a rule's answers for a whole deck at once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ikyd.logic import syntax as s
from ikyd.logic.cards import Card
from ikyd.logic.evaluation import answer


class Answers(NamedTuple):
    """Which members get a yes and which a no. The rest are unknown."""

    yes: int
    no: int

    def of(self, member: int) -> bool | None:
        return True if self.yes >> member & 1 else False if self.no >> member & 1 else None


def packed(flags: Iterable[object]) -> int:
    """The bitset whose nth bit is the nth flag."""
    return int("".join(["1" if flag else "0" for flag in flags])[::-1] or "0", 2)


def members(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first, in time linear in the bitset's length."""
    digits = f"{bits:b}"[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def answers_for(formula: s.Formula, cards: Sequence[Card], previous: Card | None) -> Answers:
    """A rule's answers over the cards. Only its tests visit each card; the rest is bitwise."""
    match formula:
        case s.Not(part):
            yes, no = answers_for(part, cards, previous)
            return Answers(no, yes)
        case s.And(parts) | s.Or(parts):
            yes, no = answers_for(parts[0], cards, previous)
            for part in parts[1:]:
                other = answers_for(part, cards, previous)
                if isinstance(formula, s.And):
                    yes, no = yes & other.yes, no | other.no
                else:
                    yes, no = yes | other.yes, no & other.no
            return Answers(yes, no)
        case s.If(condition, then, otherwise):
            c, a, b = (answers_for(part, cards, previous) for part in (condition, then, otherwise))
            return Answers(
                c.yes & a.yes | c.no & b.yes | a.yes & b.yes, c.yes & a.no | c.no & b.no | a.no & b.no
            )
    columns = {cell.column for cell in s.cells(formula) if not cell.previous}
    if len(columns) == 1 and not isinstance(formula, s.Function):
        # Cards that are alike in the one column that the test reads share an answer.
        (column,) = columns
        alike = {card.cells[column]: card for card in cards}
        said = {value: answer(formula, card, previous) for value, card in alike.items()}
        each = [said[card.cells[column]] for card in cards]
    else:
        each = [answer(formula, card, previous) for card in cards]
    return Answers(packed(one is True for one in each), packed(one is False for one in each))
