"""A pasted puzzle has each clue beside our reading of it, and says whatever it is unsure of."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.grids.allowance import TooMuchWork
from ikyd.inference.deduction.grids.grid_rule import GridRule, grid_rule
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.drafts import STRAIN, ClueCandidate, ClueDraft, PuzzleDraft
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import LogicGrid, grid_of
from ikyd.rules.grids.readings import ClueReading, rule_text_of
from ikyd.rules.human_language import language
from ikyd.teaching.pasting.choosing import ClueOption, PickedReadings, ReadingChooser, other_than
from ikyd.teaching.pasting.doubting import DoubtRank, doubts_of

if TYPE_CHECKING:
    import pandas as pd

MOST_CHARACTERS = 20_000


@dataclass(frozen=True)
class OtherReading:
    rule: GridRule
    readings: tuple[ClueReading, ...]


@dataclass(frozen=True, repr=False)
class PastedClue:
    number: int
    text: str
    # This is None if the clue was not read, or says nothing of the grid.
    rule: GridRule | None
    # What the rule is made of, unless it was typed or one half of it depends on the other.
    readings: tuple[ClueReading, ...]
    others: tuple[OtherReading, ...]
    doubts: tuple[str, ...]
    # Whether a person gave or confirmed its rule.
    is_held: bool

    def __repr__(self) -> str:
        return f"<Clue {self.number}: {self.text} → {self.rule.text if self.rule else _('no reading')}>"


def read_puzzle(text: object) -> PastedPuzzle:
    if not isinstance(text, str):
        cause = _("Give the puzzle’s text, in quotation marks. This is {value}.")
        raise IkydError(cause.format(value=quoted(repr(text))))
    if len(text) > MOST_CHARACTERS:
        cause = _("This text has {n:,} characters, and a puzzle can have up to {most:,}. Paste just one.")
        raise IkydError(cause.format(n=len(text), most=MOST_CHARACTERS))
    puzzles = []
    for draft in language().puzzle_drafts(text):
        if draft.is_in_reserve:
            continue
        puzzles.append(PastedPuzzle(draft, {}))
        if puzzles[-1].has_one_solution:
            return puzzles[-1]
    return puzzles[0]


class PastedPuzzle:
    """It has the `suspects` that its `clues` leave, and `doubts`, which is empty if all is sure."""

    def __init__(self, draft: PuzzleDraft, held: Mapping[int, ClueOption]) -> None:
        self._draft, self._held = draft, held
        self.title, self.story, self.question = draft.title, draft.story, draft.question
        self.form: GridForm = draft.form
        self.grid: LogicGrid = grid_of(draft.form)
        self._options = [_options(self.grid, clue) for clue in draft.clues]
        offered = [
            [held[clue.number]] if clue.number in held else some or [ClueOption(ClueCandidate(), None)]
            for clue, some in zip(draft.clues, self._options, strict=True)
        ]
        try:
            choice = ReadingChooser(self.grid, offered).chosen()
        except TooMuchWork:
            choice = PickedReadings(tuple(some[0] for some in offered), is_cut_short=True)
        self._picks = choice.picks
        self.has_one_solution = choice.solution is not None
        self._second_thoughts = [
            [] if clue.number in held else _second_thoughts(self.grid, pick)
            for clue, pick in zip(draft.clues, choice.picks, strict=True)
        ]
        odd_rivals = self._odd_rivals(choice)
        self._doubts = [
            [] if clue.number in held else doubts_of(clue, self._options[at], choice, at, odd_rivals.get(at))
            for at, clue in enumerate(draft.clues)
        ]
        self.clues = tuple(self._clue(at, choice) for at in range(len(draft.clues)))
        self.suspects = self._suspects()
        # These are the doubts that belong to no one clue.
        self.general_doubts = self._general_doubts(choice)

    def _odd_rivals(self, choice: PickedReadings) -> dict[int, ClueOption]:
        if choice.solution is None or not any(self._second_thoughts):
            return {}
        options = [
            [pick._replace(extra=0), *others]
            for pick, others in zip(choice.picks, self._second_thoughts, strict=True)
        ]
        try:
            return ReadingChooser(self.grid, options).odd_rivals(choice.solution)
        except TooMuchWork:
            return {at: others[0] for at, others in enumerate(self._second_thoughts) if others}

    def _suspects(self) -> GridSuspects:
        """Tells the clues. One with no rule rules nothing out, but keeps its place so that numbers agree."""
        left = GridSuspects(self.grid)
        box = ClueReading("is", (0, self.grid.size))
        always = f"{box.rule_text(self.grid)} or {replace(box, holds=False).rule_text(self.grid)}"
        last = max((at for at, clue in enumerate(self.clues, 1) if clue.rule), default=0)
        for clue in self.clues[:last]:
            text = clue.text if clue.rule else _("{clue} (This clue is not used.)").format(clue=clue.text)
            left = left.told(clue.rule or always, text=text)
        return left

    @property
    def doubts(self) -> list[str]:
        """Returns every doubt, with those that are likeliest to matter first."""
        about = _("Clue {n}, {clue}: {doubt}")
        doubts = [
            (rank, about.format(n=clue.number, clue=quoted(clue.text), doubt=doubt))
            for clue, some in zip(self.clues, self._doubts, strict=True)
            for rank, doubt in some
        ]
        doubts += [(DoubtRank.OF_THE_WHOLE, doubt) for doubt in self.general_doubts]
        return [doubt for _rank, doubt in sorted(doubts, key=lambda one: one[0])]

    def remarks(self) -> list[str]:
        """Returns what is worth knowing but casts no doubt on the answer, such as that a clue is needless."""
        remarks = list(self._draft.remarks)
        try:
            needless = self.suspects.needless() if self.has_one_solution else []
        except TooMuchWork:
            needless = []
        needless = [clue for clue in needless if self.clues[clue.number - 1].rule]
        if needless:
            remark = ngettext(
                "Clue {numbers} is not needed, since the others leave the same solution.",
                "Any one of clues {numbers} could be left out, and the others would leave the same solution.",
                len(needless),
            )
            remarks.append(remark.format(numbers=self._numbers([clue.number for clue in needless])))
        return remarks

    def corrected(self, number: int, rule: str | ClueReading | Sequence[ClueReading] | None) -> PastedPuzzle:
        """Returns the puzzle read afresh, with one clue held to a rule. With None, the clue is left out."""
        at = self._place(number)
        if rule is None:
            return self._holding(number, ClueOption(ClueCandidate(), None))
        readings = () if isinstance(rule, str) else (rule,) if isinstance(rule, ClueReading) else tuple(rule)
        with within(_("Clue {n}").format(n=number)):
            given = grid_rule(self.grid, rule if isinstance(rule, str) else rule_text_of(readings, self.grid))
        # To pick one of our readings is also to say which way its words run in the other clues.
        for option in self._options[at]:
            if option.rule and option.rule.condition == given.condition:
                candidate = option.candidate
                if readings:
                    candidate = replace(candidate, readings=readings, proviso=None)
                return self._holding(number, ClueOption(candidate, given))
        return self._holding(number, ClueOption(ClueCandidate(readings), given))

    def confirmed(self, number: int) -> PastedPuzzle:
        """Returns the puzzle read afresh, with one clue held to the reading that it has."""
        return self._holding(number, self._picks[self._place(number)]._replace(extra=0))

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each clue, with our reading in words and as a rule, and any doubts."""
        import pandas as pd

        from ikyd.common.readable_frame import ReadableFrame

        rows = [
            (clue.text, str(clue.rule or ""), clue.rule.text if clue.rule else "", " ".join(clue.doubts))
            for clue in self.clues
        ]
        numbers = pd.Index([clue.number for clue in self.clues], name="number")
        return ReadableFrame(rows, numbers, ["clue", "reading", "rule", "doubts"])

    def __repr__(self) -> str:
        read = sum(clue.rule is not None for clue in self.clues)
        summary = _("{categories}; {read} of {total} clues read").format(
            categories=", ".join(self.form.categories), read=read, total=len(self.clues)
        )
        if not self.doubts:
            return f"<Puzzle: {summary}; {_('one solution, and no doubts')}>"
        count = ngettext("{n} doubt", "{n} doubts", len(self.doubts)).format(n=len(self.doubts))
        return "\n  ".join([f"<Puzzle: {summary}; {count}:", *self.doubts]) + ">"

    def _place(self, number: int) -> int:
        numbers = [clue.number for clue in self.clues]
        if number not in numbers:
            cause = _("There is no clue {n}. The clues run from {first} to {last}.")
            raise IkydError(cause.format(n=quoted(repr(number)), first=numbers[0], last=numbers[-1]))
        return numbers.index(number)

    def _holding(self, number: int, option: ClueOption) -> PastedPuzzle:
        return PastedPuzzle(self._draft, {**self._held, number: option})

    def _numbers(self, told: Sequence[int]) -> str:
        """Returns the author's numbers for some of the suspects' clues, which are counted from 1."""
        return and_list([str(self.clues[number - 1].number) for number in told])

    def _clue(self, at: int, choice: PickedReadings) -> PastedClue:
        draft, options, pick = self._draft.clues[at], self._options[at], choice.picks[at]
        others = {
            option.rule.text: OtherReading(option.rule, option.candidate.plain_readings)
            for option in (*options, *self._second_thoughts[at][:1])
            if option.rule and option.rule != pick.rule
        }
        return PastedClue(
            draft.number,
            draft.text,
            pick.rule,
            pick.candidate.plain_readings,
            (*others.values(),),
            tuple(doubt for _rank, doubt in self._doubts[at]),
            draft.number in self._held,
        )

    def _general_doubts(self, choice: PickedReadings) -> list[str]:
        doubts = []
        if choice.is_cut_short:
            doubts.append(_("The clues can be read in too many ways for us to try them all. Check each one."))
        try:
            if choice.solution is None and (trouble := self._trouble_with_the_worlds()):
                doubts.append(trouble)
        except TooMuchWork:
            doubts.append(_("It would take too long to check that these clues have just one solution."))
        return doubts

    def _trouble_with_the_worlds(self) -> str:
        one = self.suspects.example()
        if one is None:
            clashing = [clue.number for clue in self.suspects.conflict() or []]
            return ngettext(
                "There is no solution: as we read it, clue {numbers} can’t be true.",
                "There is no solution: as we read them, clues {numbers} can’t be true together.",
                len(clashing),
            ).format(numbers=self._numbers(clashing))
        other = self.suspects.example([other_than(one)])
        if other is None:
            return ""
        head, first, second = next(
            (row[0], item, other_item)
            for row, other_row in zip(one.rows, other.rows, strict=True)
            for item, other_item in zip(row, other_row, strict=True)
            if item != other_item
        )
        head_name, first_name, second_name = (
            quoted(f"{self.grid.categories[item.category].name}: {item.name}")
            for item in (head, first, second)
        )
        doubt = _("There is more than one solution. For example, {item} could go with {one} or with {other}.")
        return doubt.format(item=head_name, one=first_name, other=second_name)


def _options(grid: LogicGrid, clue: ClueDraft) -> list[ClueOption]:
    """Returns a clue's candidates with their rules, but for any that the rule language refuses."""
    options: list[ClueOption] = []
    for candidate in clue.candidates:
        try:
            rule = grid_rule(grid, candidate.rule_text(grid)) if candidate.readings else None
        except IkydError:
            continue
        least = options[0].candidate.cost if options else candidate.cost
        options.append(ClueOption(candidate, rule, round(candidate.cost - least, 3)))
    return options


def _second_thoughts(grid: LogicGrid, pick: ClueOption) -> list[ClueOption]:
    """Returns what else a clue could mean, if its reading rests on words that we don't know."""
    options = []
    for said, candidate in pick.candidate.second_thoughts():
        with suppress(IkydError):
            options.append(ClueOption(candidate, grid_rule(grid, candidate.rule_text(grid)), STRAIN, said))
    return options
