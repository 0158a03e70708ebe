"""Boundaries, probabilities, conflicts and teaching sequences."""

from itertools import combinations, pairwise, product

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.inference import set_cover
from ikyd.inference.induction.twin_groups import is_settled
from tests.samples import CHARACTER_TESTS, zoo

DECK, ZOO = ikyd.load_deck("characters"), zoo()
THREE = ikyd.hypotheses(DECK, {"color = pink": 2, "number is odd": 1, "character = goat": 1})


def texts(rules):
    return [rule.text for rule in rules]


def shown(value):
    return BeautifulSoup(value._repr_html_(), "html.parser")


@settings(max_examples=20)
@given(st.lists(st.sampled_from(DECK.rules), min_size=1, max_size=12, unique=True))
def test_the_boundaries_are_the_rules_with_none_beyond_them(rules):
    fitting = {
        rule: {(a, b) for a in range(0, 72) for b in range(72) if rule.answers(DECK.cards[a]).of(b)}
        for rule in rules
    }
    seen = ikyd.hypotheses(DECK, rules)
    assert seen.most_specific() == [a for a in rules if not any(fitting[b] < fitting[a] for b in rules)]
    assert seen.most_general() == [a for a in rules if not any(fitting[b] > fitting[a] for b in rules)]


def test_the_diagram_links_each_rule_to_those_just_beneath_it():
    rules = ["color = pink and number = 1", "number is odd", "any card", "number = 1", "color = pink"]
    diagram = ikyd.hypotheses(DECK, rules).diagram()
    assert diagram.rows == ((2,), (1, 4), (3,), (0,))
    assert sorted(diagram.links) == [(1, 3), (2, 1), (2, 4), (3, 0), (4, 0)]
    assert shown(diagram).img["alt"].startswith("any card\nnumber is odd; color = pink")
    with pytest.raises(ikyd.IkydError, match="room for 40 rules, but 60 are left"):
        ikyd.hypotheses(DECK).diagram()


@pytest.mark.parametrize(
    ("sampling", "error", "weights"),
    [
        ("weak", 0, [2, 1]),
        ("strong", 0, [2 / 24, 1 / 36]),
        ("weak", 0.1, [2 * 0.9 * 0.9, 0.9 * 0.9, 0.1 * 0.1]),
        ("strong", 0.1, [2 * (0.9 / 24 + 0.1 / 72) * 0.9, (0.9 / 36 + 0.1 / 72) * 0.9, 0.1 / 72 * 0.1]),
    ],
)
def test_probabilities_against_sums_done_by_hand(sampling, error, weights):
    chances = THREE.yes("pink cat 1").no("blue goat 2").probabilities(sampling, error)
    assert list(chances.index) == texts(THREE)[: len(weights)]
    assert list(chances) == pytest.approx([weight / sum(weights) for weight in weights])


def test_strong_sampling_counts_the_cards_that_could_follow_the_previous_one():
    seen = (
        ikyd.hypotheses(DECK, ["color = previous.color", "color != blue"]).yes("pink cat 1").yes("pink cat 2")
    )
    assert seen.probabilities("strong").iloc[0] == pytest.approx((1 / 72 / 24) / (1 / 72 / 24 + 1 / 48 / 48))


def test_two_thousand_clues_do_not_round_belief_to_nothing():
    seen = THREE
    for _clue in range(2000):
        seen = seen.yes("pink cat 1")
    assert list(seen.probabilities("strong")) == [1, 0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"sampling": "stong"}, "Did you mean “strong”"),
        ({"error": 1}, "from 0 to just under 1"),
        ({"error": float("nan")}, "not “nan”"),
    ],
)
def test_mistaken_arguments(given, message):
    with pytest.raises(ikyd.IkydError, match=message):
        THREE.probabilities(**given)


def test_bars_show_belief_clue_by_clue():
    rows = shown(THREE.yes("pink cat 1").no("blue cat 1").beliefs()).select("tr")
    assert [[cell.text for cell in row.select("th, td")] for row in rows[:3]] == [
        ["Rule", "Start", "pink cat 1 fits", "blue cat 1 does not fit"],
        ["Pink", "50.0%", "66.7%", "100.0%"],
        ["Odd number", "25.0%", "33.3%", "0"],
    ]


NONE_LEFT = THREE.yes("pink cat 1").no("green taco 2").no("blue cat 1").no("pink cat 2")


def test_with_no_rule_left_nothing_goes_on_silently():
    assert "no rule is left" in repr(NONE_LEFT)
    assert "No rule on this list fits clues 1, 3 and 4 together." in shown(NONE_LEFT).text
    for method in (NONE_LEFT.best_tests, NONE_LEFT.most_general, NONE_LEFT.most_specific):
        with pytest.warns(UserWarning, match="No rule is left"):
            method()
    for method in (NONE_LEFT.probabilities, NONE_LEFT.beliefs, NONE_LEFT.diagram):
        with pytest.raises(ikyd.IkydError, match="No rule is left"):
            method()
    assert NONE_LEFT.probabilities(error=0.1).sum() == pytest.approx(1)


def test_a_conflict_names_the_clashing_clues_the_suspects_and_wider_rules():
    conflict = NONE_LEFT.conflict()
    assert ([clue.number for clue in conflict.clues], conflict.is_smallest) == ([1, 3, 4], True)
    assert {clue.number: left for clue, left in conflict.suspects.items()} == {1: 1, 3: 1, 4: 1}
    assert "color = pink and number = 1" in texts(conflict.wider)
    assert len(ikyd.hypotheses(DECK, conflict.wider).told(NONE_LEFT.clues)) == len(conflict.wider)
    assert THREE.conflict() is None


