import pytest

from ikyd.files.practice import LEVELS, PRACTICE
from ikyd.inference.twins import is_settled
from ikyd.teaching.checking import walk
from ikyd.teaching.chips import chip_columns
from tests.samples import library


@pytest.mark.parametrize("level", LEVELS)
def test_every_code_gives_a_puzzle_that_can_be_solved_and_the_same_one_each_time(level):
    kept, secrets = library(), set()
    for code in (f"{PRACTICE}{level}K{letter}M" for letter in "BCDFGHJKMNPQ"):
        end = walk(kept.lesson(code))[-1].before
        assert is_settled(end.seen, end.secret)
        secrets.add(end.secret.text)
    again = library().lesson(code).puzzle
    assert again.secret.text == end.secret.text
    assert [rule.text for rule in again.seen] == [rule.text for rule in end.seen.space.rules]
    assert len(secrets) >= 6


def solve(device, code):
    for walked in walk(library().lesson(PRACTICE + code)):
        for value in walked.key or ():
            if walked.step.kind == "investigate":
                cells = walked.before.seen.deck.card(value).cells
                for row, column in enumerate(chip_columns(walked.before.seen.deck)):
                    device.press(f"chip:{row}.{column.values.index(cells[column.name])}")
                device.press("test")
            else:
                device.press(f"{'cross' if walked.step.kind == 'cross-out' else 'pick'}:{value}")
        device.press(*["check"] * (walked.key is not None), "next")


def test_a_class_shares_a_code_and_a_clean_puzzle_raises_the_level(school):
    one, other = (school.join().press("open:tool/practice") for _ in range(2))
    assert "not a puzzle code" in one.press("type:hello", "coded").text
    one.press("type: 4 kxm", "coded")
    other.press("type:4KXM", "coded")
    assert one.look().select_one(".panel") == other.look().select_one(".panel") is not None
    assert "Puzzle 4KXM" in school.device(other.student).text
    solve(one, "4KXM")
    assert "Give a friend the code 4KXM" in one.text
    assert one.press("home").look().select_one("[data-do=level][aria-pressed=true]")["data-value"] == "5"
