"""A lesson shows how it read a typed rule, asks if that is unclear, and says which word it could not read."""

import pytest

import ikyd
from ikyd.rules.human_language import language
from tests.presses import pictured, send, twice
from tests.samples import CAT, FOUR_RULES, PINK, lesson_text
from tests.screens.typed_rules.pages import (
    AMBIGUOUS,
    chosen,
    examples,
    meanings,
    refusal,
    tapped_chips,
    words,
)

CONJECTURE = {"kind": "conjecture", "clues": ["pink cat 3"], "ways": ["type", "build"]}
STATING = {"kind": "state-rule", "ways": ["type", "build"]}
TYPING = {"kind": "state-rule", "ways": ["type"], "panel": "off"}
BOTH_STEPS = pytest.mark.parametrize(("step", "commit"), [(CONJECTURE, "add"), (STATING, "check")])


@pytest.fixture
def opened(write):
    return lambda *steps, **settings: ikyd.lesson(write("a.toml", lesson_text(*steps, **settings)))


def on_deck(name, rule):
    return {"deck": name, "rules": [rule, f"not ({rule})"], "secret": rule}


def log_of(window):
    return window._presenter.screen.running.activity.log


def test_one_meaning_has_our_sentence_and_two_cards_that_differ_in_one_fact(opened, deck):
    page = send(opened(CONJECTURE), "type:pink cats")
    (taken, is_taken), (refused, is_also_taken) = examples(page)
    rule = deck.rule("color = pink and character = cat")
    assert (is_taken, rule.fits(taken), is_also_taken, rule.fits(refused)) == (True, True, False, False)
    assert len(set(taken.split()) - set(refused.split())) == 1
    assert words(page.select_one(".reply")) == (
        f"I read that as: {rule} Your rule takes {taken}. Your rule refuses {refused}."
    )
    assert page.select(".reply .stamp") == []


def test_the_cards_are_the_same_whatever_the_secret_is(opened):
    def replies(secret):
        window = opened(CONJECTURE, secret=secret)
        return [send(window, f"type:{text}").select_one(".reply") for text in ("pink", "cats", AMBIGUOUS)]

    assert all(replies(secret) == replies(CAT) for secret in FOUR_RULES)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("number > 0", "Your rule takes every card."),
        ("number > 6", "Your rule takes no card at all."),
        ("number > previous.number + 6", "Your rule takes no card at all."),
    ],
)
def test_a_rule_that_takes_all_or_none_is_said_to(opened, text, said):
    assert said in words(send(opened(CONJECTURE), f"type:{text}").select_one(".reply"))


def test_a_rule_that_looks_back_names_the_previous_card(opened):
    page = send(opened(CONJECTURE), "type:number > previous.number")
    assert [" after " in words(one) for one in page.select(".example")] == [True, True]


@BOTH_STEPS
def test_an_ambiguous_text_counts_only_once_a_meaning_is_chosen(opened, deck, step, commit):
    window = opened(step)
    page = send(window, f"type:{AMBIGUOUS}", commit)
    assert (refusal(page), log_of(window)) == ("First tap the one that you mean.", ())
    first, second = map(deck.rule, meanings(page))
    for option, rule, other in zip(
        page.select("[data-do=mean]"), (first, second), (second, first), strict=True
    ):
        ((card, is_taken),) = examples(option)
        assert (str(rule) in option.text, rule.fits(card), other.fits(card)) == (True, is_taken, not is_taken)
    assert send(window, f"mean:{second.text}").select(".notice") == []
    send(window, commit)
    assert second.text in repr(log_of(window))


def test_a_choice_outlasts_a_reload_but_not_a_change_of_the_text(school, write):
    write("lessons/own.toml", lesson_text(CONJECTURE))
    pupil = school.join().press("open:own", f"type:{AMBIGUOUS}")
    second = meanings(pupil.look())[1]
    pupil.press("mean:any card")
    assert chosen(pupil.look()) == []
    pupil.press(f"mean:{second}")
    reloaded = school.device(pupil.student)
    assert chosen(reloaded.look()) == [second]
    assert chosen(reloaded.press("type:pink or green cat", f"type:{AMBIGUOUS}").look()) == []


