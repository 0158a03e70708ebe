"""Rules and reasons are worded in plain English."""

from functools import cache

import pandas as pd
import pytest

import ikyd
from ikyd.inference.induction.reasons import against
from tests.samples import zoo

load_deck = cache(ikyd.load_deck)


def of_each(test):
    """Returns a count of the same test on each number of a triple. In the test, # stands for the number."""
    return f"count({', '.join(test.replace('#', name) for name in ('first', 'second', 'third'))})"


EVENS = of_each("# is even")
FEATURES = "count(horns, spots, fangs)"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("color = pink and number >= 3", "The card is pink and the number is 3 or more."),
        ("character in (goat, cat)", "The card is an animal."),
        ("not (color = pink or number < 3)", "The card is not pink and the number is 3 or more."),
        ("not color in (pink, blue)", "The card is neither pink nor blue."),
        (
            "color = pink or character = cat and number = 1",
            "The card is pink, or it is a cat and the number is 1.",
        ),
        (
            "(color = pink or character = cat) and number = 1",
            "The card is pink or it is a cat, and the number is 1.",
        ),
        ("number != previous.number", "The number is not the same as on the previous card."),
        ("number mod 3 = 0", "The number is a multiple of 3."),
        ("not name starts with b", "The name does not start with “b”."),
        ("no card", "No card fits."),
    ],
)
def test_sentences(deck, text, sentence):
    assert str(deck.rule(text)) == sentence


def test_sentences_for_a_deck_with_no_wording():
    assert str(zoo().rule("legs > 2")) == "The card has more than 2 legs."
    rule = zoo().rule("home = sea or not blue_eyes")
    assert str(rule) == "The home is sea or the card has no blue eyes."
    assert str(zoo().rule('not "not"')) == "The card has a no for “not”."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("color = blue", "Clue 1 is pink, not blue, but it fits."),
        ("character in (taco, pizza)", "A cat is not food, but clue 1 fits."),
        ("character in (cat, goat)", "A goat is an animal, but clue 2 does not fit."),
        ("number >= 3", "4 is 3 or more, but clue 2 does not fit."),
        ("number >= 4", "3 is less than 4, but clue 1 fits."),
        ("number <= 4", "4 counts as 4 or less, but clue 2 does not fit."),
        ("color = pink and number is even", "3 is not even, but clue 1 fits."),
        ("color = pink or number is even", "4 is even, but clue 2 does not fit."),
        ("color != previous.color", "Clue 2 is green, unlike the previous card, but it does not fit."),
        ("number > previous.number", "4 is more than the previous card’s 3, but clue 2 does not fit."),
        ("number + previous.number is odd", "4 plus 3 is 7, which is odd, but clue 2 does not fit."),
        ("color != green", "This rule takes every card in clue 3, but at least one does not fit."),
    ],
)
def test_a_reason_gives_the_clue_and_just_the_facts_that_decide(deck, text, reason):
    seen = (
        ikyd.hypotheses(deck, [text])
        .yes("pink cat 3")
        .no("green goat 4")
        .failed_run("pink cat 1", "blue cat 1")
    )
    assert against(deck.rule(text), seen.why_not(text)) == reason


def test_a_reason_names_the_column_unless_it_is_the_cards_own_number():
    seen = ikyd.hypotheses(zoo(), ["weight > 1"]).yes("bee")
    assert against(seen.space.rules[0], seen.clues[0]) == "The weight (0.1) is 1 or less, but “bee” fits."


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"{EVENS} = 2", "Exactly 2 of the numbers are even."),
        (f"{EVENS} != 2", "Not exactly 2 of the numbers are even."),
        (f"2 <= {EVENS}", "At least 2 of the numbers are even."),
        (f"not {EVENS} >= 2", "Fewer than 2 of the numbers are even."),
        (f"{EVENS} <= 1", "At most 1 of the numbers is even."),
        (f"{EVENS} > 1", "More than 1 of the numbers is even."),
        (f"{EVENS} < 1", "None of the numbers is even."),
        (f"{EVENS} in (1, 3)", "Exactly 1 or 3 of the numbers are even."),
        (f"{EVENS} is not even", "An odd number of the numbers are even."),
        (of_each("# = 5") + " != 0", "At least 1 of the numbers is 5."),
        (of_each("# mod 3 = 0") + " = 2", "Exactly 2 of the numbers are multiples of 3."),
        (of_each("# is not square") + " = 2", "Exactly 2 of the numbers are not square numbers."),
        (of_each("# mod 10 != 1") + " = 2", "Exactly 2 of the numbers do not end in 1."),
        (
            of_each("# > previous.#") + " = 2",
            "Exactly 2 of the numbers are higher than on the previous card.",
        ),
        (f"{EVENS} = 2 or first = 1", "Exactly 2 of the numbers are even or the first is 1."),
        ("count(first = 1, third = 1) = 1", "Exactly 1 of these is true: the first is 1; the third is 1."),
        (
            "count(first = 1, first = 1, third = 1) = 2",
            "Exactly 2 of these are true: the first is 1; the first is 1; the third is 1.",
        ),
        (
            "count(first = 1, second = 1, third = 2) = 2",
            "Exactly 2 of these are true: the first is 1; the second is 1; the third is 2.",
        ),
        (
            "count(first = 1, second = 1) = 0 or third = 1",
            "(None of these is true: the first is 1; the second is 1) or the third is 1.",
        ),
        (
            "third = count(first = 1, second = 1 or first = 2)",
            "The third is the same as the number of these that are true "
            "(the first is 1; the second is 1 or the first is 2).",
        ),
        ("different(first, second, third)", "The first, the second and the third are all different."),
        ("not different(first, second, third)", "The first, the second and the third are not all different."),
        ("different(first, third)", "The first and the third are different."),
        (
            "first = 2 and not different(second, third)",
            "The first is 2, and the second and the third are not different.",
        ),
        ("first mod 10 = 6", "The first ends in 6."),
        ("first mod 10 = 0", "The first is a multiple of 10."),
        ("first mod 10 not in (0, 5)", "The first does not end in 0 or 5."),
        ("first mod 4 in (1, 2)", "The first leaves a remainder of 1 or 2 when divided by 4."),
        ("first mod 4 != 1", "The first does not leave a remainder of 1 when divided by 4."),
        ("first mod 10 = 12", "The remainder of the first divided by 10 is 12."),
        ("abs(first - third) mod 10 = 1", "The gap between the first and the third ends in 1."),
        ("(first - third) mod 10 = 1", "The remainder of (the first minus the third) divided by 10 is 1."),
    ],
)
def test_sentences_about_a_row_of_numbers(text, sentence):
    assert str(load_deck("triples").rule(text)) == sentence


