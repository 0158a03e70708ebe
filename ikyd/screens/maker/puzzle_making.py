"""This module turns the maker's grid puzzle into a lesson, or says why it can't."""

from collections.abc import Callable
from typing import cast

from msgspec import structs

from ikyd.authoring.python_lessons import written_lesson
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, and_list, ngettext
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.maker.project_lessons import proved
from ikyd.maker.puzzle_lessons import note_saved, stretch_at, with_puzzle, written_clues
from ikyd.screens.maker.stage import Workbench
from ikyd.screens.screen import Confirm
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.steps.tell import Tell

_ENDING = _(
    "Each way to fill the grid is called a “world”. Clue by clue the worlds fell, until just one was left."
)


def make_lesson(bench: Workbench, then: Callable[[], None]) -> Confirm | None:
    """Gives the project's lesson the puzzle and calls `then`, or returns a question to ask first."""
    project, puzzle, checked = bench.project, bench.puzzle, bench.checked
    written = written_clues(puzzle, checked)
    with within(_("The lesson can’t be saved yet") if project.lesson else _("The lesson can’t be made yet")):
        is_solved = not project.lesson or stretch_at(project.lesson, puzzle.place).is_solved
        if is_solved and not checked.has_one_solution:
            raise IkydError(" ".join([_("it needs exactly one solution."), *checked.general_doubts]))
        lesson = with_puzzle(project.lesson or _first_lesson(bench), puzzle, written)
        lesson.title = project.lesson_title
        proved(structs.replace(project, lesson=lesson), bench.deck)

    def make() -> None:
        project.lesson = lesson
        note_saved(puzzle, written)
        project.unsaved.discard("puzzle")
        bench.forget("deck")
        bench.changed_steps()
        then()

    doubts = [*checked.general_doubts] if is_solved else []
    if doubted := checked.doubted:
        text = ngettext(
            "We are not sure of clue {numbers}. If it is misread, a right answer could be marked wrong.",
            "We are not sure of clues {numbers}. If one is misread, a right answer could be marked wrong.",
            len(doubted),
        )
        doubts.insert(0, text.format(numbers=and_list([*map(str, doubted)])))
    if doubts:
        return Confirm(_("Go on with open doubts?"), " ".join(doubts), _("Yes, go on"), make)
    make()
    return None


def _first_lesson(bench: Workbench) -> LessonForm:
    """Returns the lesson that an author would get for these clues, with a last step that has their chart."""
    left = GridSuspects(bench.checked.grid)
    for clue in written_clues(bench.puzzle, bench.checked).values():
        left = left.told(str(clue.rule))
    lesson = cast(LessonForm, written_lesson(left, None, {}).source)
    return structs.replace(lesson, steps=[*lesson.steps, Tell(_ENDING)])
