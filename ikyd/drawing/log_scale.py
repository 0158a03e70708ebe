"""On a log scale, a fall from billions to one can be seen at every step."""

from dataclasses import dataclass
from math import log10

from ikyd.common.translation import _

# A count of 1 gets this share of the height, so that it can be told from none.
_FOOT = 0.06
_NAMES = {10**6: _("1 million"), 10**9: _("1 billion"), 10**12: _("1 trillion")}


@dataclass(frozen=True)
class LogScale:
    most: int

    @property
    def factor(self) -> int:
        """Returns how many times each line is the one below it. There are never more than four lines."""
        return next(factor for factor in (10, 100, 1000, 10**6) if self.most < factor**4)

    @property
    def lines(self) -> list[tuple[str, float]]:
        """Returns the label of each line, and its share of the height."""
        counts = [self.factor**power for power in range(4) if self.factor**power <= self.most]
        return [(_NAMES.get(count, f"{count:,}"), self.share(count)) for count in counts]

    def share(self, count: int) -> float:
        if not count:
            return 0
        return round(_FOOT + (1 - _FOOT) * log10(count) / log10(self.most), 3)
