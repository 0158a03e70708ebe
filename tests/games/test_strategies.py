"""A Python function can be a strategy, and `ikyd.compare` measures it against others."""

import random
from base64 import b64decode

import pytest
from bs4 import BeautifulSoup

import ikyd


def test_strategies_meet_the_same_secrets_and_information_beats_chance(deck):
    trials = ikyd.compare(ikyd.hypotheses(deck), ["random", "information"], games=25)
    frame = trials.to_frame()
    assert list(frame) == ["strategy", "game", "secret", "tests", "solved", "rules_left"]
    assert (frame.groupby("game").secret.nunique() == 1).all()
    means = frame.groupby("strategy").tests.mean()
    assert frame.solved.all()
    assert means["information"] < 0.75 * means["random"]


def test_a_seed_repeats_even_a_strategy_that_uses_random_and_leaves_that_module_as_it_was(deck):
    def results(seed):
        return ikyd.compare(
            ikyd.hypotheses(deck), lambda seen, cards: random.choice(cards).name, games=5, seed=seed
        )

    state = random.getstate()
    assert results(1) == results(1) != results(2)
    assert random.getstate() == state


def test_a_strategy_that_learns_nothing_is_stopped(deck):
    (trial,) = (
        ikyd.compare(ikyd.hypotheses(deck), lambda seen, cards: "pink cat 1", games=1).to_frame().itertuples()
    )
    assert (trial.tests, trial.solved) == (100, False)


def test_the_plot_names_each_strategy_as_text(deck):
    trials = ikyd.compare(ikyd.hypotheses(deck), {"$<b>$": "positive", "_mine": "random"}, games=3)
    page = BeautifulSoup(trials._repr_html_(), "html.parser")
    plot = b64decode(page.img["src"].partition(",")[2]).decode()
    assert ("$&lt;b&gt;$" in plot, "_mine" in plot, page.select("b")) == (True, True, [])


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda seen, cards: None, "“Strategy 1”, in game 1: it must return a card"),
        (lambda seen, cards: cards[99], "in game 1: IndexError"),
        (lambda seen, cards: "pink cat 7", "has no card “pink cat 7”"),
        ("infomation", "Did you mean “information”"),
        (["random", "random"], "Two strategies are called"),
        ([], "at least one"),
    ],
)
def test_a_strategys_mistake_is_named(deck, strategy, message):
    with pytest.raises(ikyd.IkydError, match=message):
        ikyd.compare(ikyd.hypotheses(deck), strategy, games=1)


def test_a_game_is_solved_when_no_card_could_tell_the_rules_apart():
    start = ikyd.hypotheses(ikyd.load_deck("things"), ["plant", "garden"])
    assert ikyd.compare(start, "random", games=1).to_frame()[["tests", "solved"]].values.tolist() == [
        [0, True]
    ]
