"""Suspects and worlds answer as brute force does, and say why each one fell."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ikyd
from ikyd.rules import worlds as worlds_module
from tests.presses import send
from tests.samples import zoo

PETS = {who: ["cat", "dog", "fish"] for who in ("ann", "bo", "cy")}
WORLDS = ikyd.combinations(PETS | {"day": [1, 2, 3]}, distinct=[PETS])
TESTS = [
    *(
        (f"{who} = {pet}", lambda cells, who=who, pet=pet: cells[who] == pet)
        for who in PETS
        for pet in PETS[who]
    ),
    *((f"day >= {n}", lambda cells, n=n: cells["day"] >= n) for n in (2, 3)),
]
JOINS = {
    "{} or {}": lambda a, b: a or b,
    "if {} then {}": lambda a, b: not a or b,
    "{} iff {}": lambda a, b: a == b,
    "{} and not {}": lambda a, b: a and not b,
}
RULES = st.sampled_from(TESTS) | st.builds(
    lambda text, one, other: (
        text.format(one[0], other[0]),
        lambda cells: JOINS[text](one[1](cells), other[1](cells)),
    ),
    *map(st.sampled_from, ([*JOINS], TESTS, TESTS)),
)


def brute(clues):
    return [card for card in WORLDS if all(plain(card.cells) == holds for (_text, plain), holds in clues)]


@given(
    st.lists(st.tuples(RULES, st.booleans()), max_size=7), RULES, st.none() | st.sampled_from(WORLDS.cards)
)
def test_told_follows_because_and_conflict_agree_with_brute_force(clues, claim, secret):
    clues = [(rule, rule[1](secret.cells) if secret else holds) for rule, holds in clues]
    left = ikyd.suspects(WORLDS)
    for (text, _plain), holds in clues:
        left = left.told(text, holds)
    assert [*left] == brute(clues)
    for card in WORLDS:
        first = next((n for n in range(1, len(clues) + 1) if card not in brute(clues[:n])), None)
        assert getattr(left.why_not(card), "number", None) == first

    def is_smallest(found, settles):
        numbers = [clue.number for clue in found]
        fewer = combinations(clues, len(found) - 1) if found else ()
        return (
            numbers == sorted(numbers)
            and settles([clues[n - 1] for n in numbers])
            and not any(map(settles, fewer))
        )

    if not left:
        assert is_smallest(left.conflict(), lambda some: not brute(some))
        return
    answers = {claim[1](card.cells) for card in brute(clues)}
    assert left.conflict() is None
    assert left.follows(claim[0]) == (None if len(answers) > 1 else next(iter(answers)))
    if len(answers) > 1:
        assert left.because(claim[0]) is None
    else:
        assert is_smallest(
            left.because(claim[0]), lambda some: {claim[1](card.cells) for card in brute(some)} == answers
        )


@given(
    st.dictionaries(
        st.sampled_from("pqrs"), st.lists(st.integers(1, 4), min_size=1, unique=True), min_size=1
    ),
    st.lists(st.lists(st.sampled_from("pqrs"), max_size=3), max_size=2),
)
def test_the_worlds_are_every_combination_with_no_value_twice_in_a_group(columns, groups):
    groups = [sorted({*group} & {*columns}) for group in groups]
    rows = (dict(zip(columns, values, strict=True)) for values in product(*columns.values()))
    wanted = [
        row for row in rows if all(len({row[name] for name in group}) == len(group) for group in groups)
    ]
    if not wanted:
        with pytest.raises(ikyd.IkydError, match="too few values"):
            ikyd.combinations(columns, groups)
        return
    made = ikyd.combinations(columns, groups).to_frame().to_dict("records")
    assert sorted(map(str, made)) == sorted(map(str, wanted))


def test_a_fallen_world_names_its_clue_and_the_reason():
    worlds = ikyd.combinations(PETS, distinct=[["ann", "bo", "cy"]], verb="has the")
    start = ikyd.suspects(worlds)
    left = start.told("ann != cat").told("bo = cat", holds=False)
    assert (len(start), len(left), left.follows("cy = cat"), left.follows("ann = dog")) == (6, 2, True, None)
    assert [*map(str, left.because("cy = cat"))] == [
        "Ann does not have the cat.",
        "Bo does not have the cat.",
    ]
    assert left.why_not(worlds.to_frame().index[0]).number == 1
    first = left.to_frame().iloc[0]
    assert [*first] == ["cat", "dog", "fish", False, "Ann does not have the cat.", "Ann has the cat."]
    assert "Ann has the cat." in left._repr_html_()


def test_clues_that_contradict_each_other_are_named():
    left = ikyd.suspects(WORLDS).told("ann = cat").told("day = 1").told("bo = cat")
    said = "clues 1 and 3 can’t be true together. (1) Ann goes with cat. (3) Bo goes with cat."
    assert said in repr(left)
    assert said in left._repr_html_()
    with pytest.raises(ikyd.IkydError, match="clues 1 and 3"):
        left.follows("day = 2")


def test_a_card_of_which_the_deck_cannot_say_stays_and_settles_nothing():
    deck = zoo()
    column = next(
        one.name for one in deck.columns if one.kind == "yes/no" and deck.to_frame()[one.name].isna().any()
    )
    left, cells = ikyd.suspects(deck).told(rule := f'"{column}"'), deck.to_frame()[column]
    assert [card.name for card in left] == [*cells.index[cells.fillna(True)]]
    assert left.follows(rule) is None


def test_a_teachers_deck_with_a_function_and_a_column_called_possible():
    deck = ikyd.load_deck(pd.DataFrame({"name": ["<b>a</b>", "b"], "possible": [True, False]}))
    left = ikyd.suspects(deck).told(lambda card: card.name == "b", text="<i>It</i> is b.")
    assert [*left.to_frame()["possible"]] == [False, True]
    assert [*left.to_frame()["possible (column)"]] == [True, False]
    assert "<i>" not in left._repr_html_()
    assert "<b>a" not in left._repr_html_()


@pytest.mark.parametrize(
    ("columns", "distinct", "message"),
    [
        (
            {name: range(10) for name in "abcde"},
            None,
            "100,000 worlds.*Reduce the number of columns \\(5\\).*“a” has 10",
        ),
        ({str(n): range(30) for n in range(30)}, [map(str, range(30))], "over 1,000,000,000,000,000 worlds"),
        (
            {name: range(9 + at) for at, name in enumerate("abcdefghi")},
            [[*"abcdefghi"]],
            "over 20,000 worlds",
        ),
        ({"a": range(10**12)}, None, "from 1 to 20,000 values"),
        ({"a": "cat"}, None, "as a list"),
        ({"a": []}, None, "from 1 to"),
        ({"a": ["cat", "Cat"]}, None, "a value twice"),
        ({"a": ["cat", 1]}, None, "all text, all numbers"),
        ({"a": [float("nan")]}, None, "all text, all numbers"),
        ({"name": ["x"]}, None, "not “name”"),
        (PETS, ["ann", "bo"], "list of lists"),
        (PETS, [["ann", "boo"]], "Did you mean “bo”"),
        ([1, 2], None, "as a dict"),
    ],
)
def test_bad_worlds_are_refused_before_any_is_built(monkeypatch, columns, distinct, message):
    monkeypatch.setattr(worlds_module, "Card", None)
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.combinations(columns, distinct)


def test_worlds_take_numbers_and_truth_as_people_give_them():
    worlds = ikyd.combinations({"rain": [True, False], "mm": np.array([0.1, 0.3]), "n": range(3)})
    left = ikyd.suspects(worlds).told("if rain then mm = 0.3").told("n = 2")
    assert (len(worlds), len(left), str(left.clues[0])) == (12, 3, "If Rain is true, then the mm is 0.3.")
    assert len(ikyd.hypotheses(worlds, ["rain", "n = 1"]).yes(worlds.cards[0])) == 1


def test_a_suspect_has_no_previous_card(deck):
    with pytest.raises(ikyd.IkydError, match="previous card"):
        ikyd.suspects(deck).told("color = previous.color")


def test_the_stepper_walks_suspects():
    left = ikyd.suspects(ikyd.load_deck("monsters")).told("horns").told("spots", holds=False)
    walk, seen = ikyd.stepper(left), []
    walk.observe(lambda change: seen.append(len(change.new)), "hypotheses")
    page = send(walk, "forward")
    assert (len(page.select(".flip.down")), "Bix has no horns." in page.text) == (12, True)
    walk.step = 2
    assert (seen, [*walk.answers.left], walk.hypotheses) == ([12, 6], [12, 6], left)
