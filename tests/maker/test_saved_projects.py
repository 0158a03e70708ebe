"""A teacher can reopen, rename, copy, send and delete what the maker has saved."""

import shutil
from pathlib import Path

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.files.decks import packed
from ikyd.files.paths import BUILT_IN
from ikyd.files.schema import toml_data
from tests.deductions import ON_CARDS
from tests.presses import pictured, send, upload
from tests.samples import ANIMALS, AT, library, load_lesson, workbook

RELEASED = Path(__file__).parents[1] / "release" / "format-1"


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    for kind in ("decks", "lessons"):
        shutil.copytree(RELEASED / kind, tmp_path / kind)
    return ikyd.make()


@pytest.fixture
def made(maker):
    send(
        upload(maker, "animals.xlsx", workbook(ANIMALS)),
        "stage:rules",
        "save",
        "secret:Fur",
        "title:Fur",
        "save",
    )
    send(maker, "stage:start")
    return maker


def titles():
    return [cover.title for cover in library().listings.values()]


def every_stage(maker):
    return send(maker, "stage:cards", "stage:table", "stage:rules", "stage:lesson")


@pytest.mark.parametrize("name", [*library().listings, "made", "every-setting"])
def test_a_lesson_is_copied_reopened_and_saved_with_nothing_lost(maker, tmp_path, name):
    before, original = (
        load_lesson(name),
        next(filter(Path.exists, (folder / "lessons" / f"{name}.toml" for folder in (tmp_path, BUILT_IN)))),
    )
    send(maker, f"copy:lesson:{name}")
    every_stage(maker)
    assert "is now on the home page" in send(maker, f"title:{before.title}", "save").text
    (copy,) = (tmp_path / "lessons").glob("*copy*")
    assert load_lesson(copy).source == before.source
    comments = {line for line in original.read_text("utf-8").split("\n") if line.startswith("#")}
    assert comments <= {*copy.read_text("utf-8").split("\n")}


@pytest.mark.parametrize("name", ["pets", "zoo", "things", "weather", "playing-cards"])
def test_a_deck_is_reopened_and_saved_with_nothing_lost(maker, tmp_path, name):
    before = packed(ikyd.load_deck(name))
    send(maker, f"open:deck:{name}", "stage:cards", "stage:table", "stage:rules", "save", "confirm")
    assert packed(ikyd.load_deck(tmp_path / "decks" / f"{name}.deck.toml")) == before
    assert (tmp_path / "decks/pets.csv").exists()


def test_a_corrected_title_leaves_one_lesson_under_the_same_key(made):
    send(
        made,
        "open:lesson:fur",
        "title:Furry",
        "save",
        "stage:start",
        "rename:lesson:fur",
        "new-name:Furs",
        "renamed",
    )
    assert ([title for title in titles() if "Fur" in title], load_lesson("fur").title) == (["Furs"], "Furs")


def test_a_saved_lessons_columns_and_cards_can_be_changed_and_its_rules_follow(made):
    first = load_lesson("fur").steps[1].card
    row = [row[0] for row in ANIMALS[1:]].index(first)
    send(
        made,
        "open:lesson:fur",
        "stage:cards",
        f"cell:0:{row}:Rex",
        "stage:table",
        f"rename-column:{AT('Fur')}:Hair",
    )
    send(made, f"role:{AT('Weight (kg)')}:skip", "stage:lesson", "save")
    lesson = load_lesson("fur")
    assert (lesson.puzzle.secret.text, lesson.steps[1].card) == ("Hair", "Rex")
    assert "\nhair: " in lesson.deck.card("Rex").face.caption
    assert not lesson.deck.find_column("Weight (kg)")


def test_a_lesson_that_loses_its_secrets_column_says_so_and_can_be_planned_afresh(made):
    page = send(made, "open:lesson:fur", "stage:table", f"role:{AT('Fur')}:skip", "stage:lesson", "save")
    assert "can’t be played yet" in page.text
    assert load_lesson("fur").puzzle.secret.text == "Fur"
    send(made, "plan", "confirm", "save")
    assert "Fur" not in load_lesson("fur").puzzle.secret.text


def test_a_new_column_of_a_saved_deck_gets_rule_cards_and_struck_ones_stay_away(made):
    send(made, "open:deck:animals", "strike:0", "save", "stage:start")
    before = [rule.text for rule in ikyd.load_deck("animals").rules]
    send(made, "open:deck:animals", "stage:cards", "new-title:Is cute", "add-column")
    at = len(packed(ikyd.load_deck("animals")).header) + 1
    send(made, *(f"cell:{at}:{row}:y" for row in range(0, 26, 2)), "stage:rules", "save")
    assert [rule.text for rule in ikyd.load_deck("animals").rules] == [*before, '"Is cute"', 'not "Is cute"']


def test_an_edit_that_would_spoil_a_lesson_is_refused(maker):
    send(maker, "copy:lesson:cross-it-out")
    steps = send(maker).select(".planned b")
    page = send(maker, "swap:2:no such card")
    assert ("That would spoil the lesson" in page.text, page.select(".planned b")) == (True, steps)
    assert "Plan this lesson afresh?" in send(maker, "secret:color = pink").text


