"""Proposed rule cards, the lesson maker, and saving."""

import os
import subprocess
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.common.settings import DATA
from ikyd.files import writing
from ikyd.files.decks import packed
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import decoded
from ikyd.inference.rule_proposals import round_threshold
from ikyd.maker import blueprint as making
from ikyd.maker.lesson_drafting import drafted
from ikyd.rules.syntax import cells
from ikyd.teaching.lessons.checking import advice, unfair, walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import form_with_deck, lesson_of
from ikyd.teaching.puzzles.rivals import is_of_spelling, tempting
from tests.presses import send, twice, upload
from tests.samples import ANIMALS, lesson_text, load_lesson, workbook
from tests.servers import IKYD

AT = ANIMALS[0].index


@pytest.fixture(scope="module")
def animals():
    return ikyd.load_deck(pd.DataFrame(ANIMALS[1:], columns=ANIMALS[0]))


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    return upload(ikyd.make(), "animals.xlsx", workbook(ANIMALS))


def test_proposals_are_fair_distinct_graded_and_in_english(animals):
    answers = [rule.answers(None) for rule in animals.rules]
    assert all(4 <= one.yes.bit_count() <= len(animals) - 4 for one in answers)
    assert all(one.yes & other.no or one.no & other.yes for one, other in combinations(answers, 2))
    grades = {str(rule): rule.difficulty for rule in animals.rules}
    assert (
        grades["The animal lays eggs."],
        grades["The habitat is sea."],
        grades["The animal does not fly."],
    ) == (1, 1, 2)
    assert {rule.family for rule in animals.rules} >= {"weight (kg)", "spelling", "two things at once"}


@pytest.mark.parametrize(
    ("values", "expected"), [(range(2700, 6300, 25), 4500), (range(1, 8), 4), ([3] * 9, 3)]
)
def test_thresholds_are_round(values, expected):
    assert round_threshold([*values], 0.5) == expected


@pytest.mark.parametrize("name", ["animals", "characters", "shapes"])
def test_every_rule_card_makes_a_lesson_whose_clues_each_teach(animals, name):
    deck = animals if name == "animals" else ikyd.load_deck(name)
    for number, secret in enumerate(deck.rules):
        draft = making.blueprint(secret, [*making.BANDS][number % 3])
        counts = [len(scene.remaining) for scene in draft.scenes()]
        assert 4 <= counts[0] <= making.BANDS[draft.band][1] + 1
        assert len({is_of_spelling(rule) for rule in draft.rules}) == 1
        assert secret.looks_back or (counts[-1] == 1 and counts == sorted(set(counts), reverse=True)), secret
        last = walk(lesson := drafted(draft))[-1]
        assert (last.step.kind, "on show" in str(advice(lesson)), unfair(lesson)) == ("conjecture", False, [])


def test_rivals_tempt_more_than_the_other_rule_cards(animals):
    secret = animals.rule('"Lays eggs"')
    rivals = tempting(secret, 5, is_for_young=False)

    def shared(rules):
        return sum((rule.answers(None).yes & secret.answers(None).yes).bit_count() for rule in rules) / len(
            rules
        )

    assert shared(rivals) > 1.25 * shared([rule for rule in animals.rules if rule not in (secret, *rivals)])


TEXT = st.text(st.sampled_from([*"ab \"'\\\n#=[]{}<é🐝\xa0\x7f", "\t"]), max_size=8)


@given(
    st.lists(TEXT, min_size=4, max_size=4),
    st.lists(st.floats(-1e6, 1e6) | st.none(), min_size=6, max_size=6),
    TEXT,
)
@settings(max_examples=40)
def test_a_lesson_and_its_deck_are_saved_and_loaded_whole(words, numbers, prompt):
    names = [f"{letter}{word}" for letter, word in zip("cdefgh", words * 2, strict=False)]
    table = {
        "name": names,
        f"n{words[0]}": numbers,
        f"t{words[1]}": [f"u{words[2]}", "NA", "v"] * 2,
        "y": [True, False] * 3,
    }
    deck = ikyd.load_deck(pd.DataFrame(table))
    draft = making.blueprint(deck.rule("y"), "7-10", 2)
    clues = tuple(making.Given(clue.card, prompt) for clue in draft.clues)
    form = form_with_deck(
        drafted(making.Blueprint(draft.secret, draft.rules, clues, "16+", f"T{words[3]}", prompt))
    )
    text = decoded(writing.toml_text(form, 1).encode())[0]
    again = lesson_of("a", as_form(toml_data(text), LessonForm, 1))
    assert form_with_deck(again) == form
    assert [card.cells for card in again.deck] == [card.cells for card in deck]