@pytest.mark.parametrize("odd_one", [-4, 1.5])
def test_no_number_is_said_to_end_in_a_digit_where_that_could_be_false(odd_one):
    deck = ikyd.load_deck(pd.DataFrame({"name": ["a", "b"], "size": [16, odd_one]}))
    assert str(deck.rule("size mod 10 = 6")) == "The remainder of the size divided by 10 is 6."


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("triples", f"{EVENS} = 2", "Are exactly 2 of the numbers even?"),
        ("triples", f"{EVENS} != 2", "Is it true that not exactly 2 of the numbers are even?"),
        ("triples", "different(first, third)", "Are the first and the third different?"),
        ("numbers", "number mod 10 = 3", "Does the number end in 3?"),
        (
            "monsters",
            "count(horns, spots) = 1",
            "Is exactly 1 of these true: the monster has horns; it has spots?",
        ),
    ],
)
def test_questions_about_amounts(name, text, asked):
    assert load_deck(name).rule(text).question == asked


def test_a_label_keeps_the_first_of_the_things_that_differ():
    deck = ikyd.load_deck(
        pd.DataFrame({"shape": ["square", "kite"], "shape size": [1, 2], "angle": [90, 40]})
    )
    assert deck.rule("shape_size = 1").label == "Size is 1"
    assert deck.rule("different(shape_size, angle)").label == "The shape size and the angle are different"


@pytest.mark.parametrize(
    ("name", "text", "card", "facts"),
    [
        ("triples", f"{EVENS} = 1", "4-4-5", "Exactly 2 of the numbers (4 and 4) are even"),
        ("triples", f"{EVENS} = 1", "1-1-3", "None of the numbers is even"),
        ("triples", of_each("# = 5") + " = 2", "4-4-5", "Exactly 1 of the numbers is 5"),
        ("triples", f"{EVENS} > third", "1-4-5", "Exactly 1 of the numbers (4) is even and the third is 5"),
        ("triples", "different(first, second, third)", "4-5-4", "The first and the third are both 4"),
        ("triples", "different(first, second, third)", "2-4-6", "2, 4 and 6 are all different"),
        ("triples", "different(2, first, third)", "2-4-6", "The first is 2"),
        ("monsters", f"{FEATURES} >= 2", "Bix", "Exactly 1 of the statements is true (“Bix” has fangs)"),
        (
            "monsters",
            "count(horns, spots) = 1",
            "Bix",
            "None of the statements is true (“Bix” has no horns; it has no spots)",
        ),
        (
            "monsters",
            "count(horns, fangs, previous.horns) >= 1",
            "Bix",
            "From 1 to 2 of the statements are true (“Bix” has fangs)",
        ),
        ("numbers", "number mod 10 = 6", "17", "17 ends in 7"),
        ("numbers", "number mod 4 != 1", "18", "18 leaves a remainder of 2 when divided by 4"),
    ],
)
def test_reasons_about_amounts(name, text, card, facts):
    deck = load_deck(name)
    assert deck.rule(text).reason(deck.card(card), None).startswith(f"{facts}, so ")


@pytest.mark.parametrize(
    ("name", "text", "card", "fits", "reason"),
    [
        (
            "characters",
            "not (color = pink and number is odd)",
            "blue cat 1",
            False,
            "Clue 1 is blue, not pink, so this rule says yes. But clue 1 does not fit.",
        ),
        (
            "characters",
            "color != pink",
            "blue cat 1",
            True,
            "Clue 1 is blue, not pink, so this rule says yes. And clue 1 fits.",
        ),
        (
            "triples",
            "second = first + 2",
            "1-4-9",
            True,
            "1 plus 2 is 3, not 4, so this rule says no. But clue 1 fits.",
        ),
    ],
)
def test_a_denial_or_a_sum_is_followed_by_what_the_rule_says(name, text, card, fits, reason):
    seen = ikyd.hypotheses(ikyd.load_deck(name), [text])
    seen = seen.yes(card) if fits else seen.no(card)
    assert against(seen.space.rules[0], seen.clues[0]) == reason
