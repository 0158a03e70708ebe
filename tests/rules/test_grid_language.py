"""The rule language must take a teacher's own names in a grid, and say how to mend a slip."""

import pandas as pd
import pytest

import ikyd

PLAIN = {"person": ["Ann", "Bo", "Cy"], "pet": ["cat", "dog", "fish"], "age": [7, 8, 9]}
WORDS = {
    "first name": ["Mary Ann", "O'Neil", "Jean-Luc"],
    "count": [1, 2, 3],
    "length": [2, 3, 4],
    "not": ["x", "or", "if"],
    "abs": [-1, 0, 1.5],
}
COLORS = {"person": ["Ann", "Bo"], "shirt": ["red", "blue"], "hat": ["red", "blue"], "price": [7, 8]}
AMOUNTS = {
    "who": ["A+", "-", "="],
    "age": [7, 8, 9],
    "run": ["7 miles", "8 miles", "10 miles"],
    "price": ["$1,250", "$1,500", "$2,000"],
    "code": ["007", "1.50", "3"],
}


@pytest.mark.parametrize(
    ("categories", "typed", "tidy"),
    [
        (PLAIN, "CAT = PET(ann)", "pet(Ann) = cat"),
        (PLAIN, "age(person(cat)) = 8.0", "age(cat) = 8"),
        (COLORS, "hat(red) = blue", "hat(shirt = red) = blue"),
        (COLORS, "price(hat(Ann)) = 7", "price(Ann) = 7"),
        (PLAIN, "first(pet(Ann)) = C", "first(pet(Ann)) = c"),
        (PLAIN, "age(cat)=7 ⊕ age(Bo)=7 and pet(Cy)=dog", "age(cat) = 7 xor (age(Bo) = 7 and pet(Cy) = dog)"),
        (WORDS, "count(O’Neil) > count(mary  ann)", """count("O'Neil") > count("Mary Ann")"""),
        (WORDS, "first_name(1) = Jean-Luc", '"first name"(1) = "Jean-Luc"'),
        (WORDS, "count(count(x) = 1) = 1", "count(count(x) = 1) = 1"),
        (WORDS, "abs(count(x) - count(or)) > abs(x)", 'abs(count(x) - count("or")) > abs(x)'),
        (WORDS, "length(2) = 3", "length(count = 2) = 3"),
        (WORDS, "abs(length = 2) = -1", "abs(length = 2) = -1"),
        (WORDS, 'not "not"(1) = if', 'not "not"(1) = "if"'),
        (AMOUNTS, "run(7) = 7", 'run(7) = "7 miles"'),
        (AMOUNTS, "age(7 miles) = 7", 'age("7 miles") = 7'),
        (AMOUNTS, "who(10) = A+", 'who("10 miles") = "A+"'),
        (AMOUNTS, 'who(007) = "="', 'who("007") = "="'),
        (AMOUNTS, "price(A+) - price(9) = 250", 'price("A+") - price(9) = 250'),
        (AMOUNTS, "price(A+) in (1250, $2,000)", 'price("A+") in ("$1,250", "$2,000")'),
    ],
)
def test_a_rule_is_read_and_its_tidy_text_reads_back(categories, typed, tidy):
    left = ikyd.suspects(ikyd.grid(categories))
    assert left.rule(typed).text == tidy
    assert left.rule(tidy) == left.rule(typed)


