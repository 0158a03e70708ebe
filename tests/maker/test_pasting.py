"""A pasted logic-grid puzzle is checked, corrected and made into a lesson."""

import tomllib

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.inference.deduction.grids import grid_suspects
from ikyd.inference.deduction.grids.grid_rule import grid_rule
from ikyd.maker.clue_chips import readings_of, rule_of
from ikyd.maker.kept_puzzle import looks_like_a_puzzle
from ikyd.screens.maker.puzzle_text import EXAMPLE
from tests.presses import send, stage, upload
from tests.teaching.grids.puzzles import CLUES, EVERY_STEP, PETS, SOLVE, saved

TEXT = """Three pets

Each friend has one *special* pet.

person: Ann, Bo, Cy
pet: cat, dog, fish
age: 7, 8, 9

1. The cat's owner is 2 years older than the dog's owner.
2. Ann is 7.
3. Bo does not have the cat.

Who has the fish?"""
RIDDLE = "Bo sneezes at whiskers."
UNREAD = TEXT.replace("Bo does not have the cat.", RIDDLE)
SURE = "One solution, and no doubts"
# The ids of the items.
ANN, BO, CY, CAT, DOG, FISH = range(6)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))


def pasted(text):
    maker = ikyd.make()
    send(maker, "paste-puzzle", f"puzzle-text:{text}", "stage:clues")
    return maker


def said(page, where):
    return " ".join(" ".join(one.text for one in page.select(where)).split())


def counts(page):
    return [one.text.removesuffix(" left") for one in page.select(".paste-count")]


def rule_in(page):
    return page.select("[data-input=clue-rule]")[0]["value"]


def file_of(folder, name="three-pets"):
    return tomllib.loads((folder / f"lessons/{name}.toml").read_text(encoding="utf-8"))


def test_the_example_is_read_with_nothing_to_remark_on():
    maker = ikyd.make()
    page = send(maker, "paste-puzzle", "example", "stage:clues")
    assert said(page, ".paste-summary") == SURE
    assert not page.select(".paste-solutions")
    assert "Cleo tarts $1" in said(send(maker, "solution"), ".paste-solutions :is(th, td)")
    assert send(maker, "stage:text", "puzzle-text:Mine", "example").select(".dialog")
    assert said(send(maker, "stay"), "textarea") == "Mine"


def test_one_press_makes_a_lesson_in_the_authors_words(tmp_path):
    maker = pasted(TEXT)
    assert counts(send(maker)) == ["6", "2", "1"]
    page = send(maker, "make-lesson")
    assert (stage(page), "is now on the home page" in said(page, ".notices")) == ("lesson", True)
    story, solve, ending = file_of(tmp_path)["steps"]
    assert (story["text"], solve["prompt"]) == (r"Each friend has one \*special\* pet.", "Who has the fish?")
    assert [clue["text"] for clue in solve["told"]] == [line[3:] for line in TEXT.splitlines()[8:11]]
    for page in (send(maker, "preview"), send(maker, "next")):
        assert not page.select(".stair-yes, .stair-no, .stair-world")
    ticks = [f"mark:{box}" for box in ("0.4", "1.5", "2.3", "0.6", "1.7", "2.8") for _tap in "xy"]
    page = send(maker, *ticks, "check", "next")
    assert ending["text"] in said(page, ".stage")  # The teacher's box has just what a student reads.
    assert [one.text for one in page.select(".chart li b")] == ["36", "6", "2", "1"]


