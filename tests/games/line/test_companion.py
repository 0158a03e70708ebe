"""The companion follows a line game at a real table, and finds an entry that was mistaken."""

import pytest

import ikyd
from benchmarks import companions
from ikyd.common.activity import Activity, Running
from ikyd.games.doubtful_entries import why_none_is_left
from ikyd.games.line import companion as line
from ikyd.games.line.companion import Enter, Flip, LineCompanion, Strike
from ikyd.screens.games.line_companion import LineCompanionScreen
from ikyd.screens.presenter import Presenter
from ikyd.screens.screen import DisplayOptions
from tests.games.line.tables import DECK, PINK, RULES
from tests.presses import shown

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
    assert suspect.sentence == "If the answer to clue 3 (pink taco 4) was wrong, the rule could be “Pink”."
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


def test_the_keepers_slip_is_usually_named_first():
    named, named_first = companions.shares(companions.line_cases(2, "keeper", has_runs=True), 100)
    assert (named > 0.9, named_first > 0.6) == (True, True)


def test_a_run_is_not_blamed_before_a_slip_on_one_card_and_both_are_only_supposed():
    state = notes(FIRST, no("blue taco 2"), no("green goat 5"), yes("blue pizza 1", "pink taco 5"))
    assert why_none_is_left(LineCompanion(RULES).doubtful_entries(state)) == (
        "No rule is left. If the answer to clue 3 (green goat 5) was wrong, the rule could be “Odd number”. "
        "If the answer to clues 4–5 (blue pizza 1, pink taco 5) was wrong, the rule could be “Pink”. "
        "If the answer to clue 2 (blue taco 2) was wrong, the rule could be “Not green”. "
        "Or the secret is not on this list."
    )


def test_the_count_says_when_only_twins_are_left():
    rules = ikyd.hypotheses(DECK, [PINK, "color = previous.color", "character = cat"])
    display = DisplayOptions(home="", has_lobby=False, panel="count")
    screen = LineCompanionScreen(Running(LineCompanion(rules)), "", display)
    counts = []
    for move in (FIRST, yes("pink goat 2")):
        screen.play(move)
        counts.append(shown(Presenter(screen)).select_one(".tally-button").get_text(" ", strip=True))
    assert counts == ["3 of these 3 rules left", "2 of these 3 rules left (twins)"]


def test_an_entry_has_the_numbers_that_its_cards_have_in_the_line_and_the_panel():
    screen = LineCompanionScreen(Running(LineCompanion(RULES)), "", DisplayOptions(home="", has_lobby=False))
    trade = Enter("trade", ("blue cat 2", "green cat 4"), ())
    for move in (FIRST, yes("pink goat 2", "pink taco 4"), trade, no("pink cat 1", "blue cat 1")):
        screen.play(move)
    screen.on_open("moves")
    page = shown(Presenter(screen))
    assert [one.text for one in page.select(".moves .number")] == ["1", "2–3", "4–5", "6"]
    assert page.select(".moves [data-do=strike]")[-1]["aria-label"] == "Undo: clue 6"
    assert page.select_one(".line .failed-run small").text.startswith("Clue 6")
