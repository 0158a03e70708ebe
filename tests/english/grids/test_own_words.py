"""A pasted puzzle lends us its verbs, but only those that are plainly said of a row."""

import pytest

from ikyd.english.grids.own_words import with_own_words
from ikyd.rules.grids.form import GridForm

FAIR = {
    "bakers": ["Ann", "Bo"],
    "pies": ["plum tart", "flan"],
    "ribbons": [1, 4],
    "towns": ["Elm Hill", "Hague"],
}


@pytest.mark.parametrize(
    ("clue", "wording"),
    [
        ("The baker who won 4 ribbons isn't Bo.", {"ribbons": "won {} ribbons"}),
        ("Ann is the person who baked the flan.", {"pies": "baked the {}"}),
        ("The baker from Elm Hill is Bo.", {"towns": "is from {}"}),
        ("The flan is Ann's.", {"pies": "goes with the {}"}),
        ("The pie that won 4 ribbons is Ann's.", {}),
        ("The baker who won more than 4 ribbons is Bo.", {}),
        ("The baker who won 1 ribbon is Bo.", {}),
        ("The baker who left Elm Hill early is Bo.", {}),
        ("The baker who avoided Elm Hill is Bo.", {}),
        ("The baker from the Hague is Bo.", {}),
        ("The flan lover is Bo.", {}),
    ],
)
def test_a_phrase_is_taken_only_where_it_suits_every_item(clue, wording):
    assert with_own_words(GridForm(categories=FAIR), [clue]).wording == wording


def test_among_two_kinds_of_people_the_clue_must_say_which():
    form = GridForm(categories=FAIR | {"judges": ["Cy", "Di"]})
    assert not with_own_words(form, ["The person who won 4 ribbons is Cy."]).wording
    assert with_own_words(form, ["The baker who won 4 ribbons is Bo."]).wording


def test_shared_items_get_no_phrase():
    form = GridForm(categories=FAIR | {"markets": ["Elm Hill", "Oak Bay"]})
    assert not with_own_words(form, ["The baker from Elm Hill is Bo."]).wording
