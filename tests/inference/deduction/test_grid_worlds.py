"""A grid's counts, marks and reasons must agree with a list of all its worlds."""

import copy
import pickle
from itertools import combinations
from math import comb, factorial
from random import Random

import pytest

import ikyd
from ikyd.inference.deduction.grids import allowance, counting, needed_clues
from ikyd.inference.deduction.grids.allowance import StepAllowance, TooMuchWork
from ikyd.inference.deduction.grids.counting import network, planning, sweeping
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import conjuncts
from ikyd.rules.grids.grid import Pairing
from ikyd.rules.human_language import language
from tests.grids import lettered_grid, random_world, sample_grid, street, true_clue
from tests.inference.deduction.plain_grids import plain_grid

SHAPES = [
    ("person age shirt hat", 3),
    ("house age run day", 3),
    ("person day age", 4),
    ("age house", 5),
    ("shirt hat run day house", 2),
]


def random_puzzle(seed, shapes=SHAPES):
    """Yields an oracle, the suspects and the worlds that each clue allows, until no world is left."""
    chance = Random(seed)
    plain = plain_grid(*shapes[seed % len(shapes)])
    left, allowed = ikyd.suspects(plain.grid), []
    alive = everything = {*range(len(plain.worlds))}
    while alive and len(allowed) < 9:
        text, fitting = plain.judged(chance)
        # The first clues keep the larger part of the worlds, and the later ones hurry on to a clash.
        holds = (2 * len(fitting & alive) >= len(alive)) == (len(allowed) < 4 or chance.random() < 0.3)
        allowed.append(fitting if holds else everything - fitting)
        alive = alive & allowed[-1]
        left = left.told(text, holds)
        yield plain, left, allowed, alive


def assert_fewest(clues, allowed, worlds):
    """Checks that the clues remove all these worlds, and that no fewer would."""
    assert not worlds.intersection(*(allowed[clue.number - 1] for clue in clues))
    if clues:
        assert all(worlds.intersection(*fewer) for fewer in combinations(allowed, len(clues) - 1))


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 60), marks=pytest.mark.slow)])
def test_every_answer_agrees_with_a_list_of_the_worlds(seeds):
    settled = clashes = 0
    for seed in seeds:
        chance, counts = Random(-seed), []
        for plain, left, allowed, alive in random_puzzle(seed):
            everything = {*range(len(plain.worlds))}
            rule = left.clues[-1].rule
            assert left.rule(rule.text) == rule
            counts.append(len(alive))
            assert (left.count, left.counts) == (len(alive), (len(everything), *counts))
            assert counting.count_by_network(plain.grid, left.conditions) == len(alive)
            orders = [plain.orders[place] for place in alive]
            seen = {box: {rows[box.one] == rows[box.other] for rows in orders} for box in plain.grid.boxes}
            assert left.marks == {box: True in marks for box, marks in seen.items() if len(marks) == 1}
            if len(alive) <= 60:
                assert sorted(world.row_of for world in left.worlds()) == sorted(orders)
            fallen = {plain.orders[place] for place in everything.intersection(*allowed[:-1]) - alive}
            assert len({one.world.row_of for one in left.just_fallen(3)} & fallen) == min(3, len(fallen))
            assert [clue.number - 1 for clue in left.needless()] == [
                at
                for at in range(len(allowed))
                if everything.intersection(*allowed[:at], *allowed[at + 1 :]) == alive
            ]
            if not alive:
                assert_fewest(left.conflict(), allowed, everything)
                clashes += 1
                continue
            assert left.conflict() is None
            text, fitting = plain.judged(chance)
            if alive <= fitting or not alive & fitting:
                assert left.follows(text) is (alive <= fitting)
                assert_fewest(
                    left.because(text), allowed, everything - fitting if alive <= fitting else fitting
                )
                settled += 1
            else:
                assert (left.follows(text), left.because(text)) == (None, None)
    assert settled > 3
    assert clashes > 1


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 60), marks=pytest.mark.slow)])
def test_any_anchor_order_and_lanes_give_the_same_count(seeds, monkeypatch):
    for seed in seeds:
        chance = Random(seed)
        monkeypatch.setattr(network, "_MOST_CELLS", chance.choice([100, 10_000]))
        for plain, left, _allowed, alive in random_puzzle(seed, SHAPES[:4]):
            parts = [part for one in left.conditions for part in conjuncts(one, plain.grid)]
            search = WorldSearch(plain.grid)
            # With nothing narrowed first, the count must find every dead end by itself.
            start = search.start(search.sieves(parts if seed % 2 else []))
            if start:
                anchor = chance.randrange(len(plain.items))
                whole = network.network_of(plain.grid, parts, start.boxes, anchor, StepAllowance(10**8))
                free = [one for one in whole.variables if not any(one in scale for scale in whole.scales)]
                in_lanes = tuple(chance.sample(free, min(len(free), chance.randint(0, 3))))
                assert sweeping.swept_count(planning.first_plan(whole, in_lanes)) == len(alive)


