"""A draft is what a language makes of a pasted puzzle from its words alone, before any world is tried."""

from dataclasses import dataclass

from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.readings import ClueReading

# A candidate that costs this much more than a clue's cheapest goes against what its words usually mean.
STRAIN = 1.0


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
    # Sentences about what it passes over, which can matter only if the puzzle has several solutions.
    cautions: tuple[str, ...] = ()

    def __add__(self, other: "ClueCandidate") -> "ClueCandidate":
        return ClueCandidate(
            tuple(dict.fromkeys(self.readings + other.readings)),
            self.cost + other.cost,
            self.assumptions | other.assumptions,
            tuple(dict.fromkeys(self.doubts + other.doubts)),
            tuple(dict.fromkeys(self.cautions + other.cautions)),
        )

    @property
    def is_consistent(self) -> bool:
        """Says whether it gives each question only one answer."""
        return len(dict(self.assumptions)) == len(self.assumptions)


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


@dataclass(frozen=True)
class PuzzleParts:
    """These are the parts of a puzzle whose grid is settled, so that only its clues are left to read."""

    story: str
    form: GridForm
    # Each clue's words, by its number.
    clues: tuple[tuple[int, str], ...]
