"""A kiosk invites a visitor to a venue's own activities, as they were written, and keeps nothing."""

import gc
import shutil
import sqlite3
import weakref
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

import ikyd
from ikyd import IkydError
from ikyd.drawing.pictures import emoji_image
from ikyd.english.reading.reader import understood
from ikyd.files.paths import BUILT_IN
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import LessonRecipe
from ikyd.screens.kiosk import screen as kiosk_module
from ikyd.screens.kiosk.forgetting import forget_the_visit
from ikyd.screens.kiosk.venue_pictures import venue_image
from ikyd.teaching.lessons.loading import form_with_deck
from tests.classes import Device
from tests.deductions import COURSE
from tests.presses import send
from tests.samples import load_lesson
from tests.serving.kiosks import kiosk_screen

OWN = """format = 1
title = "The ferry"
idea = "Who may board?"
takeaway = "Thank you for sailing."
picture = "⛴️"
deck = "characters"
secret = "color = pink"
rules = ["color = pink", "color = blue"]
[[steps]]
kind = "tell"
text = "The captain is fussy."
clues = ["pink cat 3"]
"""
PROSE = (
    '<h1>Notes</h1><p>See <a href="https://example.org/">our *shop*</a>, or <a href="#End">the end</a>.</p>'
)


@pytest.fixture(autouse=True)
def no_forgetting(monkeypatch):
    """Emptying the caches after each of these many visits would slow every later test."""
    monkeypatch.setattr(kiosk_module, "forget_the_visit", lambda: None)


def notes(_path):
    recipe = LessonRecipe(
        key="trap", title="Trap", lesson=form_with_deck(load_lesson("the-2-4-6-trap")), whole_class=True
    )
    return Booklet("notes", "Notes", [PROSE, recipe])


def visitor(*names, **options):
    return Device(kiosk_screen(*names, booklet_of=notes, **options))


def secret(device):
    visit = device.presenter.screen.innermost
    return str(visit.lesson.puzzle.secret) if hasattr(visit, "lesson") else str(visit.match.game.hands)


@pytest.mark.parametrize("activity", ["line", "rings", "cross-it-out"])
def test_each_visitor_gets_a_fresh_puzzle_with_no_way_out_but_the_next_person(activity):
    kiosk, secrets = visitor(activity), set()
    invitation = kiosk.look()
    while len(secrets) < 2:
        page = kiosk.press("begin").look()
        secrets.add(secret(kiosk))
        assert [button.text for button in page.select("[data-do=home]")] == ["Next person"]
        assert not page.select("a, [data-do=set-up], [data-do=whole-class], [data-do=hand-in]")
        assert kiosk.press("home").look() == invitation
        assert kiosk.frame["serial"] < 100


@pytest.mark.parametrize("name", ["w2", "G1", "K3", *COURSE])
def test_a_kiosk_has_a_fresh_puzzle_in_deduction_for_each_visitor(name):
    kiosk, pages = visitor(name), set()
    assert "Can you work it out?" in kiosk.text
    while len(pages) < 2:
        pages.add(str(kiosk.press("begin").look().select(".statements, .lineup")))
        assert kiosk.press("home").frame["serial"] < 30


def test_idleness_brings_a_warning_and_staying_loses_nothing():
    kiosk = visitor("line")
    playing = kiosk.press("begin", "close", "hint").look()
    warning = kiosk.press("idle").look()
    assert "Are you still there?" in warning.text
    assert not warning.select("[data-idle]")
    assert kiosk.press("stay").look() == playing
    assert "Let’s find out" in kiosk.press("idle", warning.select_one(".dialog [data-auto]")["data-do"]).text
    assert not kiosk.look().select("[data-idle]")


def test_a_fresh_puzzle_can_be_solved():
    kiosk = visitor("cross-it-out").press("begin", "next", "check", "next")
    rule = kiosk.presenter.screen.innermost.lesson.puzzle.secret.text
    assert (
        "Next person" in kiosk.press(f"pick:{rule}", "check", "next").look().select_one("[data-key=go]").text
    )


