"""A generated space agrees with brute force, and with the same rules as a plain list."""

import subprocess
import sys
import warnings
from itertools import product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.common import status_line
from ikyd.common.settings import SERVER
from ikyd.inference.induction.advice import ranked
from ikyd.inference.induction.generated import enumeration, limits
from ikyd.rules.rule import Rule
from tests.files.tables.reading import deck
from tests.samples import CHARACTER_TESTS, booleans, zoo

ZOO = zoo()
ZOO_TESTS = [
    *("legs >= 4", "legs < 4", "weight > 1", '"blue eyes"', "home = sea", "name contains o", "any card"),
    *(
        "legs > previous.legs",
        "previous.home = hive",
        "legs = 4 or weight < 1",
        "if legs = 4 then no card else home != sea",
    ),
]
ORDER = [False, None, True]
some_tests = st.lists(st.sampled_from(ZOO_TESTS), min_size=2, max_size=4, unique=True)


def meaning(rule):
    return tuple(ORDER.index(rule.fits(card, previous)) for previous in rule.deck for card in rule.deck)


def shortest_by_brute_force(tests, max_tests):
    """It keeps every meaning of every size, however often it was met before."""
    ones = {meaning(ZOO.rule(text)) for test in tests for text in (test, f"not ({test})")}
    levels, found = {1: ones}, dict.fromkeys(ones, 1)
    for size in range(2, max_tests + 1):
        pairs = [pair for part in range(1, size) for pair in product(levels[part], levels[size - part])]
        levels[size] = {tuple(map(join, *pair)) for pair in pairs for join in (min, max)}
        found = dict.fromkeys(levels[size], size) | found
    return {one: size for one, size in found.items() if len(set(one)) > 1}


@settings(max_examples=30)
@given(some_tests)
def test_formulas_has_every_meaning_once_at_its_shortest(tests):
    expected, before = shortest_by_brute_force(tests, 3), 0
    for size in (1, 2, 3):
        rules = list(ikyd.formulas(ZOO, tests, max_tests=size))[before:]
        assert sorted(map(meaning, rules)) == sorted(one for one in expected if expected[one] == size)
        before += len(rules)


@settings(max_examples=25)
@given(
    some_tests,
    st.lists(st.lists(st.sampled_from(ZOO.cards), min_size=1, max_size=2), max_size=4),
    st.randoms(),
)
def test_a_generated_space_behaves_as_the_list_of_its_rules_would(tests, runs, chance):
    made = ikyd.formulas(ZOO, tests, max_tests=3)
    weights = made.probabilities()
    listed = ikyd.hypotheses(ZOO, {rule.text: weights[rule.text] for rule in made})
    assert list(listed) == list(made)
    for run in runs:
        is_yes = len(run) == 1 and chance.random() < 0.5
        made, listed = (seen.yes(*run) if is_yes else seen.failed_run(*run) for seen in (made, listed))
    pd.testing.assert_frame_equal(made.to_frame(), listed.to_frame())
    pd.testing.assert_series_equal(
        *(seen.probabilities("strong", 0.1).sort_index() for seen in (made, listed))
    )
    if len(made):
        pd.testing.assert_frame_equal(made.best_tests().sort_index(), listed.best_tests().sort_index())
        assert made.best_tests().bits.to_dict() == pytest.approx(
            {one.card.name: one.bits for one in ranked(made)}
        )
        assert (made.most_general(), made.most_specific()) == (listed.most_general(), listed.most_specific())
    rule = chance.choice(made.space.rules)
    assert made.why_not(f"not not ({rule.text})") == listed.why_not(rule)


def test_conjunctions_has_every_meaning_once_even_where_columns_overlap_or_are_unknown():
    columns = ["legs", "blue eyes", "home"]
    choices = [
        ["any card", *(f'"{name}" = "{value}"' for value in ZOO.column(name).values)] for name in columns
    ]
    expected = {meaning(ZOO.rule(" and ".join(parts))) for parts in product(*choices)}
    expected = {one for one in expected if 2 in one} | {meaning(ZOO.rule("no card"))}
    assert sorted(map(meaning, ikyd.conjunctions(ZOO, columns))) == sorted(expected)


def test_a_given_test_is_preferred_to_anothers_negation(deck):
    rules = ikyd.formulas(deck, ["number is odd", "number is even", "not color = pink"], max_tests=1)
    assert [rule.text for rule in rules] == [
        "number is odd",
        "number is even",
        "not color = pink",
        "color = pink",
    ]


