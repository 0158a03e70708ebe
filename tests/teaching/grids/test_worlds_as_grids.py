"""Worlds that are written column by column are read as the grid that they make."""

import shutil
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import ikyd
from ikyd import steps
from ikyd.common.errors import IkydError
from ikyd.teaching.lessons.checking import walk
from tests import homework
from tests.classes import School
from tests.deductions import MONSTERS, words
from tests.presses import key_presses, send

FILES = Path(__file__).parent / "worlds"
PEOPLE = ("ann", "bo", "cy")
PETS, SNACKS, AGES = ["cat", "dog", "fish"], ["nut", "fig", "pie"], [7, 8, 9]
DAYS = ["Monday", "Tuesday", "Wednesday"]


def described(people=PEOPLE, **topics):
    columns = {f"{who}_{topic}": values for topic, values in topics.items() for who in people}
    return {"columns": columns, "distinct": [[f"{who}_{topic}" for who in people] for topic in topics]}


def worlds(verb="", **topics):
    return ikyd.suspects(ikyd.combinations(**described(**topics), verb=verb))


def either(cases):
    return " or ".join(f"({case})" for case in cases)


def pair_by_pair(test):
    return either(
        f"{one}_pet = cat and {other}_pet = dog and {test.format(f'{one}_age', f'{other}_age')}"
        for one, other in permutations(PEOPLE, 2)
    )


WHOEVER = either(f"{who}_pet = dog and {who}_snack = pie" for who in PEOPLE)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("exactly-one", "Ann: 1, Bo: 2, Cy: 3"),
        ("ordered-words", "Ann’s day: Monday, Bo’s day: Tuesday, Cy’s day: Wednesday"),
        ("five-people-three-things", "Ed: rat, egg, yoyo"),
    ],
)
def test_a_teachers_file_has_its_answer(name, answer):
    (walked,) = walk(ikyd.load_lesson(FILES / f"{name}.toml")._lesson)
    assert walked.key[0].endswith(answer)


def test_columns_with_the_same_values_are_told_apart():
    page = send(ikyd.lesson(FILES / "same-values.toml"))
    assert "Ann’s shirt is red." in words(page, ".statements")
    assert {"Shirt", "Hat"} <= {title.text for title in page.select(".stair-title")}
    for verb in ("", "wears"):
        left = worlds(verb, shirt=["red", "blue", "green"], hat=["red", "blue", "green"]).told(
            "ann_shirt = red"
        )
        assert str(left.clues[0]) == "Ann’s shirt is red."
        assert all(f">{title}</td>" in left._repr_html_() for title in ("Shirt", "Hat"))
        assert "hat: " in left.deck._repr_html_()


def test_a_clue_that_is_too_long_is_shown_the_short_way():
    with pytest.raises(IkydError, match=r"\[grid\].*just: age\(cat\) = age\(dog\) \+ 1$"):
        ikyd.load_lesson(FILES / "whoever-is-older.toml")


def test_too_many_combinations_are_pointed_to_a_grid():
    with pytest.raises(IkydError, match=r"1,728,000 worlds.*ikyd\.grid"):
        ikyd.combinations(**described("abcde", x=range(5), y=range(5), z=range(5)))


@pytest.mark.parametrize(
    ("rule", "count", "sentence"),
    [
        ("bo > ann", 3, "Bo comes after Ann."),
        ("not ann >= Tuesday", 2, "Ann comes before Tuesday."),
        ("bo = ann + 1", 2, None),
        ("abs(bo - ann) = 2", 2, None),
    ],
)
def test_words_have_their_listed_order(rule, count, sentence):
    left = ikyd.suspects(ikyd.combinations(dict.fromkeys(PEOPLE, DAYS), [PEOPLE])).told(rule)
    (clue,) = left.clues
    assert (left.count, clue.rule.text) == (count, rule)
    assert sentence in (None, str(clue))
    assert [card for card in left.deck if clue.rule.fits(card)] == [*left]
    assert "Ann goes with Monday" in clue.reason(left.deck.cards[0])


