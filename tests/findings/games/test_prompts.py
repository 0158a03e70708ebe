"""A table's heading is true of the game, on every device, and says so whenever play waits for Next."""

from dataclasses import replace
from random import Random

import pytest
from bs4 import BeautifulSoup

import ikyd
from ikyd.games.rings.board import region_of
from tests.findings.games.pressing import GOING_ON, press
from tests.findings.games.prompt_checks import Moment, checks
from tests.presses import good_presses, send


def opened(game, **options):
    window = ikyd.play(game, **options)
    send(window, "close")
    return window, window._presenter.screen.game


def listen(screen):
    page = BeautifulSoup(screen.page().html, "html.parser")
    if not page.select(".felt"):
        return
    moment = Moment(screen.match, page)
    heading = screen.names()["prompt"].heading
    checks.hear(moment, heading)
    assert heading in page.select_one(".stage").text
    assert moment.waits_for_next == ("Press Next" in heading) or page.select(".dialog")


def listen_on(device, screen):
    """Listens to what one player's own device would show of the same game."""
    match, options = screen.match, screen.match.options
    match.options = replace(options, device=device)
    listen(type(screen)(match, screen.title, screen.display))
    match.options = options


def some_presses(game, screen, chance):
    """Returns a good move, a bad one, or a press that has nothing to do with moving."""
    stage, match = screen.stage, screen.match
    if screen.confirm:
        return [chance.choice(["confirm", "stay"])]
    if usual := GOING_ON.get(stage):
        return [chance.choice([usual, usual, usual, "ask:1", "undo"])]
    if chance.random() < 0.7:
        return good_presses(match, game)
    if game == "line":
        return [chance.choice(["yes", "no", "trade"])]
    placed = [f"overrule:{one.thing.name}" for one in match.state.board.placements[-2:]]
    return [chance.choice([*placed, good_presses(match, game)[0]]), f"region:{chance.randrange(2)}", "cancel"]


def listen_to_a_slip_and_a_pick():
    """Careless play seldom gets as far as the pick, so here everyone plays well after one wrong answer."""
    _window, screen = opened("line", seed=1, players=2, keeper="person", secret="color = pink")
    has_slipped = False
    while screen.match.state.phase != "pick":
        presses = {"cover": ["uncover"], "slip": ["undo", "confirm"]}.get(screen.stage)
        presses = presses or good_presses(screen.match, "line")
        if screen.stage == "slip":
            has_slipped = True
            listen(screen)
        elif screen.stage == "verdict" and not has_slipped and presses != ["no"]:
            presses = ["no"]
        press(screen, *presses)
    listen_on("keeper", screen)


def listen_to_the_guesses():
    window, screen = opened("rings", seed=1, players=1, rings=3)
    while screen.stage != "guess":
        send(window, *good_presses(screen.match, "rings"))
    for presses in ([f"pick:{screen.match.game.secrets[0].text}", "guess"], ["pass"]):
        send(window, *presses)
        listen(screen)


TABLES = [
    ("line", {"players": ["person", "reasoner"], "difficulty": 1}),
    ("line", {"players": ["person", "reasoner"], "keeper": "person", "secret": "color = pink"}),
    ("line", {"players": ["reasoner", "learner"]}),
    ("line", {"players": ["person", "reasoner"], "whole_class": True}),
    ("rings", {"players": ["person", "learner"], "rings": 3}),
    ("rings", {"players": ["person", "learner"], "coop": True, "whole_class": True}),
    ("rings", {"players": 2, "keeper": "person", "coop": True, "secret": ["alive", "Has an O"]}),
]


@pytest.mark.slow
def test_every_heading_is_true_in_careless_play():
    for seed, (game, options) in enumerate(TABLES):
        chance = Random(seed)
        _window, screen = opened(game, seed=seed, **options)
        for _move in range(26):
            if screen.is_over:
                break
            listen(screen)
            if screen.match.options.people > 1:
                listen_on(chance.choice([0, "keeper"]) if "keeper" in options else 0, screen)
            press(screen, *some_presses(game, screen, chance))
    listen_to_a_slip_and_a_pick()
    listen_to_the_guesses()
    assert checks.unheard == []


def heading_and_pause(page):
    return page.select_one(".stage .prompt").text, page.select_one("[data-do=step]").has_attr("data-auto")


def test_after_a_miss_with_three_rings_the_heading_asks_for_next():
    window, screen = opened("rings", seed=2, rings=3, players=["person", "learner"])
    thing = screen.match.state.hand[0]
    page = send(window, f"thing:{thing.name}", f"region:{region_of(thing, screen.match.game.secrets) ^ 1}")
    assert heading_and_pause(page) == ("Press Next to let Owl play.", False)


@pytest.mark.parametrize(
    ("whole_class", "then", "expected"),
    [
        (False, [], ("Owl is thinking…", True)),
        (False, ["ask:1"], ("Press Next to let Owl play.", False)),
        (True, [], ("Press Next to let Owl play.", False)),
    ],
)
def test_a_computer_is_thinking_only_if_it_will_move_by_itself(whole_class, then, expected):
    window, screen = opened("line", seed=2, players=["person", "learner"], whole_class=whole_class)
    page = send(window, f"card:{screen.match.state.hand[0].name}", "play", *then)
    assert heading_and_pause(page) == expected
