"""The companion follows a game of rings that is played from a real box."""

import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.common.settings import DATA
from ikyd.games.rings import companion as rings
from ikyd.games.rings.companion import Enter, RingsCompanion, Strike
from ikyd.games.rings.kinds import rings_of
from ikyd.games.rings.moves import Overrule
from tests.games.rings.tables import ALIVE, FIRST, OUTSIDE, with_short_lists
from tests.presses import send, upload

THINGS = ikyd.load_deck("things")


def test_a_typed_thing_is_judged_by_spelling_and_by_what_the_table_says():
    companion = rings.RingsCompanion(rings_of(ikyd.hypotheses(THINGS), ["attribute", "word"]))
    notes = Activity.replay(companion, [rings.Enter("comet", 3)])
    attribute, word = notes.state.hypothesis_sets
    by_name = [rule for rule in word.space.rules if "name" in rule.text and "syllables" not in rule.text]
    assert (len(attribute), 0 < sum(bool(word.why_not(rule)) for rule in by_name) < len(by_name)) == (
        24,
        True,
    )
    longer = next(one.rule for one in notes.state.questions if "syllables" in one.rule.text)
    told = notes.play(rings.Say("Comet", "alive", False)).play(rings.Say("comet", longer.text, False))
    assert [*map(len, told.state.hypothesis_sets)] == [23, len(word) - 1]
    assert [one.rule.label for one in told.state.questions if one.answer is False] == [
        "Is alive",
        longer.label,
    ]
    assert len(told.play(rings.Say("comet", "alive", None)).state.hypothesis_sets[0]) == 24
    assert len(told.play(rings.Strike("comet")).state.hypothesis_sets[0]) == 24
    for move in (
        rings.Enter("COMET", 0),
        rings.Enter("x" * 41, 0),
        rings.Enter(" ", 0),
        rings.Say("dog", "alive", False),
    ):
        with pytest.raises(ikyd.IkydError):
            notes.play(rings.Enter("dog", 1)).play(move)


def test_an_owner_enters_a_box_once_and_uses_it_in_either_companion(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    maker = upload(ikyd.make(), "box.txt", b"comet\nsock\nmug\n")
    send(maker, "stage:rules", "strike-all", "type:starts with s", "add")
    for rule in ("Is in space", "Could be a gift"):
        send(maker, f"type:{rule}", "add-judged")
    send(maker, "save")
    home = ikyd.home()
    send(home, "open:game/rings", "deck:box", "option:ring:b", "way:companion", "start", "close")
    page = send(home, "card:comet", "region:1", "open:talk")
    assert [one.text for one in page.select(".questions p span")] == ["Could be a gift?", "Is in space?"]
    assert "1 of these 3 rules" in " ".join(send(home, 'say:no:0:"Could be a gift"', "close").text.split())
    assert "“comet” goes inside the ring" in send(home, "review").text
    page = send(
        home, "home", "open:game/line", "deck:box", "way:companion", "start", "close", "card:mug", "yes"
    )
    assert "2 of these 3 rules" in " ".join(page.text.split())


def test_the_companion_names_the_suspect_and_any_entry_can_be_undone_or_overruled():
    companion = RingsCompanion(with_short_lists("cat", "key").game.rings)
    entries = [Enter("fox", FIRST), Enter("car", FIRST), Enter("snake", FIRST)]

    def notes(*more):
        return Activity.replay(companion, [*entries, *more]).state

    assert companion.doubtful_entries(notes(), 1) == []
    assert [one.sentence for one in companion.doubtful_entries(notes(), 0)] == [
        "If the answer to entry 2 (car) was wrong, the rule could be “Is alive”."
    ]
    for mending in (Strike("car"), Overrule("car", OUTSIDE)):
        assert [rule.text for rule in notes(mending).hypothesis_sets[0]] == [ALIVE]
    with pytest.raises(ikyd.IkydError, match="on the board already"):
        notes(Enter("fox", OUTSIDE))