def test_the_worksheet_and_the_key_are_downloaded():
    screen = pasted(TEXT)._presenter.screen
    screen.act("make-lesson", "")
    sheet, key = (screen.act("print-lesson", part) for part in ("worksheet", "key"))
    assert (sheet.name, key.name) == ("three-pets-worksheet.pdf", "three-pets-key.pdf")
    assert sheet.content[:4] == key.content[:4] == b"%PDF"


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        (TEXT, True),
        (EXAMPLE, True),
        (TEXT.replace("Ann, Bo, Cy", "Ann, Bo"), True),
        ("Three friends have pets.\n1. Ann has the cat.\n2. Bo has no dog.\n3. Cy is the oldest.", True),
        ("name\tlegs\tnote\ncat\t4\tIt sleeps all day.\nhen\t2\tIt lays an egg.", False),
        ("1. The cat sat down.\n2. A dog ran by.\n3. The hen laid an egg.", False),
        ("cat\ndog\nfish", False),
    ],
)
def test_a_puzzle_is_told_from_a_table(text, is_one):
    assert looks_like_a_puzzle(text) == is_one


def test_a_puzzle_in_the_box_for_a_table_leads_here_and_can_be_sent_back():
    maker = upload(ikyd.make(), "my cards.txt", TEXT.encode())
    assert (stage(send(maker)), send(maker).select("textarea")[0].text.strip()) == ("text", TEXT)
    assert stage(send(maker, "as-table")) == "table"


def test_a_text_that_is_refused_is_kept_whole():
    text = "No lists here. " * 1500
    assert "Paste just one" in said(send(pasted(text)), ".notices")
    assert send(ikyd.make()).select("textarea")[0].text.lstrip() == text


def test_chips_correct_a_clue_and_that_outlasts_a_reload_and_an_edit_of_the_text():
    maker = pasted(UNREAD)
    page = send(maker, "make-lesson")
    assert said(page, ".paste-summary h3") == "More than one solution"
    assert said(page, "[data-do=solution]") == "Show two solutions"
    assert RIDDLE in said(page, "li:has(.paste-doubt)")
    assert "needs exactly one solution. There is more than one" in said(page, ".notices")
    page = send(maker, "change-clue:3", "clue-chip:0:holds:no")
    assert "Choose an item for each letter." in said(page, ".paste-built")
    assert rule_in(send(maker, f"clue-item:0:{CAT}")) == "not pet(Bo) = cat"
    maker = ikyd.make()
    assert said(send(maker), ".paste-summary") == SURE
    moved = UNREAD.replace("cat, dog, fish", "fish, dog, cat").replace("2. Ann is 7.\n3.", "2.")
    page = send(maker, "stage:text", f"puzzle-text:{moved}", "stage:clues", "change-clue:2")
    assert rule_in(page) == "not pet(Bo) = cat"
    assert send(maker, "stage:text", f"puzzle-text:{TEXT}", "stage:clues").select("small") == []
    page = send(maker, "stage:text", f"puzzle-text:{UNREAD}", "stage:clues")
    assert said(page, ".paste-summary") == SURE


@pytest.mark.parametrize(
    ("presses", "rule"),
    [
        (["clue-chip:0:direction:less"], "age(dog) = age(cat) + 2"),
        (["clue-slot:0:1", f"clue-item:0:{CAT}"], "age(dog) = age(cat) + 2"),
        (["clue-chip:0:amount:"], "age(cat) > age(dog)"),
        (["clue-chip:0:amount:1", "clue-chip:0:limit:at least"], "age(cat) >= age(dog) + 1"),
        (["clue-chip:0:form:beside"], "abs(age(cat) - age(dog)) = 1"),
        (["clue-chip:0:form:end"], "age(cat) = 7 xor age(cat) = 9"),
        (["clue-slot:0:1", "clue-letters:0:fewer"], "age(cat) > 7"),
        (
            ["add-statement", f"clue-item:1:{BO}", f"clue-item:1:{FISH}"],
            "age(cat) = age(dog) + 2 and pet(Bo) = fish",
        ),
        (["add-statement", f"clue-item:1:{BO}", f"clue-item:1:{FISH}", "drop-statement:0"], "pet(Bo) = fish"),
    ],
)
def test_each_row_of_chips_changes_its_part(presses, rule):
    page = send(pasted(TEXT), "change-clue:1", "clue-chip:0:direction:more", *presses)
    assert rule_in(page) == rule


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("pet(Bo) != cat", ["is"]),
        ("pet(Ann) in (cat, dog)", ["either"]),
        ("pet(Ann) = cat or age(Ann) = 7", ["any"]),
        ("age(dog) + 2 = age(cat)", ["comparison"]),
        ("age(Ann) <= 8", ["comparison"]),
        ("different(person(cat), person(7), person(Bo))", ["different"]),
        ("age(Ann) < age(Bo) and pet(Cy) = fish", ["comparison", "is"]),
        ("age(Ann) + age(Bo) = age(cat) + 8", []),
    ],
)
def test_the_chips_of_a_written_rule_mean_just_what_it_does(text, forms):
    grid = ikyd.grid(PETS)
    readings = readings_of(grid_rule(grid, text))
    assert [reading.form for reading in readings] == forms
    if readings:
        assert ikyd.suspects(grid).follows(f"({text}) iff ({rule_of(readings, grid).text})")