def test_plain_words_that_are_also_the_rule_language_are_asked_about_and_stored_as_chosen(opened):
    window = opened(TYPING, **on_deck("monsters", "not horns or spots"))
    offered = meanings(send(window, "type:not horns or spots"))
    assert (offered[0], len(offered)) == ("not horns or spots", 2)
    assert "That is it!" in send(window, f"mean:{offered[0]}", "check").text
    assert "That is it!" not in send(window, "back", f"mean:{offered[1]}", "check").text


def test_a_corrected_spelling_is_shown(opened):
    page = send(opened(TYPING, **on_deck("shapes", "size = big")), "type:holow")
    assert words(page.select_one(".corrected")) == "I changed “holow” to “hollow”."
    assert "hollow" in page.select_one(".built").text


def test_a_half_typed_word_is_not_scolded_or_diagnosed(opened, monkeypatch):
    window = opened(CONJECTURE)
    advice = send(window).select_one(".reply")
    monkeypatch.setattr(language(), "unread", None)
    assert [send(window, f"type:{text}").select_one(".reply") for text in ("z", "cute", "color =")] == [
        advice
    ] * 3


@BOTH_STEPS
def test_the_part_that_was_understood_goes_to_the_chips_and_a_double_press_commits_nothing(
    opened, step, commit
):
    send(window := opened(step), "type:cute pink cats")
    twice(window, commit)
    page = send(window)
    said = "I don’t know what “cute” means. I tapped the parts that I could. Can you finish it?"
    assert (refusal(page), window.frame["announcement"]) == (said, said)
    assert (tapped_chips(page), log_of(window)) == (["pink", "cat"], ())
    # Were the words to go at the first tap, the chips would jump.
    assert refusal(send(window, "part:3.0")) == said
    page = send(window, "way:type")
    assert (page.input["value"], page.select(".notice")) == ("cute pink cats", [])


def test_without_chips_the_part_is_said(opened, deck):
    page = send(opened(TYPING), "type:cute pink cats", "check")
    part = deck.rule("color = pink and character = cat")
    assert refusal(page) == f"I don’t know what “cute” means. I understood this much: {part}"


@pytest.mark.parametrize(
    ("name", "rule", "topics"),
    [
        ("characters", PINK, "character, color or number"),
        ("numbers", "number is odd", "odd and even, size, times tables or digits"),
        ("triples", "first is odd", "odd and even, size, order, gaps or sums"),
        (
            "things",
            "alive",
            "spelling, syllables, k sound, alive, made by people, food or other things like those",
        ),
    ],
)
def test_an_idea_that_the_cards_cannot_judge_gets_what_they_can(opened, name, rule, topics):
    page = send(opened(STATING, **on_deck(name, rule)), "type:cute ones", "check")
    said = f"I don’t know what “cute” means. Maybe these cards can’t judge that. You can ask about: {topics}."
    assert (refusal(page), page.input["value"]) == (said, "cute ones")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("pink and", "Something is missing after “and”."),
        ("pink " * 300, "That is too long for me."),
        ("cuteness = 3", "at character 1: there is no column “cuteness”."),
    ],
    ids=["unfinished", "long", "rule language"],
)
def test_each_other_fault_has_its_own_words(opened, text, said):
    assert said in refusal(send(opened(TYPING), f"type:{text}", "check"))


def test_old_news_names_its_rule_and_never_stands_above_a_refusal(opened):
    window = opened(CONJECTURE)
    assert words(send(window, "type:pink", "add", "type:cute ones").select_one("[data-reply]")) == (
        "“Pink” fits every clue so far."
    )
    assert "fits every clue" not in send(window, "add").text
    assert "fits every clue" not in send(window, "type:cats").text
    assert "fits every clue" in send(window, "add").text


@pytest.mark.parametrize("text", ["1-2-10", "1, 2, 10", " 1 2 10", "1210"])
def test_a_card_to_test_can_be_typed(text):
    page = send(ikyd.lesson("the-2-4-6-trap"), "job:test", f"search:{text}", "expect:no")
    assert pictured(page, ".trays") == ["2-4-6", "1-2-10"]


def test_a_typed_card_that_the_deck_lacks_is_not_taken_for_the_one_before():
    window = ikyd.lesson("the-2-4-6-trap")
    page = send(window, "job:test", "search:1 2 3", "search:1 2 30", "expect:no")
    assert (pictured(page, ".trays"), refusal(page).startswith("There is no card “1 2 30”.")) == (
        ["2-4-6"],
        True,
    )
    assert send(window, "chip:0.0").input["value"] == ""
