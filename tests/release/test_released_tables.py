"""Work that the second release kept on a bare table goes on, although that table is read differently."""

from functools import reduce

import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.common.settings import DATA
from ikyd.games.line.game import LineGame
from ikyd.games.line.moves import Offer, Open, Pick, Play, Verdict
from tests.presses import send
from tests.release.stored import lay_out

pytestmark = pytest.mark.filterwarnings("ignore:firms", "ignore:my cards", "ignore:This lesson lists all")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (lay_out("tables", tmp_path) / "mine.ipynb").touch()
    monkeypatch.setenv(DATA, str(tmp_path / "data"))
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    return tmp_path


@pytest.fixture
def start(folder):
    deck = ikyd.load_deck("firms")
    assert deck.cards[1].name == "Bolt", "The release kept its footnote."
    return ikyd.hypotheses(deck)


@pytest.mark.parametrize("name", ["python", "file", "frame", "drafted"])
def test_a_lesson_resumes_and_its_file_is_marked(folder, start, name):
    asked = [steps.Predict("Dot")]
    if name == "python":
        lesson = ikyd.Lesson(start, "makes = toys", title="Toys", steps=iter(asked))
    elif name == "frame":
        deck = ikyd.load_deck(pd.read_csv(folder / "data/decks/firms.csv"))
        lesson = ikyd.Lesson(ikyd.hypotheses(deck), deck.rule("makes = food"), title="Food", steps=asked)
    elif name == "drafted":
        lesson = ikyd.Lesson(start, "makes = tools")
    else:
        lesson = ikyd.load_lesson("firms")
    assert ikyd.lesson(lesson).answers.mark.tolist() == ["wrong"]
    assert ikyd.read_answers(folder / f"{name}.json", lesson).mark.tolist() == ["wrong"]


def test_the_teachers_lesson_file_is_found(folder):
    assert ikyd.read_answers(folder / "file.json").mark.tolist() == ["wrong"]


def test_a_stepper_a_game_and_the_explorer_resume(start):
    assert ikyd.explore(start).answers.cards.tolist() == ["Dot"]
    assert ikyd.stepper(start.yes("Dot").no("Hop"), predict=True).answers.answer.tolist() == ["yes"]
    assert ikyd.play("line", deck=start.deck, seed=1).turn == 1


def test_new_work_is_on_the_table_as_it_is_read_today(start):
    lesson = ikyd.Lesson(start, "makes = toys", steps=[steps.Predict("Hop")])
    assert [rule.text for rule in ikyd.lesson(lesson).hypotheses] == [rule.text for rule in start]


def test_a_program_whose_secret_is_no_longer_proposed_still_runs(start):
    with pytest.warns(UserWarning, match="literal=True") as heard:
        lesson = ikyd.Lesson(start, "sales < 10", steps=[steps.Predict("Dot")])
    assert heard[0].filename == __file__
    assert "sales < 10" in [rule.text for rule in lesson.start]


def test_a_makers_draft_keeps_the_meaning_of_its_rules(folder):
    send(ikyd.make(), "save")
    deck = ikyd.load_lesson("drafted").start.deck
    assert [card.name for card in deck if deck.rule("sales < 50").fits(card)] == ["Echo", "Fizz", "Ink"]


def test_a_game_that_was_played_on_other_answers_to_a_spelling_rule_replays():
    deck = ikyd.load_deck(pd.DataFrame({"name": ["मकान", "पानी", "सोना", "दुकान", "किताब"]}))
    secret, twin, other = map(deck.rule, ["last(name) = न", "name ends with न", "first(name) = प"])
    hand, pile = (deck.card("सोना"),), (deck.card("पानी"), deck.card("मकान"))
    game = LineGame(ikyd.hypotheses(deck, [secret, twin, other]), secret, (hand,), pile)
    # The releases took the last letter of both these words for न.
    moves = [
        Open("पानी"),
        Play(0, ("सोना",)),
        Verdict(("सोना",)),
        Offer((twin.text, secret.text, other.text)),
    ]
    assert reduce(game.apply, [*moves, Pick(0, 1)], game.start()).winner == 0
    with pytest.raises(ikyd.IkydError, match="must fit your rule"):
        game.check_opening(deck.card("पानी"))