def test_a_large_count_is_the_same_with_lanes_without_them_and_a_few_lanes_at_a_time(monkeypatch):
    chance = Random(3)
    left = ikyd.suspects(lettered_grid(5, 6, [1]))
    world = random_world(left.grid, chance)
    for _clue in range(14):
        left = left.told(true_clue(left, world, chance))
    parts = [part for one in left.conditions for part in conjuncts(one, left.grid)]
    search = WorldSearch(left.grid)
    whole = network.network_of(
        left.grid, parts, search.start(search.sieves(parts)).boxes, 1, StepAllowance(10**8)
    )
    plain = planning.first_plan(whole)
    monkeypatch.setattr(planning, "CHEAP", 10)
    monkeypatch.setattr(planning, "_STATES_OF_A_STEP", 0)
    with_lanes = planning.improved(plain)
    assert len(with_lanes.in_lanes) >= 2
    assert sweeping.swept_count(plain) == sweeping.swept_count(with_lanes) == left.count

    sweep, sizes = sweeping._Sweep.count, []

    def short_of_memory(self):
        sizes.append(self._lanes.bits)
        if len(sizes) == 1:
            raise sweeping._TooManyStates
        return sweep(self)

    monkeypatch.setattr(sweeping._Sweep, "count", short_of_memory)
    assert sweeping.swept_count(with_lanes) == left.count
    assert sum(sizes[1:]) == sizes[0] > sizes[1]


@pytest.mark.parametrize(("categories", "size"), [(4, 4), (2, 6), (1, 9), (6, 3)])
def test_the_largest_bitsets_of_worlds_agree_with_a_network_whatever_was_counted_before(categories, size):
    chance = Random(size)
    left = ikyd.suspects(lettered_grid(categories, size, [0, 1]))
    world = random_world(left.grid, chance)
    for _clue in range(6):
        left = left.told(true_clue(left, world, chance, ["not", "either", "more", "beside"]))
    for told in (1, 2, 5, 3, 6, 0):
        conditions = left.conditions[:told]
        assert counting.count_worlds(left.grid, conditions) == counting.count_by_network(
            left.grid, conditions
        )


def test_a_small_grids_refusal_does_not_depend_on_what_was_counted_before(monkeypatch):
    left = pets("pet(Ann) != cat", "pet(Bo) != cat", "pet(Bo) != dog")
    monkeypatch.setattr(allowance, "MOST_STEPS", 20)
    assert [counting.count_worlds(left.grid, left.conditions[:told]) for told in (0, 1, 2)] == [6, 4, 2]
    with pytest.raises(TooMuchWork):
        counting.count_worlds(left.grid, left.conditions)


def test_counts_that_are_known_to_mathematics():
    left = ikyd.suspects(sample_grid(1, 10))
    people, ages = ([item.name for item in category.items] for category in left.grid.categories)
    own_age = [f"age({person}) = {age}" for person, age in zip(people, ages, strict=True)]
    assert left.told(" or ".join(own_age), False).count == 1_334_961
    assert left.told(f"count({', '.join(own_age)}) = 3").count == comb(10, 3) * 1854
    zigzag = [f"age({people[at]}) {'<>'[at % 2]} age({people[at + 1]})" for at in range(9)]
    assert left.told(" and ".join(zigzag)).count == 50_521
    assert ikyd.suspects(sample_grid(6, 6)).told("age(cat) > age(Bo)").count == factorial(6) ** 6 * 5 // 12


def test_nine_people_in_eight_places_are_found_out_without_trying_every_way():
    left = ikyd.suspects(sample_grid(1, 10))
    for person in left.grid.categories[0].items[:8]:
        left = left.told(f"age({person.name}) < 15")
    assert len([box for box, holds in left.marks.items() if not holds]) == 2 * 8 + 8 * 2
    left = left.told("age(Ivy) < 15")
    assert (left.count, len(left.conflict())) == (0, 9)


