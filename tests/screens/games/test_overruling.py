"""Overruling a placement can't decide a game of rings unfairly."""

import ikyd
from tests.presses import good_presses, send, stage, table


def test_a_coop_win_is_everyones_and_a_child_cannot_overrule_a_miss_against_the_computer():
    window = ikyd.play("rings", keeper="person", players=1, secret=["alive"], rings=1, seed=1)
    send(window, "close")
    while not table(window).match.winners:
        send(window, "uncover", *good_presses(table(window).match, "rings"))
    assert "Everyone wins!" in send(window).text
    window = ikyd.play("rings", players=["person", "learner"], rings=1, seed=1)
    thing, region = good_presses(table(window).match, "rings")
    page = send(window, "close", thing, f"region:{1 - int(region[-1])}", thing.replace("thing", "overrule"))
    assert (stage(page), page.select("[data-do=overrule]")) == ("waiting", [])


def test_round_one_device_a_win_cannot_be_overruled_away():
    window = ikyd.play("rings", players=2, rings=1, seed=1)
    assert send(window, "close").select("[data-do=overrule]")
    while not table(window).match.winners:
        page = send(window, "uncover", *good_presses(table(window).match, "rings"))
    assert not page.select("[data-do=overrule]")
