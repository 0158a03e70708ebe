"""Whatever "Who is it?" replies is true of the secret, and of the cards that still stand."""

import random

import pandas as pd
import pytest

import ikyd
from ikyd.common.errors import IllegalMove
from ikyd.screens.games import who
from tests.findings.games.who_checks import Play, checks
from tests.presses import send
from tests.samples import library


def play_at_random(deck, seed):
    chance = random.Random(seed)
    screen = ikyd.play("who", seed=seed, deck=deck)._presenter.screen.innermost
    play = Play(screen.running.activity.setup.secret, [*screen.running.state.left])
    chips = []
    while not screen.running.state.is_over:
        if chance.random() < 0.3 or len(play.standing) == 1:
            play.tried = chance.choice(play.standing).name
            screen.act("name", play.tried)
            press = screen.on_announce
        else:
            builder = screen.names()["builder"]
            places = [f"{at}.{n}" for at, row in enumerate(builder.rows) for n in range(len(row.options))]
            if not chips or chance.random() < 0.8:
                chips = chance.sample(places, chance.randint(1, 2))
            screen.moved_elsewhere()
            for chip in chips:
                screen.act("part", chip)
            play.tried = screen.names()["builder"].rule
            press = screen.on_ask
        if play.tried is None:
            continue
        try:
            press("")
        except IllegalMove as refusal:
            checks.hear(play, refusal.args[0])
            continue
        play.note_move()
        reply = screen.names()["reply"]
        checks.hear(play, reply.answer, reply.effect, screen.announcement)
        reasons = [one.reason for one in screen.names()["lineup"].suspects]
        checks.hear(
            play,
            *(reason for reason in reasons if reason.startswith("It is not") and hasattr(reason, "findings")),
        )
        assert reply.is_yes == ("Yes!" in reply.answer)


def test_each_reply_is_true_in_random_play_on_every_deck(monkeypatch):
    monkeypatch.setattr(who, "MOST_QUESTIONS", 8)
    gaps = pd.DataFrame({"name": [*"abcd"], "size": ["big", "small", None, "big"], "hue": [*"rrgg"]})
    for deck in library().deck_names:
        play_at_random(deck, 0)
    for seed in range(1, 5):
        play_at_random(ikyd.load_deck(gaps) if seed % 2 else "monsters", seed)
    assert checks.unheard == []


@pytest.fixture
def game():
    return ikyd.play("who", seed=1)


def said(page):
    return " ".join(page.select_one(".latest-answer").get_text(" ").split())


def test_a_question_and_a_wrong_name_are_answered_in_plain_words(game):
    secret = game._presenter.screen.innermost.running.activity.setup.secret
    answer = "Yes!" if secret.cells["horns"] else "No."
    page = send(game, "part:1.0", "ask")
    assert said(page) == f"Does it have horns? {answer} That rules out 12 cards. 12 are left."
    names = [one["data-value"] for one in page.select("[data-do=name]")]
    wrong = next(name for name in names if name != secret.name)
    assert said(send(game, f"name:{wrong}", "announce")) == f"No, it is not {wrong}. 11 are left."
    assert f"Clue 2 It is not {wrong}." in " ".join(send(game).select_one(".whys").text.split())
    assert said(send(game, f"name:{secret.name}", "announce")) == f"Yes! It is {secret.name}."


def test_going_back_to_the_question_drops_the_card_that_was_picked(game):
    name = send(game).select_one("[data-do=name]")["data-value"]
    assert f"Is it {name}?" in send(game, f"name:{name}").select_one(".actions").text
    assert send(game, "part:1.0").select_one("[data-key=go]")["data-do"] == "ask"