def test_a_typed_rule_is_kept_while_it_is_refused_and_a_clash_is_marked():
    page = send(pasted(TEXT), "change-clue:3", "clue-rule:age(Bob) = 7", "use-rule")
    assert "Bob" in said(page, ".paste-editor .notice")
    maker = ikyd.make()
    assert rule_in(send(maker, "change-clue:3")) == "age(Bob) = 7"
    page = send(maker, "clue-rule:age(Bo) = 7", "use-rule")
    assert "clues 2 and 3 can’t be true together" in said(page, ".paste-summary")
    assert (said(page, ".paste-summary h3"), page.select("[data-do=solution]")) == ("No solution", [])
    assert [one["data-key"] for one in page.select("li:has(.paste-clash)")] == ["clue-2", "clue-3"]
    assert said(send(maker, "read-words"), ".paste-summary") == SURE


def test_clues_are_added_reworded_and_left_out(tmp_path):
    maker = pasted(TEXT)
    page = send(maker, "add-clue", "add-clue", "clue-words:Cy has the cat.", "read-words")
    assert "could be left out" in said(page, ".paste-summary")
    page = send(maker, "change-clue:3", "leave-out:3")
    assert (counts(page), "from 1, with no gaps" in said(page, ".paste-summary")) == (
        ["6", "2", "2", "1"],
        True,
    )
    page = send(maker, "confirm-clue:2", "change-clue:2", "clue-words:Ann is 8.", "change-clue:2")
    assert "Its words have changed" in said(page, "[data-key=clue-2] .paste-doubt")
    send(maker, "change-clue:2", "clue-words:Ann is seven.", "make-lesson")
    told = file_of(tmp_path)["steps"][1]["told"]
    assert [clue["text"] for clue in told[1:]] == ["Ann is seven.", "Cy has the cat."]


def test_open_doubts_are_asked_about_and_an_unread_clue_keeps_its_number(tmp_path):
    maker = pasted(TEXT.replace("2. Ann is 7.\n3.", f"2. {RIDDLE}\n3. Ann is 7.\n4."))
    assert "not sure of clue 2" in said(send(maker, "make-lesson"), ".dialog")
    assert not (tmp_path / "lessons").exists()
    send(maker, "confirm")
    assert file_of(tmp_path)["steps"][1]["told"][1] == {"rule": "any card", "text": RIDDLE}
    assert said(send(maker, "stage:clues", "confirm-clue:2"), ".paste-summary h3") == SURE
    assert (
        said(send(maker, "make-lesson", "stage:start", "open:lesson:three-pets"), ".paste-summary h3") == SURE
    )