@pytest.mark.parametrize(
    "rule", ["ann_day > bo_pet", "ann_day > bo_age", "ann_age = bo_day + 1", "ann_day > 1"]
)
def test_an_order_of_words_is_not_set_against_another_list(rule):
    with pytest.raises(IkydError, match=r"same words|not a value"):
        worlds(day=DAYS, pet=PETS, age=AGES).told(rule)


@pytest.mark.parametrize(
    ("long", "short"),
    [
        (WHOEVER, "snack(dog) = pie"),
        (f"not ({WHOEVER})", "not snack(dog) = pie"),
        (" and ".join(f"({who}_pet = dog -> {who}_snack = pie)" for who in PEOPLE), "snack(dog) = pie"),
        (f"({WHOEVER}) xor ann_age = 7", "snack(dog) = pie xor age(Ann) = 7"),
        (
            either(f"{who}_pet = dog and ({who}_snack = pie or {who}_age = 7)" for who in PEOPLE),
            "snack(dog) = pie or age(dog) = 7",
        ),
        (pair_by_pair("{} > {}"), "age(cat) > age(dog)"),
        (pair_by_pair("{} + 1 = {}"), "age(dog) = age(cat) + 1"),
        (pair_by_pair("abs({} - {}) = 1"), "abs(age(cat) - age(dog)) = 1"),
        (either(f"bo_age = {age + 1} and ann_age = {age}" for age in (7, 8)), "age(Bo) = age(Ann) + 1"),
        # These are short already. Any shorter form would skip a step that the student should take.
        ("ann_pet != cat and bo_pet != cat", "pet(Ann) != cat and pet(Bo) != cat"),
        ("ann_age = 7 and bo_age = 9 and cy_age = 8", "age(Ann) = 7 and age(Bo) = 9 and age(Cy) = 8"),
    ],
)
def test_a_long_clue_is_known_by_its_meaning(long, short):
    assert worlds(pet=PETS, snack=SNACKS, age=AGES).told(long).as_a_grid.clues[0].rule.text == short


def random_rule(chance, depth):
    one, other = chance.sample(PEOPLE, 2)
    if depth:
        parts = [f"({random_rule(chance, chance.randrange(depth))})" for _part in range(3)]
        forms = ["{} and {}", "{} or {} or {}", "{} xor {}", "{} -> {}", "{} iff {}", "count({}, {}, {}) = 1"]
        return chance.choice([*forms, "not {}", "if {} then {} else {}"]).format(*parts)
    return chance.choice(
        [
            f"{one}_pet = {chance.choice(PETS)}",
            f"{one}_pet in (cat, fish)",
            f"{one}_pet >= dog",
            f"{one}_pet = {other}_pet + 1",
            f"letters({one}_pet) = 3",
            f"first({one}_pet) = c",
            f"{one}_pet contains o",
            f"different({one}_pet, {other}_pet, cat)",
            f"{one}_age = {chance.choice([7, 8.5, 11])}",
            f"8 < {one}_age",
            f"{one}_age + {other}_age is odd",
            f"{one}_age in (7, 12)",
            f"{one}_size < {other}_size",
            f'{one}_size >= "2 m"',
        ]
    )


def test_any_rule_leaves_the_same_worlds_on_the_grid():
    chance = Random(28)
    # The sizes are listed out of the order that their numbers have.
    blank = worlds(pet=PETS, age=[7, 8.5, 9], size=["5 m", "2 m", "9 m"])
    filled = [blank.deck.as_a_grid.world_of(card.cells) for card in blank]
    for _rule in range(60):
        left = blank.told(random_rule(chance, chance.randrange(3)), chance.random() < 0.7)
        (clue,) = left.as_a_grid.clues
        assert [card for card in blank if clue.allows(filled[card.index])] == [*left], left.clues[0].rule.text
        assert str(clue) == str(left.clues[0])


