"""A lesson is loaded from its file, and a mistake in it is named."""

import pytest

import ikyd
from tests.samples import cross_out, lesson_text, load_lesson

OFF_LIST = {"secret": "color = green", "secret_is_listed": False}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lesson_text(format=None), "no format version"),
        (lesson_text(format=2), "format 2, but this ikyd reads up to format 1"),
        (lesson_text(format="1"), "“format” must be a whole number"),
        ("format = 1\ntitle = My lesson", "line 2, column 9 is not valid TOML"),
        ("format = 1\na = " + "[" * 5000, "nested too deeply"),
        (lesson_text(title=None), "“title” is missing"),
        (lesson_text(titel="x"), "no setting “titel”. Did you mean “title”?"),
        (lesson_text(minutes="ten"), "“minutes”: it should be a whole number, not text in quotes."),
        (lesson_text(ages=[10, 7]), "youngest to oldest"),
        (lesson_text(steps=[]), "“steps”: it must not be empty"),
        (lesson_text(deck="charaters"), "Did you mean “characters”?"),
        (lesson_text(deck="../../a.csv"), "there is no deck called"),
        (lesson_text(rules=["character = cat", "colr = pink"]), "rule 2: In the rule “colr = pink”"),
        (
            lesson_text(rules=["character = cat", "Character=Cat"]),
            "rule 2: “character = cat” is on the list twice",
        ),
        (lesson_text(secret="color = green"), "“color = green” is not among the lesson's rules"),
        (lesson_text(secret_is_listed=False), "is among the lesson's rules"),
        (
            lesson_text({"kind": "crossout"}),
            "step 1, “kind”: “crossout” is not allowed here. Did you mean “cross-out”?",
        ),
        (lesson_text({"card": "pink cat 3"}), "step 1: “kind” is missing"),
        (
            lesson_text({"kind": "predict", "crad": "x"}),
            "step 1: there is no setting “crad”. Did you mean “card”?",
        ),
        (lesson_text({"kind": "cross-out"}), "step 1: it needs either one “card” or a “run”"),
        (
            lesson_text(cross_out("pink cat 3"), cross_out("pink cat 7")),
            "step 2: The deck “characters” has no card",
        ),
        (lesson_text({"kind": "choose-test", "cards": ["pink cat 1"]}), "it should have at least 2 items"),
        (lesson_text({"kind": "choose-test", "cards": ["pink cat 1"] * 2}), "the same card twice"),
        (lesson_text({"kind": "state-rule", "ways": ["pik"]}), "Did you mean “pick”?"),
        (lesson_text({"kind": "state-rule", "ways": ["pick"]}, **OFF_LIST), "“ways” must include “type”"),
        (
            lesson_text({"kind": "new-secret", "secret": "number = 1"}),
            "step 1: “secret”: “number = 1” is not among",
        ),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_broken_lesson_names_the_place_and_the_cause(write, text, message):
    path = write("a.toml", text)
    with pytest.raises(ikyd.IkydError) as raised:
        load_lesson(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert message in str(raised.value)


def test_a_secret_may_be_spelled_otherwise_or_be_off_the_list_on_purpose(write):
    assert (
        load_lesson(write("a.toml", lesson_text(secret="number mod 2 = 1"))).puzzle.secret.text
        == "number is odd"
    )
    assert load_lesson(write("a.toml", lesson_text(**OFF_LIST))).puzzle.secret.text == "color = green"


def test_a_rule_keeps_its_cards_title_unless_it_is_given_one(write):
    rules = [{"rule": "character = cat"}, {"rule": "color = pink", "title": "Rosy"}]
    lesson = load_lesson(write("a.toml", lesson_text(rules=rules)))
    assert [rule.label for rule in lesson.puzzle.remaining] == ["Cats", "Rosy"]


def test_a_clue_that_the_keeper_cannot_judge_is_refused(write):
    write("pets.csv", "name,barks\ndog,yes\nfox,arguable\n")
    text = lesson_text(cross_out("fox"), deck="pets", rules=["barks"], secret="barks")
    with pytest.raises(ikyd.IkydError, match="step 1: The Rule Keeper can’t say whether “fox” fits"):
        load_lesson(write("a.toml", text))


def test_a_misspelled_name_gets_the_nearest():
    with pytest.raises(ikyd.IkydError, match="Did you mean “a-no-is-a-clue”"):
        ikyd.lesson("a no is a clue")


@pytest.mark.parametrize("deck", ["private", "private.csv", "../private.csv", "notes.txt"])
def test_a_lesson_cannot_show_a_stray_file_beside_it(write, deck):
    write("private.csv", "site,password\nbank,hunter2\n")
    write("notes.txt", "name\nhunter2\n")
    with pytest.raises(ikyd.IkydError, match="there is no deck called"):
        load_lesson(write("a.toml", lesson_text(deck=deck)))
