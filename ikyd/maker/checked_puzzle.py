"""This module reads a kept puzzle with its corrections, and works out all that the teacher is shown of it."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.grids.allowance import TooMuchWork
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.maker.kept_puzzle import KeptClue, KeptPuzzle, drafts_of_text
from ikyd.rules.grids.drafts import ClueCandidate, ClueDraft, PuzzleDraft, PuzzleParts
from ikyd.rules.grids.grid import LogicGrid, grid_of
from ikyd.rules.grids.world import World
from ikyd.rules.human_language import language
from ikyd.teaching.pasting.choosing import ClueOption, other_than
from ikyd.teaching.pasting.pasted_puzzle import PastedClue, PastedPuzzle

# This rule is true in every world. A clue that only sets the scene has it, and so keeps its number.
SAYS_NOTHING = "any card"
# Each refusal of a count takes a while, so no more are risked than this.
_MOST_REFUSALS = 2


class CheckedClue(NamedTuple):
    read: PastedClue
    doubts: tuple[str, ...]
    # How many worlds are left after it, unless they would take too long to count.
    left: int | None
    # Whether it is among the fewest clues that can't all be true.
    clashes: bool


class CheckedPuzzle:
    """It has a checked clue for each kept one, by its number."""

    def __init__(self, kept: KeptPuzzle) -> None:
        self.grid = grid_of(kept.form)
        draft = _draft_of(kept)
        held, troubles = {}, {}
        for clue, drafted in zip(kept.clues, draft.clues, strict=True):
            option, troubles[clue.number] = _held_option(self.grid, clue, drafted)
            if option:
                held[clue.number] = option
        self._pasted = PastedPuzzle(draft, held)
        self.has_one_solution = self._pasted.has_one_solution
        self.general_doubts = self._pasted.general_doubts
        counts = _counts(self._pasted.suspects)
        clashing: list[int] = []
        if not self.has_one_solution:
            with suppress(TooMuchWork):
                clashing = [clue.number for clue in self._pasted.suspects.conflict() or []]
        self.has_no_solution = bool(clashing)
        self.clues: dict[int, CheckedClue] = {}
        told = 0
        for place, (clue, read) in enumerate(zip(kept.clues, self._pasted.clues, strict=True), 1):
            if read.rule:
                told = place
            trouble = troubles[read.number]
            doubts = (trouble,) if trouble else read.doubts
            if clue.lapsed and not clue.is_left_out and clue.lapsed != str(read.rule):
                doubt = _("Its words changed, so we read it afresh, without your correction. It was {old}.")
                doubts = (doubt.format(old=quoted(clue.lapsed.rstrip("."), 200)), *doubts)
            clashes = bool(read.rule) and told in clashing
            self.clues[read.number] = CheckedClue(read, doubts, counts[told], clashes)

    @cached_property
    def remarks(self) -> list[str]:
        return self._pasted.remarks()

    @cached_property
    def solutions(self) -> list[World]:
        """Returns the solution, or two of them if there are several."""
        left = self._pasted.suspects
        with suppress(TooMuchWork):
            if one := left.example():
                other = left.example([other_than(one)])
                return [one, other] if other else [one]
        return []

    @property
    def doubted(self) -> list[int]:
        """Returns the numbers of the clues that have a doubt."""
        return [number for number, clue in self.clues.items() if clue.doubts]


def _draft_of(kept: KeptPuzzle) -> PuzzleDraft:
    """Returns what each clue could mean. Whatever is just as it was pasted is read as a part of that text."""
    form = kept.form
    whole = next((draft for draft in drafts_of_text(kept.read_text) if draft.form == form), None)
    known = {clue.text: clue for clue in whole.clues} if whole else {}
    worded = tuple((clue.number, clue.words) for clue in kept.clues if clue.words)
    if any(words not in known for _number, words in worded):
        parts = PuzzleParts(f"{kept.title}. {kept.story}", form, worded)
        known = {clue.text: clue for clue in language().puzzle_drafts(parts)[0].clues} | known
    known[""] = ClueDraft(0, "", (), _("Type its words, or build it with the chips."))
    clues = tuple(
        ClueDraft(clue.number, clue.words, known[clue.words].candidates, known[clue.words].trouble)
        for clue in kept.clues
    )
    return PuzzleDraft(kept.title, kept.story, kept.question, form, clues, whole.remarks if whole else ())


def _held_option(grid: LogicGrid, clue: KeptClue, drafted: ClueDraft) -> tuple[ClueOption | None, str]:
    """Returns what a person has held a clue to, if anything, and any doubt that this raises."""
    if clue.is_left_out:
        return ClueOption(ClueCandidate(), None), ""
    if not clue.rule:
        return None, ""
    try:
        rule = grid_rule(grid, clue.rule)
    except IkydError as error:
        doubt = _("Its rule doesn’t fit these categories, so we went by its words instead. {why}")
        return None, doubt.format(why=error)
    # To agree with one of our readings is also to say which way its words run in the other clues.
    agreeing = next((one for one in drafted.candidates if _means(one, rule)), None)
    doubt = ""
    if clue.words and clue.words != clue.ruled_words and not agreeing:
        doubt = _("Its words have changed, but its reading has not. Check that they still agree.")
        if clue.ruled_words:
            doubt += " " + _("They were {words}.").format(words=quoted(clue.ruled_words.rstrip("."), 200))
    return ClueOption(agreeing or ClueCandidate(), None if clue.rule == SAYS_NOTHING else rule), doubt


def _means(candidate: ClueCandidate, rule: GridRule) -> bool:
    with suppress(IkydError):
        text = candidate.rule_text(rule.grid) if candidate.readings else SAYS_NOTHING
        return grid_rule(rule.grid, text).condition == rule.condition
    return False


def _counts(left: GridSuspects) -> list[int | None]:
    """Returns how many worlds are left at the start and after each clue, with None for a refusal."""
    with suppress(TooMuchWork):
        return [*left.counts]
    counts: list[int | None] = []
    for told in range(len(left.clues) + 1):
        counts.append(None)
        if counts.count(None) <= _MOST_REFUSALS or told == len(left.clues):
            with suppress(TooMuchWork):
                counts[-1] = left.after(told).count
    return counts