def pets(*clues):
    left = ikyd.suspects(ikyd.grid({"person": ["Ann", "Bo", "Cy"], "pet": ["cat", "dog", "fish"]}))
    for clue in clues:
        left = left.told(clue)
    return left


def test_the_reason_is_the_smallest_and_not_just_the_earliest(monkeypatch):
    left = pets("pet(Ann) != dog", "pet(Ann) != fish", "pet(Ann) = cat")
    assert [clue.number for clue in left.because("pet(Ann) = cat")] == [3]
    assert [clue.number for clue in left.told("pet(Bo) = cat").conflict()] == [3, 4]
    monkeypatch.setattr(needed_clues, "STEPS_FOR_FEWER", 0)
    assert [clue.number for clue in left.because("pet(Cy) != cat")] == [1, 2]


def test_an_author_hears_of_no_solution_of_several_and_of_a_needless_clue():
    assert street().remarks() == []
    clashing = pets("pet(Ann) = cat", "pet(Cy) = fish", "pet(Bo) = cat")
    assert clashing.remarks() == [clashing.clash]
    assert "clues 1 and 3 can’t be true together" in clashing.clash
    (several,) = pets("pet(Ann) = cat").remarks()
    one, other = (
        " ".join(language().grid_fact(clashing.grid, Pairing(*box), True) for box in boxes)
        for boxes in ([(1, 4), (2, 5)], [(1, 5), (2, 4)])
    )
    wording = "The clues leave 2 solutions. This is true in one of them: {} This is true in another: {}"
    assert several in (wording.format(one, other), wording.format(other, one))
    assert pets("pet(Ann) = cat", "pet(Bo) = dog", "pet(Bo) != cat").remarks() == [
        "Clue 3 is not needed, since the other clues already settle it."
    ]
    assert pets("pet(Ann) = cat", "pet(Bo) = dog", "person(cat) = Ann").remarks() == [
        "Clues 1 and 3 each follow from the other clues. You can drop any one, and then check again."
    ]


def test_the_frame_has_an_exact_count_after_each_clue():
    left = ikyd.suspects(sample_grid(6, 6)).told("pet(Ann) = cat", False, text="Is it Ann’s cat?")
    assert left.to_frame().loc[1].tolist() == ["Is it Ann’s cat? No.", "pet(Ann) = cat", False, 720**5 * 600]
    assert left.after(0).to_frame().empty
    with pytest.raises(ikyd.IkydError, match="More than 60 worlds are left"):
        left.worlds()


def test_a_count_that_is_refused_leaves_the_rest_working(monkeypatch):
    monkeypatch.setattr(counting, "_HOPELESS", 0)
    monkeypatch.setattr(counting, "MOST_WORLDS", 0)
    left = ikyd.suspects(ikyd.grid({"owl": ["a", "b", "c"], "perch": [1, 2, 3]})).told("perch(a) > perch(b)")
    with pytest.raises(TooMuchWork, match=r"after clue 1 would take too long to count\. Put the clues"):
        left.count  # noqa: B018
    assert "too long to count" in repr(left)
    assert left.follows("perch(a) = 1") is False
    assert left.remarks()[0].startswith("The clues leave more than one solution.")


def test_every_question_is_refused_once_its_steps_are_spent(monkeypatch):
    left = street().told("house(Ben) > 1")
    monkeypatch.setattr(allowance, "MOST_STEPS", 500)
    for question in (left.conflict, left.needless, left.solution, lambda: left.because("pet(1) = cat")):
        with pytest.raises(TooMuchWork, match=r"too long to work through\. Add a clue"):
            question()
    assert "too long" in repr(left)
    assert left.remarks() == ["It would take too long to finish checking these clues."]


def test_the_most_clues_are_counted_and_one_more_is_refused():
    left = street()
    while len(left.clues) < 299:
        left = left.told("pet(3) = dog")
    left = left.told("pet(3) = cat")
    assert left.counts[18:] == (1,) * 282 + (0,)
    assert [clue.number for clue in left.conflict()] == [4, 300]
    with pytest.raises(ikyd.IkydError, match="up to 300 clues"):
        left.told("pet(3) = dog")


def test_suspects_can_be_pickled_and_copied():
    left = street()
    for twin in (pickle.loads(pickle.dumps(left)), copy.deepcopy(left)):
        assert (twin, hash(twin), twin.worlds()) == (left, hash(left), left.worlds())
        assert twin.told("pet(3) = cat").count == 0
