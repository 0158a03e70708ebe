"""Each form of the rule language has its meaning, and a mistake in one is named."""

import pandas as pd
import pytest

import ikyd
from ikyd.rules.syntax import KEYWORDS
from tests.samples import zoo

ZOO = zoo()


def fitting(text, deck=ZOO):
    return [card.name for card in deck if deck.rule(text).fits(card.name)]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("COLOR = Pink", 24),
        ("number >= 3", 48),
        ("character in (cat, goat)", 36),
        ("character not in (cat)", 54),
        ("number is prime", 36),
        ("number is square", 24),
        ("number is not odd", 36),
        ("number mod 3 = 0", 24),
        ("1 + number * 2 = 7", 12),
        ("(1 + number) * 2 = 8", 12),
        ("6 - number - 1 = 4", 12),
        ("length(name) <= 10", 12),
        ("name starts with b", 24),
        ("name ends with 3", 12),
        ("name contains zz", 18),
        ("name = “pink cat 3”", 1),
        ("color = pink or color = blue and number = 1", 28),
        ("not color = pink and number = 1", 8),
        ("color = pink or (character = cat and not number is odd)", 30),
        ("if color = pink then number = 1 else number = 2 or number = 3", 20),
        ("number ≥ 5 and color ≠ pink", 16),
        ("any card", 72),
        ("no card", 0),
    ],
)
def test_each_form(deck, text, count):
    assert len(fitting(text, deck)) == count


def test_columns_with_spaces_and_yes_no_columns():
    assert fitting('"blue eyes" = yes') == fitting("blue_eyes") == ['the "yeti"', "kangaroo"]


def test_decimals_are_exact():
    assert fitting("weight + 0.2 = 0.3") == ["bee"]


@pytest.mark.parametrize("word", sorted(KEYWORDS | {"previous", "abs", "length", "any", "no", "card", "odd"}))
def test_no_word_is_reserved(word):
    texts = ikyd.load_deck(pd.DataFrame({"name": ["a", "b"], word: [word, "other"]}))
    for text in (f"{word} = {word}", f"{word} in ({word})", f"not {word} = other", f"{word} contains {word}"):
        assert fitting(text, texts) == ["a"]
        assert texts.rule(texts.rule(text).text) == texts.rule(text)
    assert texts.rule(f"{word} != previous.{word}").fits("a", previous="b")
    flags = ikyd.load_deck(pd.DataFrame({"name": ["a", "b"], word: [True, False]}))
    assert fitting(word, flags) == fitting(f"{word} and {word}", flags) == ["a"]
    assert fitting(f"not {word}", flags) == ["b"]


def test_on_the_right_a_value_comes_before_a_column():
    deck = ikyd.load_deck(pd.DataFrame({"name": ["a", "b"], "top": ["low", "x"], "low": ["y", "x"]}))
    assert fitting("top = low", deck) == ["a"]
    assert fitting("low = top", deck) == ["b"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("legs = 2", None),
        ("not legs = 2", None),
        ("legs = 2 and no card", False),
        ("legs = 2 and any card", None),
        ("legs = 2 or any card", True),
        ("weight = previous.weight", None),
        ("if legs = 2 then blue_eyes else any card", True),
        ("if legs = 2 then blue_eyes else no card", None),
        ("1 mod (weight - 200) = 0", None),
    ],
)
def test_three_valued_logic(text, answer):
    assert ZOO.rule(text).fits('the "yeti"') is answer


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colour = pink", "at character 1: there is no column “colour”. Did you mean “color”?"),
        ("color = pnk", "at character 9: “pnk” is not a value of “color”. Did you mean “pink”?"),
        ("color = red", "“red” is not a value of “color”"),
        ("character in (cat, gaot)", "Did you mean “goat”?"),
        ("pink", "Did you mean “color = pink”?"),
        ("color is pink", "Write: color = pink"),
        ("number is od", "Did you mean “odd”?"),
        ("color = pink an number = 1", "Did you mean “and”?"),
        ("(color = pink", "ends without its “)”"),
        ("color = pink)", "closes no bracket"),
        ("if color = pink", "ends without its “then”"),
        ("color = pink iff", "something must follow “iff”"),
        ("any card and if any card then any card else no card", "put brackets around"),
        ("color =", "something must follow “=”"),
        ("color < 3", "“<” needs a number here, but “color” is text"),
        ("color = number", "needs text here"),
        ("number starts with 1", "needs text here"),
        ("number", "not a yes/no column"),
        ("number = three", "“three” is not a number"),
        ("number mod 0 = 1", "divide by zero"),
        ("lenght(name) < 3", "Did you mean “length”?"),
        ("prev.color = pink", "Did you mean “previous.color”?"),
        ('name = "pink', "never closed"),
        ("name = pink cat 3", "double quotes"),
        ("__import__('os')", "is not part of the rule language"),
        ("  ", "it is empty"),
        (3, "A rule is written as text"),
    ],
)
def test_mistakes_are_named(deck, text, message):
    with pytest.raises(ikyd.IkydError) as raised:
        deck.rule(text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "nest",
    [
        lambda n: "(" * n + "number = 1" + ")" * n,
        lambda n: "not " * n + "number = 1",
        lambda n: "abs(" * n + "number" + ")" * n + " = 1",
        lambda n: "-" * n + "number = 1",
        lambda n: "if no card then no card else " * n + "number = 1",
    ],
)
def test_nesting_stops_at_50(deck, nest):
    rule = deck.rule(nest(50))
    assert rule.fits("pink cat 1")
    assert deck.rule(rule.text) == rule
    assert "1" in str(rule)
    with pytest.raises(ikyd.IkydError, match="more than 50 deep"):
        deck.rule(nest(51))


def test_length_stops_at_2000(deck):
    longest = "number" + "+0" * 996 + "=1"
    assert len(longest) == 2000
    assert deck.rule(deck.rule(longest).text).fits("pink cat 1")
    assert "Pink" not in ikyd.hypotheses(deck, [longest]).no("pink cat 1")._repr_html_()
    with pytest.raises(ikyd.IkydError, match="longer than the limit of 2,000 characters"):
        deck.rule(longest + " ")


@pytest.mark.parametrize(("number", "prime"), [(2**61 - 1, True), (3215031751, False), (10**30 + 57, None)])
def test_large_primes(number, prime):
    assert ZOO.rule(f"{number} is prime").fits("bee") is prime
