"""The line game, I Know…You Don't, can be played in a real browser."""

import pytest
from playwright.sync_api import expect

import ikyd
from ikyd.games.line.players import by_reason
from tests.browser.student import KeyboardStudent, TouchStudent
from tests.browser.walks import line_walks
from tests.browser.walks.tables import set_up


@pytest.mark.slow
def test_a_game_by_touch_with_a_run_and_trades_through_to_the_review(student, classroom):
    player = student("1024x768", kind=TouchStudent).visit(classroom.url)
    for screen in line_walks.alone(player):
        assert (screen, player.layout_faults()) == (screen, [])
        if screen in ("set-up", "how", "run", "pick", "review"):
            assert (screen, player.serious_findings()) == (screen, [])
    expect(player.stage).to_contain_text("You win!")
    for words in (
        "played a run of 2. They all fit!",
        "tried to trade",
        "none of them fit!",
        "could be known",
    ):
        expect(player.window.locator(".account")).to_contain_text(words)


@pytest.mark.slow
def test_a_run_is_put_in_order_by_keyboard_alone(student, classroom):
    player = student(kind=KeyboardStudent).visit(classroom.url)
    assert "moves" in line_walks.alone(player)


@pytest.mark.slow
def test_a_line_of_thirty_cards_shows_whole(student, classroom):
    player = student().visit(classroom.url)
    assert "line-of-30" in line_walks.crowded(player)
    assert player.layout_faults() == []
    for card in player.window.locator(".line img").all():
        expect(card).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("walk", "size", "ending"),
    [("keeper", "1280x720", "Fox wins!"), ("companion", "360", "3 rules were still possible")],
)
@pytest.mark.slow
def test_the_other_ways_to_play(student, classroom, walk, size, ending):
    player = student(size).visit(classroom.url)
    for screen in line_walks.WALKS[walk](player):
        assert (screen, player.layout_faults()) == (screen, [])
        expect(player.window.locator(".peek")).to_have_count(int(screen == "peek"))
    expect(player.stage).to_contain_text(ending)


@pytest.mark.slow
def test_a_game_against_the_usual_opponent(student, classroom):
    pupil = student().visit(classroom.url)
    set_up(pupil, "I Know…You Don’t", "Play the computer", seed=2)
    assert (pupil.layout_faults(), pupil.serious_findings()) == ([], [])
    pupil.press("Start", "Let’s play", "Ask Owl what it thinks")
    pupil.sees("Owl says: I ")
    twin = ikyd.new_game("line", seed=2, players=["person", "learner"]).copy_of_match()
    while twin.state.phase != "over":
        assert pupil.layout_faults() == []
        if twin.awaits_computer:
            pupil.answered(lambda: pupil.window.locator("[data-do=step]").dispatch_event("click"))
            twin.step()
        elif twin.state.phase == "pick":
            pupil.do(f"rule:{twin.state.offer.index(twin.game.secret)}", "pick")
            break
        else:
            plan = by_reason(twin.view(0))
            pupil.do(
                *[*(f"card:{card}" for card in plan.cards), "play"] if plan.cards else ["open:trade", "trade"]
            )
            twin.play(plan.move(0))
    pupil.sees("You win!")
