"""This module takes a test apart into what it reads of the card, and what it reads of the previous card.

Cards that give the same values to those parts get the same answers. So a sum of three digits is compared
with the previous card's in 28 by 28 ways, and not in 1,000 by 1,000.
"""

from dataclasses import replace
from typing import NamedTuple

from ikyd.rules import syntax as s

# This is the `previous` of a cell that reads the card itself.
_THIS_CARD = False


class ComparedSides(NamedTuple):
    """These are a test's parts: `own` holds those that read the card, and `earlier` all the others.

    In `test`, a cell stands for each part. The cell's column is the part's key in `own` or in `earlier`.
    """

    test: s.Test
    own: dict[str, s.Term]
    earlier: dict[str, s.Term]

    @property
    def is_a_plain_comparison(self) -> bool:
        """Says whether the test only compares one part of the card with one part of the previous card."""
        test = self.test
        if not (isinstance(test, s.Compare) and self.own and self.earlier):
            return False
        return isinstance(test.term, s.Cell) and isinstance(test.other, s.Cell)


def sides_of(test: s.Test) -> ComparedSides:
    """Returns the test's parts. Those of a test that reads only one card are just its cells.

    The test must have no count in it.
    """
    own: dict[s.Term, str] = {}
    earlier: dict[s.Term, str] = {}
    reads_both = len(_cards_read(test)) == 2

    def reduced(term: s.Term) -> s.Term:
        """Returns the term with a cell in place of each part, and notes those parts."""
        assert not isinstance(term, s.HowMany)
        if isinstance(term, s.Constant):
            return term
        cards_read = _cards_read(term)
        if isinstance(term, s.Cell) or (reads_both and len(cards_read) < 2):
            is_earlier = _THIS_CARD not in cards_read
            parts = earlier if is_earlier else own
            key = parts.setdefault(term, str(len(parts)))
            return s.Cell(key, is_earlier)
        if not isinstance(term, s.Arithmetic):
            return replace(term, term=reduced(term.term))
        chain = _regrouped(term) if reads_both else term
        first = reduced(chain.first)
        rest = tuple((sign, reduced(operand)) for sign, operand in chain.rest)
        return s.Arithmetic(first, rest)

    test = s.with_terms(test, reduced)
    return ComparedSides(
        test, {key: part for part, key in own.items()}, {key: part for part, key in earlier.items()}
    )


def _cards_read(node: s.Test | s.Term) -> set[bool]:
    """Returns a set that holds False if the node reads the card, and True if it reads the previous card."""
    return {cell.previous for cell in s.cells(node)}


def _regrouped(chain: s.Arithmetic) -> s.Arithmetic:
    """Gathers each card's terms, which is safe because arithmetic is exact. A "mod" can't be moved."""
    if any(sign == "mod" for sign, _term in chain.rest):
        return chain
    joint = "+" if chain.is_sum else "*"
    neutral = s.Constant(0 if chain.is_sum else 1)
    own, earlier, mixed = [], [], []
    for sign, term in ((joint, chain.first), *chain.rest):
        cards_read = _cards_read(term)
        if len(cards_read) == 2:
            mixed.append((sign, term))
        elif _THIS_CARD in cards_read:
            own.append((sign, term))
        else:
            earlier.append((sign, term))
    gathered = [(joint, s.Arithmetic(neutral, tuple(terms))) for terms in (earlier, own) if terms]
    signed_terms = (*gathered, *mixed)
    first_sign, first = signed_terms[0]
    if first_sign == "-":
        return s.Arithmetic(neutral, signed_terms)
    return s.Arithmetic(first, signed_terms[1:])