def test_a_deck_is_renamed_and_deleted_and_the_lessons_that_name_it_still_play(maker, write, tmp_path):
    rule = ikyd.load_deck("pets").rules[0].text.replace('"', '\\"')
    write(
        "lessons/p.toml",
        f'format = 1\ntitle = "P"\ndeck = "pets"\nsecret = "{rule}"\n[[steps]]\nkind = "state-rule"',
    )
    cards = packed(load_lesson("p").deck).cards
    assert "already a deck" in send(maker, "rename:deck:pets", "new-name:Shapes", "renamed").text
    send(maker, "new-name:Our pets", "renamed")
    assert load_lesson("p").deck.name == "our-pets"
    send(maker, "delete:deck:our-pets", "confirm")
    assert packed(load_lesson("p").deck).cards == cards
    assert "our-pets" not in library().deck_names
    assert {path.name for path in tmp_path.glob("deleted/*/*")} == {"our-pets.csv", "our-pets.deck.toml"}


def test_deleting_asks_first_and_a_broken_lesson_can_be_deleted(maker, write):
    path = write("lessons/broken.toml", "format = ")
    assert "not valid TOML" in send(maker, "delete:lesson:broken", "stay").text
    assert path.exists()
    send(maker, "delete:lesson:broken", "confirm", "delete:lesson:../classes", "confirm")
    assert not path.exists()


def test_what_is_sent_holds_its_deck(maker):
    file = maker._presenter.screen.act("send", "lesson:every-setting")
    assert toml_data(file.content.decode())["deck"]["cards"]


def test_a_draft_survives_a_reload_at_every_stage_and_goes_once_it_is_saved(maker, tmp_path):
    upload(maker, "animals.xlsx", workbook(ANIMALS))
    for presses in (
        [f"role:{AT('Legs')}:text"],
        ["stage:cards", "cell:0:0:Tom"],
        ["stage:rules", "strike:1", "reword:2:Mine"],
        ["stage:lesson", "prompt:1:Look!", "title:Draft", "drop:2"],
    ):
        before = send(maker, *presses).select_one(".rows")
        maker = ikyd.make()
        after = send(maker).select_one(".rows")
        assert after.text == before.text
        assert [one.get("value") for one in after.select("input")] == [
            one.get("value") for one in before.select("input")
        ]
    send(maker, "stage:start")
    maker = ikyd.make()
    send(maker, "resume:" + send(maker).select_one("[data-do=resume]")["data-value"], "save")
    assert ("Draft" in titles(), [*tmp_path.glob("maker-drafts/*")]) == (True, [])


def test_a_damaged_draft_costs_only_itself(maker, tmp_path):
    upload(maker, "animals.xlsx", workbook(ANIMALS))
    (draft,) = tmp_path.glob("maker-drafts/*")
    draft.write_bytes(draft.read_bytes()[:400])
    assert "That draft is damaged" in send(ikyd.make(), f"resume:{draft.stem}").text


def test_a_copy_of_the_lesson_on_grids_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    send(ikyd.make(), "copy:lesson:whoever-is-older", "title:Mine", "make-lesson")
    (path,) = (tmp_path / "lessons").iterdir()
    mine, ours = ikyd.load_lesson(path), ikyd.load_lesson("whoever-is-older")
    assert (mine.title, mine.steps) == ("Mine", ours.steps)


@pytest.mark.parametrize("name", ON_CARDS)
def test_the_maker_changes_the_words_of_a_copy_and_loses_nothing(tmp_path, monkeypatch, name):
    monkeypatch.setenv(DATA, str(tmp_path))
    maker = ikyd.make()
    send(maker, f"copy:lesson:{name}", "prompt:0:My own words.", "save")
    (path,) = (tmp_path / "lessons").iterdir()
    mine, ours = ikyd.load_lesson(path), ikyd.load_lesson(name)
    assert (mine.steps[0].text, mine.steps[1:]) == ("My own words.", ours.steps[1:])
    assert "My own words." in send(maker, "preview").text
    data = path.read_bytes()
    path.unlink()
    assert "is now on the home page" in send(upload(ikyd.make(), "sent.toml", data)).text
    assert pictured(send(ikyd.home()))


def test_a_deduction_lesson_follows_a_renamed_suspect_and_a_renamed_column(maker, write, tmp_path):
    ikyd.load_lesson("who-is-it").save(write("lessons/mine.toml", ""))
    row = ikyd.load_deck("monsters").card("Grub").index
    send(maker, "home", "open:lesson:mine", "stage:cards", f"cell:0:{row}:Gus", "stage:table")
    send(maker, "rename-column:3:antlers", "stage:lesson", "save")
    lesson = load_lesson("mine")
    assert (lesson.puzzle.secret_card.name, len(lesson.puzzle.remaining)) == ("Gus", 12)
    assert (lesson.steps[1].clue, lesson.steps[8].questions[0]) == ("antlers", "antlers")
