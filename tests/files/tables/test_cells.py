"""A cell is read as the teacher meant it, whatever the quirks of its column."""

from fractions import Fraction

import pandas as pd
import pytest

import ikyd
from tests.files.tables.reading import column, deck, table


def test_a_repeated_third_answer_is_a_value_and_older_rules_still_read():
    animals = deck("sometimes.csv")
    assert animals.column("swims").values == ("yes", "no", "sometimes")
    assert animals.rule("swims") == animals.rule("swims = true") == animals.rule("swims = yes")


def test_null_is_unknown_except_among_german_numbers():
    assert table("null-cells.csv")[0]["diet"] == ["meat", "plants", None] * 2
    assert column(["null", "eins", "zwei"])[0][0] == "null"


@pytest.mark.parametrize("options", [{}, {"columns": {"about": "skip"}}])
def test_a_long_description_is_left_out(options):
    assert table("long-description.csv", **options) == (
        {"name": ["ant", "hen", "fox"], "legs": [6, 2, 4]},
        "",
    )
    with pytest.raises(ikyd.IkydError, match="row 2 has a cell of more than 1,000"):
        table("long-description.csv", columns={"about": "text"})


def test_a_frames_ones_and_zeros_are_yes_and_no_and_still_count():
    animals = ikyd.load_deck(
        pd.DataFrame({"Animal": ["owl", "ox", "ant"], "flies": [1, 0, None], "swims": [1, 1, 0]})
    )
    assert (animals.name, animals.column("flies").kind) == ("animals", "yes/no")
    for text in (
        "flies = 1",
        "flies != 0",
        "flies > 0",
        "flies >= 1",
        "flies in (1)",
        "flies + swims = 2",
        "flies is odd",
    ):
        assert [*map(animals.rule(text).fits, animals)] == [True, False, None], text
    assert str(animals.rule("flies > 0")) == "The animal flies."


def test_a_number_with_a_remark_is_that_number():
    assert column(["2.25 (graphite)", "1", "3[2]", "4", "5*", "6"], header=1) == (
        [Fraction("2.25"), 1, 3, 4, 5, 6],
        "",
    )
    assert column(["1 (low)", "2 (high)"])[0] == ["1 (low)", "2 (high)"]