def test_corrections_change_how_the_table_is_read(maker):
    assert "26 cards" in send(maker).text
    page = send(
        maker,
        f"role:{AT('Habitat')}:skip",
        f"role:{AT('Legs')}:text",
        f"showing:{AT('Fur')}:card",
        "stage:rules",
    )
    assert "habitat" not in page.text
    send(maker, "save")
    deck = ikyd.load_deck("animals")
    assert deck.column("legs").kind == "text"
    assert deck.card("cat").face.caption == "cat\nfur: yes"


def test_a_refused_table_shows_its_cells_and_the_options_that_settle_it(maker):
    page = send(upload(maker, "a.csv", b"name;km\nVenus;12,104\n"), "stage:rules")
    assert "could mean 12104 or 12.104" in page.text
    assert "Venus" in page.select_one(".raw").text
    assert "12104" in send(maker, "decimal:point").select_one(".rows").text


def test_rules_are_struck_reworded_and_added_with_a_warning_of_twins(maker):
    count = len(send(maker, "stage:rules").select(".rows li"))
    page = send(maker, "strike:0", "reword:1:Mine", "type:legs >= 0", "add", "type:not not fur", "add")
    assert "No card tells “Has fur” from “Has fur”" in page.text
    assert "Every card fits" in page.text
    assert "Did you mean “Legs”" in send(maker, "type:leg = 4", "add").text
    send(maker, "stage:table", "pictures", "stage:rules", "save")
    rules = ikyd.load_deck("animals").rules
    assert (len(rules), rules[-1].title) == (count + 1, "Mine")


def test_clues_are_swapped_reordered_and_dropped_while_the_chart_follows(maker):
    def chart(*requests):
        return [int(bar.text) for bar in send(maker, *requests).select(".chart b")]

    planned = chart("stage:rules", "save", 'secret:"Lays eggs"', "rivals:4")
    assert (planned[0], planned[-1]) == (5, 1)
    assert chart("swap:2:" + send(maker).select_one(".planned img")["alt"])[2] == planned[1]
    assert chart("earlier:3")[:2] == planned[:2]
    while "Cross out" in (steps := [one.text[3:].strip() for one in send(maker).select(".planned b")]):
        send(maker, f"drop:{steps.index('Cross out')}")
    assert chart() == [5]
    assert "Rivals are left" in send(maker).text
    send(maker, "title:Mine", "save")
    assert [step.kind for step in load_lesson("mine").steps[1:3]] == ["predict", "investigate"]


def test_two_requests_from_one_frame_drop_one_clue(maker):
    planned = len(send(maker, "stage:rules", "save", 'secret:"Lays eggs"', "rivals:4").select(".chart b"))
    twice(maker, "drop", "1")
    assert len(send(maker).select(".chart b")) == planned - 1 > 1


def test_saving_never_replaces_another_without_asking(maker, tmp_path):
    send(maker, "stage:rules", "save", "title:../Cross it out", "save")
    file = tmp_path / "lessons/cross-it-out-2.toml"
    send(maker, "stage:start", "lesson-on:animals", "title:../Cross it out", "prompt:0:Changed")
    assert "Replace the lesson “../Cross it out”?" in send(maker, "save").text
    send(maker, "stay", "confirm")
    assert "Changed" not in file.read_text()
    send(maker, "save", "confirm")
    assert ([*file.parent.iterdir()], "Changed" in file.read_text()) == ([file], True)
    file.write_text(file.read_text() + "\n")
    assert "changed somewhere else" in send(maker, "save").text


def test_a_failed_save_leaves_the_old_file_and_no_scraps(tmp_path, monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    writing.save(path := tmp_path / "a.toml", b"old", replace=False)
    with pytest.raises(writing.AlreadyThere):
        writing.save(path, b"new", replace=False)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ikyd.IkydError, match="No space left"):
        writing.save(path, b"new", replace=True)
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("a.toml", b"old")]


def test_a_colleague_needs_only_the_one_file(maker, tmp_path, monkeypatch):
    send(maker, "stage:rules", "save", "title:Mine", "save")
    sent, deck = (tmp_path / "lessons/mine.toml").read_bytes(), load_lesson("mine").deck
    monkeypatch.setenv(DATA, str(tmp_path / "theirs"))
    theirs = upload(ikyd.make(), "mine.toml", sent)
    assert "is now on the home page" in send(theirs).text
    assert packed(load_lesson("mine").deck) == packed(ikyd.load_deck("animals")) == packed(deck)
    send(upload(theirs, "mine (1).toml", sent), "confirm")
    assert [len([*(tmp_path / "theirs" / kind).iterdir()]) for kind in ("lessons", "decks")] == [1, 1]


