"""Each move at a table is credited to whoever made it, however the seats have changed hands."""

import pytest

import ikyd
from ikyd.classroom.kinds.game_tables import SharedTable
from ikyd.classroom.reports.habit_book import HabitBook
from ikyd.classroom.store.works import Works
from ikyd.games.line.moves import Play
from ikyd.screens.registry import GAMES, KINDS
from ikyd.teaching import habits
from tests.classroom.tables import dealt
from tests.presses import good_presses

pytestmark = pytest.mark.usefixtures("seeded_deals")


@pytest.fixture
def tested(monkeypatch, school):
    """Returns a function that gives the cards which are credited to a student as their tests."""
    sign = habits.Sign
    habit = habits.CANT_TELL
    monkeypatch.setattr(
        "ikyd.classroom.kinds.games.of_a_test", lambda card, *_rest: [sign(habit, False, card.name)]
    )

    def cards(device):
        book = HabitBook(Works(school.roster.store), KINDS)
        return [one.sign.account for one in book.sightings(device.student)[habit]]

    return cards


def play_a_card(shared, device):
    shared.refresh()
    card = shared.match.state.hand[0].name
    device.press(f"card:{card}", "play")
    return card


def marks(school):
    return ikyd.results(school.path.parent).set_index("nickname").mark.to_dict()


def test_the_computers_moves_are_not_the_childs_and_hers_are_not_lost(school, tested):
    shared, devices = dealt(school, 2)
    ann, ben = devices[0], devices[1]
    first = play_a_card(shared, ann)
    play_a_card(shared, ben)
    school.teacher.press("hand-over:1:0")
    ben.press("step")
    assert tested(ann) == [first]
    assert ann.press("take-back").look().select_one(".news").text.strip().startswith("The computer ")
    play_a_card(shared, ben)
    last = play_a_card(shared, ann)
    assert tested(ann) == [first, last]
    shared.refresh()
    names = [move.seat.name for move in shared.match.review().moves[1::2]]
    assert names == [ann.student.nickname, "The computer", ann.student.nickname]
    listed = [one.text for one in ann.press("open:moves").look().select("[role=dialog] li p")]
    assert [text.split()[0] for text in listed[1::2]] == ["You", "The", "You"]
    school.roster.store.change("UPDATE places SET student_id = 3 - student_id")
    assert tested(ben) == [first, last]


def test_a_play_that_the_keeper_undid_counts_once(school, tested):
    shared, devices = dealt(school, 3, "keeper:person")
    keeper = devices["keeper"]
    keeper.press(*good_presses(shared.match, "line"))
    play_a_card(shared, devices[0])
    for _time in range(2):
        shared.refresh()
        keeper.press(*good_presses(shared.match, "line"))
        card = play_a_card(shared, devices[1])
        assert tested(devices[1]) == [card]
        keeper.press("undo", "confirm")
    assert tested(devices[1]) == []


def test_a_move_with_no_stored_maker_counts_only_if_the_computer_would_not_have_made_it(school, tested):
    shared, devices = dealt(school, 2)
    school.teacher.press("hand-over:1:0")
    for _turn in range(4):
        devices[1].press("step")
        play_a_card(shared, devices[1])
    devices[0].press("take-back")
    shared.refresh()
    assert any(
        isinstance(one, Play) and one.seat == 0 and not one.cards[1:] for one in shared.match.activity.log
    )
    own = tested(devices[1])
    school.roster.store.change("DELETE FROM move_makers")
    assert tested(devices[0]) == []
    assert set() < set(tested(devices[1])) <= set(own)


@pytest.mark.parametrize(
    ("computer_plays", "mark", "words"),
    [
        ("all", "left", "The computer wins!"),
        ("most", "finished", "You and the computer win"),
        ("", "won", "You win!"),
    ],
)
@pytest.mark.slow
def test_a_win_goes_to_whoever_earned_it(school, computer_plays, mark, words):
    shared, devices = dealt(school, 2, "game:rings")
    match = shared.match
    while match.winners is None:
        presses = good_presses(match, "rings")
        if match.mover == 1:
            presses[-1] = f"region:{int(presses[-1][-1]) ^ 1}"
        is_computers = computer_plays == "all" or (computer_plays and len(match.state.hands[0]) > 1)
        shared.hand_over(0, to_computer=bool(is_computers))
        devices[match.mover if not match.awaits_computer else 1].press(
            *["step"] if match.awaits_computer else presses
        )
        shared.refresh()
    # The seat changes hands once more, after the win.
    shared.hand_over(0, to_computer=not computer_plays)
    assert marks(school)[devices[0].student.nickname] == mark
    devices[1].press(*["pass"] * 3)
    assert words in devices[0].text


@pytest.mark.slow
def test_a_guess_at_a_ring_is_the_guessers(school):
    shared, devices = dealt(school, 2, "game:rings")
    while shared.match.winners is None:
        devices[shared.match.mover].press(*good_presses(shared.match, "rings"))
        shared.refresh()
    rule = devices[1].look().select_one("[data-do=pick]")["data-value"]
    devices[1].press(f"pick:{rule}", "guess")
    chances = ikyd.habits(school.path.parent).groupby("nickname").chances.sum()
    assert [chances[devices[seat].student.nickname] for seat in (0, 1)] == [0, 1]


@pytest.mark.parametrize("gone", ["keeper", 1])
@pytest.mark.parametrize("is_merged", [False, True])
@pytest.mark.slow
def test_a_table_plays_on_without_a_student_who_was_removed_or_merged(school, gone, is_merged):
    shared, devices = dealt(school, 3, "keeper:person")
    store, student = school.roster.store, devices.pop(gone).student
    store.change("UPDATE students SET is_removed = 1 WHERE id = ?", student.id)
    if is_merged:
        store.change(
            "UPDATE places SET student_id = ? WHERE student_id = ?", devices[0].student.id, student.id
        )
    assert "The computer has this seat." in school.teacher.text
    by_id = {device.student.id: device for device in devices.values()}
    for _turn in range(200):
        devices[0].press("step")
        shared.refresh()
        if shared.match.state.phase == "over":
            break
        if shared.awaited:
            by_id[shared.awaited.student.id].press(*good_presses(shared.match, "line"))
    assert sorted(ikyd.results(school.path.parent).nickname) == sorted(
        one.student.nickname for one in by_id.values()
    )
    following = SharedTable(Works(store), shared.next_game(), GAMES["line"])
    assert sorted(place.student.id for place in following.places) == sorted(by_id)


def test_a_student_who_is_given_a_seat_at_another_table_goes_there(school):
    _shared, devices = dealt(school, 4, "size:2")
    store, ann = school.roster.store, devices[0]
    other = store.value("SELECT student_id FROM places WHERE work_id = 2 AND seat = 1")
    swap = "UPDATE places SET student_id = ?1 + ?2 - student_id WHERE student_id IN (?1, ?2)"
    store.change(swap, ann.student.id, other)
    tablemate = school.roster.student(
        store.value("SELECT student_id FROM places WHERE work_id = 2 AND seat = 0")
    )
    assert tablemate.nickname in ann.text