def test_an_order_can_be_given_and_taken_away():
    text = "kid: Ann, Bo, Cy\nhat: red, green, blue\n1. Ann has the red hat.\n2. Bo has the green hat."
    maker = pasted(text)
    page = send(maker, "ordered:hat", "change-clue:2", "clue-rule:hat(Bo) < hat(Cy)", "use-rule")
    assert ("red < green < blue" in said(page, ".paste-categories"), counts(page)) == (True, ["2", "1"])
    assert "doesn’t fit these categories" in said(send(maker, "ordered:hat"), ".paste-doubt")


def test_a_category_that_we_added_can_be_taken_away():
    maker = pasted(f"{TEXT}\n4. Ann is next to Bo, on the left.".replace("\n\nWho has the fish?", ""))
    assert "position" in said(send(maker), ".paste-categories")
    page = send(maker, "added-category:position", "leave-out:4")
    assert said(page, ".paste-summary") == SURE


def test_a_count_that_is_refused_fails_nothing(monkeypatch):
    counted = grid_suspects._counted
    monkeypatch.setattr(
        grid_suspects, "_counted", lambda grid, told: counted(grid, told) if len(told) != 1 else None
    )
    maker = pasted(TEXT)
    assert counts(send(maker)) == ["Too slow to count", "2", "1"]
    assert "too long to count" in said(send(maker, "make-lesson"), ".notices")


def test_a_lesson_that_was_written_by_hand_keeps_all_but_what_is_corrected(tmp_path):
    second = {"kind": "new-secret"}, SOLVE
    saved(tmp_path, *EVERY_STEP, *second, grid={"pictures": {"cat": "🐱"}, "noun": "child"})
    expected = file_of(tmp_path, "pets")
    maker = ikyd.make()
    assert counts(send(maker, "open:lesson:pets")) == ["6", "2", "1"]
    send(maker, "make-lesson")
    assert file_of(tmp_path, "pets") == expected

    send(maker, "stage:clues", "change-clue:2", f"clue-item:0:{BO}", "change-clue:3", f"clue-item:0:{ANN}")
    assert "not in this lesson yet" in said(send(maker, "stage:lesson"), ".notice")
    assert "corrections first" in said(send(maker, "correct-clues:1"), ".notices")
    send(maker, "stage:clues", "make-lesson")
    expected["steps"][2]["clue"], expected["steps"][3]["told"] = "age(Bo) = 7", ["not pet(Ann) = cat"]
    assert file_of(tmp_path, "pets") == expected

    text = send(maker, "correct-clues:1", "stage:text").select("textarea")[0].text
    send(maker, f"puzzle-text:{text.replace('fish', 'newt')}", "stage:clues", "make-lesson")
    *_earlier, opening, solve = file_of(tmp_path, "pets")["steps"]
    assert solve["told"] == CLUES
    assert opening["grid"]["categories"] == PETS | {"pet": ["cat", "dog", "newt"]}
    assert (opening["grid"]["pictures"], opening["grid"]["noun"]) == ({"cat": "🐱"}, "child")


CORRECTING = ("change-clue:3", "clue-rule:pet(Bo) != cat", "use-rule")
ADDING = ("add-clue", "clue-words:Bo has the fish.")
SAME_FRIENDS = TEXT[: TEXT.index("1.")] + "1. Cy has the dog.\n2. Bo is 9.\n3. Ann has the fish.\n4. Cy is 8."


def edited(maker, text):
    return send(maker, "stage:text", f"puzzle-text:{text}", "stage:clues")


def checked(page):
    return [one["data-key"] for one in page.select("li:has(small)") if "Checked" in one.text]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (EXAMPLE, "the-bake-sale"),
        (EXAMPLE.replace("The bake sale", "Three pets"), "three-pets-2"),
        (EXAMPLE.replace("The bake sale", "Three Pets!"), "three-pets-2"),
        (SAME_FRIENDS, "three-pets-2"),
        (TEXT.replace("Three pets", "More pets").replace("Bo does", "Cy does"), "more-pets"),
    ],
    ids=["another", "same title", "same file name", "same items", "variant"],
)
def test_another_puzzle_is_a_new_lesson_that_leaves_the_first_alone(tmp_path, text, name):
    maker = pasted(TEXT)
    send(maker, *ADDING, "make-lesson")
    first = file_of(tmp_path)
    page = edited(maker, text)
    assert "will be a new lesson. “Three pets” is kept" in said(page, ".notices")
    assert "Bo has the fish." not in said(page, ".paste-words")
    page = send(maker, "make-lesson", "stage:start")
    assert {path.stem for path in tmp_path.glob("lessons/*")} == {"three-pets", name}
    assert (file_of(tmp_path), page.select("[data-do=resume]")) == (first, [])