@pytest.mark.parametrize(
    ("categories", "typed", "advice"),
    [
        (PLAIN, " ", "Write a test, such as: pet(Ann) = cat"),
        (PLAIN, "Ann != cat", "Write: pet(Ann) != cat"),
        (PLAIN, "Ann is 7", "Write: age(Ann) = 7"),
        (PLAIN, "Ann isn’t cat", "Write: pet(Ann) != cat"),
        (PLAIN, "pet(Ann) is not cat", "Write: pet(Ann) != cat"),
        (COLORS, "Ann = red", "Write: “shirt(Ann) = red” or “hat(Ann) = red”"),
        (COLORS, "price(shirt(red)) = 7", "price(shirt = red) or price(hat = red)"),
        (COLORS, "shirt(red) = hat(blue)", "person(shirt = red) or shirt(hat = red)"),
        (COLORS, "shirt(Ann) != shirt(red)", "person(shirt = red) or shirt(hat = red)"),
        (COLORS, "different(hat(red), shirt(blue))", "person(hat = red) or hat(shirt = red)"),
        (PLAIN, "age(Ann) > Bo", "Did you mean age(Bo)?"),
        (PLAIN, "pet(Ann) = cta", "Did you mean “cat”?"),
        (PLAIN, "pet(Ann, Bo) = cat", "one item goes in the brackets"),
        (PLAIN, "pet(Ann) > cat", "list it in “ordered”"),
        (PLAIN, "pet(Ann) = age(Bo) + 1", "different kinds of thing"),
        (PLAIN, "if (" * 12 + "age(Bo) = 7" + ") then age(Cy) = 8 else age(cat) = 9" * 12, "Split it"),
        (PLAIN, "|".join(["age(Bo)=7"] * 190), "written out in full: it is longer than the limit"),
        (WORDS, "not(Jean-Luc) = x", 'Write: "not"("Jean-Luc") = x'),
        (WORDS, "not(1) = not(4)", 'write "not", with its quotation marks'),
        (WORDS, "abs(2) = 0", "write “count = 2” or “length = 2”"),
        (AMOUNTS, "price(9) > $1,300", "a plain number: 1300, and not $1,300"),
        (AMOUNTS, "run(9) = run(8) + 1 mile", "a plain number: 1, and not 1 mile"),
    ],
)
def test_a_slip_is_refused_with_advice(categories, typed, advice):
    with pytest.raises(ikyd.IkydError) as refusal:
        ikyd.suspects(ikyd.grid(categories)).told(typed)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ([True, False], "not true or false"),
        (["x", float("nan")], "a value is missing"),
        ([1, 10**30], "up to 18 digits"),
        (["x", " "], "blank"),
        (["x", "\ud800"], "broken character"),
        (["O'Neil", "o’neil"], "a name of its own"),
        (range(10**9), "too many items"),
    ],
)
def test_items_that_make_no_grid_are_refused(items, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        ikyd.grid({"one": items, "other": range(2)})


def test_a_table_gives_a_category_for_each_column():
    assert ikyd.grid(pd.DataFrame(PLAIN)) == ikyd.grid(PLAIN)
    with pytest.raises(ikyd.IkydError, match="Each column of the table needs a name of its own"):
        ikyd.grid(pd.DataFrame([[1, 2, 3], [4, 5, 6]], columns=["a", "a", "b"]))


@pytest.mark.parametrize(
    ("items", "amounts", "before", "after"),
    [
        (["1 foot", "2 feet", "3 feet"], [1, 2, 3], "", " feet"),
        (["2 people", "1 person"], [2, 1], "", " people"),
        (["0 years old", "1 year old"], [0, 1], "", " years old"),
        (["0.5 mile", "1 mile", "2 miles"], [0.5, 1, 2], "", " miles"),
        (["1 lb.", "2 lbs."], [1, 2], "", " lbs."),
        (["K-1", "K-2"], [1, 2], "K-", ""),
        (["No.1", "No.12"], [1, 12], "No.", ""),
        (["floor -1", "floor 2"], [-1, 2], "floor ", ""),
        (["−5°", "−10°"], [-5, -10], "", "°"),
        (["-$5", "$10"], [-5, 10], "$", ""),
        ([".5 kg", ".25 kg"], [0.5, 0.25], "", " kg"),
        (["1 mile", "2 minutes"], [None, None], "", ""),
        (["1 hour", "30 minutes"], [None, None], "", ""),
        (["1 m", "2 miles"], [None, None], "", ""),
    ],
)
def test_items_are_numbers_if_they_share_a_unit(items, amounts, before, after):
    category = ikyd.grid({"size": items, "who": ["a", "b", "c"][: len(items)]}).categories[0]
    assert [item.amount for item in category.items] == amounts
    assert (category.before, category.after) == (before, after)


def test_a_second_clue_in_one_call_and_a_grid_too_large_are_refused_truly():
    left = ikyd.suspects(ikyd.grid(PLAIN))
    with pytest.raises(ikyd.IkydError, match="chain the calls"):
        left.told("age(Ann)=7", "age(Bo)=8")
    assert left.told("age(Ann)=7").effect == "This clue rules out 24 worlds."
    with pytest.raises(
        ikyd.IkydError, match=r"8 categories of 3 items are too many\. A grid can have up to 7"
    ):
        ikyd.grid({kind: [f"{kind}{n}" for n in range(3)] for kind in "abcdefgh"})
