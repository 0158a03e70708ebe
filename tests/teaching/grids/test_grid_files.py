"""A lesson file on a grid gives no solution. It is found, or the file is refused with the reason."""

import pytest

import ikyd
from ikyd import steps
from ikyd.authoring.check_reports import doubts_about, report
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.common.errors import IkydError
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.scenes.world_names import stored_name, world_named
from tests.grids import all_worlds
from tests.teaching.grids.puzzles import CLUES, PETS, SOLUTION, SOLVE, loaded, saved, told

THREE, COLORS = ["Ann", "Bo", "Cy"], ["red", "blue", "green"]
FRIENDS = {
    "person": [*THREE, "Di", "Ed"],
    "pet": ["cat", "dog", "fish", "hen", "rat"],
    "snack": ["nut", "fig", "pie", "jam", "egg"],
    "toy": ["ball", "drum", "kite", "top", "yoyo"],
}
BRIEFLY = {
    "five people and three things": (
        {"categories": FRIENDS},
        [
            f"{category}({who}) = {item}"
            for category in ("pet", "snack", "toy")
            for who, item in zip(FRIENDS["person"][:4], FRIENDS[category], strict=False)
        ],
        "Ann: cat, nut, ball; Bo: dog, fig, drum; Cy: fish, pie, kite; Di: hen, jam, top; Ed: rat, egg, yoyo",
    ),
    "ordered words": (
        {"categories": {"person": THREE, "day": ["Monday", "Tuesday", "Wednesday"]}, "ordered": ["day"]},
        ["day(Bo) > day(Ann)", "day(Cy) > day(Bo)"],
        "Ann: Monday; Bo: Tuesday; Cy: Wednesday",
    ),
    "whoever is older": (
        {"categories": {"person": [*THREE, "Di"], "pet": FRIENDS["pet"][:4], "age": [7, 8, 9, 10]}},
        [
            *("age(cat) = age(dog) + 1", "age(Ann) = 7 and pet(Ann) = dog"),
            *("pet(Bo) = cat", "pet(Cy) = fish", "age(Di) = 10"),
        ],
        "Ann: dog, 7; Bo: cat, 8; Cy: fish, 9; Di: hen, 10",
    ),
    "exactly one": (
        {"categories": {"person": THREE, "place": [1, 2, 3]}},
        ["place(Ann) = 1 xor place(Bo) = 3", "place(Cy) = 3"],
        "Ann: 1; Bo: 2; Cy: 3",
    ),
    "same values": (
        {"categories": {"person": THREE, "shirt": COLORS, "hat": COLORS}},
        ["shirt(Ann) = red", "hat(Ann) = green", "shirt(Bo) != green", "hat(Bo) != blue"],
        "Ann: red, green; Bo: blue, red; Cy: green, blue",
    ),
}


@pytest.mark.parametrize(("grid", "clues", "solution"), BRIEFLY.values(), ids=BRIEFLY)
def test_a_grid_is_written_briefly_and_its_solution_is_found(tmp_path, grid, clues, solution):
    (walked,) = walk(loaded(tmp_path, {"kind": "solve", "told": clues}, grid=grid)._lesson)
    assert walked.key == (solution,)


def test_categories_that_share_items_are_told_apart(tmp_path):
    grid, clues, _solution = BRIEFLY["same values"]
    html = ikyd.lesson(loaded(tmp_path, {"kind": "solve", "told": clues}, grid=grid)).frame["html"]
    for words in ("Ann’s shirt is red.", "Ann’s hat is green.", "Person and Shirt", "Person and Hat"):
        assert words in html


def tell(*clues, text="Look."):
    return {"kind": "tell", "text": text, "told": [*clues]}


@pytest.mark.parametrize(
    ("written", "settings", "message"),
    [
        ([tell("age(Bo) = 7", "pet(Cy) = cat", "age(Ann) = 7")], {}, "clues 1 and 3 can’t be true together"),
        ([{"kind": "solve", "told": CLUES[:2]}], {}, "leave 2 solutions.*Bo’s pet is the .* Add a clue"),
        ([{"kind": "predict", "card": "Ann"}], {}, "“predict” can’t be played on a grid. Use “tell”"),
        ([{"kind": "choose-question", "questions": CLUES}], {}, "“choose-question” can’t be played on a"),
        ([{"kind": "rule-out", "clue": CLUES[0]}], {}, "36 are left, and a student can go through up to 24"),
        ([{"kind": "tell", "text": "Hi", "clues": ["Ann"]}], {}, "give it in “told”"),
        ([tell(CLUES[0], text="It is {{secret}}.")], {}, "leave 6 worlds, so there is no one solution"),
        ([SOLVE], {"secret": "pet(Bo) = cat"}, "clue 3 goes against the “secret”"),
        ([SOLVE], {"secret": "pet(Bo) = cat and pet(Cy) = cat"}, "“secret”: it is false however"),
        ([SOLVE], {"secret": "pet(Bo) = cow"}, "“secret”: In the rule"),
        ([SOLVE], {"deck": "monsters"}, "a “deck” or a “grid”, but not both"),
        ([SOLVE], {"suspects": "all"}, "no use for “suspects”"),
        ([SOLVE], {"categories": {"person": THREE, "age": [7, 8]}}, "“grid”: Each category needs as many"),
        ([SOLVE, {"kind": "new-secret", "secret": "Ann", "suspects": "all"}], {}, "a grid has no deck"),
    ],
)
def test_a_faulty_lesson_is_refused_with_the_reason(tmp_path, written, settings, message):
    with pytest.raises(IkydError, match=message):
        loaded(tmp_path, *written, **settings)


