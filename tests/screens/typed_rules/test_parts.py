"""A box rests on its example cards and its chips. Python reads a text without any box."""

import pytest

import ikyd
from ikyd.inference.induction.rule_lookup import read_rule
from ikyd.rules.answering import Answering
from ikyd.teaching.answers.example_cards import taken_and_refused, telling_cards
from ikyd.teaching.answers.rule_box import RuleBox
from ikyd.teaching.chips.partial_rules import chips_toward
from ikyd.teaching.chips.rule_chips import built_rule, chip_rows
from tests.samples import library, zoo
from tests.screens.typed_rules.pages import AMBIGUOUS

DECKS = library()


@pytest.mark.parametrize("name", ["characters", "playing-cards", "things", "triples"])
def test_every_rule_card_has_true_examples(name):
    for rule in DECKS.deck(name).rules:
        said = [(one.is_taken, rule.fits(one.card, one.previous)) for one in taken_and_refused(rule)]
        assert said == [(True, True), (False, False)]


def test_a_rule_on_the_previous_card_alone_has_two_previous_cards(deck):
    taken, refused = taken_and_refused(deck.rule("previous.color = pink"))
    assert [one.previous.cells["color"] == "pink" for one in (taken, refused)] == [True, False]


def test_a_rule_that_cannot_judge_some_card_is_not_said_to_take_all():
    box = RuleBox(zoo())
    box.on_type("legs >= 0")
    assert ([one.is_taken for one in box.readings[0].examples], box.readings[0].takes_all) == ([True], False)


@pytest.mark.parametrize("other", ["number", "previous.number"])
def test_a_reading_between_two_others_has_a_card_for_each(deck, other):
    rules = [deck.rule(f"number + {other} > {least}") for least in (4, 6, 8)]
    for rule, count in zip(rules, (1, 2, 1), strict=True):
        others = [one for one in rules if one != rule]
        cards = telling_cards(rule, others)
        assert [rule.fits(one.card, one.previous) == one.is_taken for one in cards] == [True] * count
        for rival in others:
            assert any(rival.fits(one.card, one.previous) != one.is_taken for one in cards)


@pytest.mark.parametrize(
    ("name", "looks_back", "part", "built"),
    [
        ("characters", False, "color = pink or character = cat", "color = pink or character = cat"),
        ("characters", False, "color != pink", "color in (blue, green)"),
        ("characters", False, "color = pink and number > previous.number", "color = pink"),
        ("characters", True, "color = pink and number > previous.number", "number > previous.number"),
        ("characters", True, "color = pink", None),
        ("things", False, "alive and legs and syllables = 1", "syllables = 1 and alive"),
        ("triples", False, "first < second and first + second = third", "second > first"),
    ],
)
def test_chips_never_say_more_than_the_part_does(name, looks_back, part, built):
    deck = DECKS.deck(name)
    rows = chip_rows(deck, looks_back)
    found = chips_toward(deck.rule(part), rows)
    assert (found and built_rule(deck, rows, *found).text) == built


def test_finding_chips_on_a_wide_deck_takes_little_work(monkeypatch):
    deck = ikyd.load_deck("things")
    rows = chip_rows(deck, True)
    part = deck.rule(" and ".join(f"{column.name} = previous.{column.name}" for column in deck.columns[:20]))
    calls, after = [], Answering.after
    monkeypatch.setattr(Answering, "after", lambda *given: calls.append(1) or after(*given))
    chips, _joint = chips_toward(part, rows)
    assert (len(chips), len(calls) < 200) == (6, True)


def test_python_is_told_of_an_ambiguity_or_a_slip_and_the_rule_language_comes_first(deck):
    with pytest.raises(ikyd.IkydError, match="more than one way") as caught:
        read_rule(AMBIGUOUS, deck)
    assert [rule.text in str(caught.value) for rule in deck.readings(AMBIGUOUS)] == [True, True]
    with pytest.raises(ikyd.IkydError, match="Did you mean “fill = hollow”"):
        read_rule("holow", DECKS.deck("shapes"))
    assert read_rule("not horns or spots", DECKS.deck("monsters")).text == "not horns or spots"
