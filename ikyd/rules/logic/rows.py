"""All the rows of a truth table are the bits of one integer, so a connective is one operation on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules.logic.propositions import Proposition, TruthRow

if TYPE_CHECKING:
    import pandas as pd

# A bitset of this many letters' rows takes 128 KB.
MOST_LETTERS = 20
# These are all the rows of 16 letters.
MOST_IN_A_FRAME = 65_536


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

    def frame_of(self, some: int, formulas: Iterable[Proposition]) -> pd.DataFrame:
        """Returns the rows of a bitset, with a column of bools for each letter and then each formula."""
        if some.bit_count() > MOST_IN_A_FRAME:
            cause = _("That would be {n:,} rows, and a DataFrame can have up to {most:,} here.")
            advice = _("For an argument, is_valid and counterexample() work at any size.")
            raise IkydError(f"{cause.format(n=some.bit_count(), most=MOST_IN_A_FRAME)} {advice}")
        import pandas as pd

        from ikyd.common.bit_arrays import flags

        (places,) = flags(some, self.count).nonzero()
        data = {letter: flags(bits, self.count)[places] for letter, bits in self._true_in.items()}
        for formula in formulas:
            data[formula.as_given or formula.text] = flags(self.where(formula), self.count)[places]
        return pd.DataFrame(data, index=pd.RangeIndex(len(places)))


@lru_cache(maxsize=8)
def rows_for(letters: tuple[str, ...]) -> TruthRows:
    return TruthRows(letters)