def test_only_a_grid_may_go_without_a_secret():
    monsters = ikyd.suspects(ikyd.load_deck("monsters"))
    with pytest.raises(IkydError, match="“secret” is missing"):
        ikyd.Lesson(monsters)
    with pytest.raises(IkydError, match="step 1: “secret” is missing"):
        ikyd.Lesson(monsters, "Tiki", steps=[steps.NewSecret()])


def test_a_grid_can_follow_another_puzzle_and_be_used_again():
    later = [steps.NewSecret(grid=ikyd.grid(PETS)), steps.Solve(CLUES), steps.NewSecret()]
    again = steps.Solve([*CLUES[:2], "pet(Bo) = cat"])
    lesson = ikyd.Lesson(ikyd.suspects(ikyd.load_deck("monsters")), "Tiki", steps=[*later, again])
    keys = [walked.key[0] for walked in walk(lesson._lesson) if walked.key]
    assert keys == [SOLUTION, "Ann: dog, 7; Bo: cat, 9; Cy: fish, 8"]


def test_the_blanks_count_and_name_worlds(tmp_path):
    text = "{{total}} {{left}} {{gone}} {{clues}} {{size: pet(Bo) = cat}} {{survivors}}"
    says = f"{{{{says: pet(Bo) = cat @ {SOLUTION}}}}} {{{{secret}}}}"
    first, last = walk(loaded(tmp_path, tell(*CLUES[:2], text=text), tell(CLUES[2], text=says))._lesson)
    assert first.question.prompt == f"36 2 34 2 1 Ann: dog, 7; Bo: cat, 9; Cy: fish, 8 and {SOLUTION}"
    assert last.question.prompt == f"says no “{SOLUTION}”"


def test_check_gives_the_solution_and_remarks_on_a_needless_clue(tmp_path):
    path = saved(tmp_path, SOLVE, secret="pet(Ann) = dog")
    lines = "\n".join(report(str(path), tmp_path, {}))
    assert f"1 of 36 worlds left; answer: {SOLUTION}" in lines
    assert "secret" not in lines
    assert "Note" not in lines
    assert doubts_about(ikyd.load_lesson(path)._lesson) == []
    path = saved(tmp_path, {"kind": "solve", "told": [*CLUES, "pet(Ann) != fish"]})
    assert "step 1: Clue 4 is not needed" in report(str(path), tmp_path, {})[-1]


@pytest.mark.parametrize("in_a_step", [False, True])
def test_an_outline_heeds_what_marks_depend_on_and_no_wording(tmp_path, in_a_step):
    def digests(categories=None, secret=None, **settings):
        grid = {"categories": {"person": THREE, "title": categories or ["Dr", "Mr", "Ms"]}, **settings}
        clue = tell("title(Ann) = Dr")
        if in_a_step:
            opening = {"kind": "new-secret", "grid": grid} | ({"secret": secret} if secret else {})
            lesson = loaded(tmp_path, opening, clue)._lesson
        else:
            lesson = loaded(tmp_path, clue, grid=grid, secret=secret)._lesson
        return outline(lesson), exact_content(lesson).digest

    plain = digests()
    reworded = [
        digests(pictures={"Dr": "🩺"}),
        digests(noun="guest", wording={"title": "is called {}"}),
        digests(secret="title(Bo) = Mr"),
    ]
    changed = [digests(["Dr", "Mr", "Mx"]), digests(ordered=["title"]), digests(amounts={"title": [1, 2, 4]})]
    assert {one[0] for one in reworded} == {plain[0]}
    assert len({one[0] for one in (plain, *changed)}) == 4
    assert len({one[1] for one in (plain, *reworded, *changed)}) == 7


def test_a_lesson_from_python_has_steps_of_its_own_and_saves_and_loads(tmp_path):
    grid = ikyd.grid(PETS, pictures={"cat": "🐱"})
    left = told(grid, CLUES[:2]).told("pet(Bo) = cat", False, text="Does Bo have the cat?")
    lesson = ikyd.Lesson(left)
    lesson.save(tmp_path / "pets.toml")
    again = ikyd.load_lesson(tmp_path / "pets.toml")
    (walked,) = walk(again._lesson)
    assert (walked.key, again.start) == ((SOLUTION,), left.after(0))
    assert [*map(str, walked.question.told)] == [*map(str, left.clues)]
    assert exact_content(again._lesson) == exact_content(lesson._lesson)
    assert "of 36 worlds left" in lesson._repr_html_()


def test_clues_that_leave_several_give_a_lesson_on_what_follows():
    left = told(ikyd.grid(PETS), CLUES[:2])
    _tell, settled, still_open, _explain = walk(ikyd.Lesson(left)._lesson)
    assert settled.key in (("must",), ("can't",))
    assert still_open.key == ("can't tell",)
    with pytest.raises(IkydError, match="needs clues"):
        ikyd.Lesson(left.after(0))
    with pytest.raises(IkydError, match="can’t be true together"):
        ikyd.Lesson(left.told("age(Bo) = 7"))


def test_clues_that_open_a_lesson_do_not_show_its_solution():
    lesson = ikyd.Lesson(told(ikyd.grid(PETS), CLUES), steps=[steps.Solve()])
    assert "stair-yes" not in ikyd.lesson(lesson).frame["html"]


def test_every_world_is_read_back_from_its_name_whatever_its_items_hold():
    grid = ikyd.grid({"who": ["A", "B: a", "C; D"], "x": ["a", "a, b", "; B: a"], "y": ["b, c", "c", '"c"']})
    worlds = all_worlds(grid)
    assert len({world.name for world in worlds}) < len(worlds)
    assert [world_named(grid, stored_name(world)) for world in worlds] == worlds
    for name in ("", "A: a, c", SOLUTION, f"{stored_name(worlds[0])}; "):
        with pytest.raises(IkydError, match="is not one way to fill this grid"):
            world_named(grid, name)
