"""A puzzle is read however it was pasted, says what it doubts, and can be corrected."""

import textwrap

import pytest

import ikyd
from ikyd.rules.grids.readings import ClueReading
from ikyd.teaching.pasting import choosing
from tests.teaching.pasting.writing import rows_of

LISTS = "people: Ann, Bo, Cy\npets: cat, dog, fish\nages: 7, 8, 9\n"
CLUES = ["Ann doesn't like cats or dogs.", "The girl with the cat is older than Bo.", "Ann is 7."]
ROWS = [["Ann", "fish", "7"], ["Bo", "dog", "8"], ["Cy", "cat", "9"]]


def marked(*marks, joint="\n"):
    return joint.join(mark + clue for mark, clue in zip(marks, CLUES, strict=True))


NUMBERED = marked("1. ", "2. ", "3. ")


@pytest.mark.parametrize(
    "text",
    [
        LISTS + NUMBERED,
        LISTS + "\nClues:\n" + marked("1) ", "2) ", "3) ", joint="\n\n"),
        LISTS + "CLUES\n" + marked("(a) ", "(b) ", "(c) "),
        LISTS + marked("Clue 1: ", "Clue 2: ", "Clue 3: "),
        LISTS + marked("i. ", "ii. ", "iii. "),
        LISTS + marked("1 ", "2 ", "3 "),
        LISTS + marked("• ", "• ", "• "),
        LISTS + marked("- ", "- ", "- "),
        LISTS + "\n".join(CLUES),
        LISTS + "\n".join(CLUES).replace(".", ""),
        LISTS + " ".join(CLUES),
        LISTS + "Clues: " + marked("1. ", "2. ", "3. ", joint=" "),
        LISTS + textwrap.fill(" ".join(CLUES), 32),
        LISTS + "\n".join(textwrap.fill(line, 12) for line in NUMBERED.splitlines()),
        LISTS.replace("\n", ". ") + "Clues: " + " ".join(CLUES),
        "\ufeff" + (LISTS + NUMBERED).replace("\n", "\r\n").replace("'", "’").replace(" ", "\xa0"),
        "People: Ann, Bo and Cy.\nPets: cat, dog, and fish.\nAges: 7, 8 and 9.\n" + NUMBERED,
        LISTS.replace(",", ";") + NUMBERED,
        LISTS.replace(", ", ",") + NUMBERED,
        LISTS.replace(", ", "\t").replace(": ", "\t") + NUMBERED,
        LISTS.replace(": ", ":\n") + NUMBERED,
        LISTS.replace(": ", ":\n- ").replace(", ", "\n- ") + "\n" + NUMBERED,
        LISTS.replace(":", " -") + NUMBERED,
        "- **people**: Ann, Bo, Cy\n- **pets**: cat, dog,\n  fish\n- **ages**: 7, 8, 9\n## Clues\n"
        + NUMBERED,
        NUMBERED + "\n\n" + LISTS,
        LISTS + NUMBERED + "\nWho has the fish?\n\nGood luck!",
        LISTS + NUMBERED + "\n\nAnswer:\nAnn: fish, 7\nBo: dog, 8\nCy: cat, 9",
    ],
)
def test_a_layout(text):
    puzzle = ikyd.read_puzzle(text)
    assert puzzle.doubts == []
    assert rows_of(puzzle) == ROWS
    assert [clue.text.replace("’", "'").rstrip(".") for clue in puzzle.suspects.clues] == [
        clue.rstrip(".") for clue in CLUES
    ]


def test_the_title_story_and_question_are_kept():
    puzzle = ikyd.read_puzzle(f"Pet Day\n\nThree friends\nhave pets.\n\n{LISTS}{NUMBERED}\nWho has the fish?")
    assert (puzzle.title, puzzle.story) == ("Pet Day", "Three friends have pets.")
    assert puzzle.question == "Who has the fish?"


