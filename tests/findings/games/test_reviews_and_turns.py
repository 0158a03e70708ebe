"""Whatever a game's review, hints, computer players, news and companion say is true when it is said."""

from dataclasses import replace
from random import Random

import pytest

import ikyd
from ikyd.games.line import explaining
from ikyd.games.line.views import view_of
from tests.findings.games import playing, review_checks, turn_checks
from tests.games.line import tables as line
from tests.games.line.test_review import reviewed
from tests.games.rings import tables as rings

GAMES = {
    playing.play_line: 24,
    playing.play_line_companion: 20,
    playing.play_rings: 16,
    playing.play_rings_companion: 25,
    playing.play_who: 12,
}


def hear_one_move(table, hand):
    rules, secrets = list(table.game.rules), (table.game.secret,)
    hinted = explaining.hint(view_of(table.game, table.state.before_verdict, 0)).cards
    turns = {1: ("You", line.cards(hand), False, hinted)}
    playing.hear_review(reviewed(table), playing.line_as_played(rules, table.state.exchanges, turns, secrets))


def play_what_chance_seldom_deals():
    # Half of these rules take the cat, and each goat has one rule to itself. So the cat is bad luck.
    numbers = [f"color = green or number = {number}" for number in range(1, 6)]
    rules = ikyd.hypotheses(
        line.DECK, [*numbers, "color != blue", "character != goat", "not (color = blue and character = goat)"]
    )
    hand = "pink cat 1, blue goat 2, blue goat 3, blue goat 4, blue goat 5"
    table = line.Rigged(hand, secret="color != blue", first="green taco 6", pile="blue cat 1", rules=rules)
    hear_one_move(table.trade(), hand)
    # Only one rule of twelve refuses either card, so neither is much of a test.
    greens = [f"number != {number} or color != green" for number in range(1, 7)]
    tacos = [f"number != {number} or character != taco" for number in range(1, 5)]
    rules = ikyd.hypotheses(line.DECK, [line.PINK, "number != 5", *greens, *tacos])
    hand = "blue cat 3, pink cat 5"
    hear_one_move(line.Rigged(hand, rules=rules).play("pink cat 5"), hand)
    # The one rule that is left can't judge the one thing in the hand.
    seen = ikyd.hypotheses(rings.DECK, [rings.ALIVE])
    (rule,) = seen
    hand = (next(thing for thing in rings.DECK if rule.fits(thing) is None),)
    playing.hear_line_plans(
        replace(line.Rigged("pink cat 1").view(), seen=seen, hand=hand), [rule], [], Random(0)
    )
    view = rings.Rigged("cat", "key", secrets=[rings.ALIVE]).view()
    playing.hear_rings_plans(replace(view, hypothesis_sets=(seen,), hand=hand), [[rule]], Random(0))


def hear_picks_that_chance_seldom_makes():
    """The only clue after the first is a run that was returned. It crosses out one pick, and spares the other."""
    run = "pink goat 4, blue goat 2"
    table = line.Rigged(run).play(run)
    for text, ending in [
        ("character in (cat, goat)", "That rule says yes to all of clue 2, but not all of those cards fit."),
        ("character = cat", "No clue crossed it out, so that was bad luck."),
    ]:
        pick = turn_checks.WrongPick("You", line.DECK.rule(text), table.game.secret, table.state.exchanges)
        why = explaining.why_wrong(pick.who, pick.rule, pick.secret, table.state.seen.clues)
        playing.hear(pick, why)
        assert why.endswith(ending)


@pytest.mark.parametrize("play", [playing.play_line, playing.play_rings])
def test_no_review_faults_a_player_who_follows_every_hint(play):
    reviews = [play(seed, follows_hints=True) for seed in range(8)]
    said = [move.remark for review in reviews for move in review.moves]
    said += [words for review in reviews for _seat, words in review.tallies]
    assert [words for words in said if "could have" in words] == []
    assert any(words.startswith("A good move.") for words in said)


def test_each_finding_is_said_and_holds():
    for play, count in GAMES.items():
        for seed in range(count):
            play(seed)
    play_what_chance_seldom_deals()
    hear_picks_that_chance_seldom_makes()
    assert review_checks.checks.unheard + turn_checks.checks.unheard == []


@pytest.mark.parametrize("play", GAMES)
@pytest.mark.slow
def test_each_finding_holds_in_many_more_games(play):
    for seed in range(1000, 1000 + 6 * GAMES[play]):
        play(seed)
