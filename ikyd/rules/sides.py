"""Takes a test apart into what it reads of the card, and what it reads of the previous card.

Cards that give the same values to those parts get the same answers. So a sum of three digits is compared
with the previous card's in 28 by 28 ways, and not in 1,000 by 1,000.
"""

from dataclasses import replace
from typing import NamedTuple

from ikyd.rules import syntax as s


class ComparedSides(NamedTuple):
    """In `test`, a cell stands for each part. Its column is the part's key in `own` or in `earlier`."""

    test: s.Test
    own: dict[str, s.Term]
    earlier: dict[str, s.Term]

    @property
    def is_a_plain_comparison(self) -> bool:
        """Says whether it only compares something of the card's with something of the previous card's."""
        test = self.test
        if not (isinstance(test, s.Compare) and self.own and self.earlier):
            return False
        return isinstance(test.term, s.Cell) and isinstance(test.other, s.Cell)


def sides_of(test: s.Test) -> ComparedSides:
    """Returns the test's parts. Those of a test that reads only one card are just its cells."""
    own: dict[s.Term, str] = {}
    earlier: dict[s.Term, str] = {}
    reads_both = len(_cards_read(test)) == 2

    def reduced(term: s.Term) -> s.Term:
        if isinstance(term, s.Constant):
            return term
        read = _cards_read(term)
        if isinstance(term, s.Cell) or (reads_both and len(read) < 2):
            is_earlier = False not in read
            parts = earlier if is_earlier else own
            return s.Cell(parts.setdefault(term, str(len(parts))), is_earlier)
        if not isinstance(term, s.Arithmetic):
            return replace(term, term=reduced(term.term))
        chain = _regrouped(term) if reads_both else term
        return s.Arithmetic(reduced(chain.first), tuple((sign, reduced(one)) for sign, one in chain.rest))

    test = replace(test, term=reduced(test.term))
    if isinstance(test, s.Compare):
        test = replace(test, other=reduced(test.other))
    return ComparedSides(
        test, {key: part for part, key in own.items()}, {key: part for part, key in earlier.items()}
    )


def _cards_read(node: s.Test | s.Term) -> set[bool]:
    """The set holds False if the node reads the card, and True if it reads the previous card."""
    return {cell.previous for cell in s.cells(node)}


def _regrouped(chain: s.Arithmetic) -> s.Arithmetic:
    """Gathers each card's terms, which is safe because arithmetic is exact. A "mod" can't be moved."""
    if any(sign == "mod" for sign, _term in chain.rest):
        return chain
    joint, neutral = ("+", s.Constant(0)) if chain.is_sum else ("*", s.Constant(1))
    own, earlier, mixed = [], [], []
    for sign, term in ((joint, chain.first), *chain.rest):
        read = _cards_read(term)
        if len(read) == 2:
            mixed.append((sign, term))
        elif False in read:
            own.append((sign, term))
        else:
            earlier.append((sign, term))
    gathered = [(joint, s.Arithmetic(neutral, tuple(terms))) for terms in (earlier, own) if terms]
    (sign, first), *rest = terms = [*gathered, *mixed]
    if sign == "-":
        return s.Arithmetic(neutral, tuple(terms))
    return s.Arithmetic(first, tuple(rest))
