"""A reading that may be wrong has a doubt, which says what to do. One that is plain has none."""

import pytest

import ikyd
from tests.teaching.pasting.writing import rows_of

PAIR = "people: Ann, Bo\npets: cat, dog\n"
BAND = "students: Jo, Kim, Lou\ninstruments: drums, flute, tuba\ndays: Monday, Tuesday, Wednesday\n"
STREET = """Three houses stand in a row.
colors: red, blue, green
owners: Ann, Bo, Cy
1. Ann lives on the far left.
2. Bo lives somewhere to the left of Cy, but not in the red house.
3. The green house is next door to the red house.
"""
ROW = "houses: 1, 2, 3\nmen: Al, Bo, Cy\npets: cat, dog, fish\n"


@pytest.mark.parametrize(
    ("clue", "said"),
    [
        ("The cat bit Ann.", "bit"),
        ("Ann sold her cat.", "sold"),
        ("Ann lost the cat.", "lost"),
        ("Ann finds cats creepy.", "finds cats creepy"),
        ("Ann washed her hands of the cat.", "washed her hands"),
        ("Ann sent the cat back.", "back"),
        ("Ann was repulsed by the cat.", "repulsed"),
        ("The cat was spurned by Ann.", "spurned"),
        ("Ann can't resist cats.", "resist"),
        ("Ann would like a cat.", "would like"),
        ("The child who returned the cat is Ann.", "returned"),
        ("Ann left the cat behind.", "left"),
    ],
)
def test_words_that_could_mean_the_opposite_are_quoted_in_a_doubt(clue, said):
    puzzle = ikyd.read_puzzle(PAIR + clue)
    assert f"“{said}”" in puzzle.clues[0].doubts[0]
    assert puzzle.confirmed(1).doubts == []
    turned = puzzle.corrected(1, puzzle.clues[0].others[0].rule.text)
    assert turned.doubts == []
    assert rows_of(turned) != rows_of(puzzle)


@pytest.mark.parametrize(
    "clue",
    [
        "Ann gave up the cat years ago.",
        "Ann gave away her cat.",
        "Ann gave her cat away.",
        "Ann got rid of the cat.",
        "Ann's least favorite pet is the cat.",
        "The cat is Ann's least favorite.",
    ],
)
def test_whoever_parts_with_a_thing_does_not_have_it(clue):
    assert rows_of(ikyd.read_puzzle(PAIR + clue)) == [["Ann", "dog"], ["Bo", "cat"]]


def test_giving_up_is_not_turned_round_to_force_a_solution():
    puzzle = ikyd.read_puzzle(
        "people: Ann, Bo, Cy\npets: cat, dog, hen\nAnn gave up the cat.\nBo isn't the hen's owner."
    )
    assert puzzle.suspects.follows("pets(Ann) != cat")


@pytest.mark.parametrize(
    "text",
    [
        "Each child grooms a pet.\n" + PAIR + "Ann grooms the cat.",
        "Each child gave away a pet.\n" + PAIR + "Ann gave away the cat.",
        PAIR + "Ann grooms the cat.\nThe child who grooms the dog is Bo.",
        PAIR + "Ann picked out the cat.",
        "vets: Ann, Bo\npets: cat, dog\nThe cat was examined by Ann.",
    ],
)
def test_a_puzzles_usual_verb_is_no_doubt(text):
    puzzle = ikyd.read_puzzle(text)
    assert (puzzle.doubts, rows_of(puzzle)[0]) == ([], ["Ann", "cat"])


def test_an_unknown_word_is_no_doubt_if_no_other_meaning_leaves_one_solution():
    assert (
        ikyd.read_puzzle(
            "people: Ann, Bo, Cy\npets: cat, dog, hen\nAnn grooms the cat.\nBo has the dog.\nCy has the hen."
        ).doubts
        == []
    )


def test_two_clues_that_mislead_only_together_are_both_doubted():
    puzzle = ikyd.read_puzzle(PAIR + "Ann spurned the cat.\nBo lost the dog.")
    assert all(clue.doubts for clue in puzzle.clues)


def test_a_saying_may_compare():
    (known,) = ikyd.read_puzzle(BAND + "Kim's lesson comes hot on the heels of the drummer's.").clues
    assert known.rule.text == "days(Kim) = days(drums) + 1"
    rest = "\nJo has the tuba.\nJo comes on Wednesday.\nLou comes on Monday."
    unknown = ikyd.read_puzzle(BAND + "Kim's lesson shadows the drummer's." + rest)
    assert unknown.has_one_solution
    assert "“shadows”" in unknown.doubts[0]


def test_a_street_gets_positions_though_they_leave_several_solutions():
    puzzle = ikyd.read_puzzle(STREET.replace("3. The green house is next door to the red house.", ""))
    assert [category.name for category in puzzle.grid.categories if category.is_ordered] == ["position"]
    assert puzzle.suspects.count == 4
    assert puzzle.suspects.follows("colors(Bo) != red")
    assert "“colors: " in puzzle.doubts[0]
    assert "“owners: " in puzzle.doubts[0]


@pytest.mark.parametrize(
    "line", ["ages: 7, 8, 9", "scores: 10, 20, 30", "days: Monday, Tuesday, Friday", "orders: pie, ham, egg"]
)
def test_another_order_is_not_taken_for_positions(line):
    puzzle = ikyd.read_puzzle(STREET.replace("owners:", f"{line}\nowners:"))
    assert puzzle.clues[0].rule.text == "position(Ann) = 1"


def test_plain_words_are_not_ordered_because_a_clue_compares():
    assert ikyd.read_puzzle("colors: red, blue\npeople: Ann, Bo\nAnn is taller than Bo.").form.ordered == []


def test_positions_that_cannot_be_added_are_asked_for():
    puzzle = ikyd.read_puzzle(
        "people: Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal\npets: ant, bee, cat, dog, eel, fox, gnu, hen\n"
        "Ann lives left of Bo."
    )
    assert "“houses: 1, 2, 3, 4, 5, 6, 7, 8”" in puzzle.doubts[0]


def test_left_of_is_directly_left_if_only_that_leaves_one_solution():
    clues = (
        "The man with the cat is Al.\nThe man with the dog is Bo.\n"
        "Al is in house 1.\nAl is on the left of Bo."
    )
    puzzle = ikyd.read_puzzle(ROW + clues)
    assert rows_of(puzzle)[1] == ["2", "Bo", "dog"]
    (doubt,) = puzzle.doubts
    assert doubt.startswith("Clue 4")
    assert "to mean “directly”" in doubt
    (doubt,) = ikyd.read_puzzle(ROW + clues.replace("on the left", "somewhere left")).doubts
    assert doubt.startswith("There is more than one solution")


def test_the_doubts_that_matter_come_first():
    doubts = ikyd.read_puzzle(PAIR + "ages: 7, 8\nThe girl with the cat is 7.\nBo's pet purrs.").doubts
    assert [doubt[:6] for doubt in doubts] == ["Clue 2", "There ", "Clue 1"]


@pytest.mark.parametrize("clue", ["Ann has the kat.", "Bo has the dog and Ann has the kat."])
def test_a_slip_in_a_short_word_gets_a_suggestion(clue):
    assert "If “kat” means “cat”" in ikyd.read_puzzle(PAIR + clue).doubts[0]