def test_combinations_that_make_a_grid_are_explained_and_solved():
    left = worlds("has the", pet=PETS, snack=SNACKS).told(WHOEVER).told("ann_snack = pie")
    assert str(left.clues[0]) == "The one with the dog has the pie."
    assert left.solution().loc["Ann"].tolist() == ["dog", "pie"]
    assert left.solution().loc["Bo"].isna().all()
    assert max(len(step.clues) for step in left.explain()) == 1
    assert any("Ann has the dog" in step.conclusion for step in left.explain())


@pytest.mark.parametrize(
    ("left", "cause"),
    [
        (MONSTERS, "needs a logic grid"),
        (ikyd.suspects(ikyd.combinations(dict.fromkeys("ab", PETS), [["a", "b"]])), "needs a logic grid"),
        (worlds(pet=PETS).told(lambda world: world["ann_pet"] == "cat"), "not as a function"),
    ],
)
def test_other_suspects_say_what_an_explanation_needs(left, cause):
    for method in (left.explain, left.solution):
        with pytest.raises(IkydError, match=cause):
            method()


def test_worlds_of_the_zebras_size_play_with_their_secret():
    people = ("ann", "bo", "cy", "di", "ed")
    topics = {
        topic: [f"{topic}{letter}" for letter in "abcde"] for topic in ("hat", "pet", "toy", "tea", "car")
    }
    facts = [
        f"{who}_{topic} = {some[at]}" for topic, some in topics.items() for at, who in enumerate(people[:4])
    ]
    whoever = either(f"{who}_hat = hata and {who}_pet = peta" for who in people)
    big = [
        steps.NewSecret(" and ".join(facts), worlds=described(people, **topics)),
        steps.Tell("{{left}} of {{total}}", told=[whoever, {"rule": "bo_hat = hata", "text": "Is it Bo?"}]),
        steps.Follows("bo_pet = peta"),
        steps.Solve(facts),
    ]
    lesson = ikyd.Lesson(worlds(pet=PETS), "ann_pet = cat and bo_pet = dog", steps=big)
    _new, told, follows, solved = walk(lesson._lesson)
    assert told.question.prompt.replace(",", "") == f"{120**5 * 4 // 25} of {120**5}"
    assert (told.new_clues[0].rule.text, str(told.new_clues[1])) == ("pet(hata) = peta", "Is it Bo? No.")
    assert follows.key == ("can't",)
    assert solved.key[0].endswith("Ed: hate, pete, toye, teae, care")


def test_a_grid_stays_blank_until_its_questions_are_answered():
    blank = ikyd.suspects(ikyd.grid({"person": ["Ann", "Bo", "Cy"], "pet": PETS}))
    told = steps.Tell("Look.", told=["pet(Ann) = cat"])
    made = [told, steps.Follows("pet(Bo) = cat"), steps.Solve(["pet(Bo) = dog"]), steps.NewSecret()]
    made += [steps.Tell("Look.", told=told.told, panel="list"), steps.Follows("pet(Bo) = cat")]
    window = ikyd.lesson(ikyd.Lesson(blank, steps=made))
    assert words(send(window), ".panel h3") == "2 of 6 worlds left"
    pages = [send(window), send(window, "next"), send(window, "pick:must", "check")]
    window.step = 4
    pages += [send(window), send(window, "next"), send(window, "pick:must", "check")]
    assert [bool(page.select(".panel .stair-yes")) for page in pages] == [
        False,
        False,
        False,
        True,
        False,
        True,
    ]


def ticked(draft):
    items = draft.grid.items
    return sorted(
        f"{items[one].name}, {items[other].name}" for (one, other), mark in draft.marks.items() if mark
    )


def test_worlds_are_solved_on_the_board_by_hints_and_the_answer_is_a_card():
    window = ikyd.lesson("fill-the-grid")
    window.step = 10
    screen = window._presenter.screen
    while not screen._draft.choices:
        screen.act("hint", "")
    page = send(window, "check")
    assert "That fits every clue. You used the Hint button." in words(page)
    assert len(page.select(".stair-yes")) == 9
    scene = screen.running.state.here.scene
    assert screen.running.state.answers[10] == (scene.secret_card.name, "hint")


