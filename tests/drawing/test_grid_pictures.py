"""A logic grid is drawn whole, in a notebook, in the stepper and on paper."""

from itertools import combinations

import pypdfium2
import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd import steps
from ikyd.drawing.log_scale import LogScale
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.drawing.staircase import Staircase
from tests.deductions import words
from tests.drawing.test_printing import texts
from tests.grids import sample_grid, street
from tests.presses import send
from tests.samples import load_lesson
from tests.teaching.grids.puzzles import CLUES, EVERY_STEP, PETS, loaded, told


def displayed(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


def boxes_read(page, look="td"):
    """Returns each such box's words by its two names, as a screen reader would find them from its table."""
    boxes = {}
    for table in page.select(".stair-block"):
        names = [one.text for one in table.select("thead th:not(.stair-title)")]
        for row in table.select("tbody tr"):
            for name, box in zip(names, row.select("td"), strict=True):
                if box.css.match(look):
                    boxes[frozenset([row.select_one("[scope=row]").text, name])] = box.text
    return boxes


def named(grid, marks):
    words = {True: "yes", False: "no"}
    return {frozenset(grid.items[item].name for item in box): words[mark] for box, mark in marks.items()}


@pytest.mark.parametrize(("categories", "size"), [(1, 3), (2, 3), (6, 2)])
def test_a_staircase_has_one_box_for_each_two_items(categories, size):
    grid = sample_grid(categories, size)
    page = displayed(grid)
    pairs = [(one, other) for one, other in combinations(grid.items, 2) if one.category != other.category]
    assert boxes_read(page) == {frozenset([one.name, other.name]): "" for one, other in pairs}
    assert len(page.select(".stair-block tbody td")) == len(pairs)


def test_a_display_has_the_marks_and_the_exact_counts_and_is_small():
    left = street().after(12)
    page = displayed(left)
    assert boxes_read(page, ".stair-yes, .stair-no") == named(left.grid, left.marks)
    assert words(page, ".panel h3") == f"{left.count:,} of 24,883,200,000 worlds left"
    assert [one.text for one in page.select(".stair-left")] == [f"{n:,} left" for n in left.counts[1:]]
    assert "Log scale: each line is 1,000 times the one below." in words(page, ".chart")
    assert len(str(page.select_one(".display"))) < 25_000


def test_a_few_worlds_are_charted_in_proportion():
    page = displayed(ikyd.suspects(sample_grid(2, 3)).told("pet(Ann) = cat"))
    assert [bar["style"] for bar in page.select(".chart .bar")] == ["--share: 1.0", "--share: 0.333"]


def test_names_stay_text_and_a_clash_is_told():
    grid = ikyd.grid({"<i>who": ["<b>A", "B"], "pet": ["cat", "dog"]}, pictures={"cat": "🐱"})
    left = told(grid, ["pet(B) = cat"])
    for value in (grid, left, left.example(), left.explain()):
        page = displayed(value)
        assert "<b>A" in page.text
        assert not page.select("i")
        assert page.select("table img")
    assert "clues 1 and 2 can’t be true together" in displayed(left.told("pet(B) = dog")).text


def test_on_the_log_scale_equal_ratios_are_equal_steps_and_one_is_not_none():
    scale = LogScale(24_883_200_000)
    assert [label for label, _share in scale.lines] == ["1", "1,000", "1 million", "1 billion"]
    one, thousand, million, _billion = (share for _label, share in scale.lines)
    assert thousand - one == pytest.approx(million - thousand, abs=0.002)
    assert scale.share(0) == 0 < one < scale.share(2) < scale.share(scale.most) == 1


def test_the_stepper_shows_what_a_clue_settles_and_a_world_that_fell():
    left = told(ikyd.grid(PETS), CLUES)
    page = send(ikyd.stepper(left), "step:3")
    new = {box: mark for box, mark in left.marks.items() if box not in left.after(2).marks}
    assert boxes_read(page, ".stair-fresh").keys() == named(left.grid, new).keys()
    assert "It settles 8 boxes. For example: Bo’s pet is the fish." in words(page)
    fall = "In this world: Bo’s pet is the cat. That breaks the clue, so this world falls."
    assert f"{fall} Person Pet Age Ann dog 7 Bo cat 9 Cy fish 8" in words(page)


@pytest.mark.parametrize("is_short", [False, True])
def test_the_stepper_plays_a_walk_and_lights_what_each_step_uses(is_short):
    left = told(ikyd.grid(PETS), CLUES)
    walk = left.explain().shortened() if is_short else left.explain()
    window = ikyd.stepper(walk)
    assert not send(window).select(".stair-yes, .stair-no")
    for number, step in enumerate(walk, 1):
        page = send(window, "forward")
        assert (window.step, words(page, "h2")) == (number, f"Step {number} of {len(walk)}")
        assert boxes_read(page, ".stair-fresh").keys() == named(left.grid, step.makes).keys()
        assert boxes_read(page, ".stair-lit").keys() == named(left.grid, step.rests_on).keys()
        assert [int(one["value"]) for one in page.select(".glows")] == sorted(c.number for c in step.clues)
        assert step.conclusion in words(page)
    assert len(page.select(".stair-yes, .stair-no")) == 27
    assert len(displayed(walk).select(".stair-walk li")) == len(walk)


def test_the_worksheet_has_a_blank_grid_and_the_key_has_the_working(tmp_path):
    lesson = loaded(tmp_path, *EVERY_STEP)._lesson
    sheet, key = (" ".join(texts(pdf_of(lesson, PrintOptions([part])))) for part in ("worksheet", "key"))
    assert sheet.index("Clue 1:") < sheet.index("Keep track here.") < sheet.index("Clue 3:")
    assert "Why is it the secret?" in sheet
    assert "Person Pet Age Ann dog 7 Bo fish 8 Cy cat 9" in key
    for step in told(ikyd.grid(PETS), CLUES).explain().shortened():
        assert step.conclusion in key
    assert "secret" not in " ".join(texts(pdf_of(lesson, PrintOptions(["guide"]))))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_large_puzzle_is_one_page_with_its_story_and_nothing_else(paper):
    items = {kind: [f"{kind}thing{n}" for n in "abcdef"] for kind in ("who", "pet", "job", "toy")}
    clues = [
        f"{kind}({who}) = {item}"
        for kind in [*items][1:]
        for who, item in zip(items["who"], items[kind][:5], strict=False)
    ]
    lesson = ikyd.Lesson(
        ikyd.suspects(ikyd.grid(items)),
        steps=[
            steps.Tell("Six friends went to the fair. " * 10),
            steps.Solve(clues),
            steps.Tell("The worlds fell."),
        ],
    )
    sheet, key, *more = texts(pdf_of(lesson._lesson, PrintOptions(["worksheet", "key"], paper)))
    assert [part in sheet for part in ("Six friends", "Clue 15:", "Cover the page", "worlds fell")] == [
        True,
        True,
        False,
        False,
    ]
    assert "Answer key" in key
    assert "The worlds fell." in " ".join([key, *more])


def test_a_last_question_shares_its_grids_page():
    first, _second, last = texts(
        pdf_of(load_lesson("whoever-is-older"), PrintOptions(["worksheet"], "letter"))
    )
    assert "Cover the page" in first
    assert last.index("talent show") < last.index("Clue 10:") < last.index("Pick a clue")


@pytest.mark.parametrize(
    ("categories", "size"),
    [(2, 2), *(pytest.param(*size, marks=pytest.mark.slow) for size in [(2, 10), (4, 7), (7, 6)])],
)
def test_a_staircase_with_the_longest_names_fits_the_page(categories, size):
    long = "Wombat with a most remarkably and wonderfully long name"
    items = {
        f"{long} {kind}": [f"{long} {kind}{n}x" for n in "abcdefghij"[:size]]
        for kind in "ABCDEFG"[:categories]
    }
    lesson = ikyd.Lesson(
        ikyd.suspects(ikyd.grid(items)), steps=[steps.Follows(f'"{long} B"("{long} Aax") = "{long} Bax"')]
    )
    pdf = pdf_of(lesson._lesson, PrintOptions(["worksheet"], "letter"))
    text = " ".join(texts(pdf))
    assert [name for names in items.values() for name in names if name[-8:] not in text] == []
    for page in pypdfium2.PdfDocument(pdf):
        picture = page.render(grayscale=True).to_pil()
        left, top, right, bottom = picture.point(lambda shade: shade < 200).getbbox()
        assert min(left, picture.width - right) >= 45  # 16 mm
        assert min(top, picture.height - bottom) >= 14


@pytest.mark.parametrize(
    ("name", "unit", "title"),
    [
        ("days", "days", "Days"),
        ("Vote", "votes", "Vote"),
        ("days_away", "days", "Days away"),
        ("stay", "days", "Stay (days)"),
        ("time", "m", "Time (m)"),
    ],
)
def test_a_heading_says_its_unit_once(name, unit, title):
    grid = ikyd.grid({"person": ["Ann", "Bo"], name: [3, 4]}, units={name: unit})
    assert Staircase(grid).title(grid.categories[1]) == title