@pytest.mark.parametrize(
    ("line", "items", "amounts", "unit"),
    [
        ("x: 1 m., 2 m., 3 m..", "1 m.|2 m.|3 m.", None, None),
        ("x: 1,000, 2,000, 3,000", "1,000|2,000|3,000", None, None),
        ("x: ham, jam, mac and cheese", "ham|jam|mac and cheese", None, None),
        ("x: Al Roe, Jr., Di Poe, Ed Loe", "Al Roe, Jr.|Di Poe|Ed Loe", None, None),
        (
            "x: May 1, 2020, May 8, 2020, June 1, 2020",
            "May 1, 2020|May 8, 2020|June 1, 2020",
            [1, 8, 32],
            "days",
        ),
        ("x: November, January, February", "November|January|February", [11, 13, 14], "months"),
        ("x: 11:30pm, midnight, 1 am", "11:30pm|midnight|1 am", [1410, 1440, 1500], "minutes"),
        ("x: 30 minutes, 1 hour, 1.5 hours", "30 minutes|1 hour|1.5 hours", [30, 60, 90], "minutes"),
        ("x: 20 BC, 10 BC, 5 AD", "20 BC|10 BC|5 AD", [-20, -10, 5], None),
        ("x: first, third, 4th", "first|third|4th", [1, 3, 4], None),
    ],
)
def test_a_category(line, items, amounts, unit):
    form = ikyd.read_puzzle(f"{line}\n{LISTS}{NUMBERED}").form
    assert form.categories["x"] == items.split("|")
    assert (form.amounts.get("x"), form.units.get("x")) == (amounts, unit)
    assert ("x" in form.ordered) == bool(amounts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "Give the puzzle’s text"),
        ("", "No categories"),
        ("Ann has the cat.", "No categories"),
        (LISTS, "No clues"),
        pytest.param(LISTS * 100, "300 lines of categories", id="many lists"),
        ("people: Ann, Bo, Cy\npets: cat, dog\nAnn has the cat.", "as many items"),
        ("people: Ann, Ann\npets: cat, dog\nAnn has the cat.", "a name of its own"),
        (LISTS + "Ann has the cat.\n" * 81, "up to 80 clues"),
        pytest.param("x" * 20_001, "up to 20,000", id="huge"),
    ],
)
def test_what_is_no_puzzle_is_refused(text, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.read_puzzle(text)


def test_houses_get_positions_if_none_are_listed():
    puzzle = ikyd.read_puzzle(
        """people: Ann, Bo, Cy\ndoors: red, blue, green
        1. There are three houses.
        2. Ann lives in the first house.
        3. The red door is immediately right of Cy's.
        4. Ann lives next to the green door."""
    )
    assert puzzle.doubts == []
    assert rows_of(puzzle) == [["Ann", "blue", "1"], ["Bo", "red", "3"], ["Cy", "green", "2"]]
    assert "added the category “position”" in puzzle.remarks()[0]


@pytest.mark.parametrize(
    ("clue", "first"),
    [
        ("Ann's word is 2 letters longer than Bo's.", "Bo"),
        ("Ann's word comes before Bo's alphabetically.", "Bo"),
    ],
)
def test_words_are_ordered_by_their_spelling(clue, first):
    puzzle = ikyd.read_puzzle(f"words: yak, otter, gibbon\npeople: Ann, Bo, Cy\n{clue}\nCy has gibbon.")
    assert puzzle.doubts == []
    assert rows_of(puzzle)[0] == ["yak", first]


MIRRORS = "zing: 1, 2, 3\npeople: Ann, Bo, Cy\n1. Ann is zestier than Bo.\n2. Bo is zestier than Cy.\n"


def test_mirror_images_raise_a_doubt_until_one_is_picked():
    puzzle = ikyd.read_puzzle(MIRRORS)
    assert [row[1] for row in rows_of(puzzle)] == ["Cy", "Bo", "Ann"]
    assert ["gives another solution" in doubt for doubt in puzzle.doubts] == [True, True]
    assert puzzle.confirmed(1).doubts == []
    turned = puzzle.corrected(1, puzzle.clues[0].others[0].rule.text)
    assert turned.doubts == []
    assert [row[1] for row in rows_of(turned)] == ["Ann", "Bo", "Cy"]
    assert [clue.is_held for clue in turned.confirmed(2).clues] == [True, True]


def test_an_unknown_word_runs_the_way_that_leaves_one_solution():
    puzzle = ikyd.read_puzzle(MIRRORS + "3. Ann isn't 3.")
    assert puzzle.doubts == []
    assert [row[1] for row in rows_of(puzzle)] == ["Ann", "Bo", "Cy"]


def test_a_usual_direction_is_turned_only_with_a_doubt():
    puzzle = ikyd.read_puzzle("seats: 1, 2\npeople: Ann, Bo\nAnn sits left of Bo.\nAnn is in seat 2.")
    assert puzzle.has_one_solution
    assert "leaves no single solution, so we read it as" in puzzle.clues[0].doubts[0]


def test_a_sure_word_is_never_turned_and_a_clash_has_the_authors_numbers():
    puzzle = ikyd.read_puzzle(LISTS + "1. The hen is a girl's.\n2. Ann is older than Bo.\n3. Ann is 7.")
    assert not puzzle.suspects
    assert puzzle.doubts[0].startswith("Clue 1, “The hen is a girl's.”: It could not be read")
    assert "clues 2 and 3 can’t be true together" in puzzle.doubts[1]


def test_several_solutions_are_a_doubt_and_a_needless_clue_is_a_remark():
    assert "more than one solution" in ikyd.read_puzzle(LISTS + "Ann is 7.").doubts[0]
    puzzle = ikyd.read_puzzle(LISTS + NUMBERED + "\n4. Bo isn't 7.")
    assert puzzle.doubts == []
    assert "4" in puzzle.remarks()[0]


def test_a_word_that_is_part_of_an_item_is_not_taken_for_it_to_force_a_solution():
    lists = "stamps: 1, 2, 3\nclubs: Stamps Galore, Penny Post, Mailbag\n"
    assert not ikyd.read_puzzle(lists + "Penny Post has more stamps than Mailbag.").has_one_solution


def test_a_search_that_is_cut_short_is_a_doubt(monkeypatch):
    monkeypatch.setattr(choosing, "MOST_SEARCHES", 1)
    assert "too many ways" in ikyd.read_puzzle(MIRRORS).doubts[0]


def test_an_unread_clue_can_be_given_a_rule_or_left_out():
    puzzle = ikyd.read_puzzle(LISTS + NUMBERED.replace(CLUES[0], "Ann's pet swims."))
    assert "2 of 3 clues read; 3 doubts" in repr(puzzle)
    for rule in ("pets(Ann) = fish", ClueReading("is", (0, 5))):
        mended = puzzle.corrected(1, rule)
        assert (mended.doubts, rows_of(mended)) == ([], ROWS)
        assert mended.to_frame().loc[1, ["clue", "rule"]].tolist() == ["Ann's pet swims.", "pets(Ann) = fish"]
    assert puzzle.corrected(1, None).clues[0].doubts == ()
    with pytest.raises(ikyd.IkydError, match=r"Clue 1: .*no item “Zed”"):
        puzzle.corrected(1, "pets(Zed) = fish")
    with pytest.raises(ikyd.IkydError, match="needs a category that has an order"):
        puzzle.corrected(1, ClueReading("comparison", (0, 1), scale=1))
    with pytest.raises(ikyd.IkydError, match="There is no clue"):
        puzzle.confirmed(9)


def test_a_clue_keeps_its_number_after_one_that_is_not_read():
    puzzle = ikyd.read_puzzle(LISTS + "1. The pets are all asleep.\n" + marked("2. ", "3. ", "4. "))
    assert [(clue.number, clue.text) for clue in puzzle.suspects.clues][1:] == [*enumerate(CLUES, 2)]
    assert puzzle.suspects.after(1).count == 36
    assert "not used" in puzzle.suspects.clues[0].text
    assert puzzle.remarks() == []
    assert {clue.number for step in puzzle.suspects.explain() for clue in step.clues} == {2, 3, 4}


def test_what_is_passed_over_is_a_doubt_if_it_could_decide_between_readings():
    puzzle = ikyd.read_puzzle(MIRRORS + "3. The girl with 3 isn't Ann.")
    assert puzzle.has_one_solution
    assert puzzle.doubts == []
    puzzle = ikyd.read_puzzle(MIRRORS + "3. The girl with 3 isn't Bo.")
    assert "who is one" in puzzle.clues[2].doubts[0]


@pytest.mark.parametrize(
    "text",
    [
        "positions: 1, 2\npeople: Ann, Bo\nAnn is higher than Bo.",
        "days late: 3, 5\npeople: Ann, Bo\nAnn's book was due 2 days before Bo's.",
        "scores: 80, 82\npeople: Ann, Bo\nAnn made 2 more mistakes than Bo.",
        "ranks: page, knight\npeople: Ann, Bo\nAnn outranks Bo.",
        "people: Ann, Bo\npoints: 1, 2\nAnn is taller than Bo.",
        "people: Ann, Bo\nprizes: gold, silver\nAnn praised the gold winner.",
        "They sit in a circle.\nseats: 1, 2\npeople: Ann, Bo\nAnn is left of Bo.",
    ],
)
def test_an_unsure_reading_keeps_its_solution_and_has_a_doubt(text):
    puzzle = ikyd.read_puzzle(text)
    assert puzzle.has_one_solution
    assert puzzle.clues[0].doubts


def test_hating_is_having_where_the_puzzle_is_about_dislikes():
    puzzle = ikyd.read_puzzle("Each child hates one food.\npeople: Ann, Bo\nfoods: ham, jam\nAnn hates jam.")
    assert rows_of(puzzle) == [["Ann", "jam"], ["Bo", "ham"]]


def test_a_condition_is_not_offered_as_its_second_half():
    (clue,) = ikyd.read_puzzle(LISTS + "If Ann is 7, then Bo has the cat.").clues
    assert clue.rule
    assert clue.readings == ()