def test_a_space_that_has_every_meaning_stops_growing():
    assert len(ikyd.formulas(booleans("ab"), max_tests=10**9)) == 14


def test_shorter_rules_are_likelier_and_best_tests_knows_it(deck):
    start = ikyd.formulas(deck, ["color = pink", "number is odd"], max_tests=2)
    chances = start.probabilities()
    assert chances["color = pink"] == pytest.approx(4 * chances["color = pink and number is odd"])
    seen = start.yes("pink cat 1").yes("pink cat 2")
    assert seen.best_tests().bits.iloc[0] < ikyd.hypotheses(deck, list(seen)).best_tests().bits.iloc[0]


def test_rules_are_made_only_when_shown(deck, monkeypatch):
    made, make = [], Rule.__init__
    monkeypatch.setattr(Rule, "__init__", lambda *given, **named: made.append(make(*given, **named)))
    seen = ikyd.formulas(deck, CHARACTER_TESTS).yes("pink cat 3")
    assert (len(seen.probabilities()), len(seen.best_tests()), seen.why_not("color = pink")) == (
        6905,
        72,
        None,
    )
    assert "6,905" in seen._repr_html_()
    assert len(made) < 200


def test_a_long_build_shows_progress_and_a_short_one_does_not(deck, monkeypatch, capsys):
    monkeypatch.setattr(status_line.time, "monotonic", lambda: 0)
    ikyd.formulas(deck, max_tests=2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(status_line, "_FIRST_AFTER_SECONDS", 0)
    ikyd.formulas(deck, max_tests=2)
    assert "Building rules of 2 tests" in capsys.readouterr().err


def test_a_classroom_seat_takes_250_000_rules(deck, monkeypatch):
    monkeypatch.setenv(SERVER, "{}")
    assert len(ikyd.formulas(deck, CHARACTER_TESTS, max_tests=4)) == 232_802
    with pytest.raises(ikyd.IkydError, match=r"more than 250,000 rules.*Use max_tests=4"):
        ikyd.formulas(deck, CHARACTER_TESTS, max_tests=5)


@pytest.mark.parametrize(
    ("limit", "message"), [({"bytes": 10**6}, "more than 1 MB"), ({"tries": 10**4}, "too long")]
)
def test_memory_and_time_are_limited_too(deck, monkeypatch, limit, message):
    monkeypatch.setattr(limits, "ROOMY", enumeration.ROOMY._replace(**limit))
    with pytest.raises(ikyd.IkydError, match=f"{message}.*Use max_tests=2"):
        ikyd.formulas(deck)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this memory cap.")
def test_two_million_rules_are_refused_under_a_memory_cap():
    code = """
import resource, ikyd
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000, 600_000_000))
ikyd.formulas(ikyd.load_deck("characters"), max_tests=8)"""
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env={"OPENBLAS_NUM_THREADS": "1"}
    )
    assert "more than 2,000,000 rules" in run.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "at least one test"),
        (("color = pink",), "as a list"),
        ((["colour = pink"],), "Did you mean “color”"),
        ((["any card"],), "tells any two cards apart"),
        ((["color = pink"], 0), "max_tests must be"),
        ((["color = pink"], 2.5), "max_tests must be"),
    ],
)
def test_mistakes(deck, arguments, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.formulas(deck, *arguments)


def test_every_combination_gives_the_textbooks_version_space():
    days, features = deck("training-rows.csv"), ["soil", "light", "pot", "watered"]
    left = ikyd.conjunctions(days, features, every_combination=True).yes("d1").yes("d2").no("d3")
    assert len(left) == 6
    assert [rule.text for rule in left.most_specific()] == [
        "soil = loam and light = bright and watered = daily"
    ]
    assert [rule.text for rule in left.most_general()] == ["soil = loam", "light = bright"]
    assert ("light = bright and soil = loam" in left, "pot = clay" in left) == (True, False)
    with pytest.warns(UserWarning, match="merged.*every_combination=True"):
        ikyd.conjunctions(days, features)
    with warnings.catch_warnings(action="error"):
        assert len(ikyd.conjunctions(ikyd.load_deck("weather"))) == 973
    with pytest.raises(ikyd.IkydError, match="combinations, and the limit"):
        ikyd.conjunctions(ikyd.load_deck("things"), every_combination=True)
