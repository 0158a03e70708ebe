"""The games and the maker read a typed rule as a lesson does."""

import ikyd
from ikyd.common.settings import DATA
from tests.presses import good_presses, send, stage, table, upload
from tests.screens.typed_rules.pages import (
    AMBIGUOUS,
    chosen,
    examples,
    meanings,
    refusal,
    tapped_chips,
    words,
)


def test_who_is_it_shows_a_question_with_cards_from_its_board():
    page = send(ikyd.play("who", deck="characters", seed=1), "way:type", "type:pink")
    (yes, _is_taken), (no, _is_not) = examples(page)
    said = f"I read that as: Is it pink? If it is {yes}, the answer is yes. If it is {no}, the answer is no."
    assert words(page.select_one(".reply")) == said
    assert {yes, no} <= {card["data-value"] for card in page.select("[data-do=name]")}


def test_who_is_it_keeps_a_choice_and_chips_through_a_reload(school):
    pupil = school.join().press("open:game/who", "way:type", "type:not horns or spots", "ask")
    assert refusal(pupil.look()) == "First tap the one that you mean."
    neither = meanings(pupil.look())[1]
    pupil = school.device(pupil.press(f"mean:{neither}").student)
    assert chosen(pupil.look()) == [neither]
    pupil.press("ask", "type:cute and has horns", "ask")
    assert pupil.presenter.screen.innermost.running.activity.log[0].rule == neither
    assert "“cute”" in refusal(pupil.look())
    assert tapped_chips(school.device(pupil.student).look()) == tapped_chips(pupil.look()) != []


def test_a_keeper_chooses_among_meanings():
    window = ikyd.play("line", keeper="person")
    page = send(window, "tab:write", f"type:{AMBIGUOUS}", "choose")
    assert (stage(page), refusal(page)) == ("choosing", "First tap the one that you mean.")
    send(window, f"mean:{meanings(page)[1]}", "choose")
    assert table(window).match.game.secret.text == meanings(page)[1]


def test_a_projector_shows_no_reading_and_takes_only_a_sure_one():
    for deck, texts in (("characters", [AMBIGUOUS, "cute pink cats"]), ("shapes", ["holow"])):
        window = ikyd.play("line", deck=deck, keeper="person", whole_class=True)
        blank, refused = send(window), send(window, "type:zzz", "choose")
        for text in texts:
            assert send(window, f"type:{text}") == blank
            assert (send(window, "choose"), window.frame["announcement"]) == (refused, refusal(refused))


def test_a_guess_at_a_ring_is_shown_and_chosen_first():
    window = ikyd.play("rings", seed=1)
    match = table(window).match
    while match.state.phase != "guess":
        send(window, "close", *good_presses(match, "rings"))
    assert "You can ask about" in refusal(send(window, "type:cute ones", "guess"))
    page = send(window, "type:not alive or food", "guess")
    assert match.state.guesses == ()
    send(window, f"mean:{meanings(page)[1]}", "guess")
    assert [rule.text for rule in match.state.guesses] == meanings(page)[1:]


def test_the_maker_adds_the_meaning_that_was_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    maker = upload(
        ikyd.make(), "beasts.csv", b"name,horns,spots\nox,yes,no\ncow,yes,yes\npig,no,no\ndog,no,yes\n"
    )
    before = len(send(maker, "stage:rules", "strike-all").select(".rows li"))
    page = send(maker, "type:not horns or spots", "add")
    assert (len(meanings(page)), len(page.select(".rows li"))) == (2, before)
    page = send(maker, f"mean:{meanings(page)[1]}", "add")
    assert "1 of 4 fit: pig" in words(page.select_one(".rows li"))
    assert page.select_one("[data-input=type]")["value"] == ""