def test_a_menu_leads_to_a_lesson_as_it_was_written_and_back(tmp_path):
    (tmp_path / "ferry.toml").write_text(OWN, encoding="utf-8")
    kiosk = visitor(tmp_path / "ferry.toml", "who:shapes", title="<Hall> 3", welcome="Step **in**.")
    invitation = kiosk.look()
    assert (invitation.h2.text, invitation.strong.text) == ("<Hall> 3", "in")
    menu = kiosk.press("begin").look()
    assert [tile.text.strip() for tile in menu.select(".kiosk-tile")] == [
        "The ferry Who may board?",
        "Who is it? The game (shapes) Ask good questions, and find the secret card.",
    ]
    assert emoji_image("👾") not in kiosk.presenter.page.html
    assert "The captain is fussy." in kiosk.press("choose:0").text
    assert "pink" in secret(kiosk)
    assert "Thank you for sailing." in kiosk.press("next").text
    assert kiosk.look().select_one("[data-key=go]").text == "More to try"
    assert kiosk.press("home", "choose:2", "choose:-1").look() == menu
    assert kiosk.press("idle").look() == invitation
    assert "Step 1 of 1" in kiosk.press("begin", "choose:0").text
    assert kiosk.press("next-person").look() == invitation


def test_only_an_untouched_copy_of_a_built_in_lesson_gives_fresh_puzzles(tmp_path):
    copy = tmp_path / "renamed.toml"
    shutil.copy(BUILT_IN / "lessons/cross-it-out.toml", copy)
    assert "Step 1 of 3" in visitor(copy).press("begin").text
    copy.write_text(copy.read_text("utf-8").replace('"Cross it out"', '"Ours"'), "utf-8")
    kiosk = visitor(copy)
    assert "secret rule" not in kiosk.text
    assert f"Step 1 of {len(load_lesson('cross-it-out').steps)}" in kiosk.press("begin").text


def test_a_problem_set_deals_each_visitor_a_version(tmp_path):
    steps = "".join(f'[[steps]]\nkind = "fill-table"\nformulas = ["p {sign} q"]\n' for sign in "∧∨→↔")
    (tmp_path / "set.toml").write_text(f'format = 1\ntitle = "Set"\nversions = true\n{steps}', "utf-8")
    kiosk, pages = visitor(tmp_path / "set.toml"), set()
    while len(pages) < 2:
        pages.add(kiosk.press("begin").text)
        assert kiosk.press("home").frame["serial"] < 60


@pytest.mark.parametrize("name", ["does-it-follow", "i-know-that-you-dont-know"])
def test_a_lesson_in_logic_invites_with_its_own_words_and_picture(name):
    lesson, kiosk = load_lesson(name), visitor(name)
    assert kiosk.text.startswith(f"{lesson.title} {lesson.idea}")
    assert [*kiosk.frame["pictures"].values()] == [emoji_image(lesson.picture)]


def test_a_notebook_has_its_own_words_and_no_link_out():
    kiosk = visitor("notes.ipynb")
    assert kiosk.text.startswith("Notes See our *shop*, or the end.")
    page = kiosk.press("begin").look()
    assert [link["href"] for link in page.select("a")] == ["#End"]
    assert page.select(".kiosk-bar [data-do=next-person]")
    (open_lesson,) = kiosk.presenter.screen.insets.values()
    assert "whole-class" not in open_lesson().page().html


def test_a_kiosks_file_is_found_by_name_and_flags_take_the_place_of_its_words(tmp_path):
    Image.new("RGB", (2000, 1000), "red").save(tmp_path / "hall.jpg")
    (tmp_path / "hall.kiosk.toml").write_text(
        'format = 1\ntitle = "Hall"\nwelcome = "Hello"\npicture = "hall.jpg"\nidle = 30\n'
        'activities = ["V1", {name = "who:birds.csv", title = "Birds", idea = "Name one."}]'
    )
    (tmp_path / "birds.csv").write_text(
        "name,swims,size\nduck,yes,big\nwren,no,small\nemu,no,big\nauk,yes,small"
    )
    kiosk = visitor("Hall", "S1", data=tmp_path, title="Annex")
    assert kiosk.text.startswith("Annex Hello")
    assert '<img src="data:image/jpeg' in kiosk.presenter.page.html
    menu = kiosk.press("begin").look()
    assert [title.text for title in menu.select(".kiosk-tile b")] == ["Validity", "Birds", "Syllogisms"]
    assert menu.select_one("[data-idle]")["data-idle"] == "30000"
    assert "wren" in str(kiosk.press("choose:1").look())


