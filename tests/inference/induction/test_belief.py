"""The rules' probabilities agree with sums done by hand."""

import pytest

import ikyd
from tests.inference.induction.spaces import DECK, THREE, shown, texts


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


def test_probabilities_can_be_the_next_priors_and_weights_can_be_huge():
    chances = THREE.yes("pink cat 1").probabilities()
    assert ikyd.hypotheses(DECK, chances).probabilities().to_dict() == pytest.approx(chances.to_dict())
    assert ikyd.hypotheses(DECK, dict.fromkeys(chances.index, 1e308)).best_tests().bits.max() == 1
