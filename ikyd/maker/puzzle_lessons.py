"""This module takes a grid puzzle out of a lesson, and puts it back with its corrections.

Each clue goes back to the step that it came from, so a lesson that was written by hand keeps its shape.
"""

from copy import deepcopy
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_rule import grid_rule
from ikyd.maker.checked_puzzle import SAYS_NOTHING, CheckedPuzzle
from ikyd.maker.kept_puzzle import KeptClue, KeptPuzzle
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.rule_lists import Worded, worded
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.tell import NewSecret, Tell


class GridStretch(NamedTuple):
    """This is one grid puzzle of a lesson: what opens it, its grid, and its steps."""

    opening: LessonForm | NewSecret
    grid: GridForm
    # The place of its first step among the lesson's.
    start: int
    steps: list[AnyStep]

    @property
    def clues(self) -> list[tuple[int, Worded]]:
        """Returns each clue, after the place of its step in the puzzle."""
        clues = []
        for at, step in enumerate(self.steps):
            if isinstance(step, RuleOut):
                clues.append((at, Worded(step.clue, step.text)))
            elif isinstance(step, Tell | Solve):
                clues += [(at, worded(clue)) for clue in step.told]
        return clues

    @property
    def is_solved(self) -> bool:
        return any(isinstance(step, Solve) for step in self.steps)


def grid_stretches(lesson: LessonForm) -> list[GridStretch]:
    grid = lesson.grid
    stretches = [GridStretch(lesson, grid, 0, [])] if grid else []
    for at, step in enumerate(lesson.steps):
        if getattr(step, "argument", None):
            grid = None
        elif isinstance(step, NewSecret):
            grid = None if step.worlds else step.grid or grid
            if grid:
                stretches.append(GridStretch(step, grid, at + 1, []))
        elif grid:
            stretches[-1].steps.append(step)
    return stretches


def stretch_at(lesson: LessonForm, place: int) -> GridStretch:
    stretches = grid_stretches(lesson)
    if place not in range(len(stretches)):
        raise IkydError(_("The lesson no longer has that puzzle."))
    return stretches[place]


def puzzle_in(lesson: LessonForm, place: int) -> KeptPuzzle:
    """Returns one of a lesson's grid puzzles, with each clue held to its rule, and a text that spells it."""
    stretch = stretch_at(lesson, place)
    grid = grid_of(stretch.grid)
    clues = []
    for number, (_at, clue) in enumerate(stretch.clues, 1):
        try:
            line = " ".join(clue.text.split()) or str(grid_rule(grid, clue.rule))
        except IkydError:
            line = str(clue.rule)
        clues.append(KeptClue(number=number, words=clue.text, pasted=line, saved=clue))
        clues[-1].hold_to(str(clue.rule))
        clues[-1].is_from_a_file = True
    lines = []
    for category in grid.categories:
        names = [item.name for item in category.items]
        separator = "; " if any("," in name for name in names) else ", "
        lines.append(f"{category.name}: {separator.join(names)}")
    text = "\n".join([*lines, "", *(f"{clue.number}. {clue.pasted}" for clue in clues)])
    return KeptPuzzle(text=text, read_text=text, grid=deepcopy(stretch.grid), clues=clues, place=place)


def is_in(puzzle: KeptPuzzle, lesson: LessonForm) -> bool:
    """Says whether the lesson still has just the clues that it was given from this puzzle, in their order."""
    saved = [clue.saved for clue in puzzle.clues if clue.saved]
    stretches = grid_stretches(lesson)[puzzle.place :]
    return bool(stretches) and saved == [clue for _at, clue in stretches[0].clues]


def written_clues(puzzle: KeptPuzzle, checked: CheckedPuzzle) -> dict[int, Worded]:
    """Returns the clues that a lesson gets, by their numbers. One with only words still holds its place."""
    written = {}
    for clue in puzzle.clues:
        read = checked.clues[clue.number].read
        if read.rule:
            # A rule's spelling is a part of what students' marks rest on, so an author's own is kept.
            written[clue.number] = Worded(clue.rule if read.is_held else read.rule.text, clue.words)
        elif clue.words and not clue.is_left_out:
            written[clue.number] = Worded(SAYS_NOTHING, clue.words)
    return written


def with_puzzle(lesson: LessonForm, puzzle: KeptPuzzle, written: dict[int, Worded]) -> LessonForm:
    """Returns a copy of the lesson that has the puzzle's grid, story and question, and these clues."""
    lesson = deepcopy(lesson)
    stretch = stretch_at(lesson, puzzle.place)
    if stretch.grid != puzzle.form:
        stretch.opening.grid = puzzle.form
    steps = _with_clues(stretch, puzzle, written)
    _retell(steps, puzzle)
    lesson.steps[stretch.start : stretch.start + len(stretch.steps)] = steps
    return lesson


def note_saved(puzzle: KeptPuzzle, written: dict[int, Worded]) -> None:
    """Notes that the lesson has the puzzle as it stands."""
    puzzle.saved_story, puzzle.saved_question = puzzle.story, puzzle.question
    for clue in puzzle.clues:
        clue.saved = written.get(clue.number)


def _with_clues(stretch: GridStretch, puzzle: KeptPuzzle, written: dict[int, Worded]) -> list[AnyStep]:
    """Returns the steps with these clues. A new clue joins the next step that lists clues."""
    steps = [*stretch.steps]
    unclaimed = stretch.clues
    lists = [at for at, step in enumerate(steps) if isinstance(step, Solve | Tell) and step.told]
    lists = [at for at, step in enumerate(steps) if isinstance(step, Solve)][:1] or lists[-1:]
    given: dict[int, list[Worded]] = {}
    # The clues are placed from the last, so that each new one knows the step of the one that follows it.
    following = lists[0] if lists else len(steps)
    for clue in reversed(puzzle.clues):
        home = next((one for one in reversed(unclaimed) if one[1] == clue.saved), None)
        if home:
            unclaimed.remove(home)
            if not isinstance(steps[home[0]], RuleOut):
                following = home[0]
        if clue.number in written:
            given.setdefault(home[0] if home else following, []).insert(0, written[clue.number])
    if len(steps) in given:
        steps.append(Tell(_("Here is more to go on.")))
    for at, step in enumerate(steps):
        if isinstance(step, Tell | Solve):
            step.told = [clue if clue.text else clue.rule for clue in given.get(at, [])]
        elif isinstance(step, RuleOut) and at in given:
            step.clue, step.text = given[at][0].rule, given[at][0].text
    return [step for at, step in enumerate(steps) if at in given or not isinstance(step, RuleOut)]


def _as_prose(text: str) -> str:
    """Returns a puzzle's own words as Markdown. Their dollar signs are the author's, and stay as typed."""
    return as_markdown(text).replace(r"\$", "$")


def _retell(steps: list[AnyStep], puzzle: KeptPuzzle) -> None:
    """Gives the steps the text's story and question, where those have changed since the lesson had them."""
    if puzzle.story != puzzle.saved_story:
        old, new = _as_prose(puzzle.saved_story), _as_prose(puzzle.story)
        telling = next((step for step in steps if isinstance(step, Tell) and step.text == old), None)
        if telling and new:
            telling.text = new
        elif telling:
            steps.remove(telling)
        elif new:
            steps.insert(0, Tell(new))
    if puzzle.question != puzzle.saved_question:
        for step in steps:
            if isinstance(step, Solve):
                step.prompt = _as_prose(puzzle.question)
