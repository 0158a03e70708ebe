"""Every sentence of a grid's hints is true whenever it is said, and each is said at some time."""

import random

import pytest

import ikyd
from ikyd.inference.deduction.grids.explaining import words
from ikyd.inference.deduction.grids.explaining.hints import broken_clue
from ikyd.inference.deduction.grids.explaining.steps import GridStep
from ikyd.rules import syntax as s
from ikyd.rules.grids.binding import box_test
from ikyd.rules.grids.grid import Pairing
from ikyd.rules.human_language import language
from tests.findings.grids.hint_checks import checks
from tests.findings.grids.hint_situation import Situation
from tests.grids import random_world, sample_grid
from tests.inference.deduction.explaining.by_hand import OUTFITS, box, magazine_puzzle, odd_puzzle, told
from tests.inference.deduction.explaining.test_walks import PAIRS, PETS, crowded


@pytest.fixture(autouse=True)
def _clauses_as_rules(monkeypatch):
    monkeypatch.setattr(language(), "grid_clause", lambda formula, grid: f"⟨{s.spelled(formula)}⟩")
    monkeypatch.setattr(language(), "grid_item", lambda grid, item: f"⟦{item}⟧")
    monkeypatch.setattr(language(), "grid_holder", lambda grid, item: f"⟦{item}⟧")
    monkeypatch.setattr(language(), "grid_not_at_an_end", not_at_an_end)


def not_at_an_end(grid, item, category, *, is_highest):
    end = (max if is_highest else min)(grid.categories[category].items, key=lambda one: one.amount)
    return f"⟨not {s.spelled(box_test(grid, item, end.id))}⟩"


def hear_short_walk(left):
    """Each step's first link is heard as a step, and those after it as a chain."""
    for step in left.explain().shortened():
        first = GridStep(left.grid, step.link, [*step.marks_before.items()])
        checks.hear(Situation(left, step.marks_before, first), step.look, step.why, first.conclusion)
        situation = Situation(left, step.marks_before, step)
        situation.so_far.append(first.makes)
        sequel = [*words.sequel(left.grid, step.link, step.links[1:])]
        checks.hear(situation, *sequel)
        assert step.conclusion == " ".join([first.conclusion, *sequel])


def hear_walk(left, easiest=1):
    for step in left.explain():
        if step.kind >= easiest:
            checks.hear(
                Situation(left, step.marks_before, step), step.look, step.why, step.conclusion, step.mark
            )


def hear_hint(left, marks):
    hint = left.hint(marks)
    if not hint.step:
        checks.hear(Situation(left, marks, hint), *hint.stages)


def hear_mistakes(left, chance):
    for count in (1, 2, 4, 8):
        hear_hint(left, {one: chance.random() < 0.4 for one in chance.sample(left.grid.boxes, count)})
    open_boxes = [one for one in left.grid.boxes if one not in left.marks]
    hear_hint(left, left.marks | dict.fromkeys(open_boxes[:1], True))
    hear_hint(left, {one: chance.random() < 0.4 for one in chance.sample(open_boxes, len(open_boxes))})
    answer = random_world(left.grid, chance)
    if broken := broken_clue(left.clues, answer):
        checks.hear(Situation(left, {}, broken, answer), broken.why)


def test_every_sentence_is_true_and_is_heard():
    chance = random.Random(0)
    for seed in range(8):
        left = magazine_puzzle(2, 4, seed)
        hear_walk(left, 1 if seed < 3 else 5)
        hear_short_walk(left)
        hear_mistakes(left, chance)
        hear_mistakes(left.after(3), chance)
    for clues in (
        [PAIRS, "pet(Bo) != dog", "pet(Ann) = cat xor age(Di) = 7", "pet(Ann) = cat"],
        ["if pet(Ann) = cat then age(Bo) = 7", "if pet(Bo) = dog then age(Cy) = 7", "pet(Ann) = cat"],
        [
            "count(pet(Ann) = cat, age(Bo) = 7, age(Cy) = 8) = 1",
            "pet(Ann) = cat",
            "pet(Ann) = cat iff age(Di) = 9",
        ],
        ["count(pet(Ann) = cat, age(Bo) = 7, age(Cy) = 8) = 2", "pet(Ann) != cat"],
        ["pet(Ann) = cat xor age(Ann) = 7"],
        ["age(Ann) = age(Bo) + 2"],
        ["count(pet(Cy) = fish, age(Ann) = 8, pet(Di) = fish) >= 2"],
        ["if pet(Ann) = cat then age(Bo) = 7 else age(Cy) = 7", "pet(Ann) = cat"],
    ):
        hear_walk(told(PETS, *clues))
    hear_walk(magazine_puzzle(3, 4, 1), 4)
    for rule in ("pet(Ann) = cat", "pet(Ann) != cat"):
        # A clue's own sentence is then just what its step would say.
        hear_walk(ikyd.suspects(PETS).told(rule, text=f"⟨{rule}⟩."))
    pairs = "(pet(Bo) = dog and day(7) = Monday) xor (pet(7) = dog and day(Bo) = Monday)"
    hear_walk(told(sample_grid(3, 4), pairs, "pet(Bo) != dog"), 6)
    left = told(PETS, "age(fish) = age(dog) + 1", "different(hen, 7, 10)", "abs(age(dog) - age(hen)) = 1")
    hear_hint(left.told("person(7) in (Bo, Cy)").told("pet(Cy) != cat"), {box(PETS, "Bo", "cat"): False})
    matches = [
        "shirt(Ann) != hat(Ann)",
        "shirt(Ann) = red",
        "shirt(Bo) = hat(Cy)",
        "letters(hat(Di)) + 3 = age(Di)",
    ]
    hear_walk(told(OUTFITS, *matches), 5)
    for left in (crowded(7, 3), crowded(10, 5)):
        step = next(step for step in left.explain() if step.kind == 8)
        checks.hear(Situation(left, step.marks_before, step), step.look, step.why)
    # Four people are crossed out of all but three ages, which no single chain shows.
    hear_hint(
        told(sample_grid(1, 7)), {Pairing(one, age): False for one in range(4) for age in range(10, 14)}
    )
    assert checks.unheard == []


@pytest.mark.slow
def test_every_sentence_is_true_of_clues_of_any_form():
    chance = random.Random(1)
    for seed in range(12):
        hear_walk(odd_puzzle(seed), 1 if seed < 2 else 5)
        hear_short_walk(odd_puzzle(seed))
        hear_mistakes(odd_puzzle(seed), chance)
