"""“Who is it?” can be played on any deck, alone, in a class or at a kiosk."""

import pandas as pd
import pytest

import ikyd
from tests.classes import Device
from tests.presses import pictured, send
from tests.samples import library, zoo
from tests.serving.kiosks import kiosk_screen


def words(page, where=".stage"):
    return " ".join(page.select_one(where).get_text(" ").split())


def standing(page):
    return [one["data-value"] for one in page.select("[data-do=name]")]


def finish(press):
    """Names each in turn."""
    while names := standing(press()):
        press(f"name:{names[0]}", "announce")


def test_a_question_is_built_or_typed_and_the_review_weighs_skill_and_luck():
    game = ikyd.play("who", seed=1)
    assert "Does it have horns?" in words(send(game, "part:1.0"))
    page = send(game, "ask")
    assert (len(standing(page)), game.turn, len(game.hypotheses)) == (12, 1, 12)
    assert "asked that already" in words(send(game, "part:1.0", "ask"))
    assert "Maybe these cards can’t judge that." in words(send(game, "way:type", "type:is it nice?", "ask"))
    send(game, "type:Does it have spots and fangs?", "ask")
    finish(lambda *presses: send(game, *presses))
    moves = game.review()
    assert ([*moves.rules_before[:2]], moves.skill[1], moves.luck[1]) == ([24, 12], 1, 0)
    assert moves.skill[2] == pytest.approx(0.811, abs=0.001)
    text = words(send(game, "review"), ".account")
    assert "A great question!" in text
    assert "Asking “Does it have spots?” could have told more." in text


def test_the_page_is_the_same_whichever_card_is_the_secret():
    game = ikyd.play("who", seed=1)
    before = str(send(game, "part:1.0"))
    setup = game._presenter.screen.running.activity.setup
    setup.secret = next(card for card in setup.deck if card != setup.secret)
    assert str(send(game, "part:1.0", "part:1.0")) == before


@pytest.mark.parametrize(
    "deck",
    [
        *library().deck_names,
        zoo(),
        ikyd.load_deck(pd.DataFrame({"name": ["sun", "moon"]})),
        ikyd.combinations({"a": [1, 2, 3], "b": ["x", "y"]}),
    ],
    ids=str,
)
def test_it_is_played_to_the_end_on_any_deck(deck):
    game = ikyd.play("who", seed=2, deck=deck)
    page = send(game, "part:0.0", "ask")
    assert game.turn == 1 or "don’t know that about every card" in words(page)
    finish(lambda *presses: send(game, *presses))
    assert "It was" in words(send(game, "review"))
    assert len(standing(send(game, "deck"))) > 1


def test_in_a_class_it_outlasts_a_reload_and_counts_in_results_and_habits(school):
    pupil = school.join().press("open:game/who", "part:1.0", "ask", "part:2.0")
    again = school.device(pupil.student)
    assert (len(standing(again.look())), "Does it have spots?" in again.text) == (12, True)
    assert "Start a new game?" in again.press("deck:shapes").text
    finish(lambda *presses: again.press("stay", *presses).look())
    assert "star" in " ".join(pictured(again.press("deck:shapes").look()))
    found = ikyd.results(school.settings.data)
    assert found[["activity", "mark"]].to_numpy().tolist() == [["who", "finished"]]
    assert ikyd.habits(school.settings.data).set_index("habit").shown["Is sure too soon"] > 0


def test_another_games_argument_is_refused():
    with pytest.raises(ikyd.IkydError, match="players: this is not a choice"):
        ikyd.play("who", players=2)


def test_each_visitor_to_a_kiosk_has_a_fresh_secret_and_no_way_to_another_deck():
    kiosk, secrets = Device(kiosk_screen("who")), set()
    for _visitor in range(8):
        assert kiosk.press("home", "begin", "deck:shapes").look().select("[data-do=deck], select") == []
        secrets.add(kiosk.presenter.screen.innermost.running.activity.setup.secret.name)
    assert len(secrets) > 1
    assert all(name in library().deck("monsters") for name in secrets)