@pytest.mark.parametrize(("color", "corner_opacity"), [("navy", 0), ("white", 255)])
def test_a_logo_stays_transparent_unless_it_would_vanish(tmp_path, color, corner_opacity):
    logo = Image.new("RGBA", (64, 64))
    logo.paste(color, (16, 16, 48, 48))
    logo.save(tmp_path / "logo.png")
    shown = Image.open(BytesIO(b64decode(venue_image("logo.png", tmp_path).partition(",")[2])))
    assert shown.convert("RGBA").getpixel((0, 0))[3] == corner_opacity


@pytest.mark.parametrize(
    ("names", "words", "message"),
    [
        (["ring"], {}, "Did you mean “rings”"),
        (["V1", "v1"], {}, "“v1” is on the menu twice"),
        (["who", "who:monsters"], {}, "twice"),
        (["a.ipynb", "./a.ipynb"], {}, "twice"),
        (["write-a-learner"], {}, "write-a-learner: its work is in JupyterLab"),
        (["shapes"], {}, "as in: who:shapes"),
        (["who:shape"], {}, "Did you mean “shapes”"),
        (["ring:shapes"], {}, "Did you mean “rings:shapes”"),
        (["V1"], {"picture": "a goat"}, "neither one emoji nor"),
        (["V1"], {"picture": "none.png"}, "none.png: "),
        (["V1"], {"title": "x" * 81}, "“title”: .* at most 80"),
        (["empty"], {}, "empty.kiosk.toml: it has no activities"),
        (["empty", "line.kiosk.toml"], {}, "Give just one"),
        (["line"], {}, "both an activity and your kiosk"),
        (["line.kiosk.toml"], {}, "line.kiosk.toml: “fresh” is only for lessons"),
    ],
)
def test_a_mistake_is_named_before_anyone_comes(tmp_path, names, words, message):
    (tmp_path / "empty.kiosk.toml").write_text("format = 1")
    (tmp_path / "line.kiosk.toml").write_text('format = 1\nactivities = [{name = "who", fresh = true}]')
    with pytest.raises(IkydError, match=message):
        visitor(*names, data=tmp_path, **words)


@pytest.mark.parametrize("name", ["who", "notes.ipynb"])
def test_nothing_of_a_visit_is_kept(monkeypatch, name):
    monkeypatch.setattr(kiosk_module, "forget_the_visit", forget_the_visit)
    kiosk = visitor(name, "V1").press("begin", "choose:0")
    presenter = kiosk.presenter
    screens = [weakref.ref(presenter.screen.innermost)]
    for inset in [*presenter.screen.insets]:
        presenter.handle({"inset": inset, "do": "redraw", "value": "", "turn": ""})
        screens.append(weakref.ref(presenter._insets[inset].screen.innermost))
        screens.append(weakref.ref(presenter._insets[inset].screen.innermost.lesson))
    if name == "who":
        kiosk.press("way:type", "type:it has horns", "ask")
        assert understood.cache_info().currsize
        screens.append(weakref.ref(presenter.screen.innermost.running.activity.setup.deck))
    (connection,) = presenter.screen._store._connections.values()
    gc.disable()  # Only the kiosk's own collection may free them.
    try:
        kiosk.press("next-person")
        assert len(screens) > 1
        assert not any(screen() for screen in screens)
    finally:
        gc.enable()
    assert not understood.cache_info().currsize
    assert kiosk.frame["is_wiped"]
    assert presenter._sent == kiosk.frame["pictures"].keys()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")


def test_a_visitor_who_is_stuck_can_always_be_shown_the_answer_and_go_on(write):
    steps = (
        '[[steps]]\nkind = "state-rule"\n[[steps]]\nkind = "new-secret"\nsecret = "color = blue"\n'
        '[[steps]]\nkind = "conjecture"\nclues = ["blue cat 3"]\n'
    )
    kiosk = visitor(str(write("ferry.toml", OWN + steps))).press("begin")
    for secret_rule in ("pink", "blue"):
        assert kiosk.press("next").look().select_one("[data-do=give-up]").text.strip() == "Show answer"
        assert secret_rule in kiosk.press("give-up").look().select_one(".reveal").text.lower()
        assert "Keeper" not in kiosk.press("next").text
    assert "The end" in kiosk.text


def test_a_student_outside_a_kiosk_is_not_shown_answers_on_request(write):
    lesson = ikyd.lesson(write("ferry.toml", OWN + '[[steps]]\nkind = "state-rule"\n'))
    assert not send(lesson, "next").select("[data-do=give-up]")
    assert not send(lesson, "give-up").select(".reveal")
