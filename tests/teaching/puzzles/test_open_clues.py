"""Every fresh puzzle opens with something left to find out."""

import pytest

from ikyd.classroom.kinds.copies import Copies, Wanted
from ikyd.classroom.store.digests import outline
from ikyd.common.chance import Dice
from ikyd.inference.induction.twins import can_refute
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.puzzles.fresh import fresh_puzzle
from ikyd.teaching.puzzles.practice import STARTS, fresh_code, puzzle
from ikyd.teaching.puzzles.versions import version
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.scenes.moves import GoTo
from ikyd.teaching.scenes.rule_scene import RuleScene
from tests.samples import library

LIBRARY = library()


def hides_its_answer(lesson, at):
    view = lesson_view(lesson, lesson.apply(lesson.start(), GoTo(at)))
    columns = getattr(view.panel, "columns", ())
    return view.asking and all(column.role != "conclusion" for column in columns)


def has_something_to_find(lesson):
    """Says whether the student has a rival to rule out, when the last puzzle first asks them to."""
    start = max((at for at, step in enumerate(lesson.steps) if step.begins_puzzle), default=0)
    scene = lesson.puzzles[-1]
    for step in lesson.steps[start:]:
        if step.kind == "solve":
            return scene.remaining.count > 1 and bool(step.told)
        if step.kind in LOGIC_STEPS:
            # Such a step has no rivals. Its answer must not be on show beside it.
            return hides_its_answer(lesson, lesson.steps.index(step, start))
        if step.kind == "follows":
            return scene.remaining.count > 1
        if step.kind == "tell":
            for clue in step.clues:
                scene = scene.tested(scene.deck.card(clue))
        if step.kind == "conjecture":
            scene = step.opened(scene)
        if step.kind in ("conjecture", "investigate", "cross-out"):
            return any(can_refute(scene.secret, rival, scene.remaining.last) for rival in scene.remaining)
    raise AssertionError("The puzzle asks nothing.")


@pytest.mark.parametrize("name", LIBRARY.listings)
def test_no_kiosk_puzzle_or_worksheet_version_opens_with_only_its_answer(name):
    lesson = LIBRARY.lesson(name)
    is_quick = isinstance(lesson.puzzle, RuleScene) and len(lesson.puzzle.remaining) < 100
    for seed in range(40 if is_quick else 2):
        assert has_something_to_find(fresh_puzzle(lesson, Dice(seed))), seed
    for number in range(2, 9 if is_quick else 3):
        assert has_something_to_find(version(lesson, number, Dice(1))), number


@pytest.mark.parametrize("start", STARTS)
def test_no_practice_puzzle_opens_with_only_its_answer(start):
    for seed in range(20 if start.isdigit() else 1):
        code = fresh_code(start, Dice(seed))
        assert has_something_to_find(puzzle(code, LIBRARY.built_in)), code


def test_work_on_a_code_whose_first_clues_gave_it_away_can_still_be_collected():
    code, released_outline = "1QHZ", "17c3545204dd330d"
    assert outline(puzzle(code, LIBRARY.built_in)) != released_outline
    copy = Copies(LIBRARY).lesson(Wanted(PRACTICE + code, "", released_outline))
    assert not has_something_to_find(copy)
