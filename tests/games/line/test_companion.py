"""The companion follows a line game at a real table, and finds an entry that was mistaken."""

import pytest

import ikyd
from benchmarks import companions
from ikyd.common.activity import Activity
from ikyd.games.line import companion as line
from ikyd.games.line.companion import Enter, Flip, LineCompanion, Strike
from tests.games.line.tables import DECK, PINK, RULES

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


def test_the_line_companion_leads_to_the_entry_that_was_reversed(deck):
    companion = line.LineCompanion(ikyd.hypotheses(deck))
    said = {
        "blue cat 3": 0,
        "pink goat 2": 0,
        "pink taco 6": 1,
        "green goat 1": 0,
        "pink pizza 2": 1,
        "pink goat 4": 1,
    }
    moves = [line.Enter("play", (card,), (card,) * fits) for card, fits in said.items()]
    notes = Activity.replay(companion, [line.Enter("first", ("pink cat 3",), ("pink cat 3",)), *moves]).state
    first, *others = companion.doubtful_entries(notes)
    assert (first.number, first.rules[0].label, len(others) < 2) == (3, "Pink", True)
    by_count, first_named, _named = companions.shares("line", 2, 100)
    assert first_named > by_count + 0.1