def test_a_wider_rule_is_found_even_when_all_the_rules_of_its_length_would_be_too_many():
    secret = DECK.rule("color = pink and character = cat or number = 2 and character = goat")
    seen = ikyd.formulas(DECK, CHARACTER_TESTS, max_tests=3)
    for card in DECK:
        seen = seen.yes(card) if secret.fits(card) else seen.no(card)
    assert [rule.answers(None) for rule in seen.conflict().wider] == [secret.answers(None)]


def test_clues_that_contradict_each_other_have_no_wider_rule():
    conflict = THREE.yes("pink cat 1").no("pink cat 1").conflict()
    assert (len(conflict.clues), conflict.wider) == (2, ())


@given(st.lists(st.integers(0, 2**14 - 1), max_size=9))
def test_a_cover_is_the_smallest(sets):
    def union(places):
        return {bit for place in places for bit in range(14) if sets[place] >> bit & 1}

    wanted = union(range(len(sets)))
    fewest = next(n for n in range(10) for some in combinations(range(len(sets)), n) if union(some) == wanted)
    cover = set_cover.smallest_cover(sum(1 << bit for bit in wanted), sets)
    assert (union(cover.places), len(cover.places), cover.is_smallest) == (wanted, fewest, True)


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(set_cover, "_EFFORT", 0)
    assert not NONE_LEFT.conflict().is_smallest
    assert ikyd.hypotheses(ikyd.load_deck("numbers")).teach("number is prime").method == "greedy"


@pytest.mark.parametrize("name", ["shapes", "playing-cards"])
def test_every_rule_card_has_a_sequence_that_is_proved_shortest(name):
    deck = ikyd.load_deck(name)
    for secret in deck.rules:
        lesson = ikyd.hypotheses(deck).teach(secret)
        assert (lesson.method, is_settled(lesson.after, secret), secret in lesson.after) == (
            "shortest",
            True,
            True,
        )


@pytest.mark.parametrize("looks_back", [False, True])
@settings(max_examples=15)
@given(data=st.data())
def test_no_shorter_sequence_exists(looks_back, data):
    tests = ["name contains o", "name contains e", "letters(name) > 4"] + [
        "letters(name) > letters(previous.name)"
    ] * looks_back
    pool = list(ikyd.formulas(ZOO, tests, max_tests=2))
    start = ikyd.hypotheses(
        ZOO, data.draw(st.lists(st.sampled_from(pool), min_size=6, max_size=12, unique=True))
    )
    secret = next(iter(start))
    clues = start.teach(secret).clues
    assert all(
        rule.answers(end) == secret.answers(end)
        for end in [start.told(clues).last]
        if end
        for rule in start.told(clues)
    )
    for cards in product(ZOO, repeat=max(len(clues) - 1, 0)):
        seen = start
        for card in cards:
            seen = seen.yes(card) if secret.verdict(card, seen.last) else seen.no(card)
        assert not (
            clues and is_settled(seen, secret) and (seen.last is None or secret.answers(seen.last).yes)
        )


def test_a_gentle_sequence_removes_a_few_rules_at_a_time():
    lesson = ikyd.hypotheses(DECK).teach("number != previous.number", gentle=True)
    left = [alive.bit_count() for alive in lesson.after.history]
    falls = sorted(before - after for before, after in pairwise(left))
    assert (left[-1], lesson.method) == (1, "gentle")
    assert falls[len(falls) // 2] <= 3


def test_in_a_large_space_the_sequence_is_greedy_and_says_so():
    lesson = ikyd.formulas(DECK, CHARACTER_TESTS).teach("number >= 3 and color = pink")
    assert texts(lesson.after) == ["color = pink and number >= 3"]
    assert "greedily" in repr(lesson)
    assert "greedily" in shown(lesson).text


def test_teaching_goes_on_from_the_clues_so_far_which_the_secret_must_fit():
    seen = THREE.yes("pink cat 1")
    assert [clue.number for clue in seen.teach("color = pink").clues] == [2]
    with pytest.raises(ikyd.IkydError, match="goes against clue 1"):
        seen.teach("character = goat")


@pytest.mark.parametrize("gentle", [False, True])
def test_a_sequence_does_not_make_twins_by_leading_the_line_into_a_dead_end(gentle):
    rules = [
        "number > previous.number",
        "number = previous.number + 1",
        "number > previous.number and color = pink",
    ]
    assert texts(ikyd.hypotheses(DECK, rules).teach(rules[0], gentle=gentle).after) == rules[:1]


def test_teaching_a_secret_that_is_off_the_list_says_so():
    assert "not on the list" in repr(THREE.teach("number = 5"))
    assert "not on the list" not in repr(THREE.teach("color = pink"))


def test_probabilities_can_be_the_next_priors_and_weights_can_be_huge():
    chances = THREE.yes("pink cat 1").probabilities()
    assert ikyd.hypotheses(DECK, chances).probabilities().to_dict() == pytest.approx(chances.to_dict())
    assert ikyd.hypotheses(DECK, dict.fromkeys(chances.index, 1e308)).best_tests().bits.max() == 1


def test_a_rule_cards_title_is_met_with_its_rule():
    with pytest.raises(ikyd.IkydError, match="Did you mean “color = pink and character in"):
        THREE.why_not("Pink animals")
