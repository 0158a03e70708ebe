"""The check of a lesson tells its author what is unfair or unhelpful."""

from ikyd.teaching.lessons.checking import advice, unfair
from tests.samples import lesson_text, load_lesson


def test_check_names_a_secret_shown_as_its_twin(write):
    write("zoo.csv", "name,mass,flies,legs\nlion,200,no,4\nowl,2,yes,2\nox,700,no,4\n")
    write("zoo.deck.toml", 'format = 1\n[look]\ncaption = "{name}\\n{legs} legs"\nevident = ["flies"]')
    text = 'format = 1\ntitle = "T"\ndeck = "zoo"\nsecret = "flies"\nrules = ["mass >= 300", "legs = 2"]\n'
    assert unfair(load_lesson(write("a.toml", text + '[[steps]]\nkind = "state-rule"'))) == [
        "The secret “Flies” is shown as its twin on the list, “Has exactly 2 legs”. "
        "To keep yours, put it on the list.",
    ]


def test_an_author_is_told_of_long_prompts_and_useless_choices(write):
    steps = [
        {"kind": "tell", "text": "word " * 13},
        {"kind": "choose-test", "cards": ["green goat 2", "green goat 4"]},
        {"kind": "investigate"},
        {"kind": "state-rule"},
    ]
    long, useless, given_away = advice(load_lesson(write("a.toml", lesson_text(*steps, ages=[7, 10]))))
    assert "step 1 has a prompt of 13 words" in long
    assert "step 2 offers no card that splits" in useless
    assert "step 4 has its answer on show" in given_away
