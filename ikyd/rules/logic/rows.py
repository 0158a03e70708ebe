"""All the rows of a truth table are the bits of one integer, so a connective is one operation on it."""

from collections.abc import Iterator
from functools import lru_cache

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules.logic.propositions import Proposition, TruthRow

# A bitset of this many letters' rows takes 128 KB.
MOST_LETTERS = 20


class TruthRows:
    """These are the rows for some letters, in the textbooks' order: true comes before false."""

    def __init__(self, letters: tuple[str, ...]) -> None:
        if len(letters) > MOST_LETTERS:
            cause = _("There are {n} letters, and a truth table can have up to {most}.")
            raise IkydError(cause.format(n=len(letters), most=MOST_LETTERS))
        self.letters = letters
        self.count = 2 ** len(letters)
        self.everything = (1 << self.count) - 1
        self._true_in = {letter: self._column(self.count >> at) for at, letter in enumerate(letters, 1)}

    def _column(self, run: int) -> int:
        """Returns the bitset that has `run` rows true, then as many false, and so on to the end."""
        bits, length = (1 << run) - 1, 2 * run
        while length < self.count:
            bits |= bits << length
            length *= 2
        return bits

    def where(self, formula: Proposition) -> int:
        """Returns the bitset of the rows in which a formula is true."""
        return formula.rows_of(self._true_in, self.everything)

    def among(self, some: int) -> Iterator[TruthRow]:
        """Yields the rows of a bitset, from the top."""
        return (TruthRow(self.letters, place) for place in members(some))


@lru_cache(maxsize=32)
def rows_for(letters: tuple[str, ...]) -> TruthRows:
    return TruthRows(letters)
