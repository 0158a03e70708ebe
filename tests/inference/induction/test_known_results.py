"""The public interface gives results that were published or computed independently."""

from itertools import product

import pandas as pd
import pytest

import ikyd
from tests.samples import CHARACTER_TESTS, booleans


def texts(rules):
    return [rule.text for rule in rules]


@pytest.mark.parametrize(("max_tests", "count"), [(1, 34), (2, 732), (3, 13_810), (4, 232_802)])
def test_formulas_over_the_characters(deck, max_tests, count):
    assert len(ikyd.formulas(deck, CHARACTER_TESTS, max_tests=max_tests)) == count


def test_ten_clues_on_the_characters(deck):
    seen = ikyd.formulas(deck, CHARACTER_TESTS, max_tests=3)
    for card, fits, left in [
        ("green cat 1", True, 6905),
        ("green pizza 4", False, 2635),
        ("green taco 5", False, 1379),
        ("blue goat 6", False, 935),
        ("blue pizza 1", False, 433),
        ("blue taco 3", False, 373),
        ("pink taco 2", True, 94),
        ("green pizza 2", False, 51),
        ("green cat 4", False, 18),
        ("green cat 6", False, 16),
    ]:
        seen = seen.yes(card) if fits else seen.no(card)
        assert len(seen) == left


def test_mitchells_enjoysport():
    """Machine Learning (1997), chapter 2."""
    steps = [ikyd.conjunctions(ikyd.load_deck("weather"))]
    for day, fits in [
        ("sunny warm normal strong warm same", True),
        ("sunny warm high strong warm same", True),
        ("rainy cold high strong warm change", False),
        ("sunny warm high strong cool change", True),
    ]:
        steps.append(steps[-1].yes(day) if fits else steps[-1].no(day))
    assert [*map(len, steps)] == [973, 64, 32, 28, 6]
    assert texts(steps[-1].most_specific()) == ["sky = sunny and air = warm and wind = strong"]
    assert texts(steps[-1].most_general()) == ["sky = sunny", "air = warm"]
    votes = {
        "sunny warm normal strong cool change": 6,
        "rainy cold normal light warm same": 0,
        "sunny warm normal light warm same": 3,
        "sunny cold normal strong warm same": 2,
    }
    assert steps[-1].best_tests().yes[list(votes)].to_dict() == votes


NUMBER_GAME = {
    **dict.fromkeys(["number is even", "number is odd"], 0.5),
    **dict.fromkeys(["number is square", "number >= 1"], 0.1),
    **{f"number mod {by} = 0": 0.1 for by in range(3, 11)},
    **{f"number mod 10 = {digit}": 0.1 for digit in range(1, 10)},
    **{f"number in {tuple(base**n for n in range(1, 7) if base**n <= 100)}": 0.1 for base in range(2, 11)},
    **dict.fromkeys(["number in (2, 4, 8, 16, 32, 37, 64)", "number in (2, 4, 8, 16, 64)"], 0.001),
}


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        (
            ["16"],
            {
                "number in (4, 16, 64)": 0.355836,
                "number in (2, 4, 8, 16, 32, 64)": 0.177918,
                "number is square": 0.106751,
                "number is even": 0.106751,
                "number mod 10 = 6": 0.106751,
                "number mod 8 = 0": 0.088959,
                "number mod 4 = 0": 0.0427,
                "number >= 1": 0.010675,
                "number in (2, 4, 8, 16, 64)": 0.002135,
                "number in (2, 4, 8, 16, 32, 37, 64)": 0.001525,
            },
        ),
        (
            ["16", "8", "2", "64"],
            {
                "number in (2, 4, 8, 16, 32, 64)": 0.973536,
                "number in (2, 4, 8, 16, 64)": 0.020187,
                "number in (2, 4, 8, 16, 32, 37, 64)": 0.005255,
                "number is even": 0.001009,
                "number >= 1": 1.3e-05,
            },
        ),
    ],
)
def test_tenenbaums_number_game(examples, expected):
    seen = ikyd.hypotheses(ikyd.load_deck("numbers"), NUMBER_GAME)
    assert len(seen) == 32
    for example in examples:
        seen = seen.yes(example)
    assert seen.probabilities(sampling="strong").to_dict() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("names", "counts"), [("ab", [4, 12, 12, 14]), ("abc", [6, 30, 94, 124, 204, 236, 236, 252, 252, 254])]
)
def test_how_many_boolean_functions_need_each_number_of_tests(names, counts):
    """The worst cases, 4 and 10, are OEIS A056287."""
    deck = booleans(names)
    assert [len(ikyd.formulas(deck, list(names), max_tests=n + 1)) for n in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("category", "tests"),
    [
        ("000 001 010 011", 1),
        ("000 001 110 111", 4),
        ("000 001 010 101", 4),
        ("000 001 010 100", 5),
        ("000 001 010 111", 6),
        ("000 011 101 110", 10),
    ],
)
def test_the_shortest_formulas_for_shepards_six_types(category, tests):
    seen = ikyd.formulas(booleans("abc"), list("abc"), max_tests=10)
    for name in seen.best_tests().index:
        seen = seen.yes(name) if name in category else seen.no(name)
    (rule,) = seen
    assert sum(word.strip("()") in "abc" for word in rule.text.split()) == tests


def test_bruners_concepts():
    """Bruner, Goodnow and Austin (1956)."""
    rows = [(" ".join(row), *row) for row in product(["one", "two", "three"], repeat=4)]
    start = ikyd.conjunctions(ikyd.load_deck(pd.DataFrame(rows, columns=["name", *"abcd"])))
    assert (len(rows), len(start), len(start.yes(rows[5][0]))) == (81, 257, 16)