@pytest.mark.parametrize(
    ("people", "saved", "ticks"),
    [
        (
            PEOPLE,
            [("mark", "0.2"), ("mark", "0.2"), ("mark", "1.0"), ("mark", "4.1"), ("mark", "4.1")],
            ["Ann, fish", "Bo, fig"],
        ),
        # One tap made a tick, in a row of two.
        (PEOPLE[:2], [("mark", "0.1"), ("mark", "3.0")], ["Ann, dog", "Bo, nut"]),
    ],
)
def test_a_draft_that_a_release_stored_gives_the_same_marks(monkeypatch, people, saved, ticks):
    size = len(people)
    blank = ikyd.suspects(ikyd.combinations(**described(people, pet=PETS[:size], snack=SNACKS[:size])))
    secret = " and ".join(
        f"{name} = {value}" for name, value in blank.deck.cards[0].cells.items() if name != "name"
    )
    window = ikyd.lesson(ikyd.Lesson(blank, secret, steps=[steps.Solve([secret])]))
    screen = window._presenter.screen
    drafts = {0: [("hint", ""), *saved]}
    # The second time, it is the draft that this board has stored in its place.
    for _reload in range(2):
        monkeypatch.setattr(type(screen), "saved_drafts", drafts)
        screen.moved_elsewhere()
        assert ticked(screen._draft) == ticks
        assert (len(screen._draft.sheet.own), screen._draft._had_a_hint) == (len({*saved}), True)
        drafts = screen.drafts


def test_a_clue_that_is_a_function_gets_the_plainer_board():
    told = [lambda world: world["ann_pet"] == "cat", "bo_pet = dog"]
    lesson = ikyd.Lesson(worlds(pet=PETS), "ann_pet = cat and bo_pet = dog", steps=[steps.Solve(told)])
    assert "tells you: Ann’s pet is the cat." in words(send(ikyd.lesson(lesson), "hint"), ".hinting")


def test_the_key_on_paper_has_the_solution_and_the_steps():
    (walked,) = walk(ikyd.load_lesson(FILES / "ordered-words.toml")._lesson)
    (printed,) = walked.step.on_paper(walked, str)
    assert printed.key_table[1:] == [["Ann", "Monday"], ["Bo", "Tuesday"], ["Cy", "Wednesday"]]
    assert printed.working[0].startswith("Clue 1: Bo’s day is later than Ann’s.")
    assert walked.before.tracker(60).staircase.size == 3


def test_a_topic_may_come_first_in_a_columns_name():
    columns = {f"{topic}_{who}": ["red", "blue", "green"] for topic in ("shirt", "hat") for who in PEOPLE}
    deck = ikyd.combinations(columns, [[*columns][:3], [*columns][3:]])
    assert str(deck.rule("shirt_ann = red")) == "Ann’s shirt is red."


def test_a_lesson_made_from_a_grid_or_from_many_worlds_is_handed_in_and_marked(tmp_path):
    left = ikyd.suspects(ikyd.grid({"person": ["Ann", "Bo"], "pet": PETS[:2]})).told("pet(Ann) = dog")
    (tmp_path / "lessons").mkdir()
    ikyd.Lesson(left).save(tmp_path / "lessons/small.toml")
    shutil.copy(FILES / "five-people-three-things.toml", tmp_path / "lessons/large.toml")
    school = School(tmp_path)
    files = {}
    for name in ("small", "large"):
        (walked,) = walk(school.library.lesson(name))
        pupil = homework.page(school, keys=[name]).press(*key_presses(walked))
        files[name] = homework.handed_in(pupil, name)
    homework.collect(school, **files)
    assert sorted(homework.marks(school)) == [["large", 1, "right"], ["small", 1, "right"]]
