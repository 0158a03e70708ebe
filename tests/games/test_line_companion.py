import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.games.line.companion import Enter, Flip, LineCompanion, Strike
from tests.games.line_tables import DECK, PINK, RULES

FIRST = Enter("first", ("pink cat 3",), ("pink cat 3",))


def yes(*cards):
    return Enter("play", cards, cards)


def no(*cards):
    return Enter("play", cards, ())


def notes(*moves, rules=RULES):
    return Activity.replay(LineCompanion(rules), moves).state


def test_each_kind_of_entry_proves_what_it_does_in_a_game():
    state = notes(
        FIRST,
        yes("pink goat 2", "pink taco 4"),
        no("pink cat 1", "blue cat 1"),
        Enter("trade", ("blue cat 2", "green cat 4"), ()),
        Enter("trade", ("blue cat 5", "pink cat 6"), ("pink cat 6",)),
    )
    same = (
        RULES.yes("pink cat 3").yes("pink goat 2").yes("pink taco 4").failed_run("pink cat 1", "blue cat 1")
    )
    assert state.seen == same.no("blue cat 2").no("green cat 4").yes("pink cat 6")


def test_any_entry_can_be_undone_and_later_ones_are_judged_afresh():
    state = notes(FIRST, yes("blue goat 2"), no("blue cat 2"), Strike(1))
    assert state.seen == RULES.yes("pink cat 3").no("blue cat 2")


def test_the_first_card_can_be_undone_and_entered_again():
    state = notes(FIRST, no("blue cat 2"), Strike(0), Enter("first", ("green cat 1",), ("green cat 1",)))
    assert state.seen == RULES.yes("green cat 1").no("blue cat 2")


def test_when_no_rule_is_left_the_entry_that_explains_it_is_the_suspect():
    rules = ikyd.hypotheses(DECK, [PINK, "character = cat", "number is odd"])
    entries = [FIRST, yes("pink goat 2"), no("pink taco 4"), yes("pink taco 6"), no("blue cat 1")]
    assert LineCompanion(rules).doubtful_entries(notes(*entries[:2], rules=rules)) == []
    (suspect,) = LineCompanion(rules).doubtful_entries(notes(*entries, rules=rules))
    assert suspect.sentence == "Check entry 3 (pink taco 4). If its answer was wrong, “Pink” would fit."
    assert [rule.text for rule in notes(*entries, Flip(2), rules=rules).seen] == [PINK]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([yes("pink cat 1")], "starts with one card"),
        ([FIRST, FIRST], "only once"),
        ([FIRST, no("pink cat 3")], "in the line already"),
        ([FIRST, no("pink cat 1", "pink cat 1")], "twice"),
        ([FIRST, Strike(1)], "no such entry"),
        ([FIRST, Flip(0)], "Only a play"),
    ],
)
def test_an_entry_that_cannot_be_is_refused(moves, reason):
    with pytest.raises(ikyd.IkydError, match=reason):
        notes(*moves)
