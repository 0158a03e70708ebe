"""These are the words for an item by itself, and for each end of an order."""

import pytest

import ikyd
from ikyd.rules.human_language import language


def test_an_item_has_its_category_only_if_it_is_shared_or_a_bare_number():
    categories = {
        "start": ["Elm", "Oak"],
        "end": ["Elm", "Fir"],
        "boat types": ["sloop", "yawl"],
        "years": [1990, 1991],
        "cages": [4, 5],
        "score": ["2-1", "3-0"],
    }
    grid = ikyd.grid({"person": ["Ann", "Bo"], **categories})
    assert ", ".join(language().grid_item(grid, item) for item in range(2, 14, 2)) == (
        "the start Elm, the end Elm, the sloop, the year 1990, 4 under “cages”, the score 2-1"
    )


@pytest.mark.parametrize(
    ("heading", "items", "lowest", "highest"),
    [
        ("age", [7, 8], " can’t be the youngest", " can’t be the oldest"),
        ("stickers", [1, 2], " can’t have the fewest stickers", " can’t have the most stickers"),
        ("seat", [1, 2], " can’t be farthest to the left", " can’t be farthest to the right"),
        ("place", [3, 4], "’s place can’t be the best", "’s place can’t be the worst"),
        ("month", ["May", "June"], "’s month can’t be the earliest", "’s month can’t be the latest"),
        ("tip", ["$9", "$5"], "’s tip can’t be the lowest", "’s tip can’t be the highest"),
        ("belt", ["tan", "sage"], "’s belt can’t be first in the list", "’s belt can’t be last in the list"),
    ],
)
def test_each_end_of_an_order_has_its_word(heading, items, lowest, highest):
    grid = ikyd.grid({"person": ["Ann", "Bo"], heading: items}, ordered=[heading])
    ends = [language().grid_not_at_an_end(grid, 0, 1, is_highest=end) for end in (False, True)]
    assert ends == [f"Ann{lowest}", f"Ann{highest}"]