@pytest.mark.parametrize("deck", ["private", "private.csv", "../private.csv", "notes.txt"])
def test_a_lesson_cannot_show_a_stray_file_beside_it(write, deck):
    write("private.csv", "site,password\nbank,hunter2\n")
    write("notes.txt", "name\nhunter2\n")
    with pytest.raises(ikyd.IkydError, match="there is no deck called"):
        load_lesson(write("a.toml", lesson_text(deck=deck)))


def test_the_command_makes_a_lesson_and_does_not_overwrite_it(write, tmp_path):
    def new(*more):
        command = [
            *IKYD,
            "new",
            "lesson",
            "--deck",
            write("a.xlsx", workbook(ANIMALS)),
            "--data",
            tmp_path,
            *more,
        ]
        return subprocess.run(command, input="1\n", capture_output=True, text=True, timeout=120)

    assert new("--title", "Fur", "--secret", "fur", "--rivals", "3", "--ages", "11-15").returncode == 0
    again = new("--title", "Fur")
    assert (again.returncode, "--force" in again.stderr) == (2, True)
    lesson = load_lesson(tmp_path / "lessons/fur.toml")
    assert (str(lesson.puzzle.secret), len(lesson.puzzle.remaining), lesson.ages) == (
        "The animal has fur.",
        4,
        (11, 15),
    )


def test_a_column_that_only_numbers_the_rows_gets_no_rule_card():
    frame = pd.DataFrame(ANIMALS[1:], columns=ANIMALS[0])
    deck = ikyd.load_deck(frame.assign(**{"No.": range(1, len(frame) + 1)}))
    assert "No." in deck.to_frame()
    assert [rule for rule in deck.rules if "No." in rule.text] == []


@pytest.mark.parametrize("strikes_a_rival", [False, True])
def test_saving_the_deck_again_keeps_the_lesson_in_hand(maker, strikes_a_rival):
    def lesson():
        return maker._presenter.screen._bench.lesson

    send(maker, "stage:rules", "save", "secret:Fur", "title:Mine", "prompt:1:Look!", "drop:2")
    before, cards = lesson(), [*maker._presenter.screen._bench.deck.rules][::-1]
    place = next(
        at
        for at, rule in enumerate(cards)
        if rule != before.puzzle.secret and (rule in before.listed_rules) == strikes_a_rival
    )
    send(maker, "stage:rules", f"strike:{place}", "save")
    after = lesson()
    assert after.deck is not before.deck
    assert (after.title, after.puzzle.secret) == ("Mine", before.puzzle.secret)
    assert cards[place] not in after.listed_rules
    assert strikes_a_rival or after.steps == before.steps


def test_rivals_keep_to_the_facts_on_the_card_and_the_secrets_own_is_added(maker):
    send(
        maker,
        *(f"showing:{AT(title)}:card" for title in ("Habitat", "Legs")),
        "stage:lesson",
        "secret:Fur",
        "save",
    )
    lesson = load_lesson("a-secret-rule-animals")
    assert lesson.deck.card("cat").face.caption.split("\n")[1:] == ["habitat: farm", "legs: 4", "fur: yes"]
    assert {cell.column for rule in lesson.listed_rules for cell in cells(rule.formula)} == {
        "Habitat",
        "Legs",
        "Fur",
    }


def test_check_names_a_rule_that_the_cards_do_not_show_and_a_secret_shown_as_its_twin(write):
    write("zoo.csv", "name,mass,flies,legs\nlion,200,no,4\nowl,2,yes,2\nox,700,no,4\n")
    write("zoo.deck.toml", 'format = 1\n[look]\ncaption = "{name}\\n{legs} legs"\nevident = ["flies"]')
    text = 'format = 1\ntitle = "T"\ndeck = "zoo"\nsecret = "flies"\nrules = ["mass >= 300", "legs = 2"]\n'
    assert unfair(load_lesson(write("a.toml", text + '[[steps]]\nkind = "state-rule"'))) == [
        "“The mass is 300 or more” can’t be judged from the cards, which don’t show “mass”.",
        "The secret “Flies” is shown as its twin on the list, “Has exactly 2 legs”. "
        "To keep yours, put it on the list.",
    ]


def test_the_maker_asks_once_for_words_that_it_cannot_find(maker):
    send(maker, "stage:start")
    upload(maker, "a.csv", b"name,Catsize,Give Birth\nox,y,y\nant,n,n\nrat,n,y\nemu,y,n\n")
    assert [one.text.split(".")[0] for one in send(maker).select("summary.stuck")] == [
        "The entry under “Catsize” is yes"
    ]
    page = send(maker, "said-yes:1:is bigger than a cat")
    assert not page.select("summary.stuck")
    assert "The card is not bigger than a cat." in send(maker, "stage:rules").text
