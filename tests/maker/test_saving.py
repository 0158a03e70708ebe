"""The maker saves a lesson and its deck whole, and replaces nothing without asking."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.common.settings import DATA
from ikyd.files import writing
from ikyd.files.decks import packed
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import decoded
from ikyd.maker import blueprint as making
from ikyd.maker.lesson_drafting import drafted
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import form_with_deck, lesson_of
from tests.presses import send, upload
from tests.samples import load_lesson

TEXT = st.text(st.sampled_from([*"ab \"'\\\n#=[]{}<é🐝\xa0\x7f", "\t"]), max_size=8)


@given(
    st.lists(TEXT, min_size=4, max_size=4),
    st.lists(st.floats(-1e6, 1e6) | st.none(), min_size=6, max_size=6),
    TEXT,
)
@settings(max_examples=40)
def test_a_lesson_and_its_deck_are_saved_and_loaded_whole(words, numbers, prompt):
    names = [f"{letter}{word}" for letter, word in zip("cdefgh", words * 2, strict=False)]
    table = {
        "name": names,
        f"n{words[0]}": numbers,
        f"t{words[1]}": [f"u{words[2]}", "NA", "v"] * 2,
        "y": [True, False] * 3,
    }
    deck = ikyd.load_deck(pd.DataFrame(table))
    draft = making.blueprint(deck.rule("y"), "7-10", 2)
    clues = tuple(making.Given(clue.card, prompt) for clue in draft.clues)
    form = form_with_deck(
        drafted(making.Blueprint(draft.secret, draft.rules, clues, "16+", f"T{words[3]}", prompt))
    )
    text = decoded(writing.toml_text(form, 1).encode())[0]
    again = lesson_of("a", as_form(toml_data(text), LessonForm, 1))
    assert form_with_deck(again) == form
    assert [card.cells for card in again.deck] == [card.cells for card in deck]


def test_saving_never_replaces_another_without_asking(maker, tmp_path):
    send(maker, "stage:rules", "save", "title:../Cross it out", "save")
    file = tmp_path / "lessons/cross-it-out-2.toml"
    send(maker, "stage:start", "lesson-on:animals", "title:../Cross it out", "prompt:0:Changed")
    assert "Replace the lesson “../Cross it out”?" in send(maker, "save").text
    send(maker, "stay", "confirm")
    assert "Changed" not in file.read_text()
    send(maker, "save", "confirm")
    assert ([*file.parent.iterdir()], "Changed" in file.read_text()) == ([file], True)
    file.write_text(file.read_text() + "\n")
    assert "changed somewhere else" in send(maker, "save").text


def test_a_colleague_needs_only_the_one_file(maker, tmp_path, monkeypatch):
    send(maker, "stage:rules", "save", "title:Mine", "save")
    sent, deck = (tmp_path / "lessons/mine.toml").read_bytes(), load_lesson("mine").deck
    monkeypatch.setenv(DATA, str(tmp_path / "theirs"))
    theirs = upload(ikyd.make(), "mine.toml", sent)
    assert "is now on the home page" in send(theirs).text
    assert packed(load_lesson("mine").deck) == packed(ikyd.load_deck("animals")) == packed(deck)
    send(upload(theirs, "mine (1).toml", sent), "confirm")
    assert [len([*(tmp_path / "theirs" / kind).iterdir()]) for kind in ("lessons", "decks")] == [1, 1]


@pytest.mark.parametrize("strikes_a_rival", [False, True])
def test_saving_the_deck_again_keeps_the_lesson_in_hand(maker, strikes_a_rival):
    def lesson():
        return maker._presenter.screen._bench.lesson

    send(maker, "stage:rules", "save", "secret:Fur", "title:Mine", "prompt:1:Look!", "drop:2")
    before, cards = lesson(), [*maker._presenter.screen._bench.deck.rules][::-1]
    place = next(
        at
        for at, rule in enumerate(cards)
        if rule != before.puzzle.secret and (rule in before.listed_rules) == strikes_a_rival
    )
    send(maker, "stage:rules", f"strike:{place}", "save")
    after = lesson()
    assert after.deck is not before.deck
    assert (after.title, after.puzzle.secret) == ("Mine", before.puzzle.secret)
    assert cards[place] not in after.listed_rules
    assert strikes_a_rival or after.steps == before.steps
