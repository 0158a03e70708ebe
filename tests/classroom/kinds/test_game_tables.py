"""Students play one game together, each on their own device."""

import pytest

import ikyd
from tests.classroom.tables import dealt
from tests.presses import good_presses

pytestmark = pytest.mark.usefixtures("seeded_deals")


@pytest.mark.parametrize("keeper", ["computer", "person"])
@pytest.mark.parametrize("game", ["line", "rings"])
def test_each_sees_only_their_own_cards_and_moves_only_for_their_own_seat(school, game, keeper):
    shared, devices = dealt(school, 3, f"game:{game}", f"keeper:{keeper}")
    table = shared.match
    while table.state.phase != "over":
        mover, presses, log = table.mover or 0, good_presses(table, game), table.activity.log
        shown = {card for one in getattr(table.state, "exchanges", ()) for card in one.cards}
        shown |= {*getattr(table.state.laid, "cards", ()), getattr(table.state.laid, "thing", None)}
        for who, device in devices.items():
            hands = {"keeper": getattr(table.state, "knower_hand", ()), **dict(enumerate(table.state.hands))}
            hidden = {
                card.name for seat, hand in hands.items() if seat != who for card in hand if card not in shown
            }
            page = device.press("peek:on").look()
            assert not hidden & {one.get("alt") for one in page.select("img")}
            assert bool(page.select(".rule-card")) == (who == "keeper")
            if who != mover and table.mover is not None:
                device.press(*presses, "step", "take-over", *(["undo"] if who != "keeper" else []))
        shared.refresh()
        assert table.activity.log == log
        devices[mover].press(*presses)
        assert shared.refresh()
    (winner,) = table.winners
    assert "You win!" in devices[winner].text
    assert f"{devices[winner].student.nickname} wins!" in devices[not winner].text
    assert sorted(ikyd.results(school.path.parent).mark) == [
        "finished" if keeper == "person" else "lost",
        "lost",
        "won",
    ]
    assert "wins!" not in devices[winner].press("review", "play-again").text
    assert "has started a new game" in devices[not winner].text
    assert "wins!" not in devices[not winner].press("play-again").text
    assert school.roster.store.value("SELECT count(*) FROM works") == 2


@pytest.mark.parametrize("game", ["line", "rings"])
def test_a_computer_takes_over_from_someone_who_is_away_until_they_come_back(school, game):
    shared, devices = dealt(school, 3, f"game:{game}", "keeper:person")
    school.roster.note_who_is_here({devices[1].student.id})
    for _turn in range(12):
        if shared.refresh() and shared.match.mover == 1:
            break
        devices[1].press("take-over", "step")
    assert [place.is_taken_over for place in shared.places] == [True, True, False]
    back = school.device(devices[0].student)
    assert "The computer is playing for you" in back.text
    back.press("take-back")
    shared.refresh()
    assert shared.match.options.players == ("person", "person")


def test_the_teacher_can_hand_over_a_seat_and_overrule_but_a_finder_cannot(school):
    shared, devices = dealt(school, 2, "game:rings")
    first = shared.match.state.board.placements[0]
    devices[0].press(f"overrule:{first.thing.name}", f"region:{first.region ^ 1}")
    assert not shared.refresh()
    school.teacher.press(f"overrule:1:0:{first.region ^ 1}", "hand-over:1:0")
    assert "overruled" in devices[1].text
    assert "The computer is playing for you" in devices[0].text


def test_tables_are_even_latecomers_get_their_own_and_the_end_sends_everyone_home(school):
    dealt(school, 7, "size:3")
    late = school.join()
    assert f"No table yet: {late.student.nickname}" in school.teacher.text
    seated = school.teacher.press("latecomers").look().select(".seated li")
    assert [len(table.select(".place")) for table in seated] == [3, 2, 2, 1]
    assert "Your turn" in late.text
    school.teacher.press("tab:progress", "free", "stay", "tab:tables")
    assert "Your turn" in late.text
    school.teacher.press("end", "confirm")
    assert "Pick a lesson" in late.text
