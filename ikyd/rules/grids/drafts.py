"""A draft is what a language makes of a pasted puzzle from its words alone, before any world is tried."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.readings import ClueReading, rule_text_of

# A candidate that costs this much more than a clue's cheapest goes against what its words usually mean.
STRAIN = 1.0


class ClueProviso(NamedTuple):
    """A proviso is the first half of a clue such as "if A, then B" or "either A or B"."""

    readings: tuple[ClueReading, ...]
    # The rule language's sign for how the second half depends on it.
    sign: Literal["->", "<->", "or", "xor"]


class OddWording(NamedTuple):
    """These are words that a reading rests on, though the language doesn't know them."""

    words: str
    # Each has a reading, and what the words could be saying instead.
    swaps: tuple[tuple[ClueReading, ClueReading], ...]


@dataclass(frozen=True)
class ClueCandidate:
    """A candidate is one thing that a whole clue could mean, which is that all its `readings` hold."""

    readings: tuple[ClueReading, ...] = ()
    # The less likely it is, the more it costs.
    cost: float = 0
    # Questions that the whole puzzle must answer alike, such as which way a word runs, with their answers.
    assumptions: frozenset[tuple[str, int]] = frozenset()
    # Sentences about whatever it leaves unexplained.
    doubts: tuple[str, ...] = ()
    # Sentences about what it passes over. What is left is still true, so these matter only if the puzzle
    # can have another solution.
    cautions: tuple[str, ...] = ()
    proviso: ClueProviso | None = None
    odd_wordings: tuple[OddWording, ...] = ()
    # A sentence that says why it was taken, if it is taken though it is not the likeliest.
    excuse: str = ""

    def __add__(self, other: "ClueCandidate") -> "ClueCandidate":
        return ClueCandidate(
            tuple(dict.fromkeys(self.readings + other.readings)),
            self.cost + other.cost,
            self.assumptions | other.assumptions,
            tuple(dict.fromkeys(self.doubts + other.doubts)),
            tuple(dict.fromkeys(self.cautions + other.cautions)),
            self.proviso or other.proviso,
            tuple(dict.fromkeys(self.odd_wordings + other.odd_wordings)),
            self.excuse or other.excuse,
        )

    def second_thoughts(self) -> list[tuple[str, "ClueCandidate"]]:
        """Returns each other thing that its odd words could make of it, beside those words."""
        found = []
        for wording in self.odd_wordings:
            for old, new in wording.swaps:
                readings, proviso = _swapped(self.readings, old, new), self.proviso
                if proviso:
                    proviso = proviso._replace(readings=_swapped(proviso.readings, old, new))
                found.append((wording.words, ClueCandidate(readings, 0, self.assumptions, proviso=proviso)))
        return found

    def rule_text(self, grid: LogicGrid) -> str:
        text = rule_text_of(self.readings, grid)
        if self.proviso:
            return f"({rule_text_of(self.proviso.readings, grid)}) {self.proviso.sign} ({text})"
        return text

    @property
    def plain_readings(self) -> tuple[ClueReading, ...]:
        """Returns its readings if they are the whole of it, and otherwise none."""
        return () if self.proviso else self.readings

    @property
    def is_consistent(self) -> bool:
        """Says whether it gives each question only one answer."""
        return len(dict(self.assumptions)) == len(self.assumptions)


def _swapped(
    readings: tuple[ClueReading, ...], old: ClueReading, new: ClueReading
) -> tuple[ClueReading, ...]:
    return tuple(new if one == old else one for one in readings)


@dataclass(frozen=True)
class ClueDraft:
    number: int
    text: str
    # The cheapest comes first. One with no readings only sets the scene, as "There are five houses" does.
    candidates: tuple[ClueCandidate, ...]
    # If it has no candidate, a sentence that says why.
    trouble: str = ""


@dataclass(frozen=True)
class PuzzleDraft:
    title: str
    story: str
    # Whatever is asked or said after the clues.
    question: str
    form: GridForm
    clues: tuple[ClueDraft, ...]
    # Sentences about what was added to the grid, or taken for granted about it.
    remarks: tuple[str, ...] = ()
    # Whether it is only for an author who takes away a category that another draft added.
    is_in_reserve: bool = False


@dataclass(frozen=True)
class PuzzleParts:
    """These are the parts of a puzzle whose grid is settled, so that only its clues are left to read."""

    story: str
    form: GridForm
    # Each clue's words, by its number.
    clues: tuple[tuple[int, str], ...]
