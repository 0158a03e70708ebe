"""A teacher sets up a kiosk in the console, and loses nothing on the way."""

import shlex
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import ikyd
from ikyd.screens.console.class_state import ClassState
from ikyd.screens.console.kiosks.command import serving_command
from ikyd.screens.console.publishing import Published
from ikyd.screens.console.screen import ConsoleScreen
from ikyd.screens.kiosk.resolving import kiosk_of
from tests import presses
from tests.classes import Device
from tests.servers import wait_for


@pytest.fixture
def reload(school):
    def publish(names, _shape):
        return Published({"index.html": kiosk_of(names, school.settings.data, None).title.encode()}, {}, [])

    console = lambda: ConsoleScreen(ClassState(school.settings), publish)  # noqa: E731
    return lambda: Device(console()).press("tab:activities", "kiosks")


def menu(teacher):
    return [one.text for one in teacher.look().select(".kiosks-menu b")]


def upload(teacher, content):
    request = {"do": "upload", "value": f"0:{len(content)}:1:picture/logo.png", "turn": ""}
    teacher.presenter.handle(request, [content])


def test_a_kiosk_is_set_up_tried_saved_and_made_across_reloads(reload, school):
    data = school.settings.data
    teacher = reload().press("choose:who", "deck:shapes", "choose:line:shapes", "earlier:line:shapes")
    teacher.press("title:Main <Hall>", "welcome:" + "Come in. " * 44)
    Image.new("RGB", (8, 8), "red").save(logo := BytesIO(), "PNG")
    upload(teacher, logo.getvalue())
    upload(teacher, b"words")
    assert "logo.png: it is damaged" in teacher.text
    teacher = reload()
    assert [title.endswith("(shapes)") for title in menu(teacher)] == [True, False]
    assert "Main <Hall> Come in." in teacher.press("preview").text
    assert len(teacher.press("begin").look().select(".kiosk-tile")) == 2
    teacher.press("end-preview", "publish")
    wait_for(lambda: "Save it" in teacher.text, "the file")
    assert teacher.press("save-page").saved == {"main-hall.html": b"Main <Hall>"}
    assert "Save it" not in teacher.press("title:Other").text
    command = shlex.split(reload().look().select_one(".to-copy")["value"])
    assert command[-5:] == ["serve", "--kiosk", "main-hall.kiosk.toml", "--data", str(data)]
    kiosk = kiosk_of(command[-3:-2], data, None)
    assert (kiosk.title, len(kiosk.welcome), kiosk.picture[:10]) == ("Main <Hall>", 395, "data:image")
    reload().press("delete", "confirm")
    assert [*data.glob("*.kiosk.toml"), *data.glob("kiosks/*")] == []


def test_a_refusal_keeps_the_draft_and_every_other_kiosk(reload, school, write):
    hall = write("hall.kiosk.toml", 'format = 1\nactivities = ["G1"]\n')
    teacher = reload().press("kiosk:", "welcome:Hello")
    assert "Tick at least one" in teacher.press("save").text
    teacher.press("choose:K1", "choose:../private.ipynb")
    for name, words in {"": "Give it a name", "Hall": "already have", "rings": "name of an activity"}.items():
        assert words in teacher.press(f"name:{name}", "save").text
    teacher.press("kiosk:hall", "kiosk:")
    assert (len(menu(teacher)), teacher.look().select_one("textarea").text) == (1, "Hello")
    assert ([*hall.parent.glob("*.kiosk.toml")], "K1" in hall.read_text()) == ([hall], False)


def test_a_file_that_was_written_by_hand_keeps_what_the_console_does_not_show(reload, write):
    text = 'format = 1\n# For the lobby\nidle = 30\nactivities = [{ name = "G1", title = "Grid" }, "K1"]\n'
    hall = write("hall.kiosk.toml", text)
    teacher = reload().press("choose:K1", "drop-changes", "confirm", "choose:G1", "choose:G1")
    assert menu(teacher.press("name:Lobby", "save"))[1] == "2. Grid"
    saved = hall.with_name("lobby.kiosk.toml").read_text()
    assert ("# For the lobby\nidle = 30" in saved, hall.exists()) == (True, False)


def test_the_wait_a_tiles_words_and_the_name_are_kept_as_they_were_given(reload, school):
    teacher = reload().press("choose:G1", "choose:K1", "idle:300", "idle:1", "name:Front hall", "reword:K1")
    teacher.press("tile-title:Liars <all>", "tile-idea:Who fibs?", "reword:G1", "tile-title: ", "save")
    kiosk = kiosk_of(["front-hall"], school.settings.data, None)
    assert [one.title for one in kiosk.activities] == ["Logic grids", "Liars <all>"]
    assert (kiosk.idle_seconds, kiosk.activities[1].idea) == (300, "Who fibs?")
    teacher = reload()
    assert teacher.look().select_one("[data-input=idle] [selected]").text == "5 minutes"
    assert "Delete the kiosk “Front hall”?" in teacher.press("delete").text
    teacher.press("stay", "name:Front Hall", "save")
    file = school.settings.data / "front-hall.kiosk.toml"
    file.with_name("copy.kiosk.toml").write_bytes(file.read_bytes())
    assert [tab.text for tab in reload().look().select("[data-do=kiosk]")][:2] == ["copy", "Front Hall"]


def test_each_offer_has_its_idea_under_a_heading(reload):
    tick = reload().look().select_one("[data-value=does-it-follow]")
    assert "good argument. An argument is valid" in tick.parent.text
    assert "lessons in logic" in tick.find_previous("h4").text


@pytest.mark.parametrize("place", ["maker", "kiosks", "homework"])
def test_cards_that_are_only_in_a_lesson_become_a_deck_when_asked(reload, school, monkeypatch, place):
    data = school.settings.data
    monkeypatch.setenv("IKYD_DATA", str(data))
    table = "name,old,metal\n" + "".join(f"find {n},{n % 2 == 0},{n % 3 == 0}\n" for n in range(12))
    maker = presses.upload(ikyd.make(), "finds.csv", table.encode())
    assert "only in this lesson" in presses.send(maker, "stage:lesson", "title:Thief", "save").text
    assert [*data.glob("decks/*")] == []
    teacher = reload() if place == "kiosks" else reload().press("home", "homework")
    assert "The cards of “Thief” are only in that lesson" in teacher.text
    if place == "maker":
        assert "only in this lesson" not in presses.send(maker, "save:deck").text
    else:
        teacher.press("save-cards:thief")
    if place == "homework":
        assert teacher.look().select_one("[data-value='deck/finds']")["aria-pressed"] == "false"
    teacher = reload().press("deck:finds", "choose:who:finds")
    assert (menu(teacher), "only in that" in teacher.text) == (["1. Who is it? The game (finds)"], False)


def test_the_command_suits_the_way_that_ikyd_was_installed(monkeypatch, tmp_path):
    file = tmp_path / "my $data" / "hall.kiosk.toml"
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    assert sys.executable in serving_command(file)
    launcher = Path(ikyd.__file__).resolve().parents[1] / "run.py"
    assert '"installed-ikyd"' in launcher.read_text()
    (tmp_path / "installed-ikyd").touch()
    monkeypatch.setattr(sys, "platform", "linux")
    words = ["python3", str(launcher), "serve", "--kiosk", file.name, "--data", str(file.parent)]
    assert shlex.split(serving_command(file)) == words