@pytest.mark.parametrize("way", [[], ["paste-puzzle"]])
def test_a_puzzle_that_was_not_saved_outlasts_the_next_one(way):
    maker = pasted(UNREAD)
    send(maker, *CORRECTING, *ADDING, "stage:text", *way, f"puzzle-text:{EXAMPLE}", "stage:clues")
    maker = ikyd.make()
    assert "muffins" in said(send(maker), ".paste-words")
    _latest, first = send(maker, "stage:start").select("[data-do=resume]")
    page = send(maker, f"resume:{first['data-value']}")
    assert (checked(page), counts(page)) == (["clue-3"], ["6", "2", "1", "1"])
    assert send(maker, "stage:text").select("textarea")[0].text.strip() == UNREAD


def test_a_text_that_is_no_puzzle_can_be_taken_back():
    maker = pasted(UNREAD)
    send(maker, *CORRECTING)
    assert stage(edited(maker, "Milk and eggs")) == "text"
    assert checked(send(maker, "earlier-text", "confirm", "stage:clues")) == ["clue-3"]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("Bo", "Bo Jr", 'pet("Bo Jr") != cat'),
        ("cat", "hen", "pet(Bo) != hen"),
        ("pet:", "pal:", "pal(Bo) != cat"),
    ],
)
def test_corrections_follow_a_new_name(old, new, rule):
    maker = pasted(UNREAD)
    send(maker, *CORRECTING, *ADDING)
    page = edited(maker, UNREAD.replace(old, new))
    assert (said(page, ".paste-summary h3"), checked(page)) == (SURE, ["clue-3"])
    assert said(page, "[data-key=clue-4] .paste-words") == "Bo has the fish.".replace(old, new)
    assert rule_in(send(maker, "change-clue:3")) == rule


def test_a_correction_that_new_words_cost_is_told_at_its_clue():
    maker = pasted(UNREAD)
    send(maker, *CORRECTING)
    page = edited(
        maker, UNREAD.replace(f"3. {RIDDLE}", "3. Ann has the dog.\n4. Bo sneezes at long whiskers.")
    )
    assert "without your correction" in said(page, "[data-key=clue-4] .paste-doubt")
    assert not page.select("[data-key=clue-3] .paste-doubt")
    assert "without your" not in said(send(maker, "confirm-clue:4"), ".paste-doubt")


def test_the_text_lists_what_was_changed_under_clues_until_it_has_it_too():
    maker = pasted(TEXT)
    page = send(maker, *ADDING, "change-clue:2", "clue-words:Ann is seven.", "leave-out:3", "stage:text")
    assert said(page, ".paste-changes") == (
        "Clue 2 is reworded: Ann is seven. Clue 3 is left out. Clue 4 is added: Bo has the fish."
    )
    text = TEXT.replace("is 7", "is seven").replace("the cat.", "the cat.\n4. Bo has the fish.")
    assert len(counts(edited(maker, text))) == 4
    assert said(send(maker, "stage:text"), ".paste-changes") == "Clue 3 is left out."


def test_a_lesson_that_is_opened_again_calls_no_clue_checked_until_it_is():
    maker = pasted(TEXT)
    assert checked(send(maker, "make-lesson", "stage:start", "open:lesson:three-pets")) == []
    assert checked(send(maker, "confirm-clue:2")) == ["clue-2"]
