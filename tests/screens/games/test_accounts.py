"""A game's screen gives one account of its count, of why no rule is left, and of a wrong pick."""

from dataclasses import replace

import ikyd
from ikyd.games.line.companion import Enter
from tests.presses import good_presses, send, stage, table


def test_the_panel_says_that_it_counts_each_twin():
    window = ikyd.play("line", keeper="table")
    page = send(window, "close", "search:pink cat 3", "yes")
    assert page.select_one(".panel .count").text == str(len(table(window).running.state.seen))
    assert page.select_one(".panel .remark").text.endswith("Each of them is in the count.")


def test_the_line_companion_names_entries_to_check_in_one_place():
    window = ikyd.play("line", keeper="table")
    table(window).play(Enter("first", ("pink cat 3",), ("pink cat 3",)))
    table(window).play(Enter("play", ("blue cat 1",), ()))
    table(window).play(Enter("play", ("blue cat 1",), ("blue cat 1",)))
    page = send(window, "close")
    assert ("No rule is left." in page.text, page.select(".panel .remark")) == (True, [])


def test_the_rings_companion_names_entries_to_check_in_one_place():
    window = ikyd.play("rings", keeper="table", rings=1)
    send(window, "close")
    for number, thing in enumerate(["cat", "dog", "horse", "cow", "pig", "goat", "lion", "tiger"]):
        page = send(window, f"search:{thing}", f"region:{number % 2}")
    assert ("No rule is left for" in page.text, page.select(".panel .remark")) == (True, [])


def lost_by_a_wrong_pick():
    window = ikyd.play("line", seed=1, players=["person", "reasoner"], secret="color = pink")
    page, match = send(window, "close"), table(window).match
    while stage(page) != "over":
        presses = ["step"] if stage(page) == "waiting" else good_presses(match, "line")
        if stage(page) == "pick":
            wrong = next(place for place, rule in enumerate(match.state.offer) if rule != match.game.secret)
            presses = [f"rule:{wrong}", "pick"]
        page = send(window, *presses)
    return window


def test_a_wrong_pick_is_explained_at_the_end_but_not_on_another_players_device():
    window = lost_by_a_wrong_pick()
    screen = table(window)
    (why,) = screen.names()["wrong_picks"]
    assert why.startswith("You picked “")
    assert "That rule says" in why
    assert why in send(window, "review").select_one(".stage").text
    screen.match.options = replace(screen.match.options, device=1)
    assert screen.names()["wrong_picks"] == []
